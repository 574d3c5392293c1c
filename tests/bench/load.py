"""Live matches of every game in one process, on the stand-in with its rate limits off and a slow disk. Linux only."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass

import click

from tests.bench.crowd import ELEVEN, GAMES, Crowd
from tests.bench.gauge import Gauge, counted, judge, outbox_lags, p99, percentiles, said, waits, without_collections
from tests.bench.latency import new_bot
from tests.bench.thinking import computers_only

QUICK = 100
"""The milliseconds within which a press should have its first response."""
commit_option = click.option("--commit-ms", default=8, show_default=True, help="Added to each commit.")


@dataclass
class Figures:
    response: float
    lag: float
    """Both the p99, in milliseconds."""
    megabytes: float
    cpu: float
    """The milliseconds that the bot's own process took for an action."""
    kept_up: bool


async def keep_thinking(bot):
    """A match of hard computers is always in play, outside the crowd."""
    while True:
        seating = await computers_only(bot)
        while seating.look(lambda match: match.row.open):
            await asyncio.sleep(1)


async def step(crowd, rate, seconds):
    """Plays for a time and reports on it."""
    bot, world = crowd.bot, crowd.discord.world
    since, boards, answers = world.now(), len(world.pictures), len(crowd.discord.answers)
    crowd.repeats = 0
    async with Gauge(bot) as gauge:
        presses = await crowd.play(rate, seconds)
    until, boards, requests = world.now(), len(world.pictures) - boards, counted(crowd.discord.answers[answers:])
    await asyncio.sleep(3)
    taken, lags = waits(presses), outbox_lags(bot, since, until, crowd.matches)
    quick = sum(wait <= QUICK for wait in taken) / len(taken)
    refused, busy = (sum(words in said(press) for press in presses) / len(presses) for words in ("❌", "too busy"))
    cpu = 1000 * gauge.process_cpu / len(presses)
    click.echo(
        f"{len(presses) / gauge.seconds:.0f} actions a second for {gauge.seconds:.0f} s, "
        f"with {boards / len(presses):.2f} boards and {requests / len(presses):.2f} counted requests an action; "
        f"{crowd.repeats / len(presses):.0%} sent again, {refused:.1%} refused ({busy:.1%} as busy)\n"
        f"  first response: {percentiles(taken)}; {quick:.2%} within {QUICK} ms\n"
        f"  outbox lag: {percentiles(lags)}, over {len(lags):,} messages\n"
        f"  {gauge.peak:.0f} MB at most with workers ({gauge.shared_once:.0f} MB at the end, with shared pages once)\n"
        f"  {cpu:.2f} ms of the bot's own process an action; "
        f"computers thought {gauge.thinking / gauge.samples:.0%} of the time\n"
        f"  cores in use: bot {gauge.cores}, stand-in and players {gauge.harness_cores:.2f}"
    )
    return Figures(p99(taken), p99(lags), gauge.peak, cpu, max(taken) < 3000 and p99(lags) < 3000 and not busy)


async def bare_bot(rate, seconds, commit_ms):
    """Returns the p99 of its responses."""
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack, "tests.bench.bare", COMMIT_MS=str(commit_ms))
        world, chance, presses = bot.discord.world, random.Random(1), []
        who, row = (
            world.user("ann"),
            {"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": "go"}]},
        )
        message = world.message(world.channel(bot.discord.server), world.bot, components=[row])
        stack.enter_context(without_collections())
        async with Gauge(bot) as gauge:
            due = time.perf_counter()
            for _ in range(rate * seconds):
                due += chance.expovariate(rate)
                await asyncio.sleep(max(0, due - time.perf_counter()))
                presses.append(await bot.discord.press(who, message, "Go"))
        await asyncio.sleep(3)
    click.echo(f"a bare bot at {rate} presses a second: {percentiles(waits(presses))}; {gauge.peak:.0f} MB")
    click.echo(f"  {1000 * gauge.process_cpu / len(presses):.2f} ms of its process a press")
    return p99(waits(presses))


async def load_run(matches, rates, seconds, warm_up, board_share, commit_ms, games=GAMES, **variables):
    """Returns the figures at the first rate."""
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack, "tests.bench.slow_disk", COMMIT_MS=str(commit_ms), **variables)
        crowd, figures = await stack.enter_async_context(Crowd(bot, board_share, games=games)), []
        await crowd.gather(matches)
        stack.callback(asyncio.create_task(keep_thinking(bot)).cancel)
        await crowd.play(rates[0], warm_up)
        stack.enter_context(without_collections())
        for rate in rates:
            figures.append(await step(crowd, rate, seconds))
            if not figures[-1].kept_up:
                click.echo("  It did not keep up: somebody was turned away, or a press or a message waited over 3 s.")
                break
        crowd.require_no_errors()
    return figures[0]


@click.command(help=__doc__)
@click.option("--matches", default=1000, show_default=True)
@click.option("--rate", "rates", default=[100], multiple=True, show_default=True, help="Actions a second; repeat it.")
@click.option("--seconds", default=60, show_default=True, help="At each rate.")
@click.option("--warm-up", default=20, show_default=True, help="Seconds of play before measuring.")
@click.option("--boards", default=0.1, show_default=True, help="Boards an action; 0 leaves that to the games.")
@click.option("--eleven", is_flag=True, help="Leave out the scripted games.")
@click.option(
    "--beside",
    type=click.Path(True, resolve_path=True),
    help="A checkout of another version, to compare CPU with in place of the bare bot. Both play the eleven games.",
)
@commit_option
def main(matches, rates, seconds, warm_up, boards, eleven, beside, commit_ms):
    def run(**variables):
        games = ELEVEN if eleven or beside else GAMES
        return asyncio.run(load_run(matches, rates, seconds, warm_up, boards, commit_ms, games, **variables))

    if beside:
        judge("CPU for an action, over the other version's", run().cpu / run(PYTHONPATH=beside).cpu, 2 / 3)
    else:
        bare = asyncio.run(bare_bot(rates[0], min(seconds, 20), commit_ms))
        judge("The first response's p99, over the bare bot's", run().response / bare, 5)


if __name__ == "__main__":
    main()
