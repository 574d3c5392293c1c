"""What Dealer knows outside any match."""

import sqlite3
from dataclasses import dataclass
from typing import Literal

from engines.core import Fact

PARKED = "(SELECT id FROM matches WHERE server IN (SELECT server FROM absences))"
"""The matches of the servers that Dealer cannot reach."""


class ServerSettings(Fact):
    host_role: int | None = None
    timezone: str = "UTC"
    creators: Literal["anyone", "hosts"] = "anyone"
    typed_moves: bool = False


@dataclass
class Directory:
    sql: sqlite3.Connection

    def server(self, server: int) -> ServerSettings:
        row = self.sql.execute("SELECT settings FROM servers WHERE id = ?", (server,)).fetchone()
        return ServerSettings.model_validate_json(row[0]) if row else ServerSettings()

    def set_server(self, server: int, settings: ServerSettings) -> None:
        self.sql.execute("REPLACE INTO servers VALUES (?, ?)", (server, settings.model_dump_json()))

    def absences(self) -> dict[int, tuple[int, bool]]:
        """Since when each unreachable server has been so, and whether Dealer was removed from it."""
        return {server: (since, bool(gone)) for server, since, gone in self.sql.execute("SELECT * FROM absences")}

    def set_absent(self, server: int, now: int, *, removed: bool) -> None:
        insert = "INSERT INTO absences VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET since = ?2, removed = ?3"
        self.sql.execute(f"{insert} WHERE removed != ?3", (server, now, removed))

    def set_present(self, server: int) -> None:
        """Unparks a server's matches, each of which is then owed its downtime."""
        self.sql.execute("DELETE FROM absences WHERE server = ?", (server,))
        theirs = "SELECT id FROM matches WHERE server = ? AND status = 'running'"
        self.sql.execute(f"UPDATE positions SET uptime = 0 WHERE match IN ({theirs})", (server,))

    def dm_channel(self, user: int) -> int | None:
        row = self.sql.execute("SELECT channel FROM dm_channels WHERE user = ?", (user,)).fetchone()
        return row[0] if row else None

    def set_dm_channel(self, user: int, channel: int) -> None:
        self.sql.execute("REPLACE INTO dm_channels VALUES (?, ?)", (user, channel))

    def erase_server(self, server: int) -> None:
        self.sql.execute("DELETE FROM servers WHERE id = ?", (server,))
        for table in ("absences", "memberships", "samples", "usage"):
            self.sql.execute(f"DELETE FROM {table} WHERE server = ?", (server,))

    def erase_user(self, user: int) -> None:
        self.sql.execute("DELETE FROM dm_channels WHERE user = ?", (user,))
        self.sql.execute("DELETE FROM results WHERE user = ?", (user,))
        self.sql.execute("UPDATE usage SET user = 0 WHERE user = ?", (user,))

    def note(self, name: str) -> str | None:
        row = self.sql.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def set_note(self, name: str, value: str) -> None:
        self.sql.execute("REPLACE INTO notes VALUES (?, ?)", (name, value))

    def claim_input(self, id: int, edited: int) -> bool:
        """Marks a Discord event as handled. False if it already was."""
        return bool(self.sql.execute("INSERT OR IGNORE INTO inputs (id, edited) VALUES (?, ?)", (id, edited)).rowcount)

    def has_input(self, id: int, edited: int) -> bool:
        return bool(self.sql.execute("SELECT 1 FROM inputs WHERE id = ? AND edited >= ?", (id, edited)).fetchone())

    def last_input(self) -> int:
        id: int = self.sql.execute("SELECT coalesce(max(id), 0) FROM inputs").fetchone()[0]
        return id

    def sent_to(self, message: int) -> tuple[int | None, bool]:
        """The match that a DM has gone to, if any, and whether it did something that an edit cannot replace."""
        match, spent = self.sql.execute(
            "SELECT max(sent_to), max(spent) FROM inputs WHERE id = ?", (message,)
        ).fetchone()
        return match, bool(spent)

    def set_sent_to(self, message: int, match: int, *, spent: bool) -> None:
        self.sql.execute("UPDATE inputs SET sent_to = ?, spent = spent OR ? WHERE id = ?", (match, spent, message))
