"""Many matches of every game, and people who play them at a set rate however slowly they are answered."""

import asyncio
import random
import sqlite3
import sys
import time
from collections import deque
from contextlib import AsyncExitStack, closing
from copy import copy
from functools import partial
from itertools import cycle

import click

from bot.base.workers import Pool
from tests.bench import audit
from tests.bench.choosing import next_move
from tests.bench.faults import unhurried
from tests.standin import until
from tests.standin.playing import PANELS, Seating

GAMES = [id for id, panel in PANELS.items() if panel.game.info.listed]
ELEVEN = [id for id in GAMES if PANELS[id].game.script is None]
A_SERVER = 50
"""The matches in each server."""
DRAWING = 0.5
"""The seconds in which a board is expected."""
DIFFERENT = 0.85
"""The least share of the boards foreseen that turn out to be new."""
THOUGHT = 2
"""The least seconds between two new moves in a match."""
IS_OPEN = "SELECT 1 FROM positions, json_each(position, '$.clocks.open') WHERE match = ? AND value ->> 'id' = ?"


class Crowd(AsyncExitStack):
    def __init__(self, bot, board_share, seed=1, *, games=GAMES, filler=True):
        """With `filler`, somebody sends a sealed move again whenever there is no new one to make."""
        super().__init__()
        self.board_share, self.filler = board_share, filler
        self.matches = {}
        """Every seating that has started, by its match."""
        self.sent = []
        """Each press, with its seating and move."""
        self.bot, self.discord = bot, bot.discord
        self.chance = random.Random(seed)
        self.games = cycle(games)
        self.plain, self.drawing, self.sealed = deque(), deque(), deque()
        """Seatings with their next move, or with a sealed one that they have sent."""
        self.finished = self.repeats = 0
        self.errors = []
        self._sql = self.enter_context(closing(sqlite3.connect(f"file:{bot.database}?mode=ro", uri=True, timeout=30)))
        self._chooser = self.enter_context(closing(Pool(1, seconds=None)))
        self._tasks = set()
        self.callback(lambda: [task.cancel() for task in self._tasks])

    async def gather(self, matches):
        """Opens and starts each match by slash commands, at its game's usual table."""
        began = time.perf_counter()
        world, places = self.discord.world, asyncio.Semaphore(24)
        servers = [world.server() for _ in range(0, matches, A_SERVER)]
        channels = [world.channel(servers[number // A_SERVER]) for number in range(matches)]
        for server in servers:
            await self.discord.gateway.dispatch("GUILD_CREATE", world.guild(server), server)

        async def in_turn(work):
            async with places:
                return await work

        seatings = [Seating(self.bot, next(self.games), channel=channel) for channel in channels]
        await asyncio.gather(*(in_turn(self._open(seating)) for seating in seatings))
        await asyncio.gather(*(in_turn(self._start(seating)) for seating in seatings))
        await until(lambda: audit.unsent(self.bot) < 5 + matches / 50, "the opening posts", patience=600)
        took = time.perf_counter() - began
        click.echo(f"{matches:,} matches are in play after {took:.0f} s, in process {self.bot.process.pid}")

    def require_no_errors(self):
        """Fails the run once its figures have been printed."""
        click.echo(f"{self.finished} matches finished and were replaced")
        if errors := self.errors + [line for line in self.bot.log.splitlines() if " ERROR " in line]:
            click.echo("\n".join(errors[:20]), err=True)
            context = click.get_current_context()
            context.call_on_close(lambda: sys.exit(1))

    def _open(self, seating):
        """While moves are held back, time-outs would draw the boards instead, so the clocks are made long."""
        return seating.open(**unhurried(seating.game) if self.board_share else {"pace": "live"})

    async def _start(self, seating):
        """A match that cannot start is replaced, and fails the run at its end."""
        while "❌" in (answer := await seating.hosts("match start")):
            self.errors.append(f"A match of {seating.game} could not start: {answer}")
            assert len(self.errors) < 100, self.errors
            question = await (await self.discord.slash(seating.host, seating.channel, "host cancel")).reply()
            await (await self.discord.press(seating.host, question, "Cancel the match")).reply()
            await self._open(seating)
        self.matches[seating.id] = seating
        self._rest(seating)

    async def _replace(self, over):
        """The same people play again."""
        await self._start(await self._open(copy(over)))

    def _rest(self, seating):
        self._tasks.add(task := asyncio.create_task(self._think(seating)))
        task.add_done_callback(self._thought)

    def _thought(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.errors.append(f"A match dropped out of the crowd: {task.exception()!r}")

    async def _think(self, seating):
        move = None
        while move is None:
            await asyncio.sleep(THOUGHT)
            job = partial(next_move, self.bot.database, seating.id, str(self.chance.random()), foresee=self.filler)
            move = await asyncio.wrap_future(self._chooser.submit(job))
        if move:
            (self.drawing if move.boards and self.board_share else self.plain).append((seating, move))
        else:
            self.finished += 1
            await self._replace(seating)

    def _stands(self, seating, move):
        return bool(self._sql.execute(IS_OPEN, (seating.id, move.phase)).fetchall())

    def _fresh(self, queue):
        while queue:
            seating, move = turn = queue.popleft()
            self._rest(seating)
            if self._stands(seating, move):
                self.sealed += [turn] * move.repeatable
                return turn
        return None

    def _repeated(self):
        while self.sealed:
            if self._stands(*(turn := self.sealed.popleft())):
                self.sealed.append(turn)
                self.repeats += 1
                return turn
        return None

    async def play(self, rate, seconds):
        """Returns the presses. They come at random moments, and go round the matches in turn.

        The games draw far more than one board in ten actions. To keep to `board_share`, a move that would draw waits
        until the boards are behind, and if no other is to be had, somebody sends a sealed move again.
        """
        presses, due, pictures = [], time.perf_counter(), self.discord.world.pictures
        end, before, coming, expected = due + seconds, len(pictures), deque(), 0
        while (due := due + self.chance.expovariate(rate)) < end:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            while coming and coming[0] < due:
                coming.popleft()
            # Counting only those that have arrived would ask for more and more from a bot that is behind.
            behind = max(len(pictures) - before + len(coming), DIFFERENT * expected) <= self.board_share * len(presses)
            turn = self._fresh(self.drawing) if behind else None
            if turn := turn or self._fresh(self.plain) or self._repeated() or self._fresh(self.drawing):
                seating, move = turn
                coming += [due + DRAWING] * move.boards
                expected += move.boards
                presses.append(await send(seating, move))
                self.sent.append((presses[-1], seating, move))
        return presses


def send(seating, move):
    if move.seat is None:
        return seating.discord.slash(seating.host, seating.channel, "host advance")
    return seating.submit(move.seat, move.text)
