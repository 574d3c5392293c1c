"""Generates the mazes, puzzles and races that matches need. Needs are read from the state, so none is lost."""

from contextlib import suppress

from bot.base.tasks import Loops, Tasks
from bot.base.workers import FOR_PLAY
from bot.matches.saving import to_generate
from bot.matches.service import MatchService
from bot.store import StoreUnavailable
from engines.core.contract import generate
from engines.core.running import log


class Generation:
    def __init__(self, service: MatchService, tasks: Tasks) -> None:
        self._service = service
        self.wake = Loops(tasks, self._supply_next).wake

    async def _supply_next(self, id: int) -> bool:
        """Makes and supplies one need. Saving the match wakes this again if it has another."""
        try:
            game, seed, needs = await self._service.look(id, None, lambda m: (m.game, m.row.seed, to_generate(m)))
            if needs:
                content = game.contents.dump(await FOR_PLAY.run(generate, game, needs[0], seed))
                supply = log.Supply(number=needs[0].number, content=content)
                await self._service.change(id, None, lambda m: needs[0] in m.referee.needs() and m.apply(supply))
        except StoreUnavailable:
            return False
        except Exception as error:
            with suppress(StoreUnavailable):
                await self._service.pause_after(id, error)
        return True
