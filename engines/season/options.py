"""A season's options. Most can be set for one episode too."""

import re
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field

from engines.core import Duration, Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.fixtures import ParentOptions
from engines.core.models import Json
from engines.core.names import pick
from engines.core.options import Pace

LONGEST_FINAL, MOST_ITEMS = 9, 25
TWISTS = (
    *("eliminations", "death_players", "tokens", "spare_token", "candidate", "opponent", "teams", "ranked_by"),
    *("death_pool", "pool_choice", "public_garnets", "freeze_gifts", "garnets_on_elimination", "by_hand"),
)
"""The options that change how an episode goes, and that it announces."""
OF_AN_EPISODE = ("name", *TWISTS, "choice_time", "start_after", "start_at")
SCHEDULE = ("main_games", "death_games", "final_games", "episodes")
"""The options that a secret schedule hides."""


def _read_episodes(text: str) -> str:
    entries = [" ".join(entry.replace(":", " ").lower().split()) for entry in text.split(",") if entry.strip()]
    if not all(re.fullmatch(r"[0-9]{1,2} [a-z0-9-]+", entry) for entry in entries):
        raise Unreadable(
            "List episodes with their games, as in `1 some-game, 2 another-game`, or use `/season schedule`."
        )
    return ", ".join(entries)


def _read_final(text: str) -> str:
    games = text.lower().replace(",", " ").split()
    if len(games) > LONGEST_FINAL:
        raise Unreadable(f"The final is {LONGEST_FINAL} games at most.")
    return ", ".join(games)


def _read_list(text: str) -> str:
    entries = list(dict.fromkeys(" ".join(entry.split()) for entry in text.split(",") if entry.strip()))
    if not 0 < len(entries) <= MOST_ITEMS or max(map(len, entries)) > 40:
        raise Unreadable(f"List 1 to {MOST_ITEMS} names of up to 40 characters each, with commas between.")
    return ", ".join(entries)


def _require_odd(games: int) -> int:
    if games % 2 == 0:
        raise Illegal(f"A final of {games} games could end level, so choose an odd number.")
    return games


ByEpisode = Annotated[str, AfterValidator(_read_episodes)]
Names = Annotated[str, AfterValidator(_read_list)]


