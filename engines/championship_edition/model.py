"""The options, state, actions, events and views of a match."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from engines.championship_edition.maze import Maze
from engines.championship_edition.runs import Run
from engines.core import Action, Duration, Event, Fact, Need, Options, Sealed, State, Unreadable
from engines.core.options import Pace


def _read_rounds(text: str) -> str:
    rounds = re.sub(r"\s+\+", "+", text.lower()).replace(",", " ").replace(" and ", " ").split()
    if rounds not in (["none"], ["off"]) and not (rounds and all(re.fullmatch(r"[0-9]{1,3}\+?", r) for r in rounds)):
        raise Unreadable("List rounds as in `5, 9, 12, 14+`, where + adds all later ones, or say `none`.")
    return ", ".join(rounds)


class Rules(Options):
    fixed = frozenset({"time", "starting_overflow", "power_rounds"})
    in_older_matches: ClassVar[Mapping[str, object]] = {"eaten_ghosts_score": False}

    pace: Pace = Field("daily", description=Options.model_fields["pace"].description)
    pregame_time: Duration | None = Field(None, description="the pregame (auto: 1 min live, 24 h daily)")
    round_time: Duration | None = Field(None, description="a round (auto: 5 min live, 24 h daily)")
    closing_time: Duration | None = Field(None, description="the closing round (auto: 15 s live, 24 h daily)")
    time: int = Field(600, ge=1, le=6000, description="each player's Time for the whole match, in seconds")
    starting_overflow: int = Field(0, ge=0, le=10_000, description="each player's Overflow at the start")
    missed_penalty: int = Field(60, ge=0, le=6000, description="the Time that a missed submission costs, in seconds")
    power_rounds: Annotated[str, AfterValidator(_read_rounds)] = Field(
        "5, 9, 12, 14+", description="the rounds with a power pellet"
    )
    swaps_count: bool = Field(True, description="a player and a ghost meet when they trade squares")
    eaten_ghosts_score: bool = Field(True, description="a ghost that is eaten still scores its guest's point")
    peeks: bool = Field(True, description="players may pay to see a later maze")
    max_rounds: int = Field(60, ge=1, le=200, description="the match ends after this round, whatever Time is left")

    def has_power(self, round: int) -> bool:
        listed = self.power_rounds.split(", ")
        return str(round) in listed or any(entry.endswith("+") and round >= int(entry[:-1]) for entry in listed)


class Pair(State):
    player: int
    guest: int
    priority: int
    time: int
    overflow: int
    score: int = 0
    ghost_points: int = 0
    out: bool = False
    asked: int | None = None
    """The round that the player has asked to see for the guest's points."""


class Peek(Fact):
    player: int
    round: int
    garnets: int = 0
    points: int = 0


Stage = Literal["pregame", "round", "between", "closing", "over"]


class Match(State):
    rules: Rules
    pairs: list[Pair]
    stage: Stage = "pregame"
    """"between" waits for the next maze to be made."""
    round: int = 0
    mazes: dict[int, Maze] = Field(default_factory=dict)
    """This round's maze, and the later ones that exist."""
    paths: Sealed[str] = Field(default_factory=Sealed[str])
    peeks: list[Peek] = Field(default_factory=list)
    resigned: list[int] = Field(default_factory=list)
    ending: str = ""

    @property
    def playing(self) -> list[Pair]:
        return [pair for pair in self.pairs if not pair.out]

    def pair_of(self, seat: int) -> Pair:
        return next(pair for pair in self.pairs if seat in (pair.player, pair.guest))


class MazeNeed(Need):
    power: bool


class Submit(Action):
    moves: str = Field(pattern="^[UDLR]+$")


class AskPeek(Action):
    ahead: int
    with_garnets: bool


class AnswerPeek(Action):
    agree: bool
    round: int | None = None


Move = Submit | AskPeek | AnswerPeek


class Figures(Fact):
    """What a player's status strip shows."""

    time: int
    time_rank: int
    score: int
    score_rank: int
    overflow: int


class Standing(Fact):
    player: int
    guest: int
    score: int
    time: int
    overflow: int
    ghost_points: int


class PathAccepted(Event):
    round: int
    maze: Maze
    moves: str
    figures: Figures | None
    """None for a guest's path."""


class RunPlayed(Event):
    reveals: ClassVar[bool] = True
    round: int
    maze: Maze
    run: Run
    figures: Figures


class RoundMissed(Event):
    reveals: ClassVar[bool] = True
    round: int
    penalty: int
    time: int


class GhostScored(Event):
    reveals: ClassVar[bool] = True
    round: int
    absent: bool
    points: int
    total: int


class RoundClosed(Event):
    reveals: ClassVar[bool] = True
    round: int
    out: tuple[tuple[int, int], ...]
    """The players who have run out of Time, each with their guest."""


class MazeShown(Event):
    """Marks the step that makes a round's maze public. The round's prompt carries the picture."""

    reveals: ClassVar[bool] = True
    round: int


class RoundRecord(Event):
    """All that happened in a round, for after the match."""

    round: int
    maze: Maze
    runs: dict[int, Run | None]
    figures: dict[int, Figures]
    ghosts: dict[int, str | None]


class PeekAsked(Event):
    player: int
    round: int
    cost: int


class PeekSent(Event):
    guest: int
    round: int
    cost: int


class PeekDeclined(Event):
    round: int


class PeekPaid(Event):
    reveals: ClassVar[bool] = True
    peek: Peek


class PeekShown(Event):
    reveals: ClassVar[bool] = True
    round: int
    maze: Maze


class PeekRefunded(Event):
    peek: Peek


class Resigned(Event):
    reveals: ClassVar[bool] = True
    seat: int


class Revealed(Event):
    reveals: ClassVar[bool] = True
    standings: tuple[Standing, ...]
    """In the order of the ranking."""
    losing_guest: int | None
    barred: int | None
    reason: str


Happening = (
    PathAccepted
    | RunPlayed
    | RoundMissed
    | GhostScored
    | RoundClosed
    | MazeShown
    | RoundRecord
    | PeekAsked
    | PeekSent
    | PeekDeclined
    | PeekPaid
    | PeekShown
    | PeekRefunded
    | Resigned
    | Revealed
)


class SeatView(Fact):
    seat: int
    is_player: bool
    partner: int
    active: bool
    path: str | None
    figures: Figures | None
    ghost_points: int | None
    peeked: dict[int, Maze]
    asked: int | None


class HostView(Fact):
    standings: tuple[Standing, ...]
    paths: dict[int, str]
    mazes: dict[int, Maze]


class View(Fact):
    rules: Rules
    stage: Stage
    round: int
    maze: Maze | None
    pairs: tuple[tuple[int, int], ...]
    """The pairs still in the match."""
    me: SeatView | None = None
    host: HostView | None = None
    result: Revealed | None = None
