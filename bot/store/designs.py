"""The games that a server's hosts have uploaded or prepared."""

import json
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Design:
    game: str
    source: str
    author: int
    open: bool
    """Whether anybody in the server may read it and practise it."""


@dataclass
class Designs:
    sql: sqlite3.Connection

    def of(self, server: int | None) -> dict[str, Design]:
        select = "SELECT game, source, author, open FROM designs WHERE server = ? ORDER BY game"
        return {row[0]: Design(*row) for row in self.sql.execute(select, (server,))}

    def picture(self, server: int | None, game: str) -> tuple[str, bytes] | None:
        select = "SELECT picture_name, picture FROM designs WHERE server = ? AND game = ? AND picture IS NOT NULL"
        picture: tuple[str, bytes] | None = self.sql.execute(select, (server, game)).fetchone()
        return picture

    def save(self, server: int, design: Design, picture: tuple[str, bytes] | None) -> None:
        values = (server, design.game, design.source, design.author, design.open, *(picture or (None, None)))
        self.sql.execute("INSERT OR REPLACE INTO designs VALUES (?, ?, ?, ?, ?, ?, ?)", values)

    def files(self, server: int | None, game: str) -> dict[str, bytes]:
        """A custom game's pictures and other files, by hash."""
        select = "SELECT sha256, data FROM design_files WHERE server = ? AND game = ?"
        return dict(self.sql.execute(select, (server, game)))

    def keep_files(self, server: int, game: str, wanted: Collection[str], new: Mapping[str, bytes]) -> None:
        """Adds the `new` files, and drops all whose hashes are not `wanted`."""
        rows = [(server, game, sha256, data) for sha256, data in new.items()]
        self.sql.executemany("INSERT OR IGNORE INTO design_files VALUES (?, ?, ?, ?)", rows)
        unwanted = "sha256 NOT IN (SELECT value FROM json_each(?))"
        delete = f"DELETE FROM design_files WHERE server = ? AND game = ? AND {unwanted}"
        self.sql.execute(delete, (server, game, json.dumps([*wanted])))

    def erase(self, server: int, game: str | None = None) -> None:
        for table in ("designs", "design_files"):
            self.sql.execute(f"DELETE FROM {table} WHERE server = ? AND game = coalesce(?, game)", (server, game))

    def disown(self, author: int) -> None:
        self.sql.execute("UPDATE designs SET author = 0 WHERE author = ?", (author,))
