"""Answering an interaction: privately, and within Discord's 3 seconds whatever the work takes."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord

from bot.base.network import NETWORK_ERRORS, cause, code_of, describe
from bot.delivery import wire
from bot.kit.post import Form, Post, joined

PATIENCE = 1.5
"""Seconds from Discord's stamp until the press is acknowledged with "thinking…"."""
QUICK_UPLOAD = 150_000
"""Bytes that take a second or so on a slow line. The 3 seconds include the upload, so more is acknowledged first."""
INVALID, ALREADY_ANSWERED = 50035, 40060
FAULT = "Dealer hit a fault while answering. `/me` shows what stands."
logger = logging.getLogger(__name__)


class Reply:
    def __init__(self, interaction: discord.Interaction, age: float) -> None:
        self._interaction = interaction
        self._private = interaction.guild_id is not None
        self._deferring: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(max(0.25, PATIENCE - age), self._defer)

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge(thinking=True))

    async def _acknowledge(self, *, thinking: bool) -> bool:
        try:
            await self._interaction.response.defer(ephemeral=self._private and thinking, thinking=thinking)
        except NETWORK_ERRORS as error:
            logger.warning("A press could not be acknowledged: %s", describe(error))
            return False
        return True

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
            await self._lost("A form", error)
        return True

    async def acknowledge(self) -> bool:
        """Answers a press with nothing to see. False if Discord did not take that."""
        await self.stop_waiting()
        return await (self.send([Post("✅ Accepted.")]) if self._deferring else self._acknowledge(thinking=False))

    async def send(self, posts: Iterable[Post]) -> bool:
        """Sends the answer once. False if Discord did not take it."""
        try:
            for post in joined(posts):
                for message in post.messages():
                    await self._send(message)
        except NETWORK_ERRORS as error:
            await self._lost("A private reply", error)
            return False
        return True

    async def _lost(self, what: str, error: Exception) -> None:
        """If it was the content that Discord refused, plain words may still get through."""
        code = code_of(error)
        logger.log(logging.ERROR if code == INVALID else logging.WARNING, "%s was lost: %s", what, describe(error))
        if cause(error) or (getattr(error, "status", 0) in (400, 413) and code != ALREADY_ANSWERED):
            text = f"⚠ Dealer got that, but Discord refused its answer (error {code}). {cause(error)}"
            with suppress(*NETWORK_ERRORS):
                await self._send(Post(text.strip()).with_lines("`/me` shows what stands."))

    async def _send(self, message: Post) -> None:
        interaction, files = self._interaction, await wire.attachments(message)
        await self.stop_waiting()
        parts: dict[str, Any] = {"content": message.text, "allowed_mentions": discord.AllowedMentions.none()}
        source = interaction.message
        own = source and (source.flags.ephemeral or (not self._private and source.interaction_metadata is not None))
        in_place = message.in_place and own and not interaction.response.is_done()
        if wire.size(files) > QUICK_UPLOAD and not interaction.response.is_done():
            await interaction.response.defer(ephemeral=self._private and not in_place, thinking=not in_place)
        if in_place:
            done = interaction.response.is_done()
            edit = interaction.edit_original_response if done else interaction.response.edit_message
            await edit(attachments=files, view=wire.view(message), **parts)
            return
        parts |= ({"files": files} if files else {}) | ({"view": wire.view(message)} if message.rows else {})
        if interaction.response.is_done():
            await interaction.followup.send(ephemeral=self._private, **parts)
        else:
            await interaction.response.send_message(ephemeral=self._private, **parts)
