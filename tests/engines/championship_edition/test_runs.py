from importlib.resources import files

import pytest

from engines.championship_edition.maze_file import parse_maze
from engines.championship_edition.runs import BadPath, check_ghost, check_path, costs, play_run

# RedsToad's worked example, on a maze rebuilt from its paths.
EXAMPLE = parse_maze((files("dealer_data") / "championship_edition" / "example-maze.txt").read_text())
PATH, GHOST = "RDRDDLLLULLDLLUUULLL", "RRRUULLULLLDDRDR"


def maze(*rows, target=0):
    return parse_maze("\n".join([f"target: {target}", *rows]))


RING = maze("P...F", ".###.", ".....")
CLOCKWISE, ANTICLOCKWISE = "DDLLLLUURRRR", "LLLLDDRRRRUU"


def test_the_designers_example():
    check_path(EXAMPLE, PATH)
    check_ghost(EXAMPLE, GHOST)
    run = play_run(EXAMPLE, PATH, time=600, overflow=82, ghosts={1: GHOST, 2: None})
    assert (run.seconds, run.points, run.overflow, run.caught) == (20, 8255, 110, False)
    assert [(meeting.guest, meeting.move) for meeting in run.meetings] == [(1, 18)]


def test_the_designers_invalid_ghost():
    with pytest.raises(BadPath, match="reverses where it loops: it ends with L and starts again with R"):
        check_ghost(EXAMPLE, "RRRUUURRDDDDDDLLUUULLL")


@pytest.mark.parametrize(
    ("moves", "seconds"), [("R", 1), ("LR", 1), ("LRL", 2), ("LRLR", 2), ("LLRR", 3), ("UDDU", 2), ("LUR", 3)]
)
def test_reversals_pair_from_the_left(moves, seconds):
    assert sum(costs(moves)) == seconds


@pytest.mark.parametrize(
    ("check", "moves", "reason", "drawn"),
    [
        (check_path, "RD", r"Move 2 \(D\) hits a wall at B2", "R"),
        (check_path, "U", r"Move 1 \(U\) leaves the maze from A1", ""),
        (check_path, "RR", "ends at C1, not on the fruit at E1", "RR"),
        (check_ghost, "LLR", r"Move 3 \(R\) reverses at C1", "LL"),
        (check_ghost, "DDL", "ends at D3", "DDL"),
    ],
)
def test_a_bad_path_says_where_and_is_drawn_as_far_as_it_goes(check, moves, reason, drawn):
    with pytest.raises(BadPath, match=reason) as raised:
        check(RING, moves)
    assert raised.value.moves == drawn


def test_the_target_counts_each_pellet_once_and_the_fruit_may_be_crossed():
    ring = RING.but(target=4)
    with pytest.raises(BadPath, match="worth 3, and the Target is 4"):
        check_path(ring, "RRLRRR")
    check_path(ring, "RRRRDU")


def test_overflow_is_capped_for_scoring_only():
    run = play_run(maze("Po.F", ".##.", "...."), "RRR", time=9, overflow=550)
    assert (run.points, run.overflow) == (1250 + 250, 556)


@pytest.mark.parametrize(("time", "played", "points"), [(2, "RRL", 3), (3, "RRLR", 3), (1, "R", 1), (5, "RRLRRR", 6)])
def test_a_path_stops_before_the_first_move_that_cannot_be_paid_for(time, played, points):
    run = play_run(RING, "RRLRRR", time=time, overflow=0)
    assert (run.moves, run.seconds, run.points, run.out_of_time) == (played, time, points, time < 5)


def test_meeting_every_ghost_ends_the_run_after_that_squares_pellet():
    run = play_run(RING, "RRRR", time=9, overflow=30, ghosts={1: ANTICLOCKWISE})
    assert (run.caught, run.moves, run.seconds, run.points, run.overflow) == (True, "RR", 2, 31 + 32, 7)
    assert play_run(RING, "RRRR", time=9, overflow=0, ghosts={1: ANTICLOCKWISE}).overflow == 0


def test_nobody_is_caught_while_a_ghost_is_absent_or_unmet():
    for other in (None, CLOCKWISE):
        run = play_run(RING, "RRRR", time=9, overflow=0, ghosts={1: ANTICLOCKWISE, 2: other})
        assert not run.caught and run.scores_for(1) and not run.scores_for(2)


@pytest.mark.parametrize("swaps_count", [True, False])
def test_trading_squares_is_a_meeting_unless_switched_off(swaps_count):
    ring = maze("P..F", ".##.", "....")
    run = play_run(ring, "RRR", time=9, overflow=0, ghosts={1: "LLLDDRRRUU"}, swaps_count=swaps_count)
    assert run.caught == swaps_count


def test_a_ghost_steps_for_each_move_and_not_each_second():
    run = play_run(RING, "RLRRRR", time=9, overflow=0, ghosts={1: ANTICLOCKWISE})
    assert (run.meetings[0].move, run.seconds) == (3, 2)


def test_a_ghost_is_eaten_once_for_uncapped_overflow_times_the_pellets():
    ring = maze("P.*.F", ".###.", ".....")
    run = play_run(ring, "RRRRDDLLLLUURRRR", time=99, overflow=300, ghosts={1: ANTICLOCKWISE})
    assert [(meeting.move, meeting.eaten_for) for meeting in run.meetings] == [(2, 301)]
    assert (run.points, run.caught, run.scores_for(1)) == (301 + 9 * 250, False, True)
    assert not run.scores_for(1, if_eaten=False)


def test_a_point_from_before_the_power_pellet_stays():
    ring = maze("P...F", ".###*", ".....")
    run = play_run(ring, "RRRRDDLLLLUURRRR", time=99, overflow=0, ghosts={1: ANTICLOCKWISE, 2: None})
    assert [(meeting.move, meeting.eaten_for) for meeting in run.meetings] == [(2, None), (8, 6 * 6)]
    assert run.scores_for(1, if_eaten=False)
