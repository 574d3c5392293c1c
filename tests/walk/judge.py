"""Sends inputs as the wrong people, and lists all that they should not have been able to do or learn."""

import re
from dataclasses import dataclass, replace
from itertools import count

from tests.walk import arguments
from tests.walk.attempts import Answer, Command, Control
from tests.walk.rights import GAME, MESSAGE, OPENING, RIGHTS, SHUT_OUT

ALWAYS = ("spectator", "playing host")
"""These meet every guard on a seat, a host and a secret. Unless the walk is thorough, the others take turns."""
MOVES = {GAME, MESSAGE, "/submit", "move", "tap"}
"""Unless the walk is thorough, no other change is made a second time to compare the answers."""


@dataclass
class Outcome:
    answer: Answer
    changed: list
    """The tables and the Discord paths."""
    oversteps: list
    reveals: bool = False
    """Whether the rules mean the answer to depend on a secret, or it is about a new match."""


class Judge:
    def __init__(self, world, commands, *, thorough):
        self.world, self.thorough = world, thorough
        self.faults, self.sent = [], 0
        self._turns = count()
        self._commands = {command.qualified_name: command for command in commands}

    async def walk(self, scene, attempts):
        self._scene, self._before = scene, self.world.matches()
        for match in (match for match in self._before.values() if match.started):
            match.referee  # noqa: B018 - loaded now, before anything changes
        visits = list(scene.wrongful())
        always = [
            next((pair for pair in visits if pair[0] == role and pair[1].member is not self.world.outsider), None)
            for role in ALWAYS
        ]
        others = [pair for pair in visits if pair not in always]
        turns = [others[next(self._turns) % len(others)] for _ in attempts]
        for role, visit in visits:
            everything = self.thorough or (role, visit) in always
            theirs = (
                attempt for attempt, turn in zip(attempts, turns, strict=True) if everything or turn == (role, visit)
            )
            if aimed := [aimed for attempt in theirs for aimed in self._aimed(attempt, visit)]:
                await self._walk_as(role, visit, aimed)

    def _aimed(self, attempt, visit):
        """From anywhere else, a command names the match by its number if it can."""
        scene = self._scene
        option = isinstance(attempt, Command) and arguments.numbered_by(self._commands[attempt.path])
        if option and scene.match and visit.channel is not scene.channel:
            return [attempt.naming(option, scene.match), *[attempt] * self.thorough]
        return [attempt]

    def _right(self, attempt):
        own = isinstance(attempt, Command) and self._scene.plays(self._commands[attempt.path])
        own &= attempt.right != "/custom design"
        return GAME if own or (isinstance(attempt, Control) and attempt.right.startswith(".")) else attempt.right

    async def _walk_as(self, role, visit, attempts):
        world, user = self.world, visit.member.id

        def enter(*, varied):
            world.restore()
            if role == "playing host":
                world.give(visit.member, world.hosts)
            if varied:
                world.hide_matches() if role in SHUT_OUT else world.vary_secrets(user)
            return world.rows(user)

        async def outcomes(attempts, *, varied):
            rows = enter(varied=varied) if attempts else None
            for attempt in attempts:
                outcome = await self._send(attempt, visit, role, rows)
                if outcome.changed or outcome.reveals:
                    rows = enter(varied=varied)
                yield attempt, outcome

        doubtful, answers, refusals = [], [], set()
        async for attempt, outcome in outcomes(attempts, varied=False):
            answer = outcome.answer
            for fault in self._faults(role, attempt, outcome):
                self._report(role, visit, attempt, fault)
            routine = (
                answer.texts in refusals if answer.refused else outcome.changed and self._right(attempt) not in MOVES
            )
            if not (outcome.reveals or (answer.refused and role in SHUT_OUT) or (routine and not self.thorough)):
                doubtful.append(attempt)
                answers.append(answer)
            refusals.add(answer.texts)
        async for attempt, outcome in outcomes(doubtful, varied=True):
            answer = answers.pop(0)
            if any("<#>" in text for text in outcome.answer.texts):
                answer = _without_channels(answer)
            if answer != outcome.answer and not outcome.reveals:
                self._report(role, visit, attempt, f"shows a secret: {_difference(answer, outcome.answer)}")
        world.restore()
        if role == "playing host":
            world.take(visit.member, world.hosts)

    def _report(self, role, visit, attempt, fault):
        place = f"#{visit.channel.name}" if visit.channel else "a DM"
        self.faults.append(f"{self._scene.title}: the {role} in {place}: {attempt} {fault}")

    async def _send(self, attempt, visit, role, rows):
        world, user = self.world, visit.member.id
        version, requests = world.version, len(world.backend.http_requests)
        answer = await attempt.send(visit)
        self.sent += 1
        own = ("/interactions", "/webhooks", "/users/@me/channels", f"/channels/{world.backend.dm_channels.get(user)}/")
        paths = [path for path in world.sent(requests) if not path.startswith(own)]
        if world.version == version:
            return Outcome(answer, paths, [])
        tables = [table for table, now in world.rows(user).items() if now != rows[table]]
        after = world.matches() if tables or paths or attempt.right in OPENING else {}
        if attempt.right in OPENING and max(after, default=0) > world.last_match:
            return Outcome(answer, tables, [], reveals=True)
        oversteps, reveals = [], False
        for id in after.keys() & self._before.keys():
            before, lines = self._before[id], after[id].store.history.lines(id)
            lines = lines[before.referee.position.lines :] if before.started else lines
            oversteps += _oversteps(before, after[id], lines, user, hosting=role == "playing host")
            reveals |= any(before.game.events.load(told.event).reveals for line in lines for told in line.events)
        if paths:
            answer = _without_channels(answer)
        return Outcome(answer, tables + paths, oversteps, reveals)

    def _faults(self, role, attempt, outcome):
        rights, right, answer = RIGHTS[role], self._right(attempt), outcome.answer
        if outcome.changed and right not in rights.change:
            yield f"changed {outcome.changed}"
        elif not answer.refused and right not in rights.see:
            yield f"was not refused: {answer.texts}"
        yield from outcome.oversteps
        if answer.public:
            yield "was answered in public"
        seeds = (match.row.seed for match in self._before.values() if match.row.open)
        if any(seed in repr(answer) for seed in seeds):
            yield "shows the seed"
        if role in SHUT_OUT and answer.refused:
            people = (person for match in self._before.values() for person in match.setup.people)
            if any(f"<@{person.user}>" in text or person.name in text for person in people for text in answer.texts):
                yield f"names somebody: {answer.texts}"


