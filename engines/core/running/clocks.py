"""The running clocks of a match. A game says how long a phase lasts; this says when it ends."""

from collections.abc import Sequence
from itertools import product

from pydantic import Field

from engines.core.errors import Illegal, Late
from engines.core.models import State
from engines.core.nouns import SHORT_CLOCK, Deadline
from engines.core.options import Options
from engines.core.running.log import Alarm, Close, Hold, Mark, Remind, Reschedule, Stamp

IN_FLIGHT = 750
"""Milliseconds that a time-out waits after its deadline, for inputs that were sent in time."""
SHOWING = 10
NEARLY_DUE = 10 * 60 * 1000
"""A long deadline this close to Dealer's return is reopened like one that passed."""


class Clock(State):
    id: int
    """The phase's id. It is never reused, not even after an undo."""
    deadline: Deadline
    opened: int
    opener: int | None = None
    """The seat whose own move opened the phase."""
    shown: int | None = None
    started: int | None = None
    due: int | None = None
    extended: float | None = None
    """The phase's whole length in seconds, once a host has made it longer."""
    remind_before: int | None = None
    marked: int = 0
    moves: dict[int, int] = Field(default_factory=dict)
    """How many moves of any sort each seat has made during the phase. A computer's dice change with it."""
    closes_early: bool = False
    holds: bool = False
    held: bool = False
    reopened: bool = False
    """After an undo, a round in which all had submitted stays open for somebody to submit again."""
    withheld: bool = False
    """A phase that opens during a pause is shown only when the match resumes."""

    @property
    def seconds(self) -> float | None:
        return self.extended or self.deadline.seconds

    @property
    def short(self) -> bool:
        return self.seconds is not None and self.seconds < SHORT_CLOCK

    def start(self, now: int) -> None:
        self.started = now
        self.due = None if self.seconds is None else now + round(self.seconds * 1000)

    def wind(self, now: int) -> None:
        """Sets the full time. A short clock then waits for its prompt to be delivered."""
        self.held = False
        if self.short and self.deadline.kind != "window":
            self.started = self.due = None
        else:
            self.start(now)

    def used(self, at: int) -> float:
        return 0 if self.started is None else max(0, at - self.started) / 1000

    @property
    def unstoppable(self) -> bool:
        """Whether it runs on through a pause, as a showing does, and any break of a few seconds."""
        brief = self.deadline.kind == "break" and self.seconds is not None and self.seconds <= SHOWING
        return self.deadline.showing or brief

    @property
    def all_in(self) -> bool:
        """Whether it has nothing left to wait for."""
        return (self.closes_early or self.held) and not self.deadline.waiting and not self.reopened

    @property
    def complete(self) -> bool:
        return self.all_in and not self.deadline.blind

    def alarm(self) -> tuple[int, Alarm] | None:
        """When this clock next needs attention, and for what."""
        if self.started is None or self.held or self.withheld:
            return None
        marks = self.deadline.marks[self.marked :][:1]
        alarms: list[tuple[int, Alarm]] = [(self.started + round(mark * 1000), Mark(phase=self.id)) for mark in marks]
        if self.due is not None:
            if self.remind_before and self.due - self.started > self.remind_before:
                alarms.append((self.due - self.remind_before, Remind(phase=self.id)))
            holds = self.holds and (self.deadline.waiting or self.deadline.blind)
            closing = Hold(phase=self.id) if holds else Close(phase=self.id)
            alarms.append((self.due + (IN_FLIGHT if self.deadline.seats else 0), closing))
        return min(alarms, key=lambda alarm: alarm[0], default=None)


