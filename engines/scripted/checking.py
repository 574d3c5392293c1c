"""Tries a script before anybody plays it: its types, whole matches, silent and resigning players, and leaks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from engines.core import Dice, Refusal, scripts
from engines.core.players import COMPUTERS, Computer
from engines.core.running import log
from engines.core.running.record import Record
from engines.core.running.selfplay import inputs, new_record
from engines.core.scripts import ScriptFault
from engines.scripted.game import Scripted, adapt
from engines.scripted.header import MOST_SEATS
from engines.scripted.leaks import leaks, line_of

LONGEST = 4000
"""The log lines after which a match is taken never to end."""
BUSY = 5
"""How many seats move in a match with a resignation. The rest move only if it cannot go on without them."""


@dataclass
class Findings:
    problems: list[ScriptFault] = field(default_factory=list)
    played: list[Record] = field(default_factory=list)
    """The matches in which everybody moved."""

    def note(self, problem: ScriptFault) -> None:
        if all((other.line, other.message) != (problem.line, problem.message) for other in self.problems):
            self.problems.append(problem)


def tape_of(record: Record) -> list[dict[str, Any]]:
    events = (logged.event for line in log.standing(record.lines) for logged in line.events)
    return [event["step"] for event in events if event["$"] == "Fed"]  # type: ignore[misc]


def _play(
    game: Scripted, seed: str, players: int, *, full: bool = False, silent: bool = False, resigning: bool = False
) -> Record:
    record = new_record(game, seed, players, guests=game.info.roles[-1].most if full else None)
    quits = Dice(seed, "resignation").between(2, 12) if resigning else None
    coming = inputs(record, frozenset(range(MOST_SEATS * silent)))
    if resigning:
        coming = chain(inputs(record, frozenset(range(BUSY, MOST_SEATS))), coming)
    for number, (input, stamp) in enumerate(coming):
        record.apply(log.Resign(seat=0) if number == quits else input, stamp)
        if number > LONGEST:
            who = "nobody moves" if silent else "players move at random"
            raise _at_an_ask(record, f"The match does not end when {who}. Give it a limit.")
    if not record.referee.over and not silent:
        raise _at_an_ask(record, "The match waits here for ever.")
    return record


def _play_by_computer(game: Scripted, computer: Computer, players: int) -> None:
    record = new_record(game, "computers", players)
    for input, stamp in islice(inputs(record, computers=dict.fromkeys(range(MOST_SEATS), computer)), LONGEST // 20):
        try:
            record.apply(input, stamp)
        except Refusal as refusal:
            raise _at_an_ask(record, f"A computer's move is refused here: {refusal}") from None


def _at_an_ask(record: Record, message: str) -> ScriptFault:
    return ScriptFault(message, line_of(tape_of(record), record.referee.position.state.report.asks[0].mark))


def _unanswered(played: list[Record]) -> Iterator[ScriptFault]:
    """Finds a game that only seems to work, because every move was refused and every default taken."""
    done = Counter(step["do"] for record in played for step in tape_of(record) if "move" in step or step.get("first"))
    if not done:
        tape = tape_of(played[0])
        first = new_record(played[0].referee.game, played[0].referee.seed, None).referee.position.state.report.asks
        message = "Random players never made a move, so nothing was tried. Let the field offer only legal moves."
        yield ScriptFault(message, line_of(tape, first[0].mark) if first else None)


def check(source: str, matches: int = 4) -> Findings:
    findings = Findings()
    try:
        game = adapt(source)
        findings.problems += scripts.sandbox().check_types(source)
        role = game.info.roles[0]
        for number in range(0 if findings.problems else matches):
            players = (role.least, role.most, role.usual)[min(number, 2)]
            findings.played.append(record := _play(game, f"check-{number}", players, full=number == 1))
            for leak in leaks(tape_of(record), Dice("leaks", number)) if players <= 8 or number < 2 else ():
                findings.note(leak)
        for players in dict.fromkeys((role.least, role.most)) if findings.played else ():
            _play(game, "silent", players, silent=True)
            _play(game, "resigning", players, resigning=True)
        for computer in COMPUTERS[1:3] if findings.played and game.header.has_computer else ():
            _play_by_computer(game, computer, role.least)
        findings.problems += _unanswered(findings.played) if findings.played else ()
    except ScriptFault as fault:
        findings.note(fault)
    return findings
