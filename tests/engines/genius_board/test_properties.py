import pytest

from engines.core import Dice
from engines.core.conformance import CHECKS
from engines.core.running import log
from engines.core.running.selfplay import inputs, new_record
from engines.genius_board.game import GAME
from engines.genius_board.model import Rules
from engines.genius_board.tiles import PAIRS
from tests.support.effort import Variant, effort

TWIN = dict(PAIRS) | {high: low for low, high in PAIRS}


def check_tiles(state):
    in_hands = [tile for player in state.players for tile in player.hand]
    assert sorted([*state.board.values(), *state.pool, *in_hands]) == list(range(1, 257))
    assert all(tile in (square, TWIN.get(square)) for square, tile in state.board.items())


@pytest.mark.slow
def test_all_256_tiles_are_accounted_for_after_every_move():
    seen, turned, pools = set(), set(), set()
    for number in effort((1, 4), range(8)):
        players, dice = 2 + number % 3, Dice("tiles", number)
        rules = Rules(turn_time="30s", scoring=number % 4 == 0, score_limit=900)
        record = new_record(GAME, f"tiles-{number}", players, rules)
        silent = frozenset({1: range(3), 5: [1]}.get(number, ()))
        for input, stamp in inputs(record, silent):
            events = [*record.apply(input, stamp).events]
            check_tiles(state := record.referee.position.state)
            if number % 2 == 0 and len(state.playing) > 2 and not state.result and dice.chance(1, 100):
                events += record.apply(log.Resign(seat=dice.choice(state.playing)), stamp).events
                check_tiles(record.referee.position.state)
            seen |= {getattr(told.event, "duty", type(told.event).__name__) for told in events}
            turned |= {square for square, tile in state.board.items() if square != tile}
            pools.add(len(state.pool))
        assert record.referee.outcome
    assert seen >= {"give", "exchange", "swap", "Kept", "Missed", "LeftToDice", "Left", "Dealt"}
    assert len(turned) > 10 and 0 in pools


@pytest.mark.parametrize(("players", "on_board"), [(2, 15), (3, 13), (4, 12)])
def test_the_deal(players, on_board):
    turned = 0
    for number in range(60):
        state = new_record(GAME, f"deal-{number}", players).referee.position.state
        check_tiles(state)
        assert len(state.board) == on_board and {len(player.hand) for player in state.players} == {7}
        assert all(low in state.board for low, high in PAIRS if high in state.board)
        turned += any(square != tile for square, tile in state.board.items())
        lowest = [
            (min({*player.hand, *(TWIN.get(tile, tile) for tile in player.hand)} - state.board.keys()), player.priority)
            for player in state.players
        ]
        assert state.mover == lowest.index(min(lowest))
    assert turned > 5


TIMED_LONG_GAME = Variant(
    GAME, Rules(scoring=True, score_limit=effort(150, 300), hand_size=1, turn_time="20s", reserve="1 min")
)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_timed_long_game_conforms(check):
    check(TIMED_LONG_GAME)
