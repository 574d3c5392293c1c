"""A solver's pencil marks: which horse can still take which place.

A grid is one integer with a bit for each cell, a row of 16 bits to a horse, so that whole rows and columns are handled
at once. A `Bits` is a set of places, or of horses, with bit 3 for 3rd place or horse 3.
"""

from collections.abc import Iterable, Sequence
from functools import cache

Grid = int
Bits = int

EVERYTHING: Grid = -1
ODD: Bits = 0xAAAA
EVEN: Bits = 0x5554
_ROW = 0xFFFF
_COLUMN = sum(1 << 16 * horse for horse in range(1, 15))


def bits(values: Iterable[int]) -> Bits:
    return sum(1 << value for value in values)


@cache
def members(values: Bits) -> tuple[int, ...]:
    return tuple(value for value in range(1, 15) if values >> value & 1)


def span(first: int, last: int) -> Bits:
    return (2 << last) - (1 << max(first, 1)) if first <= last else 0


def places_of(grid: Grid, horse: int) -> Bits:
    return grid >> 16 * horse & _ROW


def horses_in(grid: Grid, place: int) -> Bits:
    # Modulo 2**15 - 1, bit 16h is bit h, which packs the column together.
    return (grid >> place & _COLUMN) % 0x7FFF


def row(horse: int, places: Bits = _ROW) -> Grid:
    return (places & _ROW) << 16 * horse


def column(place: int, horses: Bits = _ROW) -> Grid:
    return _spread(horses & _ROW) << place


def block(horses: Bits, places: Bits = _ROW) -> Grid:
    """The cells of these horses in these places."""
    return _spread(horses & _ROW) * (places & _ROW)


@cache
def _spread(horses: Bits) -> Grid:
    return sum(1 << 16 * horse for horse in members(horses))


def blank(size: int) -> Grid:
    return block(span(1, size), span(1, size))


def cells_of(order: Sequence[int]) -> Grid:
    return sum(row(horse, 1 << place) for place, horse in enumerate(order, 1))


def order_of(grid: Grid, size: int) -> tuple[int, ...]:
    """The order in a grid that has one cell left in each place."""
    return tuple(horses_in(grid, place).bit_length() - 1 for place in range(1, size + 1))


def tidy(grid: Grid, size: int) -> Grid:
    """Crosses off what follows from one horse to a place and one place to a horse. A contradiction gives 0."""
    every_place = span(1, size)
    every_horse = _spread(every_place)
    guards = every_horse << 15
    while True:
        # Subtracting 1 from each row clears its lowest bit, and borrows the guard bit from an empty row.
        lowered = (grid | guards) - every_horse
        if lowered & guards != guards:
            return 0
        undecided = ((grid & lowered | guards) - every_horse & guards) >> 15
        placed = grid & ~(undecided * _ROW)
        taken, shared = _count_columns(placed)
        open_places, contested = _count_columns(grid)
        if shared or open_places != every_place:
            return 0
        after = grid & ~(undecided * taken)
        if only := after & undecided * (open_places & ~contested):
            claimants = ((only | guards) - every_horse & guards) >> 15
            if only & (only | guards) - every_horse:
                return 0
            after = after & ~(claimants * _ROW) | only
        if after == grid:
            return grid
        grid = after


def _count_columns(grid: Grid) -> tuple[Bits, Bits]:
    """The places with at least one cell, and those with at least two, by folding the grid in halves."""
    once, twice = grid, 0
    for shift in (128, 64, 32, 16):
        upper = once >> shift
        twice |= twice >> shift | once & upper
        once |= upper
    return once & _ROW, twice & _ROW
