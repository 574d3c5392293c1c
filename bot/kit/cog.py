"""The base of a game's slash commands."""

from typing import Protocol

import discord
from discord.ext import commands

OR_BUTTONS = "; leave out to use the buttons"
"""Ends the description of a command's option that `play_or_show` takes."""


class CommandRunner(Protocol):
    async def command(self, interaction: discord.Interaction, verb: str, text: str, *, game: str) -> None: ...


class RunsCommands(Protocol):
    @property
    def responder(self) -> CommandRunner: ...


class GameCog(commands.GroupCog):
    """A game's own slash commands. Name the group after the game's id; each command is then one line."""

    def __init__(self, bot: RunsCommands) -> None:
        self._responder = bot.responder

    async def play(self, interaction: discord.Interaction, text: str) -> None:
        """Plays `text` as a typed move."""
        await self._responder.command(interaction, "move", text, game=str(self.__cog_group_name__))

    async def show(self, interaction: discord.Interaction, screen: str, text: str = "") -> None:
        await self._responder.command(interaction, f".{screen}", text, game=str(self.__cog_group_name__))

    async def play_or_show(self, interaction: discord.Interaction, move: str | None, screen: str) -> None:
        """Plays a move that was given, and otherwise opens the screen that makes one."""
        await (self.play(interaction, move) if move else self.show(interaction, screen))
