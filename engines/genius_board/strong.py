"""A player who opens the way for its own tiles, keeps it shut for others, and sheds those that are furthest off.

It does not search. A decision floods the board at most 5 + 2 × (tiles in hand) times for each number that it could
play. `easy` plays whatever fits, and sheds its highest tile; `normal` and `hard` are the same.
Sets of squares are held as the bits of an integer.
"""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from engines.core import Dice
from engines.core.players import Decision, Player, Sight
from engines.genius_board.model import View
from engines.genius_board.tiles import NUMBERS, SIDE, Face, duties, neighbours

WAIT = (0, 1, 1.6, 2, 2.3, 2.5)
"""Roughly the turns that a tile costs, by how many tiles of other people's must be played before it fits."""
OPENING = 3
"""The cost of opening a square that an opponent is sure to hold."""
KEEPSAKES = {"give": 1.5, "exchange": 0.4, "swap": 0.2}
"""What a tile's duty is worth while it is still to come."""
CLOSE = 2
"""An opponent with so few tiles is about to win."""

_SQUARES = sum(1 << number for number in NUMBERS)
_HAS_LEFT = sum(1 << number for number in NUMBERS if number - 1 in neighbours(number))


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def _spread(squares: int) -> int:
    sideways = (squares << 1) & _HAS_LEFT | (squares & _HAS_LEFT) >> 1
    return (squares | sideways | squares << SIDE | squares >> SIDE) & _SQUARES


def _reach(board: int, hand: Sequence[Face]) -> Iterator[int]:
    """The squares that open with no help from others, then with the help of one tile, and so on."""
    mine = _bits(number for face in hand for number in face)
    for _ in WAIT[1:]:
        while fitting := _spread(board) & mine & ~board:
            board |= fitting
        yield (board := _spread(board))


def _waiting(board: int, hand: Sequence[Face]) -> float:
    reach = list(_reach(board, hand))
    tiles = (_bits(face) & ~board for face in hand)
    return sum(WAIT[sum(not tile & squares for squares in reach)] for tile in tiles)


def _stranger(board: int, hand: Sequence[Face]) -> float:
    """The wait to expect of an unseen tile."""
    unseen = _SQUARES & ~board & ~_bits(face[0] for face in hand)
    counts = [0, *((squares & unseen).bit_count() for squares in _reach(board, hand)), unseen.bit_count()]
    return fmean(WAIT, [counts[at + 1] - counts[at] for at in range(len(WAIT))]) if unseen else 0


def _without(hand: Sequence[Face], face: Face) -> list[Face]:
    rest = list(hand)
    rest.remove(face)
    return rest


def _points(view: View, number: int) -> float:
    """High tiles count against a loser, and in the long game they are all that counts."""
    return number / NUMBERS[-1] * (0.5 if view.rules.scoring else 0.01)


def _worst(view: View, board: int, hand: Sequence[Face]) -> Face:
    def relief(face: Face) -> float:
        keepsake = max(sum(KEEPSAKES[duty] for duty in duties(number)) for number in face)
        return _points(view, face[0]) - keepsake - _waiting(board, _without(hand, face))

    return max(hand, key=relief)


def _leader(view: View) -> int:
    """Of those with the fewest tiles, the one who moves soonest."""
    return min(view.opponents, key=lambda seat: (view.players[seat].tiles, (seat - view.mover) % len(view.players)))


def _merit(view: View, before: int, hand: Sequence[Face], number: int) -> float:
    board, rest = before | 1 << number, _without(hand, next(face for face in hand if number in face))
    if not rest:
        return float("inf")
    theirs = sum(view.players[seat].tiles for seat in view.opponents)
    opened = _spread(board) & ~_spread(before) & ~_bits(face[0] for face in rest)
    waiting, urgent = _waiting(board, rest), view.players[_leader(view)].tiles <= CLOSE
    merit = _points(view, number) - waiting - OPENING * opened.bit_count() * theirs / (theirs + view.pool)
    for duty in duties(number):
        if duty == "give":
            merit += float("inf") if len(rest) == 1 else 1 + urgent
        elif duty == "swap" or view.pool:
            kept = _without(rest, _worst(view, board, rest))
            gain = waiting - _waiting(board, kept) - _stranger(board, kept)
            merit += gain - KEEPSAKES[duty] + (duty == "swap" and urgent)
    return merit


class Strong(Player[View]):
    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view = sight.view
        if not view.mine:
            return None
        board, hand = _bits(view.board), [tile.face for tile in view.racks[view.mover]]
        if view.step not in ("move", "drawn"):
            whom = "the pool" if view.step == "exchange" else f"seat {_leader(view) + 1}"
            number = (max(hand) if sight.level == "easy" else _worst(view, board, hand))[0]
            return Decision(f"give {number} to {whom}" if view.step == "give" else f"swap {number} with {whom}")
        if not (numbers := dice.shuffled(view.playable)):
            return Decision("keep" if view.drawn else "draw" if view.pool else "pass")
        if sight.level != "easy" and len(numbers) > 1:
            numbers.sort(key=lambda number: -_merit(view, board, hand, number))
        return Decision(f"play {numbers[0]}")


PLAYER = Strong()
