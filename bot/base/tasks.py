"""Runs background work so that none is lost or left running."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import copy_context
from typing import Any

from bot.base.shares import OWN, SHARE

logger = logging.getLogger(__name__)


def backoff(failures: int) -> float:
    """Seconds to wait before the next try: 1, 2, 4 … 60."""
    return float(min(60, 2 ** min(failures - 1, 6)))


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Starts work as Dealer's own, whoever's input it follows from."""
        (context := copy_context()).run(SHARE.set, OWN)
        task = asyncio.create_task(work, context=context)
        if self._stopped:
            task.cancel()
            return task
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("Background work failed", exc_info=error)

    async def stop(self, patience: float = 0) -> None:
        """Gives running work a moment to end, and cancels the rest."""
        self._stopped = True
        if self._running and patience:
            await asyncio.wait(self._running, timeout=patience)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


class Loops:
    """Runs `step(key)` whenever a key is woken: one at a time for each key, and again if it is woken meanwhile.

    A step that returns False is tried again after a back-off. Waking the key cuts that short, unless `patient`.
    """

    def __init__(self, tasks: Tasks, step: Callable[[int], Awaitable[bool]], *, patient: bool = False) -> None:
        self._tasks, self._step, self._patient = tasks, step, patient
        self._running: dict[int, asyncio.Task[None]] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self.woken: set[int] = set()
        self.failures: Counter[int] = Counter()

    def wake(self, key: int) -> asyncio.Task[None]:
        if timer := self._timers.pop(key, None):
            timer.cancel()
        self.woken.add(key)
        if key not in self._running:
            self._running[key] = self._tasks.spawn(self._loop(key))
        return self._running[key]

    def wake_in(self, key: int, seconds: float) -> None:
        if key not in self.woken:
            self._timers[key] = asyncio.get_running_loop().call_later(seconds, self.wake, key)

    async def _loop(self, key: int) -> None:
        try:
            while key in self.woken:
                self.woken.remove(key)
                if await self._step(key):
                    del self.failures[key]
                    continue
                self.failures[key] += 1
                if self._patient:
                    await asyncio.sleep(backoff(self.failures[key]))
                    self.woken.add(key)
                self.wake_in(key, backoff(self.failures[key]))
        finally:
            del self._running[key]
