"""How many matches Discord's 50 requests a second allow, from the requests that a whole match of each game makes."""

import asyncio
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from engines.core.running import log
from tests.bench.crowd import ELEVEN, GAMES
from tests.bench.gauge import judge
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


async def measure(games, gap, daily):
    click.echo(f"{'requests':26}a live move" + "  a daily phase" * daily)
    moves, phases = {}, {}
    for game in games:
        requests, played, _ = await requests_of(game, "live")
        moves[game] = requests / played
        if daily:
            requests, _, opened = await requests_of(game, "daily")
            phases[game] = requests / opened
        click.echo(f"{game:26}{moves[game]:11.2f}" + (f"{phases[game]:15.1f}" if daily else ""))
    move = statistics.mean(moves.values())
    click.echo(f"live, at {move:.2f} a move and a move every {gap} s in each: {LIMIT * gap / move:,.0f} matches")
    if daily:
        dearest = max(phases.values())
        click.echo(
            f"daily, in the dearest game, with deadlines spread over the day: {LIMIT * 86_400 / dearest:,.0f} matches\n"
            f"daily, all closing at once and posted within five minutes: {LIMIT * 300 / dearest:,.0f} matches"
        )
    if set(ELEVEN) <= set(games):
        judge("Requests for a live move of the first eleven games", statistics.mean(map(moves.get, ELEVEN)), 1)


@click.command(help=__doc__)
@click.option("--game", "games", multiple=True, type=click.Choice(GAMES), help="Repeat it. [default: all]")
@click.option("--eleven", is_flag=True, help="Leave out the scripted games.")
@click.option("--gap", default=10, show_default=True, help="Seconds between a live match's moves.")
@click.option("--daily", is_flag=True, help="Play each game at the daily pace too.")
def main(games, eleven, gap, daily):
    asyncio.run(measure(games or (ELEVEN if eleven else GAMES), gap, daily))


if __name__ == "__main__":
    main()
