"""What Dealer knows outside any match."""

import sqlite3
from dataclasses import dataclass
from typing import Literal

from engines.core import Fact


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

    def dm_channel(self, user: int) -> int | None:
        row = self.sql.execute("SELECT channel FROM dm_channels WHERE user = ?", (user,)).fetchone()
        return row[0] if row else None

    def set_dm_channel(self, user: int, channel: int) -> None:
        self.sql.execute("REPLACE INTO dm_channels VALUES (?, ?)", (user, channel))

    def erase_server(self, server: int) -> None:
        self.sql.execute("DELETE FROM servers WHERE id = ?", (server,))

    def erase_user(self, user: int) -> None:
        self.sql.execute("DELETE FROM dm_channels WHERE user = ?", (user,))
        self.sql.execute("DELETE FROM results WHERE user = ?", (user,))

    def note(self, name: str) -> str | None:
        row = self.sql.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def set_note(self, name: str, value: str) -> None:
        self.sql.execute("REPLACE INTO notes VALUES (?, ?)", (name, value))

    def claim_input(self, id: int, edited: int) -> bool:
        """Marks a Discord event as handled. False if it already was."""
        return bool(self.sql.execute("INSERT OR IGNORE INTO inputs VALUES (?, ?)", (id, edited)).rowcount)

    def has_input(self, id: int, edited: int) -> bool:
        return bool(self.sql.execute("SELECT 1 FROM inputs WHERE id = ? AND edited >= ?", (id, edited)).fetchone())
