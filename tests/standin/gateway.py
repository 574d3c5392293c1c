"""The gateway: sessions that can be dropped, resumed and invalidated."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.standin.waiting import until

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
MESSAGE_CONTENT = 1 << 15


@dataclass
class Session:
    id: str
    socket: web.WebSocketResponse | None = None
    transport: object = None
    events: list = field(default_factory=list)
    """All that has been dispatched, for a resume to replay."""
    servers: set = field(default_factory=set)

    async def send(self, name, data):
        if name == "GUILD_CREATE":
            self.servers.add(int(data["id"]))
        self.events.append(json.dumps({"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data}))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(self.events[-1])


class Gateway:
    def __init__(self, world, token, shards):
        self.world, self.token, self.shards = world, token, shards
        self.url = ""
        self.sessions = {}
        self.identifies = self.resumes = 0
        self.close_codes = []
        self.blocked = False
        """While set, a connection is accepted and then hears nothing."""
        self.heartbeat_interval = 41250
        self._silent, self._sending = set(), set()

    @property
    def connected(self):
        return sum(session.socket is not None for session in self.sessions.values()) == self.shards

    async def dispatch(self, name, data, server=None):
        """An event for a shard with no session is lost. DMs go to shard 0."""
        if session := self.sessions.get(((server or 0) >> 22) % self.shards):
            if name == "INTERACTION_CREATE" and server and server not in session.servers:
                # Nothing comes from a server that the bot has not been told of.
                await session.send("GUILD_CREATE", self.world.guild(server))
            await session.send(name, data)

    def dispatch_soon(self, *event):
        self._sending.add(task := asyncio.create_task(self.dispatch(*event)))
        task.add_done_callback(self._sending.discard)

    def fall_silent(self):
        """The open sockets carry nothing more, not even word of that, as when a laptop has slept."""
        for session in self.sessions.values():
            self._silent.add(session.socket)
            session.socket = None

    def drop(self, *, resumable=True):
        for session in self.sessions.values():
            if session.socket is not None:
                session.socket = None
                session.transport.abort()
        if not resumable:
            self.sessions.clear()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await until(lambda: not self.blocked, "the gateway to be unblocked")
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": self.heartbeat_interval}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and socket not in self._silent:
                    await self._hear(socket, request.transport, **{key: frame.json().get(key) for key in ("op", "d")})
        self.close_codes.append(socket.close_code)
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = None
        return socket

    async def _hear(self, socket, transport, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self.token:
            await socket.close(code=4004)
        elif op == IDENTIFY and d["intents"] & MESSAGE_CONTENT:
            await socket.close(code=4014)
        elif op == IDENTIFY:
            await self._identify(socket, transport, d.get("shard", [0, 1])[0])
        elif op == RESUME:
            await self._resume(socket, transport, d["session_id"], d["seq"])

    async def _identify(self, socket, transport, shard):
        world = self.world
        self.identifies += 1
        session = self.sessions[shard] = Session(f"session-{self.identifies}", socket, transport)
        servers = [id for id in world.servers if (id >> 22) % self.shards == shard]
        ready = {
            "user": world.bot,
            "guilds": [{"id": str(id), "unavailable": True} for id in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
            "application": {"id": world.bot["id"], "flags": 0},
        }
        await session.send("READY", ready)
        for id in servers:
            if not world.servers[id]["unavailable"]:
                await session.send("GUILD_CREATE", world.guild(id))

    async def _resume(self, socket, transport, id, seen):
        session = next((session for session in self.sessions.values() if session.id == id), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        while seen < len(session.events):
            await socket.send_str(session.events[seen])
            seen += 1
        session.socket, session.transport = socket, transport
        await session.send("RESUMED", {})
