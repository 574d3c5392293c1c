"""Slow pure work, in a process of its own: in a thread it would slow every action of every match."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.store import StoreUnavailable
from bot.store.changes import Order
from bot.tasks import Tasks
from bot.worker import exit_with_parent
from engines.core import Content, Refusal, log
from engines.core.contract import generate

P = ParamSpec("P")
T = TypeVar("T")
WORKERS = 2
"""So that one long review does not keep a computer from its buzzer."""
IDLE_SECONDS = 300


async def in_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    import loky

    def submit() -> asyncio.Future[T]:
        pool = loky.get_reusable_executor(
            WORKERS, timeout=IDLE_SECONDS, initializer=exit_with_parent, initargs=(os.getpid(),)
        )
        return asyncio.wrap_future(pool.submit(work, *args, **kwargs))

    try:
        return await submit()
    except loky.BrokenProcessPool:
        # Somebody killed the worker. The work is pure, so a new one can do it again.
        return await submit()


class Workshop:
    """Makes the content that matches need. Needs are read from the state, so none is lost in a restart."""

    def __init__(self, service: MatchService, tasks: Tasks) -> None:
        self._service = service
        self._tasks = tasks
        self._making: set[tuple[int, str]] = set()

    def take(self, order: Order) -> None:
        key = (order.match, repr(order.need))
        if key not in self._making:
            self._making.add(key)
            self._tasks.spawn(self._fill(order, key))

    async def _fill(self, order: Order, key: tuple[int, str]) -> None:
        game = self._service.panels[order.game].game

        def supply(match: Match, content: Content) -> None:
            if order.need in match.referee.needs():
                match.apply(log.Supply(number=order.need.number, content=game.contents.dump(content)))

        # After a failure of the store, recovery orders the content again.
        with suppress(StoreUnavailable):
            try:
                content = await in_worker(generate, game, order.need, order.seed)
                await self._service.change(order.match, None, lambda match: supply(match, content))
            except StoreUnavailable:
                raise
            except Exception as error:
                with suppress(Refusal):
                    await self._service.pause_after(order.match, error)
            finally:
                self._making.discard(key)
