"""The steps. Each is what somebody does in Discord, and may well be refused."""

import asyncio
import inspect
import logging
from collections import Counter
from contextlib import ExitStack
from functools import wraps
from itertools import count
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from bot.delivery.wire import Origin
from bot.matches import lobby
from engines.core.registry import installed_games
from tests.mixed.promises import Promises
from tests.support.autoplay import legal_move, next_input, skip_to
from tests.support.seasons import enter_text, start_season
from tests.support.table import Table

GAMES = [id for id, game in installed_games().items() if not game.info.is_parent]
PICK = st.integers(0, 59)
"""One of the seats, messages or buttons that there are."""
LENGTHS = st.sampled_from([1, 20, 200, 4000, 100_000])
TOTALS = Counter()


def step(method):
    """Runs a step in the bot's loop and time, and then checks every promise."""

    async def checked(self, *arguments, **options):
        with self.table.env.time_context():
            said = await method(self, *arguments, **options)
            await self.promises.check(method.__name__, said)
        assert [record.getMessage() for record in self.errors.buffer] == []

    @wraps(method)
    def run(self, *arguments, **options):
        TOTALS[method.__name__] += 1
        self.age += 1
        self.runner.run(checked(self, *arguments, **options))

    run.__signature__ = inspect.signature(method)
    del run.__wrapped__
    return run


