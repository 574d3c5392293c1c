from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.base import permissions
from bot.base.network import NETWORK_ERRORS
from bot.base.permissions import IN_SERVERS
from bot.client import Dealer, DealerCog
from bot.inputs.interactions import Answer, Press
from bot.kit import Post
from bot.matches.caller import Caller
from bot.matches.finding import locate_parent
from bot.matches.match import Match
from bot.rooms.caps import Census
from bot.rooms.channels import FIRST_SNOWFLAKE, Channels
from bot.rooms.sync import StoredRooms
from bot.seasons.parents import SEASON
from bot.store import Transaction
from cogs.room import adopting, chats, hosting, pages
from engines.core import Illegal
from engines.core.nouns import Talk

T = TypeVar("T")
PATIENCE = 120
"""Seconds that a command waits for Discord to catch up with it."""
EARLIER = "An earlier season's number; leave out for the latest"


def _guild(interaction: discord.Interaction) -> discord.Guild:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or guild.unavailable:
        raise Illegal("Dealer has only just connected, and does not know this server yet. Try again in a moment.")
    return guild


async def _census(interaction: discord.Interaction, record: StoredRooms) -> Census:
    guild = _guild(interaction)
    permissions.require_for_rooms(guild.me.guild_permissions)
    try:
        return (await Channels.survey(interaction.client, guild, record.rooms)).census
    except NETWORK_ERRORS:
        raise Illegal(
            "Discord would not list this server's channels, so nothing was changed. Try again soon."
        ) from None


async def _overseers(guild: discord.Guild, users: frozenset[int]) -> list[int]:
    found = []
    for user in sorted(user for user in users if user >= FIRST_SNOWFLAKE):
        with suppress(*NETWORK_ERRORS):
            found += [user] * (await guild.fetch_member(user)).guild_permissions.administrator
    return found


def _find_season(caller: Caller, number: int | None, store: Transaction) -> int:
    if number is None:
        return locate_parent(store, caller, SEASON)
    if (row := store.matches.get(number)) is None or (row.server, row.game) != (caller.server, SEASON):
        raise Illegal(f"There is no season {number} here. Its number is in the names of its categories.")
    return number


