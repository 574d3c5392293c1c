"""Setting up a match on the stand-in, and reading its database from outside the bot."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from itertools import count

from bot.base.traffic import BUSY, NOTHING_NEW
from bot.catalogue import installed_panels
from bot.matches.match import Match
from bot.seasons.parents import parent_of
from bot.store import Transaction
from engines.core.seating import usual_table

PANELS = installed_panels()
_numbers = count()


@contextmanager
def stored(database):
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True, isolation_level=None, timeout=30)) as connection:
        connection.execute("BEGIN")
        yield Transaction(connection)


def latest(channel, label):
    """The last message in a channel that has this button."""
    has = (
        m
        for m in reversed(channel.messages)
        for row in m["components"]
        for item in row["components"]
        if item.get("label") == label
    )
    return next(has, None)


class Seating:
    """One match, with a channel, a host and people of its own."""

    def __init__(self, bot, game, players=None, channel=None):
        self.bot, self.discord, self.game = bot, bot.discord, game
        world, number = self.discord.world, next(_numbers)
        self.channel = channel or world.channel(self.discord.server)
        self.host = world.user(f"host{number}")
        self.seats = usual_table(PANELS[game].game.info, players)
        self.people = [world.user(f"seat{number}x{seat.number}") for seat in self.seats]
        self.id = None

    async def hosts(self, command, **values):
        """A host's command, sent again if Discord's 3 seconds pass with no answer, or Dealer is busy."""
        for _ in range(200):
            interaction = await self.discord.slash(self.host, self.channel, command, **values)
            try:
                answer = (await interaction.reply(4))["content"]
            except TimeoutError:
                if not interaction.first_response:
                    continue
                answer = (await interaction.reply())["content"]
            if BUSY not in answer and NOTHING_NEW not in answer:
                return answer
            await asyncio.sleep(2)
        raise TimeoutError(f"/{command} was never answered")

    async def open(self, **options):
        answer = await self.hosts("match create", game=self.game)
        with stored(self.bot.database) as store:
            row = store.matches.open_in(self.channel.id)
        assert row, answer
        self.id = row.id
        await self.set_options(**options)
        for seat in self.seats:
            owner = {} if seat.of is None else {"of": self.people[seat.of]}
            await self.hosts("match add", player=self.people[seat.number], role=seat.role, **owner)
        return self

    async def set_options(self, **options):
        for name, value in options.items():
            assert "❌" not in (answer := await self.hosts("match options", name=name, value=str(value))), answer

    async def start(self, **options):
        await self.open(**options)
        await self.hosts("match start")
        assert self.look(lambda match: match.started)
        return self

    def look(self, work):
        with stored(self.bot.database) as store:
            return work(
                Match(store, store.matches.get(self.id), PANELS[self.game], parent_of, self.discord.world.now(), None)
            )

    @property
    def lines(self):
        return self.look(lambda match: match.store.history.lines(match.id))

    def shown(self, phase):
        return self.look(lambda m: any(c.deadline.phase == phase and c.shown for c in m.referee.clocks.open))

    def sender(self, seat):
        return self.host if seat is None else self.people[seat]

    async def submit(self, seat, text):
        """With no seat it is the host's own move, as one of their forms sends it."""
        if seat is None:
            return await self.discord.fill(self.host, self.channel, f"d:{self.id}:0:0:rule:", text)
        return await self.discord.slash(self.people[seat], self.channel, "submit", move=text)
