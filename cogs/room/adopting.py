"""Channels that were made by hand, and that a host gives Dealer to keep."""

from math import inf
from typing import Literal

import discord

from bot import permissions
from bot.matches.match import Match
from bot.rooms.rounds import Record
from bot.rooms.routing import Routes
from bot.store.rooms import Party, Room
from cogs.room.chats import find_people
from engines.core import Illegal

Purpose = Literal[
    "announcements", "lounge", "stage", "arena", "spectators", "submissions", "confessional", "pair", "alliance"
]
HOW_MANY = {
    "submissions": (1, 1, "one player"),
    "confessional": (1, 1, "one player"),
    "pair": (2, 2, "two players"),
    "alliance": (2, inf, "two or more players"),
}


def obstacle(channel: discord.TextChannel, member: discord.Member) -> str | None:
    """Dealer does for a host only what they could do by hand."""
    own = channel.permissions_for(member)
    if not (own.view_channel and own.manage_roles):
        return f"Dealer will set who sees <#{channel.id}>, so you need Manage Permissions there to hand it over."
    if lacking := permissions.missing_for_rooms(channel.permissions_for(channel.guild.me)):
        return permissions.advice(lacking, channel.id)
    return None


def _parties(season: Match, record: Record, purpose: Purpose, players: str) -> tuple[Party, ...]:
    if purpose not in HOW_MANY:
        if players.strip():
            raise Illegal(f"The {purpose} room is for everyone, so leave `players` out.")
        return ()
    if not record.cast.roster.started:
        raise Illegal("Players' rooms can be adopted once the season has started.")
    parties, (least, most, wanted) = find_people(record.cast, players), HOW_MANY[purpose]
    if not least <= len(parties) <= most:
        raise Illegal(f"Name {wanted} in `players`.")
    if season.sender.user in record.cast.seated and record.cast.party_of(season.sender.user) not in parties:
        raise Illegal("A host who holds a seat cannot choose other players' rooms. Another host can.")
    return tuple(parties)


def _require_unused(season: Match, record: Record, channel: int, room: Room) -> None:
    if (known := season.store.rooms.at(channel)) and known.season == season.id:
        raise Illegal(f"<#{channel}> is already one of this season's rooms.")
    user = season.store.matches.open_in(channel)
    linked = {Party(seat=seat) for seat, chair in enumerate(season.setup.chairs) if chair.room == channel}
    if linked and (room.kind, set(room.parties)) != ("submissions", linked):
        raise Illegal(f"<#{channel}> is a seat's private room, so it can only be their submissions room.")
    shareable = linked or room.kind in ("announcements", "lounge", "stage", "arena")
    if user and not (shareable and user.id in (season.id, record.cast.roster.match)):
        raise Illegal(f"<#{channel}> is in use by match {user.id}.")


def adopt(season: Match, channel: int, name: str, purpose: Purpose, players: str) -> str:
    season.require_host()
    record, rooms = Record.of(season), season.store.rooms
    if record.cast.roster.over:
        raise Illegal("This season is over.")
    room = Room(season.id, purpose, _parties(season, record, purpose, players), snowflake=channel, adopted=True)
    if purpose == "alliance":
        room.label = name
    elif purpose == "submissions" and room.parties[0].guest:
        room.kind = "guest"
    _require_unused(season, record, channel, room)
    if earlier := rooms.at(channel):
        rooms.forget(earlier.id)
    rooms.save_layout(record.layout)
    replaced = [old for old in record.rooms if old.purpose == room.purpose and old.state == "kept"]
    for old in replaced:
        rooms.retire(old.id)
    rooms.add(room)
    when = "`/room setup` will replace" if record.layout.stage == "draft" else "Dealer has replaced"
    olds = "".join(f" <#{old.snowflake}> stays, read-only." for old in replaced if old.snowflake)
    return f"✅ <#{channel}> is adopted. {when} its permissions, and Dealer will never delete it.{olds}"


def release(season: Match, channel: int) -> str:
    season.require_host()
    record, room = Record.of(season), season.store.rooms.at(channel)
    if room is None or room.season != season.id or not room.adopted:
        raise Illegal(f"<#{channel}> is not a room that this season has adopted.")
    if room.parties and season.sender.user in record.cast.seated:
        raise Illegal("A host who holds a seat cannot release a private room. Another host can.")
    season.store.rooms.forget(room.id)
    if record.layout.stage != "draft":
        Routes(ours=frozenset([channel])).apply(season, season.id)
    return f"✅ Dealer no longer keeps <#{channel}>. Its permissions stay as they are now."
