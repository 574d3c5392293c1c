"""How much of the disk each person's and server's files take."""

import shutil
import sqlite3
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Usage:
    sql: sqlite3.Connection

    def add(self, server: int, user: int, day: int, size: int) -> None:
        update = "UPDATE usage SET bytes = bytes + ?4 WHERE server = ?1 AND user = ?2 AND day = ?3"
        if not self.sql.execute(update, (server, user, day, size)).rowcount:
            self.sql.execute("INSERT INTO usage VALUES (?, ?, ?, ?)", (server, user, day, size))

    def of_person(self, user: int, after_day: int) -> int:
        select = "SELECT total(bytes) FROM usage WHERE user = ? AND day > ?"
        return int(self.sql.execute(select, (user, after_day)).fetchone()[0])

    def of_server(self, server: int) -> int:
        return int(self.sql.execute("SELECT total(bytes) FROM usage WHERE server = ?", (server,)).fetchone()[0])

    def free(self) -> int:
        """The bytes that are left on the database's disk."""
        _, _, file = self.sql.execute("PRAGMA database_list").fetchone()
        return shutil.disk_usage(Path(file).parent).free
