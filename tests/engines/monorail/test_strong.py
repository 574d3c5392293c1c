from fractions import Fraction

import pytest

from engines.core import Dice
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.questions import Question
from engines.core.running.reviews import review
from engines.core.running.selfplay import new_record, play_out
from engines.monorail.game import GAME
from engines.monorail.notation import format_tiles, parse_tiles
from engines.monorail.perfect import OPENINGS, best_move, winning_move
from engines.monorail.review import Flawless
from engines.monorail.solver import MIRRORS, Solver, mirrored
from engines.monorail.track import is_loop, track_of
from tests.engines.monorail.strategy import check_every_reply
from tests.support.effort import effort

WINNING = "H6:NW I6:NS J6:NE"
LOSING = "I7:NW I6:SW"
RUIN = "G8:EW"


def played(*moves):
    """`resign` is the mover's resignation, and `leave` the other player's."""
    record = new_record(GAME, "strong")
    stamp = record.lines[0].stamp
    for text in moves:
        state, phase = record.referee.position.state, record.referee.clocks.open[0].id
        record.apply(log.Shown(phase=phase), stamp)
        others = {"resign": log.Resign(seat=state.mover), "leave": log.Resign(seat=1 - state.mover)}
        record.apply(
            (others | {"time": log.Close(phase=phase)}).get(text) or record.referee.read(text, state.mover), stamp
        )
    return record


FIRST = played().referee.position.state.mover


def choice(record, level="normal"):
    referee = record.referee
    record.apply(log.Shown(phase=referee.clocks.open[0].id), record.lines[0].stamp)
    return Question.put(referee, referee.position.state.mover, Computer(level=level), 0, ()).answer().text


def findings(*moves):
    record = played(*moves)
    return review(GAME, record.referee.seed, record.lines)


def test_it_opens_from_the_book_and_beats_every_reply_to_its_answer():
    opening = parse_tiles(choice(played()))
    assert opening in OPENINGS
    tiles, seen = opening + Solver(track_of(opening)).placements()[-1], set()
    check_every_reply(tiles + winning_move(tiles), seen)
    assert len(seen) > 10


def test_the_check_of_every_reply_catches_a_careless_player():
    with pytest.raises(AssertionError, match="closes the loop"):
        check_every_reply(OPENINGS[0], set(), lambda tiles: Solver(track_of(tiles)).placements()[-1])


def test_mirror_images_get_mirrored_moves():
    tiles = parse_tiles(f"{WINNING} I7:NW")
    assert {mirrored(winning_move(mirrored(tiles, way)), way) for way in MIRRORS} == {winning_move(tiles)}


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_calls_impossible_closes_the_loop_and_answers_a_call(level):
    assert choice(played(WINNING, RUIN), level) == "impossible"
    assert choice(played(WINNING, RUIN, "impossible"), level) == "give up"
    for moves, how in [((LOSING, "G6:EW H6:EW"), "closed"), ((WINNING, "impossible"), "completed")]:
        result = played(*moves, choice(played(*moves), level)).referee.position.state.result
        assert (result.winner, result.how) == (FIRST, how)


def test_in_a_lost_position_it_leaves_the_smallest_share_of_winning_replies():
    def share(tiles):
        solver = Solver(track_of(tiles))
        wins = len(list(solver.winning_placements()))
        return 2 if solver.closing_placement() else Fraction(wins, len(solver.placements()))

    dice, differing = Dice("lost"), 0
    for tiles in dice.sample(OPENINGS, effort(1, 4)):
        for _ in range(2):
            shares = {share(tiles + move) for move in Solver(track_of(tiles)).placements()}
            assert share(tiles + best_move(tiles)) == min(shares)
            differing += len(shares) > 2
            tiles += best_move(tiles)
            tiles += winning_move(tiles)
    assert differing >= effort(1, 4)


def test_it_beats_chance_from_either_seat():
    for number in range(6):
        record = play_out(new_record(GAME, f"chance {number}"), computers={number % 2: Computer()})
        assert record.referee.outcome.winners == (number % 2,)


def test_the_review_names_the_losing_move_and_a_winning_one():
    [slip] = findings(LOSING, format_tiles(best_move(parse_tiles(LOSING))), "resign")
    assert (slip.seat, slip.turn, slip.fault, slip.played) == (FIRST, 1, "placed", parse_tiles(LOSING))
    assert slip.decisive and slip.proved and slip.better in OPENINGS


@pytest.mark.parametrize(
    ("moves", "slips"),
    [
        (["resign"], [(0, "resigned")]),
        (["time"], [(0, "out of time")]),
        ([WINNING, "leave"], [(0, "resigned")]),
        (["I7:NW I6:NS I5:SE", "resign"], [(1, "resigned"), (0, "placed")]),
        (["impossible", "give up"], [(1, "not finished"), (0, "wrong call")]),
        ([WINNING, "I7:NW", RUIN, "impossible", "time"], [(0, "ruined")]),
        ([WINNING, RUIN, "I7:NW", "impossible", "give up"], [(0, "missed call")]),
    ],
)
def test_the_review_says_how_each_win_was_let_go(moves, slips):
    found = findings(*moves)
    assert [(slip.seat ^ FIRST, slip.fault) for slip in found] == slips
    assert [slip.decisive for slip in found] == [True] + [False] * (len(slips) - 1)


def test_the_review_finishes_a_loop_that_was_given_up():
    slip = findings(WINNING, "impossible", "give up")[0]
    assert is_loop(track_of(slip.tiles + slip.better))


def test_a_second_player_who_never_had_a_chance_made_no_losing_move():
    opening = parse_tiles(WINNING)
    assert findings(WINNING, "resign") == [Flawless(proved=True, seat=FIRST, opening=opening, played=True)]
    [unplayed] = findings("leave")
    assert not unplayed.played and unplayed.opening in OPENINGS
