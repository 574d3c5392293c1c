"""A match's log and garnets in the store, as its referee reads and adds to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engines.core import Illegal
from engines.core.running.log import Line, Stamp, Undo
from engines.core.running.referee import Result

if TYPE_CHECKING:
    from bot.matches.match import Match


@dataclass
class StoredPast:
    _match: "Match"

    def garnets(self) -> Mapping[int, int]:
        return self._by_seat(self._match.store.ledger.balances(self._match.parent.purse))

    def paid_since(self, line: int) -> Mapping[int, int]:
        return self._by_seat(self._match.store.ledger.paid_since(self._match.id, line))

    def history(self) -> list[Line]:
        return self._match.store.history.lines(self._match.id)

    def last_step(self) -> tuple[int, str] | None:
        return self._match.store.history.last_step(self._match.id)

    def stamped(self, stamp: Stamp) -> Stamp:
        """Adds the balances to a stamp, if other matches move them too."""
        shared = self._match.parent.shares_purse and self._match.game.info.uses_garnets
        return stamp.but(garnets=dict(self.garnets())) if shared else stamp

    def append(self, result: Result) -> None:
        """Stores a line and its transfers. The match's row must still hold the position before it."""
        match, line, history = self._match, result.line, self._match.store.history
        if isinstance(line.input, Undo):
            history.undo(match.id, line.input.line)
        if result.undoable and match.row.position:
            history.keep_step(match.id, line.number, match.row.position)
        history.append(match.id, line)
        for transfer in line.transfers:
            if (holder := (match.parent.holders or range(len(match.setup.chairs)))[transfer.seat]) is None:
                raise Illegal("Only the season's own players hold garnets in its matches.")
            match.store.ledger.record(match.parent.purse, transfer.but(seat=holder), match.id, line.number)

    def _by_seat(self, by_holder: Mapping[int, int]) -> Mapping[int, int]:
        if holders := self._match.parent.holders:
            return {seat: by_holder.get(holder, 0) for seat, holder in enumerate(holders) if holder is not None}
        return by_holder
