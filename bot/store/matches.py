"""Matches, who sits in them, their deadlines and their uploads."""

import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from bot.base.limits import MOST_PREVIEWS
from bot.base.shares import Share
from bot.store.changes import Changes
from bot.store.people import Setup
from bot.store.servers import PARKED

Status = Literal["lobby", "running", "finished", "cancelled"]
_OPEN = "status IN ('lobby', 'running')"
_SELECT = (
    "SELECT id, server, channel, game, status, seed, setup, position, uptime, season "
    "FROM matches LEFT JOIN positions ON positions.match = id"
)


@dataclass
class MatchRow:
    id: int
    server: int
    channel: int
    game: str
    status: Status
    seed: str = field(repr=False)
    stored_setup: str = field(repr=False)
    position: str | None = field(repr=False)
    uptime: int | None
    parent: int | None

    @cached_property
    def setup(self) -> Setup:
        return Setup.model_validate_json(self.stored_setup)

    @property
    def open(self) -> bool:
        return self.status in ("lobby", "running")

    @property
    def own_practice(self) -> bool:
        """Whether `/practice` began it, in a thread or DMs of its own. A lobby filled with computers is not one."""
        return self.setup.practice and self.setup.chairs[0].room == self.channel


@dataclass
class Matches:
    sql: sqlite3.Connection

    def _select(self, where: str, *values: int | str) -> list[MatchRow]:
        return [MatchRow(*row) for row in self.sql.execute(f"{_SELECT} WHERE {where}", values)]

    def create(self, server: int, channel: int, game: str, seed: str, setup: Setup, parent: int | None = None) -> int:
        insert = "INSERT INTO matches VALUES (NULL, ?, ?, ?, 'lobby', ?, ?, ?, NULL)"
        return self.sql.execute(insert, (server, channel, game, seed, setup.model_dump_json(), parent)).lastrowid or 0

    def get(self, match: int) -> MatchRow | None:
        return next(iter(self._select("id = ?", match)), None)

    def open_in(self, channel: int) -> MatchRow | None:
        """The open match whose table or room this is. A parent comes after its own match."""
        rooms = "SELECT match FROM seats WHERE room = ?1 AND open"
        ids = f"SELECT id FROM matches WHERE channel = ?1 AND {_OPEN} UNION {rooms}"
        return next(iter(self._select(f"id IN ({ids}) ORDER BY season IS NULL, channel != ?1 LIMIT 1", channel)), None)

    def latest(self, server: int, game: str) -> MatchRow | None:
        """A server's open match of this game, or else its latest."""
        where = f"server = ? AND game = ? ORDER BY {_OPEN} DESC, id DESC LIMIT 1"
        return next(iter(self._select(where, server, game)), None)

    def children(self, parent: int, *, open: bool) -> list[MatchRow]:
        return self._select(f"season = ? AND ({_OPEN}) = ? ORDER BY id", parent, open)

    def last_in(self, channel: int) -> MatchRow | None:
        return next(iter(self._select("channel = ? ORDER BY id DESC LIMIT 1", channel)), None)

    def of_user(self, user: int, *, open: bool = True) -> list[MatchRow]:
        """Every open match that they hold a seat in, or else the latest one that has ended."""
        seated = "SELECT match FROM seats WHERE user = ? AND open = ? ORDER BY match DESC LIMIT ?"
        return self._select(f"id IN ({seated}) ORDER BY id DESC", user, open, -1 if open else 1)

    def in_play_for(self, user: int) -> list[MatchRow]:
        """Their open matches that are not parked."""
        seated = "SELECT match FROM seats WHERE user = ? AND open = 1"
        return self._select(f"id IN ({seated}) AND id NOT IN {PARKED} ORDER BY id DESC", user)

    def unattended(self) -> list[MatchRow]:
        """The lobbies and practice matches, which may have been left. A parent's lobby is never one."""
        kinds = "season IS NULL AND (status = 'lobby' OR json_extract(setup, '$.practice'))"
        return self._select(f"{_OPEN} AND {kinds} AND id NOT IN {PARKED}")

    def servers(self) -> set[int]:
        select = "SELECT server FROM matches WHERE server UNION SELECT id FROM servers"
        return {server for (server,) in self.sql.execute(select)}

    def ended_since(self, since: int) -> list[MatchRow]:
        return self._select("ended >= ? AND position IS NOT NULL", since)

    def of_server(self, server: int, finished: int) -> list[MatchRow]:
        """Every open match, then the latest of the others."""
        ended = self._select(f"server = ? AND NOT {_OPEN} ORDER BY id DESC LIMIT ?", server, finished)
        return self._select(f"server = ? AND {_OPEN} ORDER BY id", server) + ended

    def naming(self, user: int) -> list[MatchRow]:
        """Every match that a user has had any part in. It reads them all, so it is for erasure only."""
        return self._select(
            "EXISTS (SELECT 1 FROM json_each(setup, '$.people') WHERE json_extract(value, '$.user') = ?)", user
        )

    def everyone(self) -> set[int]:
        """All who have had a part in any match. It too is for erasure only."""
        select = "SELECT DISTINCT json_extract(value, '$.user') FROM matches, json_each(setup, '$.people')"
        return {user for (user,) in self.sql.execute(select)}

    def erase(self, match: int) -> None:
        self.sql.execute("DELETE FROM matches WHERE id = ?", (match,))

    def count_open(self, server: int) -> int:
        """Leaves out each person's `own_practice`."""
        practice = "json_extract(setup, '$.practice') AND json_extract(setup, '$.chairs[0].room') IS channel"
        select = f"SELECT count(*) FROM matches WHERE server = ? AND {_OPEN} AND NOT ({practice})"
        count: int = self.sql.execute(select, (server,)).fetchone()[0]
        return count

    def with_computers(self, server: int, host: int) -> list[int]:
        """The running matches with computers that somebody has made in a server, besides a season's."""
        theirs = "server = ? AND status = 'running' AND season IS NULL AND json_extract(setup, '$.people[0].user') = ?"
        return [row.id for row in self._select(theirs, server, host) if row.setup.computer_seats]

    def share(self, match: int) -> Share:
        """Its host's, for the work that a match makes."""
        columns = "server, json_extract(setup, '$.people[0].user'), json_extract(setup, '$.practice')"
        row = self.sql.execute(f"SELECT {columns} FROM matches WHERE id = ?", (match,)).fetchone()
        return Share(row[0], row[1], bool(row[2]))

    def running(self) -> list[int]:
        select = f"SELECT id FROM matches WHERE status = 'running' AND id NOT IN {PARKED}"
        return [id for (id,) in self.sql.execute(select)]

    def save(self, row: MatchRow) -> None:
        """Writes all but the position."""
        update = "UPDATE matches SET channel = ?, status = ?, setup = ? WHERE id = ?"
        self.sql.execute(update, (row.channel, row.status, row.setup.model_dump_json(), row.id))
        self.sql.execute("DELETE FROM seats WHERE match = ?", (row.id,))
        seats = [(row.id, user, room, row.open) for user, room in row.setup.rooms().items()]
        self.sql.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", seats)

    def set_ended(self, match: int, at: int | None) -> None:
        self.sql.execute("UPDATE matches SET ended = ? WHERE id = ?", (at, match))

    def save_position(self, match: int, position: str, uptime: int) -> None:
        self.sql.execute(
            "INSERT INTO positions VALUES (?, ?, ?) "
            "ON CONFLICT (match) DO UPDATE SET uptime = excluded.uptime, position = excluded.position",
            (match, uptime, position),
        )


