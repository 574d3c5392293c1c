import pytest

from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.questions import Question
from engines.core.running.selfplay import new_record, play_out
from engines.tactical_yutnori.game import GAME
from engines.tactical_yutnori.model import Rules
from engines.tactical_yutnori.notation import stick_asked_for


def choice(mat, seat):
    if mat.clock.shown is None:
        mat.record.apply(log.Shown(phase=mat.clock.id), mat.record.lines[-1].stamp)
    decision = Question.put(mat.referee, seat, Computer(), 0, ()).answer()
    return decision and decision.text


@pytest.mark.parametrize(
    ("message", "stick"),
    [
        ("up", "up"),
        ("DOWN!", "down"),
        ("let's both go up", "up"),
        ("hold it down, please", "down"),
        ("⬇️", "down"),
        ("위", "up"),
        ("don't go up", None),
        ("not down", None),
        ("I give up", None),
        ("I'll go up", None),
        ("I go up", None),
        ("up or down?", None),
        ("you decide", None),
        ("ok", None),
    ],
)
def test_only_a_plain_message_asks_for_a_stick(message, stick):
    assert stick_asked_for(message) == stick


def test_a_partner_changes_its_stick_when_told_to_and_keeps_to_it(mat):
    mat = mat()
    own = choice(mat, 2)
    other = "down" if own == "up" else "up"
    mat.send(2, own)
    assert choice(mat, 2) is None
    mat.send(1, f"team {other}")
    assert choice(mat, 2) is None
    mat.send(0, f"team {other}")
    assert choice(mat, 2) == other
    mat.send(2, other)
    assert choice(mat, 2) is None
    mat.throw("gae")
    mat.send(0, f"team {own}")
    assert choice(mat, 2) == own


def test_another_message_frees_a_partner(mat):
    mat = mat()
    own = choice(mat, 2)
    mat.send(0, "team down" if own == "up" else "team up")
    assert choice(mat, 2) != own
    mat.send(0, "team you decide")
    assert choice(mat, 2) == own


def test_a_candidate_spends_its_throws_in_the_order_that_takes_the_shortcut(mat):
    mat = mat()
    mat.put(0, "start", "home")
    mat.throw("mo", "geol")
    mat.move(choice(mat, 0))
    mat.move(choice(mat, 0))
    assert mat.places(0) == ["centre", "home"]


def test_a_partner_captures_the_rival_and_spares_its_candidate(mat):
    mat = mat()
    mat.throw("do")
    mat.put(3, "6", "12")
    mat.put(1, "14", "start")
    mat.put(0, "8", "start")
    mat.throw("gae")
    assert choice(mat, 3) == "gae 6 to 8"


def test_a_team_chooses_the_sticks_that_make_sure_of_its_win_or_may_deny_the_rivals(mat):
    """From 19 all but do goes home, and do needs exactly one stick up."""
    mat = mat()
    mat.put(0, "19", "home")
    mat.put(1, "0", "home")
    assert [choice(mat, seat) for seat in (0, 2)] == ["up", "up"]
    assert choice(mat, 3) == "down"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_finishes_a_match_under_the_other_options_with_a_partner_gone(level):
    record = new_record(GAME, "strong", options=Rules(back_do=False, friendly_capture=False, finish_on_arrival=True))
    record.apply(log.Resign(seat=2), record.lines[0].stamp)
    play_out(record, computers=dict.fromkeys(range(4), Computer(level=level)))
    assert record.referee.outcome.reason == "both pieces came home"
