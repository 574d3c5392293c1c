import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.base.clock import snowflake_at
from bot.base.network import NETWORK_ERRORS, describe
from bot.client import Dealer, DealerCog
from bot.inputs.interactions import Press
from bot.inputs.roll_call import resembles_answer
from bot.kit import Blank, Form, Post, plural
from bot.matches import attachments
from bot.matches.caller import Caller
from bot.matches.service import claim
from bot.store import StoreUnavailable, Transaction
from cogs.checkup import roll_call
from cogs.checkup.findings import report
from cogs.checkup.sweeping import sweep
from cogs.checkup.trial import FORM, MENU, Trial
from engines.core import Illegal

SAMPLE_FORM = Form(
    title="Check-up",
    verb="checkup-form",
    blanks=(Blank(label="Type anything", example="anything"),),
    files="Any file, if you like",
)
RollCallStep = Callable[[Transaction, Caller], Post]
logger = logging.getLogger(__name__)


def require_manager(caller: Caller) -> None:
    if caller.server is None or not caller.manages:
        raise Illegal("Only somebody with Manage Server can use `/checkup` and its controls, in that server.")


class Checkup(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self._busy: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """A server has one check-up or sweep at a time, or one would remove what another is using."""
        self.responder.verbs |= {
            "checkup": self._check_by_button,
            MENU.verb: self._menu_used,
            FORM.verb: self._open_form,
            SAMPLE_FORM.verb: self._form_sent,
            roll_call.BEGIN.verb: partial(self._manage_roll_call, roll_call.begin),
            roll_call.END.verb: partial(self._manage_roll_call, roll_call.end),
            roll_call.RESULTS.verb: self._show_roll_call,
            roll_call.HERE.verb: partial(self._change_roll_call, roll_call.press),
        }

    @app_commands.command(description="Try everything that a season needs in this server, and say what to mend")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.default_permissions(manage_guild=True)
    async def checkup(self, interaction: discord.Interaction) -> None:
        await self.responder.answer(interaction, lambda caller: self._check(interaction, caller))

    async def _check_by_button(self, press: Press) -> Post:
        assert press.interaction is not None
        return await self._check(press.interaction, press.caller)

    async def _check(self, interaction: discord.Interaction, caller: Caller) -> Post:
        require_manager(caller)
        guild = self.bot.get_guild(caller.server or 0)
        if guild is None or guild.unavailable:
            raise Illegal(
                "Dealer cannot see this server. It may be having an outage, or have only Dealer's commands and not "
                "the bot: `dealer invite` gives whoever runs it the link that adds both."
            )
        lock = self._busy.setdefault(guild.id, asyncio.Lock())
        if lock.locked():
            raise Illegal("A check-up is already running in this server. Try again when it has finished.")
        async with lock:
            findings = await Trial(self.bot, guild, interaction, caller).run()
        return replace(report(findings), rows=[MENU, [FORM, roll_call.BEGIN]])

    async def _menu_used(self, press: Press) -> Post:
        require_manager(press.caller)
        return Post("✅ **Menus**: your choice reached Dealer.")

    async def _open_form(self, press: Press) -> Form:
        require_manager(press.caller)
        return SAMPLE_FORM

    async def _form_sent(self, press: Press) -> Post:
        require_manager(press.caller)
        files = await attachments.fetch(press.files)
        return Post(f"✅ **Forms**: {plural(len(press.text), 'character')} and {plural(len(files), 'file')} arrived.")

    async def _change_roll_call(self, step: RollCallStep, press: Press) -> Post:
        def change(store: Transaction) -> Post:
            claim(store, press.caller)
            return step(store, press.caller)

        return await self.bot.database.write(change)

    async def _manage_roll_call(self, step: RollCallStep, press: Press) -> Post:
        require_manager(press.caller)
        return await self._change_roll_call(step, press)

    async def _show_roll_call(self, press: Press) -> Post:
        require_manager(press.caller)
        return replace(
            await self.bot.database.read(lambda store: roll_call.results(store, press.caller)), in_place=True
        )

    @commands.Cog.listener()
    async def on_chores(self) -> None:
        database, now = self.bot.database, self.bot.clock.now()
        with suppress(StoreUnavailable):
            for server in await database.read(lambda store: store.samples.servers()):
                if (guild := self.bot.get_guild(server)) and not guild.unavailable:
                    async with self._busy.setdefault(server, asyncio.Lock()):
                        for error in await sweep(self.bot, guild):
                            logger.warning("A check-up left something in server %s: %s", server, describe(error))
            await database.write(lambda store: roll_call.end_old(store, now))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Reads the answers that were sent while Dealer was away. Recovery reads only the DMs of seated players."""
        with suppress(StoreUnavailable):
            for user, since in (await self.bot.database.read(lambda store: store.roll_calls.awaited())).items():
                with suppress(*NETWORK_ERRORS):
                    channel = await self.bot.outbox.channel_of(user, direct=True)
                    async for message in channel.history(after=discord.Object(snowflake_at(since))):
                        if message.author.id == user and resembles_answer(user, message.content):
                            await self.bot.inbox.take(message)


COG = Checkup
