"""The slash commands, with an answer for whatever goes wrong before or outside a command's own code."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.base.network import NETWORK_ERRORS
from bot.delivery.reply import FAULT, Reply
from bot.kit.post import Post
from engines.core import Refusal

logger = logging.getLogger(__name__)


class AnsweringTree(app_commands.CommandTree[Any]):
    async def _call(self, interaction: discord.Interaction) -> None:
        await super()._call(interaction)
        # discord.py only logs what an autocomplete raises, and has no hook for it.
        if interaction.type is discord.InteractionType.autocomplete and not interaction.response.is_done():
            await _answer(interaction, FAULT)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await apologise(interaction, getattr(error, "original", error))


async def apologise(interaction: discord.Interaction, error: Exception) -> None:
    """Answers an interaction whose handling raised."""
    match error:
        case Refusal():
            text = str(error)
        case app_commands.TransformerError(type=discord.AppCommandOptionType.channel):
            text = (
                f"Dealer cannot use <#{error.value.id}> for that, so nothing was changed. "
                "It must be a text channel that Dealer can see."
            )
        case app_commands.TransformerError():
            text = "Dealer could not read one of that command's options, so nothing was changed. Choose it again."
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            text = "That command has changed, so nothing was done. Restart Discord to get the new one."
        case _:
            logger.error("An interaction could not be answered", exc_info=error)
            text = FAULT
    await _answer(interaction, text)


async def _answer(interaction: discord.Interaction, text: str) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        with suppress(*NETWORK_ERRORS):
            await interaction.response.autocomplete([])
    else:
        await Reply(interaction, 0).send([Post(f"❌ {text}")])
