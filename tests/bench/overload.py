"""Live matches of every game at three times the ceiling, and then at a rate that Dealer can take. Linux only."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack

import click

from bot.base.traffic import BUSY
from engines.core.running import log
from tests.bench import audit
from tests.bench.crowd import Crowd
from tests.bench.gauge import Gauge, judge, percentiles, said, waits, without_collections
from tests.bench.latency import new_bot
from tests.bench.load import commit_option, step
from tests.standin.playing import stored

THIRDS = 3


def ran_out(lines, seat, phase, at):
    """Whether a phase timed out with nothing from a seat, and without a fresh clock since they were turned away."""
    opened = False
    for line in lines:
        input, later = line.input, line.stamp.handled >= at
        opened |= isinstance(input, log.Shown) and input.phase == phase
        if opened and isinstance(input, log.Play) and input.seat == seat:
            return False
        if later and (isinstance(input, log.Restart) or input == log.Shown(phase=phase)):
            return False
        if isinstance(input, log.Close) and input.phase == phase:
            return not input.by_host
    return False


def faults_of(crowd, sent):
    """The acknowledged moves that are not in a log, and the people whose clocks ran out after they were turned away."""
    by_match, lost, timed_out, restarts = defaultdict(list), 0, set(), 0
    for press, seating, move in sent:
        if move.seat is not None:
            by_match[seating.id].append((press, move))
    for id, presses in by_match.items():
        with stored(crowd.bot.database) as store:
            lines = store.history.lines(id)
        logged = {(line.input.seat, line.stamp.at) for line in lines if isinstance(line.input, log.Play)}
        restarts += sum(isinstance(line.input, log.Restart) for line in lines)
        accepted = [(move.seat, press.stamp) for press, move in presses if said(press) and "❌" not in said(press)]
        lost += sum(move not in logged for move in accepted)
        # Somebody who got no answer at all was turned away too.
        refused = {(move.seat, move.phase): press.stamp for press, move in presses if BUSY in (said(press) or BUSY)}
        timed_out |= {(id, *key) for key, at in refused.items() if ran_out(lines, *key, at)}
    return lost, timed_out, restarts


async def measure(matches, ceiling, seconds, after, commit_ms):
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack, "tests.bench.slow_disk", COMMIT_MS=str(commit_ms))
        crowd = await stack.enter_async_context(Crowd(bot, 0))
        await crowd.gather(matches)
        await crowd.play(ceiling / 5, 10)
        stack.enter_context(without_collections())
        crowd.sent.clear()
        parts = []
        for _ in range(THIRDS):
            async with Gauge(bot) as gauge:
                parts.append((await crowd.play(3 * ceiling, seconds / THIRDS), gauge))
        flood = list(crowd.sent)
        await crowd.play(ceiling / 5, after * 2 / 3)
        for presses, gauge in parts:
            busy, silent = sum(BUSY in said(press) for press in presses), sum(not said(press) for press in presses)
            click.echo(
                f"{len(presses) / gauge.seconds:.0f} actions a second, of {3 * ceiling} meant: "
                f"{busy / len(presses):.0%} turned away and {silent / len(presses):.0%} not answered in time; "
                f"{percentiles(waits(presses))}; {gauge.peak:.0f} MB"
            )
        click.echo("Afterwards:")
        recovered = (await step(crowd, ceiling / 5, after / 3)).kept_up
        lost, timed_out, restarts = faults_of(crowd, flood)
        click.echo(f"{restarts} clocks were started afresh; {audit.unsent(bot)} places have messages waiting")
        judge("Memory in the last third, over the first", parts[-1][1].peak / parts[0][1].peak, 1.25)
        judge("Acknowledged moves that are in no log", lost, 0)
        judge("Clocks that ran out on somebody who was turned away", len(timed_out), 0)
        click.echo(f"It {'has' if recovered else 'has NOT'} recovered by itself")
        crowd.require_no_errors()


@click.command(help=__doc__)
@click.option("--matches", default=200, show_default=True)
@click.option("--ceiling", default=200, show_default=True, help="Actions a second, as `load` finds it.")
@click.option("--seconds", default=120, show_default=True, help="At three times the ceiling.")
@click.option("--after", default=45, show_default=True, help="Seconds at a fifth of the ceiling.")
@commit_option
def main(matches, ceiling, seconds, after, commit_ms):
    asyncio.run(measure(matches, ceiling, seconds, after, commit_ms))


if __name__ == "__main__":
    main()
