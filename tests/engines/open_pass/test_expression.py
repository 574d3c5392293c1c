import json
import re
from fractions import Fraction
from itertools import groupby

import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

from bot.cli import dealer
from engines.open_pass.expression import work_out


def check(*words):
    return CliRunner().invoke(dealer, ["check", "expression", *words])


@pytest.mark.parametrize(
    ("cards", "value"),
    [
        ("- 8 5 7 + x 3 / 5 +", "-37/5"),
        ("− 8 5 7 + × 3 ÷ 5 +", "-37/5"),
        ("-, 8, 5, 7, +, *, 3, ÷, 5, +", "-37/5"),
        ("MINUS eight 5 7 +X3/5+", "-37/5"),
        ("10 x 9 x 9 x 9 x 8 7", "58320"),
        ("1 2 3 4 5 6 7 8 9 10", "1"),
        ("+ + - - x x / / + -", "0"),
        ("x 9 9 + 4 4 4 4 4 4", "4"),
        ("7 + 8 / 0 x 9 - 2 2", "5"),
        ("8 / 4 / 2 - 1 - 1 +", "-1"),
        ("/ 0 + 1 / 3 + 1 / 6", "1/2"),
    ],
)
def test_check_expression_scores_ten_cards(cards, value):
    assert json.loads(check("--json", "--", cards).stdout)["value"] == value


def test_the_working_is_shown():
    assert check("--", *"-857+x3/5+").stdout == "0 − 8 + 3 ÷ 5 = 0 − 8 + 3/5 = −37/5 (−7.4)\n"
    assert check("7 / 0 0 0 0 0 0 0 0").stdout == "7 ÷ 0 = 0 (a term that divides by zero is worth 0)\n"


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("1 + 2", "exactly 10 cards, and this has 3"),
        ("", "this has 0"),
        ("1 2 3 4 5 6 7 8 9 10 +", "this has 11"),
        ("1 2 3 11 5 6 7 8 9 10", "Card 4, `11`"),
        ("1 2 3 4 5 6 7 8 9 ^", "Card 10, `^`"),
        ("1.5 3 4 5 6 7 8 9 +", "Card 1, `1.5`"),
    ],
)
def test_what_is_not_ten_cards_is_refused(cards, reason):
    result = check("--json", "--", cards)
    assert (result.exit_code, result.stdout) == (1, "") and reason in result.stderr


def pythons_value(faces):
    text = "".join(next(run) for _, run in groupby(faces, key=str.isdigit))
    text = re.sub(r"\D$", "", text).translate(str.maketrans("−×÷", "-*/"))
    total = Fraction(0)
    for term in re.findall(r"[+-]?[^+-]+", re.sub(r"^(?=\D)", "0", text)):
        if "/0" not in term:
            total += eval(re.sub(r"\d+", r"Fraction(\g<0>)", term))
    return total


@given(st.lists(st.sampled_from([*map(str, range(11)), *"+−×÷" * 3]), min_size=10, max_size=10))
@example([*"9÷0×3−4÷6+"])
def test_values_agree_with_pythons_own_arithmetic(faces):
    assert work_out(faces).value == pythons_value(faces)
