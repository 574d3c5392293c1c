"""Typed fields: the ways in which a move may be made. Its parser, controls and random moves all follow from these."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from engines.core.dice import Dice
from engines.core.models import Fact
from engines.core.text.typed import normalised

TOKEN = re.compile(r"⟦(\d\d?)⟧")
"""Stands for a seat in a label or a sentence, until a panel puts the name in."""
Label = Annotated[str, Field(min_length=1, max_length=40)]
Figure = Annotated[int, Field(ge=-(10**12), le=10**12)]
Value = int | str


def token(seat: int) -> str:
    return f"⟦{seat}⟧"


@lru_cache(maxsize=2048)
def key(label: Value) -> str:
    """A value as one word, as it stands in a draft."""
    return "".join(normalised(str(label)).casefold().split())


class Slot(Fact):
    """One part of a move: a fixed word, or from `least` to `most` values."""

    kind: Literal["word", "choice", "number", "text"]
    name: Label
    labels: Annotated[tuple[Label, ...], Field(max_length=400)] = ()
    """A label that is there twice may be chosen twice."""
    low: Figure = 0
    high: Figure = 0
    """For text, its greatest length."""
    step: Annotated[int, Field(ge=1)] = 1
    least: Annotated[int, Field(ge=0, le=30)] = 1
    most: Annotated[int, Field(ge=1, le=30)] = 1
    repeats: bool = False

    @property
    def numbers(self) -> range:
        return range(self.low, self.high + 1, self.step)

    def left(self, taken: Sequence[Value]) -> Sequence[Value]:
        """The values that may come next. A long run of numbers is given whole."""
        if self.kind == "number":
            many = self.repeats or len(self.numbers) > 400
            return self.numbers if many else [number for number in self.numbers if number not in taken]
        return [*dict.fromkeys(self.labels)] if self.repeats else [*(Counter(self.labels) - Counter(map(str, taken)))]

    @property
    def wants(self) -> str:
        if self.kind == "number":
            steps = f", in steps of {self.step:,}" * (self.step > 1)
            return f"a whole number from {self.low:,} to {self.high:,}{steps}"
        if self.kind == "text":
            return f"up to {self.high:,} characters"
        labels = [*dict.fromkeys(self.labels)]
        return "one of " + ", ".join(labels[:25]) + " …" * (len(labels) > 25)


class Filled(Fact):
    """A move: its way's pattern, and the values for each slot that is not a word."""

    pattern: str
    values: tuple[tuple[Value, ...], ...]


class Way(Fact):
    pattern: Annotated[str, Field(max_length=100)]
    slots: Annotated[tuple[Slot, ...], Field(min_length=1, max_length=20)]

    def words(self, move: Filled) -> list[str]:
        values = iter(move.values)
        return [str(value) for slot in self.slots for value in (slot.labels if slot.kind == "word" else next(values))]

    @property
    def usage(self) -> str:
        return " ".join(
            slot.name if slot.kind == "word" else f"<{slot.name}{'…' * (slot.most > 1)}>" for slot in self.slots
        )

    def at_random(self, dice: Dice) -> str:
        words: list[Value] = []
        for slot in self.slots:
            taken: list[Value] = []
            for _ in range(dice.between(slot.least, slot.most)):
                if left := ["hello"[: slot.high]] if slot.kind == "text" else slot.left(taken):
                    taken.append(dice.choice(left))
            words += taken
        return " ".join(map(str, words))


def reading(ways: Sequence[Way], move: Filled) -> str:
    return " ".join(next(way for way in ways if way.pattern == move.pattern).words(move)) or "nothing"


Next = tuple[Slot, Sequence[Value]]
"""A slot that a draft can go on with, and the values that it has left."""


def _follow(slots: Sequence[Slot], taken: tuple[Value, ...], draft: Sequence[str]) -> Iterator[Next | None]:
    """What may come after the draft, with None for the end of the move. The first slot has `taken` so far."""
    if not slots:
        yield from [None] * (not draft)
        return
    slot = slots[0]
    if len(taken) >= slot.least:
        yield from _follow(slots[1:], (), draft)
    if len(taken) < slot.most:
        left = slot.left(taken)
        if not draft:
            yield from [(slot, left)] * bool(left or slot.kind == "text")
        elif slot.kind == "number":
            if re.fullmatch(r"-?[0-9]{1,13}", draft[0]) and int(draft[0]) in left:
                yield from _follow(slots, (*taken, int(draft[0])), draft[1:])
        else:
            for value in (value for value in left if key(value) == draft[0]):
                yield from _follow(slots, (*taken, value), draft[1:])


def ahead(ways: Sequence[Way], draft: Sequence[str]) -> tuple[bool, list[Next]]:
    """Whether a draft, which is a row of keys, is a whole move, and how it can go on."""
    found = [each for way in ways for each in _follow(way.slots, (), draft)]
    return None in found, [each for each in found if each]
