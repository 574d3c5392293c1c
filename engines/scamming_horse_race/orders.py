"""Sets of finishing orders, each held as one integer with a bit for every one of the 40,320."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, permutations
from math import factorial

from engines.core.parts.clues import Clue, Order
from engines.core.parts.clues.about_field import GroupParity, GroupWithin, NumbersSum
from engines.core.parts.clues.about_horses import (
    Apart,
    At,
    Beats,
    BeatsBy,
    Between,
    InBottom,
    InOrder,
    InTop,
    NotAt,
    Parity,
    PlacesSum,
)
from engines.scamming_horse_race.race import HORSES

Orders = int
EVERY_ORDER: Orders = (1 << factorial(len(HORSES))) - 1
PLACES = HORSES
MOST_NAMED = 4


@cache
def _cells() -> dict[tuple[int, int], Orders]:
    """For each horse and place, the orders that put it there."""
    listed = bytes(chain.from_iterable(permutations(HORSES)))
    digits = {horse: bytes(b"01"[byte == horse] for byte in range(256)) for horse in HORSES}
    return {
        (horse, place): int(listed[place - 1 :: len(HORSES)].translate(digits[horse]), 2)
        for horse in HORSES
        for place in PLACES
    }


def led_by(winner: int, runner_up: int) -> Orders:
    return _cells()[winner, 1] & _cells()[runner_up, 2]


def in_top_two(horse: int) -> Orders:
    return _cells()[horse, 1] | _cells()[horse, 2]


@cache
def top_pairs() -> dict[frozenset[int], Orders]:
    return {frozenset(pair): in_top_two(pair[0]) & in_top_two(pair[1]) for pair in combinations(HORSES, 2)}


def fitting(clue: Clue) -> Orders | None:
    """Tries only the ways to place what the clue speaks of. None for a clue that speaks of too much."""
    match clue:
        case At() | NotAt() | InTop() | InBottom() | Parity():
            ways = _placings([clue.horse])
        case Beats() | BeatsBy() | Apart() | Between() | InOrder() | PlacesSum():
            ways = _placings(clue.named())
        case GroupWithin() | GroupParity() if len(clue.group.horses) <= MOST_NAMED:
            ways = _placings(sorted(clue.group.horses))
        case NumbersSum():
            ways = (tuple(zip(horses, clue.places, strict=True)) for horses in permutations(HORSES, len(clue.places)))
        case _:
            return None
    cells, orders = _cells(), 0
    for way in ways:
        if clue.holds(_outline(way)):
            placed = EVERY_ORDER
            for cell in way:
                placed &= cells[cell]
            orders |= placed
    return orders


def _placings(horses: Sequence[int]) -> Iterator[tuple[tuple[int, int], ...]]:
    return (tuple(zip(horses, places, strict=True)) for places in permutations(PLACES, len(horses)))


def _outline(cells: Sequence[tuple[int, int]]) -> Order:
    """An order with these horses in these places, and 0 in the others."""
    order = [0] * len(HORSES)
    for horse, place in cells:
        order[place - 1] = horse
    return order
