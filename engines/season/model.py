"""The options, state, actions, events and views of a season."""

import re
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from engines.core import (
    Action,
    Duration,
    Event,
    Fact,
    FollowUp,
    GameInfo,
    Options,
    Outcome,
    Sealed,
    State,
    Unreadable,
)
from engines.core.fixtures import Fixture, Standing
from engines.core.options import Pace

IMMUNITY = "Immunity"
"""Dealt at sign-up to somebody who carries immunity into the first episode."""


def _read_episodes(text: str) -> str:
    entries = [" ".join(entry.replace(":", " ").lower().split()) for entry in text.split(",") if entry.strip()]
    if not all(re.fullmatch(r"[0-9]{1,2} [a-z0-9-]+", entry) for entry in entries):
        raise Unreadable(
            "List episodes with their games, as in `1 some-game, 2 another-game`, or use `/season schedule`."
        )
    return ", ".join(entries)


def _read_games(text: str) -> str:
    games = text.lower().replace(",", " ").split()
    if len(games) > 3 or len(set(games)) < len(games):
        raise Unreadable("The final is three different games at most.")
    return ", ".join(games)


ByEpisode = Annotated[str, AfterValidator(_read_episodes)]


class Rules(Options):
    fixed = frozenset({"starting_garnets", "first_episode", "places_stand"})
    in_older_matches: ClassVar = {"places_stand": False}

    pace: Pace = Field("daily", description="daily leaves each match its game's own pace; live makes them all live")
    choice_time: Duration | None = Field(None, description="a choice between matches (auto: 3 min live, 24 h daily)")
    starting_garnets: int = Field(1, ge=0, le=10_000, description="each player's garnets at the start")
    garnets_on_elimination: Literal["destroyed", "winner"] = Field(
        "destroyed", description="a Death Match loser's garnets are destroyed, or go to the winner"
    )
    final_items: Literal["gifts", "shop", "none"] = Field(
        "gifts", description="finalists get items as gifts from the eliminated, from a shop, or not at all"
    )
    first_episode: int = Field(1, ge=1, le=50, description="for taking over a season that was begun by hand")
    places_stand: bool = Field(True, description="an eliminated player who quits keeps their place")
    main_games: ByEpisode | None = Field(None, description="Main Matches by episode (auto: the dice choose)")
    death_games: ByEpisode | None = Field(None, description="Death Matches by episode (auto: the dice choose)")
    final_games: Annotated[str, AfterValidator(_read_games)] | None = Field(
        None, description="the final's three games, in order (auto: the dice choose)"
    )

    def scheduled(self, kind: str, episode: int) -> list[str]:
        if kind == "final":
            return self.final_games.split(", ") if self.final_games else []
        entries = (
            entry.split() for entry in ((self.main_games if kind == "main" else self.death_games) or "").split(", ")
        )
        return [entry[1] for entry in entries if entry and int(entry[0]) == episode]


Mark = Literal["won", "immune", "safe", "survived", "out", "quit"]


class Player(State):
    seat: int
    priority: int
    blessed: bool = False
    """Immune in the next episode, unless they lose its Main Match."""
    items: list[str] = Field(default_factory=list)
    marks: dict[int, Mark] = Field(default_factory=dict)
    """By episode, for the progress chart."""


ChoiceKind = Literal["sitter", "token", "candidate", "opponent", "gift", "shop"]


class Choice(State):
    """A decision between matches. A `sitter` is named by the host, and takes a Main Match's other role."""

    kind: ChoiceKind
    choosers: tuple[int, ...]
    options: tuple[int, ...]
    picks: Sealed[int] = Field(default_factory=Sealed[int])


class Ware(Fact):
    item: str
    price: int
    count: int


class Episode(State):
    number: int
    game: str = ""
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    immune: list[int] = Field(default_factory=list)
    candidate: int | None = None
    follow_ups: tuple[FollowUp, ...] = ()
    survivors: list[int] = Field(default_factory=list)
    """The winner of each of its Death Matches so far."""
    somebody_quit: bool = False


