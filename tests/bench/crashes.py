"""Kills the bot again and again while matches are played, then audits every input, deadline and announcement."""

import asyncio
import random
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from tempfile import TemporaryDirectory

import click

from engines.core import Dice, Watcher
from engines.core.running import log
from tests.bench import audit
from tests.bench.audit import Sent
from tests.bench.broken import BREAKS
from tests.standin import BotProcess, StandIn, until
from tests.standin.playing import PANELS, Seating, stored
from tests.standin.seasons import Season
from tests.standin.world import stamp_of

MOMENTS = ("after a send", "after a commit", "before a reply", "at random")
PHASE_SECONDS = 2
SHORTER = {
    "championship-edition": {"time": 120},
    "genius-board": {"hand_size": 3},
    "same-number-hunt": {"points": 2},
    "tactical-yutnori": {"max_throws": 20},
}
"""Options that let a game's matches end, so that reveals are among what is interrupted."""


def hurried(game):
    """Every length of time that the game leaves to its pace is made 2 s, so that time-outs happen between kills."""
    fields = PANELS[game].game.options_type.model_fields
    timed = [name for name, field in fields.items() if name.endswith("_time") and field.default is None]
    return {"pace": "live"} | dict.fromkeys(timed, f"{PHASE_SECONDS}s") | SHORTER.get(game, {})


class Run:
    def __init__(self, bot, seed, games):
        self.bot, self.discord, self.games = bot, bot.discord, games
        self.chance, self.dice = random.Random(seed), Dice(str(seed))
        self.seatings, self.tables, self.sent = [], {}, []
        self._open, self.too_late = [], []
        self.faults = []
        self.kills = Counter()

    async def fill_tables(self):
        """Matches are set up between kills: it is play that is being tried."""
        running = self.running()
        for place, game in enumerate(self.games):
            if self.tables.get(place) not in running:
                players = max(2, PANELS[game].game.info.roles[0].least)
                seating = Season(self.bot) if game == "season" else Seating(self.bot, game, players)
                self.tables[place] = self._seat(await seating.start(**hurried(game)))
            if game == "season" and (seating := await self.tables[place].start_next(hurried)):
                self._seat(seating)

    def _seat(self, seating):
        self.seatings.append(seating)
        self._open.append(seating)
        return seating

    def running(self):
        self._open = [seating for seating in self._open if seating.look(lambda match: match.row.open)]
        return self._open

    def _choose(self, match):
        seats = [seat for clock in match.referee.clocks.open if clock.shown for seat in clock.deadline.seats]
        for seat in self.dice.shuffled(sorted(set(seats) - set(match.setup.computer_seats))):
            scene = match.scene(seat)
            if text := match.game.random_move(scene.view, scene.garnets, self.dice):
                return seat, text
        ruling = match.row.open and match.game.random_ruling(match.referee.view(Watcher.HOST), self.dice)
        return (None, ruling) if ruling else None

    async def play(self):
        """People go on sending whether or not the bot is there."""
        rate = max(10, 2 * len(self.games))
        while True:
            await asyncio.sleep(self.chance.expovariate(rate if self.discord.gateway.connected else rate / 10))
            seating = self.chance.choice(self._open or self.seatings)
            if move := seating.look(self._choose):
                seat, text = move
                await asyncio.sleep(0.002)
                person = seating.sender(seat)
                if seat is not None and self.chance.random() < 0.4:
                    self.sent.append(Sent(person, text, await self.discord.dm(person, text)))
                else:
                    interaction = await seating.submit(seat, text)
                    self.sent.append(Sent(person, text, interaction.stamp, interaction))

    def _kill_at_next_commit(self, patience):
        with closing(sqlite3.connect(f"file:{self.bot.database}?mode=ro", uri=True)) as connection:
            version, end = connection.execute("PRAGMA data_version").fetchone(), time.monotonic() + patience
            while time.monotonic() < end:
                if connection.execute("PRAGMA data_version").fetchone() != version:
                    self.bot.send()
                    return True
                time.sleep(0.0002)
        return False

    async def _kill_at_next(self, hook, route, patience):
        struck = asyncio.Event()

        def strike(call):
            if call.method == "POST" and call.route.endswith(route) and not struck.is_set():
                self.bot.send()
                struck.set()
                return "reset"
            return None

        setattr(self.discord, hook, strike)
        with suppress(TimeoutError):
            await asyncio.wait_for(struck.wait(), patience)
        setattr(self.discord, hook, lambda call: None)
        return struck.is_set()

    async def kill(self, moment):
        await asyncio.sleep(self.chance.choice([0.05, 0.5, 1, 2, 4]) * self.chance.uniform(0.5, 1.2))
        struck = {
            "after a send": lambda: self._kill_at_next("after", "/messages", 8),
            "before a reply": lambda: self._kill_at_next("before", "/callback", 8),
            "after a commit": lambda: asyncio.to_thread(self._kill_at_next_commit, 8),
        }.get(moment)
        self.kills[moment if struck and await struck() else "at random"] += 1
        self.bot.send()
        await self.bot.process.wait()
        self.faults += [fault for seating in self._open for fault in audit.deadline_faults(seating)]
        await self.bot.start()

    async def wind_down(self):
        """With everyone silent, each running clock must still run out. Then the matches are paused, to be audited."""
        timed = lambda match: {clock.id for clock in match.referee.clocks.open if clock.deadline.short}  # noqa: E731
        for seating, phases in [(seating, seating.look(timed)) for seating in self.running()]:
            try:
                await until(lambda seating=seating, phases=phases: not phases & seating.look(timed))
            except TimeoutError:
                self.faults.append(f"deadline lost in match {seating.id}: it never fired")
        for seating in self.running():
            await seating.hosts("host pause")
        # A break of a few seconds runs on through a pause.
        await until(lambda: not any(seating.look(lambda match: match.referee.alarms()) for seating in self.running()))
        try:
            await until(lambda: not self._unread(open=True) and not audit.unsent(self.bot), patience=180, pause=0.5)
        except TimeoutError:
            self.faults.append(f"DM unread or outbox stuck: {self._unread(open=True)}, {audit.unsent(self.bot)}")
        # After a restart Dealer reads the DMs of those who are playing, and these came as their match ended.
        self.too_late = self._unread(open=False)
        self.sent = [input for input in self.sent if (input.person["id"], input.stamp) not in self.too_late]

    def _unread(self, *, open):
        """The DMs that Dealer has not handled, from those who are in an open match or from those who are not."""
        dms = [
            m
            for channel in self.discord.world.channels.values()
            for m in channel.messages
            if not m["author"].get("bot")
        ]
        with stored(self.bot.database) as store:
            unread = [
                (m["author"]["id"], stamp_of(m["id"])) for m in dms if not store.directory.has_input(int(m["id"]), 0)
            ]
            return [(user, stamp) for user, stamp in unread if bool(store.matches.of_user(int(user))) == open]

    def figures(self):
        sent, lines = self.sent, [line for seating in self.seatings for line in seating.lines]
        moves = Counter()
        for seating in self.seatings:
            moves[seating.game] += sum(isinstance(line.input, log.Play) for line in seating.lines)
        return {
            "kills": dict(self.kills),
            "matches": len(self.seatings),
            "finished": len(self.seatings) - len(self.running()),
            "a season's own": sum(seating.look(lambda match: bool(match.row.parent)) for seating in self.seatings),
            "commands sent": sum(input.interaction is not None for input in sent),
            "commands acknowledged": sum(input.acknowledged for input in sent),
            "DMs sent": sum(input.interaction is None for input in sent),
            "DMs unread because their match had ended": len(self.too_late),
            "moves logged": moves.total(),
            "moves by game": dict(moves),
            "phases closed": sum(isinstance(line.input, log.Close) for line in lines),
            "messages posted": len(self.discord.rest.created),
        }


