"""The cards, and what a hand of five scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from engines.core import Illegal

SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
HAND = 5
NUMBER_POINTS = (0, 5, 5, 5, 6, 6, 6, 7, 7, 7, 10)
"""By a card's value."""


class Card(NamedTuple):
    value: int
    suit: str

    def __str__(self) -> str:
        """As it is typed. In a message a suit's symbol turns into an emoji, and black ones vanish on a dark theme."""
        return f"{self.value}{SUITS.get(self.suit, '*')[0]}"

    @property
    def printed(self) -> str:
        return f"{self.value}{self.suit}"


STAR = Card(0, "★")
DECK = tuple(Card(value, suit) for suit in SUITS for value in range(1, 11))


class Term(NamedTuple):
    """A hand's type with its points, or a multiplier with its factor."""

    name: str
    worth: int


@dataclass(frozen=True)
class Score:
    numbers: int
    type: Term
    multipliers: tuple[Term, ...]

    @property
    def points(self) -> int:
        return (self.numbers + self.type.worth) * prod(multiplier.worth for multiplier in self.multipliers)


def score(hand: Sequence[Card]) -> Score:
    """(numbers + type) × multipliers. A card may repeat, as it can in alpha and beta."""
    if len(hand) != HAND:
        raise Illegal(f"A hand is {HAND} cards, and this has {len(hand)}.")
    return Score(sum(NUMBER_POINTS[card.value] for card in hand), _type(hand), _multipliers(hand))


def _type(hand: Sequence[Card]) -> Term:
    values = Counter(card.value for card in hand)
    match sorted(values.values(), reverse=True):
        case [5]:
            return Term("five of a kind", 100)
        case [4, 1]:
            return Term("four of a kind", 70)
        case [1, 1, 1, 1, 1] if max(values) - min(values) == HAND - 1:
            return Term("straight", 60)
        case [3, 2]:
            return Term("full house", 50)
        case [3, 1, 1]:
            return Term("three of a kind", 40)
        case [2, 2, 1]:
            return Term("two pair", 30)
        case [2, 1, 1, 1]:
            return Term("one pair", 20)
        case _:
            return Term("high card", 20)


def _multipliers(hand: Sequence[Card]) -> tuple[Term, ...]:
    suits = len({card.suit for card in hand})
    fits = {
        Term("one suit", 2): suits == 1,
        Term("five suits", 3): suits == HAND,
        Term("all alike", 2): len(set(hand)) == 1,
        Term("five stars", 2): set(hand) == {STAR},
    }
    return tuple(multiplier for multiplier, fit in fits.items() if fit)
