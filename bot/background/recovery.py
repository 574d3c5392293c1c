"""Coming back from downtime, so that nobody loses by it."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.background.scheduler import Scheduler
from bot.base.clock import milliseconds, stamp_of
from bot.base.network import NETWORK_ERRORS, describe
from bot.base.tasks import Tasks, backoff
from bot.delivery.outbox import Outbox
from bot.inputs.inbox import Inbox
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.store import StoreUnavailable, Transaction
from bot.store.matches import MatchRow
from engines.core import Refusal
from engines.core.options import DAY

logger = logging.getLogger(__name__)
BLIP = 2000
"""A connection that resumes within this many milliseconds has lost nothing: Discord replays the events in time."""


class Mailbox(NamedTuple):
    """Somebody's DMs or, with a server, a seat's room, and the time from which its messages matter."""

    target: int
    since: int
    server: int = 0


class Recovery:
    """Makes good a restart, a lost gateway connection, or a store that would not write."""

    def __init__(self, service: MatchService, scheduler: Scheduler, outbox: Outbox, inbox: Inbox, tasks: Tasks) -> None:
        self._service, self._scheduler, self._tasks = service, scheduler, tasks
        self._outbox, self._inbox = outbox, inbox
        self._deaf_since: dict[int, int] = {}
        self._owed = True
        self._recovering = False
        self._seated: dict[int, list[Mailbox]] = {}
        """For each match whose DMs have yet to be read: where its seats may have written."""
        self._reading: dict[int, asyncio.Task[None]] = {}
        scheduler.catch_up = self._catch_up

    def expect_shards(self, count: int) -> None:
        self._deaf_since |= dict.fromkeys(range(count), 0)

    def disconnected(self, shard: int) -> None:
        self._deaf_since.setdefault(shard, self._service.clock.now())
        self._scheduler.hold()

    def lost(self, shard: int) -> None:
        """Takes word that a shard has been deaf for nobody knows how long."""
        self._deaf_since[shard] = 0
        self._scheduler.hold()

    def connected(self, shard: int, *, resumed: bool) -> None:
        now = self._service.clock.now()
        if now - self._deaf_since.pop(shard, now) > BLIP or not resumed:
            self._owe()
        self._begin()

    def store_failed(self) -> None:
        self._scheduler.hold()
        self._owe()
        self._begin(delay=1)

    async def go_on_in(self, server: int) -> None:
        """Restarts the matches of a server that is back. Each one's deadlines are then watched again."""
        rows = await self._service.database.read(lambda store: store.matches.of_server(server, finished=0))
        await asyncio.gather(*(self._restart(row.id) for row in rows))
        await self._outbox.start()
        self._scheduler.expect(0)

    def _owe(self) -> None:
        self._owed = True
        self._service.note_downtime()

    def _begin(self, delay: float = 0) -> None:
        if not self._recovering and not self._deaf_since:
            self._recovering = True
            self._tasks.spawn(self._recover(delay))

    async def _recover(self, delay: float) -> None:
        failures = 0
        try:
            await asyncio.sleep(delay)
            while self._owed and not self._deaf_since:
                self._owed = False
                try:
                    self._seated, self._reading = await self._restart_matches(), {}
                    await self._outbox.start()
                except StoreUnavailable as error:
                    failures, self._owed = failures + 1, True
                    logger.error("The database cannot be written (%s). All clocks wait until it can.", error)
                    await asyncio.sleep(min(10, backoff(failures)))
        finally:
            self._recovering = False
        if self._deaf_since:
            self._owed = self._owed or bool(self._seated)
            return
        self._scheduler.release()
        for match in list(self._seated):
            await self._catch_up(match)

    async def _catch_up(self, match: int) -> None:
        """Reads the DMs of a match's seats. That takes minutes for all, so a match whose time is up goes first."""
        if match in self._seated:
            self._reading[match] = self._tasks.spawn(self._read_seats(self._seated.pop(match)))
        if reading := self._reading.get(match):
            await asyncio.wait([reading])
            if self._reading.get(match) is reading:
                del self._reading[match]

    async def _read_seats(self, seated: list[Mailbox]) -> None:
        await asyncio.gather(*(self._read(place) for place in seated))

    async def _restart(self, id: int) -> list[Mailbox]:
        try:
            return await self._service.change(id, None, lambda match: _seated(match.row) + self._rooms(match))
        except Refusal as refusal:
            logger.warning("Match %s cannot go on: %s", id, refusal)
            return []

    async def _restart_matches(self) -> dict[int, list[Mailbox]]:
        """Also lists the matches that ended shortly before the downtime, so that a DM for one gets its answer."""

        def find(store: Transaction) -> tuple[list[int], list[MatchRow]]:
            last_heard = stamp_of(store.directory.last_input())
            return store.matches.running(), store.matches.ended_since(last_heard - DAY * 1000)

        running, ended = await self._service.database.read(find)
        restarted = dict(zip(running, await asyncio.gather(*map(self._restart, running)), strict=True))
        return restarted | {row.id: _seated(row) for row in ended}

    def _rooms(self, match: Match) -> list[Mailbox]:
        row = match.row
        rooms = row.setup.rooms().values() if self._inbox.reads(match.store, row.server) else ()
        return [Mailbox(room, row.setup.started_at, row.server) for room in rooms if room]

    async def _read(self, place: Mailbox, failures: int = 0) -> None:
        await asyncio.sleep(failures and backoff(failures))
        try:
            with suppress(discord.Forbidden, discord.NotFound):
                channel = await self._outbox.channel_of(place.target, direct=not place.server)
                theirs = [message async for message in channel.history(limit=100) if not message.author.bot]
                for message in sorted(
                    theirs, key=lambda message: (message.edited_at or message.created_at, message.id)
                ):
                    if milliseconds(message.edited_at or message.created_at) < place.since or message.is_system():
                        continue
                    if place.server:
                        await self._inbox.overhear(message, place.server, missed=True)
                    else:
                        await self._inbox.take(message, missed=True)
        except StoreUnavailable:
            pass
        except NETWORK_ERRORS as error:
            logger.warning("The messages of %s could not be read: %s", place.target, describe(error))
            self._tasks.spawn(self._read(place, failures + 1))


def _seated(row: MatchRow) -> list[Mailbox]:
    return [Mailbox(user, row.setup.started_at) for user in row.setup.rooms()]