async def crash_run(kills, seed, games, broken=None):
    """Returns the faults found, and the run's figures."""
    with TemporaryDirectory() as folder:
        async with StandIn() as discord, BotProcess(discord, folder) as bot:
            # Discord forgets a nonce after minutes; here it has always done so by the time that the bot is back.
            discord.rest.nonce_seconds = 0.2
            run = Run(bot, seed, games)
            daily = await Seating(bot, games[0]).start(pace="daily")
            long_clocks = lambda match: [c.due for c in match.referee.clocks.open if not c.deadline.short]  # noqa: E731
            due = daily.look(long_clocks)
            await run.fill_tables()
            if broken:
                await bot.kill()
                bot.module, bot.variables["BREAK"] = "tests.bench.broken", broken
                await bot.start()
            playing = asyncio.create_task(run.play())
            for number in range(kills):
                await run.kill(MOMENTS[number % len(MOMENTS)])
                if not broken:
                    await run.fill_tables()
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
            if broken:
                await bot.kill()
                bot.module = "bot"
                await bot.start()
            await run.wind_down()
            if daily.look(long_clocks) != due:
                run.faults.append("a daily deadline moved")
            run.faults += [fault for seating in run.seatings for fault in audit.announcement_faults(seating)]
            run.faults += [*audit.input_faults(run.seatings, run.sent), *audit.ledger_faults(bot)]
            run.faults += audit.double_faults(bot)
            run.faults += [line for line in bot.log.splitlines() if " ERROR " in line]
            return run.faults, run.figures()


@click.command(help=__doc__)
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--game", "games", multiple=True, type=click.Choice(list(PANELS)), help="One table each. [default: all]")
@click.option("--break", "broken", type=click.Choice(list(BREAKS)), help="Break the store, which must fail the run.")
def main(kills, seed, games, broken):
    faults, figures = asyncio.run(crash_run(kills, seed, games or list(PANELS), broken))
    for name, figure in figures.items():
        click.echo(f"{name}: {figure}")
    kinds = Counter(" ".join(fault.split()[:2]).rstrip(":") for fault in faults)
    click.echo("\n".join([*faults[:20], f"{len(faults)} faults: {dict(kinds)}"]))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