class Rules(ParentOptions):
    fixed = frozenset({"starting_garnets", "first_episode", "places_stand"})
    in_older_matches: ClassVar = {"places_stand": False, "look_ahead": False, "recaps": False, "all_immune": "ignored"}

    pace: Pace = Field("daily", description="daily leaves each match its game's own pace; live makes them all live")
    choice_time: Duration | None = Field(None, description="a choice between matches (auto: 3 min live, 24 h daily)")
    starting_garnets: int = Field(1, ge=0, le=10_000, description="each player's garnets at the start")
    garnets_on_elimination: Literal["destroyed", "winner"] = Field(
        "destroyed", description="a Death Match loser's garnets are destroyed, or go to the winner"
    )
    public_garnets: bool = Field(False, description="everyone may see everyone's garnets")
    freeze_gifts: bool = Field(False, description="no garnets can be given while a match is being played")
    eliminations: int = Field(1, ge=0, le=4, description="how many leave in an episode")
    death_players: int = Field(2, ge=2, le=4, description="how many play a Death Match")
    tokens: Literal["winners", "top two", "top three", "top half", "nobody"] = Field(
        "winners", description="who gets a Token of Life from the Main Match"
    )
    spare_token: Literal["sole winner", "winners", "nobody"] = Field(
        "sole winner", description="who gets one more token, to give away"
    )
    candidate: Literal["winners", "losers", "everyone", "host", "dice"] = Field(
        "winners", description="who chooses the Elimination Candidate, when several lose"
    )
    opponent: Literal["candidate", "winners", "everyone", "host", "ranking"] = Field(
        "candidate", description="who picks the opponent; ranking takes the next lowest"
    )
    all_immune: Literal["lapses", "host", "ignored"] = Field(
        "lapses", description="if a Death Match needs somebody immune, their token lapses, or the host is asked"
    )
    teams: int = Field(
        1, ge=1, le=6, description="how many teams the dice draw, which win or lose the Main Match whole"
    )
    ranked_by: Literal["game", "garnets"] = Field(
        "game", description="a Main Match is ranked by its game, or by the garnets held when it ends"
    )
    by_hand: bool = Field(
        False, description="each episode begins with the flow stopped, and waits for the host's steps"
    )
    final_length: Annotated[int, Field(ge=1, le=LONGEST_FINAL), AfterValidator(_require_odd)] | None = Field(
        None, description="the final is the best of this many games (auto: 3, or as many as are scheduled)"
    )
    final_items: Literal["gifts", "shop", "none"] = Field(
        "gifts", description="finalists get items as gifts from the eliminated, from a shop, or not at all"
    )
    own_items: Names | None = Field(None, description="your own items for the gifts and the shop, with commas")
    first_episode: int = Field(1, ge=1, le=50, description="for taking over a season that was begun by hand")
    places_stand: bool = Field(True, description="an eliminated player who quits keeps their place")
    recaps: bool = Field(True, description="the chart that ends each episode lists the games")
    look_ahead: bool = Field(True, description="the dice keep games back for the episodes that will need them")
    secret_schedule: bool = Field(False, description="only hosts who are not playing see the games and twists to come")
    death_pool: Names | None = Field(None, description="the Death Matches that its players ban or pick from")
    pool_choice: Literal["ban", "pick", "dice"] = Field(
        "ban", description="each player of a Death Match bans one of the pool, or picks one; the dice do the rest"
    )
    main_games: ByEpisode | None = Field(None, description="Main Matches by episode (auto: the dice choose)")
    death_games: ByEpisode | None = Field(None, description="Death Matches by episode (auto: the dice choose)")
    final_games: Annotated[str, AfterValidator(_read_final)] | None = Field(
        None, description="the final's games, in order (auto: the dice choose)"
    )
    episodes: dict[int, Json] | None = Field(
        None, description="changes an option for one episode, as in: 3 eliminations 0"
    )

    def scheduled(self, kind: str, episode: int) -> list[str]:
        if kind == "final":
            return self.final_games.split(", ") if self.final_games else []
        entries = (
            entry.split() for entry in ((self.main_games if kind == "main" else self.death_games) or "").split(", ")
        )
        return [entry[1] for entry in entries if entry and int(entry[0]) == episode]

    @property
    def best_of(self) -> int:
        return self.final_length or max(3, len(self.scheduled("final", 0)) | 1)

    @property
    def items(self) -> list[str]:
        return self.own_items.split(", ") if self.own_items else []

    def own_to(self, episode: int) -> Json:
        """What one episode does differently from the season."""
        return (self.episodes or {}).get(episode, {})

    def of_episode(self, number: int) -> Self:
        return self.but(**{"name": None, **self.own_to(number)})

    def twists(self, episode: int) -> dict[str, str]:
        """The twists that are set for this episode alone, as they are shown."""
        return {name: self.of_episode(episode).shown(name) for name in TWISTS if name in self.own_to(episode)}

    def amended(self, name: str, text: str) -> Self:
        if self.find(name) != "episodes" or text.strip().lower() in ("default", "auto", "none"):
            return super().amended(name, text)
        if (found := re.fullmatch(r"\s*([0-9]{1,2}):?\s+([^\s=]+)[\s=]+(\S.*)", text, re.DOTALL)) is None:
            raise Unreadable(f"Give an episode, an option and a value, as in `3 eliminations 0`, not {excerpt(text)}.")
        number, option = int(found[1]), pick(found[2], {each: [each] for each in OF_AN_EPISODE}, "episode's option")
        own = {other: value for other, value in self.own_to(number).items() if other != option}
        if found[3].strip().lower() != "default":
            own[option] = getattr(super().amended(option, found[3]), option)
        episodes = {episode: set for episode, set in sorted({**(self.episodes or {}), number: own}.items()) if set}
        return self.but(episodes=episodes or None)

    def hides(self, name: str) -> bool:
        return self.secret_schedule and name in SCHEDULE

    def shown(self, name: str) -> str:
        if name == "episodes" and self.episodes and not self.hides(name):
            each = ((number, option) for number, own in self.episodes.items() for option in own)
            return "; ".join(f"{number} {option} {self.of_episode(number).shown(option)}" for number, option in each)
        return super().shown(name)
