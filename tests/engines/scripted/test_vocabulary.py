import ast
import gc
import re
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.sandbox.run import Run
from engines.core import Watcher
from engines.core.errors import Late
from engines.core.running.log import Stamp
from engines.core.running.selfplay import chore, new_record
from engines.core.scripts import ScriptFault, syntax_tree
from engines.scripted.checking import tape_of
from engines.scripted.game import adapt
from tests.support.scripts import FIRST_LINE, Game, script

MOVES = """
    moves = [
        Move("bid {} [on {}]", Number("sum", -5, 5000), Choice("horse", ["Red Rum", "Redwood", "A♠", "A♥"])),
        Move("give {} to {}", Many(Choice("card", [1, 1, 2]), 1, 3), Choice("player", players)),
        Move("say {}", Text("words", 20)),
        Move("pass"),
    ]
    announce(str(await turn(players[0], moves, default=None, public=True)))
"""


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("bid 1,200", "('bid', 1200, None)"),
        ("BID 2k on red rum!", "('bid', 2000, 'Red Rum')"),
        ("bid −5 redw", "('bid', -5, 'Redwood')"),
        ("||bid ７ A♥||", "('bid', 7, 'A♥')"),
        ("give 1, 1 and 2 to @b", "('give', [1, 1, 2], 'B')"),
        ("give 12 C", "('give', [1, 2], 'C')"),
        ("say ⟦1⟧ **Hi**", "('say', '1 **Hi**')"),
        ("Pass.", "('pass',)"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, read):
    assert f"To everyone: {read}" in Game(script(MOVES), 3)(f"A: {typed}")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("bid 5001", "`5001` will not do as the sum: give a whole number from -5 to 5,000"),
        ("bid 2.5", "`2.5` will not do"),
        ("bid 3 red", "`red` will not do as the horse"),
        ("bid 3?", "The move is"),
        ("give 2 2 to B", "`2` is there once too often"),
        ("give 1 to", "give one of"),
        ("wait, do ties cancel out?", "The move is `bid <sum> on <horse>`"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_cause(typed, why):
    game = Game(script(MOVES), 3)
    assert why in game(f"A: {typed}") and game.refused == [1]


def test_a_refusal_undoes_the_whole_move():
    game = Game(
        script("""
            count = [0]
            def add(player, move):
                count[0] += move[1]
                announce(f"Now {count[0]}")
                if count[0] > 5:
                    refuse(f"{player}, that is too much.")
            with action(players, Move("add {}", Number("sum", 1, 9)), add):
                await wait(60, until=lambda: count[0] == 5)
        """),
        3,
    )
    said = game("A: add 3; B: add 4; C: add 2")
    assert "B, that is too much" in said and "Now 7" not in said and "Now 5" in said and game.ranking


def test_a_sealed_answer_that_no_longer_fits_is_void_and_its_owner_is_told():
    body = """
        with action(players, Move("spend"), lambda p, _: pay(p, -5, "fun")):
            bids = await sealed(players, lambda p: Number("bid", 0, garnets(p)), default=-1)
        reveal(str(list(bids.values())))
    """
    game = Game(script(body, "players=3, garnets=10"), 3)
    assert "To A: Your answer for Round 1 no longer fits" in game("A: 8; B: 3; B: 4; A: spend; B: spend")
    assert "That costs 5 garnets, and you have 0" in game("C: spend; C: spend; C: spend")
    assert "[-1, 4, -1]" in game("close")


def test_jobs_run_together_each_with_its_own_clock_and_reserve():
    game = Game(
        script("""
            clock = Clock(10, reserve=30)
            async def job(player):
                first = await turn(player, Number("n", 1, 9), default=0, time=clock)
                return first, await turn(player, Number("n", 1, 9), default=0, time=clock), int(clock.left(player))
            reveal(str(await together(job(players[0]), job(players[1]))))
        """),
        3,
    )
    assert "[(0, 4, 0), (2, 3, 30)]" in game("B: 2; B: 3; close; A: 4")


def test_a_buzzer_a_ruling_a_showing_and_a_room():
    game = Game(
        script("""
            await wait(5, showing=Board(Row([7, 8])))
            with room("den", players[:2]):
                first, _ = await buzzer(players)
                right = await turn(HOST, Choice("verdict", ["right", "wrong"]), default="wrong")
            announce(f"{first} is {right}")
        """),
        3,
    )
    assert "[Break 1. 7, 8]" in game.said
    assert "To A, B: In the room den: A, B." in game("close")
    assert "To hosts: Turn 1 waits for a host's ruling" in game("C: buzz")
    assert "C is right" in game("host: right")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "ran for more than"),
        ("import itertools as i; x = [1 for n in i.count() if n < 0]", "ran for more than"),
        ("for n in range(10**12): pass", "ran for more than"),
        ("x = sum([1 for a in range(9999) for b in range(9999) if a < 0])", "ran for more than"),
        ("while True: roll(1, 6)", "rolled more than|ran for more than"),
        ("hoard = [str(n) * 100_000 for n in range(10_000)]", "MemoryError"),
        ("(lambda f: f(f))(lambda f: f(f))", "RecursionError"),
        ("while True: print('x' * 100)", "MemoryError|print"),
        ("while True: announce('x')", "at most 200 things"),
        ("tell('⟦7⟧', 'x')", "is not at this table"),
        ("pay(players[0], 1, 'free')", "gain or lose more than 0"),
        ("open('secrets.txt').read()", "cannot reach files"),
        ("import socket", "can import only"),
        ("import time", "can import only"),
        ("from host import rolls", "can import only"),
        ("announce(id(players))", "differs from run to run"),
        ("refuse('no')", "needs a player's move"),
        ("Move('swap {} {}', Many(Number('a', 1, 3), 1, 2), Number('b', 1, 3))", "must be followed by a word"),
    ],
)
def test_a_script_that_breaks_a_limit_is_stopped_at_its_line(body, words):
    with pytest.raises(ScriptFault, match=words) as fault:
        Game(script(body), 3)
    assert fault.value.line == FIRST_LINE


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("M.out.append({'pay': players[0], 'amount': 9, 'reason': '', 'mark': 1})", "more garnets than it may"),
        ("M.out.append({'pay': '⟦9⟧', 'amount': 0, 'reason': '', 'mark': 1})", "not at this table"),
        ("M.out.append(7)", "cannot read"),
        ("for _ in range(9): announce('x' * 1000)", "posts over 6,000"),
        ("announce(play)", "shows a function"),
        ("announce(Board(Row([Tile(1, 'mauve')])))", "cannot be 'mauve'"),
    ],
)
def test_what_gets_past_the_vocabulary_is_stopped_outside_it(body, words):
    with pytest.raises(ScriptFault, match=words):
        Game(script(f"from dealer import M\n{body}"), 3)


