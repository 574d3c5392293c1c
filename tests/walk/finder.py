"""Finds inputs that work for their rightful users, since refusing any other would prove nothing."""

import re
from collections import Counter, defaultdict, deque

from discord import app_commands

from tests.walk import arguments
from tests.walk.attempts import Command, Control, Message

PRESSES = 3
"""How many controls of one sort are tried in one sort of phase."""
DEAD_ENDS = {"me", "earlier", "replay", "review"}
"""Pages that lead only to more of themselves."""


class Finder:
    def __init__(self, world, used, *, thorough):
        self.world, self.thorough = world, thorough
        self.commands = [c for c in world.table.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
        self.proven = set()
        """The names of the inputs that have worked, and the verbs and screens that they went through."""
        self.posted = set()
        """The verbs of all the controls that have been seen."""
        self.refusals = defaultdict(dict)
        self._used = used
        self._read, self._pages, self._pressed = set(), set(), Counter()
        self._for_hosts = {}
        """Whether each game's own commands have turned out to be its host's, and not its players'."""

    async def find(self, scene, commands, again, hidden):
        """Inputs that work in this scene: those that never have before, and those named in `again`.

        `hidden` are the screens and verbs still to be reached, which may lie behind pages that are already proven.
        """
        self._scene, self._found, self._known = scene, [], self.proven - again
        self._controls, self._refused, self._hopeless = deque(), defaultdict(set), set()
        for messages in list(self.world.backend.messages.values()):
            self._collect(reversed(messages.values()))
        for visit in scene.rightful()[:1] if scene.match and (hidden or again) else ():
            # A refusal can carry controls too.
            for opening in (Command("me", {}), *[Command("submit", {"move": "what is this?"})] * bool(scene.move)):
                self._collect((await opening.send(visit)).messages, visit)
            self.world.restore()
        for command in commands:
            await self._try_command(command)
        if scene.move and Message.name not in self._known:
            await self._first_to_work([Message(scene.move)], scene.rightful()[:1])
        await self._follow_controls(hidden)
        return self._found

    def skip_posts(self):
        """Nothing that has been posted so far is of use any more."""
        self._read |= {id for messages in self.world.backend.messages.values() for id in messages}

    def _collect(self, messages, visit=None):
        for message in (message for message in messages if message.id not in self._read):
            self._controls += [(control, visit) for control in Control.all_on(self.world.backend, message)]

    async def _first_to_work(self, attempts, visits):
        """Who got an answer, and that answer. Whatever it changed is put back."""
        for visit in visits:
            for attempt in (attempt for attempt in attempts if (visit, attempt.name) not in self._hopeless):
                version = self.world.version
                self._used.clear()
                answer = await attempt.send(visit)
                if changed := self.world.version != version:
                    self.world.restore()
                self._collect(answer.messages, visit)
                if answer.refused:
                    self._note_refusal(attempt, visit, answer.texts[0])
                    continue
                if not (attempt.name in self._known and self._used <= self.proven):
                    self._found.append(attempt)
                self.proven |= {attempt.name, attempt.right, *self._used}
                self._pages |= set() if changed else self._used - DEAD_ENDS
                for text in ["", *arguments.fragments(self._scene.move), "Ann"] if answer.form else ():
                    self._controls.append((Control.filled(answer.form, text, arguments.SCRIPT), visit))
                return visit, answer
        return None, None

    def _note_refusal(self, attempt, visit, text):
        """One that another input has met too is not about the arguments, unless it names one."""
        self.refusals[attempt.name][text[:90]] = str(attempt)
        self._refused[visit, text].add(attempt.name)
        if len(self._refused[visit, text]) > 1 and not re.search("<@|`[A-Z]", text.partition(". ")[0]):
            self._hopeless.add((visit, attempt.name))

    async def _try_command(self, command):
        scene, suggested = self._scene, {}
        game = command.qualified_name.split()[0] if scene.plays(command) else None
        visits, wanted = scene.rightful(playing=scene.plays(command)), f"/{command.qualified_name}" not in self._known
        if game in self._for_hosts:
            visits = [visit for visit in visits if (visit.member is self.world.host) == self._for_hosts[game]]
        for suggestion in arguments.suggestions(command):
            if wanted or suggestion.name not in self._known:
                _, answer = await self._first_to_work([suggestion], visits[:2])
                suggested[suggestion.option] = answer.texts if answer else ()
        for shape in arguments.shapes(command, thorough=self.thorough) if wanted else ():
            visit, _ = await self._first_to_work(list(arguments.tries(command, shape, scene, suggested)), visits)
            if visit and game:
                self._for_hosts[game] = visit.member is self.world.host
                if not self.thorough:
                    return

    async def _follow_controls(self, hidden):
        tried = set()
        while self._controls:
            control, visit = self._controls.popleft()
            verb, word = control.origin.verb, re.match("[a-z]{0,8}", control.origin.arg)[0]
            sort, wanted = (self._scene.phases, control.name, word), control.name not in self._known
            seen = str(control), control.origin.match
            self.posted.add(verb)
            leads_on = verb in self._pages and not hidden <= self.proven
            if (wanted or leads_on) and seen not in tried and self._pressed[sort] < PRESSES * (1 + 2 * wanted):
                tried.add(seen)
                self._pressed[sort] += 1
                worked, _ = await self._first_to_work([control], [visit] if visit else self._scene.rightful())
                if worked:
                    self._known.add(control.name)
