"""Makes puzzles that a person can reason out, clue by clue."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from engines.core import Dice
from engines.core.parts.clues import KINDS, Clue, Lineup, Order, TooHard, true_clue
from engines.core.parts.clues.about_field import NumbersSum
from engines.core.parts.clues.about_horses import Apart, BeatsBy, Between, PlacesSum
from engines.core.parts.clues.grid import blank, places_of, tidy
from engines.core.parts.clues.solver import Rule, search, settle
from engines.endless_horse_race.deduction import Difficulty, grade
from engines.endless_horse_race.model import Puzzle

FEWEST_KINDS = 5
MOST_OF_A_KIND = 3
_TYING: tuple[type[Clue], ...] = (BeatsBy, Apart, PlacesSum, NumbersSum)
MIXES: dict[Difficulty, Sequence[type[Clue]]] = {
    "easy": KINDS,
    "normal": (*KINDS, *_TYING, BeatsBy),
    "hard": (*KINDS, *_TYING * 7, Between, Between),
}
"""Clues that tie horses together must be read again as the marks thin out, so harder puzzles draw more of them."""
DECOYS = 12
_DRAWS = 100
_EFFORT = 2000
"""Starting again is quicker than a long search."""


def clue_counts(size: int) -> range:
    """8 to 14 for 12 horses, and in proportion for other fields."""
    return range(size * 2 // 3, size + 3)


def make_puzzle(size: int, difficulty: Difficulty, dice: Dice) -> Puzzle:
    lineup = Lineup.draw(size, dice)
    while True:
        order = dice.shuffled(lineup.horses)
        rules = _without_spares(_leading_to(order, lineup, MIXES[difficulty], dice), size)
        clues = [rule.clue for rule in rules]
        if _meets_terms(clues, size) and grade(rules, size) == difficulty:
            return Puzzle(
                names=lineup.names,
                order=tuple(order),
                clues=tuple(map(str, dice.shuffled(clues))),
                decoys=make_decoys(lineup, difficulty, dice),
                difficulty=difficulty,
            )


def make_decoys(lineup: Lineup, difficulty: Difficulty, dice: Dice) -> tuple[str, ...]:
    """Each is true of some other race, so that it looks real and tells its saboteur nothing."""
    return tuple(str(true_clue(dice.shuffled(lineup.horses), lineup, dice, MIXES[difficulty])) for _ in range(DECOYS))


def _leading_to(order: Order, lineup: Lineup, mix: Sequence[type[Clue]], dice: Dice) -> list[Rule]:
    """Wherever a person would be stuck, adds a clue that gets them going again. It is empty if the draws run out."""
    size, grid, outright = lineup.size, blank(lineup.size), False
    rules: list[Rule] = []
    used: Counter[type[Clue]] = Counter()
    for _ in range(_DRAWS):
        rule = Rule(true_clue(order, lineup, dice, mix), size)
        if used[type(rule.clue)] == MOST_OF_A_KIND or rule.apply(grid) == grid:
            continue
        if _gives_a_place(rule, size):
            if outright:
                continue
            outright = True
        rules.append(rule)
        used[type(rule.clue)] += 1
        grid = settle(grid, rules, size)
        if grid.bit_count() == size:
            return rules
    return []


def _without_spares(rules: list[Rule], size: int) -> list[Rule]:
    """It is empty if the solver cannot tell."""
    for rule in rules[::-1]:
        rest = [other for other in rules if other is not rule]
        try:
            if len(list(islice(search(blank(size), rest, size, _EFFORT), 2))) == 1:
                rules = rest
        except TooHard:
            return []
    return rules


def _gives_a_place(rule: Rule, size: int) -> bool:
    grid = tidy(rule.apply(blank(size)), size)
    return any(places_of(grid, horse).bit_count() == 1 for horse in range(1, size + 1))


def _meets_terms(clues: Sequence[Clue], size: int) -> bool:
    kinds = {type(clue) for clue in clues}
    return len(clues) in clue_counts(size) and len(kinds) >= min(FEWEST_KINDS, size * 2 // 3)
