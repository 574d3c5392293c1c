"""The faults that a fault run makes."""

import asyncio
import time

import psutil

from tests.standin.limits import too_many
from tests.standin.playing import latest

RESPITE = 10
"""The least seconds between two faults that strike every match."""


class Scenario:
    """No fault at all. The others strike once a few moves are in, or all along."""

    skew = 0
    pauses = False

    def __init__(self, bot, chance):
        self.bot, self.discord, self.chance = bot, bot.discord, chance
        self.struck = self.outages = 0
        self._rested = 0

    def rests(self):
        if time.monotonic() < self._rested:
            return True
        self._rested = time.monotonic() + RESPITE
        return False

    def begin(self):
        pass

    async def strike(self, seating):
        self.struck += 1

    async def mend(self, seating):
        """What the host does on being told."""


class Flaky(Scenario):
    """One call in four fails, before or after it takes effect."""

    takes_effect = True

    def begin(self):
        def fail(call):
            if self.chance.random() < (0.125 if self.takes_effect else 0.25):
                self.struck += 1
                return self.failure(call)
            return None

        self.discord.before = fail
        if self.takes_effect:
            self.discord.after = fail

    async def strike(self, seating):
        pass


class RateLimited(Flaky):
    takes_effect = False

    def failure(self, call):
        return too_many(self.chance.uniform(0.1, 1), everywhere="token" not in call.path and self.chance.random() < 0.3)


class ServerErrors(Flaky):
    def failure(self, call):
        return self.chance.choice([500, 502, 503, 504]), {"message": "Upstream failure", "code": 0}, {}


class Resets(Flaky):
    def failure(self, call):
        return "reset"


class DroppedGateway(Scenario):
    resumable = True

    async def strike(self, seating):
        if self.rests():
            return
        gateway = self.discord.gateway
        gateway.blocked = True
        gateway.drop(resumable=self.resumable)
        asyncio.get_running_loop().call_later(3, setattr, gateway, "blocked", False)
        self.outages += 1
        self.struck += 1


class LostSession(DroppedGateway):
    resumable = False


class FullDisk(Scenario):
    """No file of the bot's may grow or be written, for 4 s."""

    async def strike(self, seating):
        if self.rests():
            return

        def limit(size):
            if self.bot.process.returncode is None:
                psutil.Process(self.bot.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

        limit(0)
        asyncio.get_running_loop().call_later(4, limit, psutil.RLIM_INFINITY)
        self.struck += 1


class DeletedChannel(Scenario):
    pauses = True

    async def strike(self, seating):
        seating.channel.deleted = True
        self.struck += 1

    async def mend(self, seating):
        seating.channel = self.discord.world.channel(seating.channel.server, messages=list(seating.channel.messages))
        await self.discord.gateway.dispatch("CHANNEL_CREATE", seating.channel.payload(self.discord.world.bot))
        answer = await seating.hosts("host link", purpose="table", match=seating.id)
        assert "✅" in answer, f"{seating.game}: {answer}"
        answer = await seating.hosts("host resume")
        # Sent again because its answer was late, the command finds the match running.
        assert "✅" in answer or not seating.look(lambda match: match.referee.clocks.paused), answer


class LostPermission(Scenario):
    pauses = True

    async def strike(self, seating):
        seating.channel.denied.add("send_messages")
        self.struck += 1

    async def mend(self, seating):
        seating.channel.denied.clear()
        host = seating.host
        await (await self.discord.press(host, latest(self.discord.world.dms(host), "Resume"), "Resume")).reply()


class ClockBehind(Scenario):
    skew = 30


class ClockAhead(Scenario):
    skew = -30


SCENARIOS = {
    "none": Scenario,
    "429s": RateLimited,
    "5xx": ServerErrors,
    "resets": Resets,
    "dropped-gateway": DroppedGateway,
    "lost-session": LostSession,
    "deleted-channel": DeletedChannel,
    "lost-permission": LostPermission,
    "full-disk": FullDisk,
    "clock-behind": ClockBehind,
    "clock-ahead": ClockAhead,
}
