"""The state of a season, and the moves of its players and hosts."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core import Action, Fact, FollowUp, GameInfo, Outcome, Sealed, State
from engines.core.fixtures import Fixture, FixtureKind
from engines.season.options import Rules

IMMUNITY = "Immunity"
"""Dealt at sign-up to somebody who carries immunity into the first episode."""

Mark = Literal["won", "immune", "safe", "survived", "out", "quit", "back"]
ChoiceKind = Literal["sitter", "token", "candidate", "opponent", "ban", "pick", "gift", "shop", "poll"]
Stake = Literal["nothing", "elimination", "immunity", "return", "champion"]
"""What follows for whoever a host's poll chooses."""
Halt = Literal["by hand", "no game", "all immune"]
"""Why the flow waits for a host."""


class Player(State):
    seat: int
    priority: int
    blessed: bool = False
    """Immune in the next episode, unless they lose its Main Match."""
    items: list[str] = Field(default_factory=list)
    marks: dict[int, Mark] = Field(default_factory=dict)
    """By episode, for the progress chart."""


class Choice(State):
    """A decision between matches. A `sitter` is named by the host, and takes a Main Match's other role."""

    kind: ChoiceKind
    choosers: tuple[int, ...]
    options: tuple[int, ...]
    """Seats, or places in `answers`."""
    picks: Sealed[int] = Field(default_factory=Sealed[int])
    answers: tuple[str, ...] = ()
    number: int = 1
    """Among the episode's choices of this kind."""
    question: str = ""
    stake: Stake = "nothing"
    secret: bool = False


class Ware(Fact):
    item: str
    price: int
    count: int


class Played(Fact):
    kind: FixtureKind
    title: str
    players: tuple[int, ...]
    winners: tuple[int, ...]


class Recap(Fact):
    number: int
    name: str
    matches: tuple[Played, ...]
    garnets: dict[int, int]
    """As the episode ended."""
    public: bool
    """Whether those were."""


class Episode(State):
    number: int
    by_hand: bool = False
    game: str = ""
    """The Main Match, while its sitter is being named."""
    teams: tuple[tuple[int, ...], ...] = ()
    own_teams: bool = False
    """Whether a host set them."""
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    heights: dict[int, int] = Field(default_factory=dict)
    """How many places each player finished above the last."""
    immune: list[int] = Field(default_factory=list)
    granted: list[int] = Field(default_factory=list)
    """Those whom a host made immune, which no rule takes away."""
    token_due: bool = False
    candidate: int | None = None
    opponents: list[int] = Field(default_factory=list)
    death_game: str = ""
    """As it was chosen from the pool."""
    follow_ups: tuple[FollowUp, ...] = ()
    survivors: list[int] = Field(default_factory=list)
    """The winner of each of its Death Matches so far."""
    gone: list[int] = Field(default_factory=list)
    """Those who have left since its Main Match was called."""
    somebody_quit: bool = False
    """What release 0.1.0 stored in place of `gone`."""
    asked: dict[ChoiceKind, int] = Field(default_factory=dict)
    matches: list[Played] = Field(default_factory=list)

    @property
    def has_result(self) -> bool:
        """Whether its Main Match has been played."""
        return bool(self.heights or self.losers)


class Season(State):
    rules: Rules
    """As they were last read, for the views. The rules themselves read `rules_now`."""
    players: list[Player]
    episode: Episode
    games: tuple[GameInfo, ...] = ()
    """Those that were installed when the season began. The dice choose only among these."""
    installed: tuple[GameInfo, ...] = ()
    """Those that are installed now, if they have changed."""
    fixture: Fixture | None = None
    hosts_call: bool = False
    """Whether a host asked for that match."""
    underway: bool = False
    choice: Choice | None = None
    halt: Halt | None = None
    fixtures: int = 0
    played: dict[str, int] = Field(default_factory=dict)
    counted: Outcome | None = None
    recaps: list[Recap] = Field(default_factory=list)
    eliminated: list[int] = Field(default_factory=list)
    quitters: list[int] = Field(default_factory=list)
    shop: dict[str, Ware] = Field(default_factory=dict)
    gifts: dict[int, str] = Field(default_factory=dict)
    """The item that each eliminated player has drawn, until it is given."""
    equipped: bool = False
    """Whether the finalists have had their gifts, or their last visit to the shop."""
    final_games: list[str] = Field(default_factory=list)
    final_winners: list[int] = Field(default_factory=list)
    outcome: Outcome | None = None

    @property
    def alive(self) -> list[int]:
        """Highest priority first."""
        ranked = sorted(self.players, key=lambda player: player.priority)
        return [player.seat for player in ranked if player.seat not in self.eliminated + self.quitters]

    @property
    def exposed(self) -> list[int]:
        return [seat for seat in self.alive if seat not in self.episode.immune]

    @property
    def playable(self) -> dict[str, GameInfo]:
        return {info.id: info for info in self.installed or self.games}

    @property
    def polling(self) -> bool:
        return self.choice is not None and self.choice.kind == "poll"

    def info(self, game: str) -> GameInfo:
        return next(info for info in self.installed + self.games if info.id == game)

    def mark(self, seat: int, mark: Mark) -> None:
        self.players[seat].marks[self.episode.number] = mark

    def rules_now(self, options: Rules) -> Rules:
        return options.of_episode(self.episode.number)

    def owed(self, options: Rules) -> int:
        """How many have yet to leave in this episode. Two always stay for the final."""
        gone = len(self.episode.gone) + self.episode.somebody_quit
        return max(0, min(self.rules_now(options).eliminations - gone, len(self.alive) - 2))


class Pick(Action):
    seat: int | None
    """None is a finalist's "done" in the shop."""


class Answer(Action):
    """Picks in a choice that is not among players."""

    text: str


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


class Call(Action):
    game: str
    kind: FixtureKind
    seats: tuple[int, ...]
    """Its other roles, such as a goddess, go to the last of these."""


class Eliminate(Action):
    seats: tuple[int, ...]
    """The first takes the lowest place."""


class BringBack(Action):
    seats: tuple[int, ...]


class SetImmunity(Action):
    seats: tuple[int, ...]
    immune: bool


class SetItem(Action):
    seat: int
    item: str
    held: bool


class SetTeams(Action):
    teams: tuple[tuple[int, ...], ...]


class Ask(Action):
    question: str
    choosers: tuple[int, ...]
    among: tuple[int, ...] = ()
    """With no `answers` either, everyone to whom the stake can apply."""
    answers: tuple[str, ...] = ()
    stake: Stake = "nothing"
    secret: bool = False


class EndEpisode(Action):
    pass


class SetFlow(Action):
    by_hand: bool


HostsStep = Call | Eliminate | BringBack | SetImmunity | SetItem | SetTeams | Ask | EndEpisode | SetFlow
Move = Pick | Answer | Give | Buy | Stock | Reopen | HostsStep
