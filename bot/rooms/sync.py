"""Brings Discord's channels and roles into line with a season's plan. It may be cut short anywhere, and run again."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import discord

from bot.base import permissions
from bot.base.network import NETWORK_ERRORS, cause, describe
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.rooms import caps, plan
from bot.rooms.cast import Cast, cast_of
from bot.rooms.channels import FIRST_SNOWFLAKE, Channels, Overwrites
from bot.rooms.names import TOPICS, name_of, signed
from bot.rooms.routing import Routes, tell
from bot.store import Transaction
from bot.store.rooms import Layout, Room
from engines.core import Illegal
from engines.core.text.english import listing

RENAME_PATIENCE = 10
"""Seconds. Discord holds back a third rename for up to ten minutes, and an elimination must not wait for that."""
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredRooms:
    """All that is stored of a season's rooms."""

    layout: Layout
    cast: Cast
    rooms: list[Room]

    @classmethod
    def of(cls, season: Match) -> "StoredRooms":
        layout = season.store.rooms.layout(season.id) or Layout(season.id)
        return cls(layout, cast_of(season, layout), season.store.rooms.of(season.id))

    @property
    def unrecorded(self) -> list[Room]:
        """The standard rooms that have no row yet. Those of the seats wait until seat numbers are fixed."""
        roster = self.cast.roster
        return [] if roster.over else plan.lacking(plan.standard(self.cast, seats=roster.started), self.rooms)


