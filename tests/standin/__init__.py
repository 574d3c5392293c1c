"""A small Discord on loopback, for the unmodified `dealer run` to log in to.

It keeps what SimCord leaves out: the 3-second limit, rate limits, nonces, size caps, resuming, archived and private
threads, hidden channels, outages, AutoMod, and a network that is slow, fails or falls silent. It is written from
Discord's documentation, and has never been compared with the real thing.
"""

from tests.standin.process import BotProcess
from tests.standin.server import StandIn
from tests.standin.waiting import until

__all__ = ["BotProcess", "StandIn", "until"]
