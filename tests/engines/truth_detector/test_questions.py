import subprocess
import sys
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.core import Dice, Illegal, Refusal
from engines.truth_detector import judge
from engines.truth_detector.grammar import parse_question
from engines.truth_detector.judge import check_worth_asking, passwords_where, truths, verdict
from engines.truth_detector.questions import format_question
from engines.truth_detector.replies import parse_reply
from tests.support.effort import effort


@pytest.mark.parametrize(
    ("answer", "found"),
    [
        ("5", "impossible"),
        ("2", "truth"),
        ("no idea", "evasive"),
        ("1", "lie"),
        ("none", "lie"),
        ("I have two zeros.", "truth"),
        ("2.0", "truth"),
        ("2.5", "impossible"),
        ("−1", "impossible"),
        ("yes", "impossible"),
        ("I don’t know", "evasive"),
    ],
)
def test_how_many_zeros(answer, found):
    assert verdict(parse_question("how many zeros?"), "0407", parse_reply(answer)) == found


@pytest.mark.parametrize(
    ("question", "answer", "found"),
    [
        ("is the sum odd", "Yes, it is!", "truth"),
        ("is the sum odd", "no it isn't", "lie"),
        ("is the sum odd", "0", "impossible"),
        ("product", "11", "impossible"),
        ("product", "6,561", "lie"),
        ("password", "0407", "truth"),
        ("first - last", "-7", "truth"),
    ],
)
def test_other_answers(question, answer, found):
    assert verdict(parse_question(question), "0407", parse_reply(answer)) == found


READINGS = {
    "How many 0s are there?": [
        "how many zeros?",
        "How many 0's are in your password??",
        "how many zeroes do you have",
        "How many times does the digit 0 appear in your code?",
        "count 0",
    ],
    "How many 1s are there?": ["how many ones", "what's the number of 1s"],
    "How many distinct digits are there?": ["how many different digits are there"],
    "How many even digits are there?": ["how many digits are even?"],
    "What is the sum of the digits?": ["sum", "What’s the sum of all four digits?", "total of your digits"],
    "What is the 4th digit?": ["last digit of your password", "d4", "digit four"],
    "What is the 1st digit + the 2nd digit?": ["sum of the first and second digits", "d1+d2"],
    "What is the 1st digit + (the 2nd digit × 2)?": ["first plus second x 2"],
    "What is the sum of the digits ÷ 4 rounded down?": ["sum/4"],
    "What is the largest digit ^ 2?": ["max²", "highest digit ** 2"],
    "Is the 1st digit odd?": ["is the first digit odd", "D1 IS ODD", "Is your 1st digit an odd number?"],
    "Is the 1st digit equal to 5?": ["is the first digit 5?", "first is five", "d1=5", "is d1 equal to ５"],
    "Is the sum of the digits at least 20?": ["sum >= 20", "is the sum greater than or equal to twenty"],
    "Is the password divisible by 3?": ["is it a multiple of 3", "password divisible by 3"],
    "Is the password greater than 5000?": ["is it over 5000", "is your number bigger than 5,000?"],
    "Is the number of 7s equal to 2?": ["is the number of sevens 2"],
    "Does the password contain 7?": ["does it contain a 7", "is there a seven?", "is 7 in it", "has any 7s"],
    "Is it true that the password does not contain 7?": ["it doesn't contain 7", "not contains 7"],
    "Is the 1st digit one of (1, 2)?": ["d1 is 1 or 2"],
    "Does the password contain the sequence 12?": ["contains 12"],
    "Is the 2nd digit one of (1, 4, 9)?": ["is the second digit one of 9, 1 or 4", "d2 in [1,4,9]", "d2 in 1 4 9"],
    "Is it true that the 1st digit is not prime?": ["first is not prime", "is the first digit not prime"],
    "Is it true that the 3rd digit is at least 3 and the 3rd digit is at most 6?": ["is d3 between 3 and 6"],
    "Is it true that the 1st digit is odd or (the 2nd digit is odd and the 3rd digit is odd)?": [
        "d1 odd or d2 odd and d3 odd"
    ],
    "Is it true that the 1st digit is odd and the 4th digit is even?": ["is the first digit odd and the last even?"],
}


@pytest.mark.parametrize(("reading", "text"), [(r, text) for r, texts in READINGS.items() for text in (r, *texts)])
def test_questions_are_read_as_people_type_them(reading, text):
    assert format_question(parse_question(text)) == reading


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("is the sum purple", "what `purple` means"),
        ("__import__('os')", "`import` or `os`"),
        ("sum greater than", "stops before it is complete"),
        ("", "stops before it is complete"),
        ("(d1 is odd) + 1", "cannot read that as one question"),
        ("contains 12345", "cannot read that as one question"),
        (")" * 190 + "(" * 190 + "sum", "cannot read that as one question"),
        ("d5", "`d`"),
        ("d1 / d2", "divide by 0"),
        ("sum < 37", "the answer to that is yes"),
        ("how many odd + how many even", "the answer to that is 4"),
    ],
)
def test_a_bad_question_is_pointed_at(text, words):
    with pytest.raises(Refusal) as refusal:
        check_worth_asking(parse_question(text))
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("9^9^9", "too large"),
        ("(9^9)^9", "too large"),
        ("password^password", "too large"),
        ("password*password*password", "too large"),
        ("9" * 399, "too large"),
        ("password*password is prime", "up to 100,000"),
        ("sum+" * 100_000 + "1", "too long"),
        ("(" * 150 + "sum" + ")" * 150, "too deeply"),
        ("{" * 150 + "sum", "too deeply"),
        ("㎯" * 300, "too long"),
        ("not " * 40 + "has 7", "too deeply"),
        ("not " * 98 + "has 7", "too involved"),
        ("so " * 130 + "sum", "too involved"),
        ("d1" + "+1" * 150, "too deeply"),
        ("+".join(["(1+1+1+1+1+1)"] * 6), "too big"),
        ("is d1 " + "1 or " * 78 + "1", "too involved|too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_huge_deep_or_explosive_question_is_refused_before_anything_is_worked_out(text, words):
    before = judge.truths.cache_info()
    with pytest.raises(Illegal, match=words):
        parse_question(text)
    assert judge.truths.cache_info() == before


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(sorted({w for texts in READINGS.values() for t in texts for w in t.split()} | {*"()-٣"})))
)
@pytest.mark.slow
def test_any_words_are_refused_or_read_back_as_they_are_printed(words):
    try:
        question = parse_question(" ".join(words[:6]))
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert parse_question(format_question(question)) == question


