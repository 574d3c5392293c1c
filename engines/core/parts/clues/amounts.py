"""How many, and how far: the numbers that a clue allows, each with Dealer's words for them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from engines.core.text.english import listing

_BEYOND = 10**12
"""More than all the places multiplied together."""


@dataclass(frozen=True)
class Amount:
    words: str
    values: range | frozenset[int]

    def __contains__(self, value: int) -> bool:
        return value in self.values

    def __str__(self) -> str:
        return self.words

    @property
    def exact(self) -> int | None:
        return min(self.values) if len(self.values) == 1 else None

    @property
    def singular(self) -> bool:
        return self.words.endswith(" 1")

    def of(self, noun: str) -> str:
        """Such as "at least 2 places", or "an odd number of places"."""
        return f"{self}{' of' * self.words.endswith('number')} {noun}{'s' * (not self.singular)}"


def exactly(value: int) -> Amount:
    return Amount(f"exactly {value}", range(value, value + 1))


def at_least(value: int) -> Amount:
    return Amount(f"at least {value}", range(value, _BEYOND))


def at_most(value: int) -> Amount | None:
    return from_to(0, value) if value <= 0 else Amount(f"at most {value}", range(value + 1))


def from_to(low: int, high: int) -> Amount | None:
    if low >= high:
        return exactly(low) if low == high else None
    return Amount(f"from {low} to {high}", range(low, high + 1))


def one_of(values: Collection[int]) -> Amount:
    return Amount(f"either {listing(sorted(values), 'or')}", frozenset(values))


def multiple_of(factor: int) -> Amount | None:
    return Amount(f"a multiple of {factor}", range(0, _BEYOND, factor)) if factor else None


ODD = Amount("an odd number", range(1, _BEYOND, 2))
EVEN = Amount("an even number", range(0, _BEYOND, 2))
PRIME = Amount("a prime number", frozenset(n for n in range(2, 211) if all(n % factor for factor in range(2, n))))
"""As far as every place and every number added together."""
SQUARE = Amount("a square number", frozenset(root * root for root in range(200)))
SOME = at_least(1)

Side = Literal["ahead", "behind", "either"]


@dataclass(frozen=True)
class Lead:
    """How one place or number stands to another. The lower is ahead."""

    side: Side
    gap: Amount = SOME

    def fits(self, own: int, other: int) -> bool:
        gap = {"ahead": other - own, "behind": own - other, "either": abs(own - other)}[self.side]
        return gap in self.gap and (gap > 0 or self.side == "either")

    def __str__(self) -> str:
        if self == NEXT_TO:
            return "next to"
        side = {"ahead": "ahead of", "behind": "behind", "either": "away from"}[self.side]
        return side if self.gap == SOME and self.side != "either" else f"{self.gap.of('place')} {side}"


AHEAD, BEHIND = Lead("ahead"), Lead("behind")
NEXT_TO, LEVEL = Lead("either", exactly(1)), Lead("either", exactly(0))
