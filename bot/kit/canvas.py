"""Drawing boards: one palette, one font and one frame.

A board is `WIDTH` units wide and is read at about 400 px, so nothing is smaller than `SMALL`.
"""

import copy
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.kit.table import Name

WIDTH = 1024
MARGIN = 24
HEADER = 84
"""The height that `heading` takes."""
SMALL, BODY, LARGE = 26, 34, 46

NIGHT, PANEL, LINE, MUTED, WHITE = "#0e1020", "#1c2040", "#3a4170", "#a3abd1", "#f5f6ff"
# After Okabe and Ito's palette for colour-blind readers. A colour still never carries a meaning alone.
YELLOW, ORANGE, RED, PINK, SKY, BLUE, GREEN = (
    "#ffdd44",
    "#f0a020",
    "#f0603c",
    "#e08cc0",
    "#60bcf0",
    "#2f63d8",
    "#20b888",
)
SEAT_COLOURS = (ORANGE, SKY, PINK, GREEN, RED, WHITE)

Point = tuple[float, float]
Box = tuple[float, float, float, float]
_SCALE = 2


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = files("dealer_assets") / "fonts" / "NotoSansCJKkr-Bold-subset.otf"
    return ImageFont.truetype(str(path), size * _SCALE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(character: str) -> bytes:
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((0, 0), character, font=_font(10), fill=255)
    return image.tobytes()


def can_draw(text: str) -> bool:
    return all(character == " " or _glyph(character) != _glyph("\U0010ffff") for character in text)


def drawable(name: Name | str) -> str:
    """A name without the emoji that the font lacks, or its fallback if letters would be lost too."""
    text, fallback = (name, "?") if isinstance(name, str) else (name.text, name.fallback or "?")
    kept = " ".join("".join(character for character in text if can_draw(character)).split())
    lost_letters = any(character.isalnum() and not can_draw(character) for character in text)
    return fallback if lost_letters or (text.strip() and not kept) else kept


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, anchor: str) -> tuple[Image.Image, int, int]:
    """Rasterised once, since boards repeat their coordinates and figures."""
    left, top, right, bottom = map(int, _font(size).getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, font=_font(size), fill=255, anchor=anchor)
    return mask, left, top


def _scaled(*points: Point) -> list[tuple[int, int]]:
    return [(round(x * _SCALE), round(y * _SCALE)) for x, y in points]


class Canvas:
    """Drawn at twice its size and then reduced, which smooths edges more cheaply than resampling does."""

    def __init__(self, height: float, width: int = WIDTH) -> None:
        self.width, self.height = width, round(height)
        self._image = Image.new("RGB", (width * _SCALE, self.height * _SCALE), NIGHT)
        self._draw = ImageDraw.Draw(self._image)

    def heading(self, title: Name | str, note: Name | str = "") -> None:
        used = self.text((MARGIN, HEADER / 2 + 4), title, LARGE, anchor="lm", fit=self.width * (0.6 if note else 0.95))
        room = self.width - used - 3 * MARGIN
        self.text((self.width - MARGIN, HEADER / 2 + 6), note, BODY, MUTED, anchor="rm", fit=room)

    def box(self, box: Box, fill: str | None, radius: float = 0, outline: str | None = None, width: float = 2) -> None:
        corners = _scaled(box[:2], box[2:])
        self._draw.rounded_rectangle(corners, round(radius * _SCALE), fill, outline, round(width * _SCALE))

    def disc(
        self, centre: Point, radius: float, fill: str | None, outline: str | None = None, width: float = 2
    ) -> None:
        self._draw.ellipse(self._around(centre, radius), fill, outline, round(width * _SCALE))

    def wedge(self, centre: Point, radius: float, start: float, end: float, fill: str) -> None:
        """Angles are degrees, clockwise from 3 o'clock."""
        self._draw.pieslice(self._around(centre, radius), start, end, fill)

    def arc(self, centre: Point, radius: float, start: float, end: float, fill: str, width: float) -> None:
        self._draw.arc(self._around(centre, radius + width / 2), start, end, fill, round(width * _SCALE))

    def polygon(self, points: Sequence[Point], fill: str | None, outline: str | None = None, width: float = 2) -> None:
        if fill:
            self._draw.polygon(_scaled(*points), fill)
        if outline:
            self.line([*points, points[0]], outline, width)

    def line(self, points: Sequence[Point], fill: str, width: float = 2) -> None:
        """With round ends and corners."""
        self._draw.line(_scaled(*points), fill, round(width * _SCALE))
        for point in points if width > 2 else ():
            self.disc(point, width / 2 - 0.5, fill)

    def text(
        self, at: Point, text: Name | str, size: int = BODY, fill: str = WHITE, *, anchor: str = "mm", fit: float = 0
    ) -> float:
        """Writes one line and returns its width. To `fit` a width, it shrinks as far as `SMALL` and is then cut."""
        words = drawable(text)
        while fit and size > SMALL and self.measure(words, size) > fit:
            size = max(SMALL, size - 4)
        while fit and len(words) > 1 and self.measure(words, size) > fit:
            words = words[:-2] + "…"
        mask, left, top = _lettering(words, size, anchor)
        ((x, y),) = _scaled(at)
        self._image.paste(fill, (x + left, y + top), mask)
        return self.measure(words, size)

    @staticmethod
    def measure(text: str, size: int) -> float:
        return _font(size).getlength(text) / _SCALE

    def copy(self) -> "Canvas":
        twin = copy.copy(self)
        twin._image = self._image.copy()
        twin._draw = ImageDraw.Draw(twin._image)
        return twin

    def shrunk(self) -> Image.Image:
        """At half size."""
        return self._image.reduce(2 * _SCALE)

    def png(self) -> bytes:
        buffer = BytesIO()
        self._image.reduce(_SCALE).quantize(128, Image.Quantize.FASTOCTREE).save(buffer, "PNG")
        return buffer.getvalue()

    @staticmethod
    def _around(centre: Point, radius: float) -> list[tuple[int, int]]:
        return _scaled((centre[0] - radius, centre[1] - radius), (centre[0] + radius, centre[1] + radius))
