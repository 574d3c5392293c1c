"""A simulated server whose members drive the real bot, so that a test reads like the chat."""

import json
from io import BytesIO
from itertools import count

import discord
from PIL import Image

from bot import create_bot
from bot.client import Dealer
from bot.rehearsal.simulated import SimulatedDiscord
from engines.core import Dice
from engines.core.running.selfplay import tried_move
from engines.core.seating import usual_table

NAMES = ["ann", "bob", "cho", "dev", "eve", "fay", "gus", "hal", "ivy", "jon", "kim", "lee", "max", "ned", "oda", "pam"]


def repeatable_seeds():
    """Stands in for `secrets.token_hex`, so that a failing match fails again."""
    numbers = count()
    return lambda size: f"{next(numbers):0{2 * size}x}"


class Seen:
    """A message, or several that came as one answer."""

    def __init__(self, table, messages, result=None):
        self._table = table
        self.messages = messages
        self.result = result

    @property
    def text(self):
        return "\n".join(message.content for message in self.messages)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text}> {self.buttons}"

    @property
    def controls(self):
        return [(message, item) for message in self.messages for row in message.components for item in row.children]

    @property
    def buttons(self):
        return [item.label for _, item in self.controls if isinstance(item, discord.Button)]

    @property
    def choices(self):
        return [option.label for _, item in self.controls for option in getattr(item, "options", ())]

    @property
    def files(self):
        return [self._table.env.blob(file.url) for message in self.messages for file in message.attachments]

    @property
    def alts(self):
        return [file.description for message in self.messages for file in message.attachments]

    @property
    def images(self):
        return [Image.open(BytesIO(file)) for file in self.files]

    @property
    def form(self):
        return self.result.modal

    @property
    def blanks(self):
        return [label["component"] for label in self.form["components"]]


class Member:
    def __init__(self, table, actor):
        self.table = table
        self.actor = actor
        self.id = actor.id

    def _answer(self, result):
        replies = [reply.message for reply in (result.response, *result.followups) if reply]
        if result.deferred:
            # A tap that is acknowledged silently has the message that it was on as its "response".
            replies = [reply for reply in replies if reply.interaction_metadata or reply.flags.ephemeral]
        if not self.table.env.lagging:
            assert result.acknowledged, "the bot did not answer"
            assert all(reply.flags.ephemeral or not reply.guild for reply in replies), "an answer was public"
        return Seen(self.table, replies, result)

    async def slash(self, command, /, *, where=None, **options):
        options = {name: value.actor if isinstance(value, Member) else value for name, value in options.items()}
        if where == "dm":
            return self._answer(await self.actor.user.slash(command, **options))
        return self._answer(await self.actor.slash(where or self.table.channel, command, **options))

    async def submit(self, move):
        return await self.slash("submit", move=move)

    async def me(self):
        return await self.slash("me")

    def _find(self, on, fits, what):
        """The latest control that fits: on the given message, or else anywhere in the channel that this member sees."""
        controls = (on or Seen(self.table, self.table.channel.history(viewer=self.actor))).controls
        for message, item in reversed(controls):
            if fits(item):
                in_dm = message.channel.id == self.actor.user.dm_channel.id
                return self.actor.user if in_dm else self.actor, message, item
        raise AssertionError(f"there is no {what!r} in {on or 'the channel'}")

    async def press(self, label, on=None):
        actor, message, button = self._find(on, lambda item: getattr(item, "label", None) == label, label)
        return self._answer(await actor.click(message, custom_id=button.custom_id))

    async def choose(self, *labels, on=None, menu=""):
        def offers(item):
            return labels[0] in [option.label for option in getattr(item, "options", ())] and menu in item.placeholder

        actor, message, select = self._find(on, offers, labels[0])
        values = {option.label: option.value for option in select.options}
        return self._answer(
            await actor.select(message, [values[label] for label in labels], custom_id=select.custom_id)
        )

    async def fill(self, opened, *texts, where=None):
        actor = self.actor.user if where == "dm" else self.actor
        values = {blank["custom_id"]: text for blank, text in zip(opened.blanks, texts, strict=True)}
        return self._answer(await actor.submit_modal(opened.result, values))

    async def say(self, text):
        await self.actor.send(self.table.channel, text)

    async def dm(self, text):
        """Sends a DM, and returns all that the bot sent after it."""
        self.last_dm = await self.actor.user.send_dm(text)
        return Seen(self.table, [message for message in self.dms.messages if message.id > self.last_dm.id])

    @property
    def dms(self):
        return self.table.posts_in(self.actor.user.dm_channel)

    def close_dms(self):
        route = f"/channels/{self.actor.user.dm_channel.id}/messages"
        self.table.env.inject_error("POST", route, status=403, code=50007, times=None)


