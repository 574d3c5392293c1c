"""Keeping within the requests a second that Discord allows a bot in all."""

import asyncio
import logging
from collections import deque

from bot.base.shares import FairQueue

ALLOWANCE = 50
"""The requests a second that Discord allows a bot."""
REQUESTS_A_SECOND = 48
"""Requests that leave evenly may arrive in a bunch."""
CAUTION = 600
"""Seconds for which the pace is kept after it was last needed."""
SHORT_QUEUE = 0.25
A_TABLE = 12
"""The messages of one match that leave in a row, so that its players get their prompts together."""
LATELY = 10
"""The seconds over which the use of the allowance is measured."""
logger = logging.getLogger(__name__)


class Pace:
    """Spaces requests out once Discord has refused one, since 10,000 refusals in ten minutes bring a ban.

    Until then nothing waits: most bots never come near the limit, and a large one may have been granted more.
    """

    def __init__(self) -> None:
        self._until = self._next = self._let_in = float("-inf")
        self.queue = FairQueue(streak=A_TABLE)
        self.requests = self.refusals = 0
        self._sent: deque[float] = deque(maxlen=4 * ALLOWANCE * LATELY)

    @staticmethod
    def _now() -> float:
        return asyncio.get_running_loop().time()

    @property
    def in_use(self) -> float:
        """The share of the allowance that has been used lately."""
        since = self._now() - LATELY
        return sum(at > since for at in self._sent) / (ALLOWANCE * LATELY)

    @property
    def kept(self) -> bool:
        return self._now() < self._until

    def refused(self) -> None:
        self.refusals += 1
        if not self.kept:
            logger.warning("Discord's limit on requests is reached, so messages now wait their turn")
        self._until = self._now() + CAUTION

    async def turn(self) -> None:
        """Waits until one request may leave."""
        now = self._now()
        if now < self._until:
            slot = max(now, self._next)
            self._next = slot + 1 / REQUESTS_A_SECOND
            if slot - now > SHORT_QUEUE:
                self._until = now + CAUTION
            await asyncio.sleep(slot - now)
        self.requests += 1
        self._sent.append(self._now())

    async def room(self) -> None:
        """Waits until a turn would come soon, so that a message is not drawn and dated long before it leaves."""
        if self.kept:
            async with self.queue.turn():
                # A busy loop wakes late, so each wait is counted from when the last should have ended.
                now = self._now()
                self._let_in = max(self._let_in + 1 / REQUESTS_A_SECOND, max(now, self._next) - SHORT_QUEUE)
                await asyncio.sleep(self._let_in - now)
