"""Plays the seats that computers hold. They think in a worker, and move by the same path as people."""

import logging
from contextlib import suppress

from bot.background.scheduler import Scheduler
from bot.base.tasks import Loops, Tasks
from bot.base.workers import FOR_PLAY
from bot.matches.match import Match
from bot.matches.service import Fault, MatchService
from bot.store import StoreUnavailable
from engines.core import Refusal
from engines.core.players import Computer
from engines.core.running.questions import REDRAWS, Question, player_for
from engines.core.scripts import ScriptFault

logger = logging.getLogger(__name__)
COURTESY = 1.0
"""The least seconds that a computer takes over a turn, so that people can follow the play."""


def question(
    match: Match, seat: int, computer: Computer | None = None, *, recalling: bool = True
) -> tuple[Question, int] | None:
    """What to ask a seat's computer, and when its phase's clock started."""
    held = match.setup.occupant(seat).computer
    if held is None or match.row.status != "running":
        return None
    acting = recalling and match.referee.clocks.of(seat)
    remembers = player_for(match.game, computer or held).remembers if acting else ()
    log = match.store.history.with_events(match.id, [kind.__name__ for kind in remembers])
    asked = Question.put(match.referee, seat, computer or held, match.past.garnets().get(seat, 0), log)
    return (asked, match.referee.clocks.get(asked.phase).started or 0) if asked else None


class Computers:
    """Makes computers' moves as they fall due. Like the clocks, they wait while Dealer cannot hear people."""

    def __init__(self, service: MatchService, scheduler: Scheduler, tasks: Tasks) -> None:
        self._service, self._scheduler = service, scheduler
        self._loops = Loops(tasks, self._think)
        self.wake = self._loops.wake
        self._held: set[int] = set()
        scheduler.on_release = self._carry_on

    def _carry_on(self) -> None:
        while self._held:
            self.wake(self._held.pop())

    async def _think(self, id: int) -> bool:
        if self._scheduler.held:
            self._held.add(id)
            return True
        try:
            seats = await self._service.look(id, None, lambda match: match.setup.computer_seats)
            if waits := [wait for seat in seats if (wait := await self._consult(id, seat))]:
                self._loops.wake_in(id, min(waits) / 1000)
        except (Refusal, StoreUnavailable):
            pass
        except Exception as error:
            with suppress(StoreUnavailable):
                await self._service.pause_after(id, error)
        return True

    async def _consult(self, id: int, seat: int, computer: Computer | None = None, redraws: int = 0) -> int | None:
        """Plays the seat's move if it is due. Otherwise returns the milliseconds until it is, if it has one."""
        found = await self._service.look(id, None, lambda match: question(match, seat, computer))
        try:
            decision = await FOR_PLAY.run(found[0].answer, redraws) if found else None
        except ScriptFault as fault:
            logger.warning("A script's computer failed in match %s, so it plays at random: %s", id, fault)
            return await self._consult(id, seat, Computer(strong=False))
        if found is None or decision is None:
            return None
        asked, started = found
        seconds = max(decision.at, COURTESY * (asked.sight.deadline.kind == "turn"))
        if (wait := started + round(seconds * 1000) - self._service.clock.now()) > 0:
            return wait

        def play(match: Match) -> None:
            # A move that was thought out for another position is dropped; that change has asked for a new one.
            now = question(match, seat, computer, recalling=False)
            if now and now[0].key == asked.key and not self._scheduler.held:
                match.apply(match.referee.read(decision.text, seat, asked.phase))
            else:
                match.store.changes.thinkers.add(id)

        try:
            await self._service.change(id, None, play)
        except Fault:
            raise
        except Refusal:
            if not asked.game.random_moves_are_legal:
                return await self._consult(id, seat, Computer(strong=False), redraws + 1) if redraws < REDRAWS else None
            if id not in self._loops.woken and asked.computer.strong:
                logger.warning("A computer's move in match %s was refused, so it plays one at random", id)
                return await self._consult(id, seat, Computer(strong=False))
        return None
