"""A season's channels, categories and roles, and its spectators."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Literal, NamedTuple

from engines.core.nouns import Talk

Common = Literal["announcements", "lounge", "stage", "arena", "spectators"]
Kind = Common | Literal["submissions", "confessional", "guest", "pair", "alliance", "category", "role"]


class Party(NamedTuple):
    """Whom a room is for: whoever holds a seat of the season, or one guest of one match."""

    seat: int | None = None
    guest: int | None = None
    match: int | None = None


@dataclass
class Layout:
    season: int
    stage: Literal["draft", "open", "archived", "deleted"] = "draft"
    """A draft only gathers the rooms to adopt: nothing is done on Discord."""
    talk: Talk = "free"
    talk_match: int | None = None
    announced: int | None = None
    """The room that Dealer last moved the season to."""
    trouble: str = ""
    settled: bool = False


@dataclass
class Room:
    season: int
    kind: Kind
    parties: tuple[Party, ...] = ()
    label: str = ""
    """An alliance's name, a category's section or a role's part."""
    name: str = ""
    """What Dealer last called it, so that a name given by hand is left alone."""
    snowflake: int | None = None
    mark: str | None = None
    adopted: bool = False
    state: Literal["kept", "retired", "gone"] = "kept"
    """`retired` gave way to an adopted room, and `gone` was deleted by hand."""
    id: int = 0

    @property
    def purpose(self) -> tuple[Kind, frozenset[Party], str]:
        return self.kind, frozenset(self.parties), self.label

    @property
    def is_room(self) -> bool:
        return self.kind not in ("category", "role")


@dataclass
class Rooms:
    sql: sqlite3.Connection

    def layout(self, season: int) -> Layout | None:
        row = self.sql.execute("SELECT * FROM layouts WHERE season = ?", (season,)).fetchone()
        return Layout(*row) if row else None

    def save_layout(self, layout: Layout) -> None:
        self.sql.execute(
            "INSERT INTO layouts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (season) DO UPDATE SET "
            "stage = ?2, talk = ?3, talk_match = ?4, announced = ?5, trouble = ?6, settled = ?7",
            astuple(layout),
        )

    def unsettled(self, server: int | None) -> list[int]:
        select = (
            "SELECT id FROM layouts JOIN matches ON id = layouts.season "
            "WHERE server = coalesce(?, server) AND stage != 'draft' "
            "AND (NOT settled OR status IN ('lobby', 'running'))"
        )
        return [season for (season,) in self.sql.execute(select, (server,))]

    def _select(self, where: str, value: int) -> list[Room]:
        columns = "season, kind, parties, label, name, snowflake, mark, adopted, state, id"
        rows = self.sql.execute(f"SELECT {columns} FROM rooms WHERE {where} ORDER BY id", (value,))
        return [
            Room(season, kind, tuple(Party(*party) for party in json.loads(parties)), *rest)
            for season, kind, parties, *rest in rows
        ]

    def of(self, season: int) -> list[Room]:
        return self._select("season = ?", season)

    def at(self, channel: int) -> Room | None:
        return next(iter(self._select("snowflake = ?", channel)), None)

    def add(self, room: Room) -> Room:
        insert = (
            "INSERT INTO rooms (season, kind, parties, label, name, snowflake, mark, adopted, state) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        )
        values = (room.label, room.name, room.snowflake, room.mark, room.adopted, room.state)
        room.id = self.sql.execute(insert, (room.season, room.kind, json.dumps(room.parties), *values)).lastrowid or 0
        return room

    # Commands and the worker change a row at the same time, so each writes only the columns that it means to.

    def set_parties(self, room: int, parties: Iterable[Party]) -> None:
        self.sql.execute("UPDATE rooms SET parties = ? WHERE id = ?", (json.dumps(list(parties)), room))

    def set_mark(self, room: int, mark: str) -> None:
        self.sql.execute("UPDATE rooms SET mark = ? WHERE id = ?", (mark, room))

    def set_made(self, room: int, snowflake: int, name: str) -> None:
        self.sql.execute("UPDATE rooms SET snowflake = ?, name = ? WHERE id = ?", (snowflake, name, room))

    def set_state(self, room: int, state: Literal["retired", "gone"]) -> None:
        self.sql.execute("UPDATE rooms SET state = ? WHERE id = ?", (state, room))

    def forget(self, room: int) -> None:
        self.sql.execute("DELETE FROM rooms WHERE id = ?", (room,))

    def spectators(self, season: int) -> dict[int, bool]:
        """Each spectator, and whether they are trusted."""
        rows = self.sql.execute("SELECT user, trusted FROM spectators WHERE season = ?", (season,))
        return {user: bool(trusted) for user, trusted in rows}

    def add_spectator(self, season: int, user: int, *, trusted: bool) -> None:
        self.sql.execute("REPLACE INTO spectators VALUES (?, ?, ?)", (season, user, trusted))

    def remove_spectator(self, season: int, user: int) -> None:
        self.sql.execute("DELETE FROM spectators WHERE season = ? AND user = ?", (season, user))

    def role_members(self, role: int) -> dict[int, bool]:
        """Who may hold a role, and whether that is sure."""
        return dict(self.sql.execute("SELECT user, sure FROM role_holders WHERE role = ?", (role,)))

    def set_role_member(self, role: int, user: int, *, sure: bool) -> None:
        self.sql.execute("REPLACE INTO role_holders SELECT id, ?, ? FROM rooms WHERE id = ?", (user, sure, role))

    def remove_role_member(self, role: int, user: int) -> None:
        self.sql.execute("DELETE FROM role_holders WHERE role = ? AND user = ?", (role, user))

    def doubt_role_members(self, season: int) -> None:
        roles = "SELECT id FROM rooms WHERE season = ?"
        self.sql.execute(f"UPDATE role_holders SET sure = 0 WHERE role IN ({roles})", (season,))

    def erase_user(self, user: int, seasons: Iterable[int]) -> set[int]:
        """Forgets a user, who had a part in these matches. Returns the seasons that had them as a guest."""
        self.sql.execute("DELETE FROM spectators WHERE user = ?", (user,))
        self.sql.execute("DELETE FROM role_holders WHERE user = ?", (user,))
        rooms = self._select("EXISTS (SELECT 1 FROM json_each(parties) WHERE json_extract(value, '$[1]') = ?)", user)
        for room in rooms:
            self.set_parties(room.id, (Party() if party.guest == user else party for party in room.parties))
        visited = {room.season for room in rooms}
        # Rooms are named after people.
        unname = "UPDATE rooms SET name = '' WHERE season = ? AND parties != '[]'"
        self.sql.executemany(unname, [(season,) for season in {*seasons, *visited}])
        return visited