class Mixed(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, seeds = ExitStack(), count()
        self.runner = self.stack.enter_context(asyncio.Runner())
        self.table = Table(Path(self.stack.enter_context(TemporaryDirectory())) / "dealer.db")
        self.stack.enter_context(patch("secrets.token_hex", lambda size: f"{self.salt}{next(seeds):0{2 * size - 2}x}"))
        self.errors = BufferingHandler(1000)
        self.errors.setLevel(logging.ERROR)
        logging.getLogger().addHandler(self.errors)
        self.stack.callback(logging.getLogger().removeHandler, self.errors)
        self.runner.run(self.table.open())
        self.promises, self.members, self.dms = Promises(self.table), {}, []
        self.age = 0
        """Steps since the last cancelling, which Hypothesis would otherwise choose too often for play to get far."""

    def teardown(self):
        async def end():
            try:
                with self.table.env.time_context():
                    if not self.promises.broken:
                        await self.promises.end_everything()
            finally:
                await self.table.close()

        with self.stack:
            self.runner.run(end())

    # Who and what there is

    def newcomer(self):
        member = self.table.member(f"extra{len(self.members)}")
        return self.members.setdefault(member.id, member)

    @property
    def row(self):
        """The latest match, or with `self.season` the season while it has none open."""
        rows = list(self.promises.rows.values())
        return rows[0] if self.season and not rows[-1].open else rows[-1]

    def member(self, pick, row=None):
        users = list((row or self.row).setup.rooms())
        return self.members[users[pick % len(users)]]

    async def mover(self, pick):
        """Somebody with a legal move, that move, and their phase."""

        def choose(match):
            seats = sorted({seat for clock in match.referee.clocks.open for seat in clock.deadline.seats})
            for seat in seats[pick % len(seats) :] + seats if seats else ():
                if move := legal_move(match, seat):
                    return self.members[match.setup.occupant(seat).user], move, match.referee.clocks.of(seat).id
            return None

        return await self.table.look(choose, self.row.id) if self.row.status == "running" else None

    async def hosts(self, command, *, confirm=False, **options):
        answer = await self.table.host.slash(command, **options)
        return await self.table.host.press(answer.buttons[0], on=answer) if confirm and answer.buttons else answer

    async def open_match(self):
        table = self.table
        await table.lobby(self.game, pace=self.pace)
        self.members |= {member.id: member for member in table.seats}
        if self.host_plays:
            await self.hosts("host replace", player=table.seats[0], substitute=table.host)
        await self.hosts("match start")

    @initialize(
        game=st.sampled_from(["open-pass", *GAMES]),
        season=st.booleans(),
        pace=st.sampled_from(["live", "daily"]),
        host_plays=st.booleans(),
        closed_dms=st.booleans(),
        salt=st.integers(10, 99),
    )
    @step
    async def begin(self, game, season, pace, host_plays, closed_dms, salt):
        table = self.table
        self.game, self.season, self.pace, self.host_plays, self.salt = game, season, pace, host_plays, salt
        self.members[table.host.id] = table.host
        for member in (table.bob, table.dev, table.host) if closed_dms else ():
            member.close_dms()
        if season:
            players = [table.host if host_plays else table.ann, table.bob, table.cho, table.dev]
            self.members |= {member.id: member for member in players}
            main = game if installed_games()[game].info.uses_garnets else "open-pass"
            await start_season(table, players, pace=pace, starting_garnets=10, main_games=f"1 {main}")
            await self.start_lobby()
        else:
            await self.open_match()

    async def start_lobby(self):
        id = await self.table.bot.database.read(lambda store: store.matches.open_in(self.table.channel.id).id)
        vacant = await self.table.look(lambda m: [m.setup.occupant(seat).user for seat, _ in lobby.vacancies(m)], id)
        for user in vacant:
            await self.hosts("match add", player=self.newcomer(), of=self.members[user])
        await self.hosts("match start")

    # Players

    @rule(pick=PICK, wrapping=st.sampled_from(["{}", "||{}||", "**{}**"]), by_dm=st.booleans())
    @step
    async def move(self, pick, wrapping, by_dm):
        if found := await self.mover(pick):
            member, move, phase = found
            if not by_dm:
                return await member.submit(wrapping.format(move))
            await member.dm(wrapping.format(move))
            self.dms.append((member, member.last_dm, (self.row.id, phase)))
        return None

    @rule(pick=PICK)
    @step
    async def edit(self, pick):
        if self.dms and self.row.status == "running":
            member, message, phase = self.dms[-1 - pick % len(self.dms)]

            def choose(match):
                seat = match.setup.seat_of(member.id)
                clock = match.referee.clocks.of(seat)
                return (legal_move(match, seat), (match.id, clock.id)) if clock else (None, None)

            move, now = await self.table.look(choose, self.row.id)
            await self.table.wait(seconds=0.002)
            await member.actor.user.edit(message, move or "pass")
            self.promises.stale = member.id if now != phase else None

    @rule(pick=PICK, who=PICK)
    @step
    async def press_an_old_button(self, pick, who):
        controls = [(message, item, Origin.read(item.custom_id)) for message, item in self.table.posts.controls]
        moves = [
            each for each in controls if each[2].verb in ("move", "tap") and each[2].phase and each[1].type.value == 2
        ]
        if moves := [each for each in moves if not each[1].disabled]:
            (message, item, origin), member = moves[-1 - pick % len(moves)], self.member(who)
            open = {clock.id for clock in self.promises.clocks.get(origin.match, ())}
            self.promises.stale = None if origin.phase in open else member.id
            await member.actor.click(message, custom_id=item.custom_id)

    @rule(pick=PICK, other=PICK, amount=st.sampled_from([1, 10]), pass_on=st.booleans())
    @step
    async def trade(self, pick, other, amount, pass_on):
        giver, taker = self.member(pick), self.member(pick + 1 + other % 2)
        if self.row.game == "open-pass":
            await giver.submit(f"offer <@{taker.id}> {amount} garnets")
            await taker.submit(f"accept <@{giver.id}>")
        if pass_on and self.season:
            season = self.promises.rows[1]
            held = await self.table.look(lambda m: m.past.garnets().get(season.setup.seat_of(taker.id), 0))
            await taker.slash("garnets give", player=giver, amount=max(1, held))

    @rule(pick=PICK, season=st.booleans())
    @step
    async def resign(self, pick, season):
        member = self.member(pick)
        asked = await member.slash("season quit" if season and self.season else "match resign")
        return await member.press("Resign", on=asked) if asked.buttons else asked

    @rule(inputs=st.sampled_from([2, 8, 30, 2000]))
    @step
    async def play_on(self, inputs):
        """Goes on, by many moves at once or with the next match."""
        if self.row.status == "lobby":
            await self.start_lobby()
        elif self.row.status == "running" and self.row.game == "season" and self.promises.clocks[1]:
            await self.hosts("host advance", match=1)
        elif self.row.status == "running" and self.row.game == "season":
            await self.hosts("season schedule", main="auto", death="auto", final="auto")
        elif self.row.status == "running":
            await self.hosts("host resume")
            left = count(inputs, -1)
            # The last step is then taken through the bot, so that all that follows from it is seen.
            await skip_to(self.table, self.row.id, lambda *_: next(left) <= 0, next_input)
        else:
            self.season = False
            await self.open_match()

    # Time

    @rule(seconds=LENGTHS)
    @step
    async def wait(self, seconds):
        await self.table.wait(seconds=seconds)

    @rule(seconds=LENGTHS, pick=PICK, dm=st.booleans())
    @step
    async def restart(self, seconds, pick, dm):
        found = dm and await self.mover(pick)
        await self.table.restart(seconds=seconds, meanwhile=found and (lambda: found[0].actor.user.send_dm(found[1])))

    # Hosts

    @rule(command=st.sampled_from(["pause", "resume", "advance"]))
    @step
    async def clocks(self, command):
        return await self.hosts(f"host {command}")

    @rule(seconds=LENGTHS)
    @step
    async def pause_for(self, seconds):
        await self.hosts("host pause")
        await self.table.wait(seconds=seconds)
        await self.hosts("host resume")

    @rule(when=st.sampled_from(["+2h", "+10 min", "+3d", "in 5s"]))
    @step
    async def deadline(self, when):
        self.promises.host_shortened = when.startswith("in")
        return await self.hosts("host deadline", when=when)

    @rule(season=st.booleans(), latest=st.booleans())
    @step
    async def undo(self, season, latest):
        if season and self.season:
            return await self.hosts("season undo", confirm=True)
        return await self.hosts("host undo", confirm=True, match=max(self.promises.rows) if latest else self.row.id)

    @rule(pick=PICK, amount=st.sampled_from([-100, -1, 3]), figure=PICK)
    @step
    async def adjust(self, pick, amount, figure):
        figures = ["garnets", *installed_games()[self.row.game].info.figures]
        options = {"player": self.member(pick), "figure": figures[figure % len(figures)], "amount": amount}
        return await self.hosts("host adjust", reason="why not", **options)

    @rule(ruling=st.booleans())
    @step
    async def amend(self, ruling):
        change = {"ruling": "Be kind"} if ruling else {"option": "hold", "value": "on"}
        return await self.hosts("host amend", **change)

    @rule(pick=PICK)
    @step
    async def substitute(self, pick):
        return await self.hosts("host replace", player=self.member(pick), substitute=self.newcomer())

    @rule(pick=PICK)
    @step
    async def submit_for(self, pick):
        found = await self.mover(pick)
        return found and await self.hosts("host submit-for", player=found[0], move=found[1])

    @precondition(lambda self: self.age >= 10)
    @rule()
    @step
    async def cancel(self):
        self.age = 0
        return None if self.row.game == "season" else await self.hosts("host cancel", confirm=True)

    @rule(pick=PICK)
    @step
    async def enter_a_result(self, pick):
        if self.season and (fixture := self.promises.rows[1].setup.fixture):
            ranked = fixture.ranked[pick % len(fixture.ranked) :] + fixture.ranked[: pick % len(fixture.ranked)]
            users = (self.promises.rows[1].setup.occupant(seat).user for seat in ranked)
            return await enter_text(self.table, " > ".join(f"<@{user}>" for user in users))
        return None

    @rule(pick=PICK)
    @step
    async def read_the_records(self, pick):
        await self.promises.check_pages(self.member(pick))
