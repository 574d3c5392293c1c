"""Holds the files and uploads that people store to their share of the disk. Ending a match gives none of it back."""

from bot.base.limits import FILES_A_PERSON, KEPT_FREE, MEGABYTE, QUOTA_DAYS
from bot.matches.match import Match
from engines.core import Illegal
from engines.core.options import DAY


def _today(match: Match) -> int:
    return match.now // (DAY * 1000)


def charge(match: Match, size: int) -> None:
    """Counts bytes that the caller has stored."""
    match.store.usage.add(match.row.server, match.sender.user, _today(match), size)


def require_room(match: Match, size: int) -> None:
    usage, user, server, today = match.store.usage, match.sender.user, match.row.server, _today(match)
    if usage.of_person(user, today - QUOTA_DAYS) + size > FILES_A_PERSON * MEGABYTE:
        raise Illegal(
            f"That would pass the {FILES_A_PERSON} MB of files that one person can send in {QUOTA_DAYS} days, "
            "so none of it counted. A link takes no room."
        )
    if usage.of_server(server) + size > (most := match.limits.files_a_server) * MEGABYTE:
        raise Illegal(
            f"That would pass the {most:,} MB of files that Dealer keeps for this server, so none of it counted. "
            "A link takes no room, and whoever runs Dealer can raise `DEALER_FILES_A_SERVER`."
        )
    if usage.free() - size < KEPT_FREE * MEGABYTE:
        raise Illegal("Dealer's disk is nearly full, so it takes no files, and none of that counted. Text still works.")
