from functools import cache
from pathlib import Path

import pytest

from engines.core import Dice
from engines.scamming_horse_race.race import make_race
from engines.scamming_horse_race.running import KINDS
from engines.scamming_horse_race.sheet import parse_race
from tests.bench.races import check, generated, leaders, run, true_of_the_running
from tests.support.effort import effort

UPLOADED = parse_race(Path(__file__).with_name("race.csv").read_text())


@pytest.mark.parametrize("seed", effort([0, 14], [0, 2, 3, 7, 14, 17, 32]))
def test_a_race_and_its_hints_meet_the_rules(seed):
    check(*generated(seed))


@cache
def uploaded():
    return generated(2, UPLOADED)[0]


def test_an_uploaded_race_gets_hints_that_meet_the_rules():
    programme, players = generated(5, UPLOADED)
    assert programme.race.moves == UPLOADED.moves and len(set(programme.race.names)) == 8
    check(programme, players)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"dealt": ("Horse 3 beats Horse 5.",)}, "false"),
        ({"dealt": ("The leader after round 4 wins.",)}, "false"),
        ({"dealt": ("Horse 4 does not finish 1st.",)}, "do not settle"),
        ({"paid": ("The places of Horses 3 and 5 add up to 3.",)}, "one hint settles"),
        ({"paid": ("Horse 5 beats Horse 4.",)}, "paid hint is weak"),
    ],
)
def test_the_check_finds_a_broken_term(change, fault):
    sound = {
        "dealt": (
            "Horse 3 finishes 2nd.",
            "Horse 5 beats Horse 3.",
            "Horse 2 finishes 7th.",
            "Horse 8 finishes 6th.",
        ),
        "paid": (
            "Horse 5 beats Horse 4 by exactly 7 places.",
            "Horse 3 beats Horse 2 by exactly 5 places.",
            "Horse 3 beats Horse 4 by exactly 6 places.",
        ),
    }
    broken = {part: (*first, *sound[part][1:]) for part, first in change.items()}
    with pytest.raises(AssertionError, match=fault):
        check(uploaded().but(**sound | broken), 4)


def test_early_leaders_often_fade_and_all_that_is_said_of_the_running_is_true():
    faded = 0
    for seed in range(100):
        race = make_race(Dice(str(seed)))
        spaces, finished, order = run(race.moves)
        faded += set(leaders(spaces[4])).isdisjoint(order[:2])
        assert all(true_of_the_running(hint, spaces, finished, order) for kind in KINDS for hint in kind(race))
    assert 60 < faded < 90
