"""Horses, their numbers and the winning post."""

from bot.kit import ink
from bot.kit.canvas import BODY, Canvas, Point
from bot.kit.grid import around
from bot.kit.table import Name

_SILKS = (ink.RED, ink.WHITE, ink.SKY, ink.YELLOW, ink.GREEN, ink.PINK, ink.ORANGE, ink.VIOLET)
_COATS = (ink.TAN, ink.IVORY, ink.MUTED)
_SQUARE = 12
POST = 2 * _SQUARE
"""The width that `post` takes."""

# A galloping horse that faces right, about 120 long, around its saddle.
NOSE = 58
_BODY = (
    *((-34, -8), (-24, -13), (-4, -10), (14, -13), (24, -22), (35, -28), (36, -34), (41, -28), (47, -24), (58, -13)),
    *((56, -8), (51, -8), (41, -14), (35, -6), (30, 6), (22, 12), (0, 13), (-16, 10), (-28, 11), (-36, 2)),
)
_TAIL = ((-33, -9), (-44, -16), (-60, -11), (-52, -8), (-58, -2), (-43, -6), (-35, -3))
_STRETCHED = (
    ((24, 6), (42, 12), (56, 20)),
    ((20, 8), (32, 20), (24, 27)),
    ((-28, 5), (-40, 16), (-56, 22)),
    ((-22, 6), (-22, 18), (-36, 27)),
)
_GATHERED = (
    ((24, 6), (30, 18), (16, 24)),
    ((20, 8), (14, 19), (4, 27)),
    ((-28, 5), (-26, 18), (-14, 27)),
    ((-22, 6), (-12, 15), (-4, 22)),
)


def silk(number: int) -> str:
    return _SILKS[(number - 1) % len(_SILKS)]


def horse_name(names: tuple[str, ...], number: int) -> Name:
    return Name(text=names[number - 1], fallback=f"Horse {number}")


def horse(canvas: Canvas, at: Point, number: int, scale: float = 1, *, gathered: bool = False) -> None:
    """Draws a horse. A film alternates `gathered` to make it gallop."""

    def moved(points: tuple[Point, ...]) -> list[Point]:
        return [(round(at[0]) + x * scale, round(at[1]) + y * scale) for x, y in points]

    coat = _COATS[(number - 1) % len(_COATS)]
    for leg in _GATHERED if gathered else _STRETCHED:
        canvas.line(moved(leg), coat, 6 * scale)
    canvas.polygon(moved(_TAIL), coat)
    canvas.polygon(moved(_BODY), coat)
    eye, (left, top), (right, bottom) = moved(((45, -20), (-15, -13), (11, 7)))
    canvas.disc(eye, 1.8 * scale, ink.NIGHT)
    canvas.box((left, top, right, bottom), silk(number), 4 * scale, ink.NIGHT, 2)


def cloth(canvas: Canvas, at: Point, number: int) -> None:
    """Draws a horse's number on its colour."""
    canvas.box(around(at, 56, 48), silk(number), 10)
    canvas.text(at, str(number), BODY, ink.NIGHT)


def post(canvas: Canvas, left: float, top: float, bottom: float) -> None:
    rows = round((bottom - top) / _SQUARE)
    canvas.box((left, top, left + POST, bottom), ink.NIGHT)
    for row in range(rows):
        x, (upper, lower) = left + row % 2 * _SQUARE, (top + (bottom - top) * at / rows for at in (row, row + 1))
        canvas.box((x, upper, x + _SQUARE, lower), ink.WHITE)
