"""Slow pure work, in a process of its own: in a thread it would slow every action of every match."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.pool import Pool
from bot.store import StoreUnavailable
from bot.store.changes import Order
from bot.tasks import Tasks
from engines.core import Content, Refusal, log
from engines.core.contract import generate

P = ParamSpec("P")
T = TypeVar("T")
_FOR_PLAY = Pool(2 if (os.cpu_count() or 1) > 2 else 1)
"""One core is left to the bot itself."""
_FOR_READERS = Pool(1)


async def in_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what a match is waiting on: a computer's move, or generated content."""
    return await asyncio.wrap_future(_FOR_PLAY.submit(partial(work, *args, **kwargs)))


async def aside(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what only one person is waiting on, such as a review. No amount of that keeps a computer from its buzzer."""
    return await asyncio.wrap_future(_FOR_READERS.submit(partial(work, *args, **kwargs)))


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
