"""Keeps each season's rooms as planned, by syncing them again and again until nothing is left to do."""

import asyncio
import logging
from functools import partial

import discord

from bot.base.network import NETWORK_ERRORS, describe
from bot.base.tasks import Loops, Tasks
from bot.kit.post import Post
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.rooms.channels import Channels
from bot.rooms.sync import StoredRooms, Sync
from bot.store import StoreUnavailable

STUCK_AFTER = 8
"""Failed syncs in a row, about three minutes' worth, after which the host is told."""
STUCK = (
    "Discord has been failing Dealer's requests for some minutes, so some rooms are out of date. Dealer keeps trying."
)
MOST_TROUBLES = 3
logger = logging.getLogger(__name__)


class RoomsWorker:
    def __init__(self, client: discord.Client, service: MatchService, tasks: Tasks) -> None:
        self._client, self._service = client, service
        self._loops = Loops(tasks, self._try_sync)
        self.wake = self._loops.wake

    async def wake_server(self, server: int | None) -> None:
        """Wakes a server's seasons, or with None every server's."""
        for season in await self._service.database.read(lambda store: store.rooms.unsettled(server)):
            self.wake(season)

    async def tend(self, season: int, patience: float) -> bool:
        """Waits for the work. False if it is not finished in that time, or is to be tried again."""
        done, _ = await asyncio.wait([self.wake(season)], timeout=patience)
        return bool(done) and not self._loops.failures[season]

    async def _try_sync(self, season: int) -> bool:
        try:
            layout = await self._service.database.read(lambda store: store.rooms.layout(season))
            return layout is None or layout.stage == "draft" or await self._sync(season)
        except StoreUnavailable:
            return False

    async def _sync(self, season: int) -> bool:
        record = await self._service.look(season, None, StoredRooms.of)
        guild = self._client.get_guild(record.cast.roster.server)
        if guild is None or guild.unavailable:
            # Its return wakes the worker.
            return True
        try:
            channels = await Channels.survey(self._client, guild, record.rooms)
        except NETWORK_ERRORS as error:
            logger.warning("Season %s: Dealer could not list the channels: %s", season, describe(error))
            troubles, finished = [], False
        else:
            sync = Sync(self._service, record, channels, stale=lambda: season in self._loops.woken)
            await sync.run()
            troubles, finished = sync.troubles, not sync.interrupted
            if sync.made_any:
                # New roles have yet to be handed out and let in.
                self.wake(season)
        if not finished and self._loops.failures[season] >= STUCK_AFTER:
            troubles.append(STUCK)
        if season not in self._loops.woken and (finished or troubles):
            trouble = "\n".join(list(dict.fromkeys(troubles))[:MOST_TROUBLES])
            settled = record.cast.roster.over and not trouble
            if (trouble, settled) != (record.layout.trouble, record.layout.settled):
                await self._service.change(season, None, partial(_report, trouble, settled=settled))
        return finished


def _report(trouble: str, season: Match, *, settled: bool) -> None:
    if layout := season.store.rooms.layout(season.id):
        if trouble and trouble != layout.trouble:
            season.mail.host(Post(f"⚠ {trouble}\n`/room setup` tries again."))
        layout.trouble, layout.settled = trouble, settled
        season.store.rooms.save_layout(layout)
