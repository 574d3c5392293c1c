"""A server's channels and roles as Discord has them, and the requests that change them.

Permissions stay plain numbers here. discord.py's own classes unpack each one flag by flag, which for a large season
would hold up every match on the bot.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import discord
from discord.http import HTTPClient

from bot.base import permissions
from bot.rooms.caps import Census
from bot.rooms.names import TOPICS, signature, signed
from bot.rooms.plan import Access, AccessList
from bot.store.rooms import Room
from engines.core import Illegal

SEEING = discord.Permissions(view_channel=True, read_message_history=True).value
SPEAKING = discord.Permissions(
    send_messages=True, send_messages_in_threads=True, attach_files=True, add_reactions=True
).value
THREADS = discord.Permissions(create_public_threads=True, create_private_threads=True).value
"""Nobody starts one: a thread would be a room that no restriction knows of."""
RIGHTS = {Access.NONE: (0, SEEING), Access.READ: (SEEING, SPEAKING), Access.WRITE: (SEEING | SPEAKING, 0)}
"""What is allowed, and what is denied."""
FOR_ROLE, FOR_MEMBER = 0, 1
FIRST_SNOWFLAKE = 1 << 22
"""Smaller ids stand for nobody on Discord, such as an erased member."""
REASON = "A season's rooms"


class Overwrite(NamedTuple):
    id: int
    type: int
    allow: int
    deny: int


Overwrites = frozenset[Overwrite]


@dataclass(frozen=True)
class Thing:
    """A channel, a category or a role."""

    id: int
    name: str
    is_role: bool
    topic: str
    parent: int | None
    overwrites: Overwrites
    hidden: bool = False
    """Dealer cannot view it, and knows only that it is there."""

    @classmethod
    def unseen(cls, id: int, parent: int | None) -> Self:
        return cls(id, "", False, "", parent, frozenset(), hidden=True)

    @classmethod
    def read(cls, payload: Mapping[str, Any], *, is_role: bool = False) -> Self:
        overwrites = (
            Overwrite(int(rule["id"]), int(rule["type"]), int(rule["allow"]), int(rule["deny"]))
            for rule in payload.get("permission_overwrites") or ()
        )
        parent = int(payload.get("parent_id") or 0) or None
        name, topic = payload.get("name") or "", payload.get("topic") or ""
        return cls(int(payload["id"]), name, is_role, topic, parent, frozenset(overwrites))

    @property
    def mention(self) -> str:
        return f"<@&{self.id}>" if self.is_role else f"<#{self.id}>"


class Channels:
    def __init__(self, http: HTTPClient, guild: discord.Guild, things: list[Thing]) -> None:
        self._http, self._server, self._me = http, guild.id, guild.me.id
        self.held = guild.me.guild_permissions
        self.undeniable = permissions.undeniable(guild)
        self.things = {thing.id: thing for thing in things}

    @classmethod
    async def survey(cls, client: discord.Client, guild: discord.Guild, rooms: Iterable[Room] = ()) -> Self:
        """Asks Discord, because the cache may not yet know of what Dealer has just done.

        Discord's list leaves out the channels that Dealer cannot view, so one of `rooms` is gone only after a 404.
        """
        channels = [Thing.read(channel) for channel in await client.http.get_all_guild_channels(guild.id)]
        roles = [Thing.read(role, is_role=True) for role in await client.http.get_roles(guild.id)]
        things = {thing.id: thing for thing in channels + roles}
        ours = {room.snowflake for room in rooms if room.snowflake and room.kind != "role" and room.state != "gone"}
        for id in ours - things.keys():
            try:
                things[id] = Thing.read(await client.http.get_channel(id))
            except discord.NotFound:
                continue
            except discord.Forbidden:
                things[id] = Thing.unseen(id, getattr(guild.get_channel(id), "category_id", None))
        # Other people's hidden channels count towards Discord's caps, and the gateway still tells of them.
        for other in guild.channels:
            if other.id not in things and other.id not in ours and not other.permissions_for(guild.me).view_channel:
                things[other.id] = Thing.unseen(other.id, other.category_id)
        return cls(client.http, guild, list(things.values()))

    def _require_seen(self, id: int) -> None:
        if self.things[id].hidden:
            raise Illegal(
                f"Dealer cannot see <#{id}>, so it cannot change that room or who writes in it. "
                "A server manager can allow Dealer View Channel there, under Edit Channel → Permissions."
            )

    @property
    def census(self) -> Census:
        parents = {id: thing.parent for id, thing in self.things.items() if not thing.is_role}
        hidden = frozenset(id for id, thing in self.things.items() if thing.hidden)
        return Census(parents, frozenset(self.things.keys() - parents.keys()), hidden)

    def marked(self, room: Room) -> list[Thing]:
        """All that bears a room's mark, the oldest first."""
        if room.mark is None:
            return []
        ending, in_topic, is_role = signature(room.mark), room.is_room, room.kind == "role"
        found = [
            thing
            for thing in self.things.values()
            if (thing.topic if in_topic else thing.name).endswith(ending) and thing.is_role == is_role
        ]
        return sorted(found, key=lambda thing: thing.id)

    def overwrites(self, entry: AccessList, roles: Mapping[str, int], host_role: int | None) -> Overwrites:
        by_role = {roles.get(part, 0): RIGHTS[access] for part, access in entry.roles.items()}
        by_role[host_role or 0] = RIGHTS[entry.hosts]
        by_role[self._server] = (0, SPEAKING | THREADS | (0 if entry.public else SEEING))
        by_name = {user: RIGHTS[access] for user, access in entry.people.items()}
        by_name[self._me] = (SEEING | SPEAKING | THREADS, 0)
        rules = [(id, FOR_ROLE, *rights) for id, rights in by_role.items() if id in self.things]
        rules += [(id, FOR_MEMBER, *rights) for id, rights in by_name.items() if id >= FIRST_SNOWFLAKE]
        # Discord lets a bot allow or deny only what it holds.
        held = self.held.value
        return frozenset(Overwrite(id, target, allow & held, deny & held) for id, target, allow, deny in rules)

    async def make(self, room: Room, name: str, overwrites: Overwrites, category: int | None) -> Thing:
        """Makes a room, category or role. The last two have no topic, so their names bear the mark until recorded."""
        assert room.mark is not None
        fields: dict[str, Any] = {"name": signed(name, room.mark), "reason": REASON}
        if room.kind == "role":
            made = Thing.read(await self._http.create_role(self._server, permissions="0", **fields), is_role=True)
        else:
            if room.is_room:
                parent = str(category) if category else None
                fields |= {"name": name, "topic": signed(TOPICS[room.kind], room.mark), "parent_id": parent}
            kind = discord.ChannelType.text if room.is_room else discord.ChannelType.category
            fields["permission_overwrites"] = _written(overwrites)
            made = Thing.read(await self._http.create_channel(self._server, kind.value, **fields))
        self.things[made.id] = made = replace(made, overwrites=overwrites)
        return made

    async def admit(self, channel: int, overwrites: Overwrites) -> None:
        """Gives a channel exactly these overwrites, in one request or none."""
        self._require_seen(channel)
        if self.things[channel].overwrites != overwrites:
            await self._http.edit_channel(channel, permission_overwrites=_written(overwrites), reason=REASON)
            self.things[channel] = replace(self.things[channel], overwrites=overwrites)

    async def set_role(self, user: int, role: int, *, holds: bool) -> None:
        request = self._http.add_role if holds else self._http.remove_role
        # They may have left the server.
        with suppress(discord.NotFound):
            await request(self._server, user, role, reason=REASON)

    async def rename(self, id: int, name: str) -> None:
        self._require_seen(id)
        if self.things[id].is_role:
            await self._http.edit_role(self._server, id, name=name, reason=REASON)
        else:
            await self._http.edit_channel(id, name=name, reason=REASON)

    async def delete(self, id: int) -> None:
        self._require_seen(id)
        with suppress(discord.NotFound):
            if self.things[id].is_role:
                await self._http.delete_role(self._server, id, reason=REASON)
            else:
                await self._http.delete_channel(id, reason=REASON)
        del self.things[id]


def _written(overwrites: Overwrites) -> list[dict[str, str | int]]:
    return [
        {"id": str(rule.id), "type": rule.type, "allow": str(rule.allow), "deny": str(rule.deny)}
        for rule in sorted(overwrites)
    ]
