"""Finds the orders that fit some clues, by crossing off cells and backtracking."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from engines.core.errors import Illegal
from engines.core.parts.clues.clue import Clue
from engines.core.parts.clues.grid import Grid, blank, column, order_of, row, tidy

EFFORT = 60_000
"""The work allowed for one search, in clues read. It is counted, not timed, so that every machine agrees."""


class TooHard(Illegal):
    """The solver's work ran out before it could tell how many orders fit."""


class Rule:
    """A clue that remembers what it crossed off, for a solver that comes back to the same cells again and again."""

    def __init__(self, clue: Clue, size: int) -> None:
        self.clue = clue
        self._size = size
        self._concerns = clue.concerns()
        self._kept: dict[Grid, Grid] = {}

    def apply(self, grid: Grid) -> Grid:
        cells = grid & self._concerns
        kept = self._kept.get(cells)
        if kept is None:
            kept = self._kept[cells] = ~self.clue.strike(cells, self._size)
        return grid & kept


def settle(grid: Grid, rules: Sequence[Rule], size: int) -> Grid:
    """Crosses off all that the clues do when read one at a time. A contradiction gives 0."""
    while grid := tidy(grid, size):
        before = grid
        for rule in rules:
            grid = rule.apply(grid)
        if grid == before:
            break
    return grid


def search(grid: Grid, rules: Sequence[Rule], size: int, effort: int = EFFORT) -> Iterator[tuple[int, ...]]:
    """Every order within the grid that fits."""
    # Trying first the rows and columns that have led to dead ends finds a local contradiction without a long search.
    dead_ends = {line(number): 1 for line in (row, column) for number in range(1, size + 1)}

    def explore(grid: Grid) -> Iterator[tuple[int, ...]]:
        nonlocal effort
        if grid.bit_count() == size:
            order = order_of(grid, size)
            if all(rule.clue.holds(order) for rule in rules):
                yield order
            return
        choices = ((count / dead, line) for line, dead in dead_ends.items() if (count := (grid & line).bit_count()) > 1)
        line = min(choices)[1]
        options = grid & line
        while options:
            effort -= len(rules) + 5
            if effort < 0:
                raise TooHard("These clues say too little at a time: Dealer gave up counting the orders that fit them.")
            cell = options & -options
            options ^= cell
            if trial := settle(grid & ~line | cell, rules, size):
                yield from explore(trial)
            else:
                dead_ends[line] += 1

    if grid := settle(grid, rules, size):
        yield from explore(grid)


def solve(clues: Iterable[Clue], size: int, limit: int = 2) -> list[tuple[int, ...]]:
    """Up to `limit` orders that fit every clue. Raises `TooHard` rather than search for long."""
    return list(islice(search(blank(size), [Rule(clue, size) for clue in clues], size), limit))
