"""Computer players. One is given what its seat may know, and answers with text that a person could have typed."""

import hashlib
import importlib
import importlib.util
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal

from engines.core.contract import AnyGame, ViewT
from engines.core.dice import Dice
from engines.core.facts import Deadline, Event
from engines.core.log import Line, Undo
from engines.core.models import Fact
from engines.core.names import pick
from engines.core.referee import Referee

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
    """A game's strong player is the `PLAYER` of its `strong.py`. It keeps no state, and bounds its work by counting."""

    remembers: ClassVar[tuple[type[Event], ...]] = ()

    @abstractmethod
    def decide(self, sight: Sight[ViewT], dice: Dice) -> Decision | None:
        """The seat's next move, or None for now. It is asked again whenever the match changes.

        The dice are the same each time, until the seat moves or its phase ends.
        """


@dataclass(frozen=True)
class RandomPlayer(Player[Any]):
    game: AnyGame

    def decide(self, sight: Sight[Any], dice: Dice) -> Decision | None:
        text = self.game.random_move(sight.view, sight.garnets, dice)
        return Decision(text) if text else None


@cache
def _beside(module: str, name: str) -> ModuleType | None:
    package = module.rpartition(".")[0]
    return (
        importlib.import_module(f"{package}.{name}")
        if package and importlib.util.find_spec(f"{package}.{name}")
        else None
    )


def module_beside(thing: object, name: str) -> ModuleType | None:
    """An optional module in the folder of a game or panel. It is loaded only when it is first wanted."""
    return _beside(type(thing).__module__, name)


def player_for(game: AnyGame, computer: Computer) -> Player[Any]:
    """A game with no `strong.py` has no skill for a computer to show, and is played at random."""
    module = module_beside(game, "strong") if computer.strong else None
    player: Player[Any] = module.PLAYER if module else RandomPlayer(game)
    return player


def standing(lines: Iterable[Line]) -> list[Line]:
    """The lines that no undo has discarded."""
    kept: list[Line] = []
    for line in lines:
        if isinstance(undo := line.input, Undo):
            kept = [earlier for earlier in kept if earlier.number < undo.line]
        else:
            kept.append(line)
    return kept


@dataclass(frozen=True)
class Question:
    """All that goes to a computer player. Nothing in it depends on what its seat may not know."""

    game: AnyGame
    computer: Computer
    sight: Sight[Any]
    phase: int
    key: str

    @classmethod
    def put(
        cls, referee: Referee, seat: int, computer: Computer, garnets: int, log: Iterable[Line]
    ) -> "Question | None":
        """None unless the seat has a phase to act in. `log` is read only if the player remembers anything."""
        game, clock = referee.game, referee.clocks.of(seat)
        if clock is None or clock.held or clock.started is None or referee.clocks.paused is not None:
            return None
        kinds = {kind.__name__ for kind in player_for(game, computer).remembers}
        events = [
            game.events.load(logged.event)
            for line in (standing(log) if kinds else ())
            for logged in line.events
            if logged.event["$"] in kinds
            and (logged.to == "everyone" or (isinstance(logged.to, tuple) and seat in logged.to))
        ]
        sight = Sight(seat, referee.view(seat), garnets, clock.deadline, events, computer.level)
        label = f"{referee.seed}/computer/{seat}/{clock.id}/{clock.moves.get(seat, 0)}"
        return cls(game, computer, sight, clock.id, hashlib.sha256(label.encode()).hexdigest())

    def answer(self) -> Decision | None:
        return player_for(self.game, self.computer).decide(self.sight, Dice(self.key))
