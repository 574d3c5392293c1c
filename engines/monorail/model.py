"""The options, state, actions, events and view of a match. Nothing in Monorail is secret."""

from typing import Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, State, TurnClock, TurnOptions
from engines.monorail.track import Tile, Track, track_of


class Rules(TurnOptions):
    completion_time: Duration | None = Field(
        None, description="the time to finish the loop after a call of impossible (auto: 10 min live, 24 h daily)"
    )


Ending = Literal["closed", "completed", "no tiles", "conceded", "not completed", "out of time", "resigned"]


class Ended(Event):
    winner: int
    how: Ending
    tiles: tuple[Tile, ...]
    latest: tuple[Tile, ...]
    called: bool
    completion: tuple[Tile, ...] = ()
    """One way to finish the loop, if a call of impossible stood although there was one."""


class Match(State):
    rules: Rules
    mover: int
    turn: int = 1
    tiles: tuple[Tile, ...] = ()
    latest: tuple[Tile, ...] = ()
    called: bool = False
    """Impossible has been called, and the mover must finish the loop."""
    clock: TurnClock = Field(default_factory=TurnClock)
    result: Ended | None = None


class Place(Action):
    tiles: tuple[Tile, ...]


class CallImpossible(Action):
    pass


class Concede(Action):
    pass


Move = Place | CallImpossible | Concede


class Placed(Event):
    seat: int
    tiles: tuple[Tile, ...]


class Called(Event):
    seat: int


Happening = Placed | Called | Ended


class View(Fact):
    mover: int
    mine: bool
    """Whether the viewer is to move."""
    turn: int
    tiles: tuple[Tile, ...]
    latest: tuple[Tile, ...]
    called: bool
    reserves: dict[int, int]
    """Each seat's seconds of reserve, if the match has one."""
    result: Ended | None

    @property
    def track(self) -> Track:
        return track_of(self.tiles)
