"""Writes a changed match back, with the deadlines and the background work that it now needs."""

from bot.matches.match import Match
from bot.matches.missing import is_missing
from engines.core import Need
from engines.core.fixtures import Fixture


def ring_alarms(match: Match, by: int) -> None:
    """Does what the clocks ask for up to that time. A phase opened on the way gets its whole length."""
    while not is_missing(match) and (alarms := match.referee.alarms()) and alarms[0][0] <= by:
        match.apply(alarms[0][1], match.stamp(own=True))


def save(match: Match, uptime: int) -> bool:
    """Saves a match, and says whether its channel, status or seats have changed."""
    row, store = match.row, match.store
    if match.applied or (row.status == "running" and row.uptime != uptime):
        # Time-outs are left to the scheduler, whose turn in the queue comes after inputs already waiting.
        ring_alarms(match, by=0)
        assert row.position is not None
        store.matches.save_position(row.id, row.position, uptime)
        _plan_work(match)
    match.mail.flush()
    row.stored_setup = row.setup.model_dump_json()
    if reshaped := (row.channel, row.status, row.stored_setup) != match.loaded:
        store.matches.save(row)
    if (row.status == "finished") != (match.loaded[1] == "finished"):
        store.matches.results.set(row.id, row.server, row.game, _placings(match))
    return reshaped


def _plan_work(match: Match) -> None:
    row, referee, changes = match.row, match.referee, match.store.changes
    match.store.deadlines.set(row.id, {} if is_missing(match) else {input.phase: at for at, input in referee.alarms()})
    if referee.clocks.paused is None:
        if match.setup.computer_seats:
            changes.thinkers.add(row.id)
        if to_generate(match):
            changes.needy.add(row.id)


def to_generate(match: Match) -> list[Need]:
    return [need for need in match.referee.needs() if not isinstance(need, Fixture)]


def _placings(match: Match) -> list[tuple[int, bool, bool]]:
    if (outcome := match.referee.outcome) is None or match.setup.practice:
        return []
    ranked = (seat for place in outcome.ranking for seat in place if seat not in match.setup.computer_seats)
    return [(match.setup.occupant(seat).user, seat in outcome.winners, seat in outcome.losers) for seat in ranked]
