from itertools import permutations

import pytest

from bot.kit import Table
from bot.kit.buzzer import announce_buzz, buzz_button
from engines.core import Illegal, Options, Turn
from engines.core.contract import Context
from engines.core.errors import Late
from engines.core.parts.buzzer import Buzz, Buzzed, Buzzer, parse_buzz


def race(*presses, priority=(0, 1, 2)):
    buzzer, turn = Buzzer(), Turn(Context(0, "seed", Options(), {}))
    buzzer.arm()
    for seat, at in presses:
        buzzer.press(seat, Buzz(), at)
    buzzer.close(priority, turn)
    return buzzer, [told.event for told in turn.events]


@pytest.mark.parametrize("presses", list(permutations([(0, 1001), (1, 1000), (1, 1200)])))
def test_the_earliest_stamp_wins_in_any_order(presses):
    buzzer, [event] = race(*presses)
    assert (buzzer.winner, event) == (1, Buzzed(seat=1, behind=((0, 1),)))
    assert announce_buzz(event, Table.numbered(2)).text == "🔔 **Seat 2** buzzed first. Seat 1 was 1 ms later."


@pytest.mark.parametrize("priority", [(0, 1), (1, 0)])
def test_equal_stamps_go_to_priority(priority):
    buzzer, [event] = race((0, 1000), (1, 1000), priority=priority)
    assert buzzer.winner == priority[0]
    assert "priority decides" in announce_buzz(event, Table.numbered(2)).text


def test_the_first_buzz_opens_a_window_beside_the_phase():
    buzzer = Buzzer()
    buzzer.arm()
    [phase] = buzzer.deadlines("Round 1", (0, 1), 120)
    buzzer.press(0, Buzz(), 1000)
    same, window = buzzer.deadlines("Round 1", (0, 1), 120)
    assert (same, window.kind, window.seconds) == (phase, "window", 0.5)


def test_with_no_buzz_nobody_wins():
    buzzer, events = race()
    assert (buzzer.winner, events) == (None, [])
    with pytest.raises(Illegal, match="not open"):
        buzzer.press(0, Buzz(), 1000)


@pytest.mark.parametrize(
    ("seat", "at", "words"),
    [(1, 2250, "1.25 s after your opponent"), (1, 990, "after the buzzer had been decided"), (0, 2000, "already won")],
)
def test_a_buzz_after_the_window_is_told_how_it_stood(seat, at, words):
    buzzer, _ = race((0, 1000))
    with pytest.raises(Late, match=words):
        buzzer.press(seat, Buzz(race=1), at)


def test_an_old_button_does_not_buzz_in_the_next_race():
    buzzer, _ = race((0, 1000))
    old = parse_buzz(buzz_button(buzzer.race).arg)
    buzzer.arm()
    with pytest.raises(Late, match="another round"):
        buzzer.press(1, old, 9000)
    assert buzzer.stamps == {}


def test_a_buzz_is_read_as_people_type_it():
    assert {parse_buzz(text) for text in ("buzz", " BUZZ!! ", "Buzzzz", "buz", "buzzer.")} == {Buzz()}
    assert {parse_buzz(text) for text in ("", "buzzard", "I won't buzz", "buzz off")} == {None}