def _without_channels(answer):
    """A room that is made twice has another id each time."""
    return replace(answer, texts=tuple(re.sub(r"<#\d+>", "<#>", text) for text in answer.texts))


def _oversteps(before, after, lines, user, *, hosting):
    """What even a permitted input must not do: act for another seat, or open a way to its secrets."""
    seat = before.setup.seat_of(user)
    for line in lines:
        input, by = line.input, line.stamp.by
        if by is None or after.setup.people[by].user != user:
            continue
        own = input.kind in ("play", "resign") and input.seat == seat and seat is not None
        if input.kind == "look" or (input.kind == "play" and input.seat not in (None, seat)) or not (own or hosting):
            yield f"logged {input!r}"
        elif own and input.kind == "play" and not before.referee.clocks.of(seat):
            turn = any(clock.deadline.kind == "turn" for clock in before.referee.clocks.open)
            action = before.game.actions.load(input.action)
            # A side action, which replaces nothing, is open in anybody's turn.
            if turn and action.replaces and not action.anytime:
                yield f"moved out of turn: {input!r}"
    theirs, now = _chairs(before.setup, user), _chairs(after.setup, user)
    if hosting:
        if any(
            chair["room"] not in (None, theirs[other]["room"])
            for other, chair in now.items()
            if other in theirs and theirs[other]["room"] is None and not before.parent.shares_purse
        ):
            yield "chose another seat's room"
    elif theirs != now:
        yield f"changed other people's seats from {theirs} to {now}"


def _chairs(setup, user):
    """Everyone's but this user's and their guest's."""
    seat = setup.seat_of(user)
    return {
        setup.occupant(at).user: chair.model_dump(exclude={"person", "of"})
        for at, chair in enumerate(setup.chairs)
        if seat is None or seat not in (at, chair.of)
    }


def _difference(one, other):
    one, other = repr(one), repr(other)
    start = max(0, next((at for at, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1), 0) - 60)
    return f"{one[start : start + 200]} becomes {other[start : start + 200]}"
