"""Writes docs/commands.md from the bot's command tree: `python -m tests.support.reference`."""

import asyncio
from pathlib import Path

from discord import app_commands

from bot import create_bot
from engines.core.registry import outside_games

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
OPENING = """\
# Slash commands

Options in [brackets] can be left out. This page is made from the bot's own commands, by
`.venv/bin/python -m tests.support.reference`. The command line is in [running.md](running.md#the-command-line).
"""


def _row(command):
    options = (each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
    return f"| `{' '.join([f'/{command.qualified_name}', *options])}` | {command.description} |"


def _section(heading, commands):
    return "\n".join([f"## {heading}", "", "| command | does |", "|---|---|", *map(_row, commands), ""])


def reference(bot):
    """The common commands come before the games' own."""
    tops = sorted(
        (top for top in bot.tree.get_commands() if top.name not in outside_games()),
        key=lambda top: (top.name in bot.panels and bot.panels[top.name].game.info.kind != "season", top.name),
    )
    groups = [top for top in tops if isinstance(top, app_commands.Group)]
    sections = [_section("Anywhere", [top for top in tops if top not in groups])]
    return "\n".join([OPENING, *sections, *(_section(f"/{group.name}", group.commands) for group in groups)])


if __name__ == "__main__":
    bot = create_bot(database="unused.db")
    asyncio.run(bot.load_cogs())
    PAGE.write_text(reference(bot), encoding="utf-8")
