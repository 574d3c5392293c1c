"""Where a strong player puts a round's two cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, permutations, product
from statistics import fmean

from engines.core import Dice
from engines.whims_of_a_goddess.boards import DOUBLE, Board, Placed, Placement, Sets
from engines.whims_of_a_goddess.cards import STAR, Card
from engines.whims_of_a_goddess.model import ROUNDS, SET_SIZE, View
from engines.whims_of_a_goddess.packing import PACKED, points
from engines.whims_of_a_goddess.pentagram import CENTRE

ECHO = 12
"""The points that a card adds to alpha or beta, roughly, for each other pentagram that gives its holder that value."""
LEAK = 1.5
"""The points that it is worth giving up to keep from a rival one card that matches another of theirs."""
SHARED_STAR = 30
"""Likewise, to keep the star off the centre, where it would treble a hand for everybody."""

Future = Sequence[Sequence[Card]]
"""The sets that are still to come."""


def _held(seat: int, board: Board) -> list[Card]:
    return [slot.card for slot in board.slots_of(seat) if slot.card]


def _echoes(seat: int, boards: Iterable[Board]) -> Counter[int]:
    """How many of these pentagrams give the seat each value."""
    return Counter(value for board in boards for value in {card.value for card in _held(seat, board)})


def _filled(held: Sequence[Card], room: int, future: Future) -> list[Card]:
    """A player's seven cards, if they take the ones that match a value or add a suit, and keep a face for the star."""
    cards, coming = list(held), list(future)
    while room > 1:
        values, suits = [card.value for card in cards], {card.suit for card in cards}
        # Sets come in order, so only as many can be looked past as there are other faces to put their cards on.
        in_reach = coming[: len(coming) - room + 2]
        _, place, card = max(
            (2 * values.count(card.value) + (card.suit not in suits), -place, card)
            for place, on_offer in enumerate(in_reach)
            for card in on_offer
        )
        cards, coming, room = [*cards, card], coming[1 - place :], room - 1
    return cards + [STAR] * room


def _worth(seven: Sequence[Card], echoes: Counter[int]) -> int:
    """The best hand that they leave in the owner's pentagram, with what the other two add to alpha and beta."""
    cards = [(PACKED[card], ECHO * echoes[card.value]) for card in seven]
    whole = sum(packed for packed, _ in cards)
    return max(
        DOUBLE * points(whole - one - other) + first + second
        for (one, first), (other, second) in combinations(cards, 2)
    )


def _future(view: View, dice: Dice) -> Future:
    cards = dice.sample(view.deck, 2 * SET_SIZE * (ROUNDS - view.round))
    return [cards[start : start + SET_SIZE] for start in range(0, len(cards), SET_SIZE)]


def best_placement(view: View, seat: int, sets: Sets, futures: int, dice: Dice) -> Placement:
    """Weighs what the seat can expect from its own pentagram against what each face hands to its rivals."""
    board = view.board_of(seat)
    others = [other for other in view.boards if other is not board]
    held, echoes, empty = _held(seat, board), _echoes(seat, others), board.empty_faces
    mine = set(board.pentagram.faces_of(seat)) & set(empty)
    dealt = [_future(view, dice) for _ in range(futures if view.round < ROUNDS else 1)]
    # A match on this pentagram counts twice: it helps this hand, as well as alpha and beta.
    matches = {rival: _echoes(rival, (*view.boards, board)) for rival in view.players if rival != seat}

    @cache
    def expected(*taken: Card) -> float:
        return fmean(_worth(_filled([*held, *taken], len(mine) - len(taken), future), echoes) for future in dealt)

    @cache
    def leak(card: Card, face: str) -> float:
        return LEAK * sum(matches[rival][card.value] for rival in board.pentagram.feeds(face) if rival != seat)

    def merit(placed: tuple[Placed, Placed]) -> float:
        star_in_centre = mine - {face for _, face in placed} == {CENTRE}
        gain = expected(*(card for card, face in placed if face in mine))
        return gain - sum(leak(*each) for each in placed) - SHARED_STAR * star_in_centre

    choices = (
        (Placed(first, here), Placed(second, there))
        for (first, second), (here, there) in product(product(*sets), permutations(empty, 2))
    )
    best = max(choices, key=merit)
    return Placement(cards=best, secret=None if board.secret else _secret(board, best, view.round))


def _secret(board: Board, placed: Sequence[Placed], round: int) -> str | None:
    """The centre feeds every rival, so it is the face to hide. Failing that, the secret is spent in the last round."""
    face = max((face for _, face in placed), key=lambda face: len(set(board.pentagram.feeds(face)) - {board.owner}))
    return face if face == CENTRE or round == ROUNDS else None
