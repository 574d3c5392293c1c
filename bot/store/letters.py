"""The outbox's rows."""

import sqlite3
from dataclasses import dataclass, field
from typing import Literal

from bot.store.changes import Changes
from bot.store.servers import PARKED

Route = Literal["table", "spectators", "room", "dm", "host"]
_COLUMNS = (
    "match, route, target, letter, line, prompt, tag, removes, not_before, id, attempted, message, "
    "json_array_length(letter, '$.pictures')"
)
UNSENT = "state IN ('waiting', 'held')"
BLANK = '{"text":""}'


@dataclass(frozen=True)
class Envelope:
    match: int | None
    route: Route
    target: int
    letter: str = field(repr=False)
    line: int | None = None
    prompt: int | None = None
    tag: str | None = None
    removes: int | None = None
    not_before: int = 0
    id: int = 0
    attempted: int | None = None
    message: int | None = None
    pictures: int | None = None

    @property
    def direct(self) -> bool:
        """Whether the target is a user, and not a channel."""
        return self.route in ("dm", "host")


@dataclass
class Letters:
    sql: sqlite3.Connection
    changes: Changes

    def _select(self, where: str, *values: object) -> list[Envelope]:
        return [Envelope(*row) for row in self.sql.execute(f"SELECT {_COLUMNS} FROM outbox WHERE {where}", values)]

    def _update(self, change: str, where: str, *values: object) -> None:
        rows = self.sql.execute(f"UPDATE outbox SET {change} WHERE {where} RETURNING target", values)
        self.changes.targets.update(target for (target,) in rows.fetchall())

    def add(self, new: Envelope) -> int:
        added = self.sql.execute(
            "INSERT INTO outbox (match, route, target, letter, line, prompt, tag, removes, not_before) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (new.match, new.route, new.target, new.letter, new.line, new.prompt, new.tag, new.removes, new.not_before),
        )
        self.changes.targets.add(new.target)
        return added.lastrowid or 0

    def get(self, id: int) -> Envelope:
        return self._select("id = ?", id)[0]

    def with_companions(self, id: int) -> tuple[Envelope, list[Envelope]]:
        """A letter, and the others that its message was made of."""
        sent = self.get(id)
        return sent, self._select("target = ? AND message = ? AND id != ? ORDER BY id", sent.target, sent.message, id)

    def targets(self) -> list[int]:
        return [target for (target,) in self.sql.execute("SELECT DISTINCT target FROM outbox WHERE state = 'waiting'")]

    def next_for(self, target: int, most: int) -> list[Envelope]:
        """A deletion takes the place in the queue of the message that it deletes, so it comes first."""
        waiting = f"target = ? AND state = 'waiting' AND coalesce(match, 0) NOT IN {PARKED}"
        return self._select(f"{waiting} ORDER BY coalesce(removes, id), id LIMIT ?", target, most)

    def last_message(self, target: int) -> int:
        select = "SELECT max(message) FROM outbox WHERE target = ? AND message IS NOT NULL"
        return self.sql.execute(select, (target,)).fetchone()[0] or 0

    def tagged_message(self, envelope: Envelope) -> int | None:
        """The message that an earlier row with the same tag became."""
        where = "match = ? AND target = ? AND tag = ? AND message IS NOT NULL ORDER BY id DESC LIMIT 1"
        return next((row.message for row in self._select(where, envelope.match, envelope.target, envelope.tag)), None)

    def attempt(self, id: int, now: int) -> bool:
        """Records that a send is about to be tried. False if the row is no longer wanted."""
        update = "UPDATE outbox SET attempted = ? WHERE id = ? AND state = 'waiting'"
        return bool(self.sql.execute(update, (now, id)).rowcount)

    def finish(self, id: int, state: Literal["sent", "dropped", "failed"], message: int | None = None) -> None:
        self.sql.execute("UPDATE outbox SET state = ?, message = ? WHERE id = ?", (state, message, id))

    def hold(self, match: int, target: int) -> None:
        self._update("state = 'held'", f"match = ? AND {UNSENT} AND target = ?", match, target)

    def has_held(self, match: int) -> bool:
        return bool(self._select(f"match = ? AND {UNSENT} AND state = 'held' LIMIT 1", match))

    def release(self, match: int, table: int) -> None:
        """Sends the table's unsent messages again, to wherever the table now is."""
        where = f"match = ? AND {UNSENT} AND route = 'table' AND removes IS NULL"
        self._update("state = 'waiting', target = ?", where, table, match)

    def redirect(self, match: int, target: int, user: int) -> None:
        """Sends a seat's unsent messages to a user's DMs instead."""
        where = f"match = ? AND {UNSENT} AND route IN ('room', 'dm') AND target = ? AND removes IS NULL"
        self._update("route = 'dm', target = ?, attempted = NULL", where, user, match, target)

    def give_up(self, match: int, route: Route, target: int) -> list[Envelope]:
        where = f"match = ? AND {UNSENT} AND route = ? AND target = ?"
        lost = self._select(where, match, route, target)
        self._update("state = 'failed'", where, match, route, target)
        return lost

    def drop_prompts(self, match: int, phase: int, *, fallbacks_only: bool = False) -> None:
        where = f"match = ? AND prompt = ? AND {UNSENT} AND (attempted IS NULL OR state = 'held') AND not_before >= ?"
        self._update("state = 'dropped'", where, match, phase, int(fallbacks_only))

    def drop_tagged(self, match: int, target: int, tag: str) -> None:
        where = "match = ? AND target = ? AND tag = ? AND state = 'waiting' AND attempted IS NULL"
        self._update("state = 'dropped'", where, match, target, tag)

    def prompts_out(self, match: int, phase: int) -> list[Envelope]:
        return self._select("match = ? AND prompt = ? AND attempted IS NOT NULL AND state != 'failed'", match, phase)

    def out_since(self, match: int, line: int) -> list[Envelope]:
        """What has been sent, or may have been, from a log line on."""
        where = "match = ? AND line >= ? AND attempted IS NOT NULL AND state IN ('waiting', 'sent')"
        return self._select(where, match, line)

    def take_back(self, match: int, line: int) -> None:
        self._update("state = 'dropped'", f"match = ? AND line >= ? AND {UNSENT}", match, line)
        self.sql.execute("UPDATE outbox SET line = NULL WHERE match = ? AND line >= ?", (match, line))

    def blank(self, match: int, letter: str) -> None:
        """Forgets the words of all that has been sent."""
        self.sql.execute(f"UPDATE outbox SET letter = ? WHERE match = ? AND NOT {UNSENT}", (letter, match))

    def withdraw(self, id: int | None) -> None:
        """Forgets a letter's words, and does not send it if it is still waiting."""
        self._update(f"letter = ?, state = iif({UNSENT}, 'dropped', state)", "id = ?", BLANK, id)

    def delete_message(self, id: int) -> None:
        """Has the message that a letter became deleted."""
        sent = self.get(id)
        self.add(Envelope(sent.match, sent.route, sent.target, BLANK, removes=id))

    def erase_loose(self, target: int) -> None:
        """Deletes the letters to a channel that belong to no match."""
        self.sql.execute("DELETE FROM outbox WHERE target = ? AND match IS NULL", (target,))

    def erase_for(self, user: int) -> None:
        self.sql.execute("DELETE FROM outbox WHERE target = ?", (user,))
