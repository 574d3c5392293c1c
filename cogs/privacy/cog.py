import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.background import retention
from bot.base.limits import TIDY_DAYS
from bot.base.network import NETWORK_ERRORS, describe
from bot.client import Dealer, DealerCog
from bot.inputs.interactions import Press
from bot.kit import Button, Post
from bot.matches.caller import Caller
from bot.store import StoreUnavailable, Transaction
from bot.store.privacy import ErasureRequest, Subject
from bot.store.upkeep import BACKUP_DAYS
from engines.core import Illegal

POLICY = f"""\
## What Dealer keeps
- Your Discord id and names, your moves with their text and files, your garnets and results, and the messages that \
Dealer sends in your matches and to you.
- A server's settings, its hosts' uploads, and the ids and names of the channels and roles that Dealer keeps for it.
- Of your DMs to Dealer, the moves, and any that it quotes back to you. It keeps no chat.

It is all in one database, on the machine of whoever runs this bot, who can read it. It is sent only to Discord.
### For how long
- A server's data is erased **{retention.KEPT_DAYS} days** after Dealer is removed from it. An outage does not count, \
nor does a day on which Dealer does not run.
- Its copies of a match's messages go **{TIDY_DAYS} days** after the match has ended.
- Otherwise it stays, for `/stats` and replays, until it is erased on request. So does practice by DM.
- Daily backups hold erased data until Dealer has run for **{BACKUP_DAYS} more days**. Whoever runs it may keep \
other copies.

Messages that are already on Discord are not deleted."""
EFFECTS: dict[Subject, str] = {
    "person": "Your id and names will be taken out of every match, in every server, and your records will go. "
    "Your moves stay, with any text and files in them, so that the others' results can still be checked. "
    "It can be done once you have no seat in, and do not host, an open match.",
    "server": "This server's settings and all its matches and seasons will go, even those in play.",
}
MOST_SERVERS = 2
"""The requests about servers that one person can have waiting."""
logger = logging.getLogger(__name__)


def subject_of(kind: Subject, caller: Caller) -> int:
    if kind == "person":
        return caller.user
    if caller.server is None or not caller.manages:
        raise Illegal("Only somebody with Manage Server can ask that, and only in that server.")
    return caller.server


def notice(request: ErasureRequest) -> str:
    whose = "their own data" if request.kind == "person" else "the data of a server that they manage"
    asker = f"<@{request.asker}>" if request.asker else "Somebody"
    return (
        f"{asker} has asked you, as the one who runs this bot, to erase {whose}. On Dealer's machine, run:\n"
        f"```\n{request.command}\n```\n-# `dealer doctor` lists the requests that are waiting."
    )


class Privacy(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self._telling = asyncio.Lock()
        for kind in EFFECTS:
            self.responder.verbs[f"erase-{kind}?"] = partial(self._confirm, kind)
            self.responder.verbs[f"erase-{kind}"] = partial(self._request, kind)

    @app_commands.command(description="What Dealer keeps about you, for how long, and how to have it erased")
    async def privacy(self, interaction: discord.Interaction) -> None:
        buttons = [Button.command("Ask to erase my data", "erase-person?")]
        if interaction.guild_id and interaction.permissions.manage_guild:
            buttons.append(Button.command("Ask to erase this server's data", "erase-server?"))
        await self.responder.say(interaction, Post(POLICY, rows=[buttons]))

    async def _confirm(self, kind: Subject, press: Press) -> Post:
        subject_of(kind, press.caller)
        send = Button.command("Yes, send the request", f"erase-{kind}", style="danger")
        return Post(f"{EFFECTS[kind]}\nWhoever runs this bot does the erasing, and it cannot be undone.", rows=[[send]])

    async def _request(self, kind: Subject, press: Press) -> Post:
        caller = press.caller
        request = ErasureRequest(kind, subject_of(kind, caller), caller.user, caller.at)

        def add(store: Transaction) -> ErasureRequest | None:
            if earlier := store.erasure_requests.get(kind, request.subject):
                return earlier
            theirs = [
                each for each in store.erasure_requests.waiting() if (each.kind, each.asker) == (kind, caller.user)
            ]
            if len(theirs) >= MOST_SERVERS:
                raise Illegal(
                    f"You have {MOST_SERVERS} such requests waiting, which is the most. Ask when one is done, or "
                    f"remove Dealer from this server: its data then goes after {retention.KEPT_DAYS} days."
                )
            store.erasure_requests.add(request)
            return None

        if earlier := await self.bot.database.write(add):
            opening, told = f"That was asked for on <t:{earlier.asked // 1000}:D>, and is still waiting.", earlier.told
        else:
            opening, told = "✅ Your request is stored.", await self._tell_owner(request)
        return Post(opening).with_lines(
            "Whoever runs this bot has been sent a DM about it."
            if told
            else "A DM to whoever runs this bot has not arrived yet. Dealer keeps trying, and lists it for them."
        )

    async def _tell_owner(self, request: ErasureRequest) -> bool:
        """Sends the DM past the outbox, which would keep a copy of the id that is to be erased."""
        database = self.bot.database
        try:
            async with self._telling:
                stored = await database.read(lambda store: store.erasure_requests.get(request.kind, request.subject))
                if stored and not stored.told:
                    application = await self.bot.application_info()
                    owner = (application.team and application.team.owner_id) or application.owner.id
                    await (await self.bot.outbox.channel_of(owner, direct=True)).send(notice(stored))
                    await database.write(lambda store: store.erasure_requests.set_told(request))
        except (*NETWORK_ERRORS, StoreUnavailable) as error:
            logger.warning("A request for erasure waits; see `dealer doctor`. Its DM failed: %s", describe(error))
            return False
        return True

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def note_server(self, guild: discord.Guild) -> None:
        with suppress(StoreUnavailable):
            await retention.note_membership(self.bot, self.bot.matches, [guild.id])

    @commands.Cog.listener()
    async def on_chores(self) -> None:
        with suppress(StoreUnavailable):
            await retention.erase_departed_servers(self.bot, self.bot.matches)
            for request in await self.bot.database.read(lambda store: store.erasure_requests.waiting()):
                if not request.told and not await self._tell_owner(request):
                    return


COG = Privacy
