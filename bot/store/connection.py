"""A connection on a thread of its own, and how that thread takes turns with the event loop."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import TypeVar

import aiosqlite

T = TypeVar("T")
RIGHT_OF_WAY = 0.02
"""The most seconds that the event loop stands aside for a transaction."""


class Connection(aiosqlite.Connection):
    """Runs a whole function on aiosqlite's thread.

    Coroutines that await statement by statement on one connection end up inside each other's transactions.
    """

    def __init__(self, name: str, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        # A commit is durable before it is acknowledged, so an unclosed connection need not hold up the exit.
        self._thread.daemon = True
        self._thread.name = name
        self._waiting = 0

    async def open(self) -> "Connection":
        try:
            await self
        except Exception:
            await asyncio.to_thread(self._thread.join)
            raise
        return self

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result

    def start(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Its result is dropped, and so is its error."""
        self._tx.put_nowait((None, partial(work, self._conn)))

    async def run_at_once(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Holds the event loop until it is done, or for a moment at most, so that the caller keeps its turn."""
        future: Future[T] = Future()

        def run(connection: sqlite3.Connection) -> None:
            try:
                future.set_result(work(connection))
            except Exception as error:
                future.set_exception(error)

        self.start(run)
        # Once one caller has had to wait, those after it wait too, so that presses keep their order.
        if self._waiting or not wait([future], RIGHT_OF_WAY).done:
            self._waiting += 1
            try:
                await self.run(lambda connection: None)
            finally:
                self._waiting -= 1
        return future.result()


def stand_aside() -> threading.Event:
    """Stops the event loop at its next turn until the event is set, or for a moment at most.

    SQLite gives up the interpreter at every step, and a busy loop is slow to hand it back. Taking turns statement by
    statement made a transaction last several times as long as its work.
    """
    done = threading.Event()
    asyncio.get_running_loop().call_soon(done.wait, RIGHT_OF_WAY)
    return done
