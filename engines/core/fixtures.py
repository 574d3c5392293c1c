"""How a season asks for a match, and gets its outcome. A `holder` is a seat of the season."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

from pydantic import Field

from engines.core.models import Fact
from engines.core.nouns import Content, GameInfo, Need, Outcome
from engines.core.options import Duration, Options, TimeOfDay

FixtureKind = Literal["main", "death", "final", "extra"]
"""Nothing follows from an extra match but the garnets that it moves."""


class ParentOptions(Options):
    """The part of a season's options that the runtime reads."""

    name: str | None = Field(None, min_length=1, max_length=60, description="what the season is called")
    start_after: Duration | None = Field(
        None, description="each match starts by itself, this long after its lobby opens"
    )
    start_at: TimeOfDay | None = Field(None, description="each match starts by itself, at this time of day")

    def of_episode(self, number: int) -> Self:
        """The options as they stand in one episode."""
        return self


class Catalogue(Content):
    """The games that a season can ask for. It is told at its start, and whenever they change."""

    games: tuple[GameInfo, ...]
    designs: tuple[GameInfo, ...] = ()
    """The server's own, which only a host chooses."""


class Underway(Content):
    """Whether the match that a season asked for is being played."""

    playing: bool


class Amended(Content):
    """A season's options have changed, which may change what it waits for."""


class Standing(Fact):
    """The part of a season's view that the runtime reads."""

    alive: tuple[int, ...]
    playable: tuple[str, ...]
    """The games of its latest catalogue."""
    underway: bool
    needs_host: str
    """Why it waits for a host, if it does."""
    counted: Outcome | None
    """Its latest result, as it counted it: by teams, say."""


class Place(Fact):
    holder: int
    role: str
    items: tuple[str, ...] = ()


class Fixture(Need):
    game: str
    kind: FixtureKind
    episode: int
    places: tuple[Place, ...]
    """In order of priority. Guests and partners are left for the players to bring."""
    ranked: tuple[int, ...]


class MatchResult(Content):
    """An outcome in the season's seat numbers. Its `items_left` is in the order of the fixture's `ranked`."""

    fixture: Fixture
    outcome: Outcome


def result_of(fixture: Fixture, holders: Sequence[int | None], outcome: Outcome) -> MatchResult:
    def held(seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(holder for seat in seats if (holder := holders[seat]) is not None)

    left = outcome.items_left
    translated = Outcome(
        ranking=tuple(map(held, outcome.ranking)),
        winners=held(outcome.winners),
        losers=held(outcome.losers),
        reason=outcome.reason,
        immune=held(outcome.immune),
        immune_next=held(outcome.immune_next),
        items_left=tuple(left[holders.index(holder)] for holder in fixture.ranked) if left else (),
        follow_ups=tuple(follow_up.but(seats=held(follow_up.seats)) for follow_up in outcome.follow_ups),
    )
    return MatchResult(fixture=fixture, outcome=translated)
