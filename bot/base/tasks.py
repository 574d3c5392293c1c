"""Background work that is neither lost nor left running."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

logger = logging.getLogger(__name__)


def backoff(failures: int) -> float:
    """Seconds to wait before the next try: 1, 2, 4 … 60."""
    return float(min(60, 2 ** min(failures - 1, 6)))


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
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
