"""The REST routes that Dealer uses. Each takes the path's parts, the query, the body and the files."""

import time

from bot.base.command_caps import breaches
from tests.standin.building import Building
from tests.standin.limits import check_form, check_message
from tests.standin.world import DM, EPHEMERAL, FORUM, VOICE, Rejected, iso

MESSAGE, THINKING, UPDATE, CHOICES, FORM = 4, 5, 7, 8, 9


class Rest:
    def __init__(self, world, gateway):
        self.world, self.gateway = world, gateway
        self.url = ""
        self.nonce_seconds = 120
        self._nonces = {}
        self.created = []
        """The nonce and message of every post that was made, for an audit."""

    def routes(self):
        return [
            ("GET", "/users/@me", lambda call: self.world.bot),
            ("GET", "/users/@me/guilds", self.servers),
            ("POST", "/users/@me/channels", self.open_dm),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/gateway/bot", self.gateway_address),
            ("GET", "/applications/{application}/commands", lambda call: self.world.commands),
            ("PUT", "/applications/{application}/commands", self.set_commands),
            ("GET", "/guilds/{server}", lambda call: self.world.guild(int(call.path["server"]))),
            ("GET", "/guilds/{server}/members/{user}", self.member),
            ("GET", "/channels/{channel}", lambda call: self._channel(call).payload(self.world.bot)),
            ("GET", "/channels/{channel}/messages", self.history),
            ("POST", "/channels/{channel}/messages", self.post),
            ("PATCH", "/channels/{channel}/messages/{message}", self.edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self.delete),
            ("POST", "/interactions/{interaction}/{token}/callback", self.respond),
            ("POST", "/webhooks/{application}/{token}", self.follow_up),
            ("PATCH", "/webhooks/{application}/{token}/messages/@original", self.edit_original),
            *Building(self.world, self.gateway, self._channel).routes(),
        ]

    def application(self, call):
        bot = self.world.bot
        flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0}
        return {
            "id": bot["id"],
            "name": "Dealer",
            "description": "",
            "icon": None,
            "owner": bot,
            "verify_key": "",
            **flags,
        }

    def gateway_address(self, call):
        limit = {"total": 1000, "remaining": 1000 - self.gateway.identifies, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": limit}

    def servers(self, call):
        servers = self.world.servers.items()
        return [
            {"id": str(id), "name": server["name"], "permissions": str(server["permissions"])} for id, server in servers
        ]

    def set_commands(self, call):
        if faults := breaches(call.body):
            raise Rejected(400, 50035, f"Invalid Form Body: {faults}")
        ids = {"application_id": self.world.bot["id"]}
        self.world.commands = [command | ids | {"id": str(self.world.snowflake())} for command in call.body]
        return self.world.commands

    def member(self, call):
        if call.path["user"] in self.world.servers[int(call.path["server"])]["left"]:
            raise Rejected(404, 10007, "Unknown Member")
        return self.world.member(self.world.users[call.path["user"]], int(call.path["server"]))

    def open_dm(self, call):
        return self.world.dms(self.world.users[str(call.body["recipient_id"])]).payload(self.world.bot)

    def _channel(self, call):
        channel = self.world.channels.get(int(call.path["channel"]))
        if channel is None or channel.deleted:
            raise Rejected(404, 10003, "Unknown Channel")
        if channel.server and self.world.servers[channel.server]["unavailable"]:
            raise Rejected(503, 0, "Service Unavailable")
        if channel.hidden or (channel.type == VOICE and "connect" in channel.denied and "/messages" in call.route):
            raise Rejected(403, 50001, "Missing Access")
        return channel

    def _own_message(self, call):
        channel = self._channel(call)
        message = next((message for message in channel.messages if message["id"] == call.path["message"]), None)
        if message is None:
            raise Rejected(404, 10008, "Unknown Message")
        if channel.archived:
            raise Rejected(400, 50083, "Thread is archived")
        return channel, message

    def attach(self, name, data):
        id = self.world.snowflake()
        self.world.files[id], url = data, f"{self.url}/attachments/{id}/{name}"
        return {"id": str(id), "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def _parts(self, call, body):
        check_message(body, call.files)
        self.world.pictures.update(hash(data) for _, data in call.files)
        attachments = [self.attach(*file) for file in call.files]
        parts = {"content": (body.get("content") or "").strip(), "components": body.get("components") or []}
        parts |= {"attachments": attachments, "flags": body.get("flags", 0) & EPHEMERAL}
        return {name: value for name, value in parts.items() if name in body or value}

    def history(self, call):
        """Newest first, with no nonces. With `after`, the page is the oldest messages after it."""
        channel, limit = self._channel(call), int(call.query.get("limit", 50))
        if "read_message_history" in channel.denied:
            return []
        after, before = int(call.query.get("after", 0)), int(call.query.get("before", 1 << 63))
        found = [message for message in channel.messages if after < int(message["id"]) < before]
        return (found[:limit] if "after" in call.query else found[-limit:])[::-1]

    def post(self, call):
        channel, nonce = self._channel(call), call.body.get("nonce")
        if channel.type == DM and channel.denied:
            raise Rejected(403, 50007, "Cannot send messages to this user")
        if channel.type == DM and self.world.quarantined:
            raise Rejected(403, 20026, "Your bot has been flagged by our anti-spam system")
        if channel.type == FORUM:
            raise Rejected(400, 40058, "Cannot send a message in a forum channel")
        needed = {
            "send_messages_in_threads" if channel.is_thread else "send_messages",
            *["attach_files"] * bool(call.files),
        }
        if channel.denied & needed or self.world.timed_out(self.world.bot, channel.server):
            raise Rejected(403, 50013, "Missing Permissions")
        if channel.locked:
            raise Rejected(403, 160005, "Thread is locked")
        self._moderate(channel, call.body)
        expires, earlier = self._nonces.get(nonce, (0, None))
        if call.body.get("enforce_nonce") and time.monotonic() < expires:
            return earlier
        message = self.world.message(channel, self.world.bot, **self._parts(call, call.body))
        channel.archived = False
        channel.messages.append(message)
        self._nonces[nonce] = time.monotonic() + self.nonce_seconds, message
        self.created.append((nonce, message))
        return message

    def _moderate(self, channel, body):
        words = self.world.servers[channel.server]["blocked_words"] if channel.server else ()
        if any(word in (body.get("content") or "") for word in words):
            raise Rejected(400, 200000, "Message was blocked by automatic moderation")

    def edit(self, call):
        channel, message = self._own_message(call)
        self._moderate(channel, call.body)
        message |= self._parts(call, call.body) | {"edited_timestamp": iso(self.world.now())}
        return message

    def delete(self, call):
        channel, message = self._own_message(call)
        channel.messages.remove(message)

    def respond(self, call):
        interaction = self.world.interactions.get(call.path["token"])
        if interaction and interaction.first_response is not None:
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if interaction is None or self.world.now() - interaction.stamp > 3000:
            raise Rejected(404, 10062, "Unknown interaction")
        kind, data = call.body["type"], call.body.get("data", {})
        if kind == FORM:
            check_form(data)
        if kind == MESSAGE:
            self._reply(interaction, self._parts(call, data))
        elif kind == UPDATE:
            interaction.source |= self._parts(call, data)
            interaction.answered.set_result(interaction.source)
        elif kind in (CHOICES, FORM):
            interaction.answered.set_result(data)
        interaction.first_response = call.arrived
        return {"interaction": {"id": str(interaction.id), "type": 2}}

    def follow_up(self, call):
        return self._reply(self._acknowledged(call), self._parts(call, call.body))

    def edit_original(self, call):
        interaction = self._acknowledged(call)
        interaction.source |= self._parts(call, call.body)
        interaction.answered.set_result(interaction.source)
        return interaction.source

    def _acknowledged(self, call):
        interaction = self.world.interactions.get(call.path["token"])
        if interaction is None or interaction.first_response is None:
            raise Rejected(404, 10015, "Unknown Webhook")
        if self.world.now() - interaction.stamp > 15 * 60_000:
            raise Rejected(401, 50027, "Invalid Webhook Token")
        return interaction

    def _reply(self, interaction, parts):
        self._moderate(interaction.channel, parts)
        about = {"id": str(interaction.id), "type": 2, "user": interaction.user, "authorizing_integration_owners": {}}
        message = self.world.message(interaction.channel, self.world.bot, **parts, interaction_metadata=about)
        if not message["flags"] & EPHEMERAL:
            interaction.channel.messages.append(message)
        if not interaction.answered.done():
            interaction.answered.set_result(message)
        return message
