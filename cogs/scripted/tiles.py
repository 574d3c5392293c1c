"""Draws one of a script's tiles. A coloured shape with no face has its colour's initial, for the colour-blind."""

from math import cos, pi, sin

from bot.kit import ink, parts
from bot.kit.canvas import BODY, HUGE, LARGE, SMALL, Box, Canvas, Point, drawable
from bot.kit.grid import inset, middle
from bot.kit.icons import icon
from cogs.scripted.names import Names
from engines.scripted.boards import Tile

INKS = {
    "white": ink.WHITE,
    "grey": ink.GREY,
    "black": ink.WELL,
    "red": ink.RED,
    "orange": ink.ORANGE,
    "yellow": ink.YELLOW,
    "green": ink.GREEN,
    "blue": ink.BLUE,
    "purple": ink.VIOLET,
    "pink": ink.PINK,
    "brown": ink.BROWN,
}
_DARK = (ink.WELL, ink.BLUE, ink.BROWN, ink.PANEL, ink.LINE)
_ARROW = [(0, -1), (0.92, -0.5), (1, 0.92), (-1, 0.92), (-0.92, -0.5)]


def ring_of(corners: int, *radii: float) -> list[Point]:
    angles = (2 * pi * at / corners for at in range(corners))
    return [(sin(a) * radii[at % len(radii)], -cos(a) * radii[at % len(radii)]) for at, a in enumerate(angles)]


_OUTLINES: dict[str, list[Point]] = {
    "square": [(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)],
    "triangle": [(0, -1), (1, 0.72), (-1, 0.72)],
    "diamond": ring_of(4, 1),
    "star": ring_of(10, 1.05, 0.52),
    "hexagon": ring_of(6, 1),
    "up": _ARROW,
    "down": [(x, -y) for x, y in _ARROW],
}


def placed(points: list[Point], centre: Point, across: float, down: float) -> list[Point]:
    return [(centre[0] + x * across, centre[1] + y * down) for x, y in points]


def _inks(tile: Tile | None, names: Names) -> tuple[str, str]:
    """The colours of a tile's shape and of its ground."""
    if tile is None:
        return ink.PANEL, ink.PANEL
    plain = ink.PANEL if names.seats(tile.face) else ink.WHITE
    colour = ink.LINE if tile.state == "used" else INKS[tile.colour] if tile.colour else plain
    return colour, INKS[tile.ground] if tile.ground else ink.PANEL if tile.shape else colour


def draw(canvas: Canvas, box: Box, tile: Tile | None, names: Names) -> None:
    draw_ground(canvas, box, tile, names)
    draw_face(canvas, box, tile, names)


def draw_ground(canvas: Canvas, box: Box, tile: Tile | None, names: Names, *, hexagonal: bool = False) -> None:
    ground, reach = _inks(tile, names)[1], (box[2] - box[0]) * 0.577
    edge = ink.YELLOW if tile and tile.state == "new" else ink.DIM if ground == ink.WELL else None
    rim = 6 if edge == ink.YELLOW else 3
    if hexagonal:
        canvas.polygon(placed(ring_of(6, 1), middle(box), reach, reach), ground, edge, rim)
    else:
        canvas.box(box, ground, 12, edge, rim)


def draw_face(canvas: Canvas, box: Box, tile: Tile | None, names: Names, *, hexagonal: bool = False) -> None:
    if tile is None:
        return
    (colour, ground), width, height = _inks(tile, names), box[2] - box[0], box[3] - box[1]
    if tile.label and height > 120:
        lettering = ink.WHITE if ground in _DARK else ink.NIGHT
        canvas.text((middle(box)[0], box[3] - 28), names.words(tile.label), SMALL, lettering, fit=width - 10)
        height -= 40
    x, y = centre = box[0] + width / 2, box[1] + height / 2
    side = min(width, height)
    reach, room = side * (0.33 if tile.ground or hexagonal else 0.42), width - 10
    if tile.shape == "circle":
        canvas.disc(centre, reach * 0.92, colour, ink.NIGHT, 3)
        room = max(1.6 * reach, Canvas.measure(drawable(names.words(tile.face)[:2]), SMALL))
    elif tile.shape:
        across = width * 0.43 if tile.shape in ("up", "down") else reach
        canvas.polygon(placed(_OUTLINES[tile.shape], centre, across, reach), colour, ink.NIGHT, 3)
        room = 1.8 * across
    if seats := names.seats(tile.face)[:4]:
        radius = min(side * 0.44, 40, width / len(seats) * 0.5)
        for at, seat in enumerate(seats):
            names.avatar(canvas, (x + radius * (2 * at + 1 - len(seats)), y), seat, radius)
    elif not canvas.icon(centre, tile.face, side * (0.56 if tile.shape or hexagonal else 0.78)):
        words = names.words(tile.face) or ((tile.colour or "")[:1].upper() if tile.shape else "")
        size = HUGE if height >= 150 and len(words) < 4 else LARGE if height > 80 else BODY if height > 55 else SMALL
        lettering = ink.WHITE if (colour if tile.shape else ground) in _DARK else ink.NIGHT
        canvas.text((x, y + reach * 0.15 * (tile.shape == "triangle")), words, size, lettering, fit=room)
    if tile.badge:
        radius = 30 if height > 150 else 18
        left, top, _, _ = inset(box, radius + 4 if height > 150 else radius - 6)
        canvas.disc((left, top), radius + 3, ink.NIGHT)
        parts.token(canvas, (left, top), tile.badge[:2], ink.YELLOW, radius)


def describe(tile: Tile | None) -> str:
    if tile is None:
        return "empty"
    words = (
        tile.badge,
        None if icon(tile.face, 48) else tile.colour,
        tile.shape,
        tile.face,
        tile.label,
        tile.ground and f"on {tile.ground}",
        tile.state,
    )
    return " ".join(filter(None, words)) or "blank"
