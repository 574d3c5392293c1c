"""Clues that name their horses."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from engines.core.dice import Dice
from engines.core.parts.clues.clue import Clue, Order, place, require_count, require_different
from engines.core.parts.clues.grid import EVEN, ODD, Bits, Grid, bits, block, places_of, row, span
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.narrowing import adding_up, rising
from engines.core.text.english import listing, ordinal, plural


@dataclass(frozen=True)
class _OneHorse(Clue):
    horse: int

    @abstractmethod
    def allowed(self, size: int) -> Bits: ...

    def holds(self, order: Order) -> bool:
        return bool(self.allowed(len(order)) >> place(order, self.horse) & 1)

    def strike(self, grid: Grid, size: int) -> Grid:
        return row(self.horse, ~self.allowed(size))

    def concerns(self) -> Grid:
        return 0


@dataclass(frozen=True)
class At(_OneHorse):
    place: int

    example = "3 is 5th"

    def __str__(self) -> str:
        return f"Horse {self.horse} finishes {ordinal(self.place)}."

    def allowed(self, size: int) -> Bits:
        return 1 << self.place

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        horse = dice.choice(order)
        return cls(horse, place(order, horse))


@dataclass(frozen=True)
class NotAt(_OneHorse):
    place: int

    example = "3 is not 5th"

    def __str__(self) -> str:
        return f"Horse {self.horse} does not finish {ordinal(self.place)}."

    def allowed(self, size: int) -> Bits:
        return ~(1 << self.place)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        horse, other = _some(order, 2, dice)
        return cls(horse, place(order, other))


@dataclass(frozen=True)
class InTop(_OneHorse):
    count: int

    example = "3 in top 4"

    def __str__(self) -> str:
        return f"Horse {self.horse} finishes in the top {self.count}."

    def allowed(self, size: int) -> Bits:
        return span(1, self.count)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        count = dice.between(2, max(2, len(order) // 2))
        return cls(dice.choice(order[:count]), count)


@dataclass(frozen=True)
class InBottom(_OneHorse):
    count: int

    example = "3 in bottom 4"

    def __str__(self) -> str:
        return f"Horse {self.horse} finishes in the bottom {self.count}."

    def allowed(self, size: int) -> Bits:
        return span(size - self.count + 1, size)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        count = dice.between(2, max(2, len(order) // 2))
        return cls(dice.choice(order[-count:]), count)


@dataclass(frozen=True)
class Parity(_OneHorse):
    odd: bool

    example = "3 places odd"

    def __str__(self) -> str:
        return f"Horse {self.horse} finishes in an {'odd' if self.odd else 'even'} place."

    def allowed(self, size: int) -> Bits:
        return ODD if self.odd else EVEN

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        horse = dice.choice(order)
        return cls(horse, place(order, horse) % 2 == 1)


class _SeveralHorses(Clue):
    @abstractmethod
    def named(self) -> Sequence[int]: ...

    @abstractmethod
    def narrow(self, options: Sequence[Bits], size: int) -> Sequence[Bits]:
        """Given the places open to each named horse, those that the clue leaves them."""

    def __post_init__(self) -> None:
        require_different(*self.named())

    def strike(self, grid: Grid, size: int) -> Grid:
        horses = self.named()
        left = self.narrow([places_of(grid, horse) for horse in horses], size)
        return sum(row(horse, ~places) for horse, places in zip(horses, left, strict=True))

    def concerns(self) -> Grid:
        return block(bits(self.named()))


@dataclass(frozen=True)
class Beats(_SeveralHorses):
    winner: int
    loser: int

    example = "3 beats 8"

    def __str__(self) -> str:
        return f"Horse {self.winner} beats Horse {self.loser}."

    def holds(self, order: Order) -> bool:
        return order.index(self.winner) < order.index(self.loser)

    def named(self) -> Sequence[int]:
        return self.winner, self.loser

    def narrow(self, options: Sequence[Bits], size: int) -> Sequence[Bits]:
        return rising(options)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        return cls(*_some(order, 2, dice))


@dataclass(frozen=True)
class BeatsBy(_SeveralHorses):
    winner: int
    loser: int
    gap: int

    example = "3 beats 8 by 2"

    def __str__(self) -> str:
        return f"Horse {self.winner} beats Horse {self.loser} by exactly {plural(self.gap, 'place')}."

    def holds(self, order: Order) -> bool:
        return order.index(self.loser) - order.index(self.winner) == self.gap

    def named(self) -> Sequence[int]:
        return self.winner, self.loser

    def narrow(self, options: Sequence[Bits], size: int) -> Sequence[Bits]:
        return options[1] >> self.gap, options[0] << self.gap

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        winner, loser = _some(order, 2, dice)
        return cls(winner, loser, order.index(loser) - order.index(winner))


@dataclass(frozen=True)
class Apart(_SeveralHorses):
    pair: frozenset[int]
    gap: int

    example = "3 and 8 are 4 apart"

    def __post_init__(self) -> None:
        require_count(self.pair, 2, 2, "apart")

    def __str__(self) -> str:
        return f"{_horses(sorted(self.pair))} finish exactly {plural(self.gap, 'place')} apart."

    def holds(self, order: Order) -> bool:
        one, other = self.pair
        return abs(order.index(one) - order.index(other)) == self.gap

    def named(self) -> Sequence[int]:
        return tuple(self.pair)

    def narrow(self, options: Sequence[Bits], size: int) -> Sequence[Bits]:
        return [other >> self.gap | other << self.gap for other in reversed(options)]

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        one, other = _some(order, 2, dice)
        return cls(frozenset((one, other)), order.index(other) - order.index(one))


@dataclass(frozen=True)
class Between(_SeveralHorses):
    middle: int
    ends: frozenset[int]

    example = "5 between 3 and 8"

    def __post_init__(self) -> None:
        require_count(self.ends, 2, 2, "between")
        super().__post_init__()

    def __str__(self) -> str:
        return f"Horse {self.middle} finishes somewhere between {_horses(sorted(self.ends))}."

    def holds(self, order: Order) -> bool:
        one, middle, other = map(order.index, self.named())
        return one < middle < other or other < middle < one

    def named(self) -> Sequence[int]:
        one, other = self.ends
        return one, self.middle, other

    def narrow(self, options: Sequence[Bits], size: int) -> Sequence[Bits]:
        return [one | other for one, other in zip(rising(options), rising(options[::-1])[::-1], strict=True)]

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        one, middle, other = _some(order, 3, dice)
        return cls(middle, frozenset((one, other)))


@dataclass(frozen=True)
class InOrder(_SeveralHorses):
    horses: tuple[int, ...]

    example = "order 3, 8, 1"

    def __post_init__(self) -> None:
        require_count(self.horses, 3, 6, "order")

    def __str__(self) -> str:
        return f"{_horses(self.horses)} finish in that order, with or without gaps."

    def holds(self, order: Order) -> bool:
        return all(one < other for one, other in pairwise(map(order.index, self.horses)))

    def named(self) -> Sequence[int]:
        return self.horses

    def narrow(self, options: Sequence[Bits], size: int) -> Sequence[Bits]:
        return rising(options)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        return cls(_some(order, dice.between(3, min(6, max(3, len(order) // 2))), dice))


@dataclass(frozen=True)
class PlacesSum(_SeveralHorses):
    horses: frozenset[int]
    total: int

    example = "places of 3, 8 sum to 13"

    def __post_init__(self) -> None:
        require_count(self.horses, 2, 4, "places of")

    def __str__(self) -> str:
        return f"The places of {_horses(sorted(self.horses))} add up to {self.total}."

    def holds(self, order: Order) -> bool:
        return sum(map(order.index, self.horses)) + len(self.horses) == self.total

    def named(self) -> Sequence[int]:
        return tuple(self.horses)

    def narrow(self, options: Sequence[Bits], size: int) -> Sequence[Bits]:
        return adding_up(options, self.total, size)

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self:
        horses = _some(order, dice.choice((2, 2, 3)), dice)
        return cls(frozenset(horses), sum(place(order, horse) for horse in horses))


def _some(order: Order, count: int, dice: Dice) -> tuple[int, ...]:
    """Different horses, in the order that they finish."""
    left = list(order)
    return tuple(sorted((left.pop(dice.below(len(left))) for _ in range(count)), key=order.index))


def _horses(horses: Iterable[int]) -> str:
    return f"Horses {listing(horses)}"
