import doctest
from itertools import combinations

import pytest
from dealer_data.horse_names import HORSE_NAMES
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

import engines.core.parts.clues
from engines.core.dice import Dice
from engines.core.errors import Ambiguous, Illegal, Refusal, Unreadable
from engines.core.names import fold
from engines.core.parts.clues import KINDS, Lineup, parse_clue, true_clue
from tests.support.effort import effort

NAMES = (
    *("Anchovy", "Hay Fever", "Peas And Quiet", "The Elven", "Kumquat", "Elephant Infract"),
    *("Hay Maker", "민수", "Dad's Joke", "Toad In A Hole", "Catch 22", "Zigzag"),
)
LINEUP = Lineup(12, NAMES)
ORDER = (7, 2, 3, 5, 9, 11, 1, 12, 10, 8, 6, 4)


def test_the_example_in_the_package_runs():
    assert doctest.testmod(engines.core.parts.clues) == (0, 5)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("9 is 5th", "5 is 9th"),
        ("5 is not 5th", "9 is not 5th"),
        ("5 in top 4", "9 in top 4"),
        ("10 in bottom 4", "12 in bottom 4"),
        ("7 places odd", "7 places even"),
        ("3 beats 8", "8 beats 3"),
        ("9 beats 12 by 3", "9 beats 12 by 2"),
        ("12 is exactly three places worse than 9", "12 is 3 places better than 9"),
        ("8 and 3 are 7 apart", "3 and 8 are 6 apart"),
        ("5 between 8 and 3", "3 between 5 and 8"),
        ("order 3, 1, 8", "order 3, 8, 1"),
        ("places of 3, 8 sum to 13", "places of 3, 8 sum to 11"),
        ("numbers in 1st, 2nd, 3rd sum to 12", "numbers in 1st, 2nd, 3rd sum to 6"),
        ("exactly 2 match their place", "exactly 1 matches its place"),
        ("every horse within 8 of its number", "every horse within 7 of its number"),
        ("numbers rise from 2nd to 6th", "numbers rise from 2nd to 7th"),
        ("numbers fall from 8th to last", "numbers fall from 7th to last"),
        ("alphabetical from 7th to 8th", "alphabetical from 1st to 2nd"),
        ("3rd to 7th have an odd number", "2nd to 7th have an odd number"),
        ("every one-word name is 4th to 10th", "every one-word name is 5th to 10th"),
        ("every name containing Z places even", "every name containing Z places odd"),
        ("no two numbers 3 to 4 are adjacent", "no two numbers 1-4 are adjacent"),
    ],
)
def test_a_clue_means_what_the_rulebook_says(true, false):
    assert parse_clue(true, LINEUP).holds(ORDER)
    assert not parse_clue(false, LINEUP).holds(ORDER)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_kind_is_true_when_drawn_and_survives_printing(kind):
    assert type(parse_clue(kind.example, LINEUP)) is kind
    dice, drawn = Dice("printing", kind.__name__), 0
    for size in [5, 8, 12, 14] * effort(3, 10):
        lineup = Lineup.draw(size, dice)
        order = dice.shuffled(lineup.horses)
        if clue := kind.draw(order, lineup, dice):
            drawn += 1
            assert clue.holds(order)
            assert parse_clue(str(clue), lineup) == clue
    assert drawn >= effort(1, 5)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("  HORSE #3 BEAT horse #8!", "Horse 3 beats Horse 8."),
        ("３ isn’t fifth", "Horse 3 does not finish 5th."),
        ("kum is last", "Horse 5 finishes 12th."),
        ("8 & 3 are one apart", "Horses 3 and 8 finish exactly 1 place apart."),
        ("Peas and Quiet and the elven are 4 apart", "Horses 3 and 4 finish exactly 4 places apart."),
        ("toad in a hole in top 4", "Horse 10 finishes in the top 4."),
        ("민수 between catch 22 and dads joke", "Horse 8 finishes somewhere between Horses 9 and 11."),
        ("order Elephnat Infract 3 8 1", "Horses 6, 3, 8 and 1 finish in that order, with or without gaps."),
        ("order a, k, z, hay f", "Horses 1, 5, 12 and 2 finish in that order, with or without gaps."),
        ("places of 8,3 add up to 13", "The places of Horses 3 and 8 add up to 13."),
        ("numbers in 3rd, 1st sum to 9", "The numbers of the horses in 1st and 3rd add up to 9."),
        ("none match their place", "No horse finishes in the place that matches its own number."),
        ("all names with a place odd", "Every horse with a name containing A finishes in an odd place."),
    ],
)
def test_the_sentence_keeps_no_trace_of_the_typing(typed, printed):
    assert str(parse_clue(typed, LINEUP)) == printed


