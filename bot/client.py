"""The bot: connects the store, the matches and Discord."""

import asyncio
import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.background.absences import Absences
from bot.background.computers import Computers
from bot.background.generation import Generation
from bot.background.lapses import end_what_was_left
from bot.background.recovery import Recovery
from bot.background.scheduler import Scheduler
from bot.background.tidying import tidy
from bot.background.vigil import Vigil
from bot.base.clock import DiscordClock
from bot.base.limits import SIMULATED, Limits
from bot.base.network import NETWORK_ERRORS
from bot.base.tasks import Loops, Tasks
from bot.base.traffic import Traffic
from bot.catalogue import add_outside_commands, cog_modules, installed_panels, warm_up
from bot.delivery.outbox import Outbox
from bot.delivery.pace import Pace
from bot.delivery.tracing import tracer
from bot.inputs.admission import Admission
from bot.inputs.inbox import Inbox
from bot.inputs.interactions import Responder
from bot.inputs.tree import AnsweringTree, apologise
from bot.kit.panel import AnyPanel
from bot.matches.service import MatchService
from bot.rooms.threads import GameThreads
from bot.rooms.worker import RoomsWorker
from bot.seasons.parents import parent_of
from bot.store import Database, StoreUnavailable
from bot.store.changes import Changes

HEAD_START = 0.01
"""Seconds that replies have before the outbox competes with them."""
CHORES_EVERY = 6 * 3600
FAREWELL = 3
"""Seconds that work in hand is given to finish when Dealer is stopped."""


class Dealer(commands.AutoShardedBot):
    def __init__(
        self,
        database: str | PathLike[str],
        *,
        extra_games: Sequence[AnyPanel] = (),
        shard_count: int | None = None,
        read_chat: bool = False,
        limits: Limits = SIMULATED,
    ) -> None:
        self.clock = DiscordClock()
        self.pace = Pace()
        self.limits = limits
        self.traffic = Traffic(limits, lambda: self.pace.queue.waiting)
        self.admission = Admission(limits, self.traffic, self.clock)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=AnsweringTree,
            intents=discord.Intents(guilds=True, dm_messages=True, guild_messages=True, message_content=read_chat),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            shard_count=shard_count,
            http_trace=tracer(self.clock, self.pace),
        )
        self.tree.interaction_check = self.admission.admits  # type: ignore[method-assign]
        self.panels = installed_panels() | {panel.game.info.id: panel for panel in extra_games}
        self.database = Database(Path(database))
        self.matches = MatchService(self.database, self.clock, self.panels, parent_of, limits, self.traffic)
        self.responder = Responder(self.matches)
        self._watching: asyncio.Task[None] | None = None
        self._shards_expected = False

    async def setup_hook(self) -> None:
        await self.database.open()
        self.matches.note_downtime()
        self.background = Tasks()
        self.inbox = Inbox(self.matches, self.admission, self)
        self.outbox = Outbox(
            self, self.matches, self.background, self.pace, lambda: self.responder.give_way(HEAD_START)
        )
        self.scheduler = Scheduler(self.matches, self.background)
        self.traffic.on_busy = self.scheduler.set_busy
        self.generation = Generation(self.matches, self.background)
        self.computers = Computers(self.matches, self.scheduler, self.background)
        self.rooms = RoomsWorker(self, self.matches, self.background)
        self.threads = GameThreads(self, self.matches, self.background)
        self.recovery = Recovery(self.matches, self.scheduler, self.outbox, self.inbox, self.background)
        self.vigil = Vigil(self, self.clock, self.recovery, self.background)
        self.scheduler.make_sure = self.vigil.make_sure
        self.absences = Absences(self.matches, self.recovery)
        await self.absences.load()
        self._chores = Loops(self.background, self._do_chores)
        self.database.on_commit = self._after_commit
        self.database.on_failure = self.recovery.store_failed
        self._shards_expected = False
        if not self.cogs:
            await self.load_cogs()
        await asyncio.to_thread(warm_up, self.panels)
        await self._sync_commands()

    async def connect(self, *, reconnect: bool = True) -> None:
        self._watching = self.background.spawn(self.vigil.keep())
        await super().connect(reconnect=reconnect)

    def is_hosting(self) -> bool:
        """Whether Dealer hears Discord and can save."""
        return self.is_ready() and not self.scheduler.deaf

    async def load_cogs(self) -> None:
        for module in cog_modules("cog"):
            await self.add_cog(module.COG(self))
        await add_outside_commands(self)

    async def _sync_commands(self) -> None:
        """Sends the slash commands to Discord if they differ, since it allows only 200 creations a day."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, ours], sort_keys=True).encode()).hexdigest()
        if digest == await self.database.read(lambda store: store.directory.note("commands")):
            theirs = await self.tree.fetch_commands()
            if {command.name for command in theirs} == {command["name"] for command in ours}:
                return
        await self.tree.sync()
        await self.database.write(lambda store: store.directory.set_note("commands", digest))

    def _after_commit(self, changes: Changes) -> None:
        for target in changes.targets:
            self.outbox.wake(target)
        if changes.deadlines:
            self.scheduler.expect(min(changes.deadlines))
        for match in changes.thinkers:
            self.computers.wake(match)
        for parent in changes.parents:
            self.rooms.wake(parent)
        for match in changes.game_rooms:
            self.threads.wake(match)
        for match in changes.needy:
            self.generation.wake(match)

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()
        if hasattr(self, "recovery"):
            self.scheduler.hold()
            self.outbox.stop()
            await asyncio.gather(self.background.stop(FAREWELL), self.responder.finish(FAREWELL))
        await super().close()
        await self.database.close()

    async def __aexit__(self, *_: object) -> None:
        # discord.py skips `close` if it has begun closing by itself.
        await self.close()

    async def _do_chores(self, key: int) -> bool:
        self._chores.wake_in(key, CHORES_EVERY)
        self.dispatch("chores")
        with suppress(StoreUnavailable):
            await end_what_was_left(self, self.matches)
            await tidy(self.matches)
        return True

    async def on_ready(self) -> None:
        await self.absences.review(self.guilds)
        await self.threads.wake_all()
        self._chores.wake(0)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.absences.park(guild.id, removed=True)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.absences.park(guild.id, removed=False)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.absences.unpark(guild.id)

    on_guild_join = on_guild_available

    async def on_shard_connect(self, shard: int) -> None:
        if not self._shards_expected:
            self._shards_expected = True
            self.recovery.expect_shards(self.shard_count or 1)
        self.recovery.connected(shard, resumed=False)

    async def on_shard_resumed(self, shard: int) -> None:
        self.recovery.connected(shard, resumed=True)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.recovery.disconnected(shard)

    async def on_interaction(self, interaction: "discord.Interaction[Dealer]") -> None:
        controls = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        try:
            if interaction.type in controls and await self.admission.admits(interaction):
                await self.responder.control(interaction)
        except Exception as error:
            await apologise(interaction, error)

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system():
            return
        if message.guild:
            await self.inbox.overhear(message, message.guild.id)
        else:
            try:
                await self.inbox.take(message)
            except StoreUnavailable:
                with suppress(*NETWORK_ERRORS):
                    await message.channel.send(
                        "Dealer cannot save just now. It will read this again as soon as it can."
                    )

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.message.edited_at:
            await self.on_message(edit.message)


class DealerCog(commands.Cog):
    """The base of the cogs that belong to no game."""

    def __init__(self, bot: Dealer) -> None:
        self.bot = bot
        self.responder = bot.responder
