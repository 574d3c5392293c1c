"""Finds inputs that work for their rightful users, since refusing any other would prove nothing."""

import re
from collections import Counter, defaultdict, deque

from discord import app_commands

from tests.walk import arguments
from tests.walk.attempts import Command, Control, Message

PRESSES = 3
"""How many of one verb's controls are followed in a scene, in search of the screens behind them."""
PATIENCE = 1
"""A refusal that names nobody, and that this many other inputs have met, is not about the arguments."""


class Finder:
    def __init__(self, world, used, *, thorough):
        self.world, self.thorough = world, thorough
        self.commands = [c for c in world.table.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
        self.proven = set()
        """The names of the inputs that have worked, and the verbs and screens that they went through."""
        self.posted = set()
        self.refusals = {}
        """The last reason why each input did not work."""
        self._used = used
        self._read, self._pages = set(), set()
        self._for_hosts = {}
        """Whether each game's own commands have turned out to be its host's, and not its players'."""

    async def find(self, scene, commands, again=frozenset(), hidden=()):
        """Inputs that work in this scene: those that never have before, and those named in `again`.

        `hidden` are the screens and verbs still to be reached, which may lie behind pages that are already proven.
        """
        self._scene, self._found, self._again = scene, [], again
        self._known, self._controls = set(self.proven), deque()
        self._refused, self._hopeless = defaultdict(set), set()
        for messages in list(self.world.backend.messages.values()):
            self._collect(reversed(messages.values()))
        for visit in scene.rightful()[:1] if scene.match else ():
            # A refusal can carry controls too.
            for opening in (Command("me", {}), *[Command("submit", {"move": "what is this?"})] * bool(hidden)):
                self._collect((await opening.send(visit)).messages, visit)
            self.world.restore()
        for command in commands:
            await self._try_command(command)
        if scene.move and self._wanted(Message.name):
            await self._first_to_work([Message(scene.move)], scene.rightful()[:1])
        await self._follow_controls(hidden)
        return self._found

    def skip_posts(self):
        """Nothing that has been posted so far is of use any more."""
        self._read |= {id for messages in self.world.backend.messages.values() for id in messages}

    def _wanted(self, name):
        return self.thorough or name not in self._known or name in self._again

    def _collect(self, messages, visit=None):
        for message in messages:
            if message.id not in self._read:
                self._controls += [(control, visit) for control in Control.all_on(self.world.backend, message)]

    async def _first_to_work(self, attempts, visits, *, keep=True):
        for visit in visits:
            for attempt in (attempt for attempt in attempts if (visit, attempt.name) not in self._hopeless):
                version = self.world.version
                self._used.clear()
                answer = await attempt.send(visit)
                if self.world.version == version and not answer.refused and (answer.form or any(answer.components)):
                    self._pages |= self._used - {"me", "earlier", "replay", "review"}
                elif self.world.version != version:
                    self.world.restore()
                self._collect(answer.messages, visit)
                if answer.refused:
                    self.refusals.setdefault(attempt.name, {})[answer.texts[0][:90]] = str(attempt)
                    refused = self._refused[visit, answer.texts]
                    refused.add(attempt.name)
                    if len(refused) > PATIENCE and not re.search("<@|`[A-Z]", answer.texts[0].partition(". ")[0]):
                        self._hopeless.add((visit, attempt.name))
                    continue
                self._last = visit
                if keep or not self._used <= self.proven:
                    self._found.append(attempt)
                    self.proven |= {attempt.name, attempt.right, *self._used}
                if answer.form:
                    texts = ["", *arguments.fragments(self._scene.move), "Ann"]
                    self._controls += [(Control.filled(answer.form, text), visit) for text in texts]
                return answer
        return None

    async def _try_command(self, command):
        scene, suggested = self._scene, {}
        visits, wanted = scene.rightful(playing=scene.plays(command)), self._wanted(f"/{command.qualified_name}")
        group = command.qualified_name.split()[0] if scene.plays(command) else None
        if group in self._for_hosts and not self.thorough:
            visits = [visit for visit in visits if (visit.member is self.world.host) == self._for_hosts[group]]
        for suggestion in arguments.suggestions(command):
            if wanted or self._wanted(suggestion.name):
                answer = await self._first_to_work([suggestion], visits[:2], keep=self._wanted(suggestion.name))
                suggested[suggestion.option] = answer.texts if answer else ()
        for shape in arguments.shapes(command, thorough=self.thorough) if wanted else ():
            if await self._first_to_work(list(arguments.tries(command, shape, scene, suggested)), visits) and group:
                self._for_hosts.setdefault(group, self._last.member is self.world.host)
                if not self.thorough:
                    return

    async def _follow_controls(self, hidden):
        pressed, worked = Counter(), set()
        while self._controls:
            control, visit = self._controls.popleft()
            origin = control.origin
            sort = (control.name, re.match(r"\D*", origin.arg)[0].partition(" ")[0][:12])
            self.posted.add(origin.verb)
            wanted = self._wanted(control.name) and (sort if self.thorough else control.name) not in worked
            leads_on = origin.verb in self._pages and not set(hidden) <= self.proven
            if (wanted or leads_on) and pressed[sort] < (PRESSES if sort in worked else 3 * PRESSES):
                pressed[sort] += 1
                if await self._first_to_work([control], [visit] if visit else self._scene.rightful(), keep=wanted):
                    worked |= {sort, control.name}
