"""Cards as integers that add up to a hand, for searches that score thousands of hands.

A hand's score depends only on how many of each value and of each suit it has, so the sum keeps three bits for each.
"""

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import TypeVar

from engines.whims_of_a_goddess.cards import DECK, HAND, STAR, SUITS, Card, Score, score

T = TypeVar("T")

_VALUES, _SUITS = range(11), (*SUITS, STAR.suit)
_VALUE_BITS = 3 * len(_VALUES)
_VALUE_MASK = (1 << _VALUE_BITS) - 1
_FIVE_OF_A_KIND = frozenset(HAND << 3 * value for value in _VALUES)

PACKED = {card: (1 << 3 * card.value) + (1 << _VALUE_BITS + 3 * _SUITS.index(card.suit)) for card in (*DECK, STAR)}


def points(hand: int) -> int:
    """What `score` gives the five cards that add up to `hand`."""
    values, suits = hand & _VALUE_MASK, hand >> _VALUE_BITS
    if values in _FIVE_OF_A_KIND:
        return _five_of_a_kind(values, suits)
    return _before_multipliers(values) * _multiplier(suits)


def _counted(counts: int, kinds: Sequence[T]) -> list[T]:
    return [kind for place, kind in enumerate(kinds) for _ in range(counts >> 3 * place & 7)]


def _score(values: Sequence[int], suits: Sequence[str]) -> Score:
    return score([*map(Card, values, suits)])


@cache
def _five_of_a_kind(values: int, suits: int) -> int:
    return _score(_counted(values, _VALUES), _counted(suits, _SUITS)).points


@cache
def _before_multipliers(values: int) -> int:
    scored = _score(_counted(values, _VALUES), _SUITS)
    return scored.numbers + scored.type.worth


@cache
def _multiplier(suits: int) -> int:
    return prod(term.worth for term in _score(range(HAND), _counted(suits, _SUITS)).multipliers)
