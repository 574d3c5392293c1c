"""Takes a script's steps. The tape is the record: a dump only saves playing it again, and never leaves this process."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from cachetools import LRUCache, TTLCache

from bot.sandbox import run
from bot.sandbox.run import Dump, Run
from bot.sandbox.waiting import may_wait
from engines.core import Illegal
from engines.core.models import Json
from engines.core.options import DAY
from engines.core.scripts import Answer, Fed, ScriptFault, Wanted, digest

HOT = 2
"""How many scripts stay loaded between their steps."""
KEPT = 7 * DAY
"""Seconds after which the dump of a script that has taken no step is dropped."""


@dataclass(frozen=True, eq=False, slots=True)
class Stitch:
    before: "Stitch | None"
    step: Json
    said: str

    def tape(self) -> list["Stitch"]:
        stitches: list[Stitch] = [self]
        while before := stitches[-1].before:
            stitches.append(before)
        return stitches[::-1]


def _said(report: str) -> str:
    try:
        whole = json.loads(report)
        return digest([{**each, "mark": 0} for each in whole["out"]], whole["result"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ScriptFault("It reported something that Dealer cannot read.") from None


def _size(dump: Dump) -> int:
    return len(dump.data)


class Tapes:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stitches: LRUCache[str, Stitch] = LRUCache(50_000)
        self._dumps: TTLCache[str, Dump] = TTLCache(96 * 2**20, KEPT, getsizeof=_size)
        self._passed: TTLCache[str, Dump] = TTLCache(4 * 2**20, KEPT, getsizeof=_size)
        """The dumps that a step has been taken from. They are apart so that they push out no other match's latest."""
        self._answers: LRUCache[str, Answer | Exception] = LRUCache(
            4 * 2**20, lambda answer: 500 + len(getattr(answer, "report", ""))
        )
        self._hot: dict[str, Run] = {}

    def forget(self) -> None:
        with self._lock:
            for cache in (self._stitches, self._dumps, self._passed, self._answers):
                cache.clear()
            while self._hot:
                self._hot.popitem()[1].close()

    def drop_old_dumps(self) -> None:
        with self._lock:
            self._dumps.expire()
            self._passed.expire()

    def knows(self, head: str) -> bool:
        return not head or head in self._stitches

    def learn(self, tape: Sequence[Fed]) -> None:
        """Takes a tape from a match's log."""
        head, stitch = "", None
        for fed in tape:
            head, stitch = digest(head, fed.step), Stitch(stitch, fed.step, fed.said)
        with self._lock:
            self._stitches.update({head: stitch} if stitch else {})

    def step(self, head: str, step: Json) -> Answer:
        name = digest(head, step)
        with self._lock:
            answer = self._answers.get(name)
            # A fault may have been a slow moment, so it is tried afresh the next time.
            if isinstance(answer, ScriptFault):
                del self._answers[name]
        if answer is None or (isinstance(answer, Answer) and name not in self._stitches):
            if not may_wait():
                raise Wanted(head, step)
            self.prepare(head, step)
            return self.step(head, step)
        if isinstance(answer, Exception):
            raise type(answer)(*answer.args)
        return answer

    def prepare(self, head: str, step: Json) -> bool:
        """Runs a step, and keeps what came of it for `step`. False if it ran out of time."""
        answer: Answer | Exception
        try:
            answer = self._take(head, step, digest(head, step))
        except (Illegal, ScriptFault) as error:
            answer = type(error)(*error.args)
        with self._lock:
            self._answers[digest(head, step)] = answer
        return not (isinstance(answer, ScriptFault) and answer.timed_out)

    def _take(self, head: str, step: Json, name: str) -> Answer:
        with self._lock:
            before = self._stitches[head] if head else None
            dump = self._dumps.get(head) or self._passed.get(head)
            hot, dump = (None, None) if step["do"] == "mend" else (self._hot.pop(head, None), dump)
        tape = before.tape() if before and not (hot or dump) else []
        script = hot or Run(dump.begin if dump else _beginning([*(stitch.step for stitch in tape), step]))
        try:
            if dump and not hot:
                script.load(dump)
            elif not hot:
                _retell(script, tape, mending=step["do"] == "mend")
            report = script.send(step) if before else script.start()
            answer, dump = Answer(head=name, said=_said(report), report=report), script.dump()
        except BaseException:
            script.close()
            raise
        with self._lock:
            self._stitches[name], self._dumps[name] = Stitch(before, step, answer.said), dump
            if passed := self._dumps.pop(head, None):
                self._passed[head] = passed
            spare = [self._hot.pop(key) for key in [*self._hot] if key == name or len(self._hot) >= HOT]
            self._hot[name] = script
        for other in spare:
            other.close()
        return answer

    def replay(self, tape: Sequence[Json], trap: int = 0) -> list[str]:
        with closing(Run(_beginning(tape) | {"trap": trap})) as script:
            reports = [script.start()]
            with suppress(Illegal):
                for step in tape[1:]:
                    if json.loads(reports[-1])["result"]:
                        break
                    try:
                        reports.append(script.send(step))
                    except ScriptFault:
                        if trap:
                            raise
                        reports.append("")
                        break
        return reports

    check_types, think = staticmethod(run.check_types), staticmethod(run.think)


def _beginning(steps: Sequence[Json]) -> Json:
    """The first step, with the source of the latest mend."""
    return steps[0] | {"source": next(step["source"] for step in reversed(steps) if "source" in step)}


def _retell(script: Run, tape: Sequence[Stitch], *, mending: bool) -> None:
    for number, stitch in enumerate(tape):
        with _blaming(number, mending=mending):
            if _said(script.send(stitch.step | {"quiet": True}) if number else script.start()) != stitch.said:
                raise Illegal("It says or pays something else there.")


@contextmanager
def _blaming(number: int, *, mending: bool) -> Iterator[None]:
    try:
        yield
    except (Illegal, ScriptFault) as error:
        if mending:
            raise Illegal(f"The mended script does not retell the past: see its step {number + 1}. {error}") from None
        if isinstance(error, ScriptFault):
            raise
        raise ScriptFault(f"Played again, it parts from its log at step {number + 1}. {error}") from None
