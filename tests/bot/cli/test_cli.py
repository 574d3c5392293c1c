import json
import os
import re
import subprocess
import sys
import urllib.request
from importlib.resources import files

import pytest
from click.testing import CliRunner

from bot.cli import dealer

EXAMPLE = str(files("dealer_data") / "championship_edition" / "example-maze.txt")
PATH = "RDRDDLLLULLDLLUUULLL"


@pytest.fixture(autouse=True)
def nowhere(tmp_path, monkeypatch):
    """No token or `.env` of whoever runs the tests, and no way to Discord."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DEALER_DB", str(tmp_path / "dealer.db"))


def run(*arguments, code=0, **how):
    result = CliRunner().invoke(dealer, arguments, catch_exceptions=False, **how)
    assert result.exit_code == code, result.output
    return result


def test_check_maze_scores_the_designers_example():
    result = run("check", "maze", EXAMPLE, "--path", PATH, "--overflow", "82", "--json")
    assert json.loads(result.stdout) == {
        "seconds": 20,
        "points": 8255,
        "overflow": 110,
        "caught": False,
        "ghost_points": [],
    }
    hunted = ("check", "maze", EXAMPLE, "--path", PATH, "--overflow", "82", "--ghost", "RRRUULLULLLDDRDR")
    assert "met on move 18" in run(*hunted).stdout
    caught = json.loads(run(*hunted, "--json").stdout)
    assert caught == {"seconds": 18, "points": 8255 - 550, "overflow": 105 - 25, "caught": True, "ghost_points": [1]}
    assert (
        "Ghost 2: The path reverses where it loops" in run(*hunted, "--ghost", "RRRUUURRDDDDDDLLUUULLL", code=1).stderr
    )


def test_refused_input_exits_1_and_wrong_usage_2():
    assert "missing.txt" in run("check", "maze", "missing.txt", "--path", "R", code=1).stderr
    assert "no game called" in run("simulate", "chess", code=1).stderr
    assert "1 to 6 players" in run("simulate", "champ", "--seats", ",".join(["random"] * 7), code=1).stderr
    assert "not JSON" in run("verify", EXAMPLE, code=1).stderr
    run("check", "maze", EXAMPLE, code=2)
    run("simulate", "champ", "--matches", "0", code=2)


def test_make_maze_is_repeatable_and_readable():
    maze = run("make", "maze", "--seed", "1", "--round", "5").stdout
    assert (
        maze == run("make", "maze", "--seed", "1", "--round", "5").stdout != run("make", "maze", "--seed", "2").stdout
    )
    assert maze.count("*") == 1 and "Move " in run("check", "maze", "-", "--path", "u40", input=maze, code=1).stderr


def test_simulate_saves_exports_that_verify(tmp_path):
    tally = run("simulate", "championship-edition", "--seats", "random", "--seed", "7", "--out", "out", "--json")
    assert json.loads(tally.stdout).items() >= {"matches": 1, "finished": 1}.items() and '"wins": [1]' in tally.stdout
    assert "Not proved" in run("verify", "out/match-001.json").stdout and list(tmp_path.glob("out/*/*.png"))


@pytest.mark.slow
def test_simulate_follows_the_seats_as_they_rotate_on_any_number_of_cores():
    command = ("simulate", "same-number-hunt", "--matches", "4", "--seats", "random,hard", "--option", "points=3")
    alone, shared = (json.loads(run(*command, "--jobs", jobs, "--json").stdout) for jobs in "12")
    assert alone == shared and alone["wins"] == [0, 4] and alone["intervals"] == [[0, 0.4899], [0.5101, 1]]
    assert alone["moves"]["most"] < json.loads(run(*command[:-2], "--json").stdout)["moves"]["least"]
    assert "NAME=VALUE" in run(*command[:-1], "points", code=1).stderr


def test_games_are_listed():
    ids = [game["id"] for game in json.loads(run("games", "--json").stdout)]
    assert len(ids) >= 11 and "championship-edition" in ids and not {"custom", "season"} & set(ids)
    assert [line.split()[0] for line in run("games").stdout.splitlines()] == ids


def test_with_no_token_it_says_how_to_get_one():
    for advice in (run().stdout, run("run", code=1).stderr, run("invite", code=1).stderr):
        assert "DISCORD_TOKEN is not set" in advice and "`dealer setup`" in advice and "Reset Token" in advice
        assert ".env" not in advice


@pytest.mark.slow
def test_output_is_utf_8_whatever_the_locale():
    command = [sys.executable, "-m", "bot", "check", "maze", "민수.txt", "--path", "R"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=False)
    assert "민수.txt" in done.stderr.decode("utf-8")


@pytest.mark.parametrize(
    "url", ["http://dealer.invalid:80", "http://127.0.0.1.invalid:80", "http://127.0.0.1:1@dealer.invalid", "nonsense"]
)
def test_a_stand_in_must_be_on_this_machine(url):
    assert "must be on this machine" in run("run", env={"DEALER_DISCORD_URL": url}, code=1).stderr


@pytest.mark.slow
def test_rehearse_serves_a_page():
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "rehearse", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
                assert b"Viewing as" in page.read()
        finally:
            process.terminate()
