"""Holds every interaction to the limits on size and pace, before any command or control sees it."""

from collections.abc import Iterator
from contextlib import suppress

import discord

from bot.base.clock import stamp_of
from bot.base.limits import InputLimiter, Limits
from bot.base.network import NETWORK_ERRORS
from bot.delivery.reply import Reply
from bot.kit.post import Post
from engines.core import Refusal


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


class Admission:
    def __init__(self, limits: Limits) -> None:
        self.inputs, self._keystrokes = InputLimiter(limits.inputs_a_second), InputLimiter(limits.inputs_a_second)
        """Keystrokes are counted apart, so that typing never uses up a move."""

    async def admits(self, interaction: discord.Interaction) -> bool:
        """Whether an interaction may go on. If not, the person has been told why."""
        suggesting = interaction.type is discord.InteractionType.autocomplete
        try:
            limiter = self._keystrokes if suggesting else self.inputs
            limiter.admit(interaction.user.id, stamp_of(interaction.id), *_typed(interaction.data))
        except Refusal as refusal:
            with suppress(*NETWORK_ERRORS):
                post = Post(f"❌ {refusal}")
                await (interaction.response.autocomplete([]) if suggesting else Reply(interaction, 0).send([post]))
            return False
        return True
