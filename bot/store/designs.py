"""The games that a server's hosts have uploaded or prepared."""

import json
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from engines.core import Attachment

_PICTURES = TypeAdapter(tuple[Attachment, ...])


@dataclass(frozen=True)
class Design:
    game: str
    source: str
    author: int
    open: bool
    """Whether anybody in the server may read it and practise it."""
    pictures: tuple[Attachment, ...] = ()
    """For a script's rules. A custom game names its own in its source."""


@dataclass
class Designs:
    sql: sqlite3.Connection

    def of(self, server: int | None) -> dict[str, Design]:
        rows = self.sql.execute(
            "SELECT game, source, author, open, pictures FROM designs WHERE server = ? ORDER BY game", (server,)
        )
        return {
            game: Design(game, source, author, open, _PICTURES.validate_json(pictures))
            for game, source, author, open, pictures in rows
        }

    def save(self, server: int, design: Design) -> None:
        values = (
            server,
            design.game,
            design.source,
            design.author,
            design.open,
            _PICTURES.dump_json(design.pictures).decode(),
        )
        self.sql.execute("INSERT OR REPLACE INTO designs VALUES (?, ?, ?, ?, ?, ?)", values)

    def readers(self, server: int | None, game: str) -> set[int]:
        """Who has seen the game while it was hidden, its author too."""
        where = "WHERE server = ?1 AND game = ?2"
        select = f"SELECT user FROM design_readers {where} UNION SELECT author FROM designs {where}"
        return {user for (user,) in self.sql.execute(select, (server, game))}

    def add_reader(self, server: int | None, game: str, user: int) -> None:
        hidden = "SELECT server, game, ? FROM designs WHERE server = ? AND game = ? AND NOT open"
        self.sql.execute(f"INSERT OR IGNORE INTO design_readers {hidden}", (user, server, game))

    def files(self, server: int | None, game: str) -> dict[str, bytes]:
        """A game's pictures and other files, by hash."""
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
        for table in ("designs", "design_files", "design_readers"):
            self.sql.execute(f"DELETE FROM {table} WHERE server = ? AND game = coalesce(?, game)", (server, game))

    def disown(self, author: int) -> None:
        self.sql.execute("UPDATE designs SET author = 0 WHERE author = ?", (author,))
        self.sql.execute("DELETE FROM design_readers WHERE user = ?", (author,))
