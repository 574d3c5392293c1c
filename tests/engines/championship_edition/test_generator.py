from itertools import product

import pytest

from engines.championship_edition.generator import make_maze
from engines.championship_edition.maze import STEPS
from engines.championship_edition.maze_file import format_maze, parse_maze
from engines.championship_edition.random_moves import random_ghost, random_path
from engines.championship_edition.runs import check_ghost, check_path
from engines.core import Dice
from tests.support.effort import effort


def has_valid_path_within(maze, seconds):
    """A beam search that shares nothing with the generator's greedy walk."""
    home = {square: len(route) for square, route in maze.routes(maze.fruit).items()}
    beam = [(0, maze.start, frozenset())]
    for left in range(seconds - 1, -1, -1):
        steps = {
            (worth + maze.value(to) * (to not in eaten), to, eaten | {to})
            for worth, square, eaten in beam
            for _, to in maze.exits(square)
            if home[to] <= left
        }
        beam = sorted(steps, key=lambda step: (-step[0], step[1], sorted(step[2])))[:60]
        if any(square == maze.fruit and worth >= maze.target for worth, square, _ in beam):
            return True
    return False


@pytest.mark.parametrize("seed", range(effort(4, 16)))
def test_a_generated_maze_keeps_the_rulebooks_terms(seed):
    dice, power = Dice(str(seed)), seed % 2 == 1
    maze = make_maze(dice, power=power)
    floor = {square for square in product(range(maze.width), range(maze.height)) if maze.at(square) != "#"}
    assert maze.width >= 21 and maze.height >= 13
    assert floor == {(maze.width - 1 - x, y) for x, y in floor} == set(maze.routes(maze.start))
    assert not any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor for x, y in floor)
    assert sum(maze.ghost_loop(move) is not None for move in STEPS) >= 3
    assert len(maze.routes(maze.start)[maze.fruit]) >= 20 and has_valid_path_within(maze, 45)
    signs = "".join(maze.rows)
    assert (signs.count("*"), "o" in signs) == (power, not power)
    assert (signs.count(".") + signs.count("o")) / len(floor) == pytest.approx(0.42 if power else 0.82, abs=0.1)
    assert parse_maze(format_maze(maze)) == maze
    check_path(maze, random_path(maze, dice))
    check_ghost(maze, random_ghost(maze, dice))


def test_a_layout_with_no_junction_is_drawn_again():
    """This seed's first layout is nothing but plain loops."""
    maze = make_maze(Dice("50071"), power=False)
    assert len(maze.exits(maze.fruit)) >= 3
