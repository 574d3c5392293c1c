import hmac
from collections import Counter

import pytest

from engines.core import Ambiguous, Dice, Refusal, Sealed, TurnClock, TurnOptions, Unreadable
from engines.core.errors import Late
from engines.core.names import pick
from engines.core.options import format_duration, parse_duration


def test_the_dice_are_the_documented_stream():
    block = int.from_bytes(hmac.digest(b"seed", b"rules/3#0", "sha256"))
    dice = Dice("seed", "rules", 3)
    assert [dice.below(256) for _ in range(4)] == [block >> shift & 255 for shift in (0, 8, 16, 24)]


def test_every_shuffle_is_about_as_likely():
    dice = Dice("fair")
    counts = Counter(tuple(dice.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6 and all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        ("5 min", 300),
        ("1h 30m", 5400),
        ("1.5 Hours", 5400),
        ("2d", 172800),
        ("1h30", 5400),
        ("1,5 h", 5400),
        ("５ mins.", 300),
        (f"1h{' ' * 60}30m", 5400),
    ],
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds == parse_duration(format_duration(seconds))


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("hold", "On", "on"),
        ("Pace", "DAILY", "daily"),
        ("deadline at", "8pm", "20:00"),
        ("deadline_at", "12:30 am", "00:30"),
        ("turn-time", "2 minutes", "2 min"),
        ("reserve", "off", "auto"),
    ],
)
def test_options_are_read_as_typed(name, text, shown):
    assert TurnOptions().amended(name, text).shown(TurnOptions.find(name)) == shown


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("hold", "maybe", "on or off"),
        ("pace", "fast", "'live' or 'daily'"),
        ("turn_time", "30", "needs a unit"),
        ("turn_time", "-5s", "greater"),
        ("deadline_at", "25:00", "not a time of day"),
        ("turn_time", "inf", "not a length"),
        ("colour", "red", "no option called `colour`"),
    ],
)
def test_a_bad_option_says_why(name, text, reason):
    with pytest.raises(Refusal, match=reason):
        TurnOptions().amended(name, text)


def test_names_are_found_by_start_or_with_a_typo():
    names = {1: ["Samantha"], 2: ["Sam"], 3: ["Zoë"], 4: ["Samuel"]}
    assert [pick(text, names, "player") for text in ("sam", "SAMA", "zoe", "Samnatha")] == [2, 1, 3, 1]
    with pytest.raises(Ambiguous):
        pick("sa", names, "player")
    with pytest.raises(Unreadable):
        pick("", names, "player")


def test_the_submission_sent_last_stands_whichever_is_handled_last():
    sealed = Sealed[str]()
    sealed.put(0, "new", at=20)
    with pytest.raises(Late):
        sealed.put(0, "old", at=10)
    assert sealed.missing([0, 1]) == (1,) and sealed.open() == {0: "new"} and sealed.open() == {}


def test_a_slow_turn_eats_into_the_reserve():
    clock, options = TurnClock(), TurnOptions(turn_time=30, reserve=60)
    clock.spend(0, 29, options)
    assert clock.deadline("Turn 2", 0, options).seconds == 90
    clock.spend(0, 50, options)
    assert [clock.deadline("Turn 3", seat, options).seconds for seat in (0, 1)] == [70, 90]
    assert clock.deadline("Turn 3", 0, TurnOptions()).seconds is None
