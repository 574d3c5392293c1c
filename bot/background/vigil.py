"""Notices the downtime that nothing reports: a machine that slept, a clock that jumped, a socket that fell silent."""

import asyncio
import logging
import time
from contextlib import suppress
from itertools import count

import discord
from discord.gateway import DiscordWebSocket

from bot.background.recovery import Recovery
from bot.base.clock import DiscordClock
from bot.base.network import NETWORK_ERRORS
from bot.base.tasks import Tasks, backoff
from engines.core.running.clocks import IN_FLIGHT

logger = logging.getLogger(__name__)
PULSE = 1
GAP = 5
"""Seconds by which a pulse may be off, or that Discord may take to answer, before that is downtime."""
GLANCE = 0.01
THIS_MACHINE = -1
"""Stands beside the shards, as one more thing that has to be back before the clocks go on."""
RESUMABLE = 4000


class Vigil:
    def __init__(
        self, client: discord.AutoShardedClient, clock: DiscordClock, recovery: Recovery, tasks: Tasks
    ) -> None:
        self._client, self._clock, self._recovery, self._tasks = client, clock, recovery, tasks
        self._last_pulse: int | None = None
        self._waking: asyncio.Task[None] | None = None
        self._sounding = asyncio.Lock()

    async def keep(self) -> None:
        """Runs for as long as there is a real gateway connection. A simulated one needs no watching."""
        self._last_pulse = self._clock.local()
        while True:
            await asyncio.sleep(PULSE)
            self._feel_pulse()
            if not self._sounding.locked():
                self._tasks.spawn(self._sound(None))

    async def make_sure(self) -> None:
        """Returns once all that was sent up to a deadline just passed has been heard, or the clocks are held."""
        if self._last_pulse is not None:
            self._feel_pulse()
            await self._sound(IN_FLIGHT / 1000)

    def _feel_pulse(self) -> None:
        """Goes by the wall clock, since the monotonic one runs through sleep on some systems and not on others."""
        before, self._last_pulse = self._last_pulse or 0, self._clock.local()
        if abs(gap := (self._last_pulse - before) / 1000) > PULSE + GAP:
            logger.warning("This machine slept, stalled or had its clock moved, by %.0f s. That is downtime.", gap)
            self._recovery.lost(THIS_MACHINE)
            if self._waking:
                self._waking.cancel()
            self._waking = self._tasks.spawn(self._wake())

    async def _wake(self) -> None:
        """Learns Discord's time again, from the date on any answer, and tries the sockets."""
        for failures in count(1):
            self._clock.has_stamps = False
            with suppress(*NETWORK_ERRORS):
                async with asyncio.timeout(GAP):
                    await self._client.application_info()
                break
            await asyncio.sleep(min(GAP, backoff(failures)))
        await self._sound(0)
        self._recovery.connected(THIS_MACHINE, resumed=False)

    async def _sound(self, quiet: float | None) -> None:
        """Tries each socket that has been quiet for that many seconds, or with None has missed a heartbeat."""
        async with self._sounding:
            shards = self._client.shards.items()
            await asyncio.gather(*(self._sound_shard(id, shard._parent.ws, quiet) for id, shard in shards))

    async def _sound_shard(self, shard: int, socket: DiscordWebSocket, quiet: float | None) -> None:
        # discord.py has no public word of a socket's last frame, and by itself waits a minute for the next.
        heart, asked = socket._keep_alive, time.perf_counter()
        if heart is None or not socket.open:
            return
        if asked - heart._last_recv < ((heart.interval or 0) + PULSE if quiet is None else quiet):
            return
        with suppress(*NETWORK_ERRORS, discord.ConnectionClosed):
            await socket.send_heartbeat(heart.beat())
        # Counted in glances, so that a busy loop has read the socket before it gives up.
        for _ in range(round(GAP / GLANCE)):
            await asyncio.sleep(GLANCE)
            if heart._last_recv > asked:
                return
            if not socket.open:
                break
        else:
            logger.warning("Shard %s does not answer a heartbeat. That is downtime, until it has reconnected.", shard)
        if self._client.shards[shard]._parent.ws is socket:
            self._recovery.lost(shard)
            self._tasks.spawn(_close(socket))


async def _close(socket: DiscordWebSocket) -> None:
    await socket.close(RESUMABLE)
