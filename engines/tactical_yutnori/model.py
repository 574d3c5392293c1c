"""The options, state, actions, events and views of a match."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, Sealed, State, TurnClock, TurnOptions
from engines.core.text.english import plural
from engines.tactical_yutnori.track import HOME, Piece, Route, Way, spaces_left

Stick = Literal["up", "down"]
Throw = Literal["do", "gae", "geol", "yut", "mo"]
STICKS: tuple[Stick, ...] = ("up", "down")
BY_UPS: tuple[Throw, ...] = ("mo", "do", "gae", "geol", "yut")
SPACES: dict[Throw, int] = {"do": 1, "gae": 2, "geol": 3, "yut": 4, "mo": 5}
LONGEST_NOTE = 500


class Rules(TurnOptions):
    stick_time: Duration | None = Field(None, description="choosing a stick (auto: 2 min live, 24 h daily)")
    back_do: bool = Field(True, description="do moves a piece one step back")
    friendly_capture: bool = Field(True, description="a teammate's pieces are captured too")
    finish_on_arrival: bool = Field(False, description="a piece is home on landing on 0, without passing it")
    max_throws: int = Field(500, ge=1, le=2000, description="after this many throws, fewer spaces left wins")

    def spaces(self, throw: Throw) -> int:
        return -1 if throw == "do" and self.back_do else SPACES[throw]


class Runner(Fact):
    """One of the four, with their pieces."""

    seat: int
    teammate: int
    candidate: bool
    pieces: tuple[Piece, ...] = (Piece(), Piece())
    """The one that moved last comes first."""
    resigned: bool = False

    @property
    def finished(self) -> bool:
        return all(piece.at == HOME for piece in self.pieces)

    def count(self, place: str) -> int:
        return sum(piece.size for piece in self.pieces if piece.at == place)

    def spaces_left(self, rules: Rules) -> int:
        arrival = rules.finish_on_arrival
        return sum(piece.size * spaces_left(piece.at, finish_on_arrival=arrival) for piece in self.pieces)


class Move(Fact):
    """A legal way to spend one throw."""

    throw: Throw
    route: Route
    piece: int
    """Its place among its owner's pieces."""
    size: int
    merge: bool | None
    """None unless it lands on its owner's other piece."""
    captures: tuple[int, ...]
    """The owner of each piece that it sends back."""

    @property
    def origin(self) -> str:
        return self.route.path[0]

    @property
    def target(self) -> str:
        return self.route.path[-1]


class ChooseStick(Action):
    stick: Stick


class MovePiece(Action):
    """As much as the mover said of a move. It must fit exactly one legal move."""

    throw: Throw | None = None
    origin: str | None = None
    target: str | None = None
    place: str | None = None
    """Named alone, so it may be either end."""
    way: Way | None = None
    merge: bool | None = None


class Confer(Action):
    anytime: ClassVar[bool] = True
    text: str = Field(min_length=1, max_length=LONGEST_NOTE)


Play = ChooseStick | MovePiece | Confer


class Began(Event):
    order: tuple[int, int, int, int]
    """Candidate A, B's partner, candidate B, A's partner."""


class StickChosen(Event):
    number: int
    stick: Stick


class Thrown(Event):
    reveals: ClassVar[bool] = True
    number: int
    seat: int
    sticks: dict[int, Stick]
    by_dice: tuple[int, ...]
    throw: Throw
    spaces: int
    again: bool


class Moved(Event):
    seat: int
    move: Move
    chosen_by: Literal["mover", "dice", "force"]
    again: bool


class BackDoLost(Event):
    seat: int


class PartnerHome(Event):
    seat: int


class Note(Event):
    """What one teammate wrote to the other."""

    sender: int
    to: int
    text: str


class NoteSent(Event):
    note: Note


class Resigned(Event):
    seat: int
    candidate: bool


Ending = Literal["home", "resignation", "spaces", "priority"]


class Ended(Event):
    winner: int
    loser: int
    by: Ending
    throws: int
    runners: tuple[Runner, ...]
    rules: Rules
    last_move: Moved | None

    @property
    def reason(self) -> str:
        limit = f"after {plural(self.throws, 'throw')}"
        return {
            "home": "both pieces came home",
            "resignation": "the other candidate resigned",
            "spaces": f"fewer spaces were left {limit}",
            "priority": f"the spaces left were equal {limit}, so priority decided",
        }[self.by]


Happening = Began | StickChosen | Thrown | Moved | BackDoLost | PartnerHome | Note | NoteSent | Resigned | Ended

Stage = Literal["sticks", "move", "over"]


class Match(State):
    rules: Rules
    runners: list[Runner]
    """In the order of play, which starts with the candidate of higher priority."""
    up: int = 0
    """Whose turn it is, as a place in `runners`."""
    stage: Stage = "sticks"
    throws: int = 0
    moves: int = 0
    for_capture: bool = False
    """Whether a capture earned the throw that is being chosen."""
    hand: list[Throw] = Field(default_factory=list)
    sticks: Sealed[Stick] = Field(default_factory=Sealed[Stick])
    clock: TurnClock = Field(default_factory=TurnClock)
    last_throw: Thrown | None = None
    last_move: Moved | None = None
    notes: list[Note] = Field(default_factory=list)
    """Each team's latest few, for a teammate whose DMs are closed."""
    result: Ended | None = None

    @property
    def mover(self) -> Runner:
        return self.runners[self.up]

    def runner(self, seat: int) -> Runner:
        return next(runner for runner in self.runners if runner.seat == seat)

    def change(self, seat: int, **changes: object) -> None:
        self.runners = [runner.but(**changes) if runner.seat == seat else runner for runner in self.runners]


class View(Fact):
    rules: Rules
    runners: tuple[Runner, ...]
    mover: int
    stage: Stage
    throws: int
    for_capture: bool
    hand: tuple[Throw, ...]
    legal: tuple[Move, ...]
    reserve: float
    """The mover's."""
    last_throw: Thrown | None
    last_move: Moved | None
    result: Ended | None
    me: Runner | None
    sticks: dict[int, Stick]
    """The viewer's own, or all of them for a host. Likewise `notes`."""
    notes: tuple[Note, ...]
