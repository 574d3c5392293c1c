"""The cards, and the table of sets that they come in."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from engines.core import Content, Fact

PLUS, MINUS, TIMES, OVER = OPERATORS = ("+", "−", "×", "÷")
COLOURS = ("black", "red", "blue", "green", "yellow", "white")
DECK, SLOTS, PASSES = 20, 10, 10


class Back(NamedTuple):
    colour: str
    marked: bool


class Card(NamedTuple):
    colour: str
    face: str
    marked: bool = False
    """Handed in upside down."""

    @property
    def back(self) -> Back:
        return Back(self.colour, self.marked)

    @property
    def upright(self) -> "Card":
        return Card(self.colour, self.face)

    @property
    def is_number(self) -> bool:
        return self.face not in OPERATORS


Cards = tuple[Card, ...]


def in_order(cards: Iterable[Card]) -> Cards:
    """By colour, with the numbers before the operators."""

    def place(card: Card) -> tuple[int, bool, int, bool]:
        face = int(card.face) if card.is_number else OPERATORS.index(card.face)
        return COLOURS.index(card.colour), not card.is_number, face, card.marked

    return tuple(sorted(cards, key=place))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """What is left of `cards`, upright. Whichever way up a card is, it is the same card."""
    left = Counter(card.upright for card in cards) - Counter(card.upright for card in taken)
    return in_order(left.elements())


def still_owned(deck: Cards, hand: Cards) -> Cards:
    """The deck, less any cards that the hand does not have."""
    copies, kept = Counter(hand), []
    for card in deck:
        if copies[card.upright]:
            copies[card.upright] -= 1
            kept.append(card)
    return in_order(kept)


def format_cards(cards: Iterable[Card]) -> str:
    """As they are typed: `black 0 7 +, red 5 ×!`."""
    return ", ".join(
        " ".join([colour, *(card.face + "!" * card.marked for card in alike)])
        for colour, alike in groupby(in_order(cards), key=lambda card: card.colour)
    )


class CardSet(Fact):
    name: str
    price: int
    cards: Cards

    @classmethod
    def of(cls, name: str, price: int, colour: str, numbers: Iterable[int], operators: Iterable[int]) -> "CardSet":
        """`operators` counts the cards of +, −, × and ÷."""
        signs = (sign for sign, count in zip(OPERATORS, operators, strict=True) for _ in range(count))
        return cls(name=name, price=price, cards=in_order(Card(colour, str(face)) for face in (*numbers, *signs)))


class CardTable(Content):
    base: CardSet
    """Everyone is given this."""
    on_sale: tuple[CardSet, ...]

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return self.base, *self.on_sale

    @property
    def cards(self) -> Cards:
        return in_order(card for listed in self.sets for card in listed.cards)


# The red row and the base operators are a reconstruction by fans.
SHIPPED = CardTable(
    base=CardSet.of("base", 0, "black", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9), (2, 3, 2, 3)),
    on_sale=(
        CardSet.of("black", 1, "black", (0, 0, 1, 1, 2, 2, 3, 3, 7, 8), (2, 3, 2, 3)),
        CardSet.of("red", 2, "red", (4, 4, 4, 5, 5, 5, 6, 6, 6, 9), (2, 2, 3, 3)),
        CardSet.of("blue", 3, "blue", (7, 7, 7, 8, 8, 8, 9, 9, 9, 10), (3, 2, 3, 2)),
    ),
)