def test_an_action_beside_a_public_field_is_listed_and_answered():
    body = """
        used = []
        def spy(p, _):
            used.append(p)
            pay(p, -1, "spying") if p == players[0] else None
        with action(players, lambda p: None if p in used else Move("spy"), spy):
            await sealed(players, Move("bid {}", Number("coins", 1, 10)), default=None, name="**Round** <1>")
    """
    game = Game(script(body, "players=3, garnets=1"), 3)
    assert "To A: Round 1\n    Your moves: `bid <coins>` or `spy`." in game.said
    assert "To A: Your garnets change by -1: spying." in game("A: spy") and "To B: ✅ Done: spy" in game("B: spy")
    assert "`spy` is not a move that is open to you now" in game("A: spy")


def test_a_round_that_is_not_early_waits_for_its_time():
    game = Game(script('reveal(len(await sealed(players, Number("n", 1, 3), default=1, early=False)), "in")'), 3)
    assert "3 in" not in game("A: 1; B: 2; C: 3") and "3 in" in game("close")


@pytest.mark.parametrize(("options", "said"), [((), "8 on"), (("pace=daily",), "5 off"), (("rounds=2",), "2 on")])
def test_a_settings_default_may_depend_on_the_pace(options, said):
    settings = """
ROUNDS = setting(Number("rounds", 1, 10), paced(8, 5))
LOUD = setting(Choice("loud", ["on", "off"]), paced("on", "off"))
"""
    assert said in Game(script("announce(ROUNDS, LOUD)\nawait wait(1)") + settings, 3, *options).said


def test_an_offers_number_is_never_used_again():
    body = """
    for _ in range(2):
        with offers(players, Move("touch {}", Choice("player", players)), lambda by, *_: reveal(by, "touches")):
            await wait(9)
    """
    game = Game(script(body), 3)
    assert "To A: The offers that you had open have lapsed." in game("B: touch A; close")
    assert "refused" in game("C: touch A; A: accept 1") and "C touches" in game("A: accept 2")


