"""Clues about stretches of the finish, groups of horses and the whole field."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from engines.core.dice import Dice
from engines.core.errors import Illegal
from engines.core.parts.clues.clue import Clue, Order, place, require_count
from engines.core.parts.clues.grid import (
    EVEN,
    EVERYTHING,
    ODD,
    Grid,
    bits,
    block,
    cells_of,
    column,
    horses_in,
    members,
    places_of,
    row,
    span,
)
from engines.core.parts.clues.lineup import LARGEST_FIELD, Group, Lineup
from engines.core.parts.clues.narrowing import adding_up, rising
from engines.core.text.english import listing, ordinal, plural

_OWN_PLACES = cells_of(range(1, LARGEST_FIELD + 1))


@dataclass(frozen=True)
class NumbersSum(Clue):
    places: frozenset[int]
    total: int

    example = "numbers in 1st, 2nd, 3rd sum to 12"

    def __post_init__(self) -> None:
        require_count(self.places, 2, LARGEST_FIELD, "numbers in", "places")

    def __str__(self) -> str:
        return f"The numbers of the horses in {listing(map(ordinal, sorted(self.places)))} add up to {self.total}."

    def holds(self, order: Order) -> bool:
        return sum(order[place - 1] for place in self.places) == self.total

    def strike(self, grid: Grid, size: int) -> Grid:
        left = adding_up([horses_in(grid, place) for place in self.places], self.total, size)
        return sum(column(place, ~horses) for place, horses in zip(self.places, left, strict=True))

    def concerns(self) -> Grid:
        return block(EVERYTHING, bits(self.places))

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        count = dice.choice((2, 2, 3))
        first = dice.between(1, len(order) - count + 1)
        places = dice.sample(lineup.horses, count) if dice.chance(1, 2) else range(first, first + count)
        return cls(frozenset(places), sum(order[place - 1] for place in places))


@dataclass(frozen=True)
class Matching(Clue):
    count: int

    example = "exactly 2 match their place"

    def __str__(self) -> str:
        if self.count > 1:
            return f"Exactly {self.count} horses finish in the place that matches their own number."
        return f"{'Exactly 1' if self.count else 'No'} horse finishes in the place that matches its own number."

    def holds(self, order: Order) -> bool:
        return sum(horse == place for place, horse in enumerate(order, 1)) == self.count

    def strike(self, grid: Grid, size: int) -> Grid:
        possible = [horse for horse in range(1, size + 1) if places_of(grid, horse) >> horse & 1]
        certain = [horse for horse in possible if places_of(grid, horse) == 1 << horse]
        if not len(certain) <= self.count <= len(possible):
            return EVERYTHING
        if len(certain) == self.count:
            return _OWN_PLACES & ~block(bits(certain))
        return block(bits(possible)) & ~_OWN_PLACES if len(possible) == self.count else 0

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        return cls(sum(horse == place for place, horse in enumerate(order, 1)))


@dataclass(frozen=True)
class NearOwnNumber(Clue):
    gap: int

    example = "every horse within 6 of its number"

    def __str__(self) -> str:
        return f"Every horse finishes within {plural(self.gap, 'place')} of its own number."

    def holds(self, order: Order) -> bool:
        return all(abs(horse - place) <= self.gap for place, horse in enumerate(order, 1))

    def strike(self, grid: Grid, size: int) -> Grid:
        return sum(row(horse, ~span(horse - self.gap, horse + self.gap)) for horse in range(1, size + 1))

    def concerns(self) -> Grid:
        return 0

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        gap = max(abs(horse - place) for place, horse in enumerate(order, 1))
        return cls(gap) if 0 < gap <= len(order) * 2 // 3 else None


@dataclass(frozen=True)
class _Stretch(Clue):
    first: int
    last: int

    def __post_init__(self) -> None:
        if self.first >= self.last:
            raise Illegal(f"`{self.stretch}` must go from a better place to a worse one.")

    @property
    def stretch(self) -> str:
        return f"{ordinal(self.first)} to {ordinal(self.last)}"


@dataclass(frozen=True)
class _Sorted(_Stretch):
    @abstractmethod
    def ranking(self, size: int) -> Sequence[int]:
        """Every horse, in the order that the stretch keeps to."""

    def holds(self, order: Order) -> bool:
        ranks = map(self.ranking(len(order)).index, order[self.first - 1 : self.last])
        return all(one < other for one, other in pairwise(ranks))

    def strike(self, grid: Grid, size: int) -> Grid:
        ranking, places = self.ranking(size), range(self.first, self.last + 1)
        rank = {horse: 2 << index for index, horse in enumerate(ranking)}
        options = [sum(map(rank.__getitem__, members(horses_in(grid, place)))) for place in places]
        return sum(
            row(ranking[lost - 1], 1 << place)
            for place, before, after in zip(places, options, rising(options), strict=True)
            for lost in members(before & ~after)
        )

    def concerns(self) -> Grid:
        return block(EVERYTHING, span(self.first, self.last))


@dataclass(frozen=True)
class NumbersRun(_Sorted):
    rise: bool

    example = "numbers rise from 4th to 7th"

    def __str__(self) -> str:
        return f"From {self.stretch}, the horses' numbers {'rise' if self.rise else 'fall'}."

    def ranking(self, size: int) -> Sequence[int]:
        return range(1, size + 1) if self.rise else range(size, 0, -1)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        rise = dice.chance(1, 2)
        runs = _runs([(one < other) == rise for one, other in pairwise(order)], 2)
        return next((cls(first, last + 1, rise) for first, last in dice.shuffled(runs)), None)


@dataclass(frozen=True)
class Alphabetical(_Sorted):
    alphabet: tuple[int, ...]

    example = "alphabetical from 4th to 7th"

    def __str__(self) -> str:
        return f"From {self.stretch}, the horses' names are in alphabetical order."

    def ranking(self, size: int) -> Sequence[int]:
        return self.alphabet

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        if not lineup.names:
            return None
        alphabet = lineup.alphabetical()
        runs = _runs([one < other for one, other in pairwise(map(alphabet.index, order))], 2)
        return next((cls(first, last + 1, alphabet) for first, last in dice.shuffled(runs)), None)


@dataclass(frozen=True)
class StretchHas(_Stretch):
    group: Group

    example = "4th to 7th have an odd number"

    def __str__(self) -> str:
        return f"Every horse from {self.stretch} has {self.group.trait}."

    def holds(self, order: Order) -> bool:
        return self.group.horses.issuperset(order[self.first - 1 : self.last])

    def strike(self, grid: Grid, size: int) -> Grid:
        return block(~bits(self.group.horses), span(self.first, self.last))

    def concerns(self) -> Grid:
        return 0

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        for group in _family(lineup, dice):
            if runs := _runs([horse in group.horses for horse in order], 3):
                return cls(*dice.choice(runs), group)
        return None


@dataclass(frozen=True)
class GroupWithin(_Stretch):
    group: Group

    example = "every one-word name is 2nd to 6th"

    def __str__(self) -> str:
        return f"Every horse with {self.group.trait} finishes somewhere from {self.stretch}."

    def holds(self, order: Order) -> bool:
        return self.group.horses.issubset(order[self.first - 1 : self.last])

    def strike(self, grid: Grid, size: int) -> Grid:
        return block(bits(self.group.horses), ~span(self.first, self.last))

    def concerns(self) -> Grid:
        return 0

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        for group in _family(lineup, dice):
            places = [place(order, horse) for horse in group.horses]
            if max(places) - min(places) < len(order) * 2 // 3:
                return cls(min(places), max(places), group)
        return None


@dataclass(frozen=True)
class GroupParity(Clue):
    group: Group
    odd: bool

    example = "every name containing K places even"

    def __str__(self) -> str:
        return f"Every horse with {self.group.trait} finishes in an {'odd' if self.odd else 'even'} place."

    def holds(self, order: Order) -> bool:
        return self.group.horses.issubset(order[not self.odd :: 2])

    def strike(self, grid: Grid, size: int) -> Grid:
        return block(bits(self.group.horses), EVEN if self.odd else ODD)

    def concerns(self) -> Grid:
        return 0

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        clues = (cls(group, odd) for group in _family(lineup, dice) for odd in (True, False))
        return next((clue for clue in clues if clue.holds(order)), None)


@dataclass(frozen=True)
class Scattered(Clue):
    group: Group

    example = "no two numbers 1 to 4 are adjacent"

    def __str__(self) -> str:
        return f"No two horses with {self.group.trait} finish next to each other."

    def holds(self, order: Order) -> bool:
        return not any(self.group.horses.issuperset(pair) for pair in pairwise(order))

    def strike(self, grid: Grid, size: int) -> Grid:
        group = bits(self.group.horses)
        outsiders = 0
        for horse in members(span(1, size) & ~group):
            outsiders |= places_of(grid, horse)
        held = span(1, size) & ~outsiders
        return block(group, held << 1 | held >> 1)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        clues = (cls(group) for group in _family(lineup, dice) if len(group.horses) > 2)
        return next((clue for clue in clues if clue.holds(order)), None)


def _family(lineup: Lineup, dice: Dice) -> list[Group]:
    """The groups of one family, starting from any of them."""
    family = dice.choice(lineup.groups)
    start = dice.below(len(family))
    return family[start:] + family[:start]


def _runs(flags: Sequence[bool], shortest: int) -> list[tuple[int, int]]:
    """The first and last position, from 1, of each unbroken run of true flags."""
    breaks = [0, *(index for index, flag in enumerate(flags, 1) if not flag), len(flags) + 1]
    return [(before + 1, after - 1) for before, after in pairwise(breaks) if after - before > shortest]
