"""Peeks, uploads and a host's adjustments."""

import pytest

from engines.championship_edition.game import GAME
from engines.championship_edition.maze_file import parse_maze
from engines.championship_edition.model import PeekDeclined, PeekShown, Rules
from engines.core import Illegal, Refusal
from engines.core.models import STORED
from engines.core.running import log
from tests.support.playing import Played

TEXT = "target: 7\n#######\n#P.o..#\n#.###.#\n#..o.F#\n#######"
MAZE, OTHER = parse_maze(TEXT), parse_maze(TEXT.replace("7", "5"))
PLAYER, GUEST = 0, 2


def in_round_1(**options):
    match = Played(GAME, 2, **options)
    match.supply(1, MAZE)
    match.close()
    return match


def adjust(match, seat, figure, amount):
    match.apply(log.Adjust(seat=seat, figure=figure, amount=amount, reason="a ruling"))
    return match.referee.position.state.pair_of(seat)


def test_replacing_a_maze_refunds_whoever_paid_to_see_it():
    match = in_round_1()
    adjust(match, GUEST, "ghost points", 3)
    match.send(PLAYER, "peek 2 ghost points")
    match.send(GUEST, "agree")
    match.send(1, "peek 2 garnets")
    shown = match.supply(3, MAZE).events
    assert [(told.to, told.event.maze) for told in shown] == [((PLAYER, GUEST), MAZE), ((1,), MAZE)]
    assert match.supply(3, MAZE).events == [] and match.record.garnets()[1] == 8
    match.supply(3, OTHER)
    assert match.record.garnets()[1] == 10 and match.referee.position.state.pair_of(GUEST).ghost_points == 3


def test_paying_in_garnets_withdraws_the_request_to_the_guest():
    match = in_round_1()
    match.supply(2, OTHER)
    match.send(PLAYER, "peek 1 ghost points")
    told = match.apply(match.referee.read("peek 1 garnets", PLAYER, by_host=True)).events
    assert (told[0].to, told[0].event) == ((GUEST,), PeekDeclined(round=2))
    assert (told[-1].to, told[-1].event) == ((PLAYER,), PeekShown(round=2, maze=OTHER))


@pytest.mark.parametrize(
    ("options", "moves", "reason"),
    [
        ({"peeks": False}, [(PLAYER, "peek 1 garnets")], "Peeks are off"),
        ({"max_rounds": 1}, [(PLAYER, "peek 1 garnets")], "last round"),
        ({"max_rounds": 4}, [(PLAYER, "peek 4 garnets")], "from 1 to 3 rounds ahead"),
        ({}, [(PLAYER, "peek 1 garnets")] * 2, "already paid to see round 2"),
        ({}, [(PLAYER, "peek 11 garnets")], "That costs 11 garnets, and you have 10"),
        ({}, [(PLAYER, "peek 3 ghost points"), (GUEST, "agree")], "That costs 2 ghost points, and you have 0"),
        ({}, [(PLAYER, "peek 3 ghost points"), (GUEST, "agree 2")], "asks for round 4 instead"),
        ({}, [(GUEST, "agree please")], "send just `agree`"),
        ({}, [(PLAYER, "peek")], "how many rounds ahead"),
    ],
)
def test_a_peek_that_cannot_be_had(options, moves, reason):
    match = in_round_1(**options)
    for move in moves[:-1]:
        match.send(*move)
    with pytest.raises(Refusal, match=reason):
        match.send(*moves[-1])


def test_a_guest_who_has_resigned_cannot_be_asked_to_pay():
    match = in_round_1()
    match.apply(log.Resign(seat=GUEST))
    with pytest.raises(Illegal, match="Your guest has resigned"):
        match.send(PLAYER, "peek 1 ghost points")


@pytest.mark.parametrize(
    ("text", "round", "reason"),
    [
        (TEXT, 61, "rounds 1 to 60"),
        (TEXT.replace("P.", "P*"), 1, "Round 1 has no power pellet"),
        (TEXT, 5, "exactly one power pellet"),
        (TEXT.replace("P.", "P*"), 5, "no big pellets"),
        ("target: 7\n\n", 1, "no grid"),
    ],
)
def test_a_maze_must_suit_its_round(text, round, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.read_upload(text, round, Rules())


def test_a_round_waits_for_its_maze_and_a_shown_one_cannot_be_replaced():
    match = in_round_1()
    with pytest.raises(Illegal, match="Round 1 has already been shown"):
        match.supply(1, OTHER)
    match.close()
    assert not match.referee.clocks.open and GAME.next_upload(match.referee.position.state) == 2
    match.supply(2, OTHER)
    assert (match.clock.deadline.phase, match.view().maze) == ("Round 2", OTHER)


def test_more_time_brings_a_pair_back_in():
    match = in_round_1(time=60)
    adjust(match, 1, "time", 600)
    match.supply(2, MAZE)
    match.close()
    assert PLAYER not in match.clock.deadline.seats
    assert adjust(match, PLAYER, "time", 30).time == 30 and PLAYER in match.clock.deadline.seats
    with pytest.raises(Illegal, match="A guest has ghost points"):
        adjust(match, GUEST, "time", 1)


def test_the_power_rounds_are_read_as_typed_and_fixed_at_the_start():
    assert Rules().amended("power rounds", "2 and 4 +").power_rounds == "2, 4+"
    with pytest.raises(Refusal, match="List rounds"):
        Rules().amended("power rounds", "odd")
    with pytest.raises(Illegal, match="fixed once"):
        in_round_1().apply(log.Amend(option="power_rounds", value="2"))


def test_a_match_from_before_the_option_scores_no_eaten_ghost():
    stored = Rules().model_dump(mode="json", exclude={"eaten_ghosts_score"})
    assert not Rules.model_validate(stored, context=STORED).eaten_ghosts_score
    assert Rules.model_validate(stored).eaten_ghosts_score
