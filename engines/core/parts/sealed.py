"""Submissions that stay secret, and can be replaced, until their round closes."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from pydantic import Field

from engines.core.errors import Late
from engines.core.models import State
from engines.core.nouns import Deadline
from engines.core.text.refusals import SUPERSEDED

T = TypeVar("T")


class Sealed(State, Generic[T]):
    entries: dict[int, T] = Field(default_factory=dict)
    stamps: dict[int, int] = Field(default_factory=dict)

    def put(self, seat: int, submission: T, at: int) -> None:
        """Keeps the submission that was sent last, whichever is handled last."""
        if at < self.stamps.get(seat, at):
            raise Late(SUPERSEDED)
        self.entries[seat] = submission
        self.stamps[seat] = at

    def get(self, seat: int) -> T | None:
        return self.entries.get(seat)

    def missing(self, seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat not in self.entries)

    def deadline(self, phase: str, seats: tuple[int, ...], seconds: float | None, *, brisk: bool = False) -> Deadline:
        """The phase in which these seats submit."""
        waiting = self.missing(seats)
        return Deadline(phase=phase, kind="sealed", seconds=seconds, seats=seats, waiting=waiting, brisk=brisk)

    def open(self) -> dict[int, T]:
        """Hands over every submission, in seat order, and starts empty again."""
        entries = dict(sorted(self.entries.items()))
        self.entries, self.stamps = {}, {}
        return entries
