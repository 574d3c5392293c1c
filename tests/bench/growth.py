"""What ten times the stored matches, or ten times a match's history, costs an action and the start-up."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import AsyncExitStack, closing

import click

from engines.core.options import DAY
from tests.bench import audit
from tests.bench.latency import new_bot
from tests.bench.presses import AskToPeek, interleaved
from tests.standin import until
from tests.standin.playing import Seating


async def finished_match(bot):
    """Four silent pairs, played through the bot: ten rounds, with their log, letters and undo steps."""
    seating = await Seating(bot, "championship-edition").start()
    while seating.look(lambda match: match.row.open):
        await seating.hosts("host advance")
    await until(lambda: not audit.unsent(bot))
    return seating.id


def copy_match(database, original, copies):
    """Copies every row of a match under new ids. The users and channels stay the same, which is the harder case."""
    with closing(sqlite3.connect(database)) as sql, sql:
        tables = [name for (name,) in sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        columns = {
            table: [row[1] for row in sql.execute(f"PRAGMA table_info({table})") if row[1] != "id"] for table in tables
        }
        for _ in range(copies):
            names = ", ".join(columns["matches"])
            id = sql.execute(
                f"INSERT INTO matches ({names}) SELECT {names} FROM matches WHERE id = ?", (original,)
            ).lastrowid
            for table in (table for table in tables if "match" in columns[table]):
                values = ", ".join(str(id) if name == "match" else name for name in columns[table])
                sql.execute(
                    f"INSERT INTO {table} ({', '.join(columns[table])}) SELECT {values} FROM {table} WHERE match = ?",
                    (original,),
                )
            sql.execute(
                "INSERT INTO balances SELECT ?, holder, garnets FROM balances WHERE purse = ?",
                (f"match:{id}", f"match:{original}"),
            )
            sql.executemany("INSERT INTO inputs (id, edited) VALUES (?, 0)", [(id * 1000 + n,) for n in range(100)])
        # A restart reads the DMs of all who finished in the last day, which is a cost of traffic and not of growth.
        sql.execute("UPDATE matches SET ended = ended - ?", (2 * DAY * 1000,))


async def start_up(bot, move):
    """Seconds from launching the process to its first accepted move."""
    await bot.kill()
    began = time.perf_counter()
    await bot.start()
    await move.press()
    return time.perf_counter() - began


def compare(what, small, large, unit):
    click.echo(f"{what}: {small:.2f} {unit} and {large:.2f} {unit}, {large / small:.2f}×")


async def stored_matches(matches, samples):
    async with AsyncExitStack() as stack:
        pairs = []
        for count in (matches, 10 * matches):
            bot = await new_bot(stack, DEALER_BACKUPS="0")
            original = await finished_match(bot)
            await bot.kill()
            copy_match(bot.database, original, count - 1)
            await bot.start()
            pairs.append((bot, await AskToPeek().set_up(bot)))
            click.echo(f"{count:,} finished matches: {bot.database.stat().st_size / 1e6:,.0f} MB")
        (small, _), (large, _) = await interleaved([move.press for _, move in pairs], samples)
        compare(f"an action among {matches:,} and {10 * matches:,} matches", small, large, "ms")
        starts = [[await start_up(*pair) for pair in pairs] for _ in range(9)]
        compare("start-up", *map(statistics.median, zip(*starts, strict=True)), "s")


async def history(lines, samples):
    async with AsyncExitStack() as stack:
        moves = []
        for count in (lines, 10 * lines):
            moves.append(move := await AskToPeek().set_up(await new_bot(stack)))
            for _ in range(count):
                await move.press()
            await until(lambda move=move: not audit.unsent(move.seating.bot))
        (small, _), (large, _) = await interleaved([move.press for move in moves], samples)
        compare(f"an action after {lines:,} and {10 * lines:,} log lines", small, large, "ms")


@click.command(help=__doc__)
@click.option("--matches", default=300, show_default=True, help="The smaller number of finished matches.")
@click.option("--lines", default=1000, show_default=True, help="The shorter history.")
@click.option("--samples", default=300, show_default=True)
def main(matches, lines, samples):
    asyncio.run(stored_matches(matches, samples))
    asyncio.run(history(lines, samples))


if __name__ == "__main__":
    main()
