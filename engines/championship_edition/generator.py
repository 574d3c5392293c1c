"""Mazes that look and play like Pac-Man's: mirrored, one square wide, with no dead ends."""

from itertools import product

from engines.championship_edition.maze import (
    BIG_PELLET,
    EMPTY,
    FRUIT,
    PELLET,
    POWER,
    REVERSE,
    START,
    WALL,
    Maze,
    Square,
)
from engines.core import Dice

WIDTH, HEIGHT = 21, 15
LEAST_SECONDS, MOST_SECONDS = 20, 45
Corridor = tuple[Square, Square]


def make_maze(dice: Dice, *, power: bool) -> Maze:
    """A maze whose cheapest valid path takes 20 to 45 s.

    The start is 20 or more steps from the fruit, and the Target is below what a known path of at most 45 s collects.
    """
    while True:
        bare = _drawn(dict.fromkeys(_carve(dice), EMPTY))
        squares = list(bare.find(EMPTY))
        junctions = [square for square in squares if len(bare.exits(square)) >= 3]
        if not junctions:
            continue
        fruit = dice.choice(junctions)
        routes = bare.routes(fruit)
        starts = [square for square in squares if LEAST_SECONDS <= len(routes.get(square, "")) <= LEAST_SECONDS + 6]
        if len(routes) < len(squares) or not starts:
            continue
        start = dice.choice(starts)
        signs = _pellets(bare, squares, dice, power=power) | {start: START, fruit: FRUIT}
        if power:
            near = bare.routes(start)
            signs[dice.choice([s for s in squares if 6 <= len(near[s]) <= 14 and s != fruit])] = POWER
        maze = _drawn(signs)
        values = {square: maze.value(square) for square in squares}
        known = max(_haul(maze, values, routes, dice) for _ in range(12))
        direct = sum(map(maze.value, maze.walk(fruit, routes[start])))
        target = known * dice.between(55, 70) // 100
        # The straight way to the fruit must not be enough, or there would be nothing to plan.
        if target > direct and sum(maze.ghost_loop(move) is not None for move in REVERSE) >= 3:
            return maze.but(target=target)


def _drawn(signs: dict[Square, str]) -> Maze:
    return Maze(target=0, rows=tuple("".join(signs.get((x, y), WALL) for x in range(WIDTH)) for y in range(HEIGHT)))


def _mirrored(square: Square) -> Square:
    return WIDTH - 1 - square[0], square[1]


def _carve(dice: Dice) -> set[Square]:
    """Starts from a full lattice of corridors, and walls up links in mirrored pairs while no dead end appears."""
    crossings = set(product(range(1, WIDTH, 2), range(1, HEIGHT, 2)))
    links = {(x, y) for x, y in product(range(1, WIDTH - 1), range(1, HEIGHT - 1)) if (x + y) % 2}

    def ends(link: Square) -> Corridor:
        x, y = link
        return ((x, y - 1), (x, y + 1)) if x % 2 else ((x - 1, y), (x + 1, y))

    def ways(crossing: Square) -> int:
        x, y = crossing
        return len(links & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})

    for link in dice.shuffled(sorted(link for link in links if link[0] <= WIDTH // 2)):
        on_rim = link[0] == 1 or link[1] in (1, HEIGHT - 2)
        if all(ways(end) > 2 for end in ends(link)) and dice.chance(1 if on_rim else 3, 4):
            links -= {link, _mirrored(link)}
    return crossings | links


def _pellets(bare: Maze, squares: list[Square], dice: Dice, *, power: bool) -> dict[Square, str]:
    """Lays pellets in mirrored trails, as the arcade game does. A power round has about half as many."""
    signs = dict.fromkeys(squares, EMPTY)
    trails = [(PELLET, 40)] if power else [(PELLET, 80), (BIG_PELLET, 14)]
    for sign, percent in trails:
        while [*signs.values()].count(sign) * 100 < len(squares) * percent:
            square, last = dice.choice(squares), ""
            for _ in range(dice.between(2, 4) if sign == BIG_PELLET else dice.between(5, 9)):
                signs[square] = signs[_mirrored(square)] = sign
                move, square = dice.choice([exit for exit in bare.exits(square) if exit[0] != last])
                last = REVERSE[move]
    return signs


def _haul(maze: Maze, values: dict[Square, int], to_fruit: dict[Square, str], dice: Dice) -> int:
    """What one greedy walk collects while it can still reach the fruit within 45 moves."""
    square = maze.start
    visited = {square}
    for left in range(MOST_SECONDS - 1, -1, -1):
        reachable = [beside for _, beside in maze.exits(square) if len(to_fruit[beside]) <= left]
        if not reachable:
            break
        square = max(dice.shuffled(reachable), key=lambda beside: -1 if beside in visited else values[beside])
        visited.add(square)
    return sum(values[square] for square in visited)
