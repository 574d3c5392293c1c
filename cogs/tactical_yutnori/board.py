"""The board: the track with its pieces, the last throw and move, and a card for each of the four."""

from functools import partial
from itertools import pairwise
from math import dist

from bot.kit import Picture, ink, listing, parts
from bot.kit.canvas import BODY, GAP, HEADER, LARGE, LEFT, RIGHT, SMALL, WIDTH, Canvas, Point
from bot.kit.grid import Grid
from bot.kit.parts import Frame
from bot.kit.table import Name
from engines.core import Fact
from engines.tactical_yutnori.game import GAME
from engines.tactical_yutnori.model import Stick
from engines.tactical_yutnori.notation import place_name
from engines.tactical_yutnori.track import CENTRE, DIAGONALS, FORKS, HOME, JOINS, POINTS, RING, START

FRAME = Frame(GAME.info.title, ink.TAN)
SIDE = 760
WEST, NORTH = (WIDTH - SIDE) / 2, HEADER + 100
EAST, SOUTH = WEST + SIDE, NORTH + SIDE
MIDDLE = (WIDTH / 2, NORTH + SIDE / 2)
MAT = (LEFT, HEADER, RIGHT, SOUTH + 100)
CARDS = Grid.across(2, MAT[3] + GAP, 96)
CLUSTERS: dict[int, tuple[Point, ...]] = {
    1: ((0, 0),),
    2: ((-27, 0), (27, 0)),
    3: ((-28, 22), (28, 22), (0, -28)),
    4: ((-28, -28), (28, -28), (-28, 28), (28, 28)),
}
"""Where the pieces on one point stand, by their number."""


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _lay_out() -> dict[str, Point]:
    """As on a traditional mat: 0 at the bottom right, and play runs anticlockwise."""
    corners = [(EAST, SOUTH), (EAST, NORTH), (WEST, NORTH), (WEST, SOUTH), (EAST, SOUTH)]
    spots = dict(zip(RING, (_along(*side, step / 5) for side in pairwise(corners) for step in range(5)), strict=True))
    for line in DIAGONALS:
        spots |= {point: _along(spots[line[0]], spots[line[-1]], step / 6) for step, point in enumerate(line)}
    return spots


SPOTS = _lay_out()


class Racer(Fact):
    """Teams differ in shape as well as colour. A candidate's pieces are solid and starred; a partner's are hollow."""

    name: Name
    plain: str
    team: int
    candidate: bool
    pieces: tuple[tuple[str, int], ...]
    """Each piece's place and size."""
    spaces_left: int
    resigned: bool
    active: bool

    def count(self, place: str) -> int:
        return sum(size for at, size in self.pieces if at == place)


class BoardPicture(Picture):
    title: str
    over: bool = False
    note: Name | str = ""
    racers: tuple[Racer, ...]
    """In the order of play."""
    finish_on_arrival: bool
    sticks: tuple[Stick, ...] = ()
    """The last throw's, in the order of `racers`."""
    thrown: str = ""
    hand: tuple[str, ...] = ()
    trail: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()

    @property
    def alt(self) -> str:
        def place(at: str, size: int) -> str:
            where = HOME if at == HOME else f"at {place_name(at)}"
            return f"{'a merged pair' if size > 1 else 'one'} {where}"

        racers = (f"{racer.plain}: {listing(place(*piece) for piece in racer.pieces)}." for racer in self.racers)
        return " ".join([f"The Yutnori board. {self.title}.", *racers])

    def draw(self) -> Canvas:
        canvas = FRAME.canvas(CARDS.bottom(4), self.title, self.note)
        parts.plate(canvas, MAT)
        self._track(canvas)
        for point in POINTS:
            self._point(canvas, point)
        self._throws(canvas)
        for racer in self.racers:
            _card(canvas, racer, over=self.over)
        return canvas

    def _track(self, canvas: Canvas) -> None:
        """The last move is drawn thick and yellow, with its arrows the way that it went."""
        walked = {frozenset(step): step for step in pairwise(self.trail)}
        for step in (step for line in ((*RING, "0"), *DIAGONALS) for step in pairwise(line)):
            taken = walked.get(frozenset(step))
            canvas.line([SPOTS[step[0]], SPOTS[step[1]]], ink.YELLOW if taken else ink.DIM, 10 if taken else 5)
            _arrow(canvas, taken or step, ink.YELLOW if taken else ink.DIM)
        for rise, words in ((20, "first step: 1"), (-20, "home at 0" if self.finish_on_arrival else "home past 0")):
            canvas.text((EAST - 168, MIDDLE[1] - rise), words, SMALL, ink.MUTED)

    def _point(self, canvas: Canvas, point: str) -> None:
        (x, y), radius = SPOTS[point], _radius(point)
        if point in self.targets:
            for start in range(0, 360, 30):
                canvas.arc((x, y), radius + 12, start, start + 19, ink.WHITE, 6)
        junction = point in FORKS or point in JOINS
        canvas.disc((x, y), radius, ink.LINE, ink.IVORY if junction else None, 4)
        here = [(racer, size) for racer in self.racers for at, size in racer.pieces if at == point]
        if not here:
            canvas.text((x, y), point, SMALL if point == CENTRE else BODY, ink.WHITE)
            return
        for (racer, size), (dx, dy) in zip(here, CLUSTERS[len(here)], strict=True):
            _token(canvas, (x + dx, y + dy), 42 if len(here) == 1 else 29, racer, size)
        _tag(canvas, point)

    def _throws(self, canvas: Canvas) -> None:
        x = MIDDLE[0]
        for index, (racer, stick) in enumerate(zip(self.racers, self.sticks, strict=False)):
            _stick(canvas, (x + (index - 1.5) * 56, NORTH + 128), stick)
            _token(canvas, (x + (index - 1.5) * 56, NORTH + 212), 15, racer)
        canvas.text((x, NORTH + 262), self.thrown, SMALL, ink.IVORY, fit=170)
        if self.hand:
            canvas.text((x, SOUTH - 190), "to spend", SMALL, ink.MUTED)
            for row, words in enumerate((self.hand[:2], self.hand[2:])):
                canvas.text((x, SOUTH - 144 + 46 * row), " · ".join(words), BODY, ink.WHITE, fit=300 + 110 * row)


