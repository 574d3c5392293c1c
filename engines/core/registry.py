"""Finds the games: every folder beside this one whose `game.py` has a `GAME`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

import engines
from engines.core.contract import AnyGame


@cache
def installed_games() -> Mapping[str, AnyGame]:
    folders = [found.name for found in pkgutil.iter_modules(engines.__path__) if found.ispkg and found.name != "core"]
    games: list[AnyGame] = [importlib.import_module(f"engines.{folder}.game").GAME for folder in sorted(folders)]
    return {game.info.id: game for game in games}
