"""A five-pointed star inside a pentagon: its faces, and who owns its vertices.

Vertices 0 to 4 are the outer ones, clockwise from the top. Vertex 5 + i is the inner one between outer i and i + 1.
Faces A to J run clockwise from the top, a point of the star and then a triangle between points, and K is the centre.
"""

from collections.abc import Iterator, Sequence

from engines.core import Dice, Fact

SIDES = 5
FACES = "ABCDEFGHIJK"
CENTRE = FACES[-1]


def _corners() -> Iterator[tuple[int, ...]]:
    for side in range(SIDES):
        yield side, SIDES + side, SIDES + (side - 1) % SIDES
        yield side, (side + 1) % SIDES, SIDES + side
    yield tuple(range(SIDES, 2 * SIDES))


CORNERS = dict(zip(FACES, _corners(), strict=True))
"""Each face's vertices, in order around it."""
EDGES = frozenset(
    frozenset((corners[index - 1], corner)) for corners in CORNERS.values() for index, corner in enumerate(corners)
)
SYMMETRIES = tuple(
    (
        *((turn + way * side) % SIDES for side in range(SIDES)),
        *(SIDES + (turn + way * side - (way < 0)) % SIDES for side in range(SIDES)),
    )
    for turn in range(SIDES)
    for way in (1, -1)
)
"""Where each rotation and reflection takes each vertex."""


class Pentagram(Fact):
    owners: tuple[int, ...]
    """The seat on each vertex."""

    @property
    def is_legal(self) -> bool:
        return all(self.owners[one] != self.owners[other] for one, other in EDGES)

    @property
    def shape(self) -> tuple[int, ...]:
        """The same for two pentagrams exactly when one is a rotation or reflection of the other."""
        return min(tuple(self.owners[vertex] for vertex in symmetry) for symmetry in SYMMETRIES)

    def feeds(self, face: str) -> tuple[int, ...]:
        """The seats that get this face's card."""
        return tuple(sorted(self.owners[vertex] for vertex in CORNERS[face]))

    def faces_of(self, seat: int) -> str:
        return "".join(face for face in FACES if seat in self.feeds(face))


def draw_pentagrams(players: Sequence[int], count: int, dice: Dice) -> list[Pentagram]:
    """All different, even when turned or mirrored."""
    drawn: dict[tuple[int, ...], Pentagram] = {}
    while len(drawn) < count:
        pentagram = Pentagram(owners=(*dice.shuffled(players), *dice.shuffled(players)))
        if pentagram.is_legal:
            drawn.setdefault(pentagram.shape, pentagram)
    return list(drawn.values())
