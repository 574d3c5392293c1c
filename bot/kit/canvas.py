"""Drawing boards: shapes and lettering with smooth edges.

A board is `WIDTH` pixels wide and is read at about 400, so nothing is smaller than `SMALL`.
"""

import copy
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageDraw

from bot.kit import ink, stencils
from bot.kit.icons import icon
from bot.kit.palette import indexed
from bot.kit.stencils import Stencil
from bot.kit.table import Name

WIDTH = 1024
MARGIN, GAP, RADIUS = 24, 12, 16
LEFT, RIGHT = MARGIN, WIDTH - MARGIN
HEADER = 136
"""The height that `heading` takes."""
SMALL, BODY, LARGE, HUGE, GIANT = 27, 36, 48, 64, 112
"""The type scale."""
_SHRINKING = (85, HUGE, 56, LARGE, 42, BODY, 31, SMALL)
_SPACING = 3
MOST_BYTES = 100_000

Point = tuple[float, float]
Box = tuple[float, float, float, float]
_Piece = tuple[int, int, int, int, tuple[Point, ...]]
"""Its left, top, width and height, and the points from its corner."""
_PIECE = 128
"""A shape that is longer than this is put together from pieces, so that stencils stay small."""


def can_draw(text: str) -> bool:
    return all(map(stencils.has_glyph, text))


def drawable(name: Name | str) -> str:
    """A name without the emoji that the font lacks, or its fallback if letters would be lost too."""
    text, fallback = (name, "?") if isinstance(name, str) else (name.text, name.fallback or "?")
    if can_draw(text):
        return " ".join(text.split())
    kept = " ".join("".join(filter(can_draw, text)).split())
    lost_letters = any(character.isalnum() and not can_draw(character) for character in text)
    return fallback if lost_letters or (text.strip() and not kept) else kept


@lru_cache(maxsize=1024)
def _fitted(text: Name | str, size: int, room: float) -> tuple[str, int, float]:
    """The words that are written, their size and their width."""
    words = drawable(text)
    while room and size > SMALL and Canvas.measure(words, size) > room:
        size = next(smaller for smaller in _SHRINKING if smaller < size)
    if room and Canvas.measure(words, size) > room:
        # The font's own ellipsis is a Korean one, which floats above the line.
        cuts = (f"{words[:kept].rstrip()}..." for kept in range(len(words) - 1, 0, -1))
        words = next((cut for cut in cuts if Canvas.measure(cut, size) <= room), words[:1])
    return words, size, Canvas.measure(words, size)


def told_apart(names: Sequence[Name], room: float) -> list[Name]:
    """Swaps in the usernames for names that would be cut to the same words in so much room."""
    cuts = [_fitted(name, SMALL, room)[0] for name in names]
    return [
        Name(text=f"@{name.fallback}") if name.fallback and cuts.count(cut) > 1 else name
        for name, cut in zip(names, cuts, strict=True)
    ]


def _snap(at: float) -> int:
    return floor(at + 0.5)


def _bounds(points: Sequence[Point], reach: float) -> tuple[int, int, int, int]:
    xs, ys = zip(*points, strict=True)
    return floor(min(xs) - reach), floor(min(ys) - reach), ceil(max(xs) + reach), ceil(max(ys) + reach)


def _piece(bounds: tuple[int, int, int, int], points: Sequence[Point]) -> _Piece:
    """The part of a figure that is within the bounds. Points go to the nearest half pixel, so that stencils recur."""
    left, top, right, bottom = bounds
    shape = tuple((_snap(2 * (x - left)) / 2, _snap(2 * (y - top)) / 2) for x, y in points)
    return left, top, right - left, bottom - top, shape


@lru_cache(maxsize=128)
def _bands(start: Point, end: Point, width: float) -> list[_Piece]:
    """A slanting line in bands that meet edge to edge, each no wider than the line is there."""
    (x, y), (u, v), reach = start, end, width / 2 + 1
    _, top, _, bottom = _bounds((start, end), reach)
    step, bands = max(4, round(_PIECE / 3 * min(1, abs((v - y) / (u - x))))), []
    for upper in range(top, bottom, step):
        lower = min(bottom, upper + step)
        shares = (min(1, max(0, (edge - y) / (v - y))) for edge in (upper - reach, lower + reach))
        left, _, right, _ = _bounds([(x + (u - x) * share, 0) for share in shares], reach)
        bands.append(_piece((left, upper, right, lower), (start, end)))
    return bands


