"""Live matches of every game in one process, on the stand-in with its rate limits off and a slow disk. Linux only."""

import asyncio
import gc
import json
import random
import statistics
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import click
import psutil

from tests.bench import audit
from tests.bench.crowd import Crowd
from tests.bench.latency import new_bot
from tests.bench.thinking import computers_only
from tests.standin import until
from tests.standin.playing import stored
from tests.standin.world import stamp_of

QUICK = 100
"""The milliseconds within which a press should have its first response."""


def percentiles(values):
    cuts = statistics.quantiles(values, n=100, method="inclusive")
    return f"median {cuts[49]:,.0f} ms, p99 {cuts[98]:,.0f} ms, worst {max(values):,.0f} ms"


def waits(presses):
    """A press that was never answered counts as Discord's 3 s."""
    return [(press.first_response - press.sent) * 1000 if press.first_response else 3000 for press in presses]


class Gauge:
    """The bot's memory with its workers, and the cores that each keeps busy, over an `async with` block."""

    def __init__(self, bot):
        self.process, self.peak, self.samples, self.thinking = psutil.Process(bot.process.pid), 0, 0, 0

    async def __aenter__(self):
        self._began, self._used, self._own = time.perf_counter(), self._cpu(), self._harness_cpu()
        self._watching = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_):
        self._watching.cancel()
        self.seconds = time.perf_counter() - self._began
        busy = self._cpu() - self._used
        threads = ", ".join(f"{name} {used / self.seconds:.2f}" for name, used in busy.most_common(5))
        self.cores = f"{busy.total() / self.seconds:.2f} ({threads})"
        self.harness_cores = (self._harness_cpu() - self._own) / self.seconds

    def _harness_cpu(self):
        others = (child for child in psutil.Process().children() if child != self.process)
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in others)

    def _cpu(self):
        used = Counter()
        for thread in self.process.threads():
            with suppress(OSError):
                name = Path(f"/proc/{self.process.pid}/task/{thread.id}/comm").read_text().strip()
                used[name] += thread.user_time + thread.system_time
        for worker in self.process.children():
            with suppress(psutil.NoSuchProcess):
                used["thinking" if worker.nice() > self.process.nice() else "drawing"] += sum(worker.cpu_times()[:2])
        return used

    async def _watch(self):
        while True:
            with suppress(psutil.NoSuchProcess):
                workers = self.process.children()
                # Resident sizes count shared libraries once for each process, so the sum errs high.
                self.peak = max(self.peak, sum(each.memory_info().rss for each in (self.process, *workers)) / 1e6)
                self.thinking += any(
                    worker.status() == psutil.STATUS_RUNNING and worker.nice() > self.process.nice()
                    for worker in workers
                )
                self.samples += 1
            await asyncio.sleep(0.25)


async def keep_thinking(bot):
    """A match of hard computers is always in play, outside the crowd."""
    while True:
        seating = await computers_only(bot)
        while seating.look(lambda match: match.row.open):
            await asyncio.sleep(1)


def outbox_lags(bot, since):
    """From the input to Discord's stamp on each message that it caused, leaving out those that wait on purpose."""
    select = (
        "SELECT line, message FROM log JOIN (SELECT match, line AS number, message FROM outbox "
        "WHERE message >= ? AND NOT not_before AND tag IS NULL) USING (match, number)"
    )
    with stored(bot.database) as store:
        rows = store.letters.sql.execute(select, (bot.discord.world.snowflake(since),))
        return [stamp_of(message) - json.loads(line)["stamp"]["handled"] for line, message in rows]


