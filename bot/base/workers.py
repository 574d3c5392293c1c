"""Slow pure work, in processes of its own: in a thread it would slow every action of every match.

The standard library's pool runs the main script again in each worker. It and loky also keep helper processes, which
came to a tenth of the bot's memory.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from bot import worker

P = ParamSpec("P")
T = TypeVar("T")
Process = subprocess.Popen[bytes]


class WorkerLost(Exception):
    """A job's process ended before it answered, and so did the next one."""


class Pool:
    def __init__(self, size: int, *, urgent: bool = False) -> None:
        """Other workers run at a lower priority, and leave when they are idle."""
        self._command = [sys.executable, "-P", "-m", worker.__name__, *[worker.URGENT] * urgent]
        self._waiters = ThreadPoolExecutor(size, thread_name_prefix="worker")
        self._idle: list[Process] = []
        self._started: set[Process] = set()
        self._closed = False

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """`work` must be pure, since it is done again if its worker is killed or has just left for want of jobs."""
        return self._waiters.submit(self._run, work)

    def close(self) -> None:
        self._closed = True
        for process in list(self._started):
            process.kill()
        self._waiters.shutdown(cancel_futures=True)
        for process in self._idle:
            self._bury(process)

    def _run(self, work: Callable[[], T]) -> Any:
        job = pickle.dumps(work)
        for take in (self._take, self._start):
            process = take()
            assert process.stdin and process.stdout
            try:
                pickle.dump(job, process.stdin)
                process.stdin.flush()
                answer = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._bury(process)
                continue
            self._idle.append(process)
            result, place = pickle.loads(answer)
            if place is not None:
                raise result from worker.Elsewhere(f"\n{place}")
            return result
        raise WorkerLost

    def _take(self) -> Process:
        """The one that was used last, so that a second lives only while there is work for two."""
        try:
            return self._idle.pop()
        except IndexError:
            return self._start()

    def _start(self) -> Process:
        if self._closed:
            raise WorkerLost
        process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
        self._started.add(process)
        return process

    def _bury(self, process: Process) -> None:
        self._started.discard(process)
        with suppress(OSError), process:
            process.kill()


_FOR_PLAY = Pool(2 if (os.cpu_count() or 1) > 2 else 1)
"""One core is left to the bot itself."""
_FOR_READERS = Pool(1)


async def in_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what a match is waiting on: a computer's move, or generated content."""
    return await asyncio.wrap_future(_FOR_PLAY.submit(partial(work, *args, **kwargs)))


async def aside(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what only one person is waiting on, such as a review. No amount of that keeps a computer from its buzzer."""
    return await asyncio.wrap_future(_FOR_READERS.submit(partial(work, *args, **kwargs)))
