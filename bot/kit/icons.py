"""Emoji in colour, for boards."""

from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

_SIZE, _SIDE = 109, 136
"""The font has bitmaps of this one size, and each is this wide."""


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = files("dealer_assets") / "fonts" / "NotoColorEmoji-subset.ttf"
    return ImageFont.truetype(str(path), _SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=128)
def icon(text: str, across: int) -> Image.Image | None:
    """The picture for a text that is one emoji, if the font has it."""
    if len(text := text.removesuffix("\ufe0f")) != 1 or text.isascii():
        return None
    image = Image.new("RGBA", (_SIDE, _SIDE))
    ImageDraw.Draw(image).text((0, 4), text, font=_font(), embedded_color=True)
    return image.resize((across, across), Image.Resampling.LANCZOS) if image.getbbox() else None
