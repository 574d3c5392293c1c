"""Games from other packages: the tutorial's, really installed, and some that are broken."""

import ast
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.base.workers import FOR_PLAY
from bot.catalogue import cli_commands
from bot.cli.erasure import erase_server
from engines.core.registry import installed_games, outside_games
from tests.support.seasons import eliminate, standing, start_season

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "lowest_unique"
SOURCES = [EXAMPLE / "pyproject.toml", *sorted((EXAMPLE / "lowest_unique").glob("*.*"))]
ID = "lowest-unique"
CLI = (
    "import click\nCHECKS = [click.Command({!r}, callback=lambda: print('checked'))]\nMAKES = [click.Command('lot')]\n"
)

pytestmark = pytest.mark.xdist_group("plugins")


def run(*arguments, site=""):
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    # A build leaves files in its source folder.
    source = shutil.copytree(EXAMPLE, folder / "source", ignore=shutil.ignore_patterns("build", "*.egg-info"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    run("pip", "install", *offline, "--no-compile", "--target", folder / "site", source)
    return folder / "site"


@pytest.fixture
def site(installed, tmp_path, monkeypatch):
    """A copy of the installed package for one test to spoil. It is found once the registry looks again."""
    outside_games()
    site = shutil.copytree(installed, tmp_path / "site", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.syspath_prepend(site)
    yield site
    FOR_PLAY.close()
    outside_games.cache_clear()
    for name in [name for name in sys.modules if name.startswith("lowest_unique")]:
        del sys.modules[name]


async def restart(table):
    outside_games.cache_clear()
    importlib.invalidate_caches()
    FOR_PLAY.close()  # Workers outlive a bot here, and know only the games that were installed when they began.
    await table.restart()


def spoil(site, pattern, old, new):
    (file,) = site.glob(pattern)
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_the_tutorial_shows_the_whole_package_in_under_150_lines():
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    shown = dict(re.findall(r"(?ms)^`([\w/.]+)`\n\n```\w+\n(.*?)^```$", page))
    files = {file.relative_to(EXAMPLE).as_posix(): file.read_text(encoding="utf-8") for file in SOURCES}
    assert shown | {"lowest_unique/__init__.py": ""} == files
    assert sum(len(text.splitlines()) for text in files.values()) < 150


def test_the_promised_names_exist_and_the_tutorial_needs_no_others():
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8").partition("What it may rely on")[2]
    rows = (re.findall(r"`([\w.]+)`", line) for line in page.splitlines() if line.startswith("| `"))
    promised = {(module, name) for module, *names in rows for name in names}
    assert all(hasattr(importlib.import_module(module), name) for module, name in promised)
    used = set()
    for node in (node for file in SOURCES if file.suffix == ".py" for node in ast.walk(ast.parse(file.read_text()))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("bot", "cogs", "engines.")):
            used |= {(node.module, alias.name) for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "core":
            used.add(("engines.core", node.attr))
    assert used and used <= promised


def test_the_installed_game_passes_the_conformance_suite(installed):
    report = run("pytest", "tests/test_conformance.py", "-k", ID, "-rA", "-p", "no:cacheprovider", site=installed)
    for test in (f"the_engine_conforms[{ID}-secrets_stay_secret]", f"the_panel_conforms[{ID}]"):
        assert f"PASSED tests/test_conformance.py::test_{test}" in report


async def test_the_installed_game_is_played_through_the_bot(table, site, tmp_path):
    assert "❌" in await table.host.slash("match create", game=ID)
    await restart(table)
    await table.start(ID, 4)
    assert "rank first, lowest first" in await table.ann.press("Rules")
    await table.ann.choose("1")
    await table.bob.dm("1")
    assert "from 1 to 20" in await table.cho.slash(f"{ID} pick", number=21)
    await table.cho.slash(f"{ID} pick", number=4)
    await table.restart()
    assert "Your number is 4." in await table.cho.me() and "picked" not in table.posts
    await table.dev.submit("7")
    assert "Cho wins\nThe numbers are in.\nAnn picked 1." in table.posts
    export = await table.export()
    assert export["outcome"]["ranking"] == [[2], [3], [0, 1]]
    (tmp_path / "export.json").write_text(json.dumps(export))
    assert "Verified" in run("bot", "verify", tmp_path / "export.json", site=site)


def test_its_command_line_works(site):
    (site / "lowest_unique" / "cli.py").write_text(CLI.format("picks"))
    assert run("bot", "check", "picks", site=site) == "checked\n"
    assert "lot" in run("bot", "make", "--help", site=site).split()
    assert "20 of 20 matches finished" in run("bot", "simulate", ID, "--matches", "20", site=site)


@pytest.mark.faults
@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("*/game.py", "from engines import core", "import absent", "No module named 'absent'"),
        ("*/game.py", "GAME = LowestUnique()", "raise SystemExit(3)", "SystemExit: 3"),
        ("*/game.py", "GAME = LowestUnique()", "GAME = LowestUnique", "not an instance"),
        ("*/game.py", f'id="{ID}"', 'id="monorail"', "not the entry point's name"),
        ("*/game.py", 'kind="main"', 'kind="season"', "main, death or final"),
        ("*/game.py", "Duration = 120", "Duration", "round_time"),
        ("*/panel.py", "class ", "klass ", "SyntaxError"),
        ("*/panel.py", "game = GAME", "game = None", "for its GAME"),
        ("*/entry_points.txt", "= lowest_unique", "= lowest_unique:GAME", "no colon"),
        ("*/entry_points.txt", "= lowest_unique", f"= lowest_unique\n{ID} = lowest_unique_too", "another game has"),
        ("*/entry_points.txt", ID, "custom", "another game has that id"),
    ],
    ids=range(11),
)
async def test_a_broken_or_clashing_game_is_logged_and_skipped(table, site, caplog, file, old, new, cause):
    own = dict(table.bot.panels)
    spoil(site, file, old, new)
    await restart(table)
    assert "from the package lowest_unique" in caplog.text and cause in caplog.text
    assert table.bot.panels == own and installed_games().keys() == own.keys() - {"duel"}
    assert not table.bot.tree.get_command(ID)
    await table.start("custom", 2)


@pytest.mark.faults
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("COG = Commands", "", "no attribute 'COG'"),
        (f'group_name="{ID}"', 'group_name="match"', "group_name is the game's id"),
        ("Pick a number", "Pick " * 30, "too long a name or description"),
    ],
    ids=range(3),
)
async def test_a_game_with_broken_slash_commands_is_played_without_them(table, site, caplog, old, new, cause):
    spoil(site, "*/cog.py", old, new)
    await restart(table)
    assert cause in caplog.text and not table.bot.tree.get_command(ID)
    await table.start(ID)
    assert "✅" in await table.ann.submit("3")


