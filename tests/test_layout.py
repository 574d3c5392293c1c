"""What import-linter cannot say without naming each game."""

import ast
import re
from collections import Counter
from pathlib import Path

from engines.core.registry import installed_games, outside_games

ROOT = Path(__file__).parent.parent


def test_a_cog_imports_no_engine_but_its_own():
    for file in ROOT.glob("cogs/*/**/*.py"):
        imported = set(re.findall(r"(?m)^\s*(?:from|import) engines\.(\w+)", file.read_text(encoding="utf-8")))
        assert imported <= {"core", file.relative_to(ROOT).parts[1]}, file


def test_a_games_folder_and_commands_bear_its_id(table):
    for id, game in installed_games().items():
        if id in outside_games() or game.script:
            continue
        assert type(game).__module__ == f"engines.{id.replace('-', '_')}.game"
        assert table.bot.tree.get_command(id) or not (ROOT / "cogs" / id.replace("-", "_") / "cog.py").exists()


def test_the_top_of_the_runtime_stays_small():
    assert len([path for path in (ROOT / "bot").iterdir() if path.is_file()]) <= 6


def test_only_the_seasons_own_files_know_of_seasons_by_name():
    """Others may speak of one to people, but no name or bare word of theirs can tell it from another parent."""
    own = ("bot/seasons", "bot/rooms", "bot/store/rooms", "bot/cli/erasure", "cogs/season", "cogs/room", "cogs/stats")
    own += ("engines/season", "engines/core/running/series", "engines/core/nouns")
    for file in (file for top in ("bot", "cogs", "engines") for file in ROOT.glob(f"{top}/**/*.py")):
        if not file.relative_to(ROOT).as_posix().startswith(own):
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                word = getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "value", None)
                assert not re.fullmatch(r"(?i)[a-z_]*season[a-z_]*", word if isinstance(word, str) else ""), (
                    file,
                    word,
                )


def test_no_two_classes_of_the_runtime_share_a_name():
    files = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("engines/core/**/*.py")]
    names = Counter(
        name for file in files for name in re.findall(r"(?m)^class (\w+)", file.read_text(encoding="utf-8"))
    )
    assert [name for name, count in names.items() if count > 1] == []
