"""Fits a new phase's clock to who is playing, and to the server's day."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.matches.times import daily_deadline
from engines.core.options import DAY
from engines.core.running import log
from engines.core.running.referee import Result

if TYPE_CHECKING:
    from bot.matches.match import Match

PRACTICE_BREAK = 3000
"""With nobody to talk to, a time for talking is cut to this many milliseconds. A time for dealing is not."""


def adjustments(match: "Match", result: Result) -> Iterator[log.Input]:
    setup, time_of_day = match.setup, match.referee.position.options.deadline_at
    for clock in result.prompts:
        deadline = clock.deadline
        if deadline.private and set(deadline.seats) <= set(setup.computer_seats):
            yield log.Shown(phase=clock.id)
        if setup.practice and deadline.kind == "break" and not (deadline.seats or clock.unstoppable):
            yield log.Reschedule(phase=clock.id, due=match.now + PRACTICE_BREAK)
        daily = (deadline.seconds or 0) >= DAY and not clock.extended and result.line.input.kind != "restart"
        if time_of_day and clock.due and daily:
            due = daily_deadline(match.now, clock.due, time_of_day, match.settings.timezone)
            yield log.Reschedule(phase=clock.id, due=due)
    clocks = match.referee.clocks
    for clock in [clock for clock in clocks.open if clock.deadline.blind and clock.all_in]:
        # A computer always submits, so closing early gives nothing away.
        if clocks.paused is None and {group[0] for group in clock.deadline.confided} <= set(setup.computer_seats):
            yield log.Close(phase=clock.id)
