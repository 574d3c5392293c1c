"""From press to reply in one match, while computers think in others and while none does."""

import asyncio
import statistics
from contextlib import AsyncExitStack

import click
import psutil

from tests.bench.latency import new_bot
from tests.bench.presses import QUIET, ChooseAStick
from tests.standin.playing import Seating

BLOCK = 50


def busy_workers(bot):
    """How many of the bot's child processes are on a core, or waiting for one."""
    return sum(child.status() == psutil.STATUS_RUNNING for child in psutil.Process(bot.process.pid).children())


async def computers_only(bot):
    """Six pairs of hard computers in the mazes, which is where they think longest. The pregame is skipped."""
    seating = Seating(bot, "championship-edition")
    seating.seats = []
    await seating.open(pace="live", closing_time="1s")
    await seating.hosts("match fill", level="hard", players=6)
    assert "❌" not in (answer := await seating.hosts("match start")), answer
    await seating.hosts("host advance")
    return seating


async def measure(matches, samples):
    """Blocks of each kind take turns. A sample counts only if the workers were as meant, both before and after it."""
    times = {False: [], True: []}
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack)
        move = await ChooseAStick().set_up(bot)
        while min(map(len, times.values())) < samples:
            for thinking, taken in times.items():
                others = [await computers_only(bot) for _ in range(matches * thinking)]
                wanted = len(taken) + BLOCK
                while len(taken) < wanted:
                    await asyncio.sleep(QUIET)
                    before, seconds = busy_workers(bot), await move.press()
                    if bool(before) == bool(busy_workers(bot)) == thinking:
                        taken.append(seconds * 1000)
                    elif thinking and all(other.look(lambda match: match.row.status) != "running" for other in others):
                        break
                for other in others:
                    await other.hosts("host pause")
    usual, busy = (statistics.median(taken) for taken in times.values())
    tails = [statistics.quantiles(taken, n=100)[-1] for taken in times.values()]
    click.echo(f"no computer thinking: median {usual:.2f} ms, p99 {tails[0]:.2f} ms")
    click.echo(f"computers thinking: median {busy:.2f} ms, p99 {tails[1]:.2f} ms, {busy / usual:.2f}× the usual")


@click.command(help=__doc__)
@click.option("--matches", default=2, show_default=True, help="How many matches computers play at once.")
@click.option("--samples", default=500, show_default=True)
def main(matches, samples):
    asyncio.run(measure(matches, samples))


if __name__ == "__main__":
    main()