async def test_a_cog_may_share_its_class_name_with_one_of_dealers(table, site):
    spoil(site, "*/cog.py", "Commands", "Custom")
    await restart(table)
    assert table.bot.tree.get_command(ID) and table.bot.tree.get_command("custom")


@pytest.mark.faults
async def test_a_match_waits_for_its_game_to_come_back(table, site):
    await restart(table)
    await table.start(ID)
    await table.ann.submit("3")
    spoil(site, "*/entry_points.txt", "dealer.games", "elsewhere")
    await restart(table)
    assert "does not have" in await table.bob.submit("4")
    await table.wait(hours=1)
    spoil(site, "*/entry_points.txt", "elsewhere", "dealer.games")
    await restart(table)
    await table.bob.submit("4")
    await table.cho.submit("5")
    assert "Ann wins" in table.posts


async def uninstall(table, site):
    spoil(site, "*/entry_points.txt", "dealer.games", "elsewhere")
    await restart(table)


async def cancel(table, command="host cancel"):
    assert "❌" not in await table.host.press("Cancel the match", on=await table.host.slash(command))


@pytest.mark.parametrize("begin", ["lobby", "start"])
async def test_a_match_whose_game_is_gone_is_listed_and_cancelled(table, site, begin):
    await restart(table)
    await getattr(table, begin)(ID, round_time="3 min")
    await uninstall(table, site)
    assert ("does not have `lowest-unique`" in table.posts) == (begin == "start")
    assert "**Match 1** · lowest-unique" in await table.host.slash("match list")
    for answer in (await table.ann.me(), await table.ann.slash("rules")):
        assert "`/host cancel`" in answer
    for command in ("match start", "host advance", "host undo"):
        assert "❌" in await table.host.slash(command)
    await cancel(table)
    assert "cancelled" in await table.host.slash("match list")
    await table.start("custom", 2)
    assert erase_server(table.database, table.server.id) == 2


async def test_a_season_whose_game_is_gone_is_cancelled(table, site):
    await restart(table)
    await start_season(table, 4, main_games=f"1 {ID}")
    await table.host.slash("match start")
    await uninstall(table, site)
    await cancel(table, "season cancel")
    assert (await table.host.slash("match list")).text.count("cancelled") == 2


async def test_a_season_goes_round_a_game_that_is_gone(table, site):
    await restart(table)
    await start_season(table, 5, main_games=f"1 {ID}, 2 {ID}", final_games=ID)
    await table.host.slash("match start")
    await uninstall(table, site)
    await cancel(table)
    await table.host.press("Host: open a new lobby")
    for member in (table.eve, table.dev, table.cho):
        assert (await standing(table)).fixture.game != ID
        await eliminate(table, member)
    assert table.posts.text.count("`lowest-unique` is not installed") == 3
    await eliminate(table, table.bob)
    assert "Ann is the champion" in table.posts


async def test_a_game_installed_in_mid_season_can_be_scheduled(table, site):
    await start_season(table, 4)
    await restart(table)
    await table.host.slash("season schedule", main=ID)
    assert (await standing(table)).fixture.game == ID
    assert "✅" in await table.host.slash("match start")


@pytest.mark.parametrize(("text", "cause"), [(CLI.format("track"), "has the command track"), ("1 / 0", "ZeroDivision")])
def test_a_broken_or_clashing_check_is_skipped(site, caplog, text, cause):
    own = cli_commands("CHECKS")
    (site / "lowest_unique" / "cli.py").write_text(text)
    outside_games.cache_clear()
    importlib.invalidate_caches()
    assert cli_commands("CHECKS") == own and cause in caplog.text
