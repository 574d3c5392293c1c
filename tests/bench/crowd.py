"""Many matches of every game, and people who play them at a set rate however slowly they are answered."""

import asyncio
import random
import sqlite3
import time
from collections import deque
from itertools import cycle

from bot.matches.match import Match
from bot.store import Transaction
from engines.core import Dice
from tests.standin.playing import PANELS, Seating

GAMES = [id for id, panel in PANELS.items() if panel.game.info.listed]
A_SERVER = 50
"""The matches in each server."""


class Crowd:
    def __init__(self, bot, seed=1):
        self.bot, self.discord = bot, bot.discord
        self.chance, self.dice = random.Random(seed), Dice(str(seed))
        self.games = cycle(GAMES)
        self.turns = deque()
        self.sealed = deque(maxlen=200)
        """Recent secret submissions, which can be sent again."""
        self.finished = 0
        self._sql = sqlite3.connect(f"file:{bot.database}?mode=ro", uri=True, isolation_level=None, timeout=30)
        self._opening = set()

    def close(self):
        self._sql.close()

    async def gather(self, matches):
        """Opens and starts each match by slash commands, at its game's usual table."""
        world, places = self.discord.world, asyncio.Semaphore(16)
        servers = [world.server() for _ in range(0, matches, A_SERVER)]
        channels = [world.channel(servers[number // A_SERVER]) for number in range(matches)]
        for server in servers:
            await self.discord.gateway.dispatch("GUILD_CREATE", world.guild(server), server)

        async def in_turn(work):
            async with places:
                return await work

        seatings = [Seating(self.bot, next(self.games), channel=channel) for channel in channels]
        await asyncio.gather(*(in_turn(seating.open(pace="live")) for seating in seatings))
        await asyncio.gather(*(in_turn(self._start(seating)) for seating in seatings))

    async def _start(self, seating):
        assert "❌" not in (answer := await seating.hosts("match start")), answer
        self.turns.append(seating)

    async def _replace(self, over):
        await self._start(await Seating(self.bot, over.game, channel=over.channel).open(pace="live"))

    def look(self, seating, work):
        self._sql.execute("BEGIN")
        try:
            store = Transaction(self._sql)
            row = store.matches.get(seating.id)
            return work(Match(store, row, PANELS[seating.game], self.discord.world.now(), None))
        finally:
            self._sql.rollback()

    def _next_move(self, match):
        """A seat, its move and its phase. The seat is None where the host would cut a long wait short."""
        if not match.row.open:
            return "over"
        clocks = [clock for clock in match.referee.clocks.open if clock.shown]
        for clock in self.dice.shuffled(clocks):
            for seat in self.dice.shuffled(clock.deadline.waiting or clock.deadline.seats):
                garnets = match.garnets().get(seat, 0) if match.game.info.uses_garnets else 0
                if text := match.game.random_move(match.referee.view(seat), garnets, self.dice):
                    return seat, text, clock
        return next(((None, "", clock) for clock in clocks if (clock.deadline.seconds or 60) >= 60), None)

    def _fresh_move(self):
        for _ in range(len(self.turns)):
            seating = self.turns.popleft()
            move = self.look(seating, self._next_move)
            if move == "over":
                self.finished += 1
                self._opening.add(task := asyncio.create_task(self._replace(seating)))
                task.add_done_callback(self._opening.discard)
                continue
            self.turns.append(seating)
            if move:
                seat, text, clock = move
                if seat is None:
                    return self.discord.slash(seating.host, seating.channel, "host advance")
                if clock.deadline.kind == "sealed" and len(clock.deadline.waiting) > 1 and seating.game in self.plain:
                    self.sealed.append((seating, seat, text, clock.id))
                return seating.submit(seat, text)
        return None

    plain = frozenset({"tactical-yutnori", "truth-detector", "winning-streak"})
    """Games in which a sealed move can be changed, and its receipt has no board."""

    def _change_of_mind(self):
        while self.sealed:
            seating, seat, text, phase = self.sealed.popleft()
            if self.look(seating, lambda match, phase=phase: match.referee.clocks.find(phase)):
                self.sealed.append((seating, seat, text, phase))
                return seating.submit(seat, text)
        return None

    async def play(self, rate, seconds, board_share=None):
        """Returns the presses. They come at random moments, and go round the matches in turn.

        Left to themselves the games draw far more than one board in ten actions. To hold them to `board_share`,
        somebody sends a sealed move again whenever the boards are ahead.
        """
        presses, due, boards = [], time.perf_counter(), len(self.discord.world.pictures)
        end = due + seconds
        while (due := due + self.chance.expovariate(rate)) < end:
            ahead = board_share and len(self.discord.world.pictures) - boards > board_share * len(presses)
            press = (ahead and self._change_of_mind()) or self._fresh_move()
            await asyncio.sleep(max(0, due - time.perf_counter()))
            if press:
                presses.append(await press)
        return presses
