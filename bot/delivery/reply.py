"""Answering an interaction: privately, and within Discord's 3 seconds whatever the work takes."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any

import discord

from bot.base.network import NETWORK_ERRORS, describe
from bot.delivery import wire
from bot.kit.post import Form, Post, joined

PATIENCE = 1.5
"""Seconds from Discord's stamp until the press is acknowledged with "thinking…"."""
logger = logging.getLogger(__name__)


class Reply:
    def __init__(self, interaction: discord.Interaction, age: float) -> None:
        self._interaction = interaction
        self._private = interaction.guild_id is not None
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(max(0.25, PATIENCE - age), self._defer)

    def _defer(self) -> None:
        async def defer() -> None:
            try:
                await self._interaction.response.defer(ephemeral=self._private, thinking=True)
            except NETWORK_ERRORS as error:
                logger.warning("A press could not be acknowledged: %s", describe(error))

        self._deferring = asyncio.create_task(defer())

    async def stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def open(self, form: Form) -> bool:
        """Opens a form. False if it is too late for one, or this is itself the answer to one."""
        await self.stop_waiting()
        if self._deferring or self._interaction.type is discord.InteractionType.modal_submit:
            return False
        try:
            await self._interaction.response.send_modal(wire.modal(form, self._interaction.id >> 22))
        except NETWORK_ERRORS as error:
            logger.warning("A form was lost: %s", describe(error))
        return True

    async def acknowledge(self) -> None:
        """Answers a press with nothing to see."""
        await self.stop_waiting()
        if self._deferring:
            await self.send([Post("✅ Accepted.")])
            return
        try:
            await self._interaction.response.defer()
        except NETWORK_ERRORS as error:
            logger.warning("A press could not be acknowledged: %s", describe(error))

    async def send(self, posts: Iterable[Post]) -> bool:
        """Sends the answer once. False if Discord did not take it."""
        try:
            for post in joined(posts):
                for message in post.messages():
                    await self._send(message)
        except NETWORK_ERRORS as error:
            rejected = isinstance(error, discord.HTTPException) and error.code == 50035
            logger.log(logging.ERROR if rejected else logging.WARNING, "A private reply was lost: %s", describe(error))
            return False
        return True

    async def _send(self, message: Post) -> None:
        interaction, files = self._interaction, await wire.attachments(message)
        await self.stop_waiting()
        parts: dict[str, Any] = {"content": message.text, "allowed_mentions": discord.AllowedMentions.none()}
        source = interaction.message
        own = source and (source.flags.ephemeral or (not self._private and source.interaction_metadata is not None))
        if message.in_place and own and not interaction.response.is_done():
            await interaction.response.edit_message(attachments=files, view=wire.view(message), **parts)
            return
        parts |= ({"files": files} if files else {}) | ({"view": wire.view(message)} if message.rows else {})
        if interaction.response.is_done():
            await interaction.followup.send(ephemeral=self._private, **parts)
        else:
            await interaction.response.send_message(ephemeral=self._private, **parts)
