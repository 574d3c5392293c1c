"""One match, for the length of one transaction."""

import weakref
from collections.abc import Callable
from functools import cached_property
from typing import Any

from bot.base.limits import MOST_AMENDMENTS, Limits
from bot.kit.panel import AnyPanel, Scene
from bot.kit.table import Sitter, Table
from bot.matches import pacing
from bot.matches.caller import Caller
from bot.matches.mail import Mail
from bot.matches.parent import Parent
from bot.matches.past import StoredPast
from bot.matches.rights import Rights
from bot.store import Transaction
from bot.store.matches import MatchRow
from bot.store.servers import ServerSettings
from engines.core import Illegal, Options, Viewer
from engines.core.running import log
from engines.core.running.clocks import Clock
from engines.core.running.log import Input, Stamp
from engines.core.running.referee import Referee, Result
from engines.core.scripts import Wanted

ParentOf = Callable[["Match"], Parent]


class Match:
    limits = Limits()

    def __init__(
        self, store: Transaction, row: MatchRow, panel: AnyPanel, parent_of: ParentOf, now: int, caller: Caller | None
    ) -> None:
        self.store, self.row, self.panel, self.now, self.caller = store, row, panel, now, caller
        self.id, self.setup, self.game = row.id, row.setup, panel.game
        # With no cycles between these, a match's models are freed at once, and not in a collector's pause.
        me = weakref.proxy(self)
        self.parent, self.mail, self.rights, self.past = parent_of(me), Mail(me), Rights(me), StoredPast(me)
        self.name = self.parent.name
        self.loaded = (row.channel, row.status, row.stored_setup)
        self.applied: list[log.Line] = []

    @cached_property
    def referee(self) -> Referee:
        if self.row.position is None:
            raise Illegal("This match has not started yet." if self.row.open else "This match was cancelled.")
        return Referee.load(self.game, self.row.seed, self.row.position)

    @cached_property
    def settings(self) -> ServerSettings:
        return self.store.directory.server(self.row.server)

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

    @property
    def sender(self) -> Caller:
        assert self.caller is not None
        return self.caller

    @property
    def seat(self) -> int | None:
        """The caller's seat."""
        return self.setup.seat_of(self.caller.user) if self.caller else None

    def seat_of(self, who: Sitter) -> int:
        if (seat := self.setup.seat_of(who.user)) is None:
            raise Illegal(f"<@{who.user}> has no seat in this match.")
        return seat

    def scene(self, viewer: Viewer) -> Scene[Any]:
        garnets = self.past.garnets().get(viewer, 0) if isinstance(viewer, int) and self.game.info.uses_garnets else 0
        return Scene(self.referee.view(viewer), self.table, viewer, garnets, self.settings.typed_moves)

    def stamp(self, *, own: bool = False) -> Stamp:
        """The caller's stamp, or Dealer's `own`."""
        if own or self.caller is None:
            return Stamp(at=self.now, handled=self.now)
        return Stamp(at=self.caller.at, handled=self.now, by=self.setup.enrol(self.caller.who))

    def begin(self, start: log.Start) -> None:
        self.referee, result = Referee.start(self.game, self.row.seed, start, self.past.stamped(self.stamp()))
        self._keep(result, [])

    def apply(self, input: Input, stamp: Stamp | None = None) -> Result:
        """Logs an input and queues all that is to be said of it, or raises a refusal and changes nothing."""
        referee = self.referee
        # A parent's whole schedule is made of amendments.
        most = MOST_AMENDMENTS * (5 if self.game.info.is_parent else 1)
        if isinstance(input, log.Amend | log.Ruling) and len(referee.position.amendments) >= most:
            raise Illegal(f"This match has had {most} amendments and rulings, which is the most.")
        clocks = list(referee.clocks.open)
        try:
            result = referee.apply(input, self.past.stamped(stamp or self.stamp()), self.past)
        except Wanted as wanted:
            wanted.match = self.id
            raise
        self._keep(result, clocks)
        return result

    def _keep(self, result: Result, clocks_before: list[Clock]) -> None:
        referee, was_open = self.referee, self.row.open
        self.past.append(result)
        self.applied.append(result.line)
        self.row.position = referee.save()
        self.row.status = "cancelled" if referee.position.cancelled else "finished" if referee.over else "running"
        self.mail.after(result, clocks_before, ended=was_open and not self.row.open)
        for input in pacing.adjustments(self, result):
            self.apply(input, self.stamp(own=True))
