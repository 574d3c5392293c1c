"""Finds the cogs. A game's folder has a `panel.py`; any folder may have a `cog.py` and a `cli.py`.

Another package's game has the same files beside its `game.py`.
"""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from importlib.resources import files
from types import ModuleType
from typing import TYPE_CHECKING

import click

from bot.base.command_caps import breaches
from bot.kit.files import InputFile
from bot.kit.panel import AnyPanel
from bot.kit.post import Post
from engines.core.names import pick
from engines.core.registry import Misfit, adapter_of, optional_module, outside_games, skipping
from engines.core.text.sheets import decode

if TYPE_CHECKING:
    from discord.ext.commands import AutoShardedBot


def cog_modules(name: str) -> Iterator[ModuleType]:
    for folder in sorted(found.name for found in pkgutil.iter_modules(importlib.import_module("cogs").__path__)):
        if module := optional_module(f"cogs.{folder}", name):
            yield module


def installed_panels() -> dict[str, AnyPanel]:
    outside = (importlib.import_module(f"{found.package}.panel") for found in outside_games().values())
    found = (getattr(module, "PANELS", None) or [module.PANEL] for module in (*cog_modules("panel"), *outside))
    return {panel.game.info.id: panel for panels in found for panel in panels}


def scripted_panel(source: str) -> AnyPanel:
    panel: AnyPanel = importlib.import_module(f"cogs.{adapter_of(source)}.panel").panel_for(source)
    return panel


def scripted_trial(source: str) -> tuple[bool, Post]:
    trial: tuple[bool, Post] = importlib.import_module("cogs.scripted.trial").trial(source)
    return trial


def starter_script() -> str:
    return (files("engines.scripted") / "starter.py.txt").read_text(encoding="utf-8")


def panel_or_script(text: str) -> AnyPanel:
    """The panel of an installed game, or of the script in a file."""
    if not text.lower().endswith(".py"):
        return find_panel(text, installed_panels())
    with InputFile().convert(text, None, None) as file:
        return scripted_panel(decode(file.read())[0])


async def add_outside_commands(bot: "AutoShardedBot") -> None:
    """Adds other packages' slash commands. A game whose own cannot be used is still played by buttons and DMs."""
    from bot.kit.cog import GameCog

    for id, outside in outside_games().items():
        with skipping(f"the slash commands of {id}", outside.package):
            if module := optional_module(outside.package, "cog"):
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
            theirs = list(getattr(optional_module(outside.package, "cli"), list_name, ()))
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
