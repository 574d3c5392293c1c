"""The options, state, actions, events and views of a match."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, Options, Sealed, State
from engines.open_pass.cards import SLOTS, Back, Card, Cards, CardSet, CardTable


class Rules(Options):
    fixed = frozenset({"marked_backs"})

    shop_time: Duration | None = Field(None, description="buying, trading and building (auto: 15 min live, 24 h daily)")
    play_time: Duration | None = Field(None, description="playing a whole deck (auto: 20 min live, 24 h daily)")
    shuffle_time: Duration | None = Field(
        None, description="the first choice after a shuffle (auto: 90 s live, no limit daily)"
    )
    choice_time: Duration | None = Field(None, description="each later choice (auto: 30 s live, no limit daily)")
    reshuffles: int = Field(3, ge=0, le=10, description="how many reshuffles a player may ask for")
    marked_backs: bool = Field(False, description="cards may be handed in upside down, which shows on the back")
    first_prize: int = Field(5, ge=0, le=1000, description="the garnets for first place")
    second_prize: int = Field(2, ge=0, le=1000, description="the garnets for second place")


class Lot(Fact):
    """One side of a trade."""

    cards: Cards = ()
    garnets: int = 0

    @property
    def empty(self) -> bool:
        return not (self.cards or self.garnets)


class Offer(Fact):
    maker: int
    taker: int
    number: int
    """Counts the maker's offers to this taker, so that nobody accepts terms that they have not read."""
    gives: Lot
    asks: Lot


class Trader(State):
    hand: Cards
    purchases: int = 0
    offers_made: dict[int, int] = Field(default_factory=dict)


class Run(State):
    """A deck being played."""

    deck: Cards
    reshuffles: int = 0
    opened: list[bool] = Field(default_factory=list)
    """For each card dealt so far, whether it was opened."""

    @property
    def slots(self) -> Cards:
        """From left to right. They fill from the right."""
        return tuple(card for card, opened in zip(self.deck, self.opened, strict=False) if opened)[::-1]

    @property
    def done(self) -> bool:
        return sum(self.opened) == SLOTS


class Result(Fact):
    seat: int
    place: int
    slots: Cards
    """Empty for a player who resigned, or who was left with nobody to play against."""
    prize: int
    resigned: bool


class Revealed(Event):
    reveals: ClassVar[bool] = True
    results: tuple[Result, ...]
    reason: str


Stage = Literal["shop", "play", "over"]


class Match(State):
    rules: Rules
    table: CardTable
    seats: int
    stage: Stage = "shop"
    traders: dict[int, Trader] = Field(default_factory=dict)
    offers: list[Offer] = Field(default_factory=list)
    decks: Sealed[Cards] = Field(default_factory=Sealed[Cards])
    runs: dict[int, Run] = Field(default_factory=dict)
    resigned: list[int] = Field(default_factory=list)
    result: Revealed | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.seats) if seat not in self.resigned)


class Buy(Action):
    name: str
    purchase: int | None = None
    """Which of the seat's purchases this is meant to be, so that a button pressed twice buys once."""


class Propose(Action):
    taker: int
    gives: Lot
    asks: Lot


class Answer(Action):
    maker: int
    number: int
    accept: bool


class Withdraw(Action):
    taker: int
    number: int


class HandIn(Action):
    cards: Cards


class Reshuffle(Action):
    pass


class Choose(Action):
    open: bool


Move = Buy | Propose | Answer | Withdraw | HandIn | Reshuffle | Choose


class Restocked(Event):
    table: CardTable


class Bought(Event):
    bought: CardSet
    purchases: int
    garnets_left: int


class OfferSent(Event):
    offer: Offer


class OfferReceived(Event):
    offer: Offer


class OfferEnded(Event):
    reveals: ClassVar[bool] = True
    offer: Offer
    how: Literal["declined", "withdrawn", "lapsed"]


class Traded(Event):
    reveals: ClassVar[bool] = True
    partner: int
    gave: Lot
    got: Lot


class DeckSet(Event):
    cards: Cards
    by: Literal["player", "trade", "dice"]


class Reshuffled(Event):
    left: int


class Chosen(Event):
    reveals: ClassVar[bool] = True
    number: int
    back: Back
    card: Card | None
    """None for a pass."""
    missed: bool


class DeckPlayed(Event):
    reveals: ClassVar[bool] = True
    slots: Cards
    forced: int
    """How many cards were opened without a choice."""
    out_of_time: bool


class Resigned(Event):
    seat: int


Happening = (
    Restocked
    | Bought
    | OfferSent
    | OfferReceived
    | OfferEnded
    | Traded
    | DeckSet
    | Reshuffled
    | Chosen
    | DeckPlayed
    | Resigned
    | Revealed
)


class Holdings(Fact):
    """What a seat has while the shop is open."""

    hand: Cards
    purchases: int
    deck: Cards | None
    sent: tuple[Offer, ...]
    received: tuple[Offer, ...]


class RunView(Fact):
    backs: tuple[Back, ...]
    opened: tuple[bool, ...]
    slots: Cards
    reshuffles_left: int

    @property
    def done(self) -> bool:
        return len(self.slots) == SLOTS


class HostView(Fact):
    holdings: dict[int, Holdings]
    runs: dict[int, RunView]


class View(Fact):
    rules: Rules
    stage: Stage
    table: CardTable
    players: tuple[int, ...]
    seat: int | None
    holdings: Holdings | None
    run: RunView | None
    host: HostView | None
    result: Revealed | None
