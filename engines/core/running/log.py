"""A match's log: every input, what came of it, and a hash that chains each line to the last."""

import hashlib
import json
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from engines.core.fixtures import Fixture
from engines.core.models import Fact, Json
from engines.core.nouns import Audience, Outcome, Seat, Transfer
from engines.core.scripts import Source


class Start(Fact):
    kind: Literal["start"] = "start"
    game: str
    rules_version: int
    options: Json
    seats: tuple[Seat, ...]
    priority: tuple[int, ...] = ()
    purses: tuple[int, ...] = ()
    fixture: Fixture | None = None
    holders: tuple[int | None, ...] = ()
    """In a season's match: what the season asked for, and each seat's seat in the season."""
    refereed: bool = False
    script: Source | None = None


class Play(Fact):
    """A move by a seat, by a host on its behalf, or (with no seat) by a host."""

    kind: Literal["play"] = "play"
    seat: int | None
    action: Json
    phase: int | None = None
    """The phase of the button that sent it. None is typed, and 0 is a button that belongs to no phase."""
    by_host: bool = False


class Resign(Fact):
    kind: Literal["resign"] = "resign"
    seat: int


class Supply(Fact):
    kind: Literal["supply"] = "supply"
    number: int
    content: Json
    uploaded: bool = False


class Shown(Fact):
    """A phase's prompt was delivered."""

    kind: Literal["shown"] = "shown"
    phase: int


class Remind(Fact):
    kind: Literal["remind"] = "remind"
    phase: int


class Mark(Fact):
    """A phase's clock has reached the next of its marks."""

    kind: Literal["mark"] = "mark"
    phase: int


class Hold(Fact):
    """A round closed with submissions missing, and waits for the host."""

    kind: Literal["hold"] = "hold"
    phase: int


class Close(Fact):
    kind: Literal["close"] = "close"
    phase: int
    by_host: bool = False


class Reschedule(Fact):
    kind: Literal["reschedule"] = "reschedule"
    phase: int
    due: int
    by_host: bool = False
    lasting: bool = False
    """Whether a later time becomes the phase's length, which a pause, downtime or an undo then gives it again."""


class Restart(Fact):
    """Dealer is back after downtime."""

    kind: Literal["restart"] = "restart"


class Pause(Fact):
    kind: Literal["pause"] = "pause"
    reason: str = ""


class Resume(Fact):
    kind: Literal["resume"] = "resume"


class Adjust(Fact):
    kind: Literal["adjust"] = "adjust"
    seat: int
    figure: str
    amount: int
    reason: str


class Amend(Fact):
    kind: Literal["amend"] = "amend"
    option: str
    value: str


class Ruling(Fact):
    kind: Literal["ruling"] = "ruling"
    text: str


class Undo(Fact):
    kind: Literal["undo"] = "undo"
    line: int
    """The first line that is discarded."""


class Replace(Fact):
    kind: Literal["replace"] = "replace"
    seat: int
    person: int
    refereed: bool


class Look(Fact):
    """A host saw secrets."""

    kind: Literal["look"] = "look"
    at: str


class Link(Fact):
    kind: Literal["link"] = "link"
    purpose: str
    seat: int | None = None


class Cancel(Fact):
    kind: Literal["cancel"] = "cancel"
    reason: str = ""
    balanced: bool = False
    """Whether a refund is cut by what cannot be taken back. Without this, the logs of 0.1.0 replay as they were."""


class Overrule(Fact):
    """A finished match's result is set aside, and its prizes are taken back."""

    kind: Literal["overrule"] = "overrule"


Input = Annotated[
    Start
    | Play
    | Resign
    | Supply
    | Shown
    | Remind
    | Mark
    | Hold
    | Close
    | Reschedule
    | Restart
    | Pause
    | Resume
    | Adjust
    | Amend
    | Ruling
    | Undo
    | Replace
    | Look
    | Link
    | Cancel
    | Overrule,
    Field(discriminator="kind"),
]


Alarm = Remind | Mark | Hold | Close
"""What a clock asks for."""


class Stamp(Fact):
    at: int
    """When Discord says that it was sent."""
    handled: int
    by: int | None = None
    """The sender's place in the match's list of people, which keeps Discord ids out of the chain. None is Dealer."""
    garnets: dict[int, int] | None = None
    """The balances as they were read, where others move them too: in a season and its matches."""


class LoggedEvent(Fact):
    to: Audience
    event: Json


class Line(Fact):
    number: int
    stamp: Stamp
    input: Input
    events: tuple[LoggedEvent, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    outcome: Outcome | None = None
    hash: str = ""

    @property
    def public(self) -> bool:
        """Whether the whole table heard of this step."""
        return self.number == 0 or any(logged.to == "everyone" for logged in self.events)

    def chained(self, previous: str) -> "Line":
        return self.but(hash=line_hash(previous, self.model_dump(mode="json")))


def line_hash(previous: str, line: Json) -> str:
    """SHA-256 of the hash before a line, and of the line's other fields as sorted, compact JSON."""
    fields = {name: value for name, value in line.items() if name != "hash"}
    return hashlib.sha256((previous + _canonical(fields)).encode()).hexdigest()


_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def standing(lines: Iterable[Line]) -> list[Line]:
    """The lines that no undo has discarded."""
    kept: list[Line] = []
    for line in lines:
        if isinstance(undo := line.input, Undo):
            kept = [earlier for earlier in kept if earlier.number < undo.line]
        else:
            kept.append(line)
    return kept
