"""Channels besides the table's own: a seat's private room, the spectators' copy, and a new table."""

from contextlib import suppress
from typing import Literal

import discord

from bot.client import Dealer
from bot.inputs import places
from bot.inputs.interactions import Answer
from bot.kit import Post, listing
from bot.kit.table import Sitter
from bot.matches import playing
from bot.matches.caller import Caller
from bot.matches.match import Match
from engines.core import Illegal, Watcher
from engines.core.running import log

Purpose = Literal["room", "spectators", "table", "unlink"]


async def link(
    bot: Dealer,
    caller: Caller,
    host: discord.Member,
    target: int,
    purpose: Purpose | None,
    player: Sitter | None,
    number: int | None,
) -> Answer:
    if purpose is None and player is None:
        raise Illegal("Name the `player` whose private room this is, or choose a `purpose`.")
    responder = bot.responder
    id = await responder.find(caller, number)

    def rivals(match: Match) -> list[int]:
        match.rights.require_host()
        if player and player.user != caller.user and purpose in (None, "room"):
            match.rights.require_referee("link another seat's room")
        return [user for user in match.setup.rooms() if player and user != player.user]

    others = await responder.service.look(id, caller, rivals)
    if purpose == "unlink":
        return await responder.change(id, caller, lambda match: _unlink(match, target))
    channel = await places.fetch_place(bot, target)
    if not await _can_post(channel, host):
        raise Illegal(f"You cannot post in <#{channel.id}>, so you cannot have Dealer post there.")
    places.require_posting(channel, channel.id, channel.permissions_for(channel.guild.me))
    if purpose in (None, "room"):
        if player is None:
            raise Illegal("Name the `player` whose private room this is.")
        await _check_private(channel, player.user, others)
        return await responder.change(id, caller, lambda match: _room(match, channel.id, player))
    work = _spectators if purpose == "spectators" else _table
    return await responder.change(id, caller, lambda match: work(match, channel.id))


async def _granted(channel: places.Place, member: discord.Member) -> discord.Permissions:
    """A member's permissions in a channel: none, in a private thread that they are not in."""
    granted = channel.permissions_for(member)
    if isinstance(channel, discord.Thread) and channel.is_private() and not granted.manage_threads:
        try:
            await channel.fetch_member(member.id)
        except discord.NotFound:
            return discord.Permissions.none()
    return granted


async def _can_post(channel: places.Place, member: discord.Member) -> bool:
    granted = await _granted(channel, member)
    sends = granted.send_messages_in_threads if isinstance(channel, discord.Thread) else granted.send_messages
    return granted.view_channel and sends


async def _can_read(channel: places.Place, user: int) -> bool:
    with suppress(discord.NotFound):
        return (await _granted(channel, await channel.guild.fetch_member(user))).view_channel
    return False


async def _check_private(channel: places.Place, owner: int, others: list[int]) -> None:
    hidden = isinstance(channel, discord.Thread) and channel.is_private()
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not hidden and (parent is None or parent.permissions_for(channel.guild.default_role).view_channel):
        raise Illegal(f"Everyone can see <#{channel.id}>. A seat's room must be private.")
    if not await _can_read(channel, owner):
        raise Illegal(f"<@{owner}> cannot see <#{channel.id}>. Let them in first.")
    if readers := [f"<@{user}>" for user in others if await _can_read(channel, user)]:
        raise Illegal(f"{listing(readers)} can see <#{channel.id}> too, so secrets would not be safe there.")


def _claim(match: Match, channel: int, present: int | None, purpose: str, seat: int | None = None) -> bool:
    """False if the channel has that purpose already: a host whose answer was lost sends the command again."""
    match.rights.require_host()
    if match.row.open and channel == present:
        return False
    if purpose != "table":
        match.rights.require_open()
    if (user := match.store.matches.open_in(channel)) or channel == match.setup.spectators:
        raise Illegal(f"<#{channel}> is already in use by match {user.id if user else match.id}.")
    _log(match, purpose, seat)
    return True


def _log(match: Match, purpose: str, seat: int | None = None) -> None:
    if match.row.status == "running":
        match.apply(log.Link(purpose=purpose, seat=seat))


def _room(match: Match, channel: int, player: Sitter) -> str:
    seat = match.seat_of(player)
    if seat != match.seat:
        match.rights.require_referee("link another seat's room")
    if _claim(match, channel, match.setup.chairs[seat].room, "room", seat):
        match.setup.chairs[seat].room = channel
        text = f"This is {match.table.name(seat)}'s room for match {match.id}: boards and receipts stay here."
        match.mail.private(seat, Post(text))
        if match.started:
            match.mail.private(seat, playing.status(match, seat))
    return f"✅ <#{channel}> is {match.table.name(seat)}'s room."


def _spectators(match: Match, channel: int) -> str:
    if _claim(match, channel, match.setup.spectators, "spectators"):
        match.setup.spectators = channel
        match.mail.public(Post(f"The public posts of match {match.id} are copied to <#{channel}> from now on."))
    return f"✅ Public posts are copied to <#{channel}>."


def _table(match: Match, channel: int) -> str:
    if _claim(match, channel, match.row.channel, "table"):
        match.row.channel = channel
        match.store.letters.release(match.id, channel)
        match.mail.table_only(Post(f"Match {match.id} ({match.game.info.title}) has moved here."))
        if match.row.open:
            match.mail.table_only(playing.status(match, Watcher.SPECTATOR))
    paused = match.row.status == "running" and match.referee.clocks.paused is not None
    return f"✅ The match is now in <#{channel}>." + " `/host resume` starts its clocks again." * paused


def _unlink(match: Match, channel: int) -> str:
    match.rights.require_host()
    setup = match.setup
    seat = next((seat for seat, chair in enumerate(setup.chairs) if chair.room == channel), None)
    if seat is not None:
        setup.chairs[seat].room = None
        match.store.letters.redirect(match.id, channel, setup.occupant(seat).user)
    elif setup.spectators == channel:
        setup.spectators = None
    else:
        raise Illegal(f"<#{channel}> is not a room or the spectators' channel of match {match.id}.")
    _log(match, "unlink", seat)
    return f"✅ <#{channel}> is unlinked."
