import json

import pytest
from click.testing import CliRunner

from bot.cli import dealer


def run(*arguments, input=None):
    result = CliRunner().invoke(dealer, [*map(str, arguments)], input=input, catch_exceptions=False)
    return result.exit_code, result.output


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "game.py").write_text(run("make", "game")[1], encoding="utf-8-sig", newline="\r\n")
    return file


@pytest.mark.slow
def test_the_starter_is_checked_played_and_simulated(file):
    assert run("check", "game", file, "--matches=1", "--json") == (0, '{"ok": true, "problems": []}\n')
    moves = "Ann: 7\nBob: banana\n\nbob: 9\nZed: 1\nclose\n"
    code, output = run("play", file, "--players=Ann, Bob,Cho", "--option=rounds=1", "--json", input=moves)
    assert (code, json.loads(output)) == (
        0,
        {"finished": True, "ranking": [["Bob"], ["Ann", "Cho"]], "refused": [2, 5]},
    )
    assert json.loads(run("simulate", file, "--matches=2", "--json")[1])["finished"] == 2


def test_a_problem_has_its_line(file):
    file.write_text(file.read_text(encoding="utf-8-sig").replace("await ", ""), encoding="utf-8")
    code, output = run("check", "game", file, "--json")
    assert code == 1 and not json.loads(output)["ok"] and json.loads(output)["problems"][0]["line"] == 17


def test_dealers_own_scripts_can_be_printed():
    assert 'game("Twelve Janggi"' in run("make", "game", "--from", "twelve janggi")[1]


def test_a_game_with_an_engine_is_played_too():
    _, output = run("play", "championship-edition", "--players=Ann,Gus", input="Ann: nonsense\nAnn: resign\n")
    assert "Line 1 is refused" in output and "Ann has resigned" in output
