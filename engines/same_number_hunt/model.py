"""The options, state, actions, events and views of a match."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from engines.core import Action, Duration, Event, Fact, Outcome, State, TurnClock, TurnOptions
from engines.core.names import fold
from engines.core.parts.buzzer import Buzz, Buzzed, Buzzer
from engines.core.parts.items import AIMED, ItemEvent, ItemMove, Items, ItemsView

PRIORITY, DOUBLE_CHANCE, PEEK = "Priority", "Double Chance", "Peek"
ITEMS = (PRIORITY, DOUBLE_CHANCE, PEEK, *AIMED)
SEATS = (0, 1)

Variant = Literal["plain", "season3", "season4"]


class Rules(TurnOptions):
    fixed = frozenset({"variant"})

    variant: Annotated[Variant, BeforeValidator(fold)] | None = Field(
        None, description="plain, season3 (items) or season4 (a root tile); auto: season3 if items are dealt"
    )
    points: int = Field(10, ge=1, le=100, description="the points that win")
    ready_time: Duration | None = Field(None, description="the wait for both to press Ready (auto: no limit)")
    show_time: Duration = Field(5, description="how long all the tiles are shown at the start")
    buzz_time: Duration | None = Field(None, description="the wait for a buzz (auto: 2 min live, 24 h daily)")
    answer_time: Duration = Field(5, description="the time to answer after buzzing")
    reveal_time: Duration = Field(5, description="how long an answer's tiles are shown")
    item_time: Duration | None = Field(None, description="aiming Copy and Disabler (auto: 1 min live, 24 h daily)")
    priority_time: Duration | None = Field(None, description="the pause for Priority (auto: 8 s live, 24 h daily)")
    max_wrong: int = Field(20, ge=1, le=100, description="the wrong answers after which a target is replaced")
    max_replacements: int = Field(5, ge=1, le=50, description="the replacements in a row that end the match")


class Attempt(State):
    """One player's go at the target."""

    seat: int
    buzzed: bool
    """Whether it was won at the buzzer, and so is on the short clock."""
    length: int = 3
    peeking: bool = False
    """The next tap is the tile to peek at."""
    restarts: int = 0
    taps: dict[str, int] = Field(default_factory=dict)
    """The letters tapped so far, each with Discord's stamp."""
    cleared: int = 0

    @property
    def letters(self) -> str:
        return "".join(sorted(self.taps, key=self.taps.__getitem__))


class Reveal(Fact):
    """An answer whose tiles are face up."""

    seat: int
    letters: str
    right: bool


Stage = Literal["items", "ready", "showing", "priority", "buzz", "answer", "reveal", "over"]


class Match(State):
    rules: Rules
    variant: Variant
    priority: tuple[int, ...]
    backs: dict[str, str]
    items: Items
    stage: Stage
    ready: list[int] = Field(default_factory=list)
    scores: list[int] = Field(default_factory=lambda: [0, 0])
    round: int = 0
    target: int | None = None
    wrong: int = 0
    replacements: int = 0
    attempts: int = 0
    """Counts through the match, so that a tap can name the attempt that its grid was shown for."""
    attempt: Attempt | None = None
    reveal: Reveal | None = None
    peeked: list[str] = Field(default_factory=lambda: ["", ""])
    buzzer: Buzzer = Field(default_factory=Buzzer)
    clock: TurnClock = Field(default_factory=TurnClock)
    outcome: Outcome | None = None

    @property
    def face_up(self) -> str:
        return "".join(self.backs) if self.stage == "showing" else self.reveal.letters if self.reveal else ""


class Ready(Action):
    pass


class Answer(Action):
    letters: str


class Tap(Action):
    """One letter of an answer, or with no letter, the wiping of those tapped so far."""

    secret_fields = ("letter",)
    """When it chooses the tile to peek at."""

    letter: str | None
    attempt: int | None = None


class Peek(Action):
    secret_fields = ("letter",)

    letter: str


Move = Ready | Buzz | Answer | Tap | Peek | ItemMove


class ItemsSetAside(Event):
    variant: Variant


class BacksShown(Event):
    reveals: ClassVar[bool] = True

    backs: dict[str, str]
    """For a computer player's memory, and never for a post. People see them in the view, while they are face up."""


class Answered(Event):
    reveals: ClassVar[bool] = True

    seat: int
    letters: str
    backs: tuple[str, ...]
    """Like those of `BacksShown`, never for a post."""
    target: int
    points: int
    scores: tuple[int, ...]


class TimedOut(Event):
    seat: int


class Peeked(Event):
    reveals: ClassVar[bool] = True

    letter: str
    back: str


class Replaced(Event):
    target: int
    wrong: int
    left: int
    """How many more replacements in a row would end the match."""


class Ended(Event):
    outcome: Outcome
    scores: tuple[int, ...]


Happening = ItemsSetAside | BacksShown | Buzzed | Answered | TimedOut | Peeked | Replaced | Ended | ItemEvent


class AttemptView(Fact):
    number: int
    seat: int
    buzzed: bool
    length: int
    peeking: bool
    letters: str


class View(Fact):
    rules: Rules
    variant: Variant
    stage: Stage
    seat: int | None
    ready: tuple[int, ...]
    scores: tuple[int, ...]
    round: int
    target: int | None
    race: int
    buzzed: bool
    """Whether the viewer has buzzed in this race."""
    attempt: AttemptView | None
    reveal: Reveal | None
    face_up: dict[str, str]
    """Only for a prompt that is deleted when the tiles turn back."""
    peeked: dict[str, str]
    items: ItemsView
    outcome: Outcome | None