class Table:
    """`table.host` creates the matches; `table.ann`, `table.bob` and so on join the server when first named."""

    def __init__(self, database, extra_games=()):
        self.database = database
        self.extra_games = extra_games
        self.env = SimulatedDiscord(create_bot(database=database, extra_games=extra_games), settle_timeout=120)
        self.seats = []
        self.read_chat = False

    async def open(self):
        await self.env.start()
        self.server = self.env.create_guild("Fans")
        self.channel = self.server.create_text_channel("main-match")
        self.manager = self.server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        self.host = self.member("host", roles=[self.manager])
        await self.env.settle()

    async def close(self):
        await self.env.shutdown()
        await self.bot.database.close()

    @property
    def bot(self):
        return self.env.bot

    def member(self, handle, name=None, roles=()):
        user = self.env.create_user(handle, global_name=name or handle.title())
        return Member(self, self.server.add_member(user, roles=roles))

    def __getattr__(self, name):
        if name not in NAMES:
            raise AttributeError(name)
        setattr(self, name, self.member(name))
        return getattr(self, name)

    def posts_in(self, channel):
        public = (message for message in channel.history() if not message.flags.ephemeral)
        return Seen(self, [message for message in public if message.author.id == self.bot.user.id])

    @property
    def posts(self):
        return self.posts_in(self.channel)

    @property
    def prompt(self):
        """The latest public post with a game's prompt on it."""
        return Seen(
            self, [message for message, item in self.posts.controls if getattr(item, "label", "") == "Rules"][-1:]
        )

    async def lobby(self, game, players=None, *, people=None, host=None, where=None, **options):
        """A lobby with a full table, whose members are `self.seats` in seat order."""
        host = host or self.host
        await self.env.settle()
        assert "✅" in await host.slash("match create", where=where, game=game)
        for name, value in options.items():
            assert "❌" not in await host.slash("match options", where=where, name=name, value=str(value))
        seats = usual_table(self.bot.panels[game].game.info, players)
        self.seats = people or [getattr(self, name) for name in NAMES[: len(seats)]]
        for seat in seats:
            owner = {} if seat.of is None else {"of": self.seats[seat.of]}
            assert "✅" in await host.slash(
                "match add", where=where, player=self.seats[seat.number], role=seat.role, **owner
            )

    async def start(self, game, players=None, *, host=None, where=None, **options):
        await self.lobby(game, players, host=host, where=where, **options)
        assert "✅" in await (host or self.host).slash("match start", where=where)

    async def wait(self, *, hours=0, minutes=0, seconds=0):
        await self.env.advance_time(hours * 3600 + minutes * 60 + seconds)

    async def allow_typed_moves(self):
        self.read_chat = True
        await self.restart()
        assert "channel: on" in await self.host.slash("setup", typed_moves=True)

    async def restart(self, *, hours=0, seconds=0, meanwhile=None, limits=None):
        """Ends the bot with no warning, lets time pass, and starts a new one on the same database."""
        old = self.bot
        await self.env.unplug()
        await old.database.close()
        if meanwhile:
            async with self.env.at_once():
                await meanwhile()
        self.env.backend.advance_clock(hours * 3600 + seconds)
        settings = {"database": self.database, "extra_games": self.extra_games, "read_chat": self.read_chat}
        await self.env.restart_bot(
            Dealer(**settings, shard_count=1, limits=limits) if limits else create_bot(**settings)
        )

    async def look(self, work, match=1):
        """Reads the stored match. Tests use it to choose moves and to check what no message shows."""
        return await self.bot.matches.look(match, None, work)

    async def view(self, member, match=1):
        return await self.look(lambda found: found.referee.view(found.setup.seat_of(member.id)), match)

    async def random_move(self, member, match=1):
        def choose(found):
            scene = found.scene(found.setup.seat_of(member.id))
            dice = Dice("test", found.referee.position.lines)
            if not found.game.random_moves_are_legal:
                return tried_move(found.referee, found.past, scene.viewer, dice)
            return found.game.random_move(scene.view, scene.garnets, dice)

        return await self.look(choose, match)

    async def play_on(self, *, until=lambda match: match.referee.over, silent=(), match=1, after=None):
        """Types random legal moves for everyone, and lets the clock run when nobody has one."""
        for _ in range(20_000):
            if after:
                await after(self)
            if await self.look(until, match):
                return
            acting = await self.look(
                lambda m: [m.setup.occupant(s).user for c in m.referee.clocks.open for s in c.deadline.seats], match
            )
            for member in (member for member in self.seats if member.id in acting and member not in silent):
                if move := await self.random_move(member, match):
                    assert "❌" not in await member.submit(move)
                    break
            else:
                await self.wait_for_deadline()
        raise AssertionError("the match does not end")

    async def wait_for_deadline(self):
        due = await self.bot.database.read(lambda store: store.deadlines.earliest())
        assert due is not None, "no clock is running"
        await self.wait(seconds=max(0, due - self.env.now().timestamp() * 1000) / 1000 + 0.002)

    async def export(self):
        return json.loads((await self.host.slash("match export")).files[0])
