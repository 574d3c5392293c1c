"""SimCord's page, made to behave like Discord. By itself it shows one channel as it stood at one moment."""

import math
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from importlib.resources import files
from typing import Any

import discord
import simcord
from simcord.backend.access import channel_accessible

ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}
"""What is appended to each of SimCord's files."""
_MENTION = re.compile(r"<[#@]!?(\d+)>")


class LivePage:
    """Keeps a preview's open pages up to date, and lets them go wherever their viewer can.

    Make it before the preview is entered.
    """

    def __init__(self, preview: "simcord.Preview", run_out_clock: Callable[[], Awaitable[None]]) -> None:
        self._preview, self._home, self._backend = preview, preview.channel, preview.env.backend
        self._run_out_clock = run_out_clock
        self._latest = (preview.viewers[0].id, self._home.id)
        """Who last acted and where, which is where a reloaded page opens."""
        self._read: dict[tuple[int, int], int] = {}
        """The last message that each viewer has seen in each channel."""
        self._act, self._payload, self._file = preview._action, preview._page_payload, preview._server._static
        self._open = preview._open_page
        preview._action = self._act_on_latest  # type: ignore[method-assign, assignment]
        preview._open_page = self._reopen  # type: ignore[method-assign, assignment]
        preview._page_payload = self._payload_with_places  # type: ignore[method-assign]
        preview._server._static = self._file_with_additions  # type: ignore[method-assign]
        # No message is singled out, so a page shows the newest. Running out a clock must not expire a page.
        vars(preview).update(_initial_target=lambda *_: None, _PAGE_LEASE_SECONDS=math.inf, _MAX_PAGES=1000)

    async def _file_with_additions(self, request: Any) -> Any:
        response = await self._file(request)
        if name := ADDITIONS.get(request.path):
            response.text += (files("bot.rehearsal") / name).read_text(encoding="utf-8")
        return response

    def _places(self, user: int) -> dict[int, simcord.ChannelHandle]:
        backend = self._backend
        backend.get_dm_channel(user)
        return {
            id: simcord.ChannelHandle(self._preview.env, self._home.guild if channel.guild_id else None, channel)
            for id, channel in backend.channels.items()
            if channel.type != discord.ChannelType.category.value
            and channel_accessible(backend, id, user, history=True)
        }

    def _move(self, page: Any, user: int, channel: int) -> None:
        """Puts a page in a channel, or at home if its viewer cannot go there."""
        member, place = self._preview._viewer(user), self._places(user).get(channel, self._home)
        if place.id != page.channel_id:
            page.target_id = page.window_end_id = None
        page.viewer, page.channel_id = member if place.guild else member.user, place.id
        self._preview.channel, self._latest = place, (user, place.id)

    def _reopen(self, *_: object) -> Any:
        self._preview.channel = self._home
        page = self._open()
        self._move(page, *self._latest)
        self._preview._publish(page, reason="initial")
        return page

    def _newest(self, user: int, channel: int) -> Any:
        messages = reversed(self._backend.messages.get(channel, {}).values())
        said = (message for message in messages if message.type != discord.MessageType.thread_created.value)
        return next((message for message in said if message.visible_to(user)), None)

    def _payload_with_places(self, page: Any) -> dict[str, Any]:
        """Adds the viewer's other channels to the picker of viewers, and says which have something new."""
        payload, user, places = self._payload(page), page.viewer.id, []
        for id, place in self._places(user).items():
            newest = message.id if (message := self._newest(user, id)) else 0
            if id == page.channel_id:
                self._read[user, id] = newest
            key = str(user) if id == page.channel_id else f"{user}/{id}"
            name = f"#{place.name}" if place.guild else "DMs"
            places.append({"id": key, "name": name, "unread": newest > self._read.get((user, id), 0)})
        viewers = []
        for viewer in payload["viewers"]:
            own = places if viewer["id"] == str(user) else [{"id": viewer["id"], "name": f"#{self._home.name}"}]
            for entry in own:
                where = "" if entry["name"] == f"#{self._home.name}" else f" in {entry['name']}"
                viewers.append({"id": entry["id"], "name": viewer["name"] + where})
        for token in _texts(payload["messages"]):
            token["content"] = _MENTION.sub(self._named, token["content"])
        return {**payload, "viewers": viewers, "places": places}

    def _named(self, mention: re.Match[str]) -> str:
        """SimCord leaves a mention raw in a DM, and wherever the viewer cannot follow it."""
        id = int(mention[1])
        if user := self._backend.users.get(id):
            return f"@{user.global_name or user.name}"
        channel = self._backend.channels.get(id)
        return f"#{channel.name}" if channel and channel.name else "#unknown"

    async def _act_on_latest(self, page_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        preview, page = self._preview, self._preview._get_page(page_id)
        user, channel = page.viewer.id, page.channel_id
        if body.get("kind") == "viewer":
            who, _, wanted = str(body.get("viewer_id")).partition("/")
            user, body = preview._viewer(who).id, {**body, "viewer_id": who}
            channel = int(wanted) if wanted.isdecimal() else channel
        if preview._active_action is None:
            self._move(page, user, channel)
            if body.get("run_out_clock"):
                await self._run_out_clock()
        known = self._places(user).keys()
        # A click is for the message that it is on, whatever has arrived since the page was drawn.
        receipt = await self._act(page_id, {**body, "published_revision": page.revision})
        for made in self._places(user).keys() - known:
            # A reply that points to a channel that it has just made, such as a practice thread, is followed there.
            if (reply := self._newest(user, page.channel_id)) and f"<#{made}>" in reply.content:
                self._read[user, page.channel_id] = reply.id
                self._move(page, user, made)
                preview._publish(page, reason="navigation")
        return receipt

    @property
    def closed(self) -> bool:
        return self._preview._closed

    def publish(self) -> bool:
        """Brings every page up to date. False if that must wait for a press to be answered."""
        preview = self._preview
        if preview._active_action is not None:
            return False
        preview._advance_presentation_time()
        for page in list(preview._pages.values()):
            if page is not preview._python:
                preview._publish(page, reason="refresh")
        return True


def _texts(tree: object) -> Iterator[dict[str, str]]:
    """The runs of plain text in a payload."""
    if isinstance(tree, dict) and tree.get("type") == "text" and "content" in tree:
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _texts(branch)
