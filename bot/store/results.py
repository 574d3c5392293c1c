"""How each player placed in each finished match, for `/stats`."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Tally:
    played: int
    won: int
    lost: int


@dataclass
class Results:
    sql: sqlite3.Connection

    def set(self, match: int, server: int, game: str, placings: Iterable[tuple[int, bool, bool]]) -> None:
        """Replaces a match's placings. Each is a user, whether they won, and whether they lost."""
        self.sql.execute("DELETE FROM results WHERE match = ?", (match,))
        rows = [(match, server, game, *placing) for placing in placings]
        self.sql.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", rows)

    def of_user(self, server: int, user: int) -> dict[str, Tally]:
        select = "SELECT game, count(*), sum(won), sum(lost) FROM results WHERE user = ? AND server = ? GROUP BY game"
        return {game: Tally(*figures) for game, *figures in self.sql.execute(select, (user, server))}

    def games(self, server: int) -> dict[str, int]:
        return dict(
            self.sql.execute(
                "SELECT game, count(DISTINCT match) FROM results WHERE server = ? GROUP BY game", (server,)
            )
        )

    def leaders(self, server: int, games: Iterable[str]) -> dict[int, Tally]:
        select = (
            "SELECT user, count(*) AS played, sum(won) AS wins, sum(lost) FROM results "
            "WHERE server = ? AND game IN (SELECT value FROM json_each(?)) GROUP BY user HAVING wins "
            "ORDER BY wins DESC, played, user LIMIT 10"
        )
        return {user: Tally(*figures) for user, *figures in self.sql.execute(select, (server, json.dumps([*games])))}
