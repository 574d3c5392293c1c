"""Holds every input to the limits on size, pace and load, before any command or control sees it."""

from collections.abc import Iterator
from contextlib import suppress

import discord

from bot.base.clock import DiscordClock, stamp_of
from bot.base.limits import InputLimiter, Limits
from bot.base.network import NETWORK_ERRORS
from bot.base.shares import SHARE, Share
from bot.base.traffic import BUSY, Traffic
from bot.delivery.reply import Reply
from bot.kit.post import Post
from engines.core import Illegal, Refusal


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
    def __init__(self, limits: Limits, traffic: Traffic, clock: DiscordClock) -> None:
        self._traffic, self._clock = traffic, clock
        self._inputs, self._keystrokes = InputLimiter(limits), InputLimiter(limits)
        """Keystrokes are counted apart, so that typing never uses up a move."""

    def admit(self, server: int | None, user: int, at: int, *texts: str, missed: bool = False) -> None:
        """Admits an input, and gives the running task its sender's share. One that Dealer `missed` is no new load."""
        self._inputs.admit(user, at, *texts)
        if not missed:
            self._traffic.take(user, at, self._clock.now())
        SHARE.set(Share(server or 0, user, spare=True, asked=True))

    async def admits(self, interaction: discord.Interaction) -> bool:
        """Whether an interaction may go on. If not, the person has been told why."""
        suggesting = interaction.type is discord.InteractionType.autocomplete
        user, at, texts = interaction.user.id, stamp_of(interaction.id), _typed(interaction.data)
        try:
            if not suggesting:
                self.admit(interaction.guild_id, user, at, *texts)
            elif self._traffic.busy:
                raise Illegal(BUSY)
            else:
                self._keystrokes.admit(user, at, *texts)
        except Refusal as refusal:
            with suppress(*NETWORK_ERRORS):
                post = Post(f"❌ {refusal}")
                await (interaction.response.autocomplete([]) if suggesting else Reply(interaction, 0).send([post]))
            return False
        return True
