"""Real load, while one person does one costly thing after another as fast as they are allowed. Linux only."""

import asyncio
import os
import signal
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from itertools import cycle

import click
import discord

from bot.base.limits import MEGABYTE, Limits
from tests.bench.crowd import ELEVEN
from tests.bench.gauge import counted, judge, outbox_lags, p99, waits
from tests.bench.latency import new_bot
from tests.bench.load import commit_option
from tests.bench.real import real_crowd
from tests.standin import until
from tests.standin.playing import Seating

PACE = Limits.inputs_a_second
SEALED, MAZES = "tactical-yutnori", "championship-edition"


class Hog:
    """One person, in a server that the crowd does not use. Each `again` takes that many `inputs`."""

    inputs = 1

    def __init__(self, bot, lines):
        self.bot, self.discord, self.lines = bot, bot.discord, lines
        self.who = self.discord.world.user(type(self).__name__.lower())
        self.channel = self.discord.world.channel(self.discord.server)
        self.answers = Counter()

    async def set_up(self):
        """Runs with no limit on anybody's pace."""

    async def ask(self, command, where=None, **options):
        return await self.answer_to(await self.discord.slash(self.who, where or self.channel, command, **options))

    async def answer_to(self, interaction):
        answer = await interaction.reply(60)
        self.answers[answer["content"][:70] if answer["content"].startswith("❌") else "done"] += 1
        return answer

    async def run(self):
        async with asyncio.TaskGroup() as tasks:
            due = time.perf_counter()
            while True:
                tasks.create_task(self._patiently())
                due += self.inputs / PACE
                await asyncio.sleep(due - time.perf_counter())

    async def _patiently(self):
        with suppress(TimeoutError):
            await self.again()

    async def clear_up(self):
        """Ends whatever would go on into the next person's turn."""

    async def cancel(self, channel):
        if (question := await self.ask("host cancel", channel))["components"]:
            await self.answer_to(await self.discord.press(self.who, question, "Cancel the match"))


class Undo(Hog):
    """`/host undo`, unconfirmed, after thousands of sealed moves"""

    async def set_up(self):
        seating = await Seating(self.bot, SEALED).start(stick_time="50 min")
        self.who, self.channel = seating.host, seating.channel
        await until(lambda: seating.shown("Throw 1"))
        await seating.hosts("host amend", ruling="A step to undo")
        for _ in range(0, self.lines, 50):
            for press in [await seating.submit(0, "up") for _ in range(50)]:
                assert "❌" not in (await press.reply())["content"]

    async def again(self):
        await self.ask("host undo")


class Files(Hog):
    """a custom match against a computer, 64 MB of files, cancel"""

    inputs = 15
    _busy, _sent = False, 0

    async def again(self):
        if self._busy:
            return
        self._busy = True
        await self.ask("match create", game="custom")
        await self.ask("match join")
        await self.ask("match fill", players=2)
        await self.ask("match start")
        await self.ask("custom round", prompt="Draw.")
        for _ in range(8):
            await asyncio.sleep(1 / PACE)
            await self.discord.dm(self.who, "mine", [("drawing.png", os.urandom(64) + bytes(8 * MEGABYTE - 64))])
            self._sent += 1
        await self.clear_up()
        await self.cancel(self.channel)
        self._busy = False

    async def clear_up(self):
        """Waits until Dealer has stored or refused every file."""

        def answered():
            said = "".join(message["content"] for message in self.discord.world.dms(self.who).messages)
            self.answers["files stored"], refused = said.count("drawing.png"), said.count("❌")
            return self.answers["files stored"] + refused >= self._sent

        await until(answered)


class Reviews(Hog):
    """`/match review` of maze matches, eight at once"""

    inputs = 8

    async def set_up(self):
        self.matches = []
        for _ in range(2):
            seating = await Seating(self.bot, MAZES, 2).start(pace="live", max_rounds=4)
            while seating.look(lambda match: match.row.open):
                await seating.hosts("host advance")
            self.matches.append(seating)

    async def again(self):
        await asyncio.gather(*(self.ask("match review", each.channel, match=each.id) for each in self.matches * 4))


class Practice(Hog):
    """`/practice`"""

    games = cycle(ELEVEN)

    async def again(self):
        await self.ask("practice", game=next(self.games))

    async def clear_up(self):
        threads = [each for each in self.discord.world.channels.values() if each.parent == self.channel.id]
        self.answers["threads left open"] = sum(not thread.archived for thread in threads)
        for thread in threads[-1:]:
            await self.cancel(thread)


