"""What a host prepares: rules, figures, rounds and side actions. Its JSON is the source of a saved game."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from engines.core import Attachment, Fact, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold, id_of
from engines.core.options import DAY
from engines.core.parts.fields import Figure as Whole
from engines.core.parts.fields import Value
from engines.core.text.typed import require_whole

LONGEST_TEXT, LONGEST_RULES, MOST_TIMES, MOST_PLAYERS = 1500, 4000, 100, 24
SCORE, GARNETS = "Score", "Garnets"
Seats = tuple[int, ...]
Amount = int | float
Length = Annotated[int, Field(ge=1, le=30 * DAY)] | Literal["none"] | None
"""Seconds, no limit, or whatever the options say."""
Showing = Literal["host", "all", "anonymous"]
"""Who is shown a round's submissions: the host alone, everyone, or everyone but without the names."""
RunningOut = Literal["skip", "default", "lose"]
Name = Annotated[str, Field(min_length=1, max_length=30)]
Files = Annotated[tuple[Attachment, ...], Field(max_length=4)]
_NAME = re.compile(r"[^\W_]([^\W_]|[ '’.,!?&-])*")
_TAKEN = ("player", "name", "username", "message", "team", "room", "garnets", "garnet")
"""A results table has its own use for these columns."""


def rounded(amount: Amount) -> Amount:
    """A figure as it is kept: to four places, so that 0.1 + 0.2 ties with 0.3."""
    return int(near) if (near := round(amount, 4)) == int(near) else near


def require_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise ValueError(f"{excerpt(name)} will not do as a name: use letters, digits and spaces")


def _require_distinct(names: Iterable[str]) -> None:
    counts = Counter(map(fold, names := list(names)))
    if twice := [name for name in names if counts[fold(name)] > 1]:
        raise ValueError(f"{excerpt(twice[-1])} is there twice")


class Words(Fact):
    """What somebody wrote, and the files that came with it."""

    text: str
    files: Files = ()
    values: tuple[tuple[str, tuple[Value, ...]], ...] = ()
    """In a checked move, each field's name and values. A player is a seat's token, here and in the text."""


class TypedField(Fact):
    """One thing that a round asks for, from `least` to `most` times. A rival is any player but oneself."""

    kind: Literal["number", "choice", "player", "rival", "text", "file"]
    name: Name
    labels: Annotated[tuple[Annotated[str, Field(min_length=1, max_length=40)], ...], Field(max_length=400)] = ()
    low: Whole = 0
    high: Whole = 0
    """For text, its greatest length."""
    least: Annotated[int, Field(ge=0, le=30)] = 1
    most: Annotated[int, Field(ge=1, le=30)] = 1
    repeats: bool = False
    default: Annotated[str, Field(max_length=100)] = ""
    """What stands for somebody who sends nothing. It need not be something that they could have sent."""

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        require_name(self.name)
        pool = {"number": self.high - self.low + 1, "choice": len(self.labels), "file": 4}.get(self.kind, self.most)
        if self.least > self.most or pool < 1 or (pool < self.least and not (self.repeats and self.kind != "file")):
            raise ValueError(f"nobody could give {self.least} for {excerpt(self.name)}")
        if self.kind == "text" and not (self.most == 1 and 1 <= self.high <= LONGEST_TEXT):
            raise ValueError(f"a text is given once, and has from 1 to {LONGEST_TEXT:,} characters")
        if re.search("[⟦⟧]", "".join([*self.labels, self.default])):
            raise ValueError("⟦ and ⟧ cannot be used")
        return self

    @property
    def takes(self) -> set[str]:
        """Its choices, or else a sign for the sort of value that it takes."""
        if self.kind == "choice":
            return {"#" if label.isdigit() else fold(label) for label in self.labels}
        return {{"number": "#", "player": "@", "rival": "@"}.get(self.kind, f"<{self.kind}>")}


class Asking(Fact):
    fields: Annotated[tuple[TypedField, ...], Field(max_length=10)] = ()

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        _require_distinct(field.name for field in self.fields)
        kinds = [field.kind for field in self.fields]
        if kinds.count("text") > 1 or kinds.count("file") > 1:
            raise ValueError("a move can have one field for text, and one for files")
        lists = [field for field in self.fields if field.least < field.most]
        for one, other in combinations(lists, 2):
            if one.takes & other.takes:
                raise ValueError(f"nobody could tell where `{one.name}` ends and `{other.name}` begins: fix a count")
        return self


