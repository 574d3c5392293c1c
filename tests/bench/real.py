"""Live matches of every game as people play them: Discord's rate limits on, every board, and no filler. Linux only."""

import asyncio
from contextlib import AsyncExitStack

import click

from tests.bench.crowd import Crowd
from tests.bench.gauge import judge, without_collections
from tests.bench.latency import new_bot
from tests.bench.load import bare_bot, commit_option, step
from tests.standin.limits import RateLimits


async def real_crowd(stack, bot, matches, gap, warm_up):
    """The limits come on halfway through warming up: setting up hundreds of matches in one go is not real."""
    crowd = await stack.enter_async_context(Crowd(bot, 0, filler=False))
    await crowd.gather(matches)
    await crowd.play(matches / gap, warm_up / 2)
    bot.discord.limits = RateLimits()
    await crowd.play(matches / gap, warm_up / 2)
    stack.enter_context(without_collections())
    return crowd


async def measure(matches, gap, seconds, warm_up, commit_ms):
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack, "tests.bench.slow_disk", COMMIT_MS=str(commit_ms))
        crowd = await real_crowd(stack, bot, matches, gap, warm_up)
        figures = await step(crowd, matches / gap, seconds)
        click.echo(f"  {sum(status == 429 for _, _, status, _ in bot.discord.answers)} requests met a rate limit")
        crowd.require_no_errors()
    return figures


@click.command(help=__doc__)
@click.option("--matches", default=400, show_default=True)
@click.option("--gap", default=10.0, show_default=True, help="Seconds between a match's moves.")
@click.option("--seconds", default=90, show_default=True)
@click.option("--warm-up", default=40, show_default=True, help="Seconds of play before measuring.")
@commit_option
def main(matches, gap, seconds, warm_up, commit_ms):
    bare = asyncio.run(bare_bot(round(matches / gap), min(seconds, 30), commit_ms))
    figures = asyncio.run(measure(matches, gap, seconds, warm_up, commit_ms))
    judge("The first response's p99, over the bare bot's", figures.response / bare, 3)
    judge("The outbox's p99 lag, in seconds", figures.lag / 1000, 2)
    judge("Memory, in MB", figures.megabytes, 400)


if __name__ == "__main__":
    main()
