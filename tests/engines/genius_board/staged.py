import pytest

from engines.core import Illegal
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.selfplay import new_record
from engines.genius_board.game import GAME
from engines.genius_board.model import Rules
from engines.genius_board.tiles import NUMBERS


class Staged:
    """A match set out by hand, with seat 0 to move. With a `pool`, every tile not named is on the board."""

    def __init__(self, *hands, board=(), pool=None, **options):
        self.record, self.now = new_record(GAME, "staged", len(hands), Rules(**options)), 0
        rest = [tile for tile in NUMBERS if tile not in [*board, *(pool or ()), *(t for hand in hands for t in hand)]]
        state = self.state
        state.board = {tile: tile for tile in [*board, *(() if pool is None else rest)]}
        state.pool, state.mover = rest if pool is None else list(pool), 0
        for seat, hand in enumerate(hands):
            state.players[seat].hand, state.players[seat].priority = list(hand), seat
        self.clock.deadline = GAME.deadlines(state)[0]

    @property
    def state(self):
        return self.record.referee.position.state

    @property
    def clock(self):
        return self.record.referee.clocks.open[0]

    @property
    def hands(self):
        return [sorted(player.hand) for player in self.state.players]

    @property
    def ranking(self):
        return [seat for (seat,) in self.record.referee.outcome.ranking]

    def apply(self, input):
        return self.record.apply(input, Stamp(at=self.now, handled=self.now)).events

    def play(self, *moves, after=0):
        for text in moves:
            self.apply(log.Shown(phase=self.clock.id))
            self.now += after * 1000
            events = self.apply(self.record.referee.read(text, self.state.mover))
        return events

    def refuses(self, text, words, error=Illegal):
        with pytest.raises(error, match=words):
            self.play(text)

    def miss(self):
        return self.apply(log.Close(phase=self.clock.id))
