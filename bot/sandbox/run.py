"""One script in one of Monty's processes, and all that it may ask of Dealer."""

import ast
import atexit
import json
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import pydantic_monty as monty

from engines.core import Dice, Illegal
from engines.core.models import Json
from engines.core.scripts import ScriptFault, syntax_tree

SECONDS, MEMORY, DEPTH = 0.8, 32 * 2**20, 200
MOST_CALLS, LONGEST_REPORT, LARGEST_DUMP, MOST_PRINTED = 2000, 512 * 2**10, 2 * 2**20, 4096
THINKING = 4.0
"""A computer's seconds. It counts its own work, so this only stops one that has gone wrong."""
PROCESSES = 6
_PLAY, _THINK = "await _dealer._main(play)", "_dealer._think(computer, lambda text: eval(text))"
_LIMITS: monty.ResourceLimits = {
    "max_turn_duration_secs": SECONDS,
    "max_memory": MEMORY,
    "max_recursion_depth": DEPTH,
    "max_suspensions": 10**9,
}
_SCRIPT = "<python-input-1>"
_HOST = monty.ExternalModule(dict.fromkeys(("exchange", "idle", "park", "pulse", "refused", "rolls", "root"), print))
"""Only the names matter, since `_drive` answers each call."""


@cache
def _pool() -> monty.Monty:
    pool = monty.Monty(min_processes=0, max_processes=PROCESSES, request_timeout=10, turn_duration_limit_grace=0.3)
    atexit.register(pool.__exit__, None, None, None)
    return pool.__enter__()


def _confine(process: int | None) -> None:
    """Has Linux refuse the process any new file or socket, in case a script ever gets out of Monty.

    It must have answered once already: until then it may still be loading its libraries.
    """
    if sys.platform == "linux" and process:
        import resource

        for limit in (resource.RLIMIT_NOFILE, resource.RLIMIT_FSIZE, resource.RLIMIT_CORE):
            with suppress(ProcessLookupError):
                resource.prlimit(process, limit, (0, 0))


@cache
def _vocabulary() -> dict[str, str]:
    folder = files("engines") / "scripted" / "vocabulary"
    return {
        f"/{file.name}": file.read_text(encoding="utf-8")
        for file in folder.iterdir()
        if file.name.endswith((".py", ".pyi"))
    }


def _only_the_vocabulary(*, name: str, args: tuple[Any, ...], **_: Any) -> Any:
    if name != "Path.read_text":
        raise PermissionError("a script cannot reach files, the clock or chance. Use now(), roll() or shuffled()")
    if str(args[0]) not in _vocabulary():
        raise FileNotFoundError(str(args[0]))
    return _vocabulary()[str(args[0])]


def _surroundings() -> dict[str, Any]:
    return {"os": _only_the_vocabulary, "print_callback": monty.CollectString(MOST_PRINTED)}