class RoomCommands(DealerCog):
    room = app_commands.Group(name="room", description="A season's channels and roles", allowed_contexts=IN_SERVERS)

    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self.responder.verbs |= {"adopt-room": self._adopt, "delete-rooms": self._delete}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.bot.rooms.wake_server(None)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def catch_up(self, guild: discord.Guild) -> None:
        await self.bot.rooms.wake_server(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.rooms.wake_server(channel.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        me = after.guild.me
        if before.permissions_for(me).view_channel != after.permissions_for(me).view_channel:
            await self.bot.rooms.wake_server(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self.bot.rooms.wake_server(after.guild.id)

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: discord.Interaction, command: app_commands.Group) -> None:
        """Syncs the rooms after `/setup`, which may have changed the host role."""
        if command.qualified_name == "setup" and interaction.guild_id:
            await self.bot.rooms.wake_server(interaction.guild_id)

    async def _answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller, int], Awaitable[Answer]],
        number: int | None = None,
    ) -> None:
        async def answer(caller: Caller) -> Answer:
            return await work(caller, await self.bot.database.read(partial(_find_season, caller, number)))

        await self.responder.answer(interaction, answer)

    async def _carry_out(self, season: int, caller: Caller, work: Callable[[Match], T]) -> tuple[T, str]:
        """Saves a change and waits for Discord to show it. Also returns what stands in the way of that."""
        result = await self.bot.matches.change(season, caller, work)
        finished = await self.bot.rooms.tend(season, PATIENCE)
        trouble = await self.bot.matches.look(season, caller, pages.trouble)
        return result, trouble or ("" if finished else pages.UNFINISHED)

    async def _change(
        self, interaction: discord.Interaction, work: Callable[[Match], str], number: int | None = None
    ) -> None:
        async def change(caller: Caller, season: int) -> Post:
            done, setback = await self._carry_out(season, caller, work)
            return Post(setback or done)

        await self._answer(interaction, change, number)

    async def _open_chat(self, interaction: discord.Interaction, work: Callable[[Match, Census], int]) -> None:
        async def open_chat(caller: Caller, season: int) -> Post:
            await self.bot.matches.look(season, caller, chats.open_rooms)
            census = await _census(interaction, await self.bot.matches.look(season, caller, StoredRooms.of))
            row, setback = await self._carry_out(season, caller, lambda match: work(match, census))
            opened = await self.bot.matches.look(season, caller, partial(pages.chat, row=row))
            return Post(opened or setback or pages.UNFINISHED)

        await self._answer(interaction, open_chat)

    async def _adopt(self, press: Press) -> Answer:
        caller, (id, purpose, players) = press.caller, adopting.read_request(press.text)
        await self.bot.matches.look(press.match, caller, lambda season: season.rights.require_host())
        guild = self.bot.get_guild(caller.server or 0)
        channel = guild and guild.get_channel(id)
        if not isinstance(channel, discord.TextChannel):
            raise Illegal("That channel is gone. Use `/room adopt` again.")
        try:
            member = await channel.guild.fetch_member(caller.user)
        except NETWORK_ERRORS:
            raise Illegal("Discord would not say what you may do there, so nothing was changed. Try again.") from None
        adopt = partial(adopting.adopt, offer=adopting.Offer.of(channel, member, purpose, players))
        done, setback = await self._carry_out(press.match, caller, adopt)
        return Post(setback or done, in_place=True)

    async def _delete(self, press: Press) -> Answer:
        # The reply does not wait, since its own channel may be among those deleted.
        changed = await self.responder.change(press.match, press.caller, hosting.delete)
        self.bot.rooms.wake(press.match)
        return changed

    @room.command(description="Hosts: make the season's rooms and roles, or whichever of them are missing")
    async def setup(self, interaction: discord.Interaction) -> None:
        manages = isinstance(interaction.user, discord.Member) and interaction.user.guild_permissions.manage_channels

        async def setup(caller: Caller, season: int) -> Post:
            look = partial(self.bot.matches.look, season, caller)
            await look(partial(hosting.require_builder, manages_channels=manages))
            census = await _census(interaction, await look(StoredRooms.of))
            set_up = partial(hosting.set_up, census=census, manages_channels=manages)
            _, setback = await self._carry_out(season, caller, set_up)
            if setback:
                return Post(setback)
            record = await self.bot.matches.look(season, caller, StoredRooms.of)
            overseers = await _overseers(_guild(interaction), record.cast.seated)
            return await self.bot.matches.look(season, caller, partial(pages.after_setup, overseers=overseers))

        await self._answer(interaction, setup)

    @room.command(name="list", description="The rooms that you can see")
    async def list_rooms(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, lambda caller, season: self.bot.matches.look(season, caller, pages.own_rooms))

    @room.command(description="Open a private chat with one other player")
    @app_commands.describe(player="A player or a guest")
    async def pair(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._open_chat(interaction, partial(chats.pair, other=player.id))

    @room.command(description="Open a private room for you and some other players")
    @app_commands.describe(name="What to call it", members="Names or mentions, such as: Bob, Cho")
    async def alliance(self, interaction: discord.Interaction, name: Range[str, 1, 80], members: str) -> None:
        await self._open_chat(interaction, partial(chats.alliance, name=name, members=members))

    @room.command(description="Let somebody into this alliance; they can read all that has been said")
    @app_commands.describe(player="A player or a guest")
    async def invite(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._change(interaction, partial(chats.invite, user=player.id))

    @room.command(description="Leave this alliance")
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, chats.leave)

    @room.command(description="Become a spectator of the season")
    @app_commands.describe(stop="Stop being one")
    async def watch(self, interaction: discord.Interaction, stop: bool = False) -> None:
        await self._change(interaction, partial(hosting.watch, stop=stop))

    @room.command(description="Hosts: make somebody a spectator, a trusted one, or neither")
    @app_commands.describe(member="Who", level="Trusted spectators also read the confessionals")
    async def spectator(self, interaction: discord.Interaction, member: discord.User, level: hosting.Level) -> None:
        await self._change(interaction, partial(hosting.set_spectator, user=member.id, level=level))

    @room.command(description="Hosts: restrict who may talk to whom until the open match ends")
    @app_commands.describe(rule="Choose free to lift a restriction early")
    async def talk(self, interaction: discord.Interaction, rule: Talk) -> None:
        await self._change(interaction, partial(hosting.restrict, talk=rule))

    @room.command(description="Hosts: use an existing channel as one of the season's rooms; you are asked first")
    @app_commands.describe(
        channel="Dealer replaces its permissions, and never renames, moves or deletes it",
        purpose="Which room it is",
        players="Whose it is, such as: Bob, Cho",
    )
    async def adopt(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel,
        purpose: adopting.Purpose,
        players: str = "",
    ) -> None:
        assert isinstance(interaction.user, discord.Member)
        ask = partial(adopting.ask, offer=adopting.Offer.of(channel, interaction.user, purpose, players))
        await self._answer(interaction, lambda caller, season: self.bot.matches.look(season, caller, ask))

    @room.command(description="Hosts: have Dealer stop keeping a channel that it adopted")
    @app_commands.describe(channel="Its permissions stay as they are now")
    async def release(self, interaction: discord.Interaction, channel: discord.TextChannel) -> None:
        await self._change(interaction, partial(adopting.release, channel=channel.id))

    @room.command(description="Hosts: make a finished season's rooms read-only")
    @app_commands.describe(season=EARLIER)
    async def archive(self, interaction: discord.Interaction, season: Range[int, 1, 2**31] | None = None) -> None:
        await self._change(interaction, hosting.archive, season)

    @room.command(description="Hosts: delete the channels and roles that Dealer made for a finished season")
    @app_commands.describe(season=EARLIER)
    async def delete(self, interaction: discord.Interaction, season: Range[int, 1, 2**31] | None = None) -> None:
        await self._answer(
            interaction, lambda caller, id: self.bot.matches.look(id, caller, hosting.confirm_deletion), season
        )


COG = RoomCommands
