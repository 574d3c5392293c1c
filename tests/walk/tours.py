"""The moments that are walked: a match and a season from start to end, and each game's own phases."""

import gc
from contextlib import ExitStack, asynccontextmanager
from itertools import product
from unittest.mock import patch

from bot.catalogue import installed_panels
from bot.kit.post import MOVE, RULE, TAP
from bot.matches import playing
from tests.support import mazes, seasons
from tests.support.autoplay import skip_to
from tests.support.table import NAMES
from tests.walk import arguments
from tests.walk.detours import DETOURS
from tests.walk.finder import Finder
from tests.walk.judge import Judge
from tests.walk.rights import MESSAGE, names
from tests.walk.scenes import Moments, Scene
from tests.walk.world import World

GAMES = sorted(installed_panels().keys() - {"season"})
SEASON_GROUPS = ("season", "episode", "garnets", "room")
ITEM_VERBS = names("items?, items")
VIEWS = names("/me, /match status, button earlier")
"""Common inputs that show what a game hands them, and so are walked in each."""
SHOWING = VIEWS | names("/match export, /match replay, /host view, /host undo")
MOVING = names("/submit, /host submit-for") | {MESSAGE}
SCRIPTS_SCREENS = {".respond": "offers(", ".ruling": "turn(HOST"}
"""The screens that a script has only if it uses these words."""
GAME_VERBS = {MOVE, TAP, RULE}


@asynccontextmanager
async def walking(table, *, thorough=False):
    used, world, verbs = set(), World(table), table.bot.responder.verbs

    def noting(name, use):
        def noted(*given):
            used.add(name(*given))
            return use(*given)

        return noted

    with ExitStack() as stack:
        stack.callback(world.close)
        # SimCord keeps all that was ever sent, and the collector would go through it again and again.
        gc.disable()
        stack.callback(gc.enable)
        spies = {verb: noting(lambda _, verb=verb: verb, use) for verb, use in verbs.items()}
        screens = noting(lambda match, name, *_: f".{name}", playing.show)
        for change in (patch.dict(verbs, spies), patch.object(playing, "show", screens)):
            stack.enter_context(change)
        await world.open()
        yield Tour(world, Finder(world, used, thorough=thorough))


