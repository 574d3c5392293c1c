"""Tells when somebody has sent a thing again only because Discord said that it had failed."""

from typing import NamedTuple

import discord
from cachetools import FIFOCache

from bot.base.clock import stamp_of

TIME_TO_ANSWER = 3000
"""Milliseconds after which Discord shows an interaction as failed. A resumed connection delivers it all the same."""


class _Overdue(NamedTuple):
    what: object
    failed: int
    heard: int


class Repeats:
    def __init__(self) -> None:
        self._overdue: FIFOCache[int, _Overdue] = FIFOCache(10_000)
        """Each user's last interaction, if it came too late to be answered."""

    def is_one(self, interaction: discord.Interaction, now: int) -> bool:
        """Whether this is its sender's last one over again, sent after that had failed and before Dealer heard it."""
        user, at = interaction.user.id, stamp_of(interaction.id)
        what, last = (interaction.channel_id, interaction.data), self._overdue.pop(user, None)
        if last and last.what == what and last.failed < at <= last.heard:
            self._overdue[user] = last
            return True
        if now - at > TIME_TO_ANSWER:
            self._overdue[user] = _Overdue(what, at + TIME_TO_ANSWER, now)
        return False
