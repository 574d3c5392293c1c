"""The REST routes for a server's channels, threads and roles."""

import discord

from tests.standin.world import PRIVATE_THREAD, TEXT, Rejected


class Building:
    def __init__(self, world, gateway, find):
        self.world, self.gateway, self._find = world, gateway, find

    def routes(self):
        holder = "/guilds/{server}/members/{user}/roles/{role}"
        return [
            ("GET", "/guilds/{server}/channels", self.channels),
            ("POST", "/guilds/{server}/channels", self.make_channel),
            ("PATCH", "/channels/{channel}", self.edit_channel),
            ("DELETE", "/channels/{channel}", self.delete_channel),
            ("POST", "/channels/{channel}/threads", self.make_thread),
            ("PUT", "/channels/{channel}/thread-members/{user}", lambda call: self._find(call) and None),
            ("GET", "/guilds/{server}/roles", lambda call: self.world.roles(int(call.path["server"]))),
            ("POST", "/guilds/{server}/roles", self.make_role),
            ("PATCH", "/guilds/{server}/roles/{role}", self.edit_role),
            ("PUT", holder, self.hand_out),
            ("DELETE", holder, self.hand_out),
        ]

    def _managed(self, id, power, body=None):
        """A server in which the bot may do this. It can allow or deny only what it holds."""
        server = self.world.servers[int(id)]
        needed = discord.Permissions(**{power: True}).value
        for rule in (body or {}).get("permission_overwrites", ()):
            needed |= int(rule["allow"]) | int(rule["deny"])
        if needed & ~server["permissions"]:
            raise Rejected(403, 50013, "Missing Permissions")
        if server["needs_2fa"]:
            raise Rejected(403, 60003, "Two factor is required for this operation")
        return server

    def channels(self, call):
        """Those that the bot cannot view are left out."""
        channels = self.world.channels_of(int(call.path["server"]))
        return [channel.payload(self.world.bot) for channel in channels if not (channel.is_thread or channel.hidden)]

    def make_channel(self, call):
        self._managed(call.path["server"], "manage_channels", call.body)
        return self._change(self.world.channel(int(call.path["server"]), call.body["type"]), call.body, "CREATE")

    def edit_channel(self, call):
        channel = self._find(call)
        if channel.is_thread and channel.joined and set(call.body) == {"archived"}:
            # Whoever made a thread may archive it.
            channel.archived = call.body["archived"]
            return channel.payload(self.world.bot)
        self._managed(channel.server, "manage_channels", call.body)
        return self._change(channel, call.body, "UPDATE")

    def delete_channel(self, call):
        channel = self._find(call)
        self._managed(channel.server, "manage_channels")
        channel.deleted = True
        return self._change(channel, {}, "DELETE")

    def _change(self, channel, fields, event):
        channel.fields |= fields
        self.gateway.dispatch_soon(f"CHANNEL_{event}", channel.as_dispatched(self.world.bot), channel.server)
        return channel.payload(self.world.bot)

    def make_thread(self, call):
        parent, kind = self._find(call), call.body["type"]
        if parent.type != TEXT:
            raise Rejected(400, 50024, "Cannot execute action on this channel type")
        power = "create_private_threads" if kind == PRIVATE_THREAD else "create_public_threads"
        if not getattr(discord.Permissions(self.world.servers[parent.server]["permissions"]), power):
            raise Rejected(403, 50013, "Missing Permissions")
        return self.world.channel(parent.server, kind, parent=parent.id, joined=True).payload(self.world.bot)

    def make_role(self, call):
        role = {"id": str(self.world.snowflake()), "position": 1} | call.body
        self._managed(call.path["server"], "manage_roles")["roles"][role["id"]] = role
        return role

    def edit_role(self, call):
        role = self._managed(call.path["server"], "manage_roles")["roles"][call.path["role"]]
        role |= call.body
        return role

    def hand_out(self, call):
        self._managed(call.path["server"], "manage_roles")
