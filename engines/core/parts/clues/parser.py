"""Reads a typed clue by trying each kind's forms against it.

A form is a row of parts: `word`, `one|other`, an optional `[word]`, or a `{field:slot}` that a `Reader` method of the
slot's name fills. When no form fits, the refusal points at the furthest word that any of them reached.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rapidfuzz.distance import OSA

from engines.core.errors import Ambiguous, Illegal, Refusal, Unreadable, excerpt
from engines.core.names import fold, pick
from engines.core.parts.clues.clue import Clue
from engines.core.parts.clues.kinds import KINDS
from engines.core.parts.clues.lineup import Group, Lineup
from engines.core.parts.clues.words import FILLERS, Word, split_words

T = TypeVar("T")
Readings = Iterator[tuple[T, int]]
"""Each thing that the words from some position could mean, and the position after them."""

LONGEST_CLUE = 300
_MOST_WORDS = 60
_LONGEST_NAME = 8
_LARGEST_TOTAL = 999
_END = Word("", "")


def parse_clue(text: str, lineup: Lineup, kinds: Sequence[type[Clue]] = KINDS) -> Clue:
    words = split_words(text[:LONGEST_CLUE])
    if len(text) > LONGEST_CLUE or len(words) > _MOST_WORDS:
        raise Unreadable(f"{excerpt(text)} is too long to be one clue.")
    if not words:
        raise Unreadable("There is no clue there. Write one such as `3 beats 8`.")
    reader = Reader(words, lineup)
    for kind in kinds:
        for form in kind.forms:
            for fields, end in reader.match(form.split(), 0):
                if all(word.meaning == "," for word in words[end:]):
                    return kind(**fields)
                reader.expect(end, "the end of the clue")
    raise reader.refusal()


class Reader:
    def __init__(self, words: Sequence[Word], lineup: Lineup) -> None:
        self._words = words
        self._lineup = lineup
        self._expected: dict[int, list[str]] = {}
        self._complaints: dict[int, Refusal] = {}
        self._names: dict[int, list[tuple[int, int]]] = {}

    def match(self, parts: Sequence[str], at: int) -> Readings[dict[str, object]]:
        if not parts:
            yield {}, at
            return
        part, rest = parts[0], parts[1:]
        for start in self._starts(at):
            if part.startswith("{"):
                field, slot = part.strip("{}").split(":")
                for value, after in getattr(self, slot)(start):
                    yield from (({field: value, **fields}, end) for fields, end in self.match(rest, after))
            elif self._word(start).meaning in part.strip("[]").split("|"):
                yield from self.match(rest, start + 1)
            elif not part.startswith("["):
                self.expect(start, f"`{part.split('|')[0]}`")
        if part.startswith("["):
            yield from self.match(rest, at)

    def expect(self, at: int, wanted: str) -> None:
        self._expected.setdefault(at, []).append(wanted)

    def refusal(self) -> Refusal:
        at = max(self._expected | self._complaints)
        if at in self._complaints:
            return self._complaints[at]
        *most, last = list(dict.fromkeys(self._expected[at]))[:8]
        wanted = f"{', '.join(most)} or {last}" if most else last
        before = excerpt(" ".join(word.typed for word in self._words[max(0, at - 5) : at]).replace(" ,", ","), 60)
        if at == len(self._words):
            return Unreadable(f"The clue stops short after {before}. Next should come {wanted}.")
        where = f"after {before}" if at else "at the start"
        return Unreadable(f"{excerpt(self._words[at].typed)} does not fit {where}. Expected {wanted}.")

    def horse(self, at: int) -> Readings[int]:
        start = at + (self._word(at).meaning == "horses")
        yield from self._number(start, 1, self._lineup.size, "a horse's number", "a horse")
        for first in sorted({at, start}):
            if first not in self._names:
                self._names[first] = self._named(first)
            yield from self._names[first]

    def sequence(self, at: int) -> Readings[tuple[int, ...]]:
        return self._list(self.horse, at)

    def horses(self, at: int) -> Readings[frozenset[int]]:
        return ((frozenset(horses), end) for horses, end in self._list(self.horse, at))

    def place(self, at: int) -> Readings[int]:
        word, size = self._word(at), self._lineup.size
        value = size if word.meaning == "last" else word.cardinal if word.ordinal is None else word.ordinal
        return self._within(value, at, 1, size, "a place", "a place such as `5th`")

    def places(self, at: int) -> Readings[frozenset[int]]:
        return ((frozenset(places), end) for places, end in self._list(self.place, at))

    def count(self, at: int) -> Readings[int]:
        return self._number(at, 1, self._lineup.size, "a count")

    def tally(self, at: int) -> Readings[int]:
        value = 0 if self._word(at).meaning in ("no", "none") else self._word(at).cardinal
        return self._within(value, at, 0, self._lineup.size, "a count", "a number")

    def gap(self, at: int) -> Readings[int]:
        return self._number(at, 1, self._lineup.size - 1, "a gap")

    def total(self, at: int) -> Readings[int]:
        return self._number(at, 0, _LARGEST_TOTAL, "a total")

    def parity(self, at: int) -> Readings[bool]:
        return self._either(at, "odd", "even")

    def slope(self, at: int) -> Readings[bool]:
        return self._either(at, "rise", "fall")

    def letter(self, at: int) -> Readings[str]:
        letter = self._word(at).meaning
        if len(letter) == 1 and "a" <= letter <= "z":
            yield letter, at + 1
        else:
            self.expect(at, "a letter from A to Z")

    def alphabetical(self, at: int) -> Readings[tuple[int, ...]]:
        if self._word(at).meaning in ("alphabetical", "alphabetically"):
            yield self._lineup.alphabetical(), at + 1
        else:
            self.expect(at, "`alphabetical`")

    def group(self, at: int) -> Readings[Group]:
        forms: dict[str, Callable[..., Group]] = {
            "{odd:parity} [numbers]": self._lineup.with_parity,
            "numbers [from] {first:count} to {last:count}": self._lineup.numbered,
            "{count:count} words names": self._lineup.with_words,
            "names containing|with [letter] {letter:letter}": self._lineup.with_letter,
        }
        for form, make in forms.items():
            yield from ((make(**fields), end) for fields, end in self.match(form.split(), at))

    def _word(self, at: int) -> Word:
        return self._words[at] if at < len(self._words) else _END

    def _starts(self, at: int, skipping: frozenset[str] = FILLERS) -> range:
        """A position, and each one that skipping fillers leads to. A filler may also begin a horse's name."""
        end = at
        while self._word(end).meaning in skipping:
            end += 1
        return range(at, end + 1)

    def _either(self, at: int, yes: str, no: str) -> Readings[bool]:
        if self._word(at).meaning in (yes, no):
            yield self._word(at).meaning == yes, at + 1
        else:
            self.expect(at, f"`{yes}`")
            self.expect(at, f"`{no}`")

    def _number(self, at: int, low: int, high: int, noun: str, wanted: str = "a number") -> Readings[int]:
        return self._within(self._word(at).cardinal, at, low, high, noun, wanted)

    def _within(self, value: int | None, at: int, low: int, high: int, noun: str, wanted: str) -> Readings[int]:
        if value is None:
            self.expect(at, wanted)
        elif low <= value <= high:
            yield value, at + 1
        else:
            problem = f"{excerpt(self._word(at).typed)} is out of range: {noun} is from {low} to {high}."
            self._complaints.setdefault(at + 1, Illegal(problem))

    def _named(self, at: int) -> list[tuple[int, int]]:
        """Whole names and their starts, longest first; then names with a typo, which must not swallow the next word."""
        horses = {horse: [name] for horse, name in enumerate(self._lineup.names, 1)}
        exact: list[tuple[int, int]] = []
        rough: list[tuple[int, int]] = []
        closest: dict[int, int] = {}
        for end in range(at + 1, min(at + _LONGEST_NAME, len(self._words)) + 1):
            text = " ".join(word.typed for word in self._words[at:end])
            if not horses or self._words[end - 1].meaning == ",":
                break
            if text.isdecimal():
                continue
            try:
                horse = pick(text, horses, "horse")
            except Ambiguous as doubt:
                self._complaints.setdefault(end, doubt)
            except Unreadable:
                continue
            else:
                name = fold(horses[horse][0])
                typos = OSA.distance(name, fold(text))
                if name.startswith(fold(text)):
                    exact.append((horse, end))
                elif typos < closest.get(horse, len(name)):
                    rough.append((horse, end))
                closest[horse] = min(typos, closest.get(horse, typos))
        return exact[::-1] + rough[::-1]

    def _list(self, item: Callable[[int], Readings[int]], at: int) -> Readings[tuple[int, ...]]:
        """Shortest first, and only one list for each position that it could end at."""
        lists: list[tuple[tuple[int, ...], int]] = [((), at)]
        reached = set()
        for values, after in lists:
            if values:
                yield values, after
            for start in reversed(self._starts(after, frozenset({",", "and", "then"})) if values else [after]):
                for value, end in item(start):
                    if value in values:
                        twice = Illegal(f"{excerpt(self._word(end - 1).typed)} is in that list twice.")
                        self._complaints.setdefault(end, twice)
                    elif end not in reached:
                        reached.add(end)
                        lists.append(((*values, value), end))
