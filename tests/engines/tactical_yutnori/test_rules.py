import re

import pytest

from engines.core import Ambiguous, Illegal, Watcher
from engines.core.conformance import CHECKS
from engines.core.running import log
from engines.core.running.selfplay import inputs, new_record
from engines.tactical_yutnori.game import GAME
from engines.tactical_yutnori.model import BackDoLost, PartnerHome, Rules
from engines.tactical_yutnori.moves import meant
from engines.tactical_yutnori.notation import format_move, parse_play
from tests.support.effort import Variant

A, B, A_PARTNER, B_PARTNER = range(4)


@pytest.mark.parametrize(
    ("first", "order"), [(A, [A, B_PARTNER, B, A_PARTNER, A]), (B, [B, A_PARTNER, A, B_PARTNER, B])]
)
def test_the_candidate_of_higher_priority_starts_and_the_teams_alternate(mat, first, order):
    game = mat(priority=(B_PARTNER, first))
    assert [game.throw("do")[0].seat for _ in order] == order


@pytest.mark.parametrize(
    ("ups", "back_do", "throw", "spaces", "again"),
    [
        (1, True, "do", -1, False),
        (1, False, "do", 1, False),
        (2, True, "gae", 2, False),
        (3, True, "geol", 3, False),
        (4, True, "yut", 4, True),
        (0, True, "mo", 5, True),
    ],
)
def test_the_sticks_that_are_up_make_the_throw(mat, ups, back_do, throw, spaces, again):
    game = mat(back_do=back_do)
    for seat in range(4):
        game.send(seat, "up" if seat < ups else "down")
    thrown = game.close()[0]
    assert (thrown.throw, thrown.spaces, thrown.again, thrown.by_dice) == (throw, spaces, again, ())
    assert (game.view.mover == A) == again
    assert game.places(A) == ([str(spaces), "start"] if spaces in (1, 2, 3) else ["start", "start"])


def test_the_last_stick_counts_and_the_dice_choose_missing_ones(mat):
    game = mat()
    game.send(A, "up")
    (receipt,) = game.send(A, "down")
    assert receipt.to == (A,) and game.referee.view(A_PARTNER).sticks == {}
    thrown = game.close()[0]
    assert thrown.sticks[A] == "down" and thrown.by_dice == (B_PARTNER, B, A_PARTNER) and len(thrown.sticks) == 4


def test_throws_are_spent_whole_in_any_order(mat):
    game = mat()
    game.throw("yut", "mo", "geol")
    assert game.legal == ["geol start to 3", "yut start to 4", "mo start to 5"]
    game.move("mo")
    assert game.legal == [
        *("geol 5 to centre", "geol 5 to 8", "geol start to 3"),
        *("yut 5 to a3", "yut 5 to 9", "yut start to 4"),
    ]
    game.move("geol shortcut")
    game.move("centre to home")
    assert game.places(A) == ["home", "start"] and game.view.mover == B_PARTNER


def test_a_merged_pair_moves_and_is_captured_as_one(mat):
    game = mat()
    game.put(A, "2", "start")
    game.throw("yut", "gae")
    game.move("gae start merge")
    assert game.places(A) == ["6", "6"]
    game.put(B_PARTNER, "4", "home")
    assert game.throw("gae")[1].move.captures == (A, A)
    assert [piece.size for piece in game.view.runners[0].pieces] == [1, 1] and game.places(A) == ["start", "start"]


def test_pieces_that_are_kept_apart_move_alone(mat):
    game = mat()
    game.put(A, "2", "start")
    game.throw("yut", "gae")
    game.move("gae start apart")
    assert game.places(A) == ["2", "6"]


@pytest.mark.parametrize(("ending", "backs"), [("merge", ["do 15 to a4"]), ("apart", ["do 15 to a4", "do 15 to 14"])])
def test_going_back_from_a_junction_that_two_pieces_reached_by_different_ways(mat, ending, backs):
    game = mat()
    game.put(A, "11", "a1")
    game.throw("yut", "mo", "yut", "do")
    game.move("yut 11")
    game.move(f"mo a1 {ending}")
    assert [move for move in game.legal if move.startswith("do")] == backs


def test_a_capture_earns_one_throw_at_once_and_its_yut_earns_no_other(mat):
    game = mat()
    game.put(B, "2", "2")
    game.throw("mo", "gae")
    game.move("gae")
    assert game.places(B) == ["start", "start"] and (game.view.stage, game.view.hand) == ("sticks", ("mo",))
    assert not game.throw("yut")[0].again
    assert (game.view.stage, game.view.hand) == ("move", ("mo", "yut"))
    game.put(B_PARTNER, "6", "start")
    game.move("yut 2")
    assert (game.view.stage, game.view.mover) == ("sticks", A), "a second capture earns a second throw"


