"""One writer that runs whole transactions, and readers that never wait for it."""

import asyncio
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from bot.base.shares import FairQueue
from bot.store.changes import Changes
from bot.store.connection import Connection
from bot.store.schema import connect_reader, connect_writer
from bot.store.transaction import Transaction

T = TypeVar("T")
WRITER, READER, ARCHIVE = range(3)
LARGEST_BATCH = 64
TURNS_TO_REPLY = 6
"""Turns of the event loop between two commits, in which the answers to the first get on their way."""


class StoreUnavailable(Exception):
    """The disk is full, locked or failing. Nothing was saved."""


@dataclass
class _Job(Generic[T]):
    work: Callable[[Transaction], T]
    done: asyncio.Future[T] | None
    unhurried: bool
    result: Any = None
    changes: Changes | None = None
    """None unless the work has succeeded."""

    def settle(self, error: Exception | None = None) -> None:
        """Tells the caller, unless they have been told."""
        # An error's traceback leads back here, and that cycle would keep the whole batch until a full collection.
        done, self.done = self.done, None
        if done is None or done.cancelled():
            return
        if error:
            done.set_exception(error)
        else:
            done.set_result(self.result)

    def fail(self, error: Exception) -> None:
        """Called by the writer. Work that has failed has nothing to commit, so it does not wait for the others'."""
        assert self.done is not None
        self.done.get_loop().call_soon_threadsafe(self.settle, error)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_commit: Callable[[Changes], None] = lambda changes: None
        """Called by the store and not by the writer's caller, who may have been cancelled after committing."""
        self.on_failure: Callable[[], None] = lambda: None
        self._queue: list[_Job[Any]] = []
        self._committing: asyncio.Task[None] | None = None
        self._connections: list[Connection] = []
        self._at_hand: sqlite3.Connection | None = None
        self.long_reads = FairQueue()

    @property
    def waiting(self) -> int:
        """The transactions that are queued for the writer."""
        return len(self._queue)

    async def open(self) -> None:
        await self.close()
        for name, connect in (("writer", connect_writer), ("reader", connect_reader), ("archive", connect_reader)):
            self._connections.append(await Connection(name, partial(connect, self.path)).open())
        self._at_hand = connect_reader(self.path)

    async def close(self) -> None:
        while self._committing and not self._committing.done():
            await asyncio.wait([self._committing])
        connections, self._connections, self._committing = self._connections, [], None
        if self._at_hand:
            self._at_hand.close()
            self._at_hand = None
        for connection in reversed(connections):
            await connection.close()

    def glance(self, work: Callable[[Transaction], T]) -> T:
        """Reads a few rows by index, on the event loop: handing so little to a thread costs more than doing it."""
        if not self._at_hand:
            raise StoreUnavailable("the database is closed")
        return _read(work, self._at_hand)

    async def read(self, work: Callable[[Transaction], T], *, long: bool = False) -> T:
        """Runs `work` on one consistent snapshot of what has been committed.

        `long` reads, of a whole log, have a queue of their own: nearly every press needs a short one.
        """
        if not long:
            return await self._read_on(READER, work)
        async with self.long_reads.turn():
            return await self._read_on(ARCHIVE, work)

    async def _read_on(self, connection: int, work: Callable[[Transaction], T]) -> T:
        if not self._connections:
            raise StoreUnavailable("the database is closed")
        return await self._connections[connection].run(partial(_read, work))

    def write(self, work: Callable[[Transaction], T], *, unhurried: bool = False) -> asyncio.Future[T]:
        """Runs `work` all or nothing, in order of arrival. The future is done once that is on disk.

        An `unhurried` caller has nobody waiting for a reply, and carries on while the next commit waits for the disk.
        """
        if not self._connections:
            raise StoreUnavailable("the database is closed")
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(work, done, unhurried))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_queue())
        return done

    async def _commit_queue(self) -> None:
        writer = self._connections[WRITER]
        while self._queue:
            batch, self._queue = self._queue[:LARGEST_BATCH], self._queue[LARGEST_BATCH:]
            try:
                await writer.run(partial(_commit, batch))
            except sqlite3.Error as error:
                for job in batch:
                    job.settle(StoreUnavailable(str(error)))
                self.on_failure()
                continue
            for job in batch:
                if not job.unhurried:
                    job.settle()
                if job.changes:
                    self.on_commit(job.changes)
            for _ in range(TURNS_TO_REPLY if self._queue else 0):
                await asyncio.sleep(0)
            for job in batch:
                if job.unhurried:
                    asyncio.get_running_loop().call_soon(job.settle)


def _read(work: Callable[[Transaction], T], connection: sqlite3.Connection) -> T:
    try:
        connection.execute("BEGIN")
        return work(Transaction(connection))
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(str(error)) from error
    finally:
        connection.rollback()


def _commit(batch: list[_Job[Any]], connection: sqlite3.Connection) -> None:
    """Runs the jobs that were waiting in one commit, each in a savepoint of its own."""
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
                job.fail(error)
                if not shared:
                    return
                connection.execute("ROLLBACK TO job")
            if shared:
                connection.execute("RELEASE job")
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.rollback()