def _radius(point: str) -> int:
    return 56 if point == CENTRE else 50 if point in FORKS or point in JOINS else 40


def _arrow(canvas: Canvas, step: tuple[str, str], colour: str) -> None:
    start, end = SPOTS[step[0]], SPOTS[step[1]]
    length = dist(start, end)
    x, y = _along(start, end, 0.5 + (_radius(step[0]) - _radius(step[1])) / length / 2)
    dx, dy = (14 * (end[0] - start[0]) / length, 14 * (end[1] - start[1]) / length)
    canvas.polygon([(x + 1.2 * dx, y + 1.2 * dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)], colour)


def _token(canvas: Canvas, centre: Point, radius: float, racer: Racer, size: int = 1) -> None:
    """A merged pair is two tokens, one on the other."""
    lift = radius * 0.15 * (size - 1)
    layers = [(radius + 3, ink.NIGHT), (radius, ink.of_seat(racer.team)), (radius * 0.7, ink.NIGHT)]
    for x, y in ((centre[0] + offset, centre[1] + offset) for offset in (lift, -lift)[:size]):
        for reach, fill in layers[:2] if racer.candidate else layers:
            if racer.team:
                half = reach * 0.92
                canvas.box((x - half, y - half, x + half, y + half), fill, reach / 4)
            else:
                canvas.disc((x, y), reach, fill)
    mark, large = "×2" if size > 1 else "★" * racer.candidate, radius > 36
    if radius > 20:
        lettering = (BODY if large else SMALL) if size > 1 else (LARGE if large else BODY)
        canvas.text((x, y), mark, lettering, ink.NIGHT if racer.candidate else ink.WHITE)


def _tag(canvas: Canvas, point: str) -> None:
    """The name of a point that pieces hide, set where no track runs."""
    (x, y), reach = SPOTS[point], _radius(point) + 32
    if point not in RING:
        y += reach if y <= MIDDLE[1] else -reach
    elif y in (NORTH, SOUTH):
        y += reach if y == SOUTH else -reach
    else:
        x += reach + 4 if x == EAST else -reach - 4
    canvas.text((x, y), point, SMALL)


def _stick(canvas: Canvas, centre: Point, stick: Stick) -> None:
    """Up shows the plain face, and down the marked one."""
    x, y = centre
    canvas.box((x - 18, y - 60, x + 18, y + 60), ink.IVORY if stick == "up" else ink.BROWN, 18)
    for cross in (y - 32, y, y + 32) if stick == "down" else ():
        canvas.line([(x - 8, cross - 8), (x + 8, cross + 8)], ink.IVORY, 4)
        canvas.line([(x - 8, cross + 8), (x + 8, cross - 8)], ink.IVORY, 4)


def _card(canvas: Canvas, racer: Racer, *, over: bool) -> None:
    role = "resigned" if racer.resigned else f"{racer.spaces_left} to go" if racer.candidate else "partner"
    detail = f"{racer.count(START)} at start · {racer.count(HOME)} home"
    state = parts.state(won=racer.active and over, acting=racer.active)
    box = CARDS.box(racer.team, not racer.candidate)
    parts.name_plate(canvas, box, racer.name, detail, state, partial(_token, canvas, radius=29, racer=racer), role)