def test_a_back_do_captures_but_passing_over_or_going_home_does_not(mat):
    game = mat()
    game.put(A, "19", "3")
    game.put(B, "0", "2")
    game.put(B_PARTNER, "home", "start")
    game.throw("yut", "do")
    assert {format_move(move): move.captures for move in game.view.legal} == {
        "do 19 to 18": (),
        "do 3 to 2": (B,),
        "yut 19 to home": (),
        "yut 3 to 7": (),
    }


@pytest.mark.parametrize(("friendly", "left", "mover"), [(True, "start", A), (False, "2", B_PARTNER)])
def test_a_teammate_is_captured_unless_that_is_off(mat, friendly, left, mover):
    game = mat(friendly_capture=friendly)
    game.put(A_PARTNER, "2", "start")
    game.throw("gae")
    assert (game.places(A_PARTNER), game.view.mover) == ([left, "start"], mover)


def test_two_owners_on_one_point_are_captured_for_one_throw(mat):
    game = mat(friendly_capture=False)
    game.put(B, "2")
    game.put(B_PARTNER, "2", "9")
    assert game.throw("gae")[1].move.captures == (B_PARTNER, B, B)
    assert game.places(B_PARTNER) == ["9", "start"]
    game.throw("do")
    assert game.view.mover == B_PARTNER


def test_a_back_do_is_lost_only_when_it_cannot_be_used(mat):
    game = mat()
    assert game.throw("do")[1:] == [BackDoLost(seat=A)]
    game.throw("yut", "do")
    assert game.places(B_PARTNER) == ["3", "start"]
    game.put(B, "19", "start")
    game.throw("yut", "do")
    assert game.move("19 to home")[-1].event == BackDoLost(seat=B)


@pytest.mark.parametrize(("on_arrival", "winners"), [(False, None), (True, (A,))])
def test_landing_on_0_wins_only_with_finish_on_arrival(mat, on_arrival, winners):
    game = mat(finish_on_arrival=on_arrival)
    game.put(A, "18")
    game.throw("gae")
    assert (game.referee.outcome and game.referee.outcome.winners) == winners


def test_a_partner_cannot_win_and_once_home_only_chooses_sticks(mat):
    game = mat()
    game.put(B_PARTNER, "0")
    game.throw("do", "yut", "gae")
    assert game.move("gae")[-1].event == PartnerHome(seat=B_PARTNER)
    assert game.referee.outcome is None and game.view.hand == ()
    assert [game.throw("do")[0].seat for _ in range(4)] == [B, A_PARTNER, A, B]
    assert B_PARTNER in game.clock.deadline.waiting


@pytest.mark.parametrize(
    ("rival", "winner", "reason"),
    [
        (("10", "start"), A, "the spaces left were equal after 1 throw, so priority decided"),
        (("a1", "start"), B, "fewer spaces were left after 1 throw"),
        (("11",), A, "fewer spaces were left after 1 throw"),
        (("12",), B, "fewer spaces were left after 1 throw"),
    ],
)
def test_the_last_throw_is_spent_and_then_fewer_spaces_win(mat, rival, winner, reason):
    game = mat(max_throws=1)
    game.put(B, *rival)
    game.put(B_PARTNER, "5", "home")
    thrown, moved, _ = game.throw("mo")
    assert not thrown.again and moved.move.captures and not moved.again
    assert (game.referee.outcome.ranking, game.referee.outcome.reason) == (((winner,), (1 - winner,)), reason)


def test_the_500th_throw_is_the_last(mat):
    game = mat(priority=(B,))
    game.referee.position.state.throws = 498
    game.throw("do")
    assert game.referee.outcome is None
    game.throw("do")
    assert game.referee.outcome.winners == (B,) and "after 500 throws" in game.referee.outcome.reason


def test_a_slow_move_spends_the_reserve_and_a_missed_one_goes_to_the_dice(mat):
    game = mat(turn_time=30, reserve=60)
    game.throw("yut", "mo", "yut", "gae")
    assert game.clock.deadline.seconds == 90
    game.move("mo", after=50)
    assert game.clock.deadline.seconds == 70
    legal = game.view.legal
    moved = game.close(after=70)[0]
    assert moved.chosen_by == "dice" and moved.move in legal
    assert game.clock.deadline.seconds == 30


@pytest.mark.parametrize(("options", "seconds"), [({}, 120), ({"pace": "daily"}, 86400), ({"stick_time": "20s"}, 20)])
def test_the_time_for_a_stick(mat, options, seconds):
    assert mat(**options).clock.deadline.seconds == seconds


