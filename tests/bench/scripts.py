"""What a script costs: a turn beside a built-in game's, a late step beside an early one, and a loop to others."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import AsyncExitStack, closing

import click

from bot.catalogue import scripted_panel
from tests.bench.latency import new_bot
from tests.bench.presses import ChooseAStick, interleaved
from tests.standin import until
from tests.standin.playing import PANELS, Seating, latest
from tests.support.scripts import Game, script

TAPS = script("""
    while await turn(players[0], Move("tap"), default=None, time=3000, public=True):
        announce(f"{players[0]} taps.")
""")
LOOP = script("await sealed(players, Move('go'), default=None, check=spin)") + "def spin(*_):\n    while True: pass\n"


async def start(bot, source):
    """Stores the script as an upload would, and starts a match of it."""
    with closing(sqlite3.connect(bot.database, timeout=30)) as sql, sql:
        sql.execute("REPLACE INTO designs VALUES (?, 'test', ?, 0, 1, '[]')", (bot.discord.server, source))
    PANELS["test"] = scripted_panel(source)
    return await Seating(bot, "test", 3).start()


async def presses(samples):
    async with AsyncExitStack() as stack:
        bot = await new_bot(stack)
        built_in, taps = await ChooseAStick().set_up(bot), await start(bot, TAPS)
        await until(lambda: latest(taps.channel, "tap"))
        message, seat = latest(taps.channel, "tap"), taps.look(lambda match: match.referee.position.state.seats[0])

        async def tap():
            nonlocal message
            interaction = await bot.discord.press(taps.people[seat], message, "tap")
            message = await interaction.reply()
            return interaction.first_response - interaction.sent

        (usual, _), (scripted, _) = await interleaved([built_in.press, tap], samples)
        click.echo(f"press to reply: built in {usual:.1f} ms, scripted {scripted:.1f} ms, {scripted / usual:.2f}×")

        looping, stops = await start(bot, LOOP), []

        async def loop():
            while True:
                interaction = await looping.submit(0, "go")
                await interaction.reply()
                stops.append(interaction.first_response - interaction.sent)
                await looping.hosts("host resume")

        [(before, _)] = await interleaved([built_in.press], samples)
        task = asyncio.create_task(loop())
        [(beside, _)] = await interleaved([built_in.press], samples)
        task.cancel()
        click.echo(f"beside a loop: {before:.1f} ms becomes {beside:.1f} ms, {beside / before:.2f}×")
        click.echo(f"the loop was stopped {len(stops)} times, within {max(stops):.2f} s")


def growth(samples=30):
    """Two matches take their steps in turn, one from step 5 and one from step 1,985."""
    early, late, times = Game(TAPS, 3, seed="early"), Game(TAPS, 3, seed="late"), ([], [])
    early("A: tap;" * 5), late("A: tap;" * 1985)
    for _ in range(samples):
        for game, taken in zip((early, late), times, strict=True):
            began = time.perf_counter()
            game("A: tap")
            taken.append(1000 * (time.perf_counter() - began))
    first, last = map(statistics.median, times)
    click.echo(f"step 20: {first:.2f} ms, step 2,000: {last:.2f} ms, {last / first:.2f}×")


@click.command(help=__doc__)
@click.option("--samples", default=300, show_default=True)
def main(samples):
    asyncio.run(presses(samples))
    growth()


if __name__ == "__main__":
    main()
