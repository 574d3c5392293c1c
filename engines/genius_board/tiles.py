"""The board and its tiles. A square and a tile are both known by their number."""

from collections.abc import Container
from functools import cache
from typing import Literal

from engines.core import Fact

SIDE = 16
NUMBERS = range(1, SIDE * SIDE + 1)
OPENING_TILES = {2: 15, 3: 13, 4: 12}
"""By the number of players."""

PAIRS = ((6, 9), (16, 91), (18, 81), (19, 61), (66, 99), (68, 89), (86, 98), (161, 191))
"""The two tiles of a pair look alike, and either can be played as either number."""
_PAIR_OF = {tile: pair for pair in PAIRS for tile in pair}

Duty = Literal["give", "exchange", "swap"]
"""Give a tile to an opponent, exchange one with the pool, or swap one with an opponent."""
DUTIES: dict[Duty, frozenset[int]] = {
    "give": frozenset({1, 16, 241, 256}),
    "exchange": frozenset(number for number in NUMBERS[1:] if all(number % factor for factor in range(2, number))),
    "swap": frozenset({*range(11, 100, 11), 111, 222}),
}
"""The numbers that bring each duty, in the order that the duties are done: corners, primes, repeated digits."""

Board = Container[int]
"""The squares that hold a tile."""
Face = tuple[int, ...]
"""The numbers that a tile can still be, lowest first."""


class Held(Fact):
    """A tile as its holder sees it."""

    face: Face
    fits: tuple[int, ...]
    """Those of its numbers whose squares are open."""


def duties(number: int) -> list[Duty]:
    return [duty for duty, numbers in DUTIES.items() if number in numbers]


def readings(tile: int) -> tuple[int, ...]:
    return _PAIR_OF.get(tile, (tile,))


def face(tile: int, board: Board) -> Face:
    return tuple(number for number in readings(tile) if number not in board)


def worth(tile: int, board: Board) -> int:
    return face(tile, board)[0]


@cache
def neighbours(square: int) -> tuple[int, ...]:
    """Rows do not wrap."""
    beside = [other for other in (square - 1, square + 1) if (other - 1) // SIDE == (square - 1) // SIDE]
    return tuple(other for other in (square - SIDE, *beside, square + SIDE) if other in NUMBERS)


def is_open(square: int, board: Board) -> bool:
    return square not in board and any(other in board for other in neighbours(square))


def held(tile: int, board: Board) -> Held:
    numbers = face(tile, board)
    return _held(numbers, tuple(number for number in numbers if is_open(number, board)))


@cache
def _held(face: Face, fits: tuple[int, ...]) -> Held:
    """Every view holds a whole rack of these, and there are only some hundreds."""
    return Held(face=face, fits=fits)
