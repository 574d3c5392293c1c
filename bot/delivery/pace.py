"""Keeping within the requests a second that Discord allows a bot in all."""

import asyncio
import logging

REQUESTS_A_SECOND = 48
"""Discord allows 50, and requests that leave evenly may arrive in a bunch."""
CAUTION = 600
"""Seconds for which the pace is kept after it was last needed."""
SHORT_QUEUE = 0.25
logger = logging.getLogger(__name__)


class Pace:
    """Spaces requests out once Discord has refused one, since 10,000 refusals in ten minutes bring a ban.

    Until then nothing waits: most bots never come near the limit, and a large one may have been granted more.
    """

    def __init__(self) -> None:
        self._until = self._next = float("-inf")
        self._line = asyncio.Lock()

    @staticmethod
    def _now() -> float:
        return asyncio.get_running_loop().time()

    def refused(self) -> None:
        if self._now() >= self._until:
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

    async def room(self) -> None:
        """Waits until a turn would come soon, so that a message is not drawn and dated long before it leaves."""
        if self._now() < self._until:
            async with self._line:
                await asyncio.sleep(max(1 / REQUESTS_A_SECOND, self._next - self._now() - SHORT_QUEUE))