class Fills(Hog):
    """create, join, fill, start"""

    inputs = 4

    async def set_up(self):
        self.channels = [self.discord.world.channel(self.discord.server) for _ in range(100)]
        self.free, self.started = cycle(self.channels), []

    async def again(self):
        channel = next(self.free)
        for command, options in (
            ("create", {"game": MAZES, "pace": "live"}),
            ("join", {}),
            ("fill", {}),
            ("start", {}),
        ):
            if "❌" in (await self.ask(f"match {command}", channel, **options))["content"]:
                return
        self.started.append(channel)

    async def clear_up(self):
        for channel in self.started:
            await asyncio.sleep(3 / PACE)
            await self.cancel(channel)


class Messages(Hog):
    """DMs, at five times the limit"""

    inputs = 1 / 5

    async def again(self):
        await self.discord.dm(self.who, "hello")

    async def clear_up(self):
        sent = self.discord.world.dms(self.who).messages
        self.answers.update("DMs sent" if message["author"] is self.who else "messages back" for message in sent)


HOGS = {hog.__name__.lower(): hog for hog in (Undo, Files, Reviews, Practice, Fills, Messages)}


async def spell(crowd, rate, seconds, hog=None):
    """The crowd's presses, and the times between which it made them."""
    since, answers = crowd.discord.world.now(), len(crowd.discord.answers)
    hogging = asyncio.create_task(hog.run() if hog else asyncio.sleep(0))
    presses = await crowd.play(rate, seconds)
    if hogging.done():
        hogging.result()
    hogging.cancel()
    until, requests = crowd.discord.world.now(), counted(crowd.discord.answers[answers:]) / seconds
    if hog:
        await hog.clear_up()
    return presses, (since, until), requests


async def measure(names, matches, gap, seconds, lines, commit_ms):
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack, "tests.bench.slow_disk", COMMIT_MS=str(commit_ms))
        threads = discord.Permissions(create_private_threads=True).value
        bot.discord.world.servers[bot.discord.server]["permissions"] |= threads
        hogs = [HOGS[name](bot, lines) for name in names]
        await asyncio.gather(*(hog.set_up() for hog in hogs))
        await bot.kill(signal.SIGTERM)
        del bot.variables["DEALER_INPUTS_A_SECOND"]
        await bot.start()
        crowd = await real_crowd(stack, bot, matches, gap, 10)
        half = len(hogs) // 2
        turns = [None, *hogs[:half], None, *hogs[half:], None]
        spells = [(hog, *await spell(crowd, matches / gap, seconds * (1 if hog else 2 / 3), hog)) for hog in turns]
        await asyncio.sleep(3)

        def figures(of):
            theirs = [each for each in spells if each[0] is of]
            taken = [wait for _, presses, _, _ in theirs for wait in waits(presses)]
            lags = [lag for _, _, times, _ in theirs for lag in outbox_lags(bot, *times, crowd.matches)]
            click.echo(
                f"{of.__doc__ if of else 'nobody'}: everyone else's p99 is {p99(taken):.0f} ms over {len(taken)} "
                f"presses, and their outbox's {p99(lags):.0f} ms; {theirs[-1][-1]:.0f} counted requests a second in all"
            )
            return p99(taken)

        usual = figures(None)
        for hog in hogs:
            judge("  over the usual", figures(hog) / usual, 2)
            click.echo("".join(f"  {times:5} {answer}\n" for answer, times in hog.answers.most_common(4)), nl=False)
        crowd.require_no_errors()


@click.command(help=__doc__)
@click.option("--only", "names", multiple=True, type=click.Choice(list(HOGS)), help="Repeat it. [default: all]")
@click.option("--matches", default=150, show_default=True)
@click.option("--gap", default=6.0, show_default=True, help="Seconds between a match's moves.")
@click.option("--seconds", default=20, show_default=True, help="For each thing.")
@click.option("--lines", default=3000, show_default=True, help="The sealed moves before `/host undo`.")
@commit_option
def main(names, matches, gap, seconds, lines, commit_ms):
    asyncio.run(measure(names or HOGS, matches, gap, seconds, lines, commit_ms))


if __name__ == "__main__":
    main()
