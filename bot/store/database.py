"""One writer that runs whole transactions, and readers that never wait for it."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import aiosqlite

from bot.store.schema import connect_reader, connect_writer
from bot.store.transaction import Changes, Transaction

T = TypeVar("T")
LARGEST_BATCH = 64
TURNS_TO_REPLY = 4
"""Turns of the event loop between two commits, in which the answers to the first get on their way."""
RIGHT_OF_WAY = 0.02
"""The most seconds that the event loop stands aside for a transaction."""


class StoreUnavailable(Exception):
    """The disk is full, locked or failing. Nothing was saved."""


class _Connection(aiosqlite.Connection):
    """Runs a whole function on aiosqlite's thread.

    Coroutines that await statement by statement on one connection end up inside each other's transactions.
    """

    def __init__(self, name: str, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        # A commit is durable before it is acknowledged, so an unclosed connection need not hold up the exit.
        self._thread.daemon = True
        self._thread.name = name

    async def open(self) -> "_Connection":
        try:
            await self
        except Exception:
            await asyncio.to_thread(self._thread.join)
            raise
        return self

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


def _stand_aside() -> threading.Event:
    """Stops the event loop at its next turn until the event is set, or for a moment at most.

    SQLite gives up the interpreter at every step, and a busy loop is slow to hand it back. Taking turns statement by
    statement made a transaction last several times as long as its work.
    """
    done = threading.Event()
    asyncio.get_running_loop().call_soon(done.wait, RIGHT_OF_WAY)
    return done


@dataclass
class _Job(Generic[T]):
    work: Callable[[Transaction], T]
    done: asyncio.Future[T]
    result: Any = None
    error: Exception | None = None
    changes: Changes | None = None


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_commit: Callable[[Changes], None] = lambda changes: None
        """Called by the store and not by the writer's caller, who may have been cancelled after committing."""
        self.on_failure: Callable[[], None] = lambda: None
        self._queue: list[_Job[Any]] = []
        self._committing: asyncio.Task[None] | None = None
        self._connections: list[_Connection] = []

    async def open(self) -> None:
        await self.close()
        for name, connect in (("writer", connect_writer), ("reader", connect_reader), ("archive", connect_reader)):
            self._connections.append(await _Connection(name, partial(connect, self.path)).open())

    async def close(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])
        connections, self._connections, self._committing = self._connections, [], None
        for connection in reversed(connections):
            await connection.close()

    async def read(self, work: Callable[[Transaction], T], *, long: bool = False) -> T:
        """Runs `work` on one consistent snapshot of what has been committed.

        `long` reads, of a whole log, have a queue of their own: nearly every press needs a short one.
        """
        if not self._connections:
            raise StoreUnavailable("the database is closed")
        try:
            return await self._connections[2 if long else 1].run(
                partial(_read, work, threading.Event() if long else _stand_aside())
            )
        except sqlite3.OperationalError as error:
            raise StoreUnavailable(str(error)) from error

    def write(self, work: Callable[[Transaction], T]) -> asyncio.Future[T]:
        """Runs `work` all or nothing, in order of arrival. The future is done once that is on disk."""
        if not self._connections:
            raise StoreUnavailable("the database is closed")
        job = _Job(work, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_queue())
        return job.done

    async def _commit_queue(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:LARGEST_BATCH], self._queue[LARGEST_BATCH:]
            try:
                await self._connections[0].run(partial(_commit, batch, _stand_aside()))
            except sqlite3.Error as error:
                for job in batch:
                    job.error, job.changes = StoreUnavailable(str(error)), None
                self.on_failure()
            for job in batch:
                if job.done.cancelled():
                    pass
                elif job.error:
                    job.done.set_exception(job.error)
                else:
                    job.done.set_result(job.result)
                if job.changes:
                    self.on_commit(job.changes)
            for _ in range(TURNS_TO_REPLY if self._queue else 0):
                await asyncio.sleep(0)


def _read(work: Callable[[Transaction], T], worked: threading.Event, connection: sqlite3.Connection) -> T:
    connection.execute("BEGIN")
    try:
        return work(Transaction(connection))
    finally:
        connection.rollback()
        worked.set()


def _commit(batch: list[_Job[Any]], worked: threading.Event, connection: sqlite3.Connection) -> None:
    """Jobs that were waiting share one commit, each in a savepoint of its own."""
    shared = len(batch) > 1
    connection.execute("BEGIN IMMEDIATE")
    try:
        for job in batch:
            if shared:
                connection.execute("SAVEPOINT job")
            transaction = Transaction(connection)
            try:
                job.result, job.changes = job.work(transaction), transaction.changes
            except sqlite3.OperationalError:
                raise
            except Exception as error:
                job.error = error
                if not shared:
                    return
                connection.execute("ROLLBACK TO job")
            if shared:
                connection.execute("RELEASE job")
        worked.set()
        connection.execute("COMMIT")
    finally:
        worked.set()
        if connection.in_transaction:
            connection.rollback()
