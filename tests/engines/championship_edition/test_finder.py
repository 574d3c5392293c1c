from contextlib import suppress
from itertools import product

import pytest

from engines.championship_edition.finder import Terms, best_path
from engines.championship_edition.generator import make_maze
from engines.championship_edition.maze import Maze
from engines.championship_edition.maze_file import parse_maze
from engines.championship_edition.random_moves import random_ghost
from engines.championship_edition.runs import check_path, costs
from engines.core import Dice, Illegal
from tests.support.effort import effort

EVERYTHING = 10**6
PLANS = (("...", ".#.", "..."), ("...#", ".#..", "...#"), ("...", "..#"), ("....", "#..#"))


def small_maze(dice, power):
    plan = dice.choice(PLANS)
    while True:
        squares = dice.shuffled((x, y) for y, row in enumerate(plan) for x, sign in enumerate(row) if sign != "#")
        signs = {square: dice.choice("..o_") for square in squares} | dict(
            zip(squares, "PF" + "*" * power, strict=False)
        )
        rows = tuple("".join(signs.get((x, y), "#") for x in range(len(plan[0]))) for y in range(len(plan)))
        with suppress(Illegal):
            (maze := Maze(target=dice.below(8), rows=rows)).check_playable()
            return maze


def brute_force(maze, terms):
    """Plays every string of moves that the seconds pay for through the rules. It shares nothing with the finder."""
    best, strings = None, [""]
    for moves in strings:
        if sum(costs(moves)) <= terms.seconds:
            strings += [moves + move for move, _ in maze.exits(maze.walk(maze.start, moves)[-1])]
        run = terms.play(maze, moves)
        ends = terms.may_be_caught if run.caught else run.out_of_time or is_legal(maze, moves)
        if ends and run.seconds <= terms.seconds and (best is None or run.points > best):
            best = run.points
    return best


def is_legal(maze, moves):
    try:
        check_path(maze, moves)
    except Illegal:
        return False
    return True


@pytest.mark.parametrize(("power", "ghosts", "last_seconds"), list(product((0, 1), (0, 1, 2), (False, True))))
def test_on_small_mazes_the_finder_matches_exhaustive_search(power, ghosts, last_seconds):
    dice, solved = Dice("finder", power, ghosts, last_seconds), 0
    for _ in range(effort(4, 8)):
        maze, seconds = small_maze(dice, power), dice.between(3, effort(4, 5))
        terms = Terms(
            seconds,
            seconds if last_seconds else 600,
            dice.choice((0, 3, 245, 400)),
            {guest: random_ghost(maze, dice) for guest in range(ghosts)},
            swaps_count=dice.chance(1, 2),
            may_be_caught=dice.chance(1, 2),
        )
        found = best_path(maze, terms, EVERYTHING)
        assert (found.run.points if found else None) == brute_force(maze, terms), (maze, terms)
        if found:
            solved += 1
            assert found.proved and found.run.seconds <= seconds and is_legal(maze, found.path)
            assert terms.may_be_caught or not found.run.caught
    assert solved >= effort(1, 3)


def test_reversals_reach_what_no_other_path_can_afford():
    found = best_path(Maze(target=0, rows=("#o#", "P.F", "#o#")), Terms(4, 600, 0), EVERYTHING)
    assert found.path in ("RUDDUR", "RDUUDR")
    assert (found.run.seconds, found.run.points) == (4, 1 * 1 + 5 * 6 + 5 * 11)


def test_an_absent_ghost_means_that_nobody_is_caught():
    maze, meets = parse_maze("target: 2\nP...F\n.###.\n....."), "LLLLDDRRRRUU"
    assert best_path(maze, Terms(4, 600, 0, {1: meets}), EVERYTHING) is None
    assert best_path(maze, Terms(4, 600, 0, {1: meets, 2: None}), EVERYTHING).path == "RRRR"


def test_a_run_that_time_cuts_short_takes_no_free_step_back_that_was_not_planned():
    maze = parse_maze("target: 0\n__F_Po_\n#__####")
    found = best_path(maze, Terms(1, 1, 0, {1: "LDRU"}), EVERYTHING)
    assert (found.run.moves, found.run.out_of_time) == ("R", True)


def test_a_narrow_search_does_not_claim_a_proof():
    maze = make_maze(Dice("large"), power=False)
    found = best_path(maze, Terms(50, 600, 0), 16)
    assert not found.proved and found.run.seconds <= 50 and is_legal(maze, found.path)
