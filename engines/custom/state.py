"""The state and the view of a custom match."""

from typing import Literal

from pydantic import Field

from engines.core import Fact, Illegal, Outcome, Sealed, State, TurnClock, TurnOptions
from engines.core.nouns import Transfer
from engines.core.parts.buzzer import Buzzer
from engines.core.parts.fields import Way
from engines.custom.model import Note, Rolled, WrongSeats
from engines.custom.plan import SCORE, Amount, Figure, Plan, RunningOut, Seats, Showing, TypedField, Words, rounded


class Call(State):
    """What the players are asked to do."""

    number: int
    words: Words
    seats: list[int]
    fields: tuple[TypedField, ...] = ()


class Round(Call):
    kind: Literal["round"] = "round"
    seconds: int | None
    showing: Showing
    locked: bool = False
    sealed: Sealed[Words] = Field(default_factory=Sealed[Words])
    replaced: dict[int, list[Words]] = Field(default_factory=dict)
    """Each seat's earlier answers, oldest first, which it can bring back."""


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
    lasting: bool = False
    """Whether the reserves are those of the whole match."""
    approval: bool = False
    running_out: RunningOut = "skip"
    pending: Words | None = None
    """The move that waits for the host's approval."""
    tries: int = 0
    used: float = 0
    """The moves that the host has sent back in this turn, and the seconds that they took."""

    @property
    def mover(self) -> int:
        return self.seats[self.taken % len(self.seats)]


class Match(State):
    priority: list[int]
    scores: list[Amount]
    """What each seat has gained in the figure `SCORE`. `gains` has the other figures."""
    gains: dict[str, list[Amount]] = Field(default_factory=dict)
    guests: Seats = ()
    rounds: int = 0
    rolls: int = 0
    call: Round | Race | Turns | None = None
    buzzer: Buzzer = Field(default_factory=Buzzer)
    clock: TurnClock = Field(default_factory=TurnClock)
    held: dict[int, dict[int, Words]] = Field(default_factory=dict)
    """The submissions of each closed round that the table has not seen with their names."""
    last_told: dict[int, Note | Rolled] = Field(default_factory=dict)
    prizes: list[Transfer] = Field(default_factory=list)
    resigned: list[int] = Field(default_factory=list)
    """Those who are out, by resigning or on time."""
    timed_out: Seats = ()
    plan: Plan | None = None
    """The game's plan, once a host has changed it for this match."""
    plan_is_secret: bool = False
    next_round: int = 0
    """A place in the plan's schedule."""
    follows: bool = False
    teams: dict[int, str] = Field(default_factory=dict)
    rooms: dict[int, str] = Field(default_factory=dict)
    acted: dict[int, list[str]] = Field(default_factory=dict)
    """The names of the side actions that each seat has taken."""
    last_results: str = ""
    """A hash of the last table that was delivered."""
    outcome: Outcome | None = None

    @property
    def playing(self) -> Seats:
        """The seats that are still in the match, with the guests."""
        return tuple(seat for seat in range(len(self.scores)) if seat not in self.resigned)

    @property
    def contenders(self) -> Seats:
        return tuple(seat for seat in self.playing if seat not in self.guests)

    @property
    def ranked(self) -> range:
        """All seats but the guests', which come last."""
        return range(len(self.scores) - len(self.guests))

    def named(self, seats: Seats) -> Seats:
        """The seats that a host's move is for."""
        if strangers := tuple(seat for seat in seats if seat not in self.playing):
            raise WrongSeats("Leave out {}: no longer in the match.", strangers)
        return tuple(dict.fromkeys(seats)) or self.playing

    def named_players(self, seats: Seats) -> Seats:
        if guests := tuple(seat for seat in seats if seat in self.guests):
            raise WrongSeats("Leave out {}: a guest has no figures, garnets or place.", guests)
        return self.named(seats) if seats else self.contenders

    def values(self, figure: Figure) -> tuple[Amount, ...]:
        gains = self.scores if figure.name == SCORE else self.gains.get(figure.name, [0] * len(self.scores))
        return tuple(rounded(figure.start + gains[seat]) for seat in self.ranked)

    def add(self, figure: Figure, seat: int, gain: Amount) -> None:
        gains = self.scores if figure.name == SCORE else self.gains.setdefault(figure.name, [0] * len(self.scores))
        if abs(total := gains[seat] + gain) > 10**11:
            raise Illegal(f"That makes {figure.name} too large to keep.")
        gains[seat] = rounded(total)

    def reserves(self, call: Turns) -> TurnClock:
        return self.clock if call.lasting else call.clock


class CallView(Fact):
    kind: Literal["round", "buzzer", "turns"]
    number: int
    words: Words
    fields: tuple[TypedField, ...] = ()
    ways: tuple[Way, ...] = ()
    """How the viewer may answer, if the round has fields."""
    showing: Showing = "all"
    locked: bool = False
    follows: bool = False
    mover: int | None = None
    reserve: float = 0
    """The mover's."""
    approval: bool = False
    running_out: RunningOut = "skip"
    pending: Words | None = None


class FigureView(Fact):
    name: str
    private: bool
    values: dict[int, Amount]
    """Those that the viewer may know."""
    lowest_wins: bool


class View(Fact):
    is_host: bool
    scores: tuple[Amount, ...]
    """The figure that decides the match, unless it is secret."""
    lowest_wins: bool
    figures: tuple[FigureView, ...]
    teams: dict[int, str]
    rooms: dict[int, str]
    """Like `teams`, as far as the viewer may know."""
    seat: int | None
    players: int
    resigned: Seats
    rounds: int
    race: int
    call: CallView | None
    may_act: bool
    awaited: bool
    mine: Words | None
    may_restore: bool
    actions: tuple[Way, ...]
    """The side actions that are open to the viewer. A spectator sees them all."""
    used_up: tuple[str, ...]
    last_told: Note | Rolled | None
    held: tuple[int, ...]
    """The rounds that can still be revealed."""
    submissions: dict[int, dict[int, Words]]
    """For a host: by round, then by seat."""
    plan: Plan | None
    """Unless it is secret from the viewer."""
    next_round: int | None
    """The place of the next prepared round, if one is left."""
    last_results: str
    outcome: Outcome | None
