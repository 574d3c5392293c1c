"""Requests for erasure, and how long each server has been without Dealer."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Subject = Literal["person", "server"]


@dataclass(frozen=True)
class ErasureRequest:
    kind: Subject
    subject: int
    asker: int | None
    asked: int
    told: bool = False

    @property
    def command(self) -> str:
        return f"dealer erase {self.kind} {self.subject}"


@dataclass
class ErasureRequests:
    sql: sqlite3.Connection

    def waiting(self) -> list[ErasureRequest]:
        return [ErasureRequest(*row) for row in self.sql.execute("SELECT * FROM erasure_requests ORDER BY asked")]

    def get(self, kind: Subject, subject: int) -> ErasureRequest | None:
        select = "SELECT * FROM erasure_requests WHERE kind = ? AND subject = ?"
        return next((ErasureRequest(*row) for row in self.sql.execute(select, (kind, subject))), None)

    def add(self, new: ErasureRequest) -> None:
        insert = "INSERT INTO erasure_requests VALUES (?, ?, ?, ?, 0)"
        self.sql.execute(insert, (new.kind, new.subject, new.asker, new.asked))

    def set_told(self, request: ErasureRequest) -> None:
        update = "UPDATE erasure_requests SET told = 1 WHERE kind = ? AND subject = ?"
        self.sql.execute(update, (request.kind, request.subject))

    def close(self, kind: Subject, subject: int) -> None:
        self.sql.execute("DELETE FROM erasure_requests WHERE kind = ? AND subject = ?", (kind, subject))
        self.sql.execute("UPDATE erasure_requests SET asker = NULL WHERE asker = ?", (subject,))


@dataclass
class Memberships:
    sql: sqlite3.Connection

    def set_seen(self, application: int, servers: Iterable[int]) -> None:
        replace = "REPLACE INTO memberships (server, application) VALUES (?, ?)"
        self.sql.executemany(replace, [(server, application) for server in servers])

    def of(self, application: int) -> set[int]:
        select = "SELECT server FROM memberships WHERE application = ?"
        return {server for (server,) in self.sql.execute(select, (application,))}

    def count_gone(self, server: int, now: int, longest_gap: int) -> int:
        """Adds the time since the last check, unless it is longer than `longest_gap`, and returns the sum."""
        counted = self.sql.execute(
            "UPDATE memberships SET gone_for = gone_for + iif(abs(?2 - checked) <= ?3, ?2 - checked, 0), checked = ?2 "
            "WHERE server = ?1 RETURNING gone_for",
            (server, now, longest_gap),
        )
        return sum(gone_for for (gone_for,) in counted.fetchall())

    def uncounted(self) -> list[int]:
        """The servers that are without Dealer, and whose time is not being counted."""
        counted = "SELECT server FROM memberships WHERE checked IS NOT NULL"
        select = f"SELECT server FROM absences WHERE removed AND server NOT IN ({counted})"
        return [server for (server,) in self.sql.execute(select)]
