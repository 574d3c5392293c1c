"""The options, state, actions, events and views of a match."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Duration, Event, Fact, Outcome, Sealed, State, TurnClock, TurnOptions
from engines.core.parts.items import AIMED, ItemEvent, ItemMove, Items, ItemsView
from engines.truth_detector.judge import EVERY_PASSWORD, Verdict

STARTING_PLAYER, EXEMPTION, DOUBLE_TURN = "Starting Player", "Truth Penalty Exemption", "Double Turn"
ITEMS = (STARTING_PLAYER, EXEMPTION, DOUBLE_TURN, *AIMED)
SEATS = (0, 1)

Ruled = Verdict | Literal["off topic"]
Form = Literal["number", "yes or no", "free"]


class Rules(TurnOptions):
    in_older_matches: ClassVar[Mapping[str, object]] = {"any_evasion": False}

    any_evasion: bool = Field(True, description='every evasion is penalised, not only stock ones such as "no idea"')
    notebook: bool = Field(False, description="each player's log counts the passwords that are still possible")
    password_time: Duration | None = Field(None, description="choosing a password (auto: 2 min live, 24 h daily)")
    answer_time: Duration | None = Field(None, description="answering a question (auto: 2 min live, 24 h daily)")
    item_time: Duration | None = Field(None, description="deciding on an item (auto: 1 min live, 24 h daily)")
    ruling_time: Duration | None = Field(None, description="a host's ruling on a free question (auto: no limit)")
    max_turns: int = Field(200, ge=2, le=400, description="the turns, of both players, after which the match ends")


class Question(Fact):
    text: str
    """As Dealer printed it, or for a free question, as it was typed."""
    form: Form


class Exchange(Fact):
    """A question, and what came of it."""

    turn: int
    asker: int
    question: Question
    answer: str | None = None
    """None for a time-out, and until it is given."""
    verdict: Verdict | None = None
    penalty: int | None = None
    """The digit that was announced."""


class Miss(Fact):
    turn: int
    asker: int
    guess: str


Entry = Exchange | Miss
Stage = Literal["items", "passwords", "start", "turn", "answer", "ruling", "exemption", "over"]


class Match(State):
    rules: Rules
    priority: tuple[int, ...]
    refereed: bool
    items: Items
    stage: Stage
    passwords: Sealed[str] = Field(default_factory=Sealed[str])
    absent: list[list[int]] = Field(default_factory=lambda: [list[int]() for _ in SEATS])
    """The digits announced as not in each seat's password."""
    possible: list[str] = Field(default_factory=lambda: [f"{EVERY_PASSWORD:x}"] * 2)
    """What each seat's password could still be, for all that the table knows: a set, in hexadecimal."""
    turn: int = 0
    mover: int = 0
    extra_turns: int = 0
    tries: int = 0
    """The questions of this turn that were taken back."""
    drafts: list[int] = Field(default_factory=lambda: [0, 0])
    draft: Question | None = None
    exchange: Exchange | None = None
    log: list[Entry] = Field(default_factory=list)
    """Every view shows it, and `max_turns` bounds it."""
    clock: TurnClock = Field(default_factory=TurnClock)
    outcome: Outcome | None = None


class SetPassword(Action):
    password: str


class Ask(Action):
    """A question to be shown to its asker, who then confirms it."""

    question: Question
    seen: bool = False
    """It was typed just as Dealer prints it, so it is asked at once."""


class Confirm(Action):
    draft: int | None = None


class Answer(Action):
    text: str


class Guess(Action):
    password: str


class Rule(Action):
    verdict: Ruled


Move = SetPassword | Ask | Confirm | Answer | Guess | Rule | ItemMove


class PasswordSet(Event):
    password: str
    by_dice: bool = False


class Drafted(Event):
    number: int
    question: Question


class Asked(Event):
    reveals: ClassVar[bool] = True

    asker: int
    question: Question


class RulingWanted(Event):
    exchange: Exchange
    password: str


class Judged(Event):
    reveals: ClassVar[bool] = True

    exchange: Exchange


class Penalised(Event):
    reveals: ClassVar[bool] = True

    seat: int
    digit: int
    absent: tuple[int, ...]


class TakenBack(Event):
    asker: int
    ruled: bool
    """False if the host gave no ruling in time."""


class Guessed(Event):
    reveals: ClassVar[bool] = True

    seat: int
    password: str
    right: bool


class Ended(Event):
    reveals: ClassVar[bool] = True

    outcome: Outcome
    passwords: dict[int, str]
    absent: tuple[tuple[int, ...], ...]


Happening = PasswordSet | Drafted | Asked | RulingWanted | Judged | Penalised | TakenBack | Guessed | Ended | ItemEvent


class View(Fact):
    rules: Rules
    refereed: bool
    stage: Stage
    seat: int | None
    passwords: dict[int, str]
    """Those that the viewer may know."""
    absent: tuple[tuple[int, ...], ...]
    possible: dict[int, int]
    """With the notebook, how many passwords the viewer's opponent could still have, by that seat."""
    turn: int
    mover: int
    extra_turns: int
    draft: Drafted | None
    exchange: Exchange | None
    log: tuple[Entry, ...]
    items: ItemsView
    outcome: Outcome | None
