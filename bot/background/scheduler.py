"""One timer that sleeps until the earliest deadline row."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.base.tasks import Tasks
from bot.matches import lobby
from bot.matches.match import Match
from bot.matches.saving import ring_alarms
from bot.matches.service import Fault, MatchService
from bot.store import StoreUnavailable
from engines.core import Refusal

RETRY = 5000
LOOK_AGAIN = 0.25


class Scheduler:
    """Rings each match's deadlines. It starts on hold, and is held while Dealer cannot hear or is too busy."""

    def __init__(self, service: MatchService, tasks: Tasks) -> None:
        self._service, self._tasks = service, tasks
        self.deaf, self._busy = True, False
        self.on_release: Callable[[], object] = lambda: None
        self.catch_up: Callable[[int], Awaitable[object]] = lambda match: asyncio.sleep(0)
        """Awaited before a match's clocks act."""
        self.make_sure: Callable[[], Awaitable[object]] = lambda: asyncio.sleep(0)
        """Awaited before any clock acts. It holds the scheduler if Dealer may have missed something."""
        self._timer: asyncio.TimerHandle | None = None
        self._armed_for: int | None = None

    @property
    def held(self) -> bool:
        return self.deaf or self._busy

    def hold(self) -> None:
        self.deaf = True
        self._follow()

    def release(self) -> None:
        self.deaf = False
        self._follow()

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        self._follow()

    def _follow(self) -> None:
        if self.held:
            self._disarm()
        else:
            self.on_release()
            self._fire()

    def expect(self, due: int) -> None:
        if not self.held and (self._armed_for is None or due < self._armed_for):
            self._disarm()
            self._armed_for = due
            # A timer runs on the monotonic clock, which stands still while a machine sleeps: hence the hourly look.
            delay = min(3600, max(0, due - self._service.clock.now()) / 1000)
            self._timer = asyncio.get_running_loop().call_later(delay, self._fire)

    def _disarm(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._armed_for = None

    def _fire(self) -> None:
        self._disarm()
        self._tasks.spawn(self._ring_all())

    async def _ring_all(self) -> None:
        database, now = self._service.database, self._service.clock.now()
        try:
            if matches := await database.read(lambda store: store.deadlines.due_by(now)):
                await self.make_sure()
                await asyncio.gather(*map(self._ring, matches))
            if (due := await database.read(lambda store: store.deadlines.earliest())) is not None:
                self.expect(due)
        except StoreUnavailable:
            self.expect(now + RETRY)

    async def _ring(self, id: int) -> None:
        def ring(match: Match) -> None:
            if self.held:
                return
            if match.started:
                ring_alarms(match, by=match.now)
            elif (match.setup.starts_at or match.now + 1) <= match.now:
                lobby.start(match)

        await self.catch_up(id)
        if self._service.awaits_files(id):
            # The deadline stays due, so it is rung again. Waiting for the files here would hold up other matches.
            await asyncio.sleep(LOOK_AGAIN)
            return
        try:
            await self._service.change(id, None, ring)
        except Fault:
            pass
        except Refusal as refusal:
            await self._refused(id, refusal)

    async def _refused(self, id: int, refusal: Refusal) -> None:
        """Reports a lobby that was not ready to start. Any other refusal of a deadline is a fault."""
        try:
            await self._service.change(id, None, lambda match: lobby.miss_start(match, refusal))
        except Refusal:
            await self._service.pause_after(id, refusal)