class Season(State):
    rules: Rules
    players: list[Player]
    episode: Episode
    games: tuple[GameInfo, ...] = ()
    """Those that were installed when the season began. The dice choose only among these."""
    installed: tuple[GameInfo, ...] = ()
    """Those that are installed now, if they have changed."""
    fixture: Fixture | None = None
    choice: Choice | None = None
    fixtures: int = 0
    played: dict[str, int] = Field(default_factory=dict)
    eliminated: list[int] = Field(default_factory=list)
    quitters: list[int] = Field(default_factory=list)
    shop: dict[str, Ware] = Field(default_factory=dict)
    gifts: dict[int, str] = Field(default_factory=dict)
    """The item that each eliminated player has drawn, until it is given."""
    final_games: list[str] = Field(default_factory=list)
    final_winners: list[int] = Field(default_factory=list)
    outcome: Outcome | None = None

    @property
    def alive(self) -> list[int]:
        """Highest priority first."""
        ranked = sorted(self.players, key=lambda player: player.priority)
        return [player.seat for player in ranked if player.seat not in self.eliminated + self.quitters]

    @property
    def playable(self) -> dict[str, GameInfo]:
        return {info.id: info for info in self.installed or self.games}

    def info(self, game: str) -> GameInfo:
        return next(info for info in self.installed + self.games if info.id == game)

    def mark(self, seat: int, mark: Mark) -> None:
        self.players[seat].marks[self.episode.number] = mark


class Pick(Action):
    seat: int | None
    """None is a finalist's "done" in the shop."""


class Give(Action):
    anytime: ClassVar[bool] = True
    to: int
    amount: int


class Buy(Action):
    anytime: ClassVar[bool] = True
    item: str


class Stock(Action):
    ware: Ware


class Reopen(Action):
    """Asks for the open match again, for the players and the schedule as they now are."""


Move = Pick | Give | Buy | Stock | Reopen


class Called(Event):
    reveals: ClassVar[bool] = True
    fixture: Fixture
    title: str


class Unfit(Event):
    """A scheduled game that is not installed, or that those who are left cannot play."""

    game: str


class MainMatchTaken(Event):
    reveals: ClassVar[bool] = True
    winners: tuple[int, ...]
    immune: tuple[int, ...]
    losers: tuple[int, ...]
    blessed: tuple[int, ...]


class Picked(Event):
    seat: int | None


class Chosen(Event):
    reveals: ClassVar[bool] = True
    kind: ChoiceKind
    seat: int
    choosers: tuple[int, ...]
    by: Literal["choosers", "dice", "host", "rule"]


class Eliminated(Event):
    reveals: ClassVar[bool] = True
    seat: int
    winner: int
    inherited: bool


class Quit(Event):
    reveals: ClassVar[bool] = True
    seat: int


class Progress(Fact):
    order: tuple[int, ...]
    """Those who are left, then the others, latest to leave first."""
    left: int
    marks: dict[int, dict[int, Mark]]


class EpisodeEnded(Event):
    reveals: ClassVar[bool] = True
    episode: int
    progress: Progress


class Gave(Event):
    giver: int
    to: int
    amount: int


class Stocked(Event):
    ware: Ware


class ItemGained(Event):
    reveals: ClassVar[bool] = True
    seat: int
    item: str
    giver: int | None


class FinalGameWon(Event):
    seat: int
    score: tuple[int, int]


class Crowned(Event):
    reveals: ClassVar[bool] = True
    outcome: Outcome
    progress: Progress


Happening = (
    Called
    | Unfit
    | MainMatchTaken
    | Picked
    | Chosen
    | Eliminated
    | Quit
    | EpisodeEnded
    | Gave
    | Stocked
    | ItemGained
    | FinalGameWon
    | Crowned
)


class ChoiceView(Fact):
    kind: ChoiceKind
    choosers: tuple[int, ...]
    options: tuple[int, ...]
    role: str
    picks: dict[int, int]
    gifts: dict[int, str]
    """These two hold the viewer's own, or all of them for a host."""


class View(Standing):
    rules: Rules
    seat: int | None
    episode: int
    immune: tuple[int, ...]
    fixture: Fixture | None
    titles: dict[str, str]
    choice: ChoiceView | None
    items: dict[int, tuple[str, ...]]
    shop: tuple[Ware, ...]
    wares: tuple[str, ...]
    """The items that the shop can be stocked with."""
    final_winners: tuple[int, ...]
    progress: Progress
    outcome: Outcome | None
