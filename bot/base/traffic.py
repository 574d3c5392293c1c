"""How busy Dealer is, and whom it has turned away."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from typing import Literal

from bot.base.limits import Allowance, Limits
from engines.core import Illegal
from engines.core.running.clocks import IN_FLIGHT

logger = logging.getLogger(__name__)
MOST_IN_HAND = 100
"""One person's inputs that are being worked on."""
CATCHING_UP = 32
BEHIND = 250
"""Channels and DMs that are waiting for Discord's allowance: about five seconds of it."""
CALM = 3
"""Seconds with nobody turned away, after which the clocks go on."""
REMEMBERED = 2 * 3_600_000
BUSY = (
    "Dealer is too busy just now, so that did not count. Your clock will not run out meanwhile. "
    "Send it again in a few seconds."
)
NOTHING_NEW = "Dealer is busy with the matches that are in play, so it is opening no new ones. Try again in a minute."


class Traffic:
    """The people whose inputs are in hand. No one of them can have enough to make Dealer busy for everybody."""

    def __init__(self, limits: Limits, backlog: Callable[[], int]) -> None:
        self._most, self._backlog = limits.people_at_once, backlog
        self._openings = {"practices": Allowance(limits.paced(5), 60), "lobbies": Allowance(limits.paced(20), 60)}
        self.in_hand: Counter[int] = Counter()
        self.inputs = 0
        self._most_inputs = 2 * max(self._most, MOST_IN_HAND)
        """Beyond this, only somebody with nothing in hand gets in."""
        self.turned_away: dict[int, int] = {}
        """The stamp of each person's last input that Dealer was too busy for."""
        self.refusals = 0
        self.on_busy: Callable[[bool], None] = lambda busy: None
        self._calming: asyncio.TimerHandle | None = None
        self._refused_lately = False

    @property
    def busy(self) -> bool:
        return self._calming is not None

    @property
    def strained(self) -> bool:
        crowded = len(self.in_hand) > max(1, self._most / 4) or self.inputs > self._most_inputs / 2
        return self.busy or crowded or self._backlog() > BEHIND

    def admit_opening(self, kind: Literal["practices", "lobbies"], user: int, at: int) -> None:
        if self.strained:
            self.refusals += 1
            raise Illegal(NOTHING_NEW)
        if (allowance := self._openings[kind]).exceeded(user, at):
            raise Illegal(f"That is more than {allowance.most} new {kind} in a minute. Wait a minute, and try again.")

    def take(self, user: int, at: int, now: int) -> None:
        """Counts an input until the running task ends, or refuses it."""
        # Once inputs are old by the time that Dealer comes to them, a short queue is what lets it catch up.
        most = min(self._most, CATCHING_UP) if now - at > IN_FLIGHT else self._most
        if self.in_hand[user] >= MOST_IN_HAND:
            raise Illegal(f"Dealer is still working on {MOST_IN_HAND} inputs of yours, so that one did not count.")
        known = user in self.in_hand
        if len(self.in_hand) - known >= most or (known and self.inputs >= self._most_inputs):
            self._turn_away(user, at)
            raise Illegal(BUSY)
        self.in_hand[user] += 1
        self.inputs += 1
        task = asyncio.current_task()
        assert task is not None
        task.add_done_callback(lambda _: self._done(user))

    def _done(self, user: int) -> None:
        self.in_hand[user] -= 1
        self.inputs -= 1
        if not self.in_hand[user]:
            del self.in_hand[user]

    def _turn_away(self, user: int, at: int) -> None:
        self.refusals += 1
        self.turned_away[user], self._refused_lately = at, True
        if not self.busy:
            logger.warning("Dealer is past its ceiling. It turns inputs away, and holds the clocks.")
            self.turned_away = {user: last for user, last in self.turned_away.items() if at - last < REMEMBERED}
            self._look_for_calm()
            self.on_busy(True)

    def _look_for_calm(self) -> None:
        if self._refused_lately:
            self._refused_lately = False
            self._calming = asyncio.get_running_loop().call_later(CALM, self._look_for_calm)
        else:
            logger.warning("Dealer is keeping up again, and the clocks go on.")
            self._calming = None
            self.on_busy(False)
