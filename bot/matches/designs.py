"""A server's own games: who may see them, and how a match comes to keep its script."""

import json
from base64 import b64encode
from collections.abc import Mapping

from bot.catalogue import scripted_panel
from bot.kit.panel import AnyPanel
from bot.kit.table import Sitter
from bot.matches.caller import Caller
from bot.store import Transaction
from bot.store.designs import Design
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
    """A script may hold answers, so it is closed to whoever could yet play it, until it is opened."""
    if design.open or caller.user == design.author:
        return True
    own = [row for row in store.matches.of_user(caller.user) if row.server == caller.server and not row.setup.practice]
    if any(row.game == design.game and row.setup.seat_of(design.author) is not None for row in own):
        return True
    parents = (row for row in own if (game := installed_games().get(row.game)) and game.info.is_parent)
    return is_designer(store, caller) and not any(parents) and all(row.game != design.game for row in own)


def games_for(
    store: Transaction, panels: Mapping[str, AnyPanel], caller: Caller, *, reading: bool = False
) -> dict[str, AnyPanel]:
    """The games that somebody can choose. With `reading`, only those that they may practise."""
    designs = store.designs.of(caller.server).values()
    hosting = bool(designs) and not reading and is_designer(store, caller)
    seen = (design for design in designs if hosting or may_read(store, caller, design))
    return {**{design.game: scripted_panel(design.source) for design in seen}, **panels}


def new_setup(store: Transaction, server: int, game: str, creator: Sitter) -> Setup:
    """A setup that keeps the game's script, if it has one. Its author counts as having seen secrets."""
    setup, installed = Setup(), installed_games().get(game)
    setup.enrol(creator)
    if installed and installed.script:
        setup.script = installed.script.text
    elif not installed and (design := store.designs.of(server).get(game)):
        setup.script = design.source
        if design.author and not design.open:
            author = creator if creator.user == design.author else Sitter(design.author, "the author", "author")
            setup.people[setup.enrol(author)].insider = True
    return setup