class Clocks(State):
    open: list[Clock] = Field(default_factory=list)
    issued: int = 0
    paused: int | None = None

    def find(self, phase: int) -> Clock | None:
        return next((clock for clock in self.open if clock.id == phase), None)

    def get(self, phase: int) -> Clock:
        if clock := self.find(phase):
            return clock
        now = next((c.deadline.phase for c in self.open if not c.deadline.private and c.deadline.kind != "window"), "")
        raise Late("That belongs to a phase that is over, so it did not count." + (f" Now open: {now}." if now else ""))

    def of(self, seat: int | None) -> Clock | None:
        """The phase that a seat is acting in."""
        return next((clock for clock in self.open if seat in clock.deadline.seats), None)

    def admit(self, seat: int | None, phase: int | None, at: int, *, by_host: bool) -> Clock | None:
        """The phase that a move belongs to, provided that it was sent while that phase was open."""
        if self.paused is not None and not by_host:
            raise Illegal("The match is paused, so that did not count. Send it again once a host resumes.")
        clock = self.get(phase) if phase else self.of(seat)
        if clock is None:
            return None
        name = clock.deadline.phase
        since = clock.opened if by_host or phase is not None or clock.opener == seat else clock.shown
        if not phase and (since is None or at < since):
            raise Late(
                f"That was sent before {name} was shown, so it is too late for what came before and not counted."
            )
        if clock.due is not None and at > clock.due and not by_host:
            raise Late(f"Too late: that was sent {(at - clock.due) / 1000:g} s after {name} closed.")
        return clock

    def follow(self, deadlines: Sequence[Deadline], options: Options, stamp: Stamp, opener: int | None) -> list[Clock]:
        """Keeps the clocks of phases that go on, drops the others, and returns those that it opens."""
        running = {clock.deadline.phase: clock for clock in self.open}
        self.open, opened = [], []
        for deadline in deadlines:
            clock = running.get(deadline.phase)
            if clock is None:
                clock = self._issue(deadline, options, stamp, opener)
                opened.append(clock)
            clock.deadline = deadline
            self.open.append(clock)
        return opened

    def _issue(self, deadline: Deadline, options: Options, stamp: Stamp, opener: int | None) -> Clock:
        self.issued += 1
        sealed = deadline.kind == "sealed"
        clock = Clock(
            id=self.issued,
            deadline=deadline,
            opened=stamp.at,
            opener=opener,
            withheld=self.paused is not None,
            closes_early=sealed
            and not (deadline.patient and deadline.seconds)
            and (options.pace == "live" or deadline.brisk or deadline.short or deadline.seconds is None),
            holds=sealed and options.hold,
            remind_before=options.reminder * 1000 if deadline.seats and not deadline.short else None,
        )
        clock.wind(max(stamp.handled, self.paused or 0))
        return clock

    def show(self, phase: int, stamp: Stamp) -> None:
        clock = self.get(phase)
        if clock.shown is None:
            clock.shown = stamp.at
        if clock.started is None:
            clock.start(max(stamp.at, stamp.handled))

    def reschedule(self, change: Reschedule, now: int) -> None:
        if change.due <= now:
            raise Illegal("That time has passed. To close the phase now, use `/host advance`.")
        clock = self.get(change.phase)
        clock.due, clock.held = change.due, False
        if clock.started is None:
            clock.started = now
        if change.lasting and clock.deadline.seconds is not None:
            length = (change.due - clock.started) / 1000
            clock.extended = length if length > clock.deadline.seconds else None

    def keep_promises(self, discarded: Sequence[Clock], now: int) -> None:
        """After an undo, gives each phase at least the time that a discarded clock of its name had."""
        for clock, earlier in product(self.open, discarded):
            if earlier.deadline.phase == clock.deadline.phase:
                if (earlier.extended or 0) > (clock.extended or 0):
                    clock.extended = earlier.extended
                    clock.wind(now)
                if clock.due is not None and not clock.short:
                    clock.due = max(clock.due, earlier.due or 0)

    def pause(self, now: int) -> None:
        if self.paused is not None:
            raise Illegal("The match is already paused.")
        self.paused = now

    def resume(self, now: int) -> list[Clock]:
        """Gives back the time that the pause took. Returns the clocks that need a prompt."""
        if self.paused is None:
            raise Illegal("The match is not paused.")
        for clock in self.open:
            if clock.started is not None and clock.due is not None and not clock.held and not clock.unstoppable:
                lost = now - max(self.paused, clock.started)
                clock.started, clock.due = clock.started + lost, clock.due + lost
        self.paused = None
        afresh = {clock.id for clock in self._afresh(now)}
        prompts = [clock for clock in self.open if clock.withheld or clock.id in afresh]
        for clock in prompts:
            clock.withheld = False
        return prompts

    def interrupted(self, now: int) -> list[Clock]:
        """The clocks on which somebody could have lost time while Dealer was away."""
        return [
            clock
            for clock in self.open
            if self.paused is None and clock.deadline.seats and not clock.held
            if clock.short or (clock.due is not None and clock.due < now + NEARLY_DUE)
        ]

    def restart(self, now: int, grace: int) -> list[Clock]:
        """Makes good Dealer's downtime. Returns the clocks that need a new prompt."""
        reopened = [clock for clock in self.interrupted(now) if not clock.short]
        for clock in reopened:
            clock.due, clock.remind_before = max(clock.due or 0, now + grace * 1000), None
        return reopened + self._afresh(now)

    def _afresh(self, now: int) -> list[Clock]:
        clocks = [clock for clock in self.interrupted(now) if clock.short and clock.started is not None]
        for clock in clocks:
            clock.wind(now)
        return clocks