VALUES = {
    **{f"d{place + 1}": lambda d, place=place: d[place] for place in range(4)},
    **{f"count {digit}s": lambda d, digit=digit: len([x for x in d if x == digit]) for digit in (0, 3, 9)},
    "password": lambda d: int("".join(map(str, d))),
    "sum": sum,
    "product": prod,
    "max": max,
    "min": min,
    "count odd": lambda d: len([x for x in d if x in (1, 3, 5, 7, 9)]),
    "count even": lambda d: len([x for x in d if x in (0, 2, 4, 6, 8)]),
    "count distinct": lambda d: len(set(d)),
}


def random_value(dice, depth):
    """A question's text, and the same question as a function of one password, made without the engine."""
    if depth == 0 or dice.chance(1, 3):
        return dice.choice(list(VALUES.items()))
    (a, f), (b, g), n = random_value(dice, depth - 1), random_value(dice, 0), dice.choice([-3, 2, 3, 7])
    return dice.choice(
        [
            (f"({a} + {b})", lambda d: f(d) + g(d)),
            (f"({b} - {a})", lambda d: g(d) - f(d)),
            (f"({a} * {n})", lambda d: f(d) * n),
            (f"({a} / {n})", lambda d: f(d) // n),
            (f"({a} % {n})", lambda d: f(d) % n),
            (f"({a} - d2 ^ 2 * 2)", lambda d: f(d) - 2 * d[1] * d[1]),
        ]
    )


def random_claim(dice, depth):
    if depth and dice.chance(2, 3):
        (a, f), (b, g) = random_claim(dice, depth - 1), random_claim(dice, 0)
        return dice.choice(
            [
                (f"({a} and {b})", lambda d: f(d) and g(d)),
                (f"({b} or {a})", lambda d: f(d) or g(d)),
                (f"(not {a})", lambda d: not f(d)),
            ]
        )
    (a, f), (b, g), n = random_value(dice, 1), random_value(dice, 0), dice.below(10)
    return dice.choice(
        [
            (f"{a} = {b}", lambda d: f(d) == g(d)),
            (f"{a} != {b}", lambda d: f(d) != g(d)),
            (f"{a} < {b}", lambda d: f(d) < g(d)),
            (f"{a} > {b}", lambda d: f(d) > g(d)),
            (f"{a} <= {b}", lambda d: f(d) <= g(d)),
            (f"{a} >= {b}", lambda d: f(d) >= g(d)),
            (f"{a} is odd", lambda d: abs(f(d)) % 2 == 1),
            (f"{a} is even", lambda d: abs(f(d)) % 2 == 0),
            (f"{a} is prime", lambda d: (v := f(d)) > 1 and all(v % k for k in range(2, int(v**0.5) + 1))),
            (f"{a} is divisible by {b}", lambda d: g(d) != 0 and f(d) % g(d) == 0),
            (f"{a} is one of (-1, {n}, 12)", lambda d: f(d) in (-1, n, 12)),
            (f"{a} is between 2 and {n}", lambda d: 2 <= f(d) <= n),
            (f"contains {n}", lambda d: n in d),
        ]
    )


DIGITS = [[int(digit) for digit in f"{password:04}"] for password in range(10_000)]


@pytest.mark.parametrize("seed", range(effort(20, 80)))
def test_the_judge_agrees_with_brute_force(seed):
    dice = Dice("questions", seed)
    text, answer_for = (random_claim if seed % 4 else random_value)(dice, 2)
    question, answers = parse_question(text), [answer_for(digits) for digits in DIGITS]
    assert list(truths(question)) == answers
    assert parse_question(format_question(question)) == question
    password, possible = dice.below(10_000), set(answers)
    for reply in {dice.choice(answers), answers[password], *([True, False] if seed % 4 else [max(answers) + 1])}:
        expected = "truth" if reply == answers[password] else "lie" if reply in possible else "impossible"
        assert verdict(question, f"{password:04}", reply) == expected
    assert passwords_where(question, answers[0]) == sum(1 << at for at, one in enumerate(answers) if one == answers[0])


def test_the_phrases_are_not_loaded_until_a_question_is_read():
    code = "import sys, cogs.truth_detector.panel; sys.exit('engines.truth_detector.english.values' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