@pytest.mark.parametrize(
    ("typed", "error", "says"),
    [
        ("3 beets 8", Unreadable, "`beets` does not fit after `3`"),
        ("Seabiscuit beats 8", Unreadable, "`Seabiscuit` does not fit at the start"),
        ("3 beats 8 by", Unreadable, "cannot read `3 beats 8 by` as a clue"),
        ("3 beats 8 by -2", Unreadable, "cannot read `3 beats 8 by - 2`"),
        ("3 beats 8 easily", Unreadable, "`easily` does not fit"),
        ("3 > 8", Unreadable, "`>` does not fit"),
        ("...", Unreadable, "no clue"),
        ("3 " * 200, Unreadable, "too long"),
        ("13 beats 8", Illegal, "`13` is out of range: a horse's number is from 1 to 12"),
        ("0 beats 8", Illegal, "`0` is out of range"),
        ("3 is 13th", Illegal, "`13th` is out of range"),
        ("3 beats 8 by 12", Illegal, "`12` is out of range"),
        ("3 beats 3", Illegal, "horse `3` twice"),
        ("order 3, 8, 3", Illegal, "`3` is in that list twice"),
        ("order 3, 8", Illegal, "`order` takes 3 to 6 horses, not 2"),
        ("places of 1, 2, 3, 4, 5 sum to 20", Illegal, "2 to 4 horses, not 5"),
        ("numbers rise from 7th to 4th", Illegal, "`7th to 4th`"),
        ("hay beats 8", Ambiguous, "`Hay Fever` or `Hay Maker`"),
    ],
)
def test_a_refusal_points_at_the_word(typed, error, says):
    with pytest.raises(error) as refusal:
        parse_clue(typed, LINEUP)
    assert says in str(refusal.value)


def test_horses_without_names_get_no_clues_about_names():
    dice = Dice("nameless")
    assert not any("name" in str(true_clue(ORDER, Lineup(12), dice)) for _ in range(300))
    with pytest.raises(Illegal, match="have none"):
        parse_clue("alphabetical from 1st to 3rd", Lineup(12))


VOCABULARY = sorted({word for kind in KINDS for word in kind.example.split()} | {"a", "the", "hay", "²", "0", ","})


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(VOCABULARY), max_size=8).map(" ".join) | st.text(max_size=30))
@pytest.mark.slow
def test_any_text_is_a_clue_or_a_refusal(text):
    try:
        clue = parse_clue(text, LINEUP)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert parse_clue(str(clue), LINEUP) == clue


def test_no_shipped_name_can_be_mistaken_for_another():
    assert len(HORSE_NAMES) >= 200
    assert len({name.split()[0] for name in HORSE_NAMES}) == len(HORSE_NAMES)
    assert all(name.isascii() and name.replace(" ", "").isalpha() and len(name) <= 16 for name in HORSE_NAMES)
    assert min(OSA.distance(*pair) for pair in combinations(map(fold, HORSE_NAMES), 2)) >= 5


def test_a_drawn_lineup_has_a_letter_for_each_horse():
    assert len({name[0] for name in Lineup.draw(14, Dice("letters")).names}) == 14
