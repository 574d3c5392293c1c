"""Finds the cogs. A game's folder has a `panel.py`; any folder may have a `cog.py` and a `cli.py`.

Another package's game has the same files beside its `game.py`.
"""

import importlib
import importlib.util
import pkgutil
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import TYPE_CHECKING

import click

from bot.base.command_caps import breaches
from bot.kit.panel import AnyPanel
from engines.core.names import pick
from engines.core.registry import Misfit, outside_games, skipping

if TYPE_CHECKING:
    from discord.ext.commands import AutoShardedBot


def _optional(package: str, name: str) -> ModuleType | None:
    return importlib.import_module(f"{package}.{name}") if importlib.util.find_spec(f"{package}.{name}") else None


def cog_modules(name: str) -> Iterator[ModuleType]:
    for folder in sorted(found.name for found in pkgutil.iter_modules(importlib.import_module("cogs").__path__)):
        if module := _optional(f"cogs.{folder}", name):
            yield module


def installed_panels() -> dict[str, AnyPanel]:
    outside = (importlib.import_module(f"{found.package}.panel") for found in outside_games().values())
    return {module.PANEL.game.info.id: module.PANEL for module in (*cog_modules("panel"), *outside)}


async def add_outside_commands(bot: "AutoShardedBot") -> None:
    """Adds other packages' slash commands. A game whose own cannot be used is still played by buttons and DMs."""
    from bot.kit.cog import GameCog

    for id, outside in outside_games().items():
        with skipping(f"the slash commands of {id}", outside.package):
            if module := _optional(outside.package, "cog"):
                cog = module.COG(bot)
                if not isinstance(cog, GameCog) or cog.app_command is None or cog.app_command.name != id:
                    raise Misfit("COG is not a GameCog whose group_name is the game's id")
                if faults := breaches([cog.app_command.to_dict(bot.tree)]):
                    raise Misfit("; ".join(faults))
                # discord.py tells cogs apart by their class's name, which another package may have chosen too.
                cog.__cog_name__ = f"{outside.package}.cog"
                await bot.add_cog(cog)


def cli_commands(list_name: str) -> dict[str, click.Command]:
    """The commands in the list of this name in each game's `cli.py`."""
    commands = {command.name: command for module in cog_modules("cli") for command in getattr(module, list_name, ())}
    for id, outside in outside_games().items():
        with skipping(f"the {list_name} of {id}", outside.package):
            theirs = list(getattr(_optional(outside.package, "cli"), list_name, ()))
            if not all(isinstance(command, click.Command) and command.name for command in theirs):
                raise Misfit("it holds something that is not a click command")
            if taken := [command.name for command in theirs if command.name in commands]:
                raise Misfit(f"another game has the command {taken[0]}")
            commands |= {command.name: command for command in theirs}
    return commands


def warm_up(panels: Mapping[str, AnyPanel]) -> None:
    for id, panel in panels.items():
        with skipping(f"the warm-up of {id}", type(panel).__module__.rpartition(".")[0]):
            panel.game.warm_up()


def find_panel(text: str, panels: Mapping[str, AnyPanel]) -> AnyPanel:
    return panels[pick(text, {id: (id, panel.game.info.title) for id, panel in panels.items()}, "game")]
