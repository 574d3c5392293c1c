"""A server's own games: who may see them, and how a match comes to keep its script."""

from collections.abc import Mapping

from bot.catalogue import scripted_panel
from bot.kit.panel import AnyPanel
from bot.kit.table import Sitter
from bot.matches.caller import Caller
from bot.store import Transaction
from bot.store.designs import Design
from bot.store.people import Setup
from engines.core.registry import installed_games


def is_designer(store: Transaction, caller: Caller) -> bool:
    """Whether they are one of the server's hosts or managers."""
    return caller.server is not None and (
        caller.manages or store.directory.server(caller.server).host_role in caller.roles
    )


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
