"""Perfect play. It can take seconds, so no match calls it while a move is being stored.

A placement that leaves no loop loses to a call of impossible, and a wrong call loses to the completion. So only
placements that are part of some loop are searched, and those need no check that their sides match.
Sets of squares, of tiles and of loops are all held as the bits of an integer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from engines.monorail.loops import completions
from engines.monorail.track import COLUMNS, MOST_IN_A_TURN, ROWS, SHAPES, Square, Tile, Track

Placement = tuple[Tile, ...]
Choices = dict[int, list[tuple[int, int]]]
"""For each empty square, the tiles that some loop has there, each with those loops."""

_STRIDE = len(COLUMNS) + 1
"""The bits from one row to the next. The spare column keeps rows from wrapping."""
_LINES = sorted(
    {sum(1 << at * step for at in range(size + 1)) for size in range(MOST_IN_A_TURN) for step in (1, _STRIDE)},
    reverse=True,
)
"""The squares of each size and direction of placement, from the table's first square."""
MIRRORS = [(across, down) for across in (False, True) for down in (False, True)]


class _Position(NamedTuple):
    squares: int
    tiles: int
    """Those placed since the search began."""
    loops: int
    """Those that are still possible."""


def _bit(square: Square) -> int:
    return 1 << (square.row * _STRIDE + square.column)


def _beside(squares: int) -> int:
    return squares << 1 | squares >> 1 | squares << _STRIDE | squares >> _STRIDE


@cache
def _mirrored(tile: Tile, across: bool, down: bool) -> Tile:
    column, row = tile.square
    sides = set(tile.shape.translate(str.maketrans("EW" * across + "NS" * down, "WE" * across + "SN" * down)))
    square = Square(len(COLUMNS) - 1 - column if across else column, ROWS - 1 - row if down else row)
    return Tile(square, next(shape for shape in SHAPES if set(shape) == sides))


def mirrored(tiles: Iterable[Tile], mirror: tuple[bool, bool]) -> Placement:
    """Doing this twice gives the tiles back."""
    return tuple(sorted(_mirrored(tile, *mirror) for tile in tiles))


def up_to_symmetry(tiles: Iterable[Tile]) -> Placement:
    """The same value for a position and its mirror images."""
    tiles = list(tiles)
    return min(mirrored(tiles, mirror) for mirror in MIRRORS)


