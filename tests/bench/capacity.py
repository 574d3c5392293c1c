"""How many matches Discord's 50 requests a second allow, from the requests that a whole match of each game makes."""

import asyncio
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from engines.core.running import log
from tests.bench.crowd import GAMES
from tests.support.table import Table

LIMIT = 50


async def requests_of(game, pace):
    """A random match at the usual table: its counted requests, its moves, and its phases that people act in."""
    with TemporaryDirectory() as folder:
        table = Table(Path(folder) / "dealer.db")
        await table.open()
        try:
            with table.env.time_context():
                await table.start(game, pace=pace)
                before, phases = len(table.env.http_requests), set()

                def over(match):
                    phases.update(clock.id for clock in match.referee.clocks.open if clock.deadline.seats)
                    return match.referee.over

                await table.play_on(until=over)
                lines = await table.look(lambda match: match.store.history.lines(match.id))
        finally:
            await table.close()
    paths = [request.path for request in table.env.http_requests[before:]]
    counted = sum(not path.startswith(("/interactions/", "/webhooks/")) for path in paths)
    return counted, sum(isinstance(line.input, log.Play) for line in lines), len(phases)


async def measure(gap):
    click.echo(f"{'requests':22}a live move  a daily phase")
    live, daily = [], []
    for game in GAMES:
        requests, moves, _ = await requests_of(game, "live")
        live.append(requests / moves)
        requests, _, phases = await requests_of(game, "daily")
        daily.append(requests / phases)
        click.echo(f"{game:22}{live[-1]:11.1f}{daily[-1]:15.1f}")
    move, phase, dearest = statistics.mean(live), statistics.mean(daily), max(daily)
    click.echo(
        f"{'mean':22}{move:11.1f}{phase:15.1f}\n"
        f"live, with a move every {gap} s in each: {LIMIT * gap / move:,.0f} matches\n"
        f"daily, in the dearest game, with deadlines spread over the day: {LIMIT * 86_400 / dearest:,.0f} matches\n"
        f"daily, all closing at once and posted within five minutes: {LIMIT * 300 / dearest:,.0f} matches"
    )


@click.command(help=__doc__)
@click.option("--gap", default=10, show_default=True, help="Seconds between a live match's moves.")
def main(gap):
    asyncio.run(measure(gap))


if __name__ == "__main__":
    main()
