"""What every kind of clue has, and the wording that they share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, Self

from engines.core.dice import Dice
from engines.core.errors import Illegal
from engines.core.parts.clues.grid import EVERYTHING, Grid
from engines.core.parts.clues.lineup import Lineup

Order = Sequence[int]
"""The horses' numbers, from first place to last."""


class Clue(ABC):
    """A statement about an order. Kinds are frozen dataclasses, and refuse nonsense in `__post_init__`."""

    example: ClassVar[str] = ""
    """A short way to type one."""

    @abstractmethod
    def holds(self, order: Order) -> bool: ...

    @abstractmethod
    def __str__(self) -> str:
        """A full sentence in Dealer's own words, which `grammar` reads back as the same clue."""

    @classmethod
    def draw(cls, order: Order, lineup: Lineup, dice: Dice) -> Self | None:
        """A random clue of this kind that holds, or None if these rolls found none."""
        return None

    def strike(self, grid: Grid, size: int) -> Grid:
        """The cells that a person reading this one clue could cross off. It need not find them all."""
        return 0

    def concerns(self) -> Grid:
        """The only cells that `strike` looks at."""
        return EVERYTHING


def place(order: Order, horse: int) -> int:
    return order.index(horse) + 1


def require_different(*horses: int) -> None:
    for horse in horses:
        if horses.count(horse) > 1:
            raise Illegal(f"That clue names horse `{horse}` twice.")


def require_count(things: Collection[int], least: int, most: int, word: str, noun: str = "horses") -> None:
    if not least <= len(things) <= most:
        wanted = least if least == most else f"{least} to {most}"
        raise Illegal(f"`{word}` takes {wanted} {noun}, not {len(things)}.")
