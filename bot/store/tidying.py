"""Drops what is no longer needed: delivered messages, and positions that no undo can reach."""

import sqlite3
from dataclasses import dataclass

from bot.store.letters import BLANK, UNSENT

_LAST_STAMP = "(SELECT json_extract(line, '$.stamp.at') FROM log WHERE match = matches.id ORDER BY number DESC LIMIT 1)"


@dataclass
class Tidying:
    sql: sqlite3.Connection

    def untidy(self, before: int) -> list[int]:
        """The matches that ended before that time, and have something to drop and nothing left to send."""
        letters = "EXISTS (SELECT 1 FROM outbox WHERE match = matches.id AND {})"
        select = (
            "SELECT id FROM matches WHERE status IN ('finished', 'cancelled') "
            f"AND coalesce(ended, {_LAST_STAMP}, 0) < ?1 AND NOT {letters.format(UNSENT)} "
            f"AND ({letters.format('letter != ?2')} "
            "OR (SELECT count(*) FROM steps WHERE match = matches.id) > (status = 'finished'))"
        )
        return [id for (id,) in self.sql.execute(select, (before, BLANK))]

    def tidy(self, match: int) -> None:
        """A finished match keeps what it takes to undo its last step: the position, and who was sent anything since."""
        (status,) = self.sql.execute("SELECT status FROM matches WHERE id = ?", (match,)).fetchone() or [None]
        if status not in ("finished", "cancelled"):
            return
        (last,) = self.sql.execute("SELECT max(line) FROM steps WHERE match = ?", (match,)).fetchone()
        kept = last if status == "finished" else None
        self.sql.execute("DELETE FROM steps WHERE match = ? AND line IS NOT ?", (match, kept))
        done = f"match = ? AND NOT {UNSENT}"
        self.sql.execute(f"DELETE FROM outbox WHERE {done} AND NOT coalesce(line >= ?, 0)", (match, kept))
        self.sql.execute(f"UPDATE outbox SET letter = ? WHERE {done}", (BLANK, match))

    def tidy_loose(self, before: int, most: int) -> int:
        """Drops up to `most` old messages that belong to no match and no roll call, and returns how many."""
        in_use = (
            "SELECT post FROM roll_calls WHERE post UNION SELECT letter FROM roll_call_members WHERE letter "
            f"UNION SELECT removes FROM outbox WHERE match IS NULL AND removes AND {UNSENT}"
        )
        old = f"match IS NULL AND NOT {UNSENT} AND coalesce(attempted, 0) < ? AND id NOT IN ({in_use})"
        delete = f"DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE {old} LIMIT ?)"
        return self.sql.execute(delete, (before, most)).rowcount