async def step(crowd, rate, seconds):
    """Plays for a time and reports on it. Returns whether the bot kept up."""
    bot, world = crowd.bot, crowd.discord.world
    since, boards, answers = world.now(), len(world.pictures), len(crowd.discord.answers)
    crowd.repeats = 0
    async with Gauge(bot) as gauge:
        presses = await crowd.play(rate, seconds)
    boards = len(world.pictures) - boards
    requests = sum("{token}" not in route for _, route, _, _ in crowd.discord.answers[answers:])
    await asyncio.sleep(3)
    taken, lags = waits(presses), outbox_lags(bot, since)
    quick = sum(wait <= QUICK for wait in taken) / len(taken)
    refused = sum(press.answered.done() and "❌" in press.answered.result()["content"] for press in presses)
    click.echo(
        f"{len(presses) / gauge.seconds:.0f} actions a second for {gauge.seconds:.0f} s, "
        f"with {boards / len(presses):.2f} boards and {requests / len(presses):.2f} counted requests an action; "
        f"{crowd.repeats / len(presses):.0%} sent again, {refused / len(presses):.1%} refused\n"
        f"  first response: {percentiles(taken)}; {quick:.2%} within {QUICK} ms\n"
        f"  outbox lag: {percentiles(lags)}, over {len(lags):,} messages\n"
        f"  {gauge.peak:.0f} MB at most with workers; computers thought {gauge.thinking / gauge.samples:.0%} of the "
        f"time; cores in use: bot {gauge.cores}, stand-in and players {gauge.harness_cores:.2f}"
    )
    return max(taken) < 3000 and statistics.quantiles(lags, n=100)[-1] < 3000


async def bare_bot(rate, seconds, commit_ms):
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack, "tests.bench.bare", COMMIT_MS=str(commit_ms))
        world, chance, presses = bot.discord.world, random.Random(1), []
        who, row = (
            world.user("ann"),
            {"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": "go"}]},
        )
        message = world.message(world.channel(bot.discord.server), world.bot, components=[row])
        async with Gauge(bot) as gauge:
            due = time.perf_counter()
            for _ in range(rate * seconds):
                due += chance.expovariate(rate)
                await asyncio.sleep(max(0, due - time.perf_counter()))
                presses.append(await bot.discord.press(who, message, "Go"))
        await asyncio.sleep(3)
    click.echo(f"a bare bot at {rate} presses a second: {percentiles(waits(presses))}; {gauge.peak:.0f} MB")


async def load_run(matches, rates, seconds, warm_up, board_share, commit_ms):
    """Returns the errors that the crowd met, and those that the bot logged."""
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack, "tests.bench.slow_disk", COMMIT_MS=str(commit_ms))
        crowd = await stack.enter_async_context(Crowd(bot, board_share))
        await crowd.gather(matches)
        await until(lambda: audit.unsent(bot) < 5, "the opening posts", patience=600)
        stack.callback(asyncio.create_task(keep_thinking(bot)).cancel)
        click.echo(f"{matches:,} matches are in play, in process {bot.process.pid}")
        await crowd.play(rates[0], warm_up)
        # The stand-in keeps every message, and a collection over them would be timed as the bot's delay.
        gc.disable()
        stack.callback(gc.enable)
        for rate in rates:
            if not await step(crowd, rate, seconds):
                click.echo("  It did not keep up: a press or a message waited over 3 s.")
                break
        click.echo(f"{crowd.finished} matches finished and were replaced")
        return crowd.errors + [line for line in bot.log.splitlines() if " ERROR " in line]


@click.command(help=__doc__)
@click.option("--matches", default=1000, show_default=True)
@click.option("--rate", "rates", default=[100], multiple=True, show_default=True, help="Actions a second; repeat it.")
@click.option("--seconds", default=120, show_default=True, help="At each rate.")
@click.option("--warm-up", default=60, show_default=True, help="Seconds of play before measuring.")
@click.option("--boards", default=0.1, show_default=True, help="Boards an action; 0 leaves that to the games.")
@click.option("--commit-ms", default=8, show_default=True, help="Added to each commit.")
def main(matches, rates, seconds, warm_up, boards, commit_ms):
    asyncio.run(bare_bot(rates[0], min(seconds, 20), commit_ms))
    if errors := asyncio.run(load_run(matches, rates, seconds, warm_up, boards, commit_ms)):
        raise click.ClickException("\n".join(errors[:20]))


if __name__ == "__main__":
    main()
