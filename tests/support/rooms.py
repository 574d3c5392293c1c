"""What the simulated Discord itself holds, whatever Dealer believes."""

import re

import discord

from bot.seasons.roster import roster
from tests.support.seasons import in_season, start_season


class Server:
    def __init__(self, table):
        self.table = table
        self.backend = table.env.backend
        self.guild = self.backend.get_guild(table.server.id)

    async def begin(self, players=4, **options):
        """A season under way, whose host may manage channels."""
        await self.empower(self.table.host)
        await start_season(self.table, players, **options)

    async def furnish(self, players=4, **options):
        await self.begin(players, **options)
        assert "✅" in await self.table.host.slash("room setup")

    async def empower(self, member, **powers):
        powers = powers or {"manage_channels": True, "manage_roles": True}
        await self.give(member, self.table.server.create_role("Staff", permissions=discord.Permissions(**powers)))

    async def give(self, member, role):
        self.backend.add_member_role(self.guild.id, member.id, role.id)
        await self.table.env.settle()

    async def let_dealer(self, **powers):
        role = next(role for role in self.guild.roles.values() if role.managed)
        permissions = discord.Permissions(role.permissions)
        permissions.update(**powers)
        self.backend.edit_role(self.guild.id, role.id, {"permissions": permissions.value})
        await self.table.env.settle()

    @property
    def channels(self):
        return [self.backend.channels[id] for id in self.guild.channel_ids]

    @property
    def names(self):
        return sorted(channel.name for channel in self.channels)

    @property
    def role_names(self):
        return sorted(role.name for role in self.guild.roles.values())

    def __getitem__(self, name):
        assert self.names.count(name) == 1, self.names
        return self.table.server.channels[name]

    def access(self, member, room):
        """`w` writes, `r` reads and `-` does not see."""
        room = self[room] if isinstance(room, str) else room
        granted = discord.Permissions(self.backend.compute_permissions(self.guild.id, member.id, room.id))
        if not granted.view_channel:
            return "-"
        assert granted.read_message_history
        assert granted.send_messages == granted.send_messages_in_threads == granted.add_reactions
        return "w" if granted.send_messages else "r"

    def chart(self, members, rooms):
        return {room: " ".join(self.access(member, room) for member in members) for room in rooms}

    def parts(self, member):
        """Which of a season's roles a member holds."""
        names = (self.guild.roles[id].name for id in self.guild.members[member.id].role_ids)
        return {found[1] for name in names if (found := re.fullmatch(r"(.*) \(season \d+\)", name))}

    def changes(self, since=0):
        """The requests that made, altered or deleted a channel or a role."""
        pattern = r"/channels/\d+(/permissions/\d+)?|/guilds/\d+/(channels|roles(/\d+)?|members/\d+/roles/\d+)"
        requests = self.backend.http_requests[since:]
        return [request for request in requests if request.method != "GET" and re.fullmatch(pattern, request.path)]

    @property
    def now(self):
        return len(self.backend.http_requests)

    async def bring(self, guest, player):
        assert "✅" in await self.table.host.slash("match add", player=guest, role="guest", of=player)

    async def undo_until(self, member):
        """Undoes the season's steps until an eliminated member is back in."""
        host = self.table.host
        while await in_season(self.table, lambda season: eliminated(season, member)):
            assert "❌" not in await host.press("Undo", on=await host.slash("season undo"))


def eliminated(season, member):
    return any(player.eliminated for player in roster(season).contestants if player.who.user == member.id)
