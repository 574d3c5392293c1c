import pytest

from engines.core.players import Computer
from engines.core.running.questions import Question
from engines.core.running.selfplay import chore, new_record
from engines.core.scripts import ScriptFault
from engines.scripted.checking import check
from engines.scripted.game import adapt
from tests.support.scripts import Game, script


def with_computer(body, thinks):
    return f"{script(body)}\n\nseen: list = []\n\n\ndef computer(me, moves):\n    {thinks}\n"


def begun(source):
    record = new_record(adapt(source), "seed", 3)
    record.apply(chore(record), record.lines[0].stamp)
    return record


def decision(record, seat=0):
    return Question.put(record.referee, seat, Computer(level="hard"), 7, ()).answer()


@pytest.mark.parametrize(
    ("field", "moves", "typed"),
    [
        ('Number("n", 2, 6, 2)', "[2, 4, 6]", "6"),
        ('Choice("c", [3, 3, "x"])', "[3, 'x']", "x"),
        ('Many(Choice("c", [1, 1, 2]), 1, 2)', "[[1], [2], [1, 1], [1, 2]]", "1 2"),
        ('Many(Choice("c", "UD"), 2, 2, True)', "[['U', 'U'], ['U', 'D'], ['D', 'U'], ['D', 'D']]", "D D"),
        (
            '[Move("pass"), Move("bid {} [on {}]", Number("n", 1, 1), Choice("c", "a"))]',
            "[('pass',), ('bid', 1, 'a'), ('bid', 1, None)]",
            "bid 1",
        ),
    ],
)
def test_a_computer_is_given_the_moves_as_the_script_would_get_them(field, moves, typed):
    body = f"knows(lambda p: 0)\nawait turn(players[0], {field}, default=None)"
    assert decision(begun(with_computer(body, f"assert moves == {moves}, moves\n    return moves[-1]"))).text == typed


def test_a_computer_has_what_its_seat_knows_and_nothing_from_play_or_another_seat():
    body = """
    seen.append(9)
    knows(lambda p: {(1, 2): players.index(p)})
    await sealed(players, Number("n", 0, 10**9), default=0)
    """
    thinks = "seen.append(1)\n    return after(5, len(moves) + 100 * me.garnets + 10 * sum(seen) + me.knows[1, 2])"
    record = begun(with_computer(body, thinks))
    assert [(decision(record, seat).text, decision(record, seat).at) for seat in (0, 2)] == [("1710", 5), ("1712", 5)]


def test_a_computer_answers_an_offer_without_its_hidden_part():
    body = """
    knows(lambda p: 0)
    moves = Move("dare {} {} {}", Choice("player", players), Number("card", 1, 9), Number("stake", 1, 9))
    with offers(players, moves, lambda *_: None, hidden=["card"]):
        await wait(60)
    """
    thinks = "assert me.offers[0][2] == ('dare', me.player, None, 2)\n    return ('accept', me.offers[0][0])"
    record = begun(with_computer(body, thinks))
    record.apply(record.referee.read("dare ⟦0⟧ 7 2", 1), record.lines[0].stamp)
    assert decision(record).text == "accept 1"


ASK = """
secret = roll(1, 999)
knows(lambda p: {})
if await turn(players[0], Number("n", 1, 9), default=1) == 9:
    refuse("Not 9.")
"""


@pytest.mark.parametrize(
    ("known", "thinks", "problem"),
    [
        ("secret", "return 1", "Line 6: What this gives a computer depends on the dice"),
        ("0", "return 10", "computer() returned 10, which is not a move"),
        ("0", "return 9", "Line 7: A computer's move is refused here: Not 9."),
        ("0", "return 1 // me.knows", "Line 16: ZeroDivisionError"),
    ],
)
def test_the_check_finds_a_computer_that_cheats_or_fails(known, thinks, problem):
    assert problem in str(check(with_computer(ASK.format(known), thinks), 1).problems[0])


def test_a_computer_needs_knows():
    with pytest.raises(ScriptFault, match="Call that in play"):
        adapt(with_computer("pass", "return 1"))


def test_fractions_are_exact():
    third = "Fraction(1, 3)"
    body = f"announce({third} + Fraction(1, 6), {third} * 3 == 1, {third} - 1, f'{{{third} / -2}}')\nawait wait(5)"
    assert "1/2 True -2/3 -1/6" in Game(script(body), 3).said
