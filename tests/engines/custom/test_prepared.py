"""Prepared rounds, turns and typed fields."""

from contextlib import suppress

import pytest
from pydantic import ValidationError

from engines.core import Dice, Refusal
from engines.core.parts.field_reader import read_move
from engines.core.running import log
from engines.custom import answers, model
from engines.custom.plan import Plan, Prepared, TypedField
from tests.engines.custom.test_rules import Table, public

BID = TypedField(kind="number", name="bid", low=1, high=10, default="0")


def prepared(*rounds, players=3, **options):
    table = Table(players, **options)
    table.host(f"prepare {Plan(rounds=rounds).source}")
    table.host("next")
    return table


def test_whatever_the_buttons_can_send_is_read_back_as_it_was_chosen():
    dice, tried = Dice("fields"), 0
    for _ in range(300):
        with suppress(ValidationError):
            fields = [
                TypedField(
                    kind=(kind := dice.choice(["number", "choice", "player", "rival", "text"])),
                    name=name,
                    labels=dice.choice([("A1", "B2", "C3"), ("red", "dark red", "blue"), ("1", "2", "12")]),
                    low=dice.choice([-3, 1]),
                    high=dice.choice([9, 2000]) if kind == "number" else 20,
                    least=dice.between(0, 2),
                    most=dice.between(1, 3),
                    repeats=dice.chance(1, 2),
                )
                for name in ["first", "second", "third"][: dice.between(1, 3)]
            ]
            (way,) = answers.ways(Prepared(prompt="Go.", fields=fields).fields, (0, 1, 2, 3), 0)
            text, tried = way.at_random(dice), tried + 1
            assert answers.as_words(way, read_move(text, [way])[1]).text == text
    assert tried > 100


def test_a_reserve_lasts_from_one_run_of_turns_to_the_next():
    table = Table(2, reserve=20)
    for left in (30, 25):
        table.host("turns 10s", "1", "", "1", "Go.")
        assert table.deadline.seconds == left
        table.now += 15_000 - 1
        table.play(0, "a move")


@pytest.mark.parametrize(("running_out", "played", "out"), [("skip", None, 0), ("default", "0", 0), ("lose", None, 1)])
def test_what_running_out_does(running_out, played, out):
    table = prepared(Prepared(kind="turns", prompt="Go.", fields=(BID,), seconds=10, running_out=running_out))
    (spoke,) = public(table.time_up(), model.Spoke)
    assert (spoke.words and spoke.words.text, table.referee.view(0).resigned) == (played, (spoke.seat,) * out)
    assert table.deadline.seats not in ((), (spoke.seat,))


def test_a_move_that_waits_goes_with_a_mover_who_resigns():
    table = prepared(Prepared(kind="turns", prompt="Go.", approval=True))
    (mover,) = table.deadline.seats
    table.play(mover, "A1")
    assert (table.deadline.seats, table.deadline.seconds) == ((), None)
    table.apply(log.Resign(seat=mover))
    assert table.deadline.phase == "Round 1, turn 2"
    with pytest.raises(Refusal, match="No move is waiting"):
        table.host("approve")


def test_rounds_stop_following_when_the_host_says_so_or_nobody_could_play():
    table = prepared(Prepared(prompt="Go.", times=3, follows=True), Prepared(prompt="Vote.", who="guests"))
    table.host("close")
    assert table.deadline.phase == "Round 2"
    table.host("stop")
    assert table.deadline.phase == "Between rounds"
    table.host("next")
    table.time_up()
    assert table.deadline.phase == "Between rounds"
    with pytest.raises(Refusal, match="is for guests, and there is none"):
        table.host("next")
