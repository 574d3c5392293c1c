"""Every use of SimCord's private names, for the rehearsal and the tests. SimCord's version is pinned for its sake."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Any

import simcord
from simcord._settlement import _next_virtual_timer
from simcord.backend.access import channel_accessible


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

    def set_topic(self, channel: simcord.ChannelHandle, topic: str) -> None:
        self.backend.get_channel(channel.id).topic = topic


_LIKE_DISCORD = """
{
  const jump = document.getElementById("new-messages");
  const channel = document.getElementById("channel-layout");
  const misplaced = ":is(.component-row, :has(.component-row)) + .message-attachments";
  let following = true;
  addEventListener("click", () => { following = true; }, true);
  for (const type of ["wheel", "touchmove"]) addEventListener(type, () => { following = false; }, { passive: true });
  new MutationObserver(() => {
    for (const pictures of document.querySelectorAll(misplaced)) pictures.previousElementSibling.before(pictures);
    if (following && !jump.hidden) jump.click();
  }).observe(channel, { childList: true, subtree: true, attributeFilter: ["hidden"] });
}
"""
"""Puts a message's pictures above its buttons, and follows new messages until the reader scrolls away from them."""


class LivePage:
    """Keeps a preview's open pages up to date, and lets them leave its channel. SimCord by itself does neither.

    The picker of viewers gains an entry for each other channel in which the viewer has something to read.
    Make it before the preview is entered.
    """

    def __init__(self, preview: "simcord.Preview") -> None:
        self._preview, self._home = preview, preview.channel
        self._act, self._payload, self._file = preview._action, preview._page_payload, preview._server._static
        preview._action = self._act_on_latest  # type: ignore[method-assign, assignment]
        preview._page_payload = self._payload_with_places  # type: ignore[method-assign]
        preview._server._static = self._file_with_script  # type: ignore[method-assign]

    async def _file_with_script(self, request: Any) -> Any:
        response = await self._file(request)
        if request.path == "/app.js":
            response.text += _LIKE_DISCORD
        return response

    def _places(self, user: int) -> dict[int, simcord.ChannelHandle]:
        env = self._preview.env
        return {
            id: simcord.ChannelHandle(env, self._home.guild if channel.guild_id else None, channel)
            for id, channel in env.backend.channels.items()
            if env.backend.messages.get(id) and channel_accessible(env.backend, id, user, history=True)
        }

    def _payload_with_places(self, page: Any) -> dict[str, Any]:
        payload, viewers = self._payload(page), []
        for viewer in payload["viewers"]:
            user, name = viewer["id"], viewer["name"]
            if user != payload["viewerId"]:
                viewers.append(viewer)
                continue
            for id, place in self._places(int(user)).items():
                where = "" if id == self._home.id else f" in #{place.name}" if place.guild else " in DMs"
                viewers.append({"id": user if id == page.channel_id else f"{user}/{id}", "name": name + where})
        return {**payload, "viewers": viewers}

    async def _act_on_latest(self, page_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        preview, page = self._preview, self._preview._get_page(page_id)
        if body.get("kind") == "viewer":
            user, _, wanted = str(body.get("viewer_id")).partition("/")
            places = {str(id): place for id, place in self._places(preview._viewer(user).id).items()}
            page.channel_id = places.get(wanted or str(page.channel_id), self._home).id
            body = {**body, "viewer_id": user}
        member = preview._viewer(str(page.viewer.id))
        place = self._places(member.id).get(page.channel_id, self._home)
        if preview._active_action is None:
            preview.channel, page.viewer = place, member if place.guild else member.user
        # A click is for the message that it is on, however often the clock has ticked since the page was drawn.
        return await self._act(page_id, {**body, "published_revision": page.revision})

    @property
    def closed(self) -> bool:
        return self._preview._closed

    def publish(self) -> None:
        preview = self._preview
        if preview._active_action is None:
            preview.channel = self._home
            preview._advance_presentation_time()
            for page in list(preview._pages.values()):
                if page is not preview._python and page.id in preview._pages:
                    preview._publish(page, reason="refresh")
