from statistics import mean

import pytest

from engines.core import Dice
from engines.core.parts.clues import KINDS, Lineup, parse_clue, true_clue
from engines.core.parts.clues.grid import cells_of
from engines.core.parts.clues.solver import Rule
from engines.endless_horse_race.deduction import deductions, grade
from tests.engines.endless_horse_race.second_solver import fits, meaning
from tests.engines.endless_horse_race.terms import SEEDS, check_terms, made
from tests.support.effort import effort


def rules(sentences, lineup):
    return [Rule(parse_clue(sentence, lineup), lineup.size) for sentence in sentences]


@pytest.mark.parametrize("seed", SEEDS[:: effort(40, 8)])
def test_a_puzzle_meets_the_rulebooks_terms(seed):
    """`python -m tests.bench.puzzles` checks every seed."""
    check_terms(made(seed))


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize("horses", effort([5, 9, 14], [5, 6, 9, 14]))
def test_every_field_has_puzzles_of_every_difficulty(horses, difficulty):
    puzzle = made("sizes", horses, difficulty)
    check_terms(puzzle)
    assert len(puzzle.names) == horses and grade(rules(puzzle.clues, puzzle.lineup), horses) == difficulty


def test_the_terms_catch_a_missing_clue_and_a_spare_one():
    puzzle = made(0)
    with pytest.raises(AssertionError):
        check_terms(puzzle.but(clues=puzzle.clues[1:]))
    with pytest.raises(AssertionError, match="spare"):
        check_terms(puzzle.but(clues=(*puzzle.clues, f"Horse {puzzle.order[0]} beats Horse {puzzle.order[5]}.")))


def test_the_two_solvers_read_every_kind_alike():
    dice, kinds = Dice("alike"), set()
    for _ in range(400):
        lineup = Lineup.draw(7, dice)
        order = dice.shuffled(lineup.horses)
        clue = true_clue(order, lineup, dice)
        kinds.add(meaning(str(clue), lineup.names)[0])
        for other in (order, dice.shuffled(order), order[::-1]):
            assert fits(other, str(clue), lineup.names) == clue.holds(other)
    assert len(kinds) == len(KINDS)


def test_harder_puzzles_take_more_deductions_and_only_hard_ones_a_supposition():
    steps = {}
    for difficulty in ("easy", "normal", "hard"):
        puzzles = [made(seed, 12, difficulty) for seed in range(effort(2, 5))]
        workings = [list(deductions(rules(puzzle.clues, puzzle.lineup), 12)) for puzzle in puzzles]
        assert [working[-1].grid for working in workings] == [cells_of(puzzle.order) for puzzle in puzzles]
        assert any(step.way == "supposing" for working in workings for step in working) == (difficulty == "hard")
        steps[difficulty] = mean(map(len, workings))
    assert steps["easy"] < steps["normal"] < steps["hard"]


def test_the_grader_takes_the_simplest_way_forward():
    def ways(*typed):
        return [step.way for step in deductions(rules(typed, Lineup(5)), 5)]

    assert ways("order 3, 1, 5, 2, 4") == ["reading"]
    assert ways("1 in top 2", "2 in top 2") == ["reading", "reading", "grouping"]
    assert grade(rules(["1 beats 2"], Lineup(5)), 5) is None


def test_the_working_does_not_depend_on_the_order_of_the_clues():
    for seed in range(4):
        puzzle = made(seed)
        forwards, backwards = (rules(clues, puzzle.lineup) for clues in (puzzle.clues, puzzle.clues[::-1]))
        one, other = ([(step.way, step.grid) for step in deductions(rules, 12)] for rules in (forwards, backwards))
    assert one == other


def test_a_seed_gives_the_same_puzzle_again_and_another_seed_another():
    assert made(1) == made(1) and made(1).order != made(2).order


def test_drawn_fakes_are_in_the_language_and_mostly_false():
    puzzles = [made(seed, 12, "easy") for seed in range(4)]
    true = [fits(puzzle.order, decoy, puzzle.names) for puzzle in puzzles for decoy in puzzle.decoys]
    assert len(true) == 48 and sum(true) < 16
