"""The private threads that a match's game asks for."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.store.changes import Changes


@dataclass(frozen=True)
class GameRoom:
    id: int
    name: str
    users: list[int]
    thread: int | None
    stage: Literal["wanted", "open", "closing"]


@dataclass
class GameRooms:
    sql: sqlite3.Connection
    changes: Changes

    def of(self, match: int) -> list[GameRoom]:
        rows = self.sql.execute("SELECT id, name, users, thread, stage FROM game_rooms WHERE match = ?", (match,))
        return [GameRoom(id, name, json.loads(users), *rest) for id, name, users, *rest in rows]

    def want(self, match: int, wanted: Mapping[str, list[int]]) -> None:
        """A room whose people change is replaced, so that nobody reads what was said before they came."""
        new = dict(wanted)
        for room in (room for room in self.of(match) if room.stage != "closing"):
            if new.get(room.name) == room.users:
                del new[room.name]
            else:
                self.sql.execute("UPDATE game_rooms SET stage = 'closing' WHERE id = ?", (room.id,))
                self.changes.game_rooms.add(match)
        for name, users in new.items():
            insert = "INSERT INTO game_rooms (match, name, users, stage) VALUES (?, ?, ?, 'wanted')"
            self.sql.execute(insert, (match, name, json.dumps(users)))
            self.changes.game_rooms.add(match)

    def unsettled(self) -> list[int]:
        return [match for (match,) in self.sql.execute("SELECT DISTINCT match FROM game_rooms WHERE stage != 'open'")]

    def set_thread(self, room: int, thread: int) -> None:
        self.sql.execute("UPDATE game_rooms SET thread = ? WHERE id = ?", (thread, room))

    def set_open(self, room: int) -> None:
        self.sql.execute("UPDATE game_rooms SET stage = 'open' WHERE id = ? AND stage = 'wanted'", (room,))

    def forget(self, room: int) -> None:
        self.sql.execute("DELETE FROM game_rooms WHERE id = ?", (room,))

    def erase_user(self, user: int) -> None:
        others = "(SELECT json_group_array(value) FROM json_each(users) WHERE value != ?)"
        self.sql.execute(f"UPDATE game_rooms SET users = {others}", (user,))
