import json

import pytest
from click.testing import CliRunner

from bot.cli import dealer
from tests.engines.endless_horse_race.terms import made


def run(*words, text=None):
    return CliRunner().invoke(dealer, words, input=text)


def test_check_solves_what_make_prints():
    printed, puzzle = run("make", "clues", "--seed", "7").stdout, made(7)
    assert printed.split("\n") == ["horses: 12", f"names: {', '.join(puzzle.names)}", *puzzle.clues, ""]
    checked = run("check", "clues", "-", "--json", text=printed)
    assert json.loads(checked.stdout) == {"solutions": 1, "order": list(puzzle.order)}
    assert f"{puzzle.names[puzzle.order[0] - 1]}\n 2nd" in run("check", "clues", "-", text=printed).stdout


def test_make_takes_the_size_and_the_difficulty():
    printed = run("make", "clues", "--seed", "7", "--horses", "6", "--difficulty", "easy").stdout
    assert printed.endswith("\n".join(made(7, 6, "easy").clues) + "\n")


@pytest.mark.parametrize(("clues", "solutions"), [("", 2), ("3 beats 8", 2), ("3 beats 8\n8 beats 3", 0)])
def test_a_readable_puzzle_with_no_single_solution_is_not_an_error(clues, solutions):
    result = run("check", "clues", "-", "--json", text=f"horses: 12\n{clues}")
    assert result.exit_code == 0 and json.loads(result.stdout) == {"solutions": solutions, "order": None}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("horses: 12\n3 beets 8", "Line 2: `beets`"),
        ("horses: 12\n" + "3 beats 8\n" * 30_000, "too large"),
        ("names: A, B, C, D, E\nfinish: 1 2 3 4 5\nA wins", "own words"),
    ],
    ids=["unreadable", "oversized", "own words"],
)
def test_a_refused_file_exits_1_with_the_reason(text, says):
    result = run("check", "clues", "-", text=text)
    assert result.exit_code == 1 and says in result.stderr and not result.stdout
