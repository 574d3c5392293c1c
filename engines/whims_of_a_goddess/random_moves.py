"""Choices made by the dice: for whoever misses a deadline, and for computer players."""

from collections.abc import Sequence

from engines.core import Dice
from engines.whims_of_a_goddess.boards import Board, Placed, Placement, Sent, Sets
from engines.whims_of_a_goddess.cards import Card
from engines.whims_of_a_goddess.model import OFFERS, ROUNDS, SET_SIZE, Split, View
from engines.whims_of_a_goddess.notation import format_placement, format_ranking, format_sets, format_split


def sets(deck: Sequence[Card], dice: Dice) -> Sets:
    cards = dice.sample(deck, 2 * SET_SIZE)
    return tuple(cards[:SET_SIZE]), tuple(cards[SET_SIZE:])


def placement(board: Board, on_offer: Sets, dice: Dice) -> Placement:
    """It never spends the player's secret."""
    first, second = dice.sample(board.empty_faces, 2)
    return Placement(cards=(Placed(dice.choice(on_offer[0]), first), Placed(dice.choice(on_offer[1]), second)))


def placement_with_secret(board: Board, on_offer: Sets, dice: Dice) -> Placement:
    """Now and then, while the player still has it."""
    chosen = placement(board, on_offer, dice)
    return chosen.but(secret=dice.choice(chosen.cards).face) if not board.secret and dice.chance(1, ROUNDS) else chosen


def split(seat: int, boards: Sequence[Board], dice: Dice) -> Split:
    return tuple(Sent(*dice.sample(board.pentagram.faces_of(seat), 2)) for board in boards)


def random_move(view: View, dice: Dice) -> str | None:
    if view.me is None or (seat := view.me.seat) not in view.waiting:
        return None
    if view.stage == "tie":
        return format_ranking([seat for tie in view.ties for seat in dice.shuffled(tie)])
    if seat == view.goddess:
        return format_sets(sets(view.deck, dice))
    if view.stage == "pregame":
        return str(dice.between(1, OFFERS))
    if view.sets:
        return format_placement(placement_with_secret(view.board_of(seat), view.sets, dice))
    return format_split(split(seat, view.boards, dice))
