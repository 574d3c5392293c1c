"""Every use of SimCord's private names, for the rehearsal and the tests. SimCord's version is pinned for its sake."""

from collections.abc import AsyncIterator, Mapping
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
        """SimCord would also set a real timer, which moves its clock when it fires."""

    async def _settle_internal(self, **how: Any) -> None:
        if not self._held:
            how["idle"] = 0.001
            await super()._settle_internal(**how)

    def begin_at(self, moment: datetime) -> None:
        self.backend.clock._epoch = moment

    @asynccontextmanager
    async def at_once(self) -> AsyncIterator[None]:
        """The bot handles nothing that is sent inside this block until the block ends."""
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
        """Unlike `advance_time`, this does not shut out the people in the browser while it runs."""
        self.backend.advance_clock(seconds)
        await self._settle_internal()

    async def unplug(self) -> None:
        """Ends the bot's work with no warning. `restart_bot` brings in the next one."""
        await self._detach_bot()

    def blob(self, url: str) -> bytes:
        return self.backend.cdn.get(url) or b""

    def set_topic(self, channel: simcord.ChannelHandle, topic: str) -> None:
        self.backend.get_channel(channel.id).topic = topic


class LivePage:
    """Keeps a preview's open pages up to date, which SimCord does only on request."""

    def __init__(self, preview: "simcord.Preview") -> None:
        self._preview = preview
        act = preview._action

        async def act_on_latest(page: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
            # A click is for the message that it is on, however often the clock has ticked since the page was drawn.
            return await act(page, {**body, "published_revision": preview._get_page(page).revision})

        preview._action = act_on_latest  # type: ignore[method-assign, assignment]

    @property
    def closed(self) -> bool:
        return self._preview._closed

    def publish(self) -> None:
        preview = self._preview
        if preview._active_action is None:
            preview._advance_presentation_time()
            for page in list(preview._pages.values()):
                if page is not preview._python and page.id in preview._pages:
                    preview._publish(page, reason="refresh")
