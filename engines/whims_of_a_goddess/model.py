"""The options, state, actions, events and views of a match."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, Options, Sealed, State
from engines.core.options import Pace
from engines.whims_of_a_goddess.boards import Board, Placement, Sent, Sets, Sheet
from engines.whims_of_a_goddess.cards import DECK, Card
from engines.whims_of_a_goddess.pentagram import Pentagram

ROUNDS = 5
OFFERS = 3
SET_SIZE = 3
IMMUNE = 2


class Rules(Options):
    pace: Pace = Field("daily", description=Options.model_fields["pace"].description)
    pregame_time: Duration | None = Field(None, description="the pregame (auto: 5 min live, 24 h daily)")
    round_time: Duration | None = Field(None, description="a round (auto: 5 min live, 24 h daily)")
    scoring_time: Duration | None = Field(None, description="the scoring round (auto: 10 min live, 24 h daily)")
    tie_time: Duration | None = Field(None, description="the goddess's tie-break (auto: 3 min live, 24 h daily)")


Stage = Literal["pregame", "round", "scoring", "tie", "over"]
Split = tuple[Sent, ...]
"""A player's move in the scoring round: what they send from each pentagram, in seat order."""


class Standing(Fact):
    seat: int
    total: int | None
    """None if the match ended before the scoring."""
    resigned: bool = False


class Result(Fact):
    standings: tuple[Standing, ...]
    immune: tuple[int, ...]
    goddess: int
    blessed: bool
    reason: str


class Match(State):
    rules: Rules
    players: list[int]
    goddess: int
    priority: list[int]
    """The players, highest first."""
    stage: Stage = "pregame"
    round: int = 0
    offers: dict[int, tuple[Pentagram, ...]] = Field(default_factory=dict)
    boards: dict[int, Board] = Field(default_factory=dict)
    deck: list[Card] = Field(default_factory=lambda: list(DECK))
    """The cards that have not been shown in a set."""
    sets: Sets | None = None
    choices: Sealed[int] = Field(default_factory=Sealed[int])
    next_sets: Sealed[Sets] = Field(default_factory=Sealed[Sets])
    placements: Sealed[Placement] = Field(default_factory=Sealed[Placement])
    splits: Sealed[Split] = Field(default_factory=Sealed[Split])
    """These stay after the scoring round, when they are public."""
    totals: dict[int, int] = Field(default_factory=dict)
    resigned: list[int] = Field(default_factory=list)
    result: Result | None = None

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.players if seat not in self.resigned]

    @property
    def goddess_picks(self) -> bool:
        """Whether this phase decides the next round's sets."""
        return self.stage in ("pregame", "round") and self.round < ROUNDS


class Choose(Action):
    number: int
    """Which of the player's pentagrams, from 1."""


class PickSets(Action):
    sets: Sets


class Place(Action):
    placement: Placement


class Send(Action):
    split: Split


class Rank(Action):
    seats: tuple[int, ...]
    """Tied players, best first. The last of each tie may be left out."""


Move = Choose | PickSets | Place | Send | Rank


class ChoiceTaken(Event):
    number: int
    board: Board


class SetsTaken(Event):
    round: int
    sets: Sets


class PlacementTaken(Event):
    round: int
    placement: Placement
    board: Board
    """As it will be."""


class SplitTaken(Event):
    split: Split
    sheet: Sheet


class RoundClosed(Event):
    """Round 0 is the pregame."""

    reveals: ClassVar[bool] = True
    round: int
    boards: tuple[Board, ...]
    filled: tuple[str, ...]
    """For each board, the faces that its owner filled in this round."""
    missed: tuple[int, ...]


class Scored(Event):
    reveals: ClassVar[bool] = True
    boards: tuple[Board, ...]
    sheets: tuple[Sheet, ...]
    missed: tuple[int, ...]


class TiesBroken(Event):
    ties: tuple[tuple[int, ...], ...]
    """Each in its final order."""
    by_goddess: bool


class Resigned(Event):
    seat: int
    goddess: bool


class Ended(Event):
    result: Result


Happening = ChoiceTaken | SetsTaken | PlacementTaken | SplitTaken | RoundClosed | Scored | TiesBroken | Resigned | Ended


class Hidden(Fact):
    """What one seat alone knows, besides its secret card."""

    seat: int
    offers: tuple[Pentagram, ...] = ()
    choice: int | None = None
    next_sets: Sets | None = None
    placement: Placement | None = None
    split: Split | None = None


class View(Fact):
    stage: Stage
    round: int
    players: tuple[int, ...]
    goddess: int
    acting: tuple[int, ...]
    waiting: tuple[int, ...]
    resigned: tuple[int, ...]
    boards: tuple[Board, ...]
    deck: tuple[Card, ...]
    sets: Sets | None
    sheets: tuple[Sheet, ...]
    """Everybody's hands, once they are scored."""
    totals: dict[int, int]
    ties: tuple[tuple[int, ...], ...]
    """Those that the goddess is to break."""
    result: Result | None
    me: Hidden | None = None
    everyone: tuple[Hidden, ...] = ()
    """For a host."""

    def board_of(self, seat: int) -> Board:
        return self.boards[self.players.index(seat)]
