"""The turn clock: a time for each turn, plus a reserve for the whole match."""

from pydantic import Field

from engines.core.models import State
from engines.core.nouns import Deadline
from engines.core.options import Duration, Options


class TurnOptions(Options):
    turn_time: Duration | None = Field(None, description="the time for a turn (auto: no limit)")
    reserve: Duration | None = Field(None, description="each player's extra time for the whole match (auto: none)")


class TurnClock(State):
    overspent: dict[int, float] = Field(default_factory=dict)
    """The seconds of reserve that each seat has used."""

    def reserve(self, seat: int, options: TurnOptions) -> float:
        return max(0, (options.reserve or 0) - self.overspent.get(seat, 0))

    def deadline(self, phase: str, seat: int, options: TurnOptions) -> Deadline:
        """A seat's turn. With neither option set it waits for ever, and with only a reserve it is a chess clock."""
        limited = options.turn_time or options.reserve
        seconds = max(1, (options.turn_time or 0) + self.reserve(seat, options)) if limited else None
        return Deadline(phase=phase, kind="turn", seconds=seconds, seats=(seat,), waiting=(seat,))

    def spend(self, seat: int, used: float, options: TurnOptions) -> None:
        """Charges a seat's reserve. Call it with `turn.used` when the phase ends, by a move or by running out."""
        extra = min(self.reserve(seat, options), used - (options.turn_time or 0))
        if extra > 0:
            self.overspent[seat] = round(self.overspent.get(seat, 0) + extra, 3)
