import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.core import Illegal, Refusal, Unreadable
from engines.tactical_yutnori.model import ChooseStick, Confer, MovePiece
from engines.tactical_yutnori.notation import parse_play


@pytest.mark.parametrize(
    ("stick", "texts"),
    [
        ("up", ["up", " UP! ", "u", "⬆️", "↑", "ｕｐ", "`up`", "stick: up", "위"]),
        ("down", ["Down.", "d", "👎🏽", "아래"]),
    ],
)
def test_sticks(stick, texts):
    assert {parse_play(text) for text in texts} == {ChooseStick(stick=stick)}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("gae 3 to 5", {"throw": "gae", "origin": "3", "target": "5"}),
        ("Gae, 3-5", {"throw": "gae", "origin": "3", "target": "5"}),
        ("3->5", {"origin": "3", "target": "5"}),
        ("B4 → Home", {"origin": "b4", "target": "home"}),
        ("to a 2 from 5", {"origin": "5", "target": "a2"}),
        ("move my piece on 5 to the center with geol", {"throw": "geol", "origin": "5", "target": "centre"}),
        ("to 7", {"target": "7"}),
        ("yut a new piece", {"throw": "yut", "place": "start"}),
        ("걸 5", {"throw": "geol", "place": "5"}),
        ("mo 5 short cut", {"throw": "mo", "place": "5", "way": "shortcut"}),
        ("the long way", {"way": "long way"}),
        ("back-do 1", {"throw": "do", "place": "1"}),
        ("do", {"throw": "do"}),
        ("gae start and merge", {"throw": "gae", "place": "start", "merge": True}),
        ("gae, don’t merge", {"throw": "gae", "merge": False}),
        ("do not merge", {"merge": False}),
    ],
)
def test_moves(text, said):
    assert parse_play(text) == MovePiece(**said)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("team up", "up"),
        ("Team: gae 3 to 5?", "gae 3 to 5?"),
        ("say :) **both**\n  down", ":) **both**\n  down"),
        ("team " + "가" * 500, "가" * 500),
    ],
)
def test_a_message_is_kept_as_it_was_written(text, message):
    assert parse_play(text) == Confer(text=message)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "That is not a move"),
        ("up down", "more than a stick"),
        ("not up", "more than a stick"),
        ("teamwork", "`teamwork` is not a stick, a throw or a point"),
        ("gae 20", "There is no point `20`"),
        ("a5 to 15", "There is no point `a5`"),
        ("gae 3 to", "missing after `to`"),
        ("gae 3 yut 5", "`yut` does not agree"),
        ("3 5 7", "two places at most"),
        ("team  ", "Write your message after `team`"),
    ],
)
def test_what_cannot_be_read(text, fault):
    with pytest.raises(Unreadable, match=fault):
        parse_play(text)


def test_a_long_message_is_refused_rather_than_cut():
    with pytest.raises(Illegal, match="501 characters and the most is 500"):
        parse_play("team " + "x" * 501)


WORDS = st.sampled_from(["up", "team", "from", "to", "gae", "do", "5", "a", "2", "home", "merge", "short", ">", "the"])


@given(st.lists(WORDS | st.sampled_from("²\x00`٣민-"), max_size=6).map(" ".join))
def test_any_text_is_a_move_that_says_something_or_is_refused(text):
    try:
        assert parse_play(text) != MovePiece()
    except Refusal as refusal:
        assert "`" in str(refusal)
