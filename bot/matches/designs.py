"""A server's own games: who may see them, and how a match comes to keep its script."""

import json
from base64 import b64encode
from collections.abc import Collection, Mapping

from bot.catalogue import scripted_panel
from bot.kit.panel import AnyPanel
from bot.kit.post import Post
from bot.kit.table import Sitter
from bot.matches.caller import Caller
from bot.store import Transaction
from bot.store.designs import Design
from bot.store.matches import MatchRow
from bot.store.people import Setup
from engines.core import Illegal
from engines.core.registry import adapter_of, installed_games

MOST_DESIGNS = 50


def is_designer(store: Transaction, caller: Caller) -> bool:
    """Whether they are one of the server's hosts or managers."""
    return caller.server is not None and (
        caller.manages or store.directory.server(caller.server).host_role in caller.roles
    )


def require_designer(store: Transaction, caller: Caller) -> int:
    """Admits one of the server's hosts or managers, and returns the server."""
    if caller.server is None or not is_designer(store, caller):
        raise Illegal("Only the server's managers, and the holders of its host role, can do that.")
    return caller.server


def require_room(store: Transaction, caller: Caller, game: str) -> None:
    """Refuses to save one game too many, or over one that the caller may not read."""
    own = store.designs.of(caller.server)
    if game in own and not may_read(store, caller, own[game]):
        raise Illegal("A host who may yet play the game with that title cannot replace it.")
    if len(own.keys() | {game}) > MOST_DESIGNS:
        raise Illegal(f"This server has {MOST_DESIGNS} games, which is the most. Remove one first.")


def as_file(store: Transaction, server: int | None, game: str, source: str) -> tuple[str, bytes]:
    """A game as it is passed on: a script, or a custom game's JSON with its pictures inside."""
    if adapter_of(source) == "scripted":
        return f"{game}.py", source.encode()
    contents = {sha256: b64encode(data).decode() for sha256, data in store.designs.files(server, game).items()}
    return f"{game}.json", json.dumps(json.loads(source) | {"contents": contents}, indent=1).encode()


def may_read(store: Transaction, caller: Caller, design: Design) -> bool:
    return bool(_readable(store, caller, [design]))


def _readable(store: Transaction, caller: Caller, designs: Collection[Design]) -> list[Design]:
    """A script may hold answers, so it is closed to whoever could yet play it, until it is opened."""
    if all(design.open or design.author == caller.user for design in designs):
        return list(designs)
    own = [row for row in store.matches.of_user(caller.user) if row.server == caller.server and not row.setup.practice]
    in_a_parent = any((game := installed_games().get(row.game)) and game.info.is_parent for row in own)
    stands_apart = is_designer(store, caller) and not in_a_parent

    def is_open(design: Design) -> bool:
        if seated := [row for row in own if row.game == design.game]:
            # What one player has read, the others may.
            return any(store.designs.readers(row.server, row.game) & row.setup.rooms().keys() for row in seated)
        return stands_apart

    return [design for design in designs if design.open or design.author == caller.user or is_open(design)]


def games_for(
    store: Transaction, panels: Mapping[str, AnyPanel], caller: Caller, *, reading: bool = False
) -> dict[str, AnyPanel]:
    """The games that somebody can choose. With `reading`, only those that they may practise."""
    designs = store.designs.of(caller.server).values()
    hosting = bool(designs) and not reading and is_designer(store, caller)
    seen = designs if hosting else _readable(store, caller, designs)
    return {**{design.game: scripted_panel(design.source) for design in seen}, **panels}


def rules(store: Transaction, server: int | None, panel: AnyPanel) -> Post:
    design = store.designs.of(server).get(panel.game.info.id) if panel.game.script else None
    return Post(panel.rules, files=panel.rules_files or (design.pictures if design else ()))


def has_read(store: Transaction, row: MatchRow, user: int) -> bool:
    """Whether somebody has seen a match's game that is still hidden from the others."""
    design = store.designs.of(row.server).get(row.game) if row.setup.script and not row.setup.practice else None
    return bool(design and not design.open and user in store.designs.readers(row.server, row.game))


def new_setup(store: Transaction, server: int, game: str, creator: Sitter) -> Setup:
    """A setup that keeps the game's script, if it has one."""
    setup, installed = Setup(), installed_games().get(game)
    setup.enrol(creator)
    if installed and installed.script:
        setup.script = installed.script.text
    elif not installed and (design := store.designs.of(server).get(game)):
        setup.script = design.source
        # Marked now, since the game may be removed before one of them takes a seat.
        for user in sorted(store.designs.readers(server, game) - {0}) if not design.open else ():
            reader = creator if creator.user == user else Sitter(user, "a host", "host")
            setup.people[setup.enrol(reader)].insider = True
    return setup
