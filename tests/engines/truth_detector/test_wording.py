"""Questions in ordinary English. The sentences in `wording` are model-written, and their meanings model-labelled.

A meaning is Python over the digits `d` and the number `n`. Two with `¦` between must be asked about. `blind.tsv` was
written without sight of the grammar.
"""

import math
from pathlib import Path

import pytest

from engines.core import Ambiguous, Dice, Refusal, Unreadable
from engines.truth_detector.english import chart
from engines.truth_detector.grammar import parse_question, printed_question
from engines.truth_detector.judge import check_worth_asking, truths
from engines.truth_detector.questions import format_question
from tests.support.effort import effort

CASES = [
    line.split("\t")
    for file in sorted((Path(__file__).parent / "wording").glob("*.tsv"))
    for line in file.read_text(encoding="utf-8").splitlines()[1:]
]
PASSWORDS = [(tuple(map(int, f"{n:04}")), n) for n in range(10_000)]


def is_prime(value):
    return value > 1 and all(value % factor for factor in range(2, math.isqrt(value) + 1))


def answers(meaning):
    answer = eval(f"lambda d, n: {meaning}", {"math": math, "is_prime": is_prime})
    return [int(answer(*password)) for password in PASSWORDS]


def offers(text, kind=Unreadable):
    with pytest.raises(kind) as refusal:
        parse_question(text)
    return refusal.value.offers


@pytest.mark.parametrize(("text", "meaning"), [case for case in CASES if case[1] != "refused" and "¦" not in case[1]])
def test_a_question_is_read_rightly_and_so_is_its_reading(text, meaning):
    question = parse_question(text)
    assert list(truths(question)) == answers(meaning)
    assert parse_question(format_question(question)) == printed_question(format_question(question)) == question


@pytest.mark.parametrize(("text", "meanings"), [case for case in CASES if "¦" in case[1]])
def test_a_question_with_two_meanings_offers_both(text, meanings):
    offered = [list(truths(parse_question(offer))) for offer in offers(text, Ambiguous)]
    assert sorted(offered) == sorted(map(answers, meanings.split("¦")))


@pytest.mark.parametrize("text", [text for text, meaning in CASES if meaning == "refused"])
def test_a_refusal_offers_questions_that_can_be_asked(text):
    assert offers(text)
    for offer in offers(text):
        check_worth_asking(parse_question(offer))


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("is the third digit evn", "Is the 3rd digit even?"),
        ("is the sum seriously over 20", "Is the sum of the digits greater than 20?"),
        ("is the largest digit roughly 8", "Is the largest digit equal to 8?"),
        ("how many 4s have you hidden there", "How many 4s are there?"),
    ],
)
def test_the_first_offer_is_the_nearest(text, nearest):
    assert offers(text)[0] == nearest


def test_a_refusal_blames_only_a_word_that_is_unknown():
    with pytest.raises(Unreadable, match="what `lucky` means"):
        parse_question("is there a lucky digit in your password")
    with pytest.raises(Unreadable) as refusal:
        parse_question("is only the first digit even")
    assert "`" not in str(refusal.value).splitlines()[0]


@pytest.mark.parametrize(
    ("printed", "meaning"),
    [
        ("Is it true that the sum of the digits is equal to 1 and 2 is even?", "sum(d)==1"),
        ("Is the 4th digit equal to 9 − 5?", "d[3]==4"),
        ("Is the 1st digit equal to 4 ÷ 2 rounded down?", "d[0]==2"),
        ("Is it true that not (the 1st digit is not odd)?", "d[0]%2"),
        ("What is −3 − (the number of 7s ^ 2)?", "-3-d.count(7)**2"),
        ("Is the password one of (−1, 100, 200)?", "n in (100,200)"),
    ],
)
def test_what_the_first_release_printed_and_stored_keeps_its_meaning(printed, meaning):
    assert list(truths(printed_question(printed))) == answers(meaning)


def made_up(pattern, dice, depth=0):
    """Words that fit a pattern of the grammar. Deep down, phrases take their first and plainest form."""
    for symbol in pattern:
        if not isinstance(symbol, str):
            yield from made_up(symbol[0] if depth > 6 else dice.choice(symbol), dice, depth)
        elif symbol.isupper():
            rules = chart._RULES[symbol]
            yield from made_up((rules[0] if depth > 5 else dice.choice(rules))[0], dice, depth + 1)
        elif symbol == "!=" or not symbol.startswith("!"):
            yield symbol.replace("#", dice.choice(["1", "2", "2", "3", "4", "0", "7", "10", "19", "00", "5000"]))


@pytest.mark.parametrize("seed", range(effort(4, 40)))
def test_any_sentence_of_the_grammar_is_refused_or_means_what_is_printed(seed):
    parse_question("sum")
    dice, read = Dice("sentences", seed), 0
    for _ in range(150):
        text = " ".join(made_up((dice.choice(("TEST", "TEST", "ASKED")),), dice))
        try:
            question = parse_question(text)
            check_worth_asking(question)
        except Refusal:
            continue
        assert printed_question(format_question(question)) == question, text
        read += 1
    assert read > 30
