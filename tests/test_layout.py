"""What import-linter cannot say without naming each game."""

import re
from pathlib import Path

from engines.core.registry import installed_games, outside_games

ROOT = Path(__file__).parent.parent


def test_a_cog_imports_no_engine_but_its_own():
    for file in ROOT.glob("cogs/*/**/*.py"):
        imported = set(re.findall(r"(?m)^\s*(?:from|import) engines\.(\w+)", file.read_text(encoding="utf-8")))
        assert imported <= {"core", file.relative_to(ROOT).parts[1]}, file


def test_a_games_folder_and_commands_bear_its_id(table):
    for id, game in installed_games().items():
        if id in outside_games():
            continue
        assert type(game).__module__ == f"engines.{id.replace('-', '_')}.game"
        assert table.bot.tree.get_command(id) or not (ROOT / "cogs" / id.replace("-", "_") / "cog.py").exists()
