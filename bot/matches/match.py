"""One match, for the length of one transaction."""

import weakref
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.base.limits import MOST_AMENDMENTS
from bot.kit.panel import AnyPanel, Scene
from bot.kit.table import Sitter, Table
from bot.matches.fair_play import require_not_competing
from bot.matches.mail import Mail
from bot.matches.people import Caller, Setup
from bot.matches.times import daily_deadline
from bot.store import Transaction
from bot.store.changes import Order
from bot.store.matches import MatchRow
from bot.store.servers import ServerSettings
from engines.core import Illegal, Options, Viewer
from engines.core.fixtures import Fixture
from engines.core.options import DAY
from engines.core.running import log
from engines.core.running.clocks import Clock
from engines.core.running.log import Input, Stamp
from engines.core.running.referee import Referee, Result

PRACTICE_BREAK = 3000
"""With nobody to talk to, a time for talking is cut to this many milliseconds."""


@dataclass(frozen=True)
class Parsed:
    """A match's models as its last change left them, with the text that they were stored as."""

    row: MatchRow
    setup: Setup
    referee: Referee


class Match:
    def __init__(
        self,
        store: Transaction,
        row: MatchRow,
        panel: AnyPanel,
        now: int,
        caller: Caller | None,
        parsed: Parsed | None = None,
    ) -> None:
        self.store = store
        self.row = row
        self.id = row.id
        self.panel = panel
        self.game = panel.game
        self.now = now
        self.caller = caller
        if parsed and (parsed.row.setup, parsed.row.position) == (row.setup, row.position):
            self.setup, self.referee = parsed.setup, parsed.referee
        else:
            self.setup = Setup.model_validate_json(row.setup)
        # With no cycle between the two, a match's models are freed at once, and not in a collector's pause.
        self.mail = Mail(weakref.proxy(self))
        self._stored = (row.channel, row.status, row.setup)
        self.is_season = self.game.info.kind == "season"
        self.in_season = self.is_season or row.season is not None
        self.name = "the season" if self.is_season else f"match {row.id}"
        self.purse = f"season:{row.season or row.id}" if self.in_season else f"match:{row.id}"
        self.applied: list[Input] = []
        self.reshaped = False
        """Whether saving it changed its channel, status or seats."""
        self._moved = False

    @cached_property
    def referee(self) -> Referee:
        if self.row.position is None:
            raise Illegal("This match has not started yet." if self.row.open else "This match was cancelled.")
        return Referee.load(self.game, self.row.seed, self.row.position)

    @property
    def started(self) -> bool:
        return self.row.position is not None

    @property
    def options(self) -> Options:
        options: Options = (
            self.referee.position.options if self.started else self.game.options_type(**self.setup.options)
        )
        return options

    @property
    def table(self) -> Table:
        return self.setup.table()

    @cached_property
    def settings(self) -> ServerSettings:
        return self.store.directory.server(self.row.server)

    @property
    def timezone(self) -> str:
        return self.settings.timezone

    def scene(self, viewer: Viewer) -> Scene[Any]:
        garnets = self.garnets().get(viewer, 0) if isinstance(viewer, int) and self.game.info.uses_garnets else 0
        return Scene(self.referee.view(viewer), self.table, viewer, garnets, self.settings.typed_moves)

    # Who is asking

    @property
    def sender(self) -> Caller:
        assert self.caller is not None
        return self.caller

    @property
    def seat(self) -> int | None:
        return self.setup.seat_of(self.caller.user) if self.caller else None

    @property
    def is_host(self) -> bool:
        return self.sender.user == self.setup.creator.user or self.settings.host_role in self.sender.roles

    def require_seat(self) -> int:
        if (seat := self.seat) is None:
            raise Illegal("You have no seat in this match. `/match status` shows what everyone may see.")
        return seat

    def require_fair_play(self) -> None:
        if self.setup.practice:
            require_not_competing(self.store, self.sender.user, self.row.game)

    def require_host(self) -> None:
        if not self.is_host:
            raise Illegal(f"Only a host can do that. This match's host is <@{self.setup.creator.user}>.")

    def has_stake(self, user: int) -> bool:
        """Whether they hold a seat here or, since a season's secrets run through all its matches, anywhere in it."""
        season = self.id if self.is_season else self.row.season
        elsewhere = self.store.matches.of_user(user) if season else ()
        others = (row for row in elsewhere if row.id != self.id)
        return self.setup.seat_of(user) is not None or any(season in (row.id, row.season) for row in others)

    @property
    def refereed(self) -> bool:
        """Whether its creator may be told its secrets."""
        return not self.has_stake(self.setup.creator.user)

    def require_referee(self, doing: str) -> None:
        """Admits a host who holds no seat, and remembers that they have seen secrets."""
        self.require_host()
        if self.has_stake(self.sender.user):
            stake = "plays in the season" if self.seat is None else "holds a seat"
            raise Illegal(f"A host who {stake} gets no secrets, so you cannot {doing}. Another host can.")
        self.setup.people[self.setup.enrol(self.sender.who)].insider = True

    def seat_of(self, who: Sitter) -> int:
        if (seat := self.setup.seat_of(who.user)) is None:
            raise Illegal(f"<@{who.user}> has no seat in this match.")
        return seat

    # The referee's `Past`

    def garnets(self) -> Mapping[int, int]:
        return self._by_seat(self.store.ledger.balances(self.purse))

    def _by_seat(self, by_holder: Mapping[int, int]) -> Mapping[int, int]:
        if self.row.season is None:
            return by_holder
        return {seat: by_holder.get(holder, 0) for seat, holder in enumerate(self.setup.holders) if holder is not None}

    def last_step(self) -> tuple[int, str] | None:
        return self.store.history.last_step(self.id)

    def paid_since(self, line: int) -> Mapping[int, int]:
        return self._by_seat(self.store.ledger.paid_since(self.id, line))

    # Changing it

    def stamp(self, *, own: bool = False) -> Stamp:
        """The caller's stamp, or Dealer's `own`."""
        if own or self.caller is None:
            return Stamp(at=self.now, handled=self.now)
        return Stamp(at=self.caller.at, handled=self.now, by=self.setup.enrol(self.caller.who))

    def _with_garnets(self, stamp: Stamp) -> Stamp:
        return stamp.but(garnets=dict(self.garnets())) if self.in_season and self.game.info.uses_garnets else stamp

    def begin(self, start: log.Start) -> None:
        self.referee, result = Referee.start(self.game, self.row.seed, start, self._with_garnets(self.stamp()))
        self._keep(result, [])

    def apply(self, input: Input, stamp: Stamp | None = None) -> Result:
        """Logs an input and queues all that is to be said of it, or raises a refusal and changes nothing."""
        referee = self.referee
        before, clocks = self.row.position, list(referee.clocks.open)
        assert before is not None
        if isinstance(input, log.Amend | log.Ruling) and len(referee.position.amendments) >= MOST_AMENDMENTS:
            raise Illegal(f"This match has had {MOST_AMENDMENTS} amendments and rulings, which is the most.")
        result = referee.apply(input, self._with_garnets(stamp or self.stamp()), self)
        if isinstance(input, log.Undo):
            self.store.history.undo(self.id, input.line)
        if result.undoable:
            self.store.history.keep_step(self.id, result.line.number, before)
        self._keep(result, clocks)
        return result

    def _keep(self, result: Result, clocks_before: list[Clock]) -> None:
        line, referee, was_open = result.line, self.referee, self.row.open
        self._moved = True
        self.store.history.append(self.id, line)
        self.applied.append(line.input)
        for transfer in line.transfers:
            holder = transfer.seat if self.row.season is None else self.setup.chairs[transfer.seat].holder
            if holder is None:
                raise Illegal("Only the season's own players hold garnets in its matches.")
            self.store.ledger.record(self.purse, transfer.but(seat=holder), self.id, line.number)
        self.row.position = referee.save()
        self.row.status = "cancelled" if referee.position.cancelled else "finished" if referee.over else "running"
        self.mail.after(result, clocks_before, ended=was_open and not self.row.open)
        for clock in result.prompts:
            if clock.deadline.private and set(clock.deadline.seats) <= set(self.setup.computer_seats):
                self.apply(log.Shown(phase=clock.id), self.stamp(own=True))
        for clock in result.prompts if self.setup.practice else ():
            if clock.deadline.kind == "break" and not clock.unstoppable:
                self.apply(log.Reschedule(phase=clock.id, due=self.now + PRACTICE_BREAK), self.stamp(own=True))
        time_of_day = referee.position.options.deadline_at
        if time_of_day and not isinstance(line.input, log.Restart):
            for clock in result.prompts:
                if clock.due is not None and (clock.deadline.seconds or 0) >= DAY:
                    due = daily_deadline(self.now, clock.due, time_of_day, self.timezone)
                    self.apply(log.Reschedule(phase=clock.id, due=due), self.stamp(own=True))

    def make_good_downtime(self) -> None:
        """Restarts the clocks that somebody may have lost time on while Dealer was away."""
        self._moved = True
        if self.referee.clocks.interrupted(self.now):
            self.apply(log.Restart(), self.stamp(own=True))

    def ring_alarms(self, by: int) -> None:
        """Does what the clocks ask for up to that time. A phase opened on the way gets its whole length."""
        while (alarms := self.referee.alarms()) and alarms[0][0] <= by:
            self.apply(alarms[0][1], self.stamp(own=True))

    def save(self, uptime: int) -> Parsed | None:
        row, store = self.row, self.store
        if self._moved:
            # Time-outs are left to the scheduler, whose turn in the queue comes after inputs already waiting.
            self.ring_alarms(by=0)
            assert row.position is not None
            store.matches.save_position(self.id, row.position, uptime)
            store.deadlines.set(self.id, {input.phase: at for at, input in self.referee.alarms()})
            if self.referee.clocks.paused is None:
                if self.setup.computer_seats:
                    store.changes.thinkers.add(self.id)
                needs = (need for need in self.referee.needs() if not isinstance(need, Fixture))
                store.changes.orders += [Order(self.id, row.game, row.seed, need) for need in needs]
        self.mail.flush()
        row.setup = self.setup.model_dump_json()
        self.reshaped = (row.channel, row.status, row.setup) != self._stored
        if self.reshaped:
            store.matches.save(row, self.setup.rooms())
        if (row.status == "finished") != (self._stored[1] == "finished"):
            store.matches.results.set(self.id, row.server, row.game, self._placings())
        return Parsed(row, self.setup, self.referee) if row.status == "running" and "referee" in vars(self) else None

    def _placings(self) -> list[tuple[int, bool, bool]]:
        if (outcome := self.referee.outcome) is None or self.setup.practice:
            return []
        ranked = (seat for place in outcome.ranking for seat in place if seat not in self.setup.computer_seats)
        return [(self.setup.occupant(seat).user, seat in outcome.winners, seat in outcome.losers) for seat in ranked]
