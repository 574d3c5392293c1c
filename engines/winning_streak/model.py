"""The options, state, actions, events and views of a match."""

from itertools import groupby
from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, Outcome, Sealed, State, TurnClock, TurnOptions
from engines.winning_streak.throws import Throw


class Rules(TurnOptions):
    turn_time: Duration | None = Field(None, description="the time for a throw (auto: 1 min live, 24 h daily)")
    talk_time: Duration | None = Field(
        None, description="the talk before the first throw (auto: 5 min live, 24 h daily)"
    )
    shared_order: bool = Field(False, description="both candidates meet the opponents in the same order")
    max_draws: int = Field(10, ge=1, le=100, description="after this many draws in one bout, the dice decide it")
    replays: int = Field(2, ge=0, le=10, description="how often a tied match is replayed before priority decides")


class Run(Fact):
    """One candidate's way through the opponents."""

    candidate: int
    order: tuple[int, ...]
    wins: tuple[bool, ...] = ()
    """For each bout so far, whether the candidate won it."""

    @property
    def opponent(self) -> int | None:
        """The next to be played."""
        return self.order[len(self.wins)] if len(self.wins) < len(self.order) else None

    @property
    def streaks(self) -> tuple[int, ...]:
        """Longest first, so that the greater tuple takes the match."""
        return tuple(sorted((len(list(bouts)) for won, bouts in groupby(self.wins) if won), reverse=True))

    @property
    def streak(self) -> int:
        """The wins since the last loss."""
        return (*reversed(self.wins), False).index(False)


class Bout(Fact):
    number: int
    """Counted through both runs."""
    candidate: int
    opponent: int
    draws: int


Stage = Literal["talk", "throw", "over"]


class Match(State):
    rules: Rules
    candidates: list[int]
    """By priority, which is also the order that they play in."""
    opponents: list[int]
    stage: Stage = "talk"
    replay: int = 0
    runs: list[Run] = Field(default_factory=list)
    draws: int = 0
    throws: Sealed[Throw] = Field(default_factory=Sealed[Throw])
    clock: TurnClock = Field(default_factory=TurnClock)
    allowed: dict[int, float] = Field(default_factory=dict)
    """The seconds that each seat has for this throw. One whose time has run out, or who resigned, is taken off."""
    limits: list[float] = Field(default_factory=list)
    """The distinct values that `allowed` began with, in order."""
    resigned: list[int] = Field(default_factory=list)
    outcome: Outcome | None = None

    @property
    def bout(self) -> Bout | None:
        for run in self.runs if self.stage == "throw" else ():
            if run.opponent is not None:
                number = 1 + sum(len(each.wins) for each in self.runs)
                return Bout(number=number, candidate=run.candidate, opponent=run.opponent, draws=self.draws)
        return None


class Make(Action):
    throw: Throw


class ThrowTaken(Event):
    throw: Throw
    against: int


class ThrowsShown(Event):
    reveals: ClassVar[bool] = True
    bout: Bout
    throws: tuple[Throw, Throw]
    """The candidate's, then the opponent's."""
    by_dice: tuple[int, ...]
    won: bool | None
    """By the candidate. None for a draw that is replayed; after a draw, anything else is the dice's verdict."""
    run: Run


class RunFinished(Event):
    """The first candidate has played everyone."""

    runs: tuple[Run, ...]


class Tied(Event):
    runs: tuple[Run, ...]


class Resigned(Event):
    seat: int


class Ended(Event):
    runs: tuple[Run, ...]
    outcome: Outcome


Happening = ThrowTaken | ThrowsShown | RunFinished | Tied | Resigned | Ended


class View(Fact):
    replay: int
    runs: tuple[Run, ...]
    bout: Bout | None
    allowed: dict[int, float]
    throws: dict[int, Throw]
    """The viewer's own; a host sees both."""
    seat: int | None
    outcome: Outcome | None
