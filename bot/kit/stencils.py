"""Smooth-edged masks of shapes and words. Each is cut once, and a board is mostly ink pressed through them."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple, TypeVarTuple

from cachetools import FIFOCache, cached
from PIL import Image, ImageDraw, ImageFont

Args = TypeVarTuple("Args")
Point = tuple[float, float]

LEVELS = 4
"""The steps from no ink to full ink. Few steps make a small file."""
MOST_BYTES = 6_000_000
_OVERHEAD = 1000
"""Roughly what Pillow and the cache spend on a mask besides its pixels."""
_STEPPED = [round(round(value * LEVELS / 255) * 255 / LEVELS) for value in range(256)]


class Stencil(NamedTuple):
    mask: Image.Image
    left: int = 0
    top: int = 0

    @property
    def weight(self) -> int:
        return self.mask.width * self.mask.height + _OVERHEAD


STENCILS: FIFOCache[Hashable, Stencil] = FIFOCache(MOST_BYTES, getsizeof=lambda stencil: stencil.weight)


def kept(cut: Callable[[*Args], Stencil]) -> Callable[[*Args], Stencil]:
    return cached(STENCILS, key=lambda *args: (cut, args))(cut)


class _Sheet:
    """An enlarged surface for shapes. Reducing it smooths their edges."""

    def __init__(self, width: int, height: int) -> None:
        self.scale = 4 if width * height < 40_000 else 2
        self._image = Image.new("L", (width * self.scale, height * self.scale))
        self.draw = ImageDraw.Draw(self._image)

    def points(self, *points: Point) -> list[Point]:
        return [(round(x * self.scale - 0.5), round(y * self.scale - 0.5)) for x, y in points]

    def inside(self, by: float = 0) -> tuple[int, int, int, int]:
        by = round(by * self.scale)
        return by, by, self._image.width - 1 - by, self._image.height - 1 - by

    def cut(self) -> Stencil:
        mask = self._image.reduce(self.scale).point(_STEPPED)
        inked = mask.getbbox() or (0, 0, 0, 0)
        return Stencil(mask.crop(inked), *inked[:2])


@kept
def rounded(width: int, height: int, radius: int, rim: float) -> Stencil:
    """A rounded rectangle, or only its rim if that is not 0."""
    sheet = _Sheet(width, height)
    sheet.draw.rounded_rectangle(sheet.inside(), radius * sheet.scale, 255)
    if rim and 2 * rim + 1 < min(width, height):
        sheet.draw.rounded_rectangle(sheet.inside(rim), round(max(0, radius - rim) * sheet.scale), 0)
    return sheet.cut()


@kept
def corner(radius: int, rim: int, right: bool, low: bool) -> Stencil:
    """A quarter of a disc, or of its rim."""
    sheet = _Sheet(radius, radius)
    reach = radius * sheet.scale
    left, top = -reach * right, -reach * low
    sheet.draw.ellipse(
        (left, top, left + 2 * reach - 1, top + 2 * reach - 1), None if rim else 255, 255, rim * sheet.scale
    )
    return sheet.cut()


@kept
def sector(across: int, rim: float, start: float, end: float) -> Stencil:
    """So much of a disc, or of its rim."""
    sheet = _Sheet(across, across)
    if rim:
        sheet.draw.arc(sheet.inside(), start, end, 255, round(rim * sheet.scale))
    else:
        sheet.draw.pieslice(sheet.inside(), start, end, 255)
    return sheet.cut()


@kept
def figure(width: int, height: int, points: tuple[Point, ...], stroke: float) -> Stencil:
    """A line with round ends and corners, or a filled polygon if `stroke` is 0."""
    sheet, half = _Sheet(width, height), stroke / 2
    if not stroke:
        sheet.draw.polygon(sheet.points(*points), 255)
        return sheet.cut()
    for (x, y), (u, v) in pairwise(points):
        length = dist((x, y), (u, v)) or 1
        dx, dy = (v - y) * half / length, (x - u) * half / length
        sheet.draw.polygon(sheet.points((x + dx, y + dy), (u + dx, v + dy), (u - dx, v - dy), (x - dx, y - dy)), 255)
    for x, y in points:
        sheet.draw.ellipse(sheet.points((x - half, y - half), (x + half, y + half)), 255)
    return sheet.cut()


@lru_cache(maxsize=10)
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = files("dealer_assets") / "fonts" / "NotoSansCJKkr-Bold-subset.otf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@kept
def glyph(character: str, size: int) -> Stencil:
    """One character, placed from the left end of its baseline."""
    left, top, right, bottom = map(int, _font(size).getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, font=_font(size), fill=255, anchor="ls")
    return Stencil(mask.point(_STEPPED), left, top)


@kept
def lettering(words: str, size: int, spacing: int) -> Stencil:
    """A line of words. Glyphs stand on whole pixels, so each looks the same anywhere, which keeps the file small."""
    pens = accumulate((advance(character, size) + spacing for character in words), initial=0)
    glyphs = [(glyph(character, size), pen) for character, pen in zip(words, pens, strict=False)]
    left, top = min(pen + each.left for each, pen in glyphs), min(each.top for each, _ in glyphs)
    right = max(pen + each.left + each.mask.width for each, pen in glyphs)
    mask = Image.new("L", (right - left, max(each.top + each.mask.height for each, _ in glyphs) - top))
    draw = ImageDraw.Draw(mask)
    for each, pen in glyphs:
        draw.bitmap((pen + each.left - left, each.top - top), each.mask, 255)
    return Stencil(mask, left, top)


@lru_cache(maxsize=4096)
def advance(character: str, size: int) -> int:
    return round(_font(size).getlength(character))


@lru_cache(maxsize=256)
def baseline(size: int, anchor: str) -> int:
    """How far the baseline is below a vertical anchor of Pillow's. "m" is the middle of a capital or a digit."""
    if anchor == "m":
        return glyph("H", size).mask.height // 2
    return int(_font(size).getbbox("H", anchor=f"l{anchor}")[3])


@lru_cache(maxsize=4096)
def has_glyph(character: str) -> bool:
    return character == " " or glyph(character, 27).mask != glyph("\U0010ffff", 27).mask
