"""A match's only source of chance."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """The stream HMAC-SHA256(seed, label + counter): the same on every Python, and after an undo.

    The same label always gives the same rolls, so name each use: `turn.dice("order", round)`.
    """

    def __init__(self, seed: str, *label: str | int) -> None:
        self._key = seed.encode(errors="surrogatepass")
        self._label = "/".join(map(str, label))
        self._blocks = 0
        self._pool = 0
        self._pool_bits = 0

    def _bits(self, count: int) -> int:
        while self._pool_bits < count:
            block = hmac.digest(self._key, f"{self._label}#{self._blocks}".encode(), "sha256")
            self._pool |= int.from_bytes(block) << self._pool_bits
            self._pool_bits += 256
            self._blocks += 1
        bits = self._pool & ((1 << count) - 1)
        self._pool >>= count
        self._pool_bits -= count
        return bits

    def below(self, limit: int) -> int:
        """An even roll from 0 to `limit` - 1."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        while (roll := self._bits((limit - 1).bit_length())) >= limit:
            pass
        return roll

    def between(self, low: int, high: int) -> int:
        """An even roll from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def chance(self, times: int, out_of: int) -> bool:
        return self.below(out_of) < times

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        return self.shuffled(items)[:count]


def commitment(seed: str) -> str:
    """The hash that is posted at the start, binding Dealer to a seed that it shows at the end."""
    return hashlib.sha256(seed.encode(errors="surrogatepass")).hexdigest()
