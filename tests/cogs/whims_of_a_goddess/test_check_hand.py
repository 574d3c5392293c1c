import json

import pytest
from click.testing import CliRunner

from bot.cli import dealer


def check(*arguments):
    return CliRunner().invoke(dealer, ["check", "hand", *arguments])


@pytest.mark.parametrize(
    ("hand", "score"), [(["4D 5D 6D 7D 8D"], 184), (["0* 0* 0* 0* 0*"], 800), (["♥10", "10h", "Th", "1c", "1s"], 90)]
)
def test_a_hand_is_scored(hand, score):
    result = check(*hand, "--json")
    assert result.exit_code == 0 and json.loads(result.stdout)["score"] == score


def test_the_working_is_shown():
    assert check("4D 5D 6D 7D 8D").stdout == "184\n4d 5d 6d 7d 8d: straight, one suit, (32 + 60) × 2\n"


@pytest.mark.parametrize(("hand", "cause"), [("4D 5D 6D 7D", "has 4"), ("4D 5D 6D 7D 11D", "`11d`"), ("", "has 0")])
def test_a_bad_hand_is_refused(hand, cause):
    result = check(hand, "--json")
    assert (result.exit_code, result.stdout) == (1, "") and cause in result.stderr


def test_no_hand_is_wrong_usage():
    assert check().exit_code == 2
