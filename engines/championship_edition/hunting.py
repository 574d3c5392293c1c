"""A ghost's loop that meets as many as it can of the paths that players are likely to take."""

from collections import defaultdict
from itertools import pairwise

from engines.championship_edition.chart import Chart
from engines.championship_edition.maze import REVERSE, STEPS, Maze
from engines.core import Dice

LONGEST_HUNT = 70
"""In moves, before the ghost turns for home."""
BEAM = 24
SHORTEST_PATH, LONGEST_PATH = 30, 70


def shortest_loop(maze: Maze) -> str:
    return min(filter(None, map(maze.ghost_loop, STEPS)), key=len)


def hunting_loop(maze: Maze, quarries: int, dice: Dice, *, swaps_count: bool) -> str:
    chart = Chart(maze)
    meetings: defaultdict[tuple[int, int], int] = defaultdict(int)
    swaps: defaultdict[tuple[int, int, int], int] = defaultdict(int)
    for quarry in range(quarries):
        for number, (left, square) in enumerate(pairwise(_likely_path(chart, dice)), start=1):
            if square in chart.power:
                break
            meetings[number, square] |= 1 << quarry
            swaps[number, square, left] |= swaps_count << quarry

    exits, best, most = _without_dead_ends(chart), "", 0
    hunts = [(0, chart.fruit, "")]
    for number in range(1, LONGEST_HUNT + 1):
        onward: dict[tuple[int, str], tuple[int, int, str]] = {}
        for met, left, moves in hunts:
            for move, square in exits[left].items():
                if not moves.endswith(REVERSE[move]):
                    now = met | meetings.get((number, square), 0) | swaps.get((number, left, square), 0)
                    onward.setdefault((square, move), (now, square, moves + move))
        hunts = sorted(onward.values(), key=lambda hunt: -hunt[0].bit_count())
        if hunts[0][0].bit_count() > most:
            best, most = hunts[0][2], hunts[0][0].bit_count()
        # Until it has met somebody there is nothing to choose by, and a ghost that is cut off early never arrives.
        hunts = hunts[: BEAM if most * 4 >= quarries else 4 * BEAM]
    return (best and maze.ghost_loop(best)) or shortest_loop(maze)


def _likely_path(chart: Chart, dice: Dice) -> list[int]:
    """The squares of a player who follows the pellets, and leaves just enough moves to reach the fruit."""
    squares, visited = [chart.start], {chart.start}
    for left in reversed(range(dice.between(SHORTEST_PATH, LONGEST_PATH))):
        ways = [*chart.exits[squares[-1]].values()]
        ways = [way for way in ways if chart.to_fruit[way] <= left] or [min(ways, key=chart.to_fruit.__getitem__)]
        fresh = [way for way in ways if way not in visited]
        ways = [way for way in fresh if chart.values[way]] or fresh or ways
        squares.append(ways[0] if len(ways) == 1 else dice.choice(ways))
        visited.add(squares[-1])
    return squares


def _without_dead_ends(chart: Chart) -> list[dict[str, int]]:
    """A ghost cannot turn round. From anywhere else it can get home."""
    exits = [dict(ways) for ways in chart.exits]
    for square in range(len(exits)):
        while len(exits[square]) == 1:
            move, square = exits[square].popitem()
            del exits[square][REVERSE[move]]
    return exits
