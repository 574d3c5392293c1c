"""The manual, and the bot's own words, name only what exists."""

import re
from pathlib import Path

import click
import pytest
from discord import app_commands

from bot.cli import dealer
from bot.cli.settings import Settings
from engines.core.registry import installed_games
from engines.scripted.checking import check
from tests.support.reference import PAGE, reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RUNNING = (ROOT / "docs" / "running.md").read_text(encoding="utf-8")


def test_the_command_reference_is_the_command_tree(table):
    assert PAGE.read_text(encoding="utf-8") == reference(table.bot), "run python -m tests.support.reference"


def test_every_slash_command_that_is_named_exists(table):
    sources = [*ROOT.glob("cogs/*/*.py"), *ROOT.glob("cogs/*/*.md"), *ROOT.glob("bot/**/*.py")]
    unknown = []
    for file in [*PAGES, *sources, *ROOT.glob("engines/*/*.py")]:
        for name, leaf in re.findall(r"`/([a-z][a-z-]+)(?: ([a-z-]+))?[` ]", file.read_text(encoding="utf-8")):
            top = table.bot.tree.get_command(name)
            if top is None or (leaf and isinstance(top, app_commands.Group) and not top.get_command(leaf)):
                unknown.append(f"{file.relative_to(ROOT)}: /{name} {leaf}")
    assert unknown == []


def test_every_command_and_setting_is_in_the_manual():
    context = click.Context(dealer)
    for name, command in dealer.commands.items():
        assert f"`dealer {name}" in RUNNING
        for leaf in command.list_commands(context) if isinstance(command, click.Group) else ():
            assert re.search(rf"`dealer {name} [\w\\|]*{leaf}", RUNNING), f"{name} {leaf}"
    assert set(re.findall(r"[|,] `([A-Z_]+)`", RUNNING)) == {name.upper() for name in Settings.model_fields}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_list_of_games_is_the_games_that_are_installed():
    titles = re.findall(r"(?m)^\| \[(.+?)\]", (ROOT / "docs" / "games.md").read_text(encoding="utf-8"))
    assert sorted(titles) == sorted(game.info.title for game in installed_games().values() if game.info.listed)


@pytest.mark.parametrize("page", ["README.md", "docs/scripts.md"])
def test_the_manuals_whole_scripts_pass_the_check(page):
    (script,) = re.findall(r'(?s)```python\n(""".*?)```', (ROOT / page).read_text(encoding="utf-8"))
    assert [*map(str, check(script, 1).problems)] == []
