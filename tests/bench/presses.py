"""A real move that draws no picture and can be pressed again and again, for timing."""

import asyncio
import statistics

from tests.standin import until
from tests.standin.playing import Seating, latest

QUIET = 0.02
"""Seconds between presses: enough for the outbox to finish, so that one press does not pay for the last."""


class AskToPeek:
    """Four pairs in round 1. A player asks their guest to pay for a peek, which also queues a DM to the guest."""

    name = "Championship Edition 2, asking for a peek"
    label = "Ask my guest for 1 ghost point"

    async def set_up(self, bot):
        self.discord, self.seating = bot.discord, await Seating(bot, "championship-edition").start()
        await self.seating.hosts("host advance")
        await until(lambda: self.seating.shown("Round 1"))
        self.who = self.seating.people[0]
        menu = await (
            await self.discord.press(self.who, latest(self.seating.channel, "Peek ahead"), "Peek ahead")
        ).reply()
        self.message = await (await self.discord.choose(self.who, menu, "1")).reply()
        return self

    async def press(self):
        interaction = await self.discord.press(self.who, self.message, self.label)
        assert "❌" not in (await interaction.reply())["content"]
        return interaction.first_response - interaction.sent


async def interleaved(presses, samples):
    """The median and the 99th percentile of each, in ms. The order turns round from one sample to the next."""
    times = [[] for _ in presses]
    for sample in range(-20, samples):
        for index in sorted(range(len(presses)), reverse=sample % 2):
            await asyncio.sleep(QUIET)
            seconds = await presses[index]()
            times[index] += [seconds * 1000] * (sample >= 0)
    return [(statistics.median(taken), statistics.quantiles(taken, n=100)[-1]) for taken in times]


class ChooseAStick:
    """A sealed submission with a receipt, replaced again and again."""

    name = "Tactical Yutnori, choosing a stick"
    label = "Up"

    async def set_up(self, bot):
        self.discord, self.seating = bot.discord, await Seating(bot, "tactical-yutnori").start(stick_time="50 min")
        await until(lambda: self.seating.shown("Throw 1"))
        self.who, self.message = self.seating.people[0], latest(self.seating.channel, self.label)
        return self

    press = AskToPeek.press
