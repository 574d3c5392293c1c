from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

from engines.core import Dice
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.selfplay import inputs, new_record, play_out
from engines.scamming_horse_race.chances import chances
from engines.scamming_horse_race.game import GAME
from engines.scamming_horse_race.hints import make_programme
from engines.scamming_horse_race.model import Rules
from engines.scamming_horse_race.race import HORSES, ROUNDS, Race, make_race, pulled_up
from engines.scamming_horse_race.running import KINDS, allows, is_about_running
from engines.scamming_horse_race.sheet import parse_race
from tests.support.effort import effort

RACE = parse_race(Path(__file__).with_name("race.csv").read_text()).but(names=tuple("ABCDEFGH"))
SPRINT = Race(moves=tuple(pulled_up([0] * delay + [3] * (ROUNDS - delay)) for delay in range(8)))
"""Nothing like a race that Dealer makes."""


def after(race, round):
    return race.but(moves=tuple(moves[:round] for moves in race.moves))


@pytest.mark.parametrize("kind", KINDS)
def test_a_running_hint_never_rules_out_the_truth_and_does_rule_out_others(kind):
    dice, told = Dice("running"), []
    for race in (RACE, SPRINT, *(make_race(dice) for _ in range(10))):
        for hint in kind(race):
            assert is_about_running(hint)
            assert all(allows(hint, after(race, round), *race.order[:2]) for round in range(1, ROUNDS))
            told.append(not all(allows(hint, after(race, 10), *pair) for pair in permutations(HORSES, 2)))
    assert sum(told) > 0.8 * len(told) > 0


def test_no_hint_about_the_order_is_taken_for_one_about_the_running():
    dice = Dice("hints")
    for _ in range(3):
        programme = make_programme(make_race(dice), 16, dice)
        running = {hint for kind in KINDS for hint in kind(programme.race)}
        assert all(is_about_running(hint) == (hint in running) for hint in (*programme.dealt, *programme.paid))


def test_level_horses_have_even_chances_until_a_hint_parts_them():
    level = RACE.but(moves=((2, 1),) * 8)
    assert list(chances(level, []).values()) == pytest.approx([1 / 4] * 8)
    told = chances(level, ["Horse 3 finishes 1st.", "Horse 4 beats Horse 5."])
    assert (told[3], told[5], told[4], told[1]) == pytest.approx((1, 0, 2 / 7, 1 / 7))


def test_the_track_alone_picks_the_winners_near_the_end():
    chance = chances(after(RACE, 9), [])
    assert set(sorted(chance, key=chance.get)[-2:]) == set(RACE.order[:2])


@cache
def programme(race):
    return make_programme({"usual": RACE, "sprint": SPRINT}[race], 3, Dice("programme"))


@pytest.mark.parametrize(
    "options",
    [{}, {"no_bet_zone": 15, "hint_price": 0}, {"chips": 200, "bet_limit": 20}, {"chips": 1, "hint_price": 11}],
)
@pytest.mark.parametrize("race", effort(["sprint"], ["usual", "sprint"]))
def test_every_level_plays_a_hosts_race_under_any_options(race, options):
    record = new_record(GAME, "options", 3, Rules(**options))
    supply = log.Supply(number=1, content=GAME.contents.dump(programme(race)))
    record.apply(supply, record.lines[0].stamp)
    computers = dict(enumerate(Computer(level=level) for level in ("easy", "normal", "hard")))
    for input, stamp in inputs(record, computers=computers):
        record.apply(input, stamp)
    assert all(result.staked for result in record.referee.view(0).result.results)


def test_it_wins_at_least_twice_its_share_of_nine():
    seeds = range(effort(3, 9))
    records = [play_out(new_record(GAME, f"strong {seed}"), computers={seed: Computer()}) for seed in seeds]
    assert sum(seat in record.referee.outcome.winners for seat, record in enumerate(records)) >= effort(2, 4)
