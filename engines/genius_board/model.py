"""The options, state, actions, events and views of a match."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engines.core import Action, Event, Fact, State, TurnClock, TurnOptions
from engines.genius_board.tiles import NUMBERS, Duty, Face, Held


class Rules(TurnOptions):
    fixed = frozenset({"scoring"})

    scoring: bool = Field(False, description="the long game: rounds are played until a total reaches score_limit")
    score_limit: int = Field(5000, ge=1, le=50_000, description="the total that ends the long game")
    hand_size: int = Field(7, ge=1, le=20, description="the tiles that each player starts a round with")


Step = Literal["move", "drawn"] | Duty
"""The parts of a turn. Every draw leads to "drawn", so that the step says nothing of whether the tile fits."""
Number = Annotated[int, Field(ge=NUMBERS[0], le=NUMBERS[-1])]


class Standing(Fact):
    seat: int
    hand: tuple[Face, ...]
    points: int
    """What the hand adds up to."""
    total: int
    """Over all the rounds of a long game."""
    gone: bool


class RoundEnded(Event):
    reveals: ClassVar[bool] = True
    round: int
    scoring: bool
    emptied: int | None
    """The seat that ran out of tiles, unless the others have left."""
    standings: tuple[Standing, ...]
    """Best first."""
    board: tuple[int, ...]
    latest: int | None
    reason: str | None
    """Why the match is over, if it is."""


class Player(State):
    priority: int
    hand: list[int] = Field(default_factory=list)
    total: int = 0


class Match(State):
    rules: Rules
    players: list[Player]
    gone: list[int] = Field(default_factory=list)
    """The seats that have resigned or lost on time, earliest first."""
    board: dict[int, int] = Field(default_factory=dict)
    """The tile on each square."""
    pool: list[int] = Field(default_factory=list)
    """Kept in order: the dice choose a tile when one is taken, which is as good as a shuffle."""
    latest: int | None = None
    round: int = 0
    turn: int = 0
    mover: int = 0
    steps: list[Step] = Field(default_factory=list)
    """What is left of this turn."""
    drawn: int | None = None
    clock: TurnClock = Field(default_factory=TurnClock)
    result: RoundEnded | None = None

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.gone]

    @property
    def opponents(self) -> list[int]:
        return [seat for seat in self.playing if seat != self.mover]

    @property
    def hand(self) -> list[int]:
        """The mover's."""
        return self.players[self.mover].hand


class Play(Action):
    number: Number


class Draw(Action):
    pass


class Keep(Action):
    pass


class Pass(Action):
    pass


class Trade(Action):
    secret_fields = ("number",)

    duty: Duty
    number: Number
    opponent: int | None = None
    """It may be left out when there is just one."""


Move = Play | Draw | Keep | Pass | Trade


class Dealt(Event):
    reveals: ClassVar[bool] = True
    round: int
    scoring: bool
    starter: int


class HandDealt(Event):
    reveals: ClassVar[bool] = True
    hand: tuple[Face, ...]


class TileDrawn(Event):
    reveals: ClassVar[bool] = True
    face: Face


class Kept(Event):
    seat: int


class Played(Event):
    seat: int
    number: int
    drawn: bool


class Passed(Event):
    seat: int


class Traded(Event):
    seat: int
    duty: Duty
    opponent: int | None


class HandChanged(Event):
    """One side of a trade."""

    reveals: ClassVar[bool] = True
    partner: int | None
    """None is the pool."""
    lost: Face | None
    gained: Face | None


class Missed(Event):
    seat: int


class LeftToDice(Event):
    """A missed step in which the dice choose among the seat's tiles."""

    reveals: ClassVar[bool] = True
    seat: int


class Left(Event):
    seat: int
    out_of_time: bool


Happening = (
    Dealt
    | HandDealt
    | TileDrawn
    | Kept
    | Played
    | Passed
    | Traded
    | HandChanged
    | Missed
    | LeftToDice
    | Left
    | RoundEnded
)


class PlayerView(Fact):
    tiles: int
    total: int
    reserve: int
    gone: bool


class View(Fact):
    rules: Rules
    round: int
    turn: int
    mover: int
    step: Step | None
    """None once the match is over."""
    board: tuple[int, ...]
    latest: int | None
    pool: int
    players: tuple[PlayerView, ...]
    racks: dict[int, tuple[Held, ...]]
    """The hands that this viewer may see."""
    drawn: Held | None
    seat: int | None
    result: RoundEnded | None

    @property
    def mine(self) -> bool:
        """Whether the viewer is to move."""
        return self.seat == self.mover and self.step is not None

    @property
    def opponents(self) -> list[int]:
        """The mover's."""
        return [seat for seat, player in enumerate(self.players) if seat != self.mover and not player.gone]

    @property
    def playable(self) -> list[int]:
        """The numbers that the viewer can play at this moment."""
        if not self.mine or self.step not in ("move", "drawn"):
            return []
        tiles = [self.drawn] if self.drawn else self.racks[self.mover]
        return sorted({number for tile in tiles for number in tile.fits})