def test_an_amendment_waits_for_the_next_turn(mat):
    game = mat()
    game.apply(log.Amend(option="back_do", value="off"))
    game.throw("do", "do")
    assert (game.places(A), game.places(B_PARTNER)) == (["start", "start"], ["1", "start"])


def test_the_dice_play_for_a_partner_who_resigns(mat):
    game = mat()
    game.throw("do", "yut", "gae")
    events = [told.event for told in game.apply(log.Resign(seat=B_PARTNER))]
    assert events[1].chosen_by == "dice" and game.view.mover == B
    assert game.clock.deadline.seats == (A, B, A_PARTNER)
    with pytest.raises(Illegal, match="You have resigned"):
        game.send(B_PARTNER, "up")
    with pytest.raises(Illegal, match="Your teammate has resigned"):
        game.send(B, "team hello")
    assert game.close()[0].by_dice == (A, B_PARTNER, B, A_PARTNER)
    game.apply(log.Resign(seat=A))
    assert game.referee.outcome.ranking == ((B,), (A,))


@pytest.mark.parametrize(
    ("text", "kind", "fault"),
    [
        ("up", Illegal, "No sticks are being chosen"),
        ("geol 5", Illegal, "You have no geol to spend. You hold mo, do."),
        ("from 7", Illegal, "You have no piece at 7."),
        ("do from start", Illegal, "needs a piece that is on the board"),
        ("mo 5 to 9", Illegal, "No such move ends at 9. You could play `mo 5 to a4` or `mo 5 to 10`."),
        ("do centre", Illegal, "No such move starts or ends at the centre."),
        ("mo start shortcut", Illegal, "No such move turns down the shortcut."),
        ("do merge", Illegal, "No such move lands on your other piece."),
        ("mo from 5", Ambiguous, "That could be `mo 5 to a4` or `mo 5 to 10`."),
        ("mo start", Ambiguous, "`mo start to 5 merge` or `mo start to 5 apart`"),
    ],
)
def test_a_refused_move_names_its_fault(mat, text, kind, fault):
    game = mat()
    game.put(A, "5", "start")
    game.throw("mo", "do")
    before = game.view
    with pytest.raises(kind, match=re.escape(fault)):
        game.move(text)
    assert game.view == before


def test_only_the_mover_moves_and_only_after_the_sticks(mat):
    game = mat()
    with pytest.raises(Illegal, match="The sticks come first"):
        game.move("gae")
    game.throw("yut", "gae")
    with pytest.raises(Illegal, match="It is not your turn"):
        game.send(A_PARTNER, "gae")


def test_each_team_keeps_its_own_latest_messages(mat):
    game = mat()
    assert [told.to for told in game.send(B, "team psst")] == [(B_PARTNER,), (B,)]
    for number in range(6):
        game.send(A, f"team {number}")
    heard = {viewer: [note.text for note in game.referee.view(viewer).notes] for viewer in (A_PARTNER, B, *Watcher)}
    assert heard == {
        A_PARTNER: ["2", "3", "4", "5"],
        B: ["psst"],
        Watcher.SPECTATOR: [],
        Watcher.HOST: ["psst", "2", "3", "4", "5"],
    }


@pytest.mark.parametrize("friendly", [True, False])
def test_in_random_play_pieces_are_kept_and_every_legal_move_can_be_typed(friendly):
    record, choices = new_record(GAME, "pieces", options=Rules(friendly_capture=friendly)), 0
    for input, stamp in inputs(record):
        record.apply(input, stamp)
        state, view = record.referee.position.state, record.referee.view(Watcher.SPECTATOR)
        assert [sum(piece.size for piece in runner.pieces) for runner in view.runners] == [2] * 4
        holders = {}
        for runner in view.runners:
            side = runner.seat if friendly else min(runner.seat, runner.teammate)
            assert all(holders.setdefault(piece.at, side) == side for piece in runner.pieces if piece.on_board)
        assert [meant(state, parse_play(format_move(move))) for move in view.legal] == list(view.legal)
        choices += len(view.legal)
    assert choices > 50


def test_the_fullest_hand_fits_one_menu(mat):
    game = mat(back_do=False)
    game.put(A, "5", "10")
    game.throw("yut", "do")
    game.referee.position.state.hand = ["do", "gae", "geol", "yut", "mo"]
    assert len(game.legal) == 21


OTHER_OPTIONS = Rules(
    pace="daily", back_do=False, friendly_capture=False, finish_on_arrival=True, max_throws=8, turn_time=30, reserve=9
)


VARIANT = Variant(GAME, OTHER_OPTIONS)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_the_other_options_conform(check):
    check(VARIANT)
