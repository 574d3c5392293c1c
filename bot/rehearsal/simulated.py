"""SimCord's server, for the rehearsal and the tests. This and the page use its private names, so it is pinned."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Any

import simcord
from simcord._settlement import _next_virtual_timer


class SimulatedDiscord(simcord.Env):
    """A SimCord in which time passes only when told to, and which notices at once that the bot is idle."""

    _held = False
    lagging = False
    """Whether the bot has yet to see what is being sent."""

    def _schedule_timer(self, *_: Any) -> None:
        """Does nothing, where SimCord would set a real timer that moves its clock when it fires."""

    async def _settle_internal(self, **how: Any) -> None:
        if not self._held:
            how["idle"] = 0.01
            await super()._settle_internal(**how)

    def begin_at(self, moment: datetime) -> None:
        self.backend.clock._epoch = moment

    @asynccontextmanager
    async def at_once(self) -> AsyncIterator[None]:
        """Holds back all that is sent inside this block from the bot, until the block ends."""
        self._held = self.lagging = True
        try:
            yield
        finally:
            self._held = self.lagging = False
        await self.settle()

    @asynccontextmanager
    async def delayed(self) -> AsyncIterator[None]:
        """What people send inside this block reaches the bot when it ends. Meanwhile the bot and its clocks run on."""
        feed, queued = self._gateway_feed, []
        place = self.backend.subscribers.index(feed)
        self.backend.subscribers[place] = lambda *event: queued.append(event)
        self.lagging = True
        try:
            yield
        finally:
            self.backend.subscribers[place], self.lagging = feed, False
        for event in queued:
            feed(*event)
        await self.settle()

    async def pass_while_busy(self, seconds: float) -> None:
        """Moves the clock and fires the timers that are due, without waiting for the bot to be idle."""
        with suppress(TimeoutError):
            await super()._settle_internal(timeout=0.2, idle=0.001)
        self.backend.advance_clock(seconds)
        with suppress(TimeoutError):
            await super()._settle_internal(timeout=0.2, idle=0.001)

    async def skip_to_next_timer(self) -> None:
        due = _next_virtual_timer(self._settlement_state())
        assert due is not None, "the bot is waiting for nothing"
        await self.advance_time(max(0, due - self._virtual_time) + 0.001)

    async def tick(self, seconds: float) -> None:
        """Moves the clock. Unlike `advance_time`, it does not shut out the people in the browser meanwhile."""
        self.backend.advance_clock(seconds)
        await self._settle_internal()

    async def unplug(self) -> None:
        """Ends the bot's work with no warning. `restart_bot` brings in the next one."""
        await self._detach_bot()

    def blob(self, url: str) -> bytes:
        return self.backend.cdn.get(url) or b""
