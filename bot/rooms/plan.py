"""Which rooms a season should have, and who should see each. It touches neither Discord nor the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import get_args

from bot.rooms.cast import Cast
from bot.store.rooms import Common, Party, Room

PLAYER, GUEST, ELIMINATED, SPECTATOR, TRUSTED = ROLES = (
    "Player",
    "Guest",
    "Eliminated",
    "Spectator",
    "Trusted spectator",
)
COMMON: tuple[Common, ...] = get_args(Common)
CHATS = ("pair", "alliance")


class Access(IntEnum):
    NONE = 0
    READ = 1
    WRITE = 2


@dataclass
class AccessList:
    """Who gets into a room. What is said of a person overrules all their roles."""

    hosts: Access = Access.WRITE
    roles: dict[str, Access] = field(default_factory=dict)
    people: dict[int, Access] = field(default_factory=dict)
    public: bool = False


def standard(cast: Cast, *, seats: bool) -> list[Room]:
    """The roles and rooms that nobody has to ask for."""
    season = cast.roster.season
    rooms = [Room(season, "role", label=part) for part in ROLES] + [Room(season, kind) for kind in COMMON]
    for party in filter(cast.is_in, cast.people) if seats else ():
        if patron := cast.patrons.get(party):
            rooms += [Room(season, "guest", (party,)), Room(season, "pair", (patron, party))]
        else:
            rooms += [Room(season, "submissions", (party,)), Room(season, "confessional", (party,))]
    return rooms


def lacking(wanted: Iterable[Room], stored: Iterable[Room]) -> list[Room]:
    known = {room.purpose for room in stored if room.state != "retired"}
    return [room for room in wanted if room.purpose not in known]


def to_make(cast: Cast, stored: Iterable[Room]) -> list[Room]:
    """What is recorded and not yet on Discord, unless those whom it was for have gone meanwhile."""
    waiting = (room for room in stored if room.state == "kept" and not room.snowflake and room.kind != "category")
    return [room for room in waiting if not room.parties or any(map(cast.is_in, room.parties))]


def role_members(cast: Cast) -> dict[str, set[int]]:
    watching = {user for user in cast.spectators if cast.may_watch(user)}
    trusted = {user for user in watching if cast.spectators[user]}
    return {
        PLAYER: {player.who.user for player in cast.roster.contestants} - cast.eliminated,
        GUEST: {guest.who.user for guest in cast.roster.guests},
        ELIMINATED: set(cast.eliminated),
        SPECTATOR: watching - trusted - cast.eliminated,
        TRUSTED: trusted,
    }


def may_chat(cast: Cast, parties: Sequence[Party]) -> bool:
    """Whether the match's restriction lets these people talk in private."""
    if cast.talk == "own guests only":
        return all(set(parties) <= {guest, cast.patrons[guest]} for guest in parties if guest in cast.patrons)
    if cast.talk == "no rival guests":
        players = set(parties) - cast.patrons.keys()
        return all(players <= {cast.patrons[guest]} for guest in parties if guest in cast.patrons)
    return cast.talk == "free"


def access_list(cast: Cast, room: Room) -> AccessList:
    entry = _access_list(cast, room)
    if room.kind != "announcements" and (cast.host_role or entry.roles):
        # Without the members intent there is no knowing who holds a role, so every seat is shut out by name.
        entry.people = dict.fromkeys(cast.seated, Access.NONE) | entry.people
    for host in cast.roster.hosts:
        if host not in cast.seated or room.kind == "announcements":
            entry.people[host] = Access.WRITE
    if cast.archived or room.state == "retired":
        entry.hosts = Access.READ
        entry.roles = dict.fromkeys(entry.roles, Access.READ)
        entry.people = {user: min(access, Access.READ) for user, access in entry.people.items()}
    return entry


def _access_list(cast: Cast, room: Room) -> AccessList:
    audience = dict.fromkeys((SPECTATOR, TRUSTED), Access.READ)
    match room.kind:
        case "announcements":
            playing_here = cast.playing if cast.venue and cast.venue == room.snowflake else ()
            readers = dict.fromkeys(ROLES, Access.READ)
            return AccessList(roles=readers, people=dict.fromkeys(playing_here, Access.WRITE), public=True)
        case "lounge":
            return AccessList(roles=audience, people={user: _in_lounge(cast, user) for user in cast.seated})
        case "stage":
            speakers = cast.playing | (cast.seated - cast.eliminated if cast.talk == "free" else frozenset())
            return AccessList(roles=audience, people=_speaking(speakers, among=cast.seated))
        case "arena":
            return AccessList(roles=audience, people=_speaking(cast.playing, among=cast.seated))
        case "spectators":
            fallen = filter(cast.may_watch, cast.eliminated)
            return AccessList(roles=dict.fromkeys(audience, Access.WRITE), people=dict.fromkeys(fallen, Access.WRITE))
        case "confessional":
            trusted = dict.fromkeys(role_members(cast)[TRUSTED] & cast.seated, Access.READ)
            return AccessList(roles={TRUSTED: Access.READ}, people=trusted | _owners(cast, room))
        case "pair" | "alliance":
            members = [party for party in room.parties if cast.is_in(party)]
            access = Access.WRITE if len(members) > 1 and may_chat(cast, members) else Access.READ
            return AccessList(people={cast.people[party].user: access for party in members})
        case _:
            return AccessList(people=_owners(cast, room))


def _in_lounge(cast: Cast, user: int) -> Access:
    if cast.talk == "own guests only" and cast.guest(user) in cast.patrons:
        return Access.NONE
    return Access.READ if cast.talk == "silence" or user in cast.eliminated - cast.playing else Access.WRITE


def _speaking(speakers: frozenset[int], among: frozenset[int]) -> dict[int, Access]:
    return {user: Access.WRITE if user in speakers else Access.READ for user in among}


def _owners(cast: Cast, room: Room) -> dict[int, Access]:
    return {cast.people[party].user: Access.WRITE for party in room.parties if party in cast.people}
