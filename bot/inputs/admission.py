"""Every interaction passes the limiter here, whichever command or control it is for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.base.clock import stamp_of
from bot.base.network import NETWORK_ERRORS
from bot.delivery.reply import Reply
from bot.kit.post import Post
from engines.core import Refusal

if TYPE_CHECKING:
    from bot.client import Dealer


def _typed(data: object) -> Iterator[str]:
    """All that somebody typed, however deep in subcommands or a form's rows it is."""
    if isinstance(data, list):
        for part in data:
            yield from _typed(part)
    elif isinstance(data, dict):
        if isinstance(value := data.get("value"), str):
            yield value
        for key in ("options", "components", "component"):
            yield from _typed(data.get(key))


async def admits(interaction: "discord.Interaction[Dealer]") -> bool:
    """If not, the person has been told why. Keystrokes are counted apart, so that typing never uses up a move."""
    bot, suggesting = interaction.client, interaction.type is discord.InteractionType.autocomplete
    try:
        limiter = bot.keystrokes if suggesting else bot.limiter
        limiter.admit(interaction.user.id, stamp_of(interaction.id), *_typed(interaction.data))
    except Refusal as refusal:
        if suggesting:
            with suppress(*NETWORK_ERRORS):
                await interaction.response.autocomplete([])
        else:
            await Reply(interaction, 0).send([Post(f"❌ {refusal}")])
        return False
    return True


class GuardedTree(app_commands.CommandTree["Dealer"]):
    async def interaction_check(self, interaction: "discord.Interaction[Dealer]", /) -> bool:
        return await admits(interaction)
