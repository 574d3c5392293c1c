"""Runs slow, pure work in other processes: in a thread it would slow every action of every match."""

import asyncio
import multiprocessing
import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.base.shares import SHARE, FairQueue, Once
from engines.core import Illegal

if sys.platform != "win32":
    import resource

P = ParamSpec("P")
T = TypeVar("T")
_STARTING = threading.Lock()
MOST_ASIDE, MOST_ASIDE_EACH = 40, 2
"""The reviews, replays and checks that can be waiting: in all, and of one person's."""


class WorkerLost(Exception):
    """A job ran out of time or its process died, twice."""


class _Process(SpawnProcess):
    def start(self) -> None:
        """Starts without running the main script again, since a program that calls `create_bot` may have no guard."""
        with _STARTING:
            main = sys.modules["__main__"]
            spec, main.__spec__ = main.__spec__, ModuleSpec("__main__", None)
            try:
                super().start()
            finally:
                main.__spec__ = spec


class _Context(SpawnContext):
    Process = _Process


def _settle_in(urgent: bool, memory: int) -> None:
    def leave_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=leave_with, args=[multiprocessing.parent_process()], daemon=True).start()
    if sys.platform != "win32" and not urgent:
        os.nice(10)
    if sys.platform != "win32" and memory:
        with suppress(ValueError):  # A lower limit stands.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


class Pool:
    """Runs jobs in up to `size` processes, of low priority unless `urgent`, within `seconds` and bytes of `memory`."""

    def __init__(self, size: int, seconds: float | None, *, urgent: bool = False, memory: int = 0) -> None:
        self._new = partial(ProcessPool, size, initializer=_settle_in, initargs=[urgent, memory], context=_Context())
        self._pool, self._seconds = self._new(), seconds
        # Urgent jobs are short, so the next waits at the worker: in a busy bot, handing one over takes as long again.
        self.queue = FairQueue(size + 3 * urgent)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        if not self._pool.active:
            self.close()
            self._pool = self._new()
        return self._pool.submit(work, self._seconds)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Does a job, and once more if it is cut short: its process may have been killed, or the machine asleep."""
        async with self.queue.turn():
            for _ in range(2):
                with suppress(ProcessExpired, BrokenExecutor, TimeoutError):
                    return await asyncio.wrap_future(self.submit(partial(work, *args, **kwargs)))
        raise WorkerLost

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


FOR_PLAY = Pool(2 if (os.cpu_count() or 1) > 2 else 1, seconds=60)
"""For what a match is waiting on: a computer's move, or generated content. One core is left to the bot itself."""
FOR_READERS = Pool(1, seconds=60, memory=512 * 2**20)
_asides: Once[Any] = Once()


async def aside(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Does a job that only one person is waiting on, such as a review, where it keeps no computer from its buzzer."""
    job = partial(work, *args, **kwargs)
    done: T = await _asides.run(pickle.dumps(job), partial(_run_aside, job))
    return done


def require_room_aside() -> None:
    share, queue = SHARE.get(), FOR_READERS.queue
    if share.asked and queue.jobs[share.person] >= MOST_ASIDE_EACH:
        raise Illegal(f"Dealer is still working on {MOST_ASIDE_EACH} things for you. Ask again once they have come.")
    if share.asked and share.spare and queue.waiting >= MOST_ASIDE:
        raise Illegal("Dealer is busy with other people's reviews and checks. Ask again in a minute.")


async def _run_aside(job: Callable[[], T]) -> T:
    require_room_aside()
    try:
        return await FOR_READERS.run(job)
    except (WorkerLost, MemoryError):
        raise Illegal("That took too long or too much memory, so Dealer gave it up. Nothing has changed.") from None
