"""The search for a player's best alpha and beta hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from operator import getitem

from engines.whims_of_a_goddess.boards import DOUBLE, Board, Sent, Slot
from engines.whims_of_a_goddess.model import Split
from engines.whims_of_a_goddess.packing import PACKED, points

CLASH = float("-inf")
"""What a pentagram is worth if one card goes to both alpha and beta."""


@dataclass(frozen=True)
class Found:
    split: Split
    proved: bool


def _joined(hands: Iterable[Sequence[int]], slots: Sequence[Slot]) -> list[list[int]]:
    """Each hand with each slot added. A hand is all that it could be, which is one thing unless it holds a secret."""
    choices = [[PACKED[card] for card in slot.could_be] for slot in slots]
    return [[held + card for held in hand for card in cards] for hand in hands for cards in choices]


def _mean(hand: Sequence[int]) -> float:
    return sum(map(points, hand)) / len(hand)


def _kept(seat: int, board: Board) -> list[list[float]]:
    """What the pentagram's own hand is worth, by which two of the seat's slots are sent away."""
    slots = board.slots_of(seat)
    worth = [[CLASH] * len(slots) for _ in slots]
    for one, other in combinations(range(len(slots)), 2):
        kept = (slot.could_be for place, slot in enumerate(slots) if place not in (one, other))
        hand = [sum(map(PACKED.__getitem__, cards)) for cards in product(*kept)]
        worth[one][other] = worth[other][one] = _mean(hand) * (DOUBLE if board.owner == seat else 1)
    return worth


def _split(seat: int, boards: Sequence[Board], sent: Iterable[tuple[int, int]]) -> Split:
    faces = (board.pentagram.faces_of(seat) for board in boards)
    return tuple(Sent(mine[alpha], mine[beta]) for mine, (alpha, beta) in zip(faces, sent, strict=True))


def _spare(kept: Sequence[Sequence[float]]) -> tuple[int, int]:
    return max(combinations(range(len(kept)), 2), key=lambda sent: kept[sent[0]][sent[1]])


def leftovers(seat: int, boards: Sequence[Board]) -> Split:
    """Keeps the best hand in each pentagram, and gives no thought to alpha and beta."""
    return _split(seat, boards, (_spare(_kept(seat, board)) for board in boards))


def best_split(seat: int, boards: Sequence[Board], most_pairs: int) -> Found:
    """The split with the highest total, where a secret card counts as the mean of what it could be.

    Alpha and beta are drawn from the same 7⁵ hands. Those are tried in pairs, best first, and a pair is passed over
    if it could not win even with the most that its alpha leaves in each pentagram. The result is proved unless more
    than `most_pairs` pairs had to be tried.
    """
    kept, hands = [_kept(seat, board) for board in boards], [[0]]
    for board in boards:
        hands = _joined(hands, board.slots_of(seat))
    picks = product(*(range(len(table)) for table in kept))
    ranked = sorted(zip((DOUBLE * _mean(hand) for hand in hands), picks, strict=True), key=lambda hand: -hand[0])
    most_left = [[max(row) for row in table] for table in kept]
    ceiling = sum(map(max, most_left))
    best, sent = CLASH, [_spare(table) for table in kept]
    for place, (alpha_worth, alpha) in enumerate(ranked):
        if 2 * alpha_worth + ceiling <= best:
            break
        rows, reach = [*map(getitem, kept, alpha)], alpha_worth + sum(map(getitem, most_left, alpha))
        for later in range(place + 1, len(ranked)):
            beta_worth, beta = ranked[later]
            if reach + beta_worth <= best:
                break
            if (most_pairs := most_pairs - 1) < 0:
                return Found(_split(seat, boards, sent), proved=False)
            if (total := alpha_worth + beta_worth + sum(map(getitem, rows, beta))) > best:
                best, sent = total, [*zip(alpha, beta, strict=True)]
    return Found(_split(seat, boards, sent), proved=True)
