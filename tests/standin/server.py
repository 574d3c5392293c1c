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
SUBCOMMAND, USER = 1, 6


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

    # What people do

    async def _interact(self, user, channel, type, data, source=None, stamp=None):
        world = self.world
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
            "app_permissions": str(channel.permissions),
            "attachment_size_limit": LARGEST_FILE,
        }
        payload |= {"guild_id": str(channel.server), "member": world.member(user)} if channel.server else {"user": user}
        payload |= {"message": source} if source else {}
        interaction.sent = time.perf_counter()
        await self.gateway.dispatch("INTERACTION_CREATE", payload, channel.server)
        return interaction

    async def slash(self, user, channel, command, /, **values):
        name, *leaf = command.split()
        root = declared = next(known for known in self.world.commands if known["name"] == name)
        if leaf:
            declared = next(option for option in root["options"] if option["name"] == leaf[0])
        types = {option["name"]: option["type"] for option in declared.get("options", ())}
        people = {value["id"]: value for key, value in values.items() if types[key] == USER}
        options = [
            {"name": key, "type": types[key], "value": value["id"] if types[key] == USER else value}
            for key, value in values.items()
        ]
        if leaf:
            options = [{"name": leaf[0], "type": SUBCOMMAND, "options": options}]
        data = {"id": root["id"], "name": name, "type": 1, "options": options, "resolved": {"users": people}}
        return await self._interact(user, channel, 2, data)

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

    async def dm(self, user, text):
        channel = self.world.dms(user)
        channel.messages.append(message := self.world.message(channel, user, text))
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
