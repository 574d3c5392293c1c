"""How a season asks for a match, and gets its outcome. A `holder` is a seat of the season."""

from collections.abc import Iterable, Sequence
from typing import Literal

from engines.core.models import Fact
from engines.core.nouns import Content, GameInfo, Need, Outcome


class Catalogue(Content):
    """The games that a season can ask for. It is told at its start, and whenever they change."""

    games: tuple[GameInfo, ...]
    designs: tuple[GameInfo, ...] = ()
    """The server's own, which only a host chooses."""


class Standing(Fact):
    """The part of a season's view that the runtime reads."""

    alive: tuple[int, ...]
    playable: tuple[str, ...]
    """The games of its latest catalogue."""


class Place(Fact):
    holder: int
    role: str
    items: tuple[str, ...] = ()


class Fixture(Need):
    game: str
    kind: Literal["main", "death", "final"]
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
