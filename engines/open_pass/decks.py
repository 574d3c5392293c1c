"""Which sets to buy and which deck to hand in: one whose backs tell high numbers from times signs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from statistics import fmean

from engines.core import Dice
from engines.open_pass.cards import DECK, OPERATORS, PLUS, TIMES, Card, Cards, CardSet, CardTable, in_order
from engines.open_pass.outlook import Outlook, Scale, worth_of_reshuffling

NUMBER_COUNTS = (10, 13)
"""How many of a deck's cards are there to be opened as numbers."""
MARKINGS = (OPERATORS, (TIMES, PLUS), (TIMES,))
"""The faces that might be turned upside down."""
OPENED, AMONG = (5, 4), (9, 7)
"""The best expression has five numbers and four operators. To meet them in order takes about nine and seven."""
GARNET = 0.08
"""What a garnet is worth keeping for, in units of the typical number."""
FINALISTS, SHUFFLES = 5, 10


@dataclass(frozen=True)
class Plan:
    worth: float
    """Of the deck that it leads to, and the garnets that it leaves."""
    basket: tuple[CardSet, ...]


class Builder:
    def __init__(self, table: CardTable, *, marked_backs: bool) -> None:
        self._table, self._marked_backs, self._scale = table, marked_backs, Scale(table.cards)
        self._merits = {card.face: (self._merit(card, True), self._merit(card, False)) for card in table.cards}

    def _merit(self, card: Card, number_wanted: bool) -> float:
        """In units of the typical number. A card of the wrong kind wastes a slot and overrides its neighbour."""
        return self._scale.worth[card.face] / self._scale.typical - card.is_number - (card.is_number != number_wanted)

    def plan(self, hand: Cards, garnets: int, purchases: int) -> Plan:
        """The best way to spend, on at most this many sets."""
        plans = (
            Plan(GARNET * left + max(map(self._estimate, self._decks(hand + _cards(basket)))), basket)
            for size in range(max(0, purchases) + 1)
            for basket in combinations_with_replacement(self._table.on_sale, size)
            if (left := garnets - sum(listed.price for listed in basket)) >= 0
        )
        return max(plans, key=lambda plan: plan.worth)

    def deck(self, hand: Cards, reshuffles: int, dice: Dice) -> Cards:
        """The likeliest decks are played out in the same shuffles."""
        decks = sorted(dict.fromkeys(map(in_order, self._decks(hand))), key=self._estimate, reverse=True)
        orders = [dice.shuffled(range(DECK)) for _ in range(SHUFFLES)]

        def played(deck: Cards) -> float:
            outlook = Outlook(deck, self._scale)
            rows = [outlook.of([deck[place].back for place in order]) for order in orders]
            return worth_of_reshuffling(rows, reshuffles + 1)

        return max(decks[:FINALISTS], key=played)

    def _decks(self, hand: Cards) -> Iterator[Sequence[Card]]:
        """The best cards whatever their backs, and the best for each way of giving some colours to the operators."""
        as_numbers = sorted(hand, key=lambda card: -self._merits[card.face][0])
        as_operators = sorted(hand, key=lambda card: -self._merits[card.face][1])
        numbers = [card for card in as_numbers if card.is_number]
        for deck in _blends(numbers, [card for card in as_operators if not card.is_number]):
            yield deck
            for faces in MARKINGS if self._marked_backs else ():
                yield [Card(card.colour, card.face, card.face in faces) for card in deck]
        colours = sorted({card.colour for card in hand})
        for size in range(1, len(colours)):
            for chosen in combinations(colours, size):
                yield from _blends(
                    [card for card in as_numbers if card.colour not in chosen],
                    [card for card in as_operators if card.colour in chosen],
                )

    def _estimate(self, deck: Sequence[Card]) -> float:
        """A quick guess at a deck's worth, in which each card is only as good as the mean of those with its back."""
        backs: dict[tuple[str, bool], list[tuple[float, float]]] = {}
        for colour, face, marked in deck:
            backs.setdefault((colour, marked), []).append(self._merits[face])
        worth = 0.0
        for role, (opened, among) in enumerate(zip(OPENED, AMONG, strict=True)):
            means: list[float] = []
            for alike in backs.values():
                means += [sum([merits[role] for merits in alike]) / len(alike)] * len(alike)
            worth += opened * fmean(sorted(means)[-among:])
        return worth


def _cards(basket: Iterable[CardSet]) -> Cards:
    return tuple(card for listed in basket for card in listed.cards)


def _blends(numbers: Sequence[Card], operators: Sequence[Card]) -> Iterator[list[Card]]:
    """Decks from the front of two lists. Where one is short, the other makes it up."""
    for count in dict.fromkeys(min(len(numbers), max(count, DECK - len(operators))) for count in NUMBER_COUNTS):
        yield [*numbers[:count], *operators[: DECK - count]]
