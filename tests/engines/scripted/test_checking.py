import re
from pathlib import Path

import pytest

from engines.core.scripts import ScriptFault
from engines.scripted import checking
from engines.scripted.checking import check
from engines.scripted.game import adapt
from tests.support.scripts import EXAMPLE, FIRST_LINE, WORDS, script

DEAL = """
cards = {p: roll(1, 3) for p in players}
for p in players: tell(p, cards[p])
bids = await sealed(players, Number("bid", 1, 3), default=1)
a, b = players[:2]
{}
await sealed(players, Number("bid", 1, 3), default=1)
"""
LEAKS = {
    "a roll, announced": "announce(cards[a])",
    "a bid, announced": "announce(sum(bids.values()))",
    "another's card, in a view": "view(lambda p: Board(Row([cards[a]])))",
    "a secret in the order of a row": "view(lambda p: Board(Row(sorted(players, key=lambda q: bids[q]))))",
    "a field": "await turn(b, Number('n', 0, cards[a]), default=0)",
    "a phase's name": "await wait(30, name=f'Level {cards[a]}')",
    "a phase's length": "await wait(30 * bids[a])",
    "who is asked": "await turn(players[cards[a] - 1], Number('n', 0, 3), default=0)",
    "a balance": "announce(f'{a} is rich' if garnets(a) + garnets(b) + garnets(players[2]) > 30 else 'Nobody is rich')",
    "whether anything is said": "if bids[a] > 1: announce('Hm.')",
    "an action that is open": "with action(b, Move('shoot') if cards[a] > 1 else Move('duck'), print): await wait(30)",
}


def problems(line, matches=2):
    return check(script(DEAL.replace("{}", line), "players=3, garnets=1"), matches).problems


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
@pytest.mark.slow
def test_a_planted_leak_is_found_at_its_line(leak):
    first = problems(leak)[0]
    assert "which it gives away" in first.message and first.line == FIRST_LINE + 4


@pytest.mark.slow
def test_a_refusal_that_depends_on_a_secret_is_found():
    line = "await sealed([b], Number('n', 1, 3), default=0, check=lambda p, n: n != cards[a] or refuse('No.'))"
    assert "Whether a move is refused" in problems(line)[0].message


@pytest.mark.slow
def test_what_is_revealed_or_told_is_no_leak():
    assert problems("reveal(cards[a], bids[b]); tell(b, bids[a]); view(lambda p: Board(Row([cards[a]])))", 4) == []
    assert check(EXAMPLE).problems == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("sealed(players, Number('bid', 1, 3), default=1)", "not awaited"),
        (
            "await sealed(players, Number('bid', 1, 3), default=1, check=lambda p, n: refuse('No.'))",
            "never made a move",
        ),
        ("while not await turn(players[0], Move('stop'), default=None): pass", "does not end when nobody moves"),
        ("[10 // bid for bid in (await sealed(players, Number('bid', 1, 3), default=0)).values()]", "ZeroDivision"),
    ],
)
def test_a_silent_failure_is_a_problem_with_a_line(body, words, monkeypatch):
    monkeypatch.setattr(checking, "LONGEST", 200)
    (problem,) = check(script(body), matches=1).problems
    assert words in problem.message and problem.line == FIRST_LINE


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("written/*.py")), ids=lambda file: file.stem)
@pytest.mark.slow
def test_a_script_that_was_written_from_the_manual_alone_passes(file):
    assert check(file.read_text(encoding="utf-8"), matches=1).problems == []


def test_the_manual_has_the_example_and_every_word():
    page = (Path(__file__).parents[3] / "docs" / "scripts.md").read_text(encoding="utf-8")
    assert EXAMPLE in page and [word for word in WORDS.split(", ") if not re.search(rf"`[^`\n]*\b{word}\b", page)] == []


def test_the_id_comes_from_the_title_unless_one_is_given():
    assert [adapt(script("pass", f"players=3{more}")).info.id for more in ("", ", id='low-2'")] == ["test", "low-2"]
    for wrong in ("", "Low", "a:b", "a b", "-a", "a\n", "a" * 33):
        with pytest.raises(ScriptFault, match=r"Line 3: In game\(\), .* will not do"):
            adapt(script("pass", f"players=3, id={wrong!r}"))
