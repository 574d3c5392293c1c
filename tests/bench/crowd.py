"""Many matches of every game, and people who play them at a set rate however slowly they are answered."""

import asyncio
import random
import sqlite3
import time
from collections import deque
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle

from bot.matches.match import Match
from bot.store import Transaction
from engines.core import Dice, Refusal, Watcher, log
from tests.bench.faults import unhurried
from tests.standin.playing import PANELS, Seating

GAMES = [id for id, panel in PANELS.items() if panel.game.info.listed]
A_SERVER = 50
"""The matches in each server."""
DRAWING = 0.5
"""The seconds in which a board is expected."""
DIFFERENT = 0.85
"""The least share of the boards foreseen that turn out to be new."""
THOUGHT = 2
"""The least seconds between two new moves in a match."""


@dataclass(frozen=True)
class Move:
    seating: Seating
    phase: int
    seat: int | None = None
    text: str = ""
    boards: int = 0
    repeatable: bool = False

    def send(self):
        seating = self.seating
        if self.seat is None:
            return seating.discord.slash(seating.host, seating.channel, "host advance")
        return seating.submit(self.seat, self.text)


def foreseen(move, match):
    """Tries the move on a copy of its match, to see how many boards it leads to and whether it can be sent again."""
    referee, panel = match.referee, match.panel

    def tried():
        input = log.Close(phase=move.phase) if move.seat is None else referee.read(move.text, move.seat)
        return referee.apply(input, match.stamp(), match)

    results = [tried()]
    while complete := [clock for clock in referee.clocks.open if clock.complete]:
        results.append(referee.apply(log.Close(phase=complete[0].id), match.stamp(), match))
    posts = [panel.announce(told.event, match.table) for result in results for told in result.events]
    for deadline in (clock.deadline for clock in results[-1].prompts if clock.deadline.kind != "window"):
        posts += [None if deadline.private else panel.prompt(match.scene(Watcher.SPECTATOR), deadline)]
        posts += [panel.private_prompt(match.scene(seat), deadline) for seat in deadline.seats]
    boards = len({repr(picture) for post in posts if post for picture in post.pictures})
    clock = referee.clocks.find(move.phase)
    try:
        again = not boards and clock and clock.deadline.kind == "sealed" and not tried().line.transfers
    except Refusal:
        again = False
    return replace(move, boards=boards, repeatable=bool(again))


class Crowd:
    def __init__(self, bot, board_share, seed=1):
        self.board_share = board_share
        self.bot, self.discord = bot, bot.discord
        self.chance, self.dice = random.Random(seed), Dice(str(seed))
        self.games = cycle(GAMES)
        self.turns = deque()
        self.sealed = deque()
        self.held = deque()
        self.finished = self.repeats = 0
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
        await asyncio.gather(*(in_turn(self._open(seating)) for seating in seatings))
        await asyncio.gather(*(in_turn(self._start(seating)) for seating in seatings))

    def _open(self, seating):
        """While moves are held back, time-outs would draw the boards instead, so the clocks are made long."""
        return seating.open(**unhurried(seating.game) if self.board_share else {"pace": "live"})

    async def _start(self, seating):
        assert "❌" not in (answer := await seating.hosts("match start")), answer
        self._rest(seating)

    async def _replace(self, over):
        await self._start(await self._open(Seating(self.bot, over.game, channel=over.channel)))

    def _rest(self, seating):
        self.turns.append((time.monotonic() + THOUGHT, seating))

    def look(self, seating, work):
        self._sql.execute("BEGIN")
        try:
            store = Transaction(self._sql)
            row = store.matches.get(seating.id)
            return work(Match(store, row, PANELS[seating.game], self.discord.world.now(), None))
        finally:
            self._sql.rollback()

    def _choose(self, seating, match):
        """Where nobody has a move, the host cuts a long wait short."""
        clocks = [clock for clock in match.referee.clocks.open if clock.shown]
        for clock in self.dice.shuffled(clocks):
            for seat in self.dice.shuffled(clock.deadline.waiting or clock.deadline.seats):
                garnets = match.garnets().get(seat, 0) if match.game.info.uses_garnets else 0
                if text := match.game.random_move(match.referee.view(seat), garnets, self.dice):
                    return Move(seating, clock.id, seat, text)
        return next((Move(seating, clock.id) for clock in clocks if (clock.deadline.seconds or 60) >= 60), None)

    def _next(self, seating, match):
        move = match.row.open and self._choose(seating, match)
        return foreseen(move, match) if move and self.board_share else move

    def _fresh(self, *, may_draw):
        while self.turns and self.turns[0][0] <= time.monotonic():
            _, seating = self.turns.popleft()
            move = self.look(seating, partial(self._next, seating))
            if move is False:
                self.finished += 1
                self._opening.add(task := asyncio.create_task(self._replace(seating)))
                task.add_done_callback(self._opening.discard)
            elif move and move.boards and not may_draw:
                self.held.append(move)
                return None
            else:
                self._rest(seating)
                if move:
                    self.sealed += [move] * move.repeatable
                    return move
        return None

    def _stands(self, move):
        return self.look(move.seating, lambda match: match.referee.clocks.find(move.phase))

    def _released(self):
        while self.held:
            move = self.held.popleft()
            self._rest(move.seating)
            if self._stands(move):
                return move
        return None

    def _repeated(self):
        while self.sealed:
            if self._stands(move := self.sealed.popleft()):
                self.sealed.append(move)
                self.repeats += 1
                return move
        return None

    async def play(self, rate, seconds):
        """Returns the presses. They come at random moments, and go round the matches in turn.

        The games draw far more than one board in ten actions. To keep to `board_share`, a move that would draw waits
        until the boards are behind, and if no other is to be had, somebody sends a sealed move again.
        """
        presses, due, pictures = [], time.perf_counter(), self.discord.world.pictures
        end, before, coming, expected = due + seconds, len(pictures), deque(), 0
        while (due := due + self.chance.expovariate(rate)) < end:
            while coming and coming[0] < due:
                coming.popleft()
            # Counting only those that have arrived would ask for more and more from a bot that is behind.
            boards = max(len(pictures) - before + len(coming), DIFFERENT * expected)
            if not self.board_share or boards <= self.board_share * len(presses):
                move = self._released() or self._fresh(may_draw=True)
            else:
                move = self._fresh(may_draw=False) or self._repeated() or self._released()
            await asyncio.sleep(max(0, due - time.perf_counter()))
            if move:
                coming += [due + DRAWING] * move.boards
                expected += move.boards
                presses.append(await move.send())
        return presses