class Prepared(Asking):
    """A sealed round or a run of turns. With no fields, it takes any text."""

    kind: Literal["round", "turns"] = "round"
    prompt: Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)]
    files: Files = ()
    seconds: Length = None
    times: Annotated[int, Field(ge=1, le=MOST_TIMES)] = 1
    """How often a sealed round is played, or how many turns each player has."""
    who: Literal["players", "guests", "everyone"] = "players"
    follows: bool = False
    """Whether the round after it opens as soon as it closes."""
    showing: Showing = "host"
    locked: bool = False
    reserve: Length = None
    approval: bool = False
    running_out: RunningOut = "skip"


class SideAction(Asking):
    """A secret move that is open all through the match, and begins with its name."""

    name: Name
    uses: Annotated[int, Field(ge=1, le=MOST_TIMES)] = 1

    @model_validator(mode="after")
    def _is_a_word(self) -> Self:
        if not self.name.isalpha() or self.name.lower() in ("answer", "buzz", "withdraw", "restore", "me", "help"):
            raise ValueError("a side action's name is one word of letters, and not one of Dealer's own")
        if any(field.kind == "file" for field in self.fields):
            raise ValueError("a side action takes no files")
        return self


class Figure(Fact):
    name: Name
    private: bool = False
    start: Annotated[Amount, Field(ge=-(10**9), le=10**9)] = 0

    @model_validator(mode="after")
    def _has_its_own_name(self) -> Self:
        require_name(self.name)
        if fold(self.name) in _TAKEN:
            raise ValueError(f"{excerpt(self.name)} cannot name a figure: a results table uses that word")
        return self


class Plan(Fact):
    title: Annotated[str, Field(min_length=1, max_length=60)] = "Custom Match"
    summary: Annotated[str, Field(max_length=200)] = ""
    designers: Annotated[str, Field(max_length=100)] = ""
    rules: Annotated[str, Field(max_length=LONGEST_RULES + 1)] = ""
    files: Files = ()
    figures: Annotated[tuple[Figure, ...], Field(min_length=1, max_length=8)] = (Figure(name=SCORE),)
    decides: str = ""
    """The name of the figure that ranks the players, or `GARNETS`. By default it is the first."""
    lowest_wins: bool = False
    teams: Literal["secret", "open", "blind"] = "secret"
    """Who knows a team: its members, everyone, or nobody but the host. A blind team has no room."""
    rounds: Annotated[tuple[Prepared, ...], Field(max_length=25)] = ()
    actions: Annotated[tuple[SideAction, ...], Field(max_length=5)] = ()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        require_name(self.title)
        _require_distinct(figure.name for figure in self.figures)
        if self.decides not in ("", GARNETS, *(figure.name for figure in self.figures)):
            raise ValueError(f"{excerpt(self.decides)} decides the match, and is not one of its figures")
        words = {fold(label): label for each in self.rounds for field in each.fields for label in field.labels}
        _require_distinct([*(action.name for action in self.actions), *words.values()])
        return self

    @property
    def id(self) -> str:
        return id_of(self.title)

    @property
    def source(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @property
    def schedule(self) -> list[Prepared]:
        """The rounds in the order of play."""
        return [each for each in self.rounds for _ in range(each.times if each.kind == "round" else 1)]

    @property
    def decider(self) -> Figure | None:
        """The figure that ranks the players. None is garnets."""
        return next((figure for figure in self.figures if self.decides in ("", figure.name)), None)

    def attachments(self) -> Iterator[Attachment]:
        yield from self.files
        yield from (file for each in self.rounds for file in each.files)


def explained(error: ValidationError) -> Unreadable:
    """What is wrong with a plan or a part of one, and where."""
    first = error.errors()[0]
    place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"][:4])
    problem = first["msg"].removeprefix("Value error, ").replace("Tuple", "it").replace(" after validation", "")
    return Unreadable(f"That cannot be used{place and f', at {excerpt(place, 60)}'}: {problem}.")


def read_plan(source: str) -> Plan:
    require_whole(source)
    try:
        return Plan.model_validate_json(source)
    except ValidationError as error:
        raise explained(error) from None
