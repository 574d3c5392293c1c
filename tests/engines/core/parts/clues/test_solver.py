from dataclasses import dataclass
from itertools import permutations

import pytest

from engines.core.dice import Dice
from engines.core.parts.clues import KINDS, Clue, Lineup, TooHard, parse_clue, solve, true_clue
from engines.core.parts.clues.grid import blank, cells_of


def clues(size, *typed):
    return [parse_clue(text, Lineup(size)) for text in typed]


def test_the_solver_finds_exactly_what_trying_every_order_finds():
    dice, counts = Dice("solver"), set()
    for _ in range(120):
        lineup = Lineup.draw(6, dice)
        order = dice.shuffled(lineup.horses)
        given = [true_clue(order, lineup, dice) for _ in range(dice.between(2, 6))]
        given += [true_clue(dice.shuffled(order), lineup, dice)] * dice.below(2)
        fitting = [each for each in permutations(lineup.horses) if all(clue.holds(each) for clue in given)]
        assert sorted(solve(given, 6, limit=720)) == fitting
        counts.add(min(2, len(fitting)))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_no_clue_crosses_off_an_order_that_fits_it(kind):
    dice = Dice("sound", kind.__name__)
    lineup = Lineup.draw(14, dice)
    for _ in range(60):
        order = dice.shuffled(lineup.horses)
        if clue := kind.draw(order, lineup, dice):
            grid = cells_of(order) | blank(14) & dice.below(1 << 240) & dice.below(1 << 240)
            assert not clue.strike(grid & clue.concerns(), 14) & cells_of(order)


def test_a_new_kind_needs_only_its_meaning_and_its_sentence():
    @dataclass(frozen=True)
    class WinnerDoublesLast(Clue):
        def holds(self, order):
            return order[0] == 2 * order[-1]

        def __str__(self):
            return "The winner's number is twice the last horse's."

    assert solve([WinnerDoublesLast()], 3) == [(2, 3, 1)]


@pytest.mark.parametrize(
    "typed",
    [
        ("13 beats 14", "14 beats 13"),
        ("places of 3, 8 sum to 15", "3 and 8 are 2 apart"),
        ("3 between 5 and 8", "5 between 3 and 8"),
        ("exactly 13 match their place",),
    ],
)
def test_a_contradiction_is_found_in_the_largest_field(typed):
    assert solve(clues(14, *typed), 14) == []


def test_the_solver_gives_up_on_a_search_with_no_end_in_sight():
    with pytest.raises(TooHard):
        solve(clues(14, "exactly 2 match their place", "exactly 3 match their place"), 14)
