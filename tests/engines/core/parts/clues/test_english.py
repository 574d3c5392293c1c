import re

import pytest

from engines.core import Ambiguous, Dice, Refusal, Unreadable
from engines.core.parts.clues import KINDS, Lineup, parse_clue, solve
from engines.core.parts.clues.grid import blank, cells_of
from engines.core.parts.clues.reader import TooInvolved
from tests.engines.core.parts.clues.babble import babble
from tests.engines.core.parts.clues.labelled import LINEUP, outcome, rows
from tests.support.effort import effort


def offers(refusal):
    return re.findall(r"`([A-Z][^`]*\.)`", str(refusal))


@pytest.mark.parametrize("name", ["wording", "phrases", "unseen"])
def test_every_labelled_sentence_is_read_as_it_is_meant(name):
    wrong = []
    for sentence, label in rows(name):
        got, reading = outcome(sentence, label, tries=effort(40, 1500))
        if got != (label if label in ("ask", "refuse") else "right"):
            wrong.append(f"{got}: {sentence} -> {reading}")
    assert wrong == [] and len(rows(name)) >= 47


@pytest.mark.parametrize(
    "label", ["p[8] - p[3] >= 2", "p[8] - p[3] == 2 and p[3] > 1", "abs(p[8] - p[3]) == 2", "False"]
)
def test_a_near_miss_counts_as_a_misreading(label):
    assert outcome("3 beats 8 by 2", label, tries=400)[0] == "misread"


@pytest.mark.parametrize(
    ("typed", "size", "choices"),
    [
        (
            "5 places between 3rd and 6th",
            12,
            ["Horse 5 finishes 4th or 5th.", "Horse 5 finishes somewhere from 3rd to 6th."],
        ),
        ("5 finishes higher than 8", 12, ["Horse 5 beats Horse 8.", "Horse 8 beats Horse 5."]),
        ("5 is in the top half", 7, ["Horse 5 finishes in the top 3.", "Horse 5 finishes in the top 4."]),
    ],
)
def test_two_meanings_are_both_offered(typed, size, choices):
    with pytest.raises(Ambiguous) as question:
        parse_clue(typed, Lineup(size))
    assert offers(question.value) == choices
    assert [str(parse_clue(choice, Lineup(size))) for choice in choices] == choices


@pytest.mark.parametrize(
    ("typed", "blamed", "nearest"),
    [
        ("Kale Storm beets the winner", "beets", None),
        ("the horse 3 finshes in the top 4", "finshes", "Horse 3 finishes in the top 4."),
        ("Kale Storm sadly does not win", "sadly", "Horse 2 does not finish 1st."),
        ("Horse 9 beats Horse 4 by", None, "Horse 9 beats Horse 4."),
        ("Nougat thrashes Anchovy", "thrashes", "Horse 9 beats Horse 4."),
        ("7 and 11 make a total that tops 15", "tops", None),
    ],
)
def test_a_refusal_blames_only_a_strange_word_and_offers_what_would_be_read(typed, blamed, nearest):
    with pytest.raises(Unreadable) as refusal:
        parse_clue(typed, LINEUP)
    assert re.findall(r"`(\w+)` does not fit", str(refusal.value)) == [blamed] * bool(blamed)
    assert [parse_clue(offer, LINEUP) for offer in offers(refusal.value)]
    assert nearest is None or offers(refusal.value)[0] == nearest


@pytest.mark.parametrize(
    "typed", ["the winner is 4", "4 missed the podium", "one horse separates 2 and 9", "3 loses to 8"]
)
def test_what_a_real_clue_could_say_is_said_as_one(typed):
    assert type(parse_clue(typed, LINEUP)) in KINDS


def test_a_sentence_with_too_many_ways_through_it_is_given_up():
    with pytest.raises(TooInvolved):
        parse_clue(" and ".join(f"{horse} beats {horse + 1}, {horse + 2} or 12" for horse in range(1, 8)), LINEUP)


def test_the_solver_takes_clues_that_are_never_drawn():
    typed = ["the winner has an even number", "3 beats both 1 and 4", "5 beats 3 by at least 2", "if 2 wins, 1 is last"]
    assert solve([parse_clue(text, Lineup(6)) for text in [*typed, "6 is 3rd"]], 6, limit=9) == [(2, 5, 6, 3, 4, 1)]


@pytest.mark.slow
def test_whatever_is_read_reads_back_and_crosses_off_no_order_that_fits():
    dice, read = Dice("babble"), 0
    for text in filter(None, (babble(dice, "clause") for _ in range(effort(500, 10_000)))):
        try:
            clue = parse_clue(text, LINEUP)
        except Refusal as refusal:
            if "nearest" in str(refusal) and dice.chance(1, 10):
                assert [parse_clue(offer, LINEUP) for offer in offers(refusal)], text
            continue
        again, read = parse_clue(str(clue), LINEUP), read + 1
        for order in (dice.shuffled(LINEUP.horses) for _ in range(6)):
            grid = cells_of(order) | blank(12) & dice.below(1 << 240) & dice.below(1 << 240)
            assert again.holds(order) == clue.holds(order), text
            assert not (clue.holds(order) and clue.strike(grid & clue.concerns(), 12) & cells_of(order)), text
    assert read > 100
