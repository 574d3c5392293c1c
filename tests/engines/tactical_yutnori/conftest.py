import pytest

from engines.core import Watcher
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.record import Record
from engines.core.seating import usual_table
from engines.tactical_yutnori.game import GAME
from engines.tactical_yutnori.model import BY_UPS, Rules
from engines.tactical_yutnori.notation import format_move
from engines.tactical_yutnori.track import Piece


class Mat:
    """A match in memory. Seats 0 and 1 are the candidates, and 2 and 3 their partners."""

    def __init__(self, priority=(0,), **options):
        start = log.Start(
            game=GAME.info.id,
            rules_version=GAME.info.rules_version,
            options=Rules(**options).model_dump(mode="json"),
            seats=tuple(usual_table(GAME.info)),
            priority=priority,
        )
        self.now = 0
        self.record = Record(GAME, "mat", start, Stamp(at=0, handled=0))
        self.referee = self.record.referee

    @property
    def view(self):
        return self.referee.view(Watcher.SPECTATOR)

    @property
    def clock(self):
        return self.referee.clocks.open[0]

    @property
    def legal(self):
        return [format_move(move) for move in self.view.legal]

    def put(self, seat, *places):
        """One place stands for a merged pair."""
        pieces = tuple(Piece(at=place, size=2 // len(places)) for place in places)
        self.referee.position.state.change(seat, pieces=pieces)

    def places(self, seat):
        return sorted(piece.at for piece in self.referee.view(seat).me.pieces for _ in range(piece.size))

    def apply(self, input, after=0):
        if self.clock.shown is None:
            self.record.apply(log.Shown(phase=self.clock.id), Stamp(at=self.now, handled=self.now))
        self.now += after * 1000
        return self.record.apply(input, Stamp(at=self.now, handled=self.now)).events

    def send(self, seat, text, after=0):
        return self.apply(self.referee.read(text, seat), after)

    def move(self, text, after=0):
        return self.send(self.view.mover, text, after)

    def close(self, after=0):
        return [told.event for told in self.apply(log.Close(phase=self.clock.id), after)]

    def throw(self, *throws):
        """Returns the events of the last."""
        for throw in throws:
            for place, seat in enumerate(self.clock.deadline.seats):
                self.send(seat, "up" if place < BY_UPS.index(throw) else "down")
            events = self.close()
        return events


@pytest.fixture
def mat():
    return Mat
