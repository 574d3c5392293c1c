"""What a script reports, and the state, moves, events and views that the adapter makes of it."""

import re
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from pydantic import Field, ValidationError

from engines.core import Action, Event, Fact, Outcome, State
from engines.core.models import Json
from engines.core.parts.fields import Figure, Filled, Label, Way
from engines.core.scripts import MOST_ROOMS, Fed, ScriptFault
from engines.scripted.boards import Board, Words

HOST = "host"
Ways = Annotated[tuple[Way, ...], Field(max_length=500)]
_ADDRESS = re.compile(r"<[\w. <>]+ at 0x[0-9a-f]+>|<coroutine ")


class Said(Event):
    text: Annotated[str, Field(max_length=1500)]
    board: Board | None = None
    buttons: Annotated[tuple[tuple[Words, Words], ...], Field(max_length=5)] = ()
    """Each a label, and a move or the start of one."""


class Revealed(Said):
    reveals: ClassVar[bool] = True


class Say(Fact):
    to: tuple[str, ...] | None
    said: Said
    reveals: bool
    mark: int


class Pay(Fact):
    pay: str
    amount: Figure
    reason: Words
    prize: bool = False
    mark: int


class Ask(Fact):
    name: Annotated[str, Field(min_length=1, max_length=80)]
    kind: Literal["sealed", "turn", "buzzer", "wait"]
    seconds: Annotated[float, Field(gt=0, le=60 * 86400)] | None
    public: bool
    """Whether everyone may see its field."""
    private: bool
    showing: Board | None
    early: bool
    mark: int


class Block(Fact):
    mark: int
    public: bool


class Sight(Fact):
    """What one seat may see and do."""

    ask: str | None = None
    ways: Ways = ()
    held: str | None = None
    actions: Ways = ()
    board: Board | None = None
    """None is the one that everyone sees."""
    mind: str = ""
    """What the script gives its computer player, in a form that only the sandbox reads."""


class Result(Fact):
    levels: dict[str, int]
    reason: Words
    winners: tuple[str, ...] | None
    losers: tuple[str, ...] | None
    immune: tuple[str, ...] | None


class Report(Fact):
    out: Annotated[tuple[Say | Pay, ...], Field(max_length=250)] = ()
    result: Result | None = None
    rolls: int = 0
    board: Board | None = None
    view_mark: int = 0
    knows_mark: int = 0
    sights: dict[str, Sight] = Field(default_factory=dict)
    asks: Annotated[tuple[Ask, ...], Field(max_length=30)] = ()
    blocks: tuple[Block, ...] = ()
    rooms: Annotated[dict[Label, tuple[str, ...]], Field(max_length=MOST_ROOMS)] = Field(default_factory=dict)

    @staticmethod
    @lru_cache(maxsize=4)
    def read(text: str) -> "Report":
        """Checks a report. A random move is tried before it is played, so the same one often comes twice."""
        if found := _ADDRESS.search(text):
            raise ScriptFault(f"It shows a function or an object, `{found[0]}`, where text or a value belongs.")
        try:
            return Report.model_validate_json(text)
        except ValidationError as error:
            first = min(error.errors(), key=lambda each: each["type"] in ("missing", "extra_forbidden"))
            where = " ".join(part for part in first["loc"][-3:] if isinstance(part, str))
            raise ScriptFault(f"Its {where} cannot be {first['input']!r:.60}. {first['msg']}.") from None

    def asked(self, ask: Ask) -> list[str]:
        return [who for who, sight in self.sights.items() if sight.ask == ask.name]


class Made(Action):
    secret_fields: ClassVar[tuple[str, ...]] = ("move",)
    asked: bool
    """False for an action or an offer."""
    move: Filled

    @property
    def replaces(self) -> bool:  # type: ignore[override]
        return self.asked


class Mend(Action):
    anytime: ClassVar[bool] = True
    source: str


class Began(Event):
    fingerprint: str


class Mended(Began):
    pass


class Taken(Event):
    """A receipt."""

    phase: str
    reading: str
    sealed: bool


class Referred(Event):
    """The hosts are asked for a ruling."""

    phase: str
    ways: Ways


class Resigned(Event):
    seat: int


class Finished(Event):
    reveals: ClassVar[bool] = True
    outcome: Outcome
    board: Board | None


Happening = Said | Revealed | Began | Mended | Taken | Referred | Resigned | Finished | Fed


class Buzz(Fact):
    at: int
    move: Filled


class Paused(State):
    """A script between two steps. What it remembers is in the sandbox, under `head`."""

    head: str = ""
    report: Report = Report()
    began: int
    table: Json
    """The seats, settings and pace that the script began with."""
    seats: tuple[int, ...]
    """By priority."""
    ranked: tuple[int, ...]
    gone: list[int] = Field(default_factory=list)
    gains: dict[int, int] = Field(default_factory=dict)
    rooms_opened: int = 0
    buzzes: dict[int, Buzz] = Field(default_factory=dict)
    answered: dict[int, int] = Field(default_factory=dict)
    """When each seat sent its latest answer, which a slower and earlier one must not replace."""
    acted: dict[int, int] = Field(default_factory=dict)
    """How many actions each seat has taken since a phase last closed."""
    latest: tuple[Said, ...] = ()
    """What the script last said in public."""
    outcome: Outcome | None = None


class Asking(Fact):
    name: str
    kind: str
    ways: Ways
    """Empty unless the field is public."""
    showing: Board | None


class View(Fact):
    table: Json
    own: Sight
    board: Board | None
    asks: tuple[Asking, ...]
    has_actions: bool
    latest: tuple[Said, ...]
    resigned: bool
    acted: int
    held: dict[int, str]
    """The sealed answers, for a host."""
    outcome: Outcome | None
