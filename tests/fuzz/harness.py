"""Feeds a parser under a cap on time, and keeps count. Only a refusal may be raised."""

import gc
import re
import resource
import signal
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engines.core import Dice, Refusal
from tests.fuzz.mutations import LONGEST_TYPED, mutated, stretched

MEMORY = 1024**3
HANG = 3
"""The seconds of CPU after which an input counts as a hang."""


class Hang(BaseException):
    pass


@dataclass(frozen=True)
class Target:
    name: str
    cases: Sequence[tuple[str, Callable[[str], object]]]
    """Real inputs, each with what reads it."""
    share: float = 1
    """Of the run's number of inputs. A costly parser gets fewer."""
    longest: int = LONGEST_TYPED
    mutate: Callable[[str, Dice], str] | None = None


@dataclass
class Tally:
    name: str
    accepted: int = 0
    refused: int = 0
    faults: dict[str, str] = field(default_factory=dict)
    """The shortest input for each place where something went wrong."""
    slowest: tuple[float, str] = (0, "")


def cap_this_process():
    def hang(number, frame):
        raise Hang

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, hang)


def fuzz(target, inputs, seed):
    tally, dice = Tally(target.name), Dice(seed, target.name)
    count = max(1, round(inputs * target.share))
    # The real inputs come first, untimed, since the first use of a model or a grammar builds it.
    good = []
    for text, read in dice.sample(target.cases, count // 3 + 1):
        accepted = tally.accepted
        _try(read, text, tally)
        good += [(text, read)] * (tally.accepted - accepted)
    for text, read in _inputs(target, good, count, dice):
        tally.slowest = max(tally.slowest, (_try(read, text, tally), text))
    return tally


def _inputs(target, good, count, dice):
    """Half are made from real inputs that were accepted, as those lead deepest."""
    texts = [text for text, _ in target.cases]
    for _ in range(count):
        text, read = dice.choice(good if good and dice.chance(1, 2) else target.cases)
        yield target.mutate(text, dice) if target.mutate else mutated(text, texts, dice, target.longest), read
    by_verb = {re.match(r"[a-z]*", text)[0]: (text, read) for text, read in (*target.cases, *good)}
    for text, read in () if target.mutate else dice.sample(by_verb.values(), count // 200):
        yield from ((long, read) for long in stretched(text, target.longest))


def _try(read, text, tally):
    gc.disable()
    began = time.perf_counter(), time.thread_time()
    signal.setitimer(signal.ITIMER_PROF, HANG)
    try:
        try:
            read(text)
            tally.accepted += 1
        except Refusal as refusal:
            assert str(refusal).encode(), "a refusal gives no reason"
            tally.refused += 1
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if Path(frame.filename).is_relative_to(Path.cwd()) and frame.name != "hang"]
        last = ours[-1]
        where = f"{type(error).__name__} at {Path(last.filename).relative_to(Path.cwd())}:{last.lineno}"
        tally.faults[where] = min(text, tally.faults.get(where, text), key=len)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    # While the timer runs, some kernels count CPU time in whole ticks.
    spent = min(time.perf_counter() - began[0], time.thread_time() - began[1])
    gc.enable()
    return spent
