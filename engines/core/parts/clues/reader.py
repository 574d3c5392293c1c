"""Finds every way in which some words fit the grammar."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from engines.core.errors import Ambiguous, Illegal, Refusal, Unreadable, excerpt
from engines.core.names import fold, pick
from engines.core.parts.clues import grammar  # noqa: F401 - importing it fills PHRASES
from engines.core.parts.clues.forms import KEYWORDS, PHRASES, Node
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.words import FILLERS, SPELLINGS, Word, as_typed
from engines.core.text.english import NUMBER_WORDS

Reading = tuple[object, int]
"""What some words mean, and the position after them. Words that fit a form and make no sense mean a `Refusal`."""

VOCABULARY = frozenset(KEYWORDS | SPELLINGS | FILLERS)
EFFORT = 9000
"""The steps allowed for one clue, with its suggestions. They are counted, not timed, so that every machine agrees."""
TOO_INVOLVED = "That is too involved for one clue. Say one thing about a few horses."
_LONGEST_NAME = 8
_LARGEST_NUMBER = 99_999


class TooInvolved(Unreadable):
    """The steps ran out, or Dealer could not say the clue clearly."""


@dataclass
class Budget:
    left: int = EFFORT

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooInvolved(TOO_INVOLVED)


def is_known(word: Word) -> bool:
    return word.spelling in VOCABULARY or word.meaning in VOCABULARY or bool(word.cardinal is not None or word.ordinal)


class Reader:
    """With `loose`, a word of the grammar may also stand for a horse: `on` for Onion Ring, or `two` for Horse 2."""

    def __init__(self, words: Sequence[Word], lineup: Lineup, budget: Budget, *, loose: bool = False) -> None:
        self._words, self._lineup, self._budget, self._loose = words, lineup, budget, loose
        self.passed_a_name = False
        """Whether being `loose` would have found another."""
        self._found: dict[tuple[str, int], list[Reading]] = {}
        self._names: dict[int, list[Reading]] = {}
        self._known = [*map(is_known, words), False]
        self._starts = [[at] for at in range(len(words))] + [[]]
        """For each position: itself, and those that passing over fillers leads to."""
        for at in reversed(range(len(words))):
            self._starts[at] += self._starts[at + 1] * self._is_filler(at)
        self._smallest: dict[str, Callable[[int], Iterable[Reading]]] = {
            "number": self._number,
            "ordinal": self._ordinal,
            "digits": self._digits,
            "bare": self._bare,
            "letter": self._letter,
            "name": self.names,
        }
        budget.spend(10 * len(words))

    def whole(self, phrase: str) -> list[object]:
        """What all the words mean, as this kind of phrase."""
        end = len(self._words)
        while end and self._words[end - 1].meaning in (",", "overall", "does", "somewhere"):
            end -= 1
        return [value for value, after in self.read(phrase, 0) if after >= end]

    def read(self, phrase: str, at: int) -> list[Reading]:
        found = self._found.get((phrase, at))
        if found is None:
            if smallest := self._smallest.get(phrase):
                found = [reading for start in self._starts[at] for reading in smallest(start)]
            elif phrase == "crowd" and any(self._words[start].meaning == "a" for start in self._starts[at][:-1]):
                found = []  # "An odd horse" is one of them, and not all.
            else:
                readings: dict[Reading, Reading] = {}
                self._follow(PHRASES[phrase], at, {}, readings)
                found = list(readings.values())
            self._found[phrase, at] = found
        return found

    def _follow(self, node: Node, at: int, parts: dict[str, object], readings: dict[Reading, Reading]) -> None:
        self._budget.spend(1 + len(node.phrases) // 2 + 6 * len(node.meanings))
        for meaning in node.meanings:
            try:
                value = next((part for part in parts.values() if isinstance(part, Refusal)), None) or meaning(
                    self._lineup, **parts
                )
            except Refusal as refusal:
                value = refusal
            for each in value if isinstance(value, list) else [value]:
                if each is not None:
                    readings.setdefault((Refusal if isinstance(each, Refusal) else each, at), (each, at))
        if at == len(self._words):
            return
        if node.words:
            for start in self._starts[at]:
                word = self._words[start]
                for key in (word.meaning,) if word.meaning == word.spelling else (word.meaning, word.spelling):
                    for after in node.words.get(key, ()):
                        self._follow(after, start + 1, parts, readings)
        for phrase, steps in node.phrases.items():
            for value, end in self.read(phrase, at):
                for name, after in steps:
                    self._follow(after, end, {**parts, name: value}, readings)

    def _is_filler(self, at: int) -> bool:
        """`a` and `do` are fillers only before a word of the grammar. Elsewhere they may begin a name."""
        if self._words[at].meaning not in ("a", "does"):
            return self._words[at].meaning in FILLERS
        return self._known[at + 1] and self._words[at + 1].meaning not in (",", "and", "or", "then")

    def _number(self, at: int) -> Iterator[Reading]:
        if (value := self._words[at].cardinal) is not None:
            yield value if value <= _LARGEST_NUMBER else Illegal(f"{excerpt(str(value))} is out of range."), at + 1

    def _ordinal(self, at: int) -> Iterator[Reading]:
        if (value := self._words[at].ordinal) is not None:
            yield value if value <= _LARGEST_NUMBER else Illegal(f"{excerpt(str(value))} is out of range."), at + 1

    def _digits(self, at: int) -> Iterator[Reading]:
        word, size = self._words[at], self._lineup.size
        if (value := word.cardinal) is not None:
            problem = f"{excerpt(word.typed)} is out of range: a horse's number is from 1 to {size}."
            yield value if 1 <= value <= size else Illegal(problem), at + 1

    def _bare(self, at: int) -> Iterable[Reading]:
        word = self._words[at]
        if word.cardinal is not None and not word.spelling.isdecimal() and not self._loose:
            self.passed_a_name = True
            return ()
        return self._digits(at)

    def _letter(self, at: int) -> Iterator[Reading]:
        if len(letter := self._words[at].spelling) == 1 and "a" <= letter <= "z":
            yield letter, at + 1

    def names(self, at: int) -> list[Reading]:
        if at not in self._names:
            self._names[at] = self._named(at) if self._lineup.names else []
        return self._names[at]

    def _named(self, at: int) -> list[Reading]:
        """A whole name; or else the start of one, or one with a typo, which must not swallow the next word."""
        horses = {horse: [name] for horse, name in enumerate(self._lineup.names, 1)}
        names = [fold(name) for name in self._lineup.names]
        whole: list[Reading] = []
        begun: list[Reading] = []
        rough: list[Reading] = []
        fewest = 3
        for end in range(at + 1, min(at + _LONGEST_NAME, len(self._words)) + 1):
            text = as_typed(self._words[at:end])
            typed, ordinary = fold(text), all(self._known[at:end])
            self._budget.spend(8)
            typos = min(OSA.distance(name[: len(typed) + 2], typed, score_cutoff=4) for name in names)
            if self._words[end - 1].meaning == "," or typos > 4:
                break
            starts = any(name.startswith(typed) for name in names)
            typos = 0 if starts else min(OSA.distance(name, typed, score_cutoff=2) for name in names)
            if text.isdecimal() or (not starts and (ordinary or typos >= fewest)):
                continue
            if ordinary and typed not in names and not self._may_begin_a_name(text):
                self.passed_a_name = True
                continue
            self._budget.spend(30)
            try:
                reading: Reading = pick(text, horses, "horse"), end
            except Ambiguous as doubt:
                reading = doubt, end
            except Unreadable:
                continue
            if typed in names:
                whole = [reading]
            elif starts:
                begun = [reading, *begun * self._known[end - 1]]
            else:
                rough, fewest = [reading], typos
        return whole or rough + begun

    def _may_begin_a_name(self, text: str) -> bool:
        first_words = (fold(name.split()[0]) for name in self._lineup.names)
        loosely = self._loose and text != "it" and fold(text) not in NUMBER_WORDS
        return loosely or fold(text) == "a" or fold(text) in first_words
