"""Each match's log, and the positions that an undo goes back to."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from engines.core.running.log import Line

UNDO_DEPTH = 50


@dataclass
class History:
    sql: sqlite3.Connection

    def _select(self, where: str, *values: int | str) -> list[Line]:
        rows = self.sql.execute(f"SELECT line FROM log WHERE match = ? AND {where}", values)
        return [Line.model_validate_json(line) for (line,) in rows]

    def append(self, match: int, line: Line) -> None:
        seats = {seat for logged in line.events if isinstance(logged.to, tuple) for seat in logged.to}
        sealed = any(logged.to == "afterwards" for logged in line.events)
        self.sql.execute(
            "INSERT INTO log (match, number, told, sealed, line) VALUES (?, ?, ?, ?, ?)",
            (match, line.number, sum(1 << seat for seat in seats), sealed, line.model_dump_json()),
        )

    def lines(self, match: int) -> list[Line]:
        return self._select("1 ORDER BY number", match)

    def stored(self, match: int) -> list[str]:
        return [line for (line,) in self.sql.execute("SELECT line FROM log WHERE match = ? ORDER BY number", (match,))]

    def line(self, match: int, number: int) -> Line:
        return self._select("number = ?", match, number)[0]

    def last_by_person(self, match: int) -> int:
        """When somebody last sent the match anything, or else when it began."""
        by_person = "(number = 0 OR json_extract(line, '$.stamp.by') IS NOT NULL) ORDER BY number DESC LIMIT 1"
        return self._select(by_person, match)[0].stamp.at

    def with_events(self, match: int, kinds: Sequence[str]) -> list[Line]:
        """The standing lines that may have an event of these kinds. No other is parsed."""
        named = " OR ".join(["instr(line, json_quote(?))"] * len(kinds))
        return self._select(f"NOT undone AND ({named}) ORDER BY number", match, *kinds) if kinds else []

    def standing_since(self, match: int, number: int) -> list[Line]:
        return self._select("number >= ? AND NOT undone ORDER BY number", match, number)

    def sealed(self, match: int) -> list[Line]:
        return self._select("sealed AND NOT undone ORDER BY number", match)

    def told(self, match: int, seat: int, beyond: int, *, older: bool) -> Line | None:
        """The nearest line before or after `beyond` that told a seat something in private."""
        side, order = ("<", "DESC") if older else (">", "ASC")
        where = f"number {side} ? AND told & ? AND NOT undone ORDER BY number {order} LIMIT 1"
        return next(iter(self._select(where, match, beyond, 1 << seat)), None)

    def keep_step(self, match: int, line: int, position: str) -> None:
        self.sql.execute("INSERT INTO steps VALUES (?, ?, ?)", (match, line, position))
        oldest = "SELECT line FROM steps WHERE match = ?1 ORDER BY line DESC LIMIT 1 OFFSET ?2"
        self.sql.execute(f"DELETE FROM steps WHERE match = ?1 AND line <= ({oldest})", (match, UNDO_DEPTH))

    def last_step(self, match: int) -> tuple[int, str] | None:
        select = "SELECT line, position FROM steps WHERE match = ? ORDER BY line DESC LIMIT 1"
        step: tuple[int, str] | None = self.sql.execute(select, (match,)).fetchone()
        return step

    def undo(self, match: int, line: int) -> None:
        self.sql.execute("UPDATE log SET undone = 1 WHERE match = ? AND number >= ?", (match, line))
        self.sql.execute("DELETE FROM steps WHERE match = ? AND line >= ?", (match, line))
