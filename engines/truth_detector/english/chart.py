"""Finds every way to read a row of words, so that a sentence with two meanings is seen to have them.

A pattern has words, NAMES of other phrases, `(one|or another)`, `[what may be left out]`, and `!word` for a word that
must not come next. `#` stands for the figures in a word, and `<(` and `)>` are typed brackets. A pattern's action is
given each phrase's meaning and each word with a `#`. It returns a meaning, a list of meanings, or None for no sense.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from engines.core import Illegal

Action = Callable[..., object]
Pattern = tuple["str | tuple[Pattern, ...]", ...]
Reading = tuple[int, Any]
"""Where a phrase ends, and what it means."""

_RULES: dict[str, list[tuple[Pattern, Action]]] = defaultdict(list)
_ACTION_STEPS, _LIMIT_STEPS = 4, 100
"""Making a meaning, and making one so big that it breaks a limit, take as long as following so many words."""
_DEEPEST = 100
"""Phrases within phrases. It keeps well inside Python's limit on recursion."""


def rule(name: str, pattern: str, action: Action = lambda meaning: meaning) -> None:
    """Adds a way to say a phrase. It may begin with its own name, but not with another phrase that begins with it."""
    symbols = iter(re.findall(r"<\(|\)>|[\[\]()|]|[^\s\[\]()|]+", pattern))
    _RULES[name].append(((_choices(symbols),), action))


def fixed(name: str, meanings: Mapping[str, object]) -> None:
    """Adds patterns that each have a set meaning."""
    for pattern, meaning in meanings.items():
        rule(name, pattern, lambda meaning=meaning: meaning)


def _choices(symbols: Iterator[str]) -> tuple[Pattern, ...]:
    choices: list[Pattern] = [()]
    for symbol in symbols:
        if symbol in (")", "]"):
            break
        if symbol == "|":
            choices.append(())
        elif symbol in ("(", "["):
            choices[-1] += ((*_choices(symbols), *[()] * (symbol == "[")),)
        else:
            choices[-1] += ({"<(": "(", ")>": ")"}.get(symbol, symbol),)
    return tuple(choices)


@dataclass
class _Fork:
    """Where each of a phrase's patterns can go from here."""

    words: dict[str, "_Fork"] = field(default_factory=dict)
    phrases: dict[str, "_Fork"] = field(default_factory=dict)
    unless: dict[str, "_Fork"] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)


@cache
def _fork(rules: tuple[tuple[Pattern, Action], ...]) -> _Fork:
    fork, waiting = _Fork(), list(rules)
    after: dict[str, list[tuple[Pattern, Action]]] = defaultdict(list)
    for pattern, action in waiting:
        if not pattern:
            fork.actions.append(action)
        elif isinstance(pattern[0], str):
            after[pattern[0]].append((pattern[1:], action))
        else:
            waiting += [(choice + pattern[1:], action) for choice in pattern[0]]
    for symbol, rest in after.items():
        following = _fork(tuple(dict.fromkeys(rest)))
        if re.fullmatch(r"!\w+", symbol):
            fork.unless[symbol[1:]] = following
        else:
            (fork.phrases if symbol.isupper() else fork.words)[symbol] = following
    return fork


@cache
def _start(name: str) -> _Fork:
    return _fork(tuple(_RULES[name]))


@cache
def _first_words(name: str) -> frozenset[str]:
    forks, words = [_start(name)], set[str]()
    for fork in forks:
        forks += fork.unless.values()
        words.update(fork.words, *(_first_words(other) for other in fork.phrases if other != name))
    return frozenset(words)


@cache
def vocabulary() -> frozenset[str]:
    """Every word in a pattern. Working it out also builds all that a first reading would wait for."""

    def words(pattern: Pattern) -> Iterator[str]:
        for symbol in pattern:
            yield from [symbol] if isinstance(symbol, str) else (word for choice in symbol for word in words(choice))

    for name in _RULES:
        _first_words(name)
    return frozenset(word for rules in _RULES.values() for rule in rules for word in words(rule[0]) if word.islower())


class Tangled(Exception):
    """Reading has taken all the steps that it was allowed, or gone too deep."""


class Chart:
    """The phrases found in one row of words."""

    def __init__(self, words: Sequence[str], steps: float) -> None:
        self.steps = steps
        self.too_much: Illegal | None = None
        """The first limit that a meaning broke."""
        self.begin(words)

    def begin(self, words: Sequence[str]) -> None:
        """Turns to another row of words, with the steps that are left."""
        self.words, self._depth = [*words, ""], 0
        self._shapes = [re.sub("[0-9]+", "#", word) for word in self.words]
        self._found: dict[tuple[str, int], list[Reading]] = {}

    def whole(self, name: str) -> list[Any]:
        """The meanings of all the words as one phrase."""
        return [meaning for end, meaning in self.find(name, 0) if end == len(self.words) - 1]

    def find(self, name: str, at: int) -> list[Reading]:
        """The phrases of one kind that begin at a word."""
        first = _first_words(name)
        if self.words[at] not in first and self._shapes[at] not in first:
            return []
        if (name, at) not in self._found:
            start, found, grown = _start(name), dict[Reading, None](), 0
            self._depth += 1
            self._follow(start, at, (), found, but=name)
            while name in start.phrases and (fresh := list(found)[grown:]):
                grown = len(found)
                for end, meaning in fresh:
                    self._follow(start.phrases[name], end, (meaning,), found)
            self._found[name, at], self._depth = list(found), self._depth - 1
        return self._found[name, at]

    def _follow(
        self, fork: _Fork, at: int, parts: tuple[Hashable, ...], found: dict[Reading, None], but: str = ""
    ) -> None:
        self.steps -= 1 + _ACTION_STEPS * len(fork.actions)
        if self.steps < 0 or self._depth > _DEEPEST:
            raise Tangled
        for action in fork.actions:
            try:
                meanings = action(*parts)
            except Illegal as refusal:
                self.too_much, self.steps = self.too_much or refusal, self.steps - _LIMIT_STEPS
                continue
            for meaning in meanings if isinstance(meanings, list) else [meanings]:
                if meaning is not None:
                    found[at, meaning] = None
        word, shape = self.words[at], self._shapes[at]
        if word in fork.words:
            self._follow(fork.words[word], at + 1, parts, found)
        if shape != word and shape in fork.words:
            self._follow(fork.words[shape], at + 1, (*parts, word), found)
        for barred, following in fork.unless.items():
            if word != barred:
                self._follow(following, at, parts, found)
        for name, following in fork.phrases.items():
            for end, meaning in self.find(name, at) if name != but else ():
                self._follow(following, end, (*parts, meaning), found)
