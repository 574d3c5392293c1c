"""The options, state, actions, events and views of a match."""

from fractions import Fraction
from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, Need, Options, Sealed, State
from engines.scamming_horse_race.hints import Programme
from engines.scamming_horse_race.race import HORSES, TRACK, Race

Chips = tuple[int, ...]
"""A horse's number for each chip that is on it, in order: `3x2 5x1` is (3, 3, 5)."""


class Rules(Options):
    fixed = frozenset({"chips"})

    paddock_time: Duration | None = Field(None, description="the talk before round 1 (auto: 3 min live, 24 h daily)")
    round_time: Duration | None = Field(None, description="the betting after a round (auto: 2 min live, 24 h daily)")
    chips: int = Field(20, ge=1, le=200, description="each player's chips for the whole race")
    bet_limit: int = Field(3, ge=1, le=20, description="the most chips that a player may bet after a round")
    no_bet_zone: int = Field(4, ge=0, le=15, description="no bets on a horse in this many of the last spaces")
    open_bets: bool = Field(False, description="who bet on what is shown when each round closes")
    hint_price: int = Field(3, ge=0, le=100, description="the garnets that a paid hint costs")
    chips_per_garnet: int = Field(10, ge=1, le=10_000, description="how many chips won earn a garnet")

    @property
    def zone_start(self) -> int:
        """The first space on which a horse takes no bets. A horse that has finished never does."""
        return min(TRACK, TRACK + 1 - self.no_bet_zone)


class Punter(State):
    chips: int
    staked: Chips = ()
    hint: str = ""
    bought: list[int] = Field(default_factory=list)


class Track(Fact):
    """The race as everybody sees it after a round."""

    round: int
    names: tuple[str, ...]
    spaces: tuple[int, ...]
    moved: tuple[int, ...]
    zone_start: int
    totals: tuple[int, ...]
    """The chips on each horse, from the rounds that have closed."""

    @property
    def open_horses(self) -> list[int]:
        return [horse for horse in HORSES if self.spaces[horse - 1] < self.zone_start]

    def odds(self, horse: int) -> Fraction | None:
        """What a chip on this horse pays if it finishes first or second. None if nobody has backed it."""
        backing = self.totals[horse - 1]
        return Fraction(sum(self.totals), 2) / backing if backing else None

    def payout(self, staked: Chips, winners: tuple[int, ...]) -> Fraction:
        return sum(filter(None, (self.odds(horse) for horse in staked if horse in winners)), Fraction(0))


class Result(Fact):
    seat: int
    place: int
    staked: Chips
    payout: Fraction
    prize: int
    hint: str
    resigned: bool


class Finish(Fact):
    track: Track
    race: Race
    order: tuple[int, ...]
    paid_hints: tuple[str, ...]


class Revealed(Event):
    reveals: ClassVar[bool] = True
    results: tuple[Result, ...]
    finish: Finish | None
    """None if the race was abandoned."""
    reason: str


Stage = Literal["preparing", "paddock", "betting", "over"]


class Match(State):
    rules: Rules
    punters: dict[int, Punter]
    stage: Stage = "preparing"
    race: Race | None = None
    """While preparing, a host's race that has yet to get its hints."""
    paid_hints: tuple[str, ...] = ()
    round: int = 0
    bets: Sealed[Chips] = Field(default_factory=Sealed[Chips])
    resigned: list[int] = Field(default_factory=list)
    result: Revealed | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.punters if seat not in self.resigned)

    @property
    def betting(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.players if self.punters[seat].chips)

    @property
    def track(self) -> Track:
        assert self.race is not None
        staked = [horse for punter in self.punters.values() for horse in punter.staked]
        return Track(
            round=self.round,
            names=self.race.names,
            spaces=self.race.spaces(self.round),
            moved=tuple(moves[self.round - 1] if self.round else 0 for moves in self.race.moves),
            zone_start=self.rules.zone_start,
            totals=tuple(map(staked.count, HORSES)),
        )


class ProgrammeNeed(Need):
    players: int
    race: Race | None


Supplied = Race | Programme


class Bet(Action):
    chips: Chips


class BuyHint(Action):
    number: int


Move = Bet | BuyHint


class HintDealt(Event):
    reveals: ClassVar[bool] = True
    hint: str


class HintBought(Event):
    reveals: ClassVar[bool] = True
    number: int
    hint: str
    price: int


class Paraded(Event):
    """Marks the step that makes the horses public. The paddock's prompt carries the picture."""

    reveals: ClassVar[bool] = True


class RaceReplaced(Event):
    pass


class BetSealed(Event):
    round: int
    chips: Chips
    names: tuple[str, ...]
    chips_left: int


class BetsClosed(Event):
    reveals: ClassVar[bool] = True
    round: int
    chips: Chips
    by_seat: dict[int, Chips] | None
    """Only with `open_bets`."""


class RoundRun(Event):
    reveals: ClassVar[bool] = True
    track: Track
    betting: bool


class Resigned(Event):
    seat: int


Happening = HintDealt | HintBought | Paraded | RaceReplaced | BetSealed | BetsClosed | RoundRun | Resigned | Revealed


class SeatView(Fact):
    chips: int
    """A sealed bet comes off these when its round closes."""
    staked: Chips
    bet: Chips | None
    hint: str
    bought: dict[int, str]
    resigned: bool


class HostView(Fact):
    race: Race
    paid_hints: tuple[str, ...]
    seats: dict[int, SeatView]


class View(Fact):
    rules: Rules
    stage: Stage
    track: Track | None
    me: SeatView | None
    host: HostView | None
    result: Revealed | None

    @property
    def allowance(self) -> int:
        """The most that this seat may bet now."""
        return min(self.rules.bet_limit, self.me.chips) if self.me and not self.me.resigned else 0
