import json

import pytest
from click.testing import CliRunner

from bot.cli import dealer


def check(*words):
    return CliRunner().invoke(dealer, ["check", "track", *words])


@pytest.mark.parametrize(
    ("tiles", "completions", "mover_wins"),
    [
        ("", 23_162, True),
        ("I7:EW J7:EW K7:EW L7:EW M7:EW N7:EW", 0, True),
        ("I7:NW I6:SW F7:NE F6:SE G6:EW", 1, True),
        ("G7:EW H7:EW I7:NW I6:SW F7:NE F6:SE G6:EW H6:EW", 1, False),
    ],
)
def test_a_position_is_judged(tiles, completions, mover_wins):
    verdict = json.loads(check(tiles, "--json").stdout)
    assert (verdict["completions"], verdict["mover_wins"]) == (completions, mover_wins)


@pytest.mark.slow
def test_a_winning_move_leaves_the_opponent_lost():
    (move,) = json.loads(check("I7:NW I6:SW", "--json").stdout)["winning_moves"]
    assert "The player to move loses against best play." in check(f"I7:NW I6:SW {move}").stdout
    every = check("I7:NW I6:SW", "--all").stdout.splitlines()[1:]
    assert f"  {move}" in every and len(every) > 1


@pytest.mark.parametrize(
    ("tiles", "words"),
    [("I7:NS", "Touching sides must match"), ("Z7:NS", "off the table"), ("hello", "not a tile"), ("G7:NS", "station")],
)
def test_what_is_no_position_is_refused(tiles, words):
    result = check(tiles, "--json")
    assert result.exit_code == 1 and words in result.stderr and not result.stdout
