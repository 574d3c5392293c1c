"""Who can reach a match at all: its own people, its hosts, and those who can see where it is played."""

import discord

from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.store import Transaction
from bot.store.matches import MatchRow
from engines.core import Illegal


def can_see(user: discord.abc.User, id: int) -> bool:
    """Whether the cache says that they see a channel. Archived and private threads count as unseen."""
    if not isinstance(user, discord.Member) or not isinstance(user.guild, discord.Guild):
        return False
    channel = user.guild.get_channel_or_thread(id)
    if isinstance(channel, discord.Thread):
        granted = channel.permissions_for(user) if channel.parent else discord.Permissions.none()
        return granted.view_channel and (granted.manage_threads or not channel.is_private())
    return channel is not None and channel.permissions_for(user).view_channel


def reaches(store: Transaction, row: MatchRow, caller: Caller) -> bool:
    setup = row.setup
    if caller.server not in (None, row.server):
        return False
    if caller.channel in (row.channel, setup.spectators) or setup.seat_of(caller.user) is not None:
        return True
    if any(person.user == caller.user for person in ([setup.creator, *setup.cohosts] if row.open else setup.people)):
        return True
    hosts = store.directory.server(row.server).host_role in caller.roles
    return hosts or any(map(caller.sees, filter(None, (row.channel, setup.spectators))))


def require_reach(match: Match, caller: Caller) -> None:
    if reaches(match.store, match.row, caller):
        return
    name = match.name.capitalize()
    if caller.server is None:
        raise Illegal(f"You have no seat in {match.name}. `/match status` in its channel shows what everyone may see.")
    raise Illegal(f"{name} is in a channel that you cannot see, or in a private or archived thread. Ask there.")