class Sync:
    def __init__(
        self, service: MatchService, record: StoredRooms, channels: Channels, stale: Callable[[], bool]
    ) -> None:
        self._service, self._database = service, service.database
        self._record, self._cast, self._rooms = record, record.cast, record.rooms
        self._channels, self._stale = channels, stale
        self._season = record.layout.season
        self.troubles: list[str] = []
        """What only a person can put right."""
        self.interrupted = False
        """Whether Discord failed a request that is worth making again."""
        self.made_any = False

    async def run(self) -> None:
        """Sets who sees each room, then builds what is missing. Posts go to a room only once it is closed."""
        await self._take_stock()
        with self._trying("keep the rooms"):
            permissions.require_for_rooms(self._channels.held)
            await self._remove_twins()
            if self._record.layout.stage == "deleted":
                await self._demolish()
                return
            await self._set_access()
            await self._hand_out_roles()
            await self._build()
        if (lacking := self._channels.undeniable) and not self._cast.roster.over:
            self.troubles.append(
                f"Dealer cannot deny what it does not hold, so the rooms leave {listing(lacking)} open to those whose "
                "roles allow it. A server manager can give that to Dealer's role under Server Settings → Roles."
            )
        await self._route()
        if not self._stale() and not permissions.missing_for_rooms(self._channels.held):
            await self._rename()

    @contextmanager
    def _trying(self, to: str) -> Iterator[None]:
        """One failed request holds up none of the others."""
        try:
            yield
        except Illegal as refusal:
            self.troubles.append(str(refusal))
        except NETWORK_ERRORS as error:
            logger.warning("Season %s: Dealer could not %s: %s", self._season, to, describe(error))
            if why := cause(error):
                self.troubles.append(f"Discord does not let Dealer keep the rooms. {why}")
            elif isinstance(error, discord.Forbidden):
                self.troubles.append(
                    f"Discord does not let Dealer {to}. It needs View Channel, Manage Channels and Manage Permissions "
                    "there, and its own role must be above the season's."
                )
            elif isinstance(error, discord.HTTPException) and error.status == 400:
                self.troubles.append(f"Discord refused to {to} (error {error.code}).")
            else:
                self.interrupted = True

    def _standing(self) -> list[tuple[Room, int]]:
        return [(room, room.snowflake) for room in self._rooms if room.snowflake and room.state != "gone"]

    def _overwrites(self, room: Room) -> Overwrites:
        roles = {role.label: role.snowflake or 0 for role in self._rooms if role.kind == "role"}
        if not room.is_room:
            return self._channels.overwrites(plan.AccessList(), roles, None)
        return self._channels.overwrites(plan.access_list(self._cast, room), roles, self._cast.host_role)

    async def _take_stock(self) -> None:
        """Records what was made just before a crash, and what has been deleted by hand."""
        for room in self._rooms:
            if room.snowflake is None and (found := self._channels.marked(room)):
                await self._note_made(room, found[0].id, found[0].name)
        if gone := [room for room, id in self._standing() if id not in self._channels.things]:

            def note(store: Transaction) -> None:
                for room in gone:
                    room.state = "gone"
                    store.rooms.set_state(room.id, "gone")

            await self._database.write(note)

    async def _note_made(self, room: Room, snowflake: int, name: str) -> None:
        def note(store: Transaction) -> None:
            store.rooms.set_made(room.id, snowflake, name)
            if users := [self._cast.people[party].user for party in room.parties if self._cast.is_in(party)]:
                text = f"{listing(f'<@{user}>' for user in users)}: this room is yours. {TOPICS[room.kind]}"
                tell(store, self._season, snowflake, text, *users)

        await self._database.write(note)
        room.snowflake, room.name = snowflake, name

    async def _remove_twins(self) -> None:
        """Deletes what discord.py made twice by repeating a request. A copy made by hand is younger, and stays."""
        for room, id in self._standing():
            for twin in (thing for thing in self._channels.marked(room) if thing.id < id):
                with self._trying(f"delete {twin.mention}"):
                    await self._channels.delete(twin.id)

    async def _set_access(self) -> None:
        for room, id in self._standing():
            if room.is_room:
                with self._trying(f"set who sees <#{id}>"):
                    await self._channels.admit(id, self._overwrites(room))
                # Most rooms need no request, and a buzzer elsewhere must not wait for them all.
                await asyncio.sleep(0)

    async def _hand_out_roles(self) -> None:
        wanted = plan.role_members(self._cast)
        for role, id in self._standing():
            if role.kind == "role":
                with self._trying(f"hand out <@&{id}>"):
                    await self._hand_out(role.id, id, {user for user in wanted[role.label] if user >= FIRST_SNOWFLAKE})

    async def _hand_out(self, row: int, role: int, wanted: set[int]) -> None:
        held = await self._database.read(lambda store: store.rooms.role_members(row))

        def note(user: int, sure: bool, store: Transaction) -> None:
            if sure and user not in wanted:
                store.rooms.remove_role_member(row, user)
            else:
                store.rooms.set_role_member(row, user, sure=sure)

        for user in [*(held.keys() - wanted), *(user for user in wanted if not held.get(user))]:
            await self._database.write(partial(note, user, False))
            await self._channels.set_role(user, role, holds=user in wanted)
            await self._database.write(partial(note, user, True))

    async def _build(self) -> None:
        def record(store: Transaction) -> list[Room]:
            return [store.rooms.add(room) for room in plan.lacking(new, store.rooms.of(self._season))]

        if new := self._record.unrecorded:
            self._rooms += await self._database.write(record)
        waiting = [] if self._cast.roster.over else plan.to_make(self._cast, self._rooms)
        caps.require_space(waiting, self._rooms, self._channels.census)
        with self._trying("make a room or a role"):
            for room in sorted(waiting, key=lambda room: room.is_room):
                if self._stale():
                    return
                await self._make(room, await self._category_for(room) if room.is_room else None)

    async def _category_for(self, room: Room) -> int:
        wanted, census = Room(self._season, "category", label=caps.section(room)), self._channels.census
        if with_space := [id for id in caps.categories(wanted.label, self._rooms) if census.space_in(id)]:
            return with_space[0]
        category = next((row for row in self._rooms if row.purpose == wanted.purpose and not row.snowflake), None)
        if category is None:
            category = await self._database.write(lambda store: store.rooms.add(wanted))
            self._rooms.append(category)
        return await self._make(category, None)

    async def _make(self, room: Room, category: int | None) -> int:
        if room.mark is None:
            mark = f"{secrets.randbits(48):012x}"
            await self._database.write(lambda store: store.rooms.set_mark(room.id, mark))
            room.mark = mark
        name = name_of(self._cast, room) or room.kind
        made = await self._channels.make(room, name, self._overwrites(room), category)
        self.made_any = True
        await self._note_made(room, made.id, name if room.is_room else signed(name, room.mark))
        return made.id

    async def _route(self) -> None:
        def is_set(room: Room, id: int) -> bool:
            return self._channels.things[id].overwrites == self._overwrites(room)

        cast, kept = self._cast, [(room, id) for room, id in self._standing() if room.state == "kept"]
        routes = Routes(
            ours=frozenset(room.snowflake for room in self._rooms if room.snowflake),
            common={
                room.kind: id
                for room, id in kept
                if room.kind in plan.COMMON and (not room.adopted or is_set(room, id))
            },
            private={
                cast.people[room.parties[0]].user: id
                for room, id in kept
                if room.kind in ("submissions", "guest") and room.parties[0] in cast.people and is_set(room, id)
            },
        )
        for match in filter(None, (self._season, cast.roster.match)):
            if await self._service.look(match, None, partial(routes.would_change, season=self._season)):
                await self._service.change(match, None, partial(routes.apply, season=self._season))

    async def _rename(self) -> None:
        """Takes the marks out of names, and follows substitutes."""
        for room, id in self._standing():
            if room.state == "kept" and room.name and (name := name_of(self._cast, room)) and name != room.name:
                with self._trying(f"rename {self._channels.things[id].mention}"):
                    async with asyncio.timeout(RENAME_PATIENCE):
                        await self._channels.rename(id, name)
                    await self._database.write(partial(_note_name, room.id, id, name))

    async def _demolish(self) -> None:
        """Deletes the rooms, except adopted ones and a category that holds anything else."""
        for room in sorted(self._rooms, key=lambda room: not room.is_room):
            thing = self._channels.things.get(room.snowflake or 0)
            with self._trying(f"delete {thing.mention if thing else 'a room'}"):
                if thing and not room.adopted and thing.id not in self._channels.census.parents.values():
                    await self._channels.delete(thing.id)
                if room.kind != "category" or not (self.interrupted or self.troubles):
                    await self._database.write(partial(_forget, room.id))


def _note_name(room: int, snowflake: int, name: str, store: Transaction) -> None:
    store.rooms.set_made(room, snowflake, name)


def _forget(room: int, store: Transaction) -> None:
    store.rooms.forget(room)
