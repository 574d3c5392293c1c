"""Arguments that several kinds of clue make about sets of options."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from engines.core.parts.clues.grid import Bits, bits


def rising(options: Sequence[Bits]) -> list[Bits]:
    """What is left of each set, if their values must rise from one to the next."""
    left = list(options)
    for index in range(1, len(left)):
        lowest = left[index - 1] & -left[index - 1]
        left[index] &= -(lowest << 1)
    for index in range(len(left) - 2, -1, -1):
        highest = 1 << left[index + 1].bit_length() >> 1
        left[index] &= max(highest - 1, 0)
    return left


def adding_up(options: Sequence[Bits], total: int, size: int) -> list[Bits]:
    """What is left of each set, if they give different values with this total: list the sums, and see which fit."""
    left, offered = [0] * len(options), 0
    for option in options:
        offered |= option
    for terms in _sums(len(options), size).get(total, ()):
        if terms & ~offered:
            continue
        shares = [option & terms for option in options]
        forced = [share for share in shares if not share & share - 1]
        claimed = sum(forced)
        if claimed.bit_count() == len(forced):
            shares = [share & ~claimed if share & share - 1 else share for share in shares]
            if all(shares):
                left = [kept | share for kept, share in zip(left, shares, strict=True)]
    return left


@cache
def _sums(count: int, size: int) -> dict[int, list[Bits]]:
    sums: dict[int, list[Bits]] = {}
    for terms in combinations(range(1, size + 1), count):
        sums.setdefault(sum(terms), []).append(bits(terms))
    return sums
