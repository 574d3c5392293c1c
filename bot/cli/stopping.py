"""Ending cleanly on SIGTERM or Ctrl+C."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Runs the work until a signal cancels it. Its `async with` blocks then tidy up."""

    async def main() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task is not None

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        # Windows has no such handlers, and there asyncio itself turns Ctrl+C into a cancellation.
        with suppress(NotImplementedError):
            for number in (signal.SIGTERM, signal.SIGINT):
                loop.add_signal_handler(number, stop)
        await work

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(main())
