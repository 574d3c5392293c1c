"""Finds the cogs. A game's folder has a `panel.py`; any folder may have a `cog.py` and a `cli.py`."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Iterator, Mapping
from types import ModuleType

from bot.kit.panel import AnyPanel
from engines.core.names import pick


def cog_modules(name: str) -> Iterator[ModuleType]:
    for folder in sorted(found.name for found in pkgutil.iter_modules(importlib.import_module("cogs").__path__)):
        if importlib.util.find_spec(f"cogs.{folder}.{name}"):
            yield importlib.import_module(f"cogs.{folder}.{name}")


def installed_panels() -> dict[str, AnyPanel]:
    return {module.PANEL.game.info.id: module.PANEL for module in cog_modules("panel")}


def find_panel(text: str, panels: Mapping[str, AnyPanel]) -> AnyPanel:
    return panels[pick(text, {id: (id, panel.game.info.title) for id, panel in panels.items()}, "game")]
