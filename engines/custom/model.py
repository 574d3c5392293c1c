"""The options, moves and events of a custom match."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, Illegal, Outcome, TurnOptions
from engines.core.options import Pace
from engines.core.parts.buzzer import Buzz, Buzzed
from engines.custom.plan import SCORE, Amount, Length, Plan, RunningOut, Seats, Showing, TypedField, Words

MOST_DICE = 100
Group = Literal["team", "room"]


class Rules(TurnOptions):
    pace: Pace = Field("daily", description="live (minutes) or daily (24 h rounds)")
    round_time: Duration | None = Field(
        None, description="a round for which the host gives no deadline (auto: 5 min live, 24 h daily)"
    )
    buzz_time: Duration = Field(60, description="a buzzer for which the host gives no time")
    reveal: Showing = Field("host", description="who sees a round when it closes: host, all or anonymous")


class WrongSeats(Illegal):
    """A refusal about some seats. `words` has a `{}` for their names, which the rules do not know.

    `column` is where the cause would be in a results table.
    """

    def __init__(self, words: str, seats: Seats, column: str = "Player") -> None:
        super().__init__(words.format(", ".join(f"seat {seat + 1}" for seat in seats)))
        self.words, self.seats, self.column = words, seats, column


# Moves. Where a host's move names no seats, it means all who still play.


class Submit(Action):
    words: Words


class Withdraw(Action):
    replaces: ClassVar[bool] = False
    restore: bool = False
    """Whether the answer before it then stands again."""


class Act(Action):
    """A side action."""

    replaces: ClassVar[bool] = False
    name: str
    words: Words


class OpenRound(Action):
    words: Words
    seats: Seats = ()
    seconds: Length = None
    showing: Showing | None = None


class OpenBuzzer(Action):
    words: Words
    seats: Seats = ()
    seconds: Length = None
    answer_time: int | None = None


class OpenTurns(Action):
    words: Words
    seats: Seats = ()
    seconds: Length = None
    reserve: Length = None
    laps: int = 1
    lasting: bool = False
    """Whether the reserves are those of the whole match."""
    approval: bool = False
    running_out: RunningOut = "skip"


class OpenPrepared(Action):
    place: int | None = None
    """In the plan's schedule. None is the next."""
    seats: Seats = ()


class Prepare(Action):
    plan: Plan
    secret: bool = True
    """Whether a host who plays may no longer read the plan."""


class Close(Action):
    stop: bool = False
    """Keeps the next round from following by itself."""


class Judge(Action):
    approved: bool
    words: Words


class Reveal(Action):
    round: int | None = None
    anonymous: bool = False


class Tell(Action):
    words: Words
    seats: Seats


class Numbers(Fact):
    count: int = Field(le=MOST_DICE)
    low: int
    high: int


class Lots(Fact):
    """A draw from some things, or with none, from the players."""

    how: Literal["shuffle", "pick", "deal"]
    things: tuple[str, ...]
    count: int = 1


class Roll(Action):
    what: Numbers | Lots
    to: Seats | None = None
    """None is in public."""


class Change(Fact):
    seats: Seats
    amount: Amount
    absolute: bool = False


class Score(Action):
    changes: tuple[Change, ...]
    figure: str = ""


class Pay(Action):
    changes: tuple[Change, ...]
    secret: bool = False


class Row(Fact):
    """A row of a results table."""

    number: int
    to: Seats | str
    """A seat, no seat for all the players, or the name of a team."""
    message: str = ""
    changes: tuple[tuple[str, Change], ...] = ()
    """By the name of a figure, or `GARNETS`."""
    team: str | None = None
    room: str | None = None
    """Like `team`: None changes nothing, and no name takes the seat out."""


class Results(Action):
    rows: tuple[Row, ...]
    words: Words
    opens: int | None = None
    """The place of a prepared round, which opens in the same step."""


class Finish(Action):
    ranking: tuple[Seats, ...] | None
    """None ranks by the score table. An empty place stands for everybody who is not named."""
    winners: Seats | None = None
    losers: Seats | None = None
    immune: Seats | None = None
    reason: str = ""


Opening = OpenRound | OpenBuzzer | OpenTurns
Ruling = Opening | OpenPrepared | Prepare | Close | Judge | Reveal | Tell | Roll | Score | Pay | Results | Finish
Move = Submit | Withdraw | Act | Buzz | Ruling


# Events


class Received(Event):
    round: int
    words: Words
    replaces: bool
    locked: bool = False
    by_default: bool = False


class Withdrawn(Event):
    round: int


class Acted(Event):
    seat: int
    name: str
    words: Words


class RoundClosed(Event):
    round: int
    received: int
    missing: Seats
    held: bool
    fields: tuple[TypedField, ...] = ()


class Revealing(Event):
    reveals: ClassVar[bool] = True
    round: int
    showing: Showing


class Revealed(Event):
    reveals: ClassVar[bool] = True
    seat: int | None
    place: int
    words: Words


class Spoke(Event):
    seat: int
    words: Words | None
    """None if their time ran out."""
    waits: bool = False
    by_default: bool = False
    lost: bool = False


class Referred(Event):
    seat: int
    words: Words


class Judged(Event):
    seat: int
    approved: bool
    words: Words


class Stopped(Event):
    what: Literal["buzzer", "turns"]


class Note(Event):
    words: Words


class Rolled(Event):
    number: int
    what: Numbers | Lots
    results: tuple[int, ...]
    """Numbers, places in `what.things`, or seats. In a deal, there is one for each of `to`."""
    to: Seats = ()


class RolledInPrivate(Event):
    number: int


class Scored(Event):
    gains: dict[int, Amount]
    scores: tuple[Amount, ...]
    resigned: Seats
    figure: str = SCORE
    lowest_wins: bool = False


class Gained(Event):
    """A change to one's own private figure, or garnets."""

    figure: str
    gain: Amount
    total: Amount


class Delivered(Event):
    words: Words


class Placed(Event):
    reveals: ClassVar[bool] = True
    what: Group
    name: str
    mates: Seats


class Teams(Event):
    teams: tuple[tuple[str, Seats], ...]


class Paid(Event):
    gains: dict[int, int]


class Resigned(Event):
    seat: int


class Finished(Event):
    reveals: ClassVar[bool] = True
    outcome: Outcome
    scores: tuple[Amount, ...]


Happening = (
    Received
    | Withdrawn
    | Acted
    | RoundClosed
    | Revealing
    | Revealed
    | Spoke
    | Referred
    | Judged
    | Stopped
    | Buzzed
    | Note
    | Rolled
    | RolledInPrivate
    | Scored
    | Gained
    | Delivered
    | Placed
    | Teams
    | Paid
    | Resigned
    | Finished
)
