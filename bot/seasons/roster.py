"""Who has which part in a season, for its rooms."""

from dataclasses import dataclass

from bot.kit.table import Sitter


@dataclass(frozen=True)
class Contestant:
    seat: int
    who: Sitter
    eliminated: bool


@dataclass(frozen=True)
class Guest:
    """Somebody whom a player has brought to the open match, and who is not in the season."""

    who: Sitter
    of: int


@dataclass(frozen=True)
class Roster:
    season: int
    server: int
    host: int
    """The creator. Holders of the server's host role host too."""
    started: bool
    """Until then, seat numbers can change."""
    over: bool
    contestants: tuple[Contestant, ...]
    guests: tuple[Guest, ...]
    match: int | None
    """The season's open match."""
    game: str | None
