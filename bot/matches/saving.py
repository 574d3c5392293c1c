"""Writes a changed match back, with the deadlines and the background work that it now needs."""

from bot.matches.match import Match
from bot.matches.missing import is_missing
from bot.store.people import Setup
from engines.core import Need, Outcome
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
    if match.game.info.has_rooms:
        store.game_rooms.want(row.id, _rooms(match))
    match.mail.flush()
    row.stored_setup = row.setup.model_dump_json()
    if reshaped := (row.channel, row.status, row.stored_setup) != match.loaded:
        store.matches.save(row)
    if row.status != match.loaded[1]:
        store.matches.set_ended(row.id, None if row.open else match.now)
    if (row.status == "finished") != (match.loaded[1] == "finished"):
        store.results.set(row.id, row.server, row.game, placings(match.setup, match.referee.outcome))
    return reshaped


def _plan_work(match: Match) -> None:
    row, referee, changes = match.row, match.referee, match.store.changes
    match.store.deadlines.set(row.id, {} if is_missing(match) else {input.phase: at for at, input in referee.alarms()})
    if referee.clocks.paused is None:
        if match.setup.computer_seats:
            changes.thinkers.add(row.id)
        if to_generate(match):
            changes.needy.add(row.id)


def _rooms(match: Match) -> dict[str, list[int]]:
    """The people in each of the game's rooms that has at least two. A host who is not playing is in them all."""
    setup, running = match.setup, match.row.status == "running" and match.row.server
    rooms = {
        name: sorted(users)
        for name, seats in (match.game.rooms(match.referee.position.state) if running else {}).items()
        if len(
            users := {
                person.user for seat in seats if not (person := setup.occupant(seat)).computer and person.user > 0
            }
        )
        > 1
    }
    if rooms and match.rights.refereed:
        setup.creator.insider = True
        return {name: [*users, setup.creator.user] for name, users in rooms.items()}
    return rooms


def to_generate(match: Match) -> list[Need]:
    return [need for need in match.referee.needs() if not isinstance(need, Fixture)]


def placings(setup: Setup, outcome: Outcome | None) -> list[tuple[int, bool, bool]]:
    """Each ranked person, and whether they won and lost, for `/stats`."""
    if outcome is None or setup.practice:
        return []
    ranked = (seat for place in outcome.ranking for seat in place if seat not in setup.computer_seats)
    return [(setup.occupant(seat).user, seat in outcome.winners, seat in outcome.losers) for seat in ranked]
