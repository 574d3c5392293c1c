"""What a check-up has made on Discord, and its roll calls."""

import sqlite3
from dataclasses import astuple, dataclass
from typing import Literal

from bot.store.letters import Envelope, Letters

SampleKind = Literal["message", "room", "category", "role"]


@dataclass
class Sample:
    mark: str
    server: int
    kind: SampleKind
    channel: int | None
    """Where a message is."""
    since: int
    snowflake: int | None = None


@dataclass
class Samples:
    sql: sqlite3.Connection

    def save(self, sample: Sample) -> None:
        self.sql.execute("REPLACE INTO samples VALUES (?, ?, ?, ?, ?, ?)", astuple(sample))

    def servers(self) -> list[int]:
        return [server for (server,) in self.sql.execute("SELECT DISTINCT server FROM samples")]

    def of(self, server: int) -> list[Sample]:
        """The latest first, so that a room comes before its category."""
        select = "SELECT * FROM samples WHERE server = ? ORDER BY rowid DESC"
        return [Sample(*row) for row in self.sql.execute(select, (server,))]

    def forget(self, sample: Sample) -> None:
        self.sql.execute("DELETE FROM samples WHERE mark = ?", (sample.mark,))


@dataclass(frozen=True)
class RollCall:
    channel: int
    server: int
    began: int
    post: int | None
    post_failed: bool


@dataclass(frozen=True)
class Called:
    """Somebody on a roll call."""

    user: int
    asked: int
    pressed: bool
    answered: bool
    dm: Literal["waiting", "sent", "failed"]


@dataclass
class RollCalls:
    sql: sqlite3.Connection
    letters: Letters

    def _select(self, where: str, value: int) -> list[RollCall]:
        columns = "channel, server, began, post, state IS 'failed'"
        select = f"SELECT {columns} FROM roll_calls LEFT JOIN outbox ON id = post WHERE {where}"
        return [RollCall(*row) for row in self.sql.execute(select, (value,))]

    def at(self, channel: int) -> RollCall | None:
        return next(iter(self._select("channel = ?", channel)), None)

    def begun_before(self, moment: int) -> list[RollCall]:
        return self._select("began < ?", moment)

    def begin(self, channel: int, server: int, now: int, letter: str) -> None:
        """Posts a channel's roll call. One that is there already keeps its date and its answers."""
        post = self.letters.add(Envelope(None, "table", channel, letter))
        insert = "INSERT INTO roll_calls VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET post = ?4"
        self.sql.execute(insert, (channel, server, now, post))

    def end(self, roll: RollCall) -> None:
        """Forgets a roll call, and has its post deleted."""
        asking = self.sql.execute("SELECT letter FROM roll_call_members WHERE channel = ?", (roll.channel,)).fetchall()
        for letter in [roll.post, *(letter for (letter,) in asking)]:
            self.letters.withdraw(letter)
        if roll.post is not None:
            self.letters.delete_message(roll.post)
        self.sql.execute("DELETE FROM roll_calls WHERE channel = ?", (roll.channel,))

    def members(self, channel: int) -> dict[int, Called]:
        rows = self.sql.execute(
            "SELECT user, asked, pressed, answered, coalesce(state, 'failed') FROM roll_call_members AS member "
            "LEFT JOIN outbox ON id = member.letter WHERE channel = ? ORDER BY member.rowid",
            (channel,),
        )
        return {row[0]: Called(*row) for row in rows}

    def ask(self, channel: int, user: int, now: int, letter: str) -> None:
        """Puts somebody on a roll call, and sends them its DM."""
        self.sql.execute(
            "INSERT INTO roll_call_members (channel, user, asked, letter) VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET asked = ?3, letter = ?4",
            (channel, user, now, self.letters.add(Envelope(None, "dm", user, letter))),
        )

    def set_pressed(self, channel: int, user: int) -> None:
        self.sql.execute("UPDATE roll_call_members SET pressed = 1 WHERE channel = ? AND user = ?", (channel, user))

    def set_answered(self, user: int) -> bool:
        """False if they are on no roll call."""
        return bool(self.sql.execute("UPDATE roll_call_members SET answered = 1 WHERE user = ?", (user,)).rowcount)

    def awaited(self) -> dict[int, int]:
        """Who has yet to answer, and since when."""
        select = "SELECT user, min(began) FROM roll_call_members JOIN roll_calls USING (channel) WHERE NOT answered"
        return dict(self.sql.execute(f"{select} GROUP BY user"))

    def everyone(self) -> set[int]:
        return {user for (user,) in self.sql.execute("SELECT user FROM roll_call_members")}

    def erase_user(self, user: int) -> None:
        for roll in self._select("channel IN (SELECT channel FROM roll_call_members WHERE user = ?)", user):
            self.letters.withdraw(roll.post)
        self.sql.execute("DELETE FROM roll_call_members WHERE user = ?", (user,))

    def erase_server(self, server: int) -> set[int]:
        """Returns who was on its roll calls."""
        rolls = self._select("server = ?", server)
        users = {user for roll in rolls for user in self.members(roll.channel)}
        for roll in rolls:
            self.end(roll)
            self.letters.erase_loose(roll.channel)
        return users
