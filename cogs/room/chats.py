"""What players ask for: pair chats and alliances."""

import re

from bot.kit import Table, escape
from bot.matches.match import Match
from bot.rooms import caps, plan
from bot.rooms.cast import Cast
from bot.rooms.routing import tell
from bot.rooms.sync import StoredRooms
from bot.store.rooms import Party, Room
from cogs.room.hosting import TALK
from engines.core import Illegal, Refusal

MOST_ALLIANCES = 20
"""For each founder, so that nobody can use up the server's channels alone."""
MENTION = r"<@!?(\d+)>"


def open_rooms(season: Match) -> StoredRooms:
    record = StoredRooms.of(season)
    if record.cast.roster.over:
        raise Illegal("This season is over.")
    if record.layout.stage in ("draft", "deleted"):
        raise Illegal("This season has no rooms yet. A host makes them with `/room setup`.")
    if not record.cast.roster.started:
        raise Illegal("Private chats open when the season starts.")
    return record


def find_people(cast: Cast, text: str) -> list[Party]:
    """Reads mentions, and names parted by commas, "and" or spaces."""
    parties = [party for party, who in cast.people.items() if cast.party_of(who.user) == party]
    table = Table([cast.people[party] for party in parties])
    found = [party_of(cast, int(user)) for user in re.findall(MENTION, text)]
    for words in filter(str.strip, re.split(r"<@!?\d+>|[,;&+\n]|(?<!\S)and(?!\S)", text)):
        try:
            found.append(parties[table.find(words)])
        except Refusal:
            found += [parties[table.find(word)] for word in words.split()]
    return list(dict.fromkeys(found))


def party_of(cast: Cast, user: int) -> Party:
    if (party := cast.party_of(user)) is None:
        raise Illegal(f"<@{user}> is neither a player in this season nor a guest in its open match.")
    return party


def _require_free(cast: Cast, parties: list[Party]) -> None:
    for party in parties:
        if not cast.is_in(party):
            raise Illegal(f"<@{cast.people[party].user}> has been eliminated.")
    if not plan.may_chat(cast, parties):
        raise Illegal(f"Not until match {cast.roster.match} ends: {TALK[cast.talk]}")


def _chats(record: StoredRooms) -> list[Room]:
    return [room for room in record.rooms if room.kind in plan.CHATS and room.state == "kept"]


def _open(season: Match, record: StoredRooms, wanted: Room, census: caps.Census) -> int:
    """The row of such a room, which is added unless it is there."""
    for room in _chats(record):
        if room.purpose == wanted.purpose and census.holds(room):
            return room.id
    caps.require_space([*plan.to_make(record.cast, record.rooms), wanted], record.rooms, census)
    return season.store.rooms.add(wanted).id


def pair(season: Match, census: caps.Census, other: int) -> int:
    record = open_rooms(season)
    if other == season.sender.user:
        raise Illegal("A pair chat is with somebody else. Your confessional is for you alone.")
    parties = [party_of(record.cast, user) for user in (season.sender.user, other)]
    _require_free(record.cast, parties)
    return _open(season, record, Room(season.id, "pair", tuple(parties)), census)


def alliance(season: Match, census: caps.Census, name: str, members: str) -> int:
    record = open_rooms(season)
    founder = party_of(record.cast, season.sender.user)
    parties = list(dict.fromkeys([founder, *find_people(record.cast, members)]))
    if len(parties) < 2:
        raise Illegal("Name at least one other player in `members`, as in `Bob, Cho`.")
    _require_free(record.cast, parties)
    if sum(room.kind == "alliance" and room.parties[:1] == (founder,) for room in _chats(record)) >= MOST_ALLIANCES:
        raise Illegal(f"You have founded {MOST_ALLIANCES} alliances, which is the most. `/room invite` adds to one.")
    return _open(season, record, Room(season.id, "alliance", tuple(parties), name.strip()), census)


def _own_alliance(season: Match, record: StoredRooms) -> tuple[Room, Party]:
    party = party_of(record.cast, season.sender.user)
    for room in _chats(record):
        if room.kind == "alliance" and room.snowflake == season.sender.channel and party in room.parties:
            return room, party
    raise Illegal("Use this in the room of an alliance that you are in.")


def invite(season: Match, user: int) -> str:
    record = open_rooms(season)
    (room, inviter), party = _own_alliance(season, record), party_of(record.cast, user)
    if party in room.parties:
        raise Illegal(f"<@{user}> is already in this alliance.")
    _require_free(record.cast, [inviter, *filter(record.cast.is_in, room.parties), party])
    season.store.rooms.set_parties(room.id, (*room.parties, party))
    tell(
        season.store,
        season.id,
        season.sender.channel,
        f"{escape(season.sender.who.name)} has let <@{user}> in, who can read all that is here.",
        user,
    )
    return f"✅ <@{user}> is in the alliance."


def leave(season: Match) -> str:
    room, party = _own_alliance(season, open_rooms(season))
    season.store.rooms.set_parties(room.id, (member for member in room.parties if member != party))
    tell(season.store, season.id, season.sender.channel, f"{escape(season.sender.who.name)} has left the alliance.")
    return "✅ You have left the alliance."
