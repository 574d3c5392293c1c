"""A connection on a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Callable
from typing import TypeVar

import aiosqlite

T = TypeVar("T")


class Connection(aiosqlite.Connection):
    """Runs a whole function on aiosqlite's thread.

    Coroutines that await statement by statement on one connection end up inside each other's transactions.
    """

    def __init__(self, name: str, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        # A commit is durable before it is acknowledged, so an unclosed connection need not hold up the exit.
        self._thread.daemon = True
        self._thread.name = name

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
