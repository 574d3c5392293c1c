"""The 29 points, and the ways between them."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Literal

from pydantic import Field

from engines.core import Fact

START, HOME, CENTRE = "start", "home", "centre"
"""The start and home are off the board. Every other place is a point."""
RING = tuple(map(str, range(20)))
DIAGONALS = (("5", "a1", "a2", CENTRE, "a3", "a4", "15"), ("10", "b1", "b2", CENTRE, "b3", "b4", "0"))
POINTS = tuple(dict.fromkeys((*RING, *DIAGONALS[0], *DIAGONALS[1])))

Way = Literal["shortcut", "long way"]
FORKS: dict[str, dict[Way | None, str]] = {
    "5": {"shortcut": "a1", "long way": "6"},
    "10": {"shortcut": "b1", "long way": "11"},
    CENTRE: {"shortcut": "b3", "long way": "a3"},
}
"""The first step of a piece that starts its move where the ways part."""
JOINS = (CENTRE, "15", "0")
"""The points that two ways lead into."""

_OUTER = (START, *RING[1:], "0", HOME)
_ACROSS = {diagonal[2]: diagonal[4] for diagonal in DIAGONALS}
_AHEAD = dict(pairwise(DIAGONALS[0])) | dict(pairwise(DIAGONALS[1])) | dict(pairwise(_OUTER))
_BEHIND = {after: before for line in (*DIAGONALS, (*RING, "0")) for before, after in pairwise(line)}


class Piece(Fact):
    at: str = START
    size: int = 1
    """2 for a merged pair."""
    came: dict[str, str] = Field(default_factory=dict)
    """For each of the `JOINS` that it has reached going forwards, the point that it last came from."""

    @property
    def on_board(self) -> bool:
        return self.at not in (START, HOME)


class Route(Fact):
    path: tuple[str, ...]
    """From where the piece stood to where it stops."""
    way: Way | None = None
    back: bool = False


def forwards(origin: str, spaces: int, *, finish_on_arrival: bool) -> Iterator[Route]:
    """Only a piece that starts on a fork has a choice. One that passes through goes straight on."""
    for way, first in (FORKS.get(origin) or {None: _AHEAD[origin]}).items():
        path = [origin, first]
        while len(path) <= spaces and path[-1] != HOME:
            path.append(_ACROSS[path[-2]] if path[-1] == CENTRE else _AHEAD[path[-1]])
        yield Route(path=_finished(path, finish_on_arrival), way=way)


def backwards(piece: Piece, *, finish_on_arrival: bool) -> Route:
    """One step back: the way it came, or along the ring if it has never passed there."""
    behind = piece.came.get(piece.at) or _BEHIND[piece.at]
    return Route(path=_finished([piece.at, behind], finish_on_arrival), back=True)


def _finished(path: list[str], on_arrival: bool) -> tuple[str, ...]:
    return (*path, HOME) if on_arrival and path[-1] == "0" else tuple(path)


def moved(piece: Piece, route: Route) -> Piece:
    entries = {} if route.back else {after: before for before, after in pairwise(route.path) if after in JOINS}
    return piece.but(at=route.path[-1], came=piece.came | entries)


@cache
def spaces_left(place: str, *, finish_on_arrival: bool) -> int:
    """The length of the shortest way home, taking every shortcut."""
    if place == HOME:
        return 0
    routes = forwards(place, 1, finish_on_arrival=finish_on_arrival)
    return 1 + min(spaces_left(route.path[-1], finish_on_arrival=finish_on_arrival) for route in routes)
