"""Generated content: mazes, puzzles and races."""

from contextlib import suppress

from bot.base.tasks import Tasks
from bot.base.workers import FOR_PLAY
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.store import StoreUnavailable
from bot.store.changes import Order
from engines.core import Content, Refusal
from engines.core.contract import generate
from engines.core.running import log


class Generation:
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
                content = await FOR_PLAY.run(generate, game, order.need, order.seed)
                await self._service.change(order.match, None, lambda match: supply(match, content))
            except StoreUnavailable:
                raise
            except Exception as error:
                with suppress(Refusal):
                    await self._service.pause_after(order.match, error)
            finally:
                self._making.discard(key)
