"""The worker that keeps each season's rooms as planned: one round at a time, and again until nothing is left."""

import asyncio
import logging
from functools import partial

import discord

from bot.base.network import NETWORK_ERRORS, describe
from bot.base.tasks import Tasks, backoff
from bot.kit.post import Post
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.rooms.channels import Channels
from bot.rooms.sync import StoredRooms, Sync
from bot.store import StoreUnavailable

STUCK_AFTER = 8
"""Failed rounds in a row, about three minutes' worth, after which the host is told."""
STUCK = (
    "Discord has been failing Dealer's requests for some minutes, so some rooms are out of date. Dealer keeps trying."
)
MOST_TROUBLES = 3
logger = logging.getLogger(__name__)


class RoomsWorker:
    def __init__(self, client: discord.Client, service: MatchService, tasks: Tasks) -> None:
        self._client, self._service, self.tasks = client, service, tasks
        self._woken: dict[int, bool] = {}
        """The seasons being worked on, and whether each has changed since its round began."""
        self._waiting: dict[int, list[asyncio.Future[bool]]] = {}
        self._failures: dict[int, int] = {}
        self._retries: dict[int, asyncio.TimerHandle] = {}

    async def wake_server(self, server: int | None) -> None:
        """None means every server."""
        for season in await self._service.database.read(lambda store: store.rooms.unsettled(server)):
            self.wake(season)

    def wake(self, season: int) -> None:
        if retry := self._retries.pop(season, None):
            retry.cancel()
        if season not in self._woken:
            self.tasks.spawn(self._work(season))
        self._woken[season] = True

    async def tend(self, season: int, patience: float) -> bool:
        """Waits for the work. False if it is not finished in that time, or is to be tried again."""
        finished: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(season, []).append(finished)
        self.wake(season)
        await asyncio.wait([finished], timeout=patience)
        return finished.done() and finished.result()

    async def _work(self, season: int) -> None:
        finished = False
        try:
            while self._woken[season]:
                self._woken[season] = finished = False
                finished = await self._try_round(season)
            if finished:
                self._failures.pop(season, None)
            else:
                self._failures[season] = self._failures.get(season, 0) + 1
                wait = backoff(self._failures[season])
                self._retries[season] = asyncio.get_running_loop().call_later(wait, self.wake, season)
        finally:
            del self._woken[season]
            for waiter in self._waiting.pop(season, ()):
                waiter.set_result(finished)

    async def _try_round(self, season: int) -> bool:
        try:
            layout = await self._service.database.read(lambda store: store.rooms.layout(season))
            return layout is None or layout.stage == "draft" or await self._round(season)
        except StoreUnavailable:
            return False

    async def _round(self, season: int) -> bool:
        record = await self._service.look(season, None, StoredRooms.of)
        guild = self._client.get_guild(record.cast.roster.server)
        if guild is None or guild.unavailable:
            # Its return wakes the worker.
            return True
        try:
            channels = await Channels.survey(self._client, guild)
        except NETWORK_ERRORS as error:
            logger.warning("Season %s: Dealer could not list the channels: %s", season, describe(error))
            troubles, finished = [], False
        else:
            round = Sync(self._service, record, channels, stale=lambda: self._woken[season])
            await round.run()
            troubles, finished = round.troubles, not round.interrupted
            # New roles have yet to be handed out and let in.
            self._woken[season] |= round.made_any
        if not finished and self._failures.get(season, 0) >= STUCK_AFTER:
            troubles.append(STUCK)
        if not self._woken[season] and (finished or troubles):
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
