"""A season's secrets run through all its matches, so a seat in one of them closes a host's view of the rest."""

from bot.matches.match import Match
from engines.core import Illegal


def has_stake(match: Match) -> bool:
    """Whether the caller holds a seat in this match, or anywhere else in the season that it is part of."""
    season = match.id if match.is_season else match.row.season
    elsewhere = match.store.matches.of_user(match.sender.user) if season else ()
    return match.seat is not None or any(season in (row.id, row.season) for row in elsewhere)


def require_neutral(match: Match, doing: str) -> None:
    match.require_referee(doing)
    if has_stake(match):
        raise Illegal(f"A host who plays in the season gets no secrets, so you cannot {doing}. Another host can.")