class Canvas:
    """A board being drawn. Colours are any that Pillow reads, and those of `bot.kit.ink` are the quickest."""

    def __init__(self, height: float, width: int = WIDTH) -> None:
        self.width, self.height = width, round(height)
        self._image = Image.new("RGB", (width, self.height), ink.NIGHT)
        self._draw = ImageDraw.Draw(self._image)
        self._inks: set[str] = set()

    def heading(self, title: Name | str, note: Name | str = "", *, game: str = "", accent: str = ink.MUTED) -> None:
        """Draws the game's name and Dealer's mark, over a title and a note."""
        right, room = self.width - MARGIN, self.width - 3 * MARGIN
        self.box((0, 0, self.width, 8), accent)
        self.caps((MARGIN, 42), game, accent, anchor="lm")
        mark = right - self.caps((right, 42), "Dealer", ink.FAINT, anchor="rm") - 26
        for x, y, fill in ((mark - 7, 39, ink.DIM), (mark + 2, 45, ink.WHITE)):
            self.box((x - 11, y - 15, x + 11, y + 15), fill, 5)
        self.polygon([(mark + 2, 37), (mark + 8, 45), (mark + 2, 53), (mark - 4, 45)], ink.CRIMSON)
        spare = room - min(self.measure(drawable(note), BODY), room / 2)
        used = self.text((MARGIN, 92), title, LARGE, anchor="lm", fit=spare)
        self.note(note, room - used)

    def note(self, note: Name | str, fit: float = 0) -> None:
        """Draws the heading's note alone, for a film in which it changes."""
        self.text((self.width - MARGIN, 96), note, BODY, ink.MUTED, anchor="rm", fit=fit)

    def box(self, box: Box, fill: str | None, radius: float = 0, outline: str | None = None, width: float = 2) -> None:
        left, top, right, bottom = map(_snap, box)
        radius = min(_snap(radius), (right - left) // 2, (bottom - top) // 2)
        if fill:
            # Inside an outline, so that the fill does not show in its soft edge.
            by = 1 if outline and radius and width >= 2 else 0
            self._rounded(left + by, top + by, right - by, bottom - by, radius - by, 0, fill)
        if outline:
            self._rounded(left, top, right, bottom, radius, max(1, _snap(width)), outline)

    def disc(
        self, centre: Point, radius: float, fill: str | None, outline: str | None = None, width: float = 2
    ) -> None:
        if fill:
            self._sector(centre, radius - bool(outline and width >= 2), 0, 0, 360, fill)
        if outline:
            self._sector(centre, radius, width, 0, 360, outline)

    def wedge(self, centre: Point, radius: float, start: float, end: float, fill: str) -> None:
        """Draws a slice of a disc. Angles are degrees, clockwise from 3 o'clock."""
        self._sector(centre, radius, 0, start, end, fill)

    def arc(self, centre: Point, radius: float, start: float, end: float, fill: str, width: float) -> None:
        self._sector(centre, radius + width / 2, width, start, end, fill)

    def polygon(self, points: Sequence[Point], fill: str | None, outline: str | None = None, width: float = 2) -> None:
        left, top, right, bottom = bounds = _bounds(points, 1)
        if fill and max(right - left, bottom - top) <= _PIECE:
            self._figure(_piece(bounds, points), 0, fill)
        elif fill:
            self._draw.polygon([(_snap(x - 0.5), _snap(y - 0.5)) for x, y in points], fill)
            self.line([*points, points[0]], fill, 2)
        if outline:
            self.line([*points, points[0]], outline, width)

    def line(self, points: Sequence[Point], fill: str, width: float = 2) -> None:
        """Draws a line with round ends and corners."""
        half = width / 2
        left, top, right, bottom = bounds = _bounds(points, half + 1)
        if max(right - left, bottom - top) <= _PIECE:
            self._figure(_piece(bounds, points), width, fill)
            return
        for (x, y), (u, v) in pairwise(points):
            if abs(u - x) < 0.5 or abs(v - y) < 0.5:
                left, top, thick = _snap(min(x, u) - half), _snap(min(y, v) - half), max(1, _snap(width))
                self.box((left, top, left + abs(u - x) + thick, top + abs(v - y) + thick), fill, thick // 2)
            else:
                for band in _bands((x, y), (u, v), width):
                    self._figure(band, width, fill)

    def text(
        self,
        at: Point,
        text: Name | str,
        size: int = BODY,
        fill: str = ink.WHITE,
        *,
        anchor: str = "mm",
        fit: float = 0,
    ) -> float:
        """Writes one line and returns its width. To `fit` a width, it shrinks as far as `SMALL` and is then cut."""
        words, size, length = _fitted(text, size, fit)
        self._write(at, words, size, 0, length, anchor, fill)
        return length

    def icon(self, centre: Point, emoji: str, across: float) -> bool:
        """Draws an emoji, and says whether it has a picture for it."""
        if picture := icon(emoji, max(1, _snap(across))):
            self._inks.add(emoji)
            self._image.paste(picture, (_snap(centre[0] - across / 2), _snap(centre[1] - across / 2)), picture)
        return bool(picture)

    def caps(self, at: Point, words: str, fill: str = ink.MUTED, *, anchor: str = "mm") -> float:
        """A label in small, spaced capitals. Returns its width."""
        words = drawable(words.upper())
        length = self.measure(words, SMALL) + _SPACING * (len(words) - 1)
        self._write(at, words, SMALL, _SPACING, length, anchor, fill)
        return length

    @staticmethod
    def measure(text: str, size: int) -> float:
        return sum(stencils.advance(character, size) for character in text)

    def copy(self) -> "Canvas":
        twin = copy.copy(self)
        twin._image, twin._inks = self._image.copy(), set(self._inks)
        twin._draw = ImageDraw.Draw(twin._image)
        return twin

    def shrunk(self) -> Image.Image:
        """The picture at half size, in 256 colours."""
        return indexed(self._image.reduce(2), self._inks)

    def png(self) -> bytes:
        """Encodes the picture, squeezing harder only if it would be over `MOST_BYTES`."""
        image = indexed(self._image, self._inks)
        for effort in (3, 5, 9):
            buffer = BytesIO()
            image.save(buffer, "PNG", compress_level=effort)
            if buffer.tell() < MOST_BYTES:
                break
        return buffer.getvalue()

    def _write(self, at: Point, words: str, size: int, spacing: int, length: float, anchor: str, fill: str) -> None:
        if words:
            x, y = _snap(at[0] - length * "lmr".index(anchor[0]) / 2), _snap(at[1]) + stencils.baseline(size, anchor[1])
            self._press(stencils.lettering(words, size, spacing), x, y, fill)

    def _press(self, stencil: Stencil, x: int, y: int, fill: str) -> None:
        self._inks.add(fill)
        self._draw.bitmap((x + stencil.left, y + stencil.top), stencil.mask, fill)

    def _block(self, left: int, top: int, right: int, bottom: int, fill: str) -> None:
        if right > left and bottom > top:
            self._inks.add(fill)
            self._draw.rectangle((left, top, right - 1, bottom - 1), fill)

    def _rounded(self, left: int, top: int, right: int, bottom: int, radius: int, rim: int, fill: str) -> None:
        if right <= left or bottom <= top:
            return
        if radius > 0 and max(right - left, bottom - top) <= _PIECE / 2:
            self._press(stencils.rounded(right - left, bottom - top, radius, rim), left, top, fill)
            return
        radius = max(0, radius)
        for east, south in ((False, False), (True, False), (False, True), (True, True)) if radius else ():
            x, y = right - radius if east else left, bottom - radius if south else top
            self._press(stencils.corner(radius, rim, east, south), x, y, fill)
        self._block(left + radius, top, right - radius, top + (rim or radius), fill)
        self._block(left + radius, bottom - (rim or radius), right - radius, bottom, fill)
        self._block(left, top + radius, left + rim if rim else right, bottom - radius, fill)
        self._block(right - rim, top + radius, right, bottom - radius, fill)

    def _sector(self, centre: Point, radius: float, rim: float, start: float, end: float, fill: str) -> None:
        """Draws part of a disc or ring, on whole pixels so that those about one centre stay concentric."""
        reach = max(1, _snap(radius))
        self._press(
            stencils.sector(2 * reach, rim, start, end), _snap(centre[0]) - reach, _snap(centre[1]) - reach, fill
        )

    def _figure(self, piece: _Piece, stroke: float, fill: str) -> None:
        left, top, width, height, shape = piece
        self._press(stencils.figure(width, height, shape, stroke), left, top, fill)
