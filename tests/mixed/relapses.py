"""Three faults of 0.1.0, put back to show that the promises can be broken."""

from unittest.mock import patch

from engines.core.running.clocks import Clocks


def _for_now(clocks, change, now, reschedule=Clocks.reschedule):
    reschedule(clocks, change.but(lasting=False), now)


RELAPSES = {
    "extension": (patch.object(Clocks, "reschedule", _for_now), "has moved earlier"),
    "garnets": (patch("engines.core.running.referee.recoverable", lambda past: past.paid_since(1)), "made or lost"),
    "stats": (patch("bot.seasons.results.follow", lambda *_: None), "/stats has results"),
}
