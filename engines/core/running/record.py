"""A whole match kept in memory."""

from collections import Counter
from collections.abc import Mapping

from engines.core.contract import AnyGame
from engines.core.running.log import Input, Line, Stamp, Start, Undo
from engines.core.running.referee import Referee, Result


class Record:
    """A referee with its log and ledger: what the store is to a match on Discord."""

    def __init__(self, game: AnyGame, seed: str, start: Start, stamp: Stamp) -> None:
        self.lines: list[Line] = []
        self._garnets: Counter[int] = Counter(stamp.garnets)
        self._steps: list[tuple[int, str]] = []
        self.referee, result = Referee.start(game, seed, start, stamp)
        self._keep(result.line)

    def apply(self, input: Input, stamp: Stamp) -> Result:
        before = self.referee.save()
        if stamp.garnets is not None:
            self._garnets = Counter(stamp.garnets)
        result = self.referee.apply(input, stamp, self)
        if result.undoable:
            self._steps.append((result.line.number, before))
        if isinstance(input, Undo):
            self._steps.pop()
        self._keep(result.line)
        return result

    def _keep(self, line: Line) -> None:
        self.lines.append(line)
        for transfer in line.transfers:
            self._garnets[transfer.seat] += transfer.amount

    def garnets(self) -> Mapping[int, int]:
        return self._garnets

    def history(self) -> list[Line]:
        return self.lines

    def last_step(self) -> tuple[int, str] | None:
        return self._steps[-1] if self._steps else None

    def paid_since(self, line: int) -> Mapping[int, int]:
        paid: Counter[int] = Counter()
        for later in self.lines[line:]:
            for transfer in later.transfers:
                paid[transfer.seat] += transfer.amount
        return paid
