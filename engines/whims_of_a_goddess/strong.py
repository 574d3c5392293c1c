"""The strong player, and the strong goddess.

A placement weighs at most 990 moves, by 16 holdings played out in `FUTURES` deals. A split scores the 7⁵ hands that
alpha could be, and tries at most `MOST_PAIRS` pairs of them. The goddess only sorts the deck.
"""

from collections import Counter
from collections.abc import Sequence

from engines.core import Dice
from engines.core.players import Decision, Player, Sight
from engines.whims_of_a_goddess import placing, random_moves, splits
from engines.whims_of_a_goddess.boards import Sets
from engines.whims_of_a_goddess.cards import Card
from engines.whims_of_a_goddess.model import SET_SIZE, View
from engines.whims_of_a_goddess.notation import format_placement, format_ranking, format_sets, format_split
from engines.whims_of_a_goddess.pentagram import Pentagram

FUTURES = 16
MOST_PAIRS = 100_000


def overlap(seat: int, pentagram: Pentagram) -> int:
    """Least where the seat's faces are spread evenly among its rivals, so that none of them gets its hand too."""
    shared = Counter(rival for face in pentagram.faces_of(seat) for rival in pentagram.feeds(face) if rival != seat)
    return sum(faces**2 for faces in shared.values())


def level_sets(deck: Sequence[Card], dice: Dice) -> Sets:
    """Sets that keep the totals close, for the Blessing.

    The rounds need only 30 cards, so she holds back a whole suit, and then no hand can be trebled. Each set is the
    other three cards of one value, so every pentagram gets the same values.
    """
    cards = dice.shuffled(deck)
    withheld = Counter(card.suit for card in cards).most_common(1)[0][0]
    values = dice.shuffled(sorted({card.value for card in cards}))
    cards.sort(key=lambda card: (card.suit == withheld, values.index(card.value)))
    return tuple(cards[:SET_SIZE]), tuple(cards[SET_SIZE : 2 * SET_SIZE])


def favourites(view: View) -> list[int]:
    """Nothing is at stake for her in a tie, so she goes by the best hand, and then the next best."""
    hands = {sheet.seat: sorted(-hand.span[0] for hand in sheet.hands) for sheet in view.sheets}
    return [seat for tie in view.ties for seat in sorted(tie, key=hands.__getitem__)]


class Strong(Player[View]):
    """At `easy` a player looks at one deal and sends alpha and beta its leftovers. The goddess picks any sets."""

    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, seat, easy = sight.view, sight.seat, sight.level == "easy"
        if view.me is None or seat not in view.waiting:
            return None
        if view.stage == "tie":
            return Decision(format_ranking(favourites(view)))
        if seat == view.goddess:
            return Decision(format_sets((random_moves.sets if easy else level_sets)(view.deck, dice)))
        if view.stage == "pregame":
            overlaps = [overlap(seat, pentagram) for pentagram in view.me.offers]
            return Decision(str(overlaps.index(min(overlaps)) + 1))
        if view.sets:
            placement = placing.best_placement(view, seat, view.sets, 1 if easy else FUTURES, dice)
            return Decision(format_placement(placement))
        if easy:
            return Decision(format_split(splits.leftovers(seat, view.boards)))
        return Decision(format_split(splits.best_split(seat, view.boards, MOST_PAIRS).split))


PLAYER = Strong()
