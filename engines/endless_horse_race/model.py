"""The options, state, actions, events and views of a match."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Content, Duration, Event, Fact, Need, Options, Sealed, State
from engines.core.options import HOUR, MINUTE
from engines.core.parts.buzzer import Buzz, Buzzed, Buzzer
from engines.core.parts.clues import Lineup
from engines.core.parts.clues.lineup import LARGEST_FIELD
from engines.endless_horse_race.deduction import Difficulty

SMALLEST_FIELD = 5
SEATS = (0, 1)


class Rules(Options):
    fixed = frozenset({"points_to_win"})
    in_older_matches: ClassVar[Mapping[str, object]] = {"repeats_miss": False}

    points_to_win: int = Field(7, ge=1, le=50, description="the points that win the match")
    horses: int = Field(12, ge=SMALLEST_FIELD, le=LARGEST_FIELD, description="the horses in a generated puzzle")
    difficulty: Difficulty = Field("normal", description="easy, normal or hard: the deductions that a puzzle needs")
    sabotages: int = Field(6, ge=0, le=50, description="the fake clues that each player may add in a match")
    ready_time: Duration | None = Field(None, description="a round starts after this, ready or not (auto: no limit)")
    sabotage_time: Duration | None = Field(None, description="to add a fake (auto: 60 s live, 24 h daily)")
    reword_time: Duration | None = Field(None, description="for a host to reword fakes (auto: 3 min live, 24 h daily)")
    fakes_marked_after: Duration | None = Field(
        None, description="with no buzz, fakes are marked after this (auto: 5 min live, 8 h daily)"
    )
    round_time: Duration | None = Field(
        None, description="with no buzz, both score after this (auto: 15 min live, 24 h daily)"
    )
    answer_time: Duration = Field(20, description="to name each horse")
    choice_time: Duration | None = Field(None, description="to stop or steal (auto: 20 s live, 24 h daily)")
    quiet_tiebreaks: int = Field(3, ge=0, le=20, description="tiebreak rounds with no buzz before priority decides")
    repeats_miss: bool = Field(True, description="a horse already placed or tried is wrong (off: refused at no cost)")

    @property
    def marking_seconds(self) -> int:
        return self.paced(self.fakes_marked_after, live=5 * MINUTE, daily=8 * HOUR)

    @property
    def solving_seconds(self) -> int:
        return self.paced(self.round_time, live=15 * MINUTE)

    @property
    def marks_fakes(self) -> bool:
        return self.sabotages > 0 and self.marking_seconds < self.solving_seconds


class Puzzle(Content):
    names: tuple[str, ...]
    order: tuple[int, ...]
    clues: tuple[str, ...]
    decoys: tuple[str, ...] = ()
    """Fakes for players who ask for one. They come with the puzzle so that a replay never generates."""
    difficulty: Difficulty | None = None
    """None for a host's upload."""
    own_words: bool = False

    @property
    def lineup(self) -> Lineup:
        return Lineup(len(self.names), self.names)


class PuzzleNeed(Need):
    horses: int
    difficulty: Difficulty


class Attempt(State):
    """The naming of the horses, from the buzz to the end of the round."""

    seat: int
    """Who is naming, or choosing to stop or steal."""
    placed: tuple[int, ...] = ()
    """From last place upwards."""
    tried: tuple[int, ...] = ()
    """The unplaced horses that were wrong for the open place; likewise the time-outs, if they came in a row."""
    time_outs: int = 0
    steals: int = 0

    @property
    def worth(self) -> int:
        return 2 if self.steals else 1

    @property
    def may_steal(self) -> bool:
        return self.time_outs < 2


class Race(State):
    puzzle: Puzzle
    sabotage: Sealed[str] = Field(default_factory=Sealed[str])
    """An empty entry is a pass."""
    drafts: dict[int, str] = Field(default_factory=dict)
    """Fakes as they were read, which count only once their authors confirm them."""
    draws: list[int] = Field(default_factory=lambda: [0, 0])
    posted: tuple[str, ...] = ()
    fakes: dict[int, int] = Field(default_factory=dict)
    """Where each saboteur's clue stands in `posted`."""
    marked: bool = False
    buzzed_after: float | None = None
    """How many seconds the clues had been up when somebody first buzzed."""
    attempt: Attempt | None = None

    @property
    def written(self) -> dict[int, str]:
        return {seat: clue for seat, clue in sorted(self.sabotage.entries.items()) if clue}

    @property
    def place(self) -> int:
        """The place to be named next."""
        return len(self.puzzle.order) - len(self.attempt.placed if self.attempt else ())


class Result(Fact):
    winner: int
    how: Literal["points", "tiebreak", "priority", "resignation"]
    scores: tuple[int, ...]


Stage = Literal["ready", "waiting", "sabotage", "rewording", "solving", "naming", "choosing", "over"]


