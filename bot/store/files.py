"""The files that came with moves. They go when their match is erased."""

import sqlite3
from dataclasses import dataclass

HOSTS = -1
"""The sender of a file that came with a host's own move."""


@dataclass
class Files:
    sql: sqlite3.Connection

    def add(self, match: int, sender: int, sha256: str, data: bytes) -> None:
        self.sql.execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?)", (match, sender, sha256, data))

    def sizes(self, match: int, sender: int) -> dict[str, int]:
        """The sizes of a sender's files, by hash."""
        select = "SELECT sha256, length(data) FROM files WHERE match = ? AND sender = ?"
        return dict(self.sql.execute(select, (match, sender)))

    def data(self, sha256: str) -> bytes:
        select = "SELECT data FROM files WHERE sha256 = ?1 UNION ALL SELECT data FROM design_files WHERE sha256 = ?1"
        data: bytes = self.sql.execute(f"{select} LIMIT 1", (sha256,)).fetchone()[0]
        return data