@lru_cache(maxsize=32)
def _with_pulses(source: str) -> str:
    """Has each loop call Dealer now and then. Monty's own time limit cannot say which line was running."""
    nodes, lines = [*ast.walk(syntax_tree(source))], source.encode().splitlines(keepends=True)
    # Before Python 3.12, positions within an f-string cannot be trusted.
    quoted = {inner for node in nodes if isinstance(node, ast.JoinedStr) for inner in ast.walk(node)}
    wrapped = [(node.test, b"_spin((") for node in nodes if isinstance(node, ast.While)]
    wrapped += [(node.iter, b"_over((") for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    marks = [(node.lineno, node.col_offset, call) for node, call in wrapped if node not in quoted]
    marks += [(node.end_lineno or 0, node.end_col_offset or 0, b"))") for node, _ in wrapped if node not in quoted]
    for row, column, added in sorted(marks, reverse=True):
        lines[row - 1] = lines[row - 1][:column] + added + lines[row - 1][column:]
    return b"".join(lines).decode()


@contextmanager
def _as_faults(seconds: float = SECONDS) -> Iterator[None]:
    try:
        yield
    except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
        lines = [frame.line for frame in error.traceback() if frame.filename == _SCRIPT]
        slow = isinstance(error.exception(), TimeoutError)
        words = f"It ran for more than {seconds} s between two moves." if slow else error.display("type-msg")[:300]
        raise ScriptFault(words, lines[-1] if lines else None, slow) from None
    except monty.MontyError as error:
        raise ScriptFault(f"The sandbox stopped it: {error}"[:300], None, getattr(error, "timed_out", False)) from None


@dataclass(frozen=True)
class Dump:
    data: bytes
    begin: Json
    parked: dict[Any, int]


class Run:
    """A script that has come as far as reporting, and waits for its next step."""

    def __init__(self, begin: Json, seconds: float = SECONDS) -> None:
        self._begin, self._seconds, self._stack = begin, seconds, ExitStack()
        self._parked: dict[Any, int] = {}
        self._at: Any = None
        self._session = self._stack.enter_context(
            _pool().checkout(
                limits={**_LIMITS, "max_turn_duration_secs": seconds},
                os_policy={"datetime": "call_host", "sleep": "call_host", "random_start": "call_host"},
                external_modules={"host": _HOST},
            )
        )

    def close(self) -> None:
        self._stack.close()

    def start(self, main: str = _PLAY) -> str:
        with _as_faults():
            source = str(self._begin["source"])
            self._drive(self._session.feed_start("from dealer import _over, _spin", **_surroundings()))
            _confine(self._session.worker_pid)
            self._drive(self._session.feed_start(_with_pulses(source) if main == _PLAY else source, **_surroundings()))
            return self._drive(self._session.feed_start(f"import dealer as _dealer\n{main}", **_surroundings()))

    def load(self, dump: Dump) -> None:
        with _as_faults():
            self._at, self._parked = self._session.load_snapshot(dump.data, **_surroundings()), dict(dump.parked)
            _confine(self._session.worker_pid)

    def send(self, step: Json) -> str:
        with _as_faults(self._seconds):
            return self._drive(self._at.resume({"return_value": json.dumps(step)}))

    def dump(self) -> Dump:
        with _as_faults():
            if len(data := self._at.dump()) > LARGEST_DUMP:
                raise ScriptFault(f"It remembers more than {LARGEST_DUMP // 2**20} MB.")
        return Dump(data, self._begin, dict(self._parked))

    def _drive(self, at: Any) -> str:
        """Answers the script's calls until it reports."""
        # A rehearsal stops the monotonic clock.
        began, calls = time.time(), 0
        waking: int | None = None
        while not isinstance(at, monty.MontyComplete):
            calls += 1
            if isinstance(at, monty.NameLookupSnapshot):
                at = at.resume()
            elif isinstance(at, monty.FutureSnapshot):
                if waking not in self._parked:
                    raise ScriptFault("It waits for something other than Dealer.")
                at, waking = at.resume({self._parked.pop(waking): {"return_value": None}}), None
            elif calls > MOST_CALLS + 100 or time.time() - began > 2 * self._seconds:
                raise ScriptFault("It went on after it was told to stop.", None, True)
            elif time.time() - began > self._seconds:
                at = at.resume({"exception": TimeoutError()})
            elif calls > MOST_CALLS:
                at = at.resume(
                    {"exception": RuntimeError(f"it rolled more than {MOST_CALLS:,} times between two moves")}
                )
            else:
                match at.function_name, at.args:
                    case "host.exchange", (str(report),) if len(report) <= LONGEST_REPORT:
                        self._at = at
                        return report
                    case "host.exchange", _:
                        raise ScriptFault(f"Its messages, views and fields come to over {LONGEST_REPORT // 2**10} KB.")
                    case "host.refused", (str(reason),):
                        raise Illegal(reason[:300])
                    case "host.park", (int(mark),):
                        self._parked[mark], at = at.call_id, at.resume({"future": ...})
                    case "host.idle", (int() | None as woken,):
                        waking = woken
                        self._parked[None], at = at.call_id, at.resume({"future": ...})
                    case "host.pulse", ():
                        at, calls = at.resume({"return_value": None}), calls - 1
                    case "host.root", ():
                        at = at.resume({"return_value": json.dumps(self._begin | {"source": "", "seed": ""})})
                    case "host.rolls", (int(number), list(limits)):
                        at = at.resume(self._rolls(number, limits))
                    case name, _ if name.startswith("host."):
                        at = at.resume({"exception": TypeError("that is not part of the vocabulary")})
                    case _:
                        at = at.resume_auto()
        return ""

    def _rolls(self, number: int, limits: list[object]) -> dict[str, object]:
        sizes = [limit for limit in limits if isinstance(limit, int) and 0 < limit <= 10**12]
        if len(sizes) != len(limits) or len(sizes) > 1000:
            return {"exception": ValueError("the dice need something to choose from, and shuffle at most 1,000 things")}
        dice = Dice(str(self._begin["seed"]), number, str(self._begin.get(f"reroll {number}", "")))
        return {"return_value": [*map(dice.below, sizes)]}


def think(begin: Json, asked: Json) -> str:
    return _thought(json.dumps(begin | {"garnets": {}, "times": {}, "seed": ""}), json.dumps(asked))


@lru_cache(maxsize=64)
def _thought(begin: str, asked: str) -> str:
    """Each question goes to a fresh copy, so that nothing which one seat knows stays for the next."""
    with closing(Run((dump := _ready_to_think(begin)).begin, THINKING)) as script:
        script.load(dump)
        return script.send(json.loads(asked))


@lru_cache(maxsize=16)
def _ready_to_think(begin: str) -> Dump:
    with closing(Run(json.loads(begin), THINKING)) as script:
        script.start(_THINK)
        return script.dump()


def check_types(source: str) -> list[ScriptFault]:
    modules = {"dealer": monty.ExternalModule({}, stubs=_vocabulary()["/dealer.pyi"])}
    # Monty runs these two, and its checker does not know them.
    known = "from typing import Any\nmap: Any\nfilter: Any"
    checking = _pool().checkout(
        limits=_LIMITS, type_check=True, type_check_stubs=known, type_check_format="json", external_modules=modules
    )
    with _as_faults(), checking as session:
        session.feed_run("pass")
        _confine(session.worker_pid)
        try:
            # The whole is checked before any of it runs, and it then stops at its import of the empty module.
            with suppress(monty.MontyRuntimeError):
                session.feed_run(source, print_callback=monty.CollectString(MOST_PRINTED))
        except monty.MontyTypingError as error:
            return [ScriptFault(each["message"], each["location"]["row"]) for each in json.loads(error.display())]
    return []