class Tour:
    def __init__(self, world, finder):
        self.world, self.table, self.finder = world, world.table, finder
        self.judge = Judge(world, finder.commands, thorough=finder.thorough)
        self.games = self.table.bot.panels.keys() - {"season"}
        self.owed = set()
        """Every command, autocomplete, verb and screen that this tour must get to work."""

    @property
    def unproven(self):
        """Each with the refusals that it met."""
        refusals = self.finder.refusals.items()
        return {
            owed: [why for name, why in refusals if owed in (name, name.partition(" ")[2])]
            for owed in sorted((self.owed | self.finder.posted & GAME_VERBS) - self.finder.proven)
        }

    def _commands(self, wanted):
        return [command for command in self.finder.commands if wanted(command.qualified_name.split()[0])]

    @property
    def _common(self):
        return self._commands(lambda group: group not in self.games and group not in (*SEASON_GROUPS, "design"))

    def _named(self, names):
        return [command for command in self.finder.commands if f"/{command.qualified_name}" in names]

    def _owe(self, commands):
        self.owed |= {f"/{command.qualified_name}" for command in commands}
        self.owed |= {suggestion.name for command in commands for suggestion in arguments.suggestions(command)}
        return commands

    async def stop(self, title, match, commands, again=frozenset(), **where):
        await self.table.wait(seconds=0.01)
        scene = Scene.of(self.world, title, match, **where)
        self.world.save()
        hidden = {name for name in self.owed - self.finder.proven if not name.startswith("/")}
        await self.judge.walk(scene, await self.finder.find(scene, commands, again, hidden))
        self.finder.skip_posts()

    async def _do(self, member, command, **options):
        answer = await member.slash(command, **options)
        assert "❌" not in answer, answer
        return answer

    async def _swap_in_ann(self, command):
        """Ann's seat was somebody else's first."""
        ann, replaced = self.table.ann, self.world.replaced
        await self._do(self.world.host, command, player=ann, substitute=replaced)
        await self._do(self.world.host, command, player=replaced, substitute=ann)

    async def game(self, id):
        table, host, panel = self.table, self.world.host, self.table.bot.panels[id]
        verbs, info, thorough = table.bot.responder.verbs, panel.game.info, self.finder.thorough
        self.owed |= (
            {MESSAGE} | {f".{name}" for name in panel.screens} | {verb for verb in verbs if verb.startswith(id)}
        )
        if panel.game.script:
            self.owed -= {name for name, word in SCRIPTS_SCREENS.items() if word not in panel.game.source}
        own = self._owe(self._commands(lambda group: group == id))
        showing = SHOWING if thorough else VIEWS
        if not thorough:
            self.finder.proven |= {f"button {verb}" for verb in verbs.keys() - GAME_VERBS - self.owed}
        match = 1
        if id in DETOURS:
            first = await DETOURS[id](table)
            seated = first and [first, *(member for member in table.seats if member is not first)]
            await self.stop(DETOURS[id].__name__.replace("_", " "), match, own, seated=seated)
            await host.press("Cancel the match", on=await self._do(host, "host cancel"))
            match += 1
        await table.lobby(id, max(info.roles[0].least, min(3, info.roles[0].most)))
        for member, item in product(table.seats[:2], info.items):
            await self._do(host, "host adjust", player=member, figure=item, amount=1, reason="dealt")
        if info.items:
            self.owed |= ITEM_VERBS
            await self.stop(f"{id}, the lobby", match, [], names("button tools, button items?"))
        self.finder.skip_posts()
        await self._do(host, "match start")
        await self._swap_in_ann("host replace")
        moments, common = Moments(secretive_phases=99 if thorough else 1), self._common * thorough
        while await skip_to(table, match, moments.is_new):
            again = showing if moments.has_new_secrets else frozenset()
            await self.stop(f"{id}, {moments.title}", match, [*own, *(common or self._named(again))], again)
            if not (thorough or self.unproven or moments.await_secrets):
                return
            common = []
        await self.stop(f"{id}, the end", match, self._named(showing), showing)

    async def common(self):
        verbs = self.table.bot.responder.verbs
        self.owed |= {verb for verb in verbs if not verb.startswith(tuple(self.games))} - {TAP, RULE, *ITEM_VERBS}
        await self._match()
        await self._season()

    async def designs(self):
        table, host = self.table, self.world.host
        commands = self._owe(self._commands(lambda group: group == "design"))
        await self._do(host, "design upload", file=arguments.SCRIPT)
        await self._do(host, "match create", game="test")
        for member in (table.ann, table.bob):
            await self._do(host, "match add", player=member)
        table.seats = [table.ann, table.bob]
        await self._do(host, "match start")
        await self._swap_in_ann("host replace")
        await self.stop("a server's own game", 1, commands)

    async def _match(self):
        table, host = self.table, self.world.host
        commands = self._owe(self._common)
        roll_call = await host.press("Roll call", on=await self._do(host, "checkup"))
        await self.stop("no match", None, commands)
        await host.press("End the roll call", on=roll_call)
        await table.lobby(mazes.GAME, 2, pace="daily", max_rounds=1)
        await mazes.upload(table, 1)
        await self._do(host, "host upload", file=("maze.txt", mazes.RING), round=1)
        await self.stop("a full lobby", 1, commands, names("/match list, /rules"))
        await self._do(host, "match start")
        await self._swap_in_ann("host replace")
        await self._do(host, "host advance")
        await table.bob.submit(mazes.SHORT)
        await table.bob.press("Ask for more time")
        await self._be_asked()
        await self.stop("a sealed round", 1, commands, SHOWING | names("/host link, /host replace, /host adjust"))
        await self._do(host, "host pause")
        await self.stop("a pause", 1, commands)
        await self._do(host, "host resume")
        await skip_to(table, 1, lambda *_: False)
        await self.stop("the end", 1, commands, SHOWING)

    async def _be_asked(self):
        """Ann is asked what she meant by a sign, and which of two matches a DM is for."""
        table, spare = self.table, self.world.spare
        await table.ann.dm("> RRR")
        await table.start("custom", 4, where=spare)
        await self._do(table.host, "custom round", prompt="Bid.", where=spare)
        await table.ann.dm(mazes.SHORT)
        await table.host.press("Cancel the match", on=await self._do(table.host, "host cancel", where=spare))

    async def _season(self):
        table, host, world = self.table, self.world.host, self.world
        ann, bob, cho, dev, eve, fay = players = [getattr(table, name) for name in NAMES[:6]]
        commands = self._owe(self._commands(lambda group: group in SEASON_GROUPS))
        shown = self._named(SHOWING | MOVING)
        self.owed |= {f".{name}" for name in table.bot.panels["season"].screens}
        await self.stop("no season", None, commands)
        await self._do(host, "season create")
        for member in players:
            await self._do(host, "season add", player=member)
        await self._do(host, "season schedule", episode=1, main="whims-of-a-goddess", death="truth-detector")
        await self._do(host, "season schedule", episode=2, main="scamming-horse-race")
        await self._do(host, "season options", name="final_items", value="shop")
        id = max(world.matches())
        await self.stop("the sign-up", id, commands)
        await self._do(host, "room setup")
        news = table.channel = table.server.channels["announcements"]
        await self._do(host, "season start")
        await self._swap_in_ann("season replace")
        await self.stop("the host's choice", id, [])
        await self._do(host, "season schedule", main=mazes.GAME)
        await self._do(host, "season stock", item="Item Copy", price=1)
        await self._do(host, "garnets adjust", player=bob, amount=5, reason="a prize")
        await self._do(bob, "garnets give", player=cho, amount=2)
        await self._do(ann, "room alliance", name="den", members="Bob")
        await self._do(host, "match add", player=table.gus, role="guest", of=ann, where=table.server.channels["stage"])
        await self.stop("a guest", id, self._named({"/host view", "/garnets balance"}), seated=[ann, table.gus])
        await self.stop("a season with rooms", id, commands, names("/season options, /season remove, /season quit"))
        den = next(channel for name, channel in table.server.channels.items() if "den" in name)
        await self.stop("an alliance", id, commands, channel=den)
        await host.press(
            "Adopt the channel", on=await self._do(host, "room adopt", channel=world.spare, purpose="arena")
        )
        stage = table.server.channels["stage"]
        await host.press("Cancel the match", on=await self._do(host, "host cancel", where=stage))
        await self.stop("a cancelled lobby", id, commands)
        await seasons.enter(table, [ann, bob], cho, dev, fay, eve)
        await self.stop("a choice", id, [*commands, *shown], SHOWING | names("/season status"), channel=news)
        await self._do(host, "season override", player=dev)
        await self._do(host, "match start", where=world.spare)
        duel = max(world.matches())
        await self.stop("a Death Match", duel, shown, SHOWING | MOVING, channel=world.spare, seated=[dev, eve, cho])
        await skip_to(table, duel, lambda *_: False)
        await self._do(host, "match start", where=stage)
        await skip_to(table, duel + 1, lambda *_: False)
        await self.stop("after a match for garnets", duel + 1, shown, SHOWING, channel=stage)
        await self._do(host, "episode stop")
        await self.stop("an episode by hand", id, commands, names("/season recap, /episode recap"), channel=news)
        await host.press("Cancel the match", on=await self._do(host, "season cancel"))
        await self.stop("the season's end", id, commands, names("/season export, /garnets history"))
