import pytest

from engines.core import Illegal, Watcher
from engines.core.conformance import CHECKS
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.selfplay import new_record
from engines.monorail.game import GAME
from engines.monorail.model import Rules
from engines.monorail.track import is_loop, track_of
from tests.support.effort import Variant

ALL_SIXTEEN = [
    "F6:EW G6:EW H6:EW",
    "F5:EW G5:EW H5:EW",
    "F4:EW G4:EW H4:EW",
    "F3:EW G3:EW H3:EW",
    "F2:EW G2:EW H2:EW",
    "G1:EW",
]


class Duel:
    """Moves are made by whoever is to move. `first` starts, and `second` follows."""

    def __init__(self, *moves, **options):
        self.record, self.now = new_record(GAME, "rules", options=Rules(**options)), 0
        self.first = self.view.mover
        self.second = 1 - self.first
        for move in moves:
            self.play(move)

    @property
    def view(self):
        return self.record.referee.view(Watcher.SPECTATOR)

    @property
    def clock(self):
        return self.record.referee.clocks.open[0]

    def apply(self, input):
        return self.record.apply(input, Stamp(at=self.now, handled=self.now))

    def play(self, text, seat=None, after=0):
        self.apply(log.Shown(phase=self.clock.id))
        self.now += after * 1000
        self.apply(self.record.referee.read(text, self.view.mover if seat is None else seat))

    def run_out(self):
        self.apply(log.Close(phase=self.clock.id))

    @property
    def result(self):
        assert self.record.referee.outcome.ranking == ((self.view.result.winner,), (1 - self.view.result.winner,))
        return self.view.result.winner, self.view.result.how


def test_whoever_closes_the_loop_wins():
    duel = Duel("I7:NW I6:SW", "F7:NE F6:SE", "G6:EW H6:EW")
    assert duel.result == (duel.first, "closed")


def test_a_loop_that_leaves_a_tile_out_wins_nothing():
    duel = Duel("I7:NW I6:SW", "F7:NE F6:SE", "G8:EW", "G6:EW H6:EW", "impossible")
    with pytest.raises(Illegal, match="misses G8, H8"):
        duel.play("H8:EW")
    duel.play("give up")
    assert duel.result == (duel.first, "conceded") and not duel.view.result.completion


def test_a_wrong_call_loses_to_a_completion_laid_anywhere_in_any_order():
    duel = Duel("I7:NW", "impossible")
    with pytest.raises(Illegal, match="stops at H6 and F7"):
        duel.play("I6:SW")
    assert len(duel.view.tiles) == 1
    duel.play("F6:SE I6:SW G6:EW F7:NE H6:EW")
    assert duel.result == (duel.first, "completed")


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({}, 600), ({"pace": "daily"}, 86_400), ({"completion_time": "90s", "reserve": "1h"}, 90)],
)
def test_a_call_that_outlasts_the_clock_stands_and_a_completion_is_shown(options, seconds):
    duel = Duel("G4:NW G5:SW G6:NE", "impossible", **options)
    assert duel.clock.deadline.seconds == seconds
    duel.run_out()
    assert duel.result == (duel.second, "not completed")
    assert is_loop(track_of(duel.view.tiles + duel.view.result.completion))


def test_with_no_tiles_left_the_only_move_is_a_winning_call():
    duel = Duel(*ALL_SIXTEEN)
    with pytest.raises(Illegal, match="none is left"):
        duel.play("I7:EW")
    duel.play("impossible")
    assert duel.result == (duel.first, "no tiles")


def test_moves_out_of_place_are_refused():
    duel = Duel()
    with pytest.raises(Illegal, match="not your turn"):
        duel.play("impossible", duel.second)
    with pytest.raises(Illegal, match="Nobody has called"):
        duel.play("give up")
    duel.play("impossible")
    with pytest.raises(Illegal, match="already called"):
        duel.play("impossible")
    with pytest.raises(Illegal, match="your opponent is building"):
        duel.play("give up", duel.first)


def test_a_slow_turn_spends_the_reserve_and_running_out_loses():
    duel = Duel(turn_time="30s", reserve="60s")
    duel.play("I7:NW", after=50)
    duel.play("I6:SW", after=10)
    assert duel.view.reserves == {duel.first: 40, duel.second: 60} and duel.clock.deadline.seconds == 70
    duel.run_out()
    assert duel.result == (duel.second, "out of time")


def test_an_amended_time_applies_from_the_next_turn():
    duel = Duel()
    duel.apply(log.Amend(option="turn_time", value="45s"))
    assert duel.clock.deadline.seconds is None
    duel.play("I7:NW")
    assert duel.clock.deadline.seconds == 45


def test_an_ordinary_move_searches_for_no_loop(monkeypatch):
    monkeypatch.setattr("engines.monorail.game.completions", None)
    assert Duel("I7:NW I6:SW", "G8:EW", "impossible").view.called


VARIANT = Variant(GAME, Rules(turn_time="20s", reserve="1 min"))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_timed_match_conforms(check):
    check(VARIANT)
