"""The stand-in's socket, the faults that it can be told to make, and the people who use it."""

import asyncio
import json
import time
from dataclasses import dataclass
from email.utils import formatdate

from aiohttp import web

from tests.standin.gateway import Gateway
from tests.standin.limits import LARGEST_FILE, RateLimits
from tests.standin.rest import Rest
from tests.standin.world import Interaction, Rejected, World, iso, stamp_of

TOKEN = "stand-in.token.Zq7xW2"
RESET = "reset"
SUBCOMMAND, USER, CHANNEL = 1, 6, 7
COMMAND, AUTOCOMPLETE = 2, 4


@dataclass
class Call:
    method: str
    route: str
    path: dict
    query: dict
    body: object
    files: list
    arrived: float


class StandIn:
    """`before` and `after` are asked about each call, before and after it takes effect.

    Either may answer `RESET`, or a (status, body, headers) to send instead; None lets the call be.
    """

    def __init__(self, *, rate_limits=True, shards=1, skew=0):
        self.world = World(skew)
        self.gateway = Gateway(self.world, TOKEN, shards)
        self.rest = Rest(self.world, self.gateway)
        self.limits = RateLimits() if rate_limits else None
        self.before = self.after = lambda call: None
        self.answers = []
        """The method, route, status and error code of every answer."""
        self.upload_speed = None
        """Bytes a second, if the bot's line is slow."""
        self.server = self.world.server(0, shards)

    async def __aenter__(self):
        app = web.Application(client_max_size=11 * LARGEST_FILE)
        app.router.add_get("/", self.gateway.serve)
        app.router.add_get("/attachments/{id}/{name}", self._download)
        for method, route, handler in self.rest.routes():
            app.router.add_route(method, f"/api/v10{route}", self._endpoint(route, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = self.rest.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway.url = self.url.replace("http", "ws")
        return self

    async def __aexit__(self, *_):
        self.gateway.blocked = False
        await self._runner.cleanup()

    async def _download(self, request):
        return web.Response(body=self.world.files[int(request.match_info["id"])])

    def _endpoint(self, route, handler):
        async def endpoint(request):
            try:
                body, files = await _read(request)
            except (ConnectionError, ValueError):
                return web.Response(status=400)
            if self.upload_speed:
                await asyncio.sleep(sum(len(data) for _, data in files) / self.upload_speed)
            call = Call(request.method, route, request.match_info, request.query, body, files, time.perf_counter())
            answer = self._answer(request, call, handler)
            if answer == RESET:
                self.answers.append((call.method, route, RESET, None))
                if request.transport:
                    request.transport.abort()
                return web.Response(status=500)
            status, body, headers = answer
            self.answers.append((call.method, route, status, body.get("code") if status >= 400 else None))
            headers = {"Date": formatdate(self.world.now() / 1000, usegmt=True), **headers}
            if body is None:
                return web.Response(status=204, headers=headers)
            return web.Response(
                body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json"
            )

        return endpoint

    def _answer(self, request, call, handler):
        if "token" not in call.path and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return 401, {"message": "401: Unauthorized", "code": 0}, {}
        refusal, headers = self.limits.check(request) if self.limits else (None, {})
        if refusal := refusal or self.before(call):
            return refusal
        try:
            body = handler(call)
        except Rejected as rejected:
            return rejected.status, {"message": rejected.message, "code": rejected.code}, headers
        return self.after(call) or (200, body, headers)

    # What happens to a server

    async def announce(self, server):
        """Tells the bot all about a server again, after a test has changed it."""
        await self.gateway.dispatch("GUILD_CREATE", self.world.guild(server), server)

    async def set_outage(self, server, unavailable):
        self.world.servers[server]["unavailable"] = unavailable
        gone = {"id": str(server), "unavailable": True}
        await (self.gateway.dispatch("GUILD_DELETE", gone, server) if unavailable else self.announce(server))

    async def set_hidden(self, channel, hidden):
        (channel.denied.add if hidden else channel.denied.discard)("view_channel")
        await self.gateway.dispatch("CHANNEL_UPDATE", channel.as_dispatched(self.world.bot), channel.server)

    # What people do

    async def _interact(self, user, channel, type, data, source=None, stamp=None):
        world = self.world
        assert not world.timed_out(user, channel.server), "a member in a time-out can use no command or button"
        interaction = Interaction(
            world.snowflake(stamp), user, channel, source, asyncio.get_running_loop().create_future()
        )
        token = f"interaction-token-{interaction.id}"
        world.interactions[token] = interaction
        payload = {
            "id": str(interaction.id),
            "application_id": world.bot["id"],
            "type": type,
            "token": token,
            "version": 1,
            "data": data,
            "channel": channel.payload(world.bot),
            "app_permissions": str(world.granted(channel)),
            "attachment_size_limit": LARGEST_FILE,
        }
        payload |= {"guild_id": str(channel.server), "member": world.member(user)} if channel.server else {"user": user}
        payload |= {"message": source} if source else {}
        interaction.sent = time.perf_counter()
        await self.gateway.dispatch("INTERACTION_CREATE", payload, channel.server)
        return interaction

    async def slash(self, user, channel, command, /, *, typing=None, **values):
        """Runs a command, or with `typing` asks for that option's suggestions."""
        name, *leaf = command.split()
        root = declared = next(known for known in self.world.commands if known["name"] == name)
        if leaf:
            declared = next(option for option in root["options"] if option["name"] == leaf[0])
        types = {option["name"]: option["type"] for option in declared.get("options", ())}
        people = {value["id"]: value for key, value in values.items() if types[key] == USER}
        places = {key: value.payload(self.world.bot) for key, value in values.items() if types[key] == CHANNEL}
        options = [
            {"name": key, "type": types[key], "value": value["id"] if types[key] in (USER, CHANNEL) else value}
            | ({"focused": True} if key == typing else {})
            for key, value in (values | places).items()
        ]
        channels = {place["id"]: place | {"permissions": "0"} for place in places.values()}
        resolved = {"users": people, "channels": channels}
        if leaf:
            options = [{"name": leaf[0], "type": SUBCOMMAND, "options": options}]
        data = {"id": root["id"], "name": name, "type": 1, "options": options, "resolved": resolved}
        return await self._interact(user, channel, AUTOCOMPLETE if typing else COMMAND, data)

    async def press(self, user, message, label, *, stamp=None):
        button = next(item for row in message["components"] for item in row["components"] if item.get("label") == label)
        channel, data = (
            self.world.channels[int(message["channel_id"])],
            {"custom_id": button["custom_id"], "component_type": 2},
        )
        return await self._interact(user, channel, 3, data, message, stamp)

    async def choose(self, user, message, *values):
        menu = next(item for row in message["components"] for item in row["components"] if "options" in item)
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": values}
        return await self._interact(user, self.world.channels[int(message["channel_id"])], 3, data, message)

    async def fill(self, user, channel, form, text):
        blank = {"type": 18, "component": {"type": 4, "custom_id": "blank0", "value": text}}
        return await self._interact(user, channel, 5, {"custom_id": form, "components": [blank]})

    async def dm(self, user, text, files=()):
        channel, attachments = self.world.dms(user), [self.rest.attach(*file) for file in files]
        channel.messages.append(message := self.world.message(channel, user, text, attachments=attachments))
        await self.gateway.dispatch("MESSAGE_CREATE", message)
        return stamp_of(message["id"])

    async def edit_dm(self, user, text):
        message = next(message for message in reversed(self.world.dms(user).messages) if message["author"] is user)
        message |= {"content": text, "edited_timestamp": iso(self.world.now())}
        await self.gateway.dispatch("MESSAGE_UPDATE", message)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.body_exists else None, []
    form = await request.post()
    files = [(part.filename, part.file.read()) for name, part in form.items() if name != "payload_json"]
    return json.loads(form["payload_json"]), files