def test_a_purchase_past_the_limit_is_refused_and_pauses_nothing():
    body = 'with action(players, Move("buy"), lambda p, _: pay(p, -1, "a ticket")):\n    await wait(9)'
    game = Game(script(body, "players=3, garnets=1"), 3)
    assert "change by -1" in game("A: buy") and "limit of 1" in game("A: buy")


@pytest.mark.parametrize(
    ("field", "typed", "read"),
    [
        ('Many(Choice("step", "UDLR"), 1, 6, True)', "urr", "['U', 'R', 'R']"),
        ('Move("go {}", Many(Choice("step", "UDLR"), 1, 6, True))', "go UR L", "('go', ['U', 'R', 'L'])"),
        ('Many(Choice("limit", range(40)), 1, 2)', "1 2", "[1, 2]"),
        ('Many(Choice("limit", range(40)), 4, 4)', "12 5 6", "refused"),
    ],
)
def test_letters_may_run_together_and_numbers_are_neither_joined_nor_split(field, typed, read):
    assert read in Game(script(f"reveal(await turn(players[0], {field}, default=0))"), 3)(f"A: {typed}")


def test_further_names_are_optional_guests():
    source = script('announce(len(seated("judge")), "judges")\nawait wait(1)', 'players=2, guests={"judge": (0, 5)}')
    assert "3 judges" in Game(source, 5).said


def test_a_sorts_key_may_loop():
    body = "announce(max(range(900), key=lambda n: sum([n % k for k in range(1, 4)])), 'is best')\nawait wait(1)"
    assert "5 is best" in Game(script(body), 3).said


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine another process")
def test_a_scripts_process_can_open_no_file_or_socket():
    with closing(Run(tape_of(new_record(adapt(script("await wait(1)")), "seed"))[0])) as run:
        run.start()
        assert re.search(r"Max open files +0 +0", Path(f"/proc/{run._session.worker_pid}/limits").read_text())


def test_the_sealed_answer_that_was_sent_last_counts_whichever_is_handled_last():
    record = new_record(adapt(script('await sealed(players, Number("bid", 1, 9), default=1)')), "seed")
    record.apply(chore(record), Stamp(at=0, handled=0))
    record.apply(record.referee.read("7", 0), Stamp(at=20, handled=20))
    with pytest.raises(Late, match="another submission after this one"):
        record.apply(record.referee.read("3", 0), Stamp(at=10, handled=30))
    record.apply(record.referee.read("3", 1), Stamp(at=10, handled=30))
    assert record.referee.view(Watcher.HOST).held == {0: "7", 1: "3"}


@pytest.mark.parametrize(
    ("scores", "moves", "found"),
    [([3, 3, 1], "", "A B."), ([3, 2, 1], "A: resign", "B."), ([2, 2, 2], "", "."), ([2, 2, 1], "C: resign", ".")],
)
def test_the_leaders_are_the_best_who_stayed_unless_all_of_those_tie(scores, moves, found):
    body = f"await wait(9)\nannounce('Leaders:', ' '.join(leaders(dict(zip(players, {scores})))) + '.')"
    assert f"Leaders: {found}" in Game(script(body), 3)(f"{moves}; close")


def test_a_script_is_parsed_whatever_a_collection_sets_running():
    def parse_too(phase, info):
        ast.parse("1")

    thresholds = gc.get_threshold()
    gc.callbacks.append(parse_too)
    gc.set_threshold(100)
    try:
        assert len(syntax_tree("x = 1\n" * 500).body) == 500 and gc.isenabled()
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(parse_too)


def test_a_long_run_of_signs_is_not_searched_for_a_value():
    game = Game(script(MOVES), 3)
    assert "will not do as the sum" in game(f"A: bid {'- ' * 900}7") and game.refused == [1]
    assert "('bid', 7, None)" in game("A: bid --> 7")


@pytest.mark.parametrize(("limit", "paid"), [(0, "0 0 0"), (2, "2 -4 0"), (5, "4 -7 -1")])
def test_payments_are_cut_to_a_limit_that_the_host_has_lowered(limit, paid):
    body = 'reveal(*[pay(players[0], amount, "a test") for amount in (4, -7, -1)])'
    game = Game(script(body, "players=2, garnets=5"), 2, f"garnet_limit={limit}")
    assert f"To everyone: {paid}" in game.said
