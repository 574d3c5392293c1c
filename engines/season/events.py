"""What a season announces."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Event, Fact, Outcome
from engines.core.fixtures import Fixture
from engines.season.model import ChoiceKind, Mark, Recap, Stake, Ware

Chooser = Literal["choosers", "dice", "host", "rule"]


class Reveal(Event):
    reveals: ClassVar[bool] = True


class Progress(Fact):
    order: tuple[int, ...]
    """Those who are left, then the others, latest to leave first."""
    left: int
    marks: dict[int, dict[int, Mark]]
    name: str = ""
    recaps: tuple[Recap, ...] = ()


class EpisodeBegan(Reveal):
    """Only one with a name or a twist says so."""

    episode: int
    name: str
    twists: dict[str, str] = Field(default_factory=dict)


class Called(Reveal):
    fixture: Fixture
    title: str
    partial: bool = False
    """A Main Match that is not for exactly those who are left."""


class Unfit(Event):
    """A scheduled game that is not installed, or that those who are left cannot play."""

    game: str


class TeamsSet(Reveal):
    teams: tuple[tuple[int, ...], ...]


class Reranked(Reveal):
    by: Literal["garnets", "teams"]
    ranking: tuple[tuple[int, ...], ...]


class MainMatchTaken(Reveal):
    winners: tuple[int, ...]
    immune: tuple[int, ...]
    losers: tuple[int, ...]
    blessed: tuple[int, ...]


class ExtraMatchTaken(Reveal):
    title: str
    winners: tuple[int, ...]


class Picked(Event):
    seat: int | None
    answer: str = ""


class Chosen(Reveal):
    kind: ChoiceKind
    seat: int
    choosers: tuple[int, ...]
    by: Chooser


class PoolSettled(Reveal):
    kind: ChoiceKind
    picks: dict[int, str]
    title: str
    by_host: bool


class Asked(Event):
    question: str
    choosers: tuple[int, ...]
    stake: Stake


class Counted(Reveal):
    """The end of a host's poll. Seats are counted by number, or `answers` by place."""

    question: str
    answers: tuple[str, ...]
    votes: tuple[tuple[int, int], ...]
    """Each option that had any, with how many, most first."""
    ballots: dict[int, int]
    """Empty if they are secret."""
    void: int
    chosen: int | None
    by_host: bool


class Eliminated(Reveal):
    seat: int
    winner: int | None
    """None where no Death Match decided it."""
    inherited: bool


class Returned(Reveal):
    seat: int


class ImmunityChanged(Reveal):
    seats: tuple[int, ...]
    immune: bool
    lapsed: bool = False


class FlowChanged(Reveal):
    by_hand: bool


class Quit(Reveal):
    seat: int


class EpisodeEnded(Reveal):
    episode: int
    progress: Progress


class Gave(Event):
    giver: int
    to: int
    amount: int


class Stocked(Event):
    ware: Ware


class ItemGained(Reveal):
    seat: int
    item: str
    giver: int | None


class ItemSet(Event):
    seat: int
    item: str
    held: bool


class FinalGameWon(Event):
    seat: int
    score: tuple[int, int]


class Crowned(Reveal):
    outcome: Outcome
    progress: Progress


Happening = (
    EpisodeBegan
    | Called
    | Unfit
    | TeamsSet
    | Reranked
    | MainMatchTaken
    | ExtraMatchTaken
    | Picked
    | Chosen
    | PoolSettled
    | Asked
    | Counted
    | Eliminated
    | Returned
    | ImmunityChanged
    | FlowChanged
    | Quit
    | EpisodeEnded
    | Gave
    | Stocked
    | ItemGained
    | ItemSet
    | FinalGameWon
    | Crowned
)
