import pytest

from engines.core import Refusal
from engines.core.parts.clues import TooHard
from engines.endless_horse_race.puzzle_file import format_puzzle, read_puzzle
from tests.engines.endless_horse_race.terms import made

NAMES = "names: Ant, Bee, Cat, Dog, Eel\n"


@pytest.mark.parametrize(
    "text",
    [
        "horses: 5\n3 is 1st\norder 1, 5, 2, 4",
        "My first puzzle\n\n# by me\n  HORSES = 5 \n1. #3 is 1st\n2) order 1, 5, 2, 4\n\n",
        'horses:,5,,\n3 is 1st,,,\n"order 1, 5, 2, 4",,,\n,,,',
        f"{NAMES}- cat is first\n- order ant, eel, bee, dog",
        "3 is 1st\nhorses: 5\nnames:\tAnt\tBee\tCat\tDog\tEel\norder 1 5 2 4",
    ],
)
def test_a_file_is_read_as_people_save_it(text):
    puzzle = read_puzzle(text)
    assert puzzle.order == (3, 1, 5, 2, 4) and len(puzzle.names) == 5 and not puzzle.own_words
    assert puzzle.clues == ("Horse 3 finishes 1st.", "Horses 1, 5, 2 and 4 finish in that order, with or without gaps.")


def test_a_name_saved_with_separate_accents_is_measured_and_kept_whole():
    puzzle = read_puzzle("names: " + "e\u0301" * 20 + ", Bee, Cat, Dog, Fox\norder 1 2 3 4 5")
    assert puzzle.names[0] == "\xe9" * 20


def test_a_printed_puzzle_reads_back():
    puzzle = made("file")
    again = read_puzzle(format_puzzle(puzzle))
    assert (again.names, again.clues, again.order) == (puzzle.names, puzzle.clues, puzzle.order)


@pytest.mark.parametrize("finish", ["finish: 3 1 5 2 4", "Finishing order: cat, Ant, 5, bee, dog"])
def test_a_hosts_own_words_are_kept_as_written(finish):
    puzzle = read_puzzle(f'{NAMES}{finish}\nThe  cat *never* loses.\n"Bees, ""sadly"", dawdle"')
    assert puzzle.own_words and puzzle.order == (3, 1, 5, 2, 4)
    assert puzzle.clues == ("The cat *never* loses.", 'Bees, "sadly", dawdle')


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "begins with a line such as `horses: 12`"),
        ("3 beats 4\n" * 20_000, "begins with a line"),
        ("horses: lots", "Line 1: `lots` is not a number"),
        ("horses: 5000", "5 to 14 horses, not 5000"),
        ("horses: 5", "no clues"),
        ("horses: 5\nhorses: 6", "Line 2: a second `horses:`"),
        ("horses: 5\n\n3 beets 4", "Line 3: `beets` does not fit after `3`"),
        ("horses: 5\n3 beats 9", "Line 2: `9` is out of range"),
        ("horses: 5\n3 beats 4\n4 beats 3", "no solution"),
        ("horses: 5\n3 beats 4", "several solutions"),
        ("horses: 5\n" + "3 beats 4\n" * 20_000, "20,000 clues, and a puzzle may have 100"),
        ("horses: 5\n" + "a " * 100_000, "Line 2 is too long"),
        ("horses: 6\n" + NAMES, "6 horses need 6 names"),
        ("names: Ant, Bee, Cat, Dog, ANT", "Two horses are called `ANT`"),
        ("names: Ant, Bee, Cat, Dog, 3", "`3` has no letters"),
        ("horses: 5\nfinish: 1 2 3 4 5\nAnything", "needs a `names:` line"),
        (NAMES + "finish: 1, 2, 3, 4, 4\nAnything", "horse 5 is missing"),
        (NAMES + "finish: 1 2 3 4 5\n" + "x" * 301, "Line 3: .* 301 characters"),
        (NAMES + "The cat never loses.", "add a line `finish:`"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_the_reason(text, says):
    with pytest.raises(Refusal, match=says):
        read_puzzle(text)


def test_a_hopeless_file_is_refused_when_the_solvers_work_runs_out():
    with pytest.raises(TooHard, match="gave up"):
        read_puzzle("horses: 14\nexactly 2 match their place\nexactly 3 match their place")
