"""What the rules of a scripted game ask of the sandbox, which is impure and so lives in the runtime.

A script's past is a tape of steps, and a `head` is the hash that names one. The tape is in the match's log.
"""

import ast
import gc
import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from typing import Protocol

from engines.core.models import Fact, Json
from engines.core.nouns import Event

VOCABULARY = 1
MOST_ROOMS = 12
"""That a script has open at one time."""
_PARSING = threading.Lock()


class Source(Fact):
    """A script as a match keeps it."""

    text: str
    vocabulary: int = VOCABULARY
    sandbox: str = ""
    """The version of Monty that the match began under."""


class Fed(Event):
    """A step that a script took. It is told to nobody."""

    step: Json
    said: str
    """A hash of what the script said and paid, which a replay must arrive at again."""


class ScriptFault(Exception):
    """A script's own bug, or a limit that it broke."""

    def __init__(self, message: str, line: int | None = None, timed_out: bool = False) -> None:
        super().__init__(message, line, timed_out)
        self.message, self.line, self.timed_out = message, line, timed_out

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


class Wanted(Exception):
    """A step has yet to be run, and this thread must not wait for it."""

    match = 0

    def __init__(self, head: str, step: Json) -> None:
        self.head, self.step = head, step


class Answer(Fact):
    head: str
    said: str
    report: str
    """JSON, which nothing has checked yet."""


class Sandbox(Protocol):
    def step(self, head: str, step: Json) -> Answer:
        """A pure function of its arguments. It raises `Illegal` if the script refuses."""

    def replay(self, tape: Sequence[Json], trap: int = 0) -> Sequence[str]:
        """The report of each step, as far as they are taken. It faults at the line that makes the mark `trap`."""

    def think(self, begin: Json, asked: Json) -> str:
        """What the script's computer player answers, in a fresh copy that has played no step."""

    def check_types(self, source: str) -> Sequence[ScriptFault]: ...


sandbox: Callable[[], Sandbox]
"""The runtime sets this."""


def syntax_tree(source: str) -> ast.Module:
    """Parses with the collector off.

    A collection lets other code run. Before Python 3.11.8, if that parses anything too, this raises `SystemError`.
    """
    with _PARSING:
        collecting = gc.isenabled()
        gc.disable()
        try:
            return ast.parse(source)
        finally:
            if collecting:
                gc.enable()


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def fingerprint(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()
