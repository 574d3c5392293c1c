"""What the stand-in knows, and how Discord writes it."""

import asyncio
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

import discord

EPOCH = 1420070400000
EPHEMERAL = 64
TEXT, DM, VOICE, CATEGORY, THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 4, 11, 12, 15
OBFUSCATED = 1 << 17
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    connect=True,
)
IN_A_TIME_OUT = discord.Permissions(view_channel=True, read_message_history=True)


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
    joined: bool = False
    """Whether the bot is a member of this thread."""
    fields: dict = field(default_factory=dict)
    """Anything else, as Discord writes it."""

    @property
    def is_thread(self):
        return self.type in (THREAD, PRIVATE_THREAD)

    @property
    def hidden(self):
        return "view_channel" in self.denied or (self.type == PRIVATE_THREAD and not self.joined)

    def as_dispatched(self, bot):
        """The gateway tells of a hidden channel too, but with its name and overwrites replaced."""
        if not self.hidden:
            return self.payload(bot)
        nobody = {"id": str(self.server), "type": 0, "allow": "0", "deny": str(discord.Permissions.view_channel.flag)}
        blanked = {"name": "___hidden___", "topic": None, "flags": OBFUSCATED, "permission_overwrites": [nobody]}
        return self.payload(bot) | blanked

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
        if not self.is_thread:
            sound = {"bitrate": 64000, "user_limit": 0} if self.type == VOICE else {}
            return payload | {"permission_overwrites": [denial]} | sound | self.fields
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
            **self.fields,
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
        self.quarantined = False
        """Whether Discord takes the bot for a spammer, and refuses its DMs."""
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
        self.servers[id] = {
            "name": "Fans",
            "permissions": PERMISSIONS.value,
            "left": set(),
            "roles": {},
            "time_outs": {},
            "blocked_words": [],
            "needs_2fa": False,
            "unavailable": False,
        }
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

    def timed_out(self, user, server):
        """When a member's time-out ends, if they are in one."""
        until = self.servers[server]["time_outs"].get(user["id"], 0) if server else 0
        return iso(until) if until > self.now() else None

    def granted(self, channel):
        """The bot's permissions in a channel."""
        return channel.permissions & (IN_A_TIME_OUT.value if self.timed_out(self.bot, channel.server) else -1)

    def member(self, user, server=None):
        return {
            "user": user,
            "roles": [],
            "flags": 0,
            "joined_at": iso(EPOCH),
            "permissions": str(PERMISSIONS.value),
            "communication_disabled_until": self.timed_out(user, server),
        }

    def roles(self, id):
        server = self.servers[id]
        everyone = {"id": str(id), "name": "@everyone", "permissions": str(server["permissions"]), "position": 0}
        return [everyone, *server["roles"].values()]

    def channels_of(self, id):
        return [channel for channel in self.channels.values() if channel.server == id and not channel.deleted]

    def guild(self, id):
        channels = self.channels_of(id)
        return {
            "id": str(id),
            "name": self.servers[id]["name"],
            "owner_id": "1",
            "unavailable": False,
            "member_count": 1,
            "roles": self.roles(id),
            "members": [self.member(self.bot, id)],
            "channels": [channel.as_dispatched(self.bot) for channel in channels if not channel.is_thread],
            "threads": [
                channel.payload(self.bot)
                for channel in channels
                if channel.is_thread and not (channel.archived or channel.hidden)
            ],
        }