class Match(State):
    rules: Rules
    priority: tuple[int, ...]
    """The seats, highest first."""
    stage: Stage = "ready"
    """"waiting" is for the puzzle to be made."""
    round: int = 1
    scores: list[int] = Field(default_factory=lambda: [0, 0])
    sabotaged: list[int] = Field(default_factory=lambda: [0, 0])
    ready: list[int] = Field(default_factory=list)
    quiet_tiebreaks: int = 0
    puzzles: dict[int, Puzzle] = Field(default_factory=dict)
    """For rounds that have not begun."""
    race: Race | None = None
    buzzer: Buzzer = Field(default_factory=Buzzer)
    result: Result | None = None

    @property
    def next_round(self) -> int:
        """The first round whose horses have not been shown."""
        return self.round + (self.race is not None)

    @property
    def tiebreak(self) -> bool:
        return min(self.scores) >= self.rules.points_to_win

    def sabotages_left(self, seat: int) -> int:
        return max(0, self.rules.sabotages - self.sabotaged[seat])


class Ready(Action):
    pass


class AddFake(Action):
    clue: str
    """As it will be posted."""


class DraftFake(Action):
    """A fake that was read in other words than were typed. Its author is shown it first."""

    clue: str
    unusual: bool
    """Whether it is of a kind that generated puzzles never have."""


class ConfirmFake(Action):
    pass


class DrawFake(Action):
    pass


class Pass(Action):
    pass


class NameHorse(Action):
    horse: int
    round: int | None = None
    """A horse's button outlives its prompt, so it says which round it is for."""


class Stop(Action):
    pass


class Steal(Action):
    pass


class PostFakes(Action):
    """A host's move: the fakes as reworded, or none to post them as written."""

    reworded: tuple[str, ...] = ()


Move = Ready | AddFake | DraftFake | ConfirmFake | DrawFake | Pass | Buzz | NameHorse | Stop | Steal | PostFakes


class Reveal(Event):
    reveals: ClassVar[bool] = True


class PostedClue(Fact):
    index: int
    text: str


class IsReady(Event):
    seat: int


class HorsesShown(Reveal):
    round: int
    names: tuple[str, ...]
    real_clues: int


class SabotageTaken(Event):
    clue: str
    """Empty for a pass."""
    left: int


class FakeDrafted(Event):
    clue: str
    unusual: bool
    submitted: str | None
    """What counts until it is confirmed."""


class DraftLapsed(Event):
    clue: str


class FakesToReword(Event):
    fakes: tuple[str, ...]


class CluesShown(Reveal):
    clues: tuple[str, ...]


class FakesMarked(Reveal):
    race: int
    fakes: tuple[PostedClue, ...]


class Placed(Reveal):
    round: int
    seat: int
    steals: int
    names: tuple[str, ...]
    placed: tuple[int, ...]


class Missed(Reveal):
    seat: int
    place: int
    horse: int | None = None
    """None for a time-out."""
    name: str = ""


class Stolen(Event):
    seat: int
    place: int


Ending = Literal["solved", "stopped", "stopped by default", "no buzz"]


class RoundOver(Reveal):
    round: int
    ending: Ending
    scorers: tuple[int, ...]
    points: int
    scores: tuple[int, ...]
    names: tuple[str, ...]
    order: tuple[int, ...]
    fakes: tuple[PostedClue, ...]


class MatchOver(Event):
    result: Result


Happening = (
    IsReady
    | HorsesShown
    | SabotageTaken
    | FakeDrafted
    | DraftLapsed
    | FakesToReword
    | CluesShown
    | FakesMarked
    | Buzzed
    | Placed
    | Missed
    | Stolen
    | RoundOver
    | MatchOver
)


class RaceView(Fact):
    names: tuple[str, ...]
    real_clues: int
    own_words: bool
    clues: tuple[str, ...]
    fakes: tuple[int, ...] | None
    """None until they are marked."""
    buzzed_after: float | None
    """None until the buzzer is decided."""
    place: int
    attempt: Attempt | None

    @property
    def lineup(self) -> Lineup:
        return Lineup(len(self.names), self.names)


class SeatView(Fact):
    seat: int
    sabotages_left: int
    submitted: str | None = None
    """Empty for a pass."""
    draft: str | None = None
    fake: int | None = None
    """Where this seat's fake stands among the posted clues."""
    buzzed: bool = False


class HostView(Fact):
    sabotages_left: tuple[int, ...]
    puzzle: Puzzle | None
    written: dict[int, str]
    fakes: dict[int, int]
    uploaded: tuple[int, ...]
    """The later rounds that have a host's puzzle."""


class View(Fact):
    rules: Rules
    stage: Stage
    round: int
    tiebreak: bool
    scores: tuple[int, ...]
    ready: tuple[int, ...]
    buzzer_race: int
    race: RaceView | None
    result: Result | None
    me: SeatView | None = None
    host: HostView | None = None
