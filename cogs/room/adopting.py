"""Channels that were made by hand, and that a host gives Dealer to keep."""

from dataclasses import dataclass
from math import inf
from typing import Literal, cast

import discord

from bot.base import permissions
from bot.kit import QUOTED, Button, Post, escape, listing
from bot.matches.match import Match
from bot.rooms.routing import Routes
from bot.rooms.sync import StoredRooms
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


@dataclass(frozen=True)
class Offer:
    """A channel that a host hands over, and what for."""

    channel: int
    name: str
    purpose: Purpose
    players: str
    obstacle: str | None

    @classmethod
    def of(cls, channel: discord.TextChannel, host: discord.Member, purpose: Purpose, players: str) -> "Offer":
        return cls(channel.id, channel.name, purpose, players, _obstacle(channel, host))


def _obstacle(channel: discord.TextChannel, member: discord.Member) -> str | None:
    """Why a channel cannot be adopted, if so. Dealer does for a host only what they could do by hand."""
    own, dealers = channel.permissions_for(member), channel.permissions_for(channel.guild.me)
    # Of a channel that Dealer cannot view, it is not told who else can.
    if dealers.view_channel and not (own.view_channel and own.manage_roles):
        return f"Dealer will set who sees <#{channel.id}>, so you need Manage Permissions there to hand it over."
    if lacking := permissions.missing_for_rooms(dealers):
        return permissions.advice(lacking, channel.id)
    return None


def _parties(season: Match, record: StoredRooms, purpose: Purpose, players: str) -> tuple[Party, ...]:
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


def _require_unused(season: Match, record: StoredRooms, channel: int, room: Room) -> None:
    if (known := season.store.rooms.at(channel)) and known.season == season.id:
        raise Illegal(f"<#{channel}> is already one of this season's rooms.")
    user = season.store.matches.open_in(channel)
    linked = {Party(seat=seat) for seat, chair in enumerate(season.setup.chairs) if chair.room == channel}
    if linked and (room.kind, set(room.parties)) != ("submissions", linked):
        raise Illegal(f"<#{channel}> is a seat's private room, so it can only be their submissions room.")
    shareable = linked or room.kind in ("announcements", "lounge", "stage", "arena")
    if user and not (shareable and user.id in (season.id, record.cast.roster.match)):
        raise Illegal(f"<#{channel}> is in use by match {user.id}.")


def _room(season: Match, offer: Offer) -> tuple[StoredRooms, Room]:
    season.rights.require_host()
    if offer.obstacle:
        raise Illegal(offer.obstacle)
    record = StoredRooms.of(season)
    if record.cast.roster.over:
        raise Illegal("This season is over.")
    parties = _parties(season, record, offer.purpose, offer.players)
    room = Room(season.id, offer.purpose, parties, snowflake=offer.channel, adopted=True)
    if offer.purpose == "alliance":
        room.label = offer.name
    elif offer.purpose == "submissions" and parties[0].guest:
        room.kind = "guest"
    _require_unused(season, record, offer.channel, room)
    return record, room


def ask(season: Match, offer: Offer) -> Post:
    record, room = _room(season, offer)
    people = [record.cast.people[party] for party in room.parties]
    whose = f" for {listing(escape(person.name) for person in people)}" if people else ""
    text = (
        f"Make <#{offer.channel}> the {offer.purpose} room{whose}? **Dealer will replace its permissions,** and cannot "
        "put them back. Whoever that room is for will be able to read all that is already there."
    )
    request = " ".join(map(str, [offer.channel, offer.purpose, *(person.user for person in people)]))
    # A button's id has room for two people.
    arg, quote = (request, "") if len(people) <= 2 else (QUOTED, request)
    button = Button.command("Adopt the channel", "adopt-room", arg, "danger")
    return Post(text, rows=[[button]], quote=quote).bound(season.id, 0)


def read_request(text: str) -> tuple[int, Purpose, str]:
    """The channel, purpose and players that `ask` put on its button."""
    channel, purpose, *users = text.split()
    return int(channel), cast(Purpose, purpose), " ".join(f"<@{user}>" for user in users)


def adopt(season: Match, offer: Offer) -> str:
    (record, room), rooms, channel = _room(season, offer), season.store.rooms, offer.channel
    if earlier := rooms.at(channel):
        rooms.forget(earlier.id)
    rooms.save_layout(record.layout)
    replaced = [old for old in record.rooms if old.purpose == room.purpose and old.state == "kept"]
    for old in replaced:
        rooms.set_state(old.id, "retired")
    rooms.add(room)
    when = "`/room setup` will replace" if record.layout.stage == "draft" else "Dealer has replaced"
    olds = "".join(f" <#{old.snowflake}> stays, read-only." for old in replaced if old.snowflake)
    return f"✅ <#{channel}> is adopted. {when} its permissions, and Dealer will never delete it.{olds}"


def release(season: Match, channel: int) -> str:
    season.rights.require_host()
    record, room = StoredRooms.of(season), season.store.rooms.at(channel)
    if room is None or room.season != season.id or not room.adopted:
        raise Illegal(f"<#{channel}> is not a room that this season has adopted.")
    if room.parties and season.sender.user in record.cast.seated:
        raise Illegal("A host who holds a seat cannot release a private room. Another host can.")
    season.store.rooms.forget(room.id)
    if record.layout.stage != "draft":
        Routes(ours=frozenset([channel])).apply(season, season.id)
    return f"✅ Dealer no longer keeps <#{channel}>. Its permissions stay as they are now."