@dataclass
class Deadlines:
    sql: sqlite3.Connection
    changes: Changes

    def of(self, match: int) -> dict[int, int]:
        return dict(self.sql.execute("SELECT phase, due FROM deadlines WHERE match = ?", (match,)))

    def set(self, match: int, due: Mapping[int, int]) -> None:
        if due != self.of(match):
            self.sql.execute("DELETE FROM deadlines WHERE match = ?", (match,))
            self.sql.executemany("INSERT INTO deadlines VALUES (?, ?, ?)", [(match, *row) for row in due.items()])
            self.changes.deadlines += due.values()

    def due_by(self, now: int) -> list[int]:
        rows = self.sql.execute(
            f"SELECT match FROM deadlines WHERE due <= ? AND match NOT IN {PARKED} ORDER BY due", (now,)
        )
        return list(dict.fromkeys(match for (match,) in rows))

    def earliest(self) -> int | None:
        due: int | None = self.sql.execute(f"SELECT min(due) FROM deadlines WHERE match NOT IN {PARKED}").fetchone()[0]
        return due


@dataclass(frozen=True)
class Upload:
    number: int
    text: str
    content: str


@dataclass
class Uploads:
    sql: sqlite3.Connection

    def add(self, match: int, upload: Upload) -> int:
        """The oldest unconfirmed one makes way."""
        older = "SELECT id FROM uploads WHERE match = ? AND NOT ready ORDER BY id DESC LIMIT -1 OFFSET ?"
        self.sql.execute(f"DELETE FROM uploads WHERE id IN ({older})", (match, MOST_PREVIEWS - 1))
        insert = "INSERT INTO uploads (match, number, text, content) VALUES (?, ?, ?, ?)"
        return self.sql.execute(insert, (match, upload.number, upload.text, upload.content)).lastrowid or 0

    def unconfirmed(self, match: int, id: int) -> Upload | None:
        select = "SELECT number, text, content FROM uploads WHERE match = ? AND id = ? AND NOT ready"
        row = self.sql.execute(select, (match, id)).fetchone()
        return Upload(*row) if row else None

    def confirm(self, match: int, id: int, number: int) -> None:
        self.sql.execute("DELETE FROM uploads WHERE match = ? AND number = ? AND id != ?", (match, number, id))
        self.sql.execute("UPDATE uploads SET ready = 1 WHERE id = ?", (id,))

    def confirmed(self, match: int) -> Iterable[Upload]:
        select = "SELECT number, text, content FROM uploads WHERE match = ? AND ready ORDER BY number"
        return [Upload(*row) for row in self.sql.execute(select, (match,))]
