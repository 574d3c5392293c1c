"""Computer players. One is given what its seat may know, and answers with text that a person could have typed."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal

from engines.core.contract import ViewT
from engines.core.dice import Dice
from engines.core.models import Fact
from engines.core.names import pick
from engines.core.nouns import Deadline, Event

Level = Literal["easy", "normal", "hard"]


class Computer(Fact):
    """Which computer player holds a seat."""

    strong: bool = True
    level: Level = "normal"

    @classmethod
    def named(cls, name: str) -> "Computer":
        return pick(
            name,
            {computer: [computer.name, *["normal"] * (computer == cls())] for computer in COMPUTERS},
            "computer player",
        )

    @property
    def name(self) -> str:
        return "random" if not self.strong else "strong" if self.level == "normal" else self.level


COMPUTERS = (Computer(strong=False), Computer(level="easy"), Computer(), Computer(level="hard"))


@dataclass(frozen=True)
class Sight(Generic[ViewT]):
    seat: int
    view: ViewT
    garnets: int
    deadline: Deadline
    """The phase that the seat is acting in."""
    events: Sequence[Event]
    """All that the seat has been told, of the kinds that its player `remembers`."""
    level: Level
    """How quick it is, and how much it forgets, in the games where that matters."""

    def in_time(self, seconds: float) -> float:
        """A pause for thought, cut to half of a clock that is too short for it."""
        return min(seconds, self.deadline.seconds / 2) if self.deadline.seconds else seconds


@dataclass(frozen=True)
class Decision:
    text: str
    at: float = 0
    """How many seconds into the phase to send it."""


class Player(ABC, Generic[ViewT]):
    """A game's strong player: the `PLAYER` of its `strong.py`. It keeps no state, and bounds its work by counting."""

    remembers: ClassVar[tuple[type[Event], ...]] = ()

    @abstractmethod
    def decide(self, sight: Sight[ViewT], dice: Dice) -> Decision | None:
        """The seat's next move, or None for now. It is asked again whenever the match changes.

        The dice are the same each time, until the seat moves or its phase ends.
        """
