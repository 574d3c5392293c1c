"""What boards are put together from, so that every game has the same look.

The winner is gilded and starred, whoever must act has a white outline, and what has just happened is yellow.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.kit import ink
from bot.kit.canvas import BODY, LARGE, MARGIN, RADIUS, SMALL, WIDTH, Box, Canvas, Point, drawable
from bot.kit.grid import around, inset, middle
from bot.kit.table import Name

PAD = 20
"""From a plate's edge to what is on it."""
LEGEND = 52
"""The height that `legend` takes."""

State = Literal["plain", "acting", "won"]
Marker = Callable[[Point], object]
"""Draws a small sign about a point."""


@dataclass(frozen=True)
class Frame:
    """A game's name and colour, which head all of its boards."""

    game: str
    accent: str

    def canvas(self, bottom: float, title: Name | str, note: Name | str = "") -> Canvas:
        """Starts a board that runs from `HEADER` down to `bottom`."""
        canvas = Canvas(bottom + MARGIN)
        canvas.heading(title, note, game=self.game, accent=self.accent)
        return canvas


def state(*, won: bool = False, acting: bool = False) -> State:
    return "won" if won else "acting" if acting else "plain"


def plate(canvas: Canvas, box: Box, state: State = "plain") -> str:
    """The ground that things stand on. Returns the colour for its main lettering."""
    outline = {"plain": None, "acting": ink.WHITE, "won": ink.YELLOW}[state]
    canvas.box(box, ink.GILT if state == "won" else ink.PANEL, RADIUS, outline, 3)
    return ink.YELLOW if state == "won" else ink.WHITE


def name_plate(
    canvas: Canvas,
    box: Box,
    name: Name,
    detail: str,
    state: State = "plain",
    marker: Marker | None = None,
    note: str = "",
) -> None:
    """Draws a name and a note over a line of detail, in a box about 100 high."""
    colour, y = plate(canvas, box, state), middle(box)[1]
    left = box[0] + (100 if marker else PAD - 4)
    if marker:
        marker((box[0] + 52, y))
    room = box[2] - left - PAD + 8
    used = canvas.text((box[2] - PAD, y - 19), note, SMALL, ink.MUTED, anchor="rm") + PAD * bool(note)
    canvas.text((left, y - 19), name, BODY, colour, anchor="lm", fit=room - used)
    canvas.text((left, y + 23), "★ " * (state == "won") + detail, SMALL, ink.MUTED, anchor="lm", fit=room)


def figure_plate(canvas: Canvas, box: Box, label: str, figure: str, remark: str = "") -> None:
    """Draws a labelled number, in a box about 110 high."""
    plate(canvas, box)
    canvas.caps((box[0] + PAD, box[1] + 28), label, anchor="lm")
    canvas.text((box[2] - PAD, box[1] + 28), remark, SMALL, ink.YELLOW, anchor="rm")
    canvas.text((box[0] + PAD, box[3] - 36), figure, LARGE, anchor="lm", fit=box[2] - box[0] - 2 * PAD)


class Face(NamedTuple):
    """How a tile looks."""

    fill: str
    edge: str
    figure: str


FACE_UP = Face(ink.WHITE, ink.MUTED, ink.NIGHT)
FACE_DOWN = Face(ink.LINE, ink.RAISED, ink.WHITE)
SECRET = Face(ink.FAINT, ink.DIM, ink.NIGHT)
LIT = Face(ink.YELLOW, ink.TAN, ink.NIGHT)
PLAYABLE = Face(ink.GREEN, ink.FOREST, ink.NIGHT)
_EDGE, _CORNER = 6, 10


def tile(canvas: Canvas, box: Box, words: str = "", size: int = LARGE, face: Face = FACE_UP) -> Point:
    """A tile or a card, with some thickness. Returns the middle of its face."""
    left, top, right, bottom = box
    canvas.box((left, bottom - 2 * _CORNER - _EDGE, right, bottom), face.edge, _CORNER)
    canvas.box(upper := (left, top, right, bottom - _EDGE), face.fill, _CORNER)
    canvas.text(middle(upper), words, size, face.figure, fit=right - left - 12)
    return middle(upper)


def slot(canvas: Canvas, box: Box, words: str = "", size: int = SMALL) -> None:
    """Draws the place for a tile that is not there."""
    canvas.box(box, ink.NIGHT, _CORNER, ink.LINE)
    canvas.text(middle(box), words, size, ink.FAINT)


def ring(canvas: Canvas, box: Box) -> None:
    """Rings a tile that is new, or next."""
    canvas.box(inset(box, -7), None, _CORNER + 6, ink.YELLOW, 5)


def token(canvas: Canvas, centre: Point, label: str, colour: str, radius: float = 28) -> None:
    canvas.disc(centre, radius, colour)
    canvas.text(centre, label, BODY if radius >= 28 and len(label) < 2 else SMALL, ink.NIGHT)


def avatar(canvas: Canvas, centre: Point, seat: int, name: Name, radius: float = 28) -> None:
    """Draws a seat's colour, with its player's initial."""
    initial = next(filter(str.isalnum, drawable(name).upper()), str(seat + 1))
    token(canvas, centre, initial, ink.of_seat(seat), radius)


def chip(canvas: Canvas, at: Point, words: str, fill: str = ink.YELLOW, anchor: str = "m") -> float:
    """A word or a score on a light pill, whose left, middle or right is at the point. Returns its width."""
    width = canvas.measure(words, SMALL) + 28
    centre = at[0] + width / 2 * (1 - "lmr".index(anchor)), at[1]
    canvas.box(around(centre, width, 38), fill, 19)
    canvas.text((centre[0], centre[1] - 1), words, SMALL, ink.NIGHT)
    return width


def swatch(canvas: Canvas, fill: str) -> Marker:
    return lambda at: canvas.box(around(at, 28, 28), fill, 6)


def legend(canvas: Canvas, top: float, entries: Mapping[str, Marker], sign: float = 28) -> None:
    """Draws one centred line of signs, each `sign` wide, with their meanings."""
    widths = [sign + 10 + canvas.measure(words, SMALL) for words in entries]
    space = min(40, (WIDTH - 2 * MARGIN - sum(widths)) / max(1, len(widths) - 1))
    x, y = (WIDTH - sum(widths) - space * (len(widths) - 1)) / 2, top + LEGEND - 18
    for (words, marker), width in zip(entries.items(), widths, strict=True):
        marker((x + sign / 2, y))
        canvas.text((x + sign + 10, y), words, SMALL, ink.MUTED, anchor="lm")
        x += width + space


def caption(canvas: Canvas, top: float, words: str, note: str = "") -> None:
    """Heads a section, and takes as much height as `legend`."""
    y = top + LEGEND - 24
    used = canvas.text((WIDTH - MARGIN, y), note, SMALL, ink.MUTED, anchor="rm")
    canvas.text((MARGIN, y - 2), words, BODY, anchor="lm", fit=WIDTH - 3 * MARGIN - used)
