"""The horses in a race, and the groups of them that a clue can speak of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Self

from dealer_data.horse_names import HORSE_NAMES

from engines.core.dice import Dice
from engines.core.errors import Illegal
from engines.core.names import fold
from engines.core.text.english import NUMBER_WORDS

LARGEST_FIELD = 14


@dataclass(frozen=True)
class Group:
    trait: str
    """What follows "horses with", such as "an odd number"."""
    horses: frozenset[int]


@dataclass(frozen=True)
class Lineup:
    size: int
    names: tuple[str, ...] = ()
    """Horse 1's name first. Horses need not have names."""

    @classmethod
    def draw(cls, size: int, dice: Dice) -> Self:
        """Shipped names, each with a different first letter, so that one letter is enough to name a horse."""
        by_initial = {name[0]: name for name in dice.shuffled(HORSE_NAMES)}
        return cls(size, tuple(dice.sample(by_initial.values(), size)))

    @property
    def horses(self) -> range:
        return range(1, self.size + 1)

    def alphabetical(self) -> tuple[int, ...]:
        self._require_names()
        return tuple(sorted(self.horses, key=lambda horse: fold(self.names[horse - 1])))

    def with_parity(self, odd: bool) -> Group:
        return Group("an odd number" if odd else "an even number", frozenset(self.horses[not odd :: 2]))

    def numbered(self, first: int, last: int) -> Group:
        if first >= last:
            raise Illegal(f"`{first} to {last}` must go from a lower number to a higher one.")
        return Group(f"a number from {first} to {last}", frozenset(range(first, last + 1)))

    def with_words(self, count: int) -> Group:
        return self.named(f"a {NUMBER_WORDS[count]}-word name", lambda name: len(name.split()) == count)

    def with_letter(self, letter: str) -> Group:
        return self.named(f"a name containing {letter.upper()}", lambda name: letter.lower() in fold(name))

    @cached_property
    def groups(self) -> list[list[Group]]:
        """The groups worth a clue, sorted into families."""
        families = [
            [self.with_parity(odd) for odd in (True, False)],
            [self.numbered(first, last) for first in self.horses for last in self.horses[first + 1 : first + 4]],
        ]
        if self.names:
            families.append([self.with_words(count) for count in (1, 2, 3)])
            families.append([self.with_letter(letter) for letter in ascii_uppercase])
        most = (self.size + 1) // 2 + 1
        worthwhile = [[group for group in family if 2 <= len(group.horses) <= most] for family in families]
        return [family for family in worthwhile if family]

    def named(self, trait: str, fits: Callable[[str], bool]) -> Group:
        self._require_names()
        return Group(trait, frozenset(horse for horse, name in enumerate(self.names, 1) if fits(name)))

    def _require_names(self) -> None:
        if not self.names:
            raise Illegal("That clue is about names, and these horses have none.")
