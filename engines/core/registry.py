"""Finds the games: the `GAME` or `GAMES` in each neighbouring folder's `game.py`, and those of other packages."""

import importlib
import importlib.util
import logging
import pkgutil
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from types import ModuleType

import engines
from engines.core.contract import AnyGame, Game
from engines.core.nouns import GameInfo
from engines.core.seating import usual_table

GROUP = "dealer.games"
logger = logging.getLogger(__name__)


class Misfit(Exception):
    """Something from another package that Dealer cannot use."""


@dataclass(frozen=True)
class OutsideGame:
    game: AnyGame
    package: str


@contextmanager
def skipping(what: str, package: str) -> Iterator[None]:
    """Logs whatever goes wrong in another package's code, and goes on without it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, Misfit) else f"{type(error).__name__}: {error}"
        logger.error("Skipped %s from the package %s: %s", what, package, cause)


@cache
def _own_games() -> Mapping[str, AnyGame]:
    folders = [found.name for found in pkgutil.iter_modules(engines.__path__) if found.ispkg and found.name != "core"]
    modules = [importlib.import_module(f"engines.{folder}.game") for folder in sorted(folders)]
    return {game.info.id: game for module in modules for game in getattr(module, "GAMES", None) or [module.GAME]}


def adapter_of(source: str) -> str:
    """The folder whose code makes a game of this source. A custom game's is JSON, and any other is a script."""
    return "custom" if source.startswith("{") else "scripted"


def scripted_game(source: str) -> AnyGame:
    game: AnyGame = importlib.import_module(f"engines.{adapter_of(source)}.game").adapt(source)
    return game


@cache
def outside_games() -> Mapping[str, OutsideGame]:
    points: list[EntryPoint] = []
    with skipping("all outside games", "metadata"):
        points = sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value))
    claims, found = Counter([*_own_games(), *(point.name for point in points)]), {}
    for point in points:
        with skipping(f"the game {point.name}", point.value):
            # Neither rival is taken: a stored match must not go on under another package's rules.
            if claims[point.name] > 1:
                raise Misfit("another game has that id")
            found[point.name] = OutsideGame(_load(point), point.value)
    return found


def _load(point: EntryPoint) -> AnyGame:
    if not re.fullmatch(r"[a-z0-9-]{1,32}", point.name):
        raise Misfit("an id is up to 32 small letters, digits and hyphens")
    if ":" in point.value:
        raise Misfit("the entry point must name a package, with no colon")
    game = importlib.import_module(f"{point.value}.game").GAME
    if not isinstance(game, Game):
        raise Misfit("GAME is not an instance of a Game")
    if game.info.id != point.name:
        raise Misfit(f"its GameInfo has the id {game.info.id}, which is not the entry point's name")
    if not game.info.listed:
        raise Misfit("its kind must be main, death or final")
    # Every lobby needs these two, so a game without them fails here and not in front of a host.
    game.options_type()
    usual_table(game.info)
    # A season chooses from the installed games, so one that cannot be shown must not count as installed.
    panel = importlib.import_module(f"{point.value}.panel").PANEL
    if isinstance(panel, type) or not isinstance(getattr(panel, "game", None), type(game)):
        raise Misfit("PANEL is not an instance of a Panel for its GAME")
    if not panel.rules.strip():
        raise Misfit("its rules.md is empty")
    return game


def installed_games() -> Mapping[str, AnyGame]:
    return {**_own_games(), **{id: outside.game for id, outside in outside_games().items()}}


def playable_games() -> tuple[GameInfo, ...]:
    """The installed games that a parent can ask for."""
    return tuple(game.info for game in installed_games().values() if not game.info.is_parent)


def optional_module(package: str, name: str) -> ModuleType | None:
    found = package and importlib.util.find_spec(f"{package}.{name}")
    return importlib.import_module(f"{package}.{name}") if found else None


_remembered = cache(optional_module)


def module_beside(thing: object, name: str) -> ModuleType | None:
    """An optional module in the folder of a game or panel. It is loaded only when it is first wanted."""
    return _remembered(type(thing).__module__.rpartition(".")[0], name)
