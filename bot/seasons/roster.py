"""Who has which part in a season, for its rooms."""

from dataclasses import dataclass

from bot.kit.table import Sitter
from bot.matches.match import Match
from bot.seasons.coordination import standing
from bot.store.people import Setup
from engines.core.nouns import Talk
from engines.core.registry import installed_games


@dataclass(frozen=True)
class Contestant:
    seat: int
    who: Sitter
    eliminated: bool


@dataclass(frozen=True)
class Guest:
    """Somebody whom a player has brought to the open match, and who is not, or no longer, in the season."""

    who: Sitter
    of: int


@dataclass(frozen=True)
class Roster:
    season: int
    server: int
    hosts: tuple[int, ...]
    """The creator and the co-hosts. Holders of the server's host role host too."""
    started: bool
    """Until then, seat numbers can change."""
    over: bool
    contestants: tuple[Contestant, ...]
    guests: tuple[Guest, ...]
    match: int | None
    """The season's open match."""
    game: str | None
    talk: Talk
    """That game's own rule."""


def roster(season: Match) -> Roster:
    store, table = season.store, season.table
    alive = standing(season).alive if season.started else range(len(table.sitters))
    row = next(iter(store.matches.children(season.id, open=True)), None)
    setup = row.setup if row else Setup()
    guests = [
        Guest(who, holder)
        for who, chair in zip(setup.table().sitters, setup.chairs, strict=True)
        if chair.of is not None and (holder := setup.chairs[chair.of].holder) is not None
        if season.setup.seat_of(who.user) not in alive and not who.computer
    ]
    game = installed_games().get(row.game) if row else None
    return Roster(
        season=season.id,
        server=season.row.server,
        hosts=tuple(season.setup.hosts),
        started=season.started,
        over=not season.row.open,
        contestants=tuple(
            Contestant(seat, who, seat not in alive) for seat, who in enumerate(table.sitters) if not who.computer
        ),
        guests=tuple(guests),
        match=row.id if row else None,
        game=row.game if row else None,
        talk=game.info.talk if game else "free",
    )
