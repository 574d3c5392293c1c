"""The options, moves, events, state and view of a custom match."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core import (
    Action,
    Attachment,
    Duration,
    Event,
    Fact,
    Illegal,
    Outcome,
    Sealed,
    State,
    TurnClock,
    TurnOptions,
)
from engines.core.nouns import Transfer
from engines.core.options import Pace
from engines.core.parts.buzzer import Buzz, Buzzed, Buzzer

MOST_DICE = 100
LONGEST_TEXT = 1500
Seats = tuple[int, ...]
Length = int | Literal["none"] | None
"""Seconds, no limit, or whatever the options say."""
Showing = Literal["host", "all", "anonymous"]
"""Who is shown a round's submissions: the host alone, everyone, or everyone but without the names."""


class Rules(TurnOptions):
    pace: Pace = Field("daily", description="live (minutes) or daily (24 h rounds)")
    round_time: Duration | None = Field(
        None, description="a round for which the host gives no deadline (auto: 5 min live, 24 h daily)"
    )
    buzz_time: Duration = Field(60, description="a buzzer for which the host gives no time")
    reveal: Showing = Field("host", description="who sees a round when it closes: host, all or anonymous")


class WrongSeats(Illegal):
    """A refusal about some seats. `words` has a `{}` for their names, which the rules do not know."""

    def __init__(self, words: str, seats: Seats) -> None:
        super().__init__(words.format(", ".join(f"seat {seat + 1}" for seat in seats)))
        self.words, self.seats = words, seats


class Words(Fact):
    """What somebody wrote, and the files that came with it."""

    text: str
    files: tuple[Attachment, ...] = ()


# Moves. Where a host's move names no seats, it means all who still play.


class Submit(Action):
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


class Close(Action):
    pass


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
    amount: int
    absolute: bool = False


class Score(Action):
    changes: tuple[Change, ...]


class Pay(Action):
    changes: tuple[Change, ...]


class Finish(Action):
    ranking: tuple[Seats, ...] | None
    """None ranks by the score table. An empty place stands for everybody who is not named."""
    winners: Seats | None = None
    losers: Seats | None = None
    immune: Seats | None = None
    reason: str = ""


Ruling = OpenRound | OpenBuzzer | OpenTurns | Close | Reveal | Tell | Roll | Score | Pay | Finish
Move = Submit | Buzz | Ruling


# Events


class Received(Event):
    round: int
    words: Words
    replaces: bool


class RoundClosed(Event):
    round: int
    received: int
    missing: Seats
    held: bool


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
    gains: dict[int, int]
    scores: tuple[int, ...]
    resigned: Seats


class Paid(Event):
    gains: dict[int, int]


class Resigned(Event):
    seat: int


class Finished(Event):
    outcome: Outcome
    scores: tuple[int, ...]


Happening = (
    Received
    | RoundClosed
    | Revealing
    | Revealed
    | Spoke
    | Stopped
    | Buzzed
    | Note
    | Rolled
    | RolledInPrivate
    | Scored
    | Paid
    | Resigned
    | Finished
)


# State


class Call(State):
    """What the players are asked to do."""

    number: int
    words: Words
    seats: list[int]


class Round(Call):
    kind: Literal["round"] = "round"
    seconds: int | None
    showing: Showing
    sealed: Sealed[Words] = Field(default_factory=Sealed[Words])


class Race(Call):
    kind: Literal["buzzer"] = "buzzer"
    seconds: int | None
    answer_time: int | None


class Turns(Call):
    kind: Literal["turns"] = "turns"
    limits: TurnOptions
    laps: int
    taken: int = 0
    clock: TurnClock = Field(default_factory=TurnClock)

    @property
    def mover(self) -> int:
        return self.seats[self.taken % len(self.seats)]


class Match(State):
    priority: list[int]
    scores: list[int]
    rounds: int = 0
    rolls: int = 0
    call: Round | Race | Turns | None = None
    buzzer: Buzzer = Field(default_factory=Buzzer)
    held: dict[int, dict[int, Words]] = Field(default_factory=dict)
    """The submissions of each closed round that the table has not seen with their names."""
    last_told: dict[int, Note | Rolled] = Field(default_factory=dict)
    prizes: list[Transfer] = Field(default_factory=list)
    resigned: list[int] = Field(default_factory=list)
    outcome: Outcome | None = None

    @property
    def playing(self) -> Seats:
        return tuple(seat for seat in range(len(self.scores)) if seat not in self.resigned)

    def named(self, seats: Seats) -> Seats:
        """The seats that a host's move is for."""
        if strangers := tuple(seat for seat in seats if seat not in self.playing):
            raise WrongSeats("Leave out {}: no longer in the match.", strangers)
        return tuple(dict.fromkeys(seats)) or self.playing


# The view


class CallView(Fact):
    kind: Literal["round", "buzzer", "turns"]
    number: int
    words: Words
    showing: Showing = "all"
    mover: int | None = None
    reserve: float = 0
    """The mover's."""


class View(Fact):
    is_host: bool
    scores: tuple[int, ...]
    resigned: Seats
    rounds: int
    race: int
    call: CallView | None
    may_act: bool
    awaited: bool
    mine: Words | None
    last_told: Note | Rolled | None
    held: tuple[int, ...]
    """The rounds that can still be revealed."""
    submissions: dict[int, dict[int, Words]]
    """For a host: by round, then by seat."""
    outcome: Outcome | None