class Solver:
    """Judges one position."""

    def __init__(self, track: Track) -> None:
        loops = sorted(completions(track), key=len)
        self.completions = len(loops)
        self._laid = [Tile(*entry) for entry in track.items()]
        self._start = _Position(sum(map(_bit, track)), 0, (1 << len(loops)) - 1)
        self._lost: dict[int, bool] = {}
        self._unfilled = [sum(_bit(tile.square) for tile in loop) for loop in loops]
        """The squares that each loop has yet to fill."""
        self._needing: dict[int, int] = defaultdict(int)
        """The loops that need this many more tiles."""
        holding: dict[Tile, int] = defaultdict(int)
        for number, loop in enumerate(loops):
            self._needing[len(loop)] |= 1 << number
            for tile in loop:
                holding[tile] |= 1 << number
        self._tiles = sorted(holding)
        self._choices: Choices = {}
        for number, tile in enumerate(self._tiles):
            self._choices.setdefault(_bit(tile.square), []).append((1 << number, holding[tile]))

    def placements(self) -> list[Placement]:
        """Those that keep a loop possible."""
        return [self._placement(after) for after in _moves(self._start, self._choices)]

    def closing_placement(self) -> Placement | None:
        closing = filter(self._is_closed, _moves(self._start, self._choices))
        return next(map(self._placement, closing), None)

    def winning_placements(self) -> Iterator[Placement]:
        """Any that close the loop come first."""
        verdicts: dict[Placement, bool] = {}
        for after in sorted(_moves(self._start, self._choices), key=self._is_closed, reverse=True):
            placement = self._placement(after)
            alike = up_to_symmetry([*self._laid, *placement])
            if alike not in verdicts:
                verdicts[alike] = self._is_closed(after) or self._is_lost(after, self._choices)
            self._lost[after.tiles] = verdicts[alike]
            if verdicts[alike]:
                yield placement

    def hardest_placement(self, budget: int) -> Placement:
        """In a lost position, the one that leaves the smallest share of winning replies among those that keep a loop.

        One that lets the loop be closed at once is the last resort. It tries those with the most replies first, and
        settles for the best so far when it has judged `budget` replies.
        """
        options = []
        for after in _moves(self._start, self._choices):
            choices = _narrowed(self._choices, after)
            options.append((after, choices, _moves(after, choices)))
        options = [option for option in options if not any(map(self._is_closed, option[2]))] or options
        options.sort(key=lambda option: -len(option[2]))
        hardest, least = options[0][0], Fraction(2)
        for after, choices, replies in options:
            # Some reply always wins, so one with few replies cannot do better.
            wins, too_many = 0, least * len(replies)
            for reply in replies:
                if max(wins, 1) >= too_many or (budget := budget - 1) < 0:
                    break
                wins += self._is_closed(reply) or self._is_lost(reply, choices)
            else:
                if wins < too_many:
                    hardest, least = after, Fraction(wins, len(replies))
        return self._placement(hardest)

    def _placement(self, position: _Position) -> Placement:
        return tuple(tile for number, tile in enumerate(self._tiles) if position.tiles >> number & 1)

    def _is_closed(self, position: _Position) -> bool:
        return bool(position.loops & self._needing[position.tiles.bit_count()])

    def _is_lost(self, position: _Position, earlier: Choices) -> bool:
        """Whether the player to move loses, in a position whose loop is not closed."""
        squares, tiles, loops = position
        if loops.bit_count() == 1:
            empty = self._unfilled[loops.bit_length() - 1] & ~squares
            return _last_loop_is_lost(empty, empty & _beside(squares))
        if tiles not in self._lost:
            choices = _narrowed(earlier, position)
            moves = _moves(position, choices)
            self._lost[tiles] = not (
                any(self._lost.get(after.tiles) or self._is_closed(after) for after in moves)
                or any(self._is_lost(after, choices) for after in moves)
            )
        return self._lost[tiles]


def _narrowed(earlier: Choices, position: _Position) -> Choices:
    squares, _, loops = position
    return {
        square: kept
        for square, held in earlier.items()
        if not square & squares and (kept := [(tile, both) for tile, its in held if (both := its & loops)])
    }


def _moves(position: _Position, choices: Choices) -> list[_Position]:
    """Where each placement leads. Those that leave the fewest loops come first, being the quickest to judge."""
    taken, touching = position.squares, _beside(position.squares)
    moves = []
    for first, singles in choices.items():
        if first & touching:
            moves += [_Position(taken | first, position.tiles | tile, loops) for tile, loops in singles]
        for step in (1, _STRIDE):
            if not (first | first << step | first << 2 * step) & touching:
                continue
            runs, last, squares = singles, first, first
            for _ in range(MOST_IN_A_TURN - 1):
                if (last := last << step) not in choices:
                    break
                squares |= last
                runs = [
                    (run | tile, both) for run, loops in runs for tile, its in choices[last] if (both := loops & its)
                ]
                if squares & touching:
                    moves += [_Position(taken | squares, position.tiles | run, loops) for run, loops in runs]
    return sorted(moves, key=lambda after: (after.loops.bit_count(), -after.tiles.bit_count()))


@lru_cache(maxsize=1 << 18)
def _last_loop_is_lost(empty: int, touching: int) -> bool:
    """With one loop left only its empty squares matter, and many loops come down to the same ones."""
    unseen = empty
    while first := unseen & -unseen:
        unseen ^= first
        for run in (line * first for line in _LINES):
            left = empty ^ run
            if run & empty == run and run & touching and _last_loop_is_lost(left, left & (touching | _beside(run))):
                return False
    return True
