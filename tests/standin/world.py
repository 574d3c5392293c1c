"""What the stand-in knows, and how Discord writes it."""

import asyncio
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

import discord

EPOCH = 1420070400000
EPHEMERAL = 64
TEXT, DM, THREAD = 0, 1, 11
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)


class Rejected(Exception):
    def __init__(self, status, code, message):
        self.status, self.code, self.message = status, code, message


def stamp_of(id):
    return (int(id) >> 22) + EPOCH


def iso(stamp):
    return datetime.fromtimestamp(stamp / 1000, UTC).isoformat()


@dataclass
class Channel:
    id: int
    type: int
    server: int | None = None
    user: dict | None = None
    parent: int | None = None
    messages: list = field(default_factory=list)
    denied: set = field(default_factory=set)
    """The permissions that the bot lacks here. A closed DM lacks `send_messages`."""
    deleted: bool = False
    archived: bool = False
    locked: bool = False

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    @property
    def permissions(self):
        return PERMISSIONS.value & ~discord.Permissions(**dict.fromkeys(self.denied, True)).value

    def payload(self, bot):
        if self.type == DM:
            return {"id": str(self.id), "type": DM, "recipients": [self.user]}
        denial = {"id": bot["id"], "type": 1, "allow": "0", "deny": str(PERMISSIONS.value & ~self.permissions)}
        payload = {"id": str(self.id), "type": self.type, "guild_id": str(self.server), "name": "table", "position": 0}
        if self.type == TEXT:
            return payload | {"permission_overwrites": [denial]}
        state = {
            "archived": self.archived,
            "locked": self.locked,
            "auto_archive_duration": 60,
            "archive_timestamp": iso(EPOCH),
        }
        return payload | {
            "parent_id": str(self.parent),
            "owner_id": bot["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state,
        }


@dataclass
class Interaction:
    id: int
    user: dict
    channel: Channel
    source: dict | None
    answered: asyncio.Future
    """Done with the first message or form that answers it."""
    sent: float = 0
    first_response: float | None = None
    """Both by `time.perf_counter`."""
    original: dict | None = None

    @property
    def stamp(self):
        return stamp_of(self.id)

    async def reply(self, patience=30):
        return await asyncio.wait_for(asyncio.shield(self.answered), patience)


class World:
    def __init__(self, skew=0):
        self.skew = skew
        """Seconds that Discord's clock is ahead of this machine's."""
        self._count = 0
        self.users, self.channels, self.servers, self.interactions, self.files = {}, {}, {}, {}, {}
        self._dms = {}
        self.pictures = set()
        """A hash of each different file that the bot has sent."""
        self.commands = []
        self.bot = self.user("dealer") | {"bot": True}

    def now(self):
        return int((time.time() + self.skew) * 1000)

    def snowflake(self, stamp=None):
        self._count += 1
        return ((stamp or self.now()) - EPOCH) << 22 | self._count % (1 << 22)

    def user(self, name):
        user = {
            "id": str(self.snowflake()),
            "username": name,
            "global_name": name.title(),
            "discriminator": "0",
            "avatar": None,
        }
        self.users[user["id"]] = user
        return user

    def server(self, shard=0, shards=1):
        stamp = self.now()
        id = self.snowflake(stamp - (stamp - EPOCH - shard) % shards)
        self.servers[id] = {"name": "Fans", "permissions": PERMISSIONS.value, "left": set()}
        return id

    def channel(self, server=None, type=TEXT, **fields):
        channel = Channel(self.snowflake(), type, server, **fields)
        self.channels[channel.id] = channel
        return channel

    def dms(self, user):
        if user["id"] not in self._dms:
            self._dms[user["id"]] = self.channel(type=DM, user=user)
        return self._dms[user["id"]]

    def message(self, channel, author, content="", **fields):
        id = self.snowflake()
        return {
            "id": str(id),
            "type": 0,
            "channel_id": str(channel.id),
            "author": author,
            "content": content,
            "timestamp": iso(stamp_of(id)),
            "edited_timestamp": None,
            "attachments": [],
            "components": [],
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "flags": 0,
        } | fields

    def member(self, user):
        return {"user": user, "roles": [], "flags": 0, "joined_at": iso(EPOCH), "permissions": str(PERMISSIONS.value)}

    def guild(self, id):
        role = {"id": str(id), "name": "@everyone", "permissions": str(self.servers[id]["permissions"]), "position": 0}
        channels = [channel for channel in self.channels.values() if channel.server == id and not channel.deleted]
        return {
            "id": str(id),
            "name": self.servers[id]["name"],
            "owner_id": "1",
            "unavailable": False,
            "member_count": 1,
            "roles": [role],
            "members": [self.member(self.bot)],
            "channels": [channel.payload(self.bot) for channel in channels if channel.type == TEXT],
            "threads": [
                channel.payload(self.bot) for channel in channels if channel.type == THREAD and not channel.archived
            ],
        }
