"""Solves a puzzle as a person with a pencil would, to measure how hard it is.

A person has three ways forward, and takes the simplest that works:

- **reading** one clue against the pencil marks, and crossing off what it rules out;
- **grouping**: a few horses fill as many places between them, so nobody else is there (or the same for places);
- **supposing** one of a horse's two places, and meeting a contradiction within a few readings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from engines.core.parts.clues.grid import Grid, blank, block, horses_in, members, places_of, row, tidy
from engines.core.parts.clues.solver import Rule

Difficulty = Literal["easy", "normal", "hard"]

SHORT_SUPPOSITION = 4
"""The readings that a person can follow in their head."""
EFFORT = {"reading": 1, "grouping": 2, "supposing": 2 + SHORT_SUPPOSITION}


@dataclass(frozen=True)
class Deduction:
    way: Literal["reading", "grouping", "supposing"]
    grid: Grid
    """The pencil marks afterwards."""
    rule: Rule | None = None
    """The clue that was read."""
    cells: Grid = 0
    """Those that the group fills, or the one that was supposed."""


def deductions(rules: Sequence[Rule], size: int) -> Iterator[Deduction]:
    """Each step, until the puzzle is solved or the person is stuck."""
    grid = blank(size)
    while grid.bit_count() > size:
        step = _best_reading(grid, rules, size) or _grouping(grid, size) or _supposing(grid, rules, size)
        if step is None:
            return
        yield step
        grid = step.grid


def grade(rules: Sequence[Rule], size: int) -> Difficulty | None:
    """Easy takes an effort of up to 1 a horse and normal up to 2, with no supposing. Hard takes more.

    None fits none of these: it needs blind trial, or it is short but for a supposition.
    """
    steps = list(deductions(rules, size))
    effort = sum(EFFORT[step.way] for step in steps)
    if not steps or steps[-1].grid.bit_count() != size:
        return None
    if effort > 2 * size:
        return "hard"
    if any(step.way == "supposing" for step in steps):
        return None
    return "normal" if effort > size else "easy"


def _best_reading(grid: Grid, rules: Sequence[Rule], size: int) -> Deduction | None:
    """Ties go by the marks, so that a grade does not depend on the order of the clues."""
    readings = (Deduction("reading", tidy(after, size), rule) for rule in rules if (after := rule.apply(grid)) != grid)
    return min(readings, key=lambda step: (step.grid.bit_count(), step.grid), default=None)


def _grouping(grid: Grid, size: int) -> Deduction | None:
    """Only groups that show: one horse's places, or one place's horses, take in those of the rest."""
    numbers = range(1, size + 1)
    for options_of, flipped in ((places_of, False), (horses_in, True)):
        options = {number: options_of(grid, number) for number in numbers}
        for shared in options.values():
            group = sum(1 << number for number in numbers if not options[number] & ~shared)
            outsiders = block(shared, ~group) if flipped else block(~group, shared)
            if group.bit_count() == shared.bit_count() and grid & outsiders:
                cells = block(shared, group) if flipped else block(group, shared)
                return Deduction("grouping", tidy(grid & ~outsiders, size), cells=cells)
    return None


def _supposing(grid: Grid, rules: Sequence[Rule], size: int) -> Deduction | None:
    for horse in range(1, size + 1):
        places = members(places_of(grid, horse))
        for place in places if len(places) == 2 else ():
            cell = row(horse, 1 << place)
            trial = tidy(grid & ~row(horse) | cell, size)
            for _ in range(SHORT_SUPPOSITION):
                if trial and (reading := _best_reading(trial, rules, size)):
                    trial = reading.grid
            if not trial:
                return Deduction("supposing", tidy(grid & ~cell, size), cells=cell)
    return None
