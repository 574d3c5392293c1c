"""From a drawing to the 256 colours of a PNG or GIF."""

from functools import cache
from math import ceil, dist

from PIL import Image, ImageColor

from bot.kit import ink
from bot.kit.stencils import LEVELS

_APART = 13
"""A blend nearer than this to another colour adds nothing, and could be taken for an ink."""
_SAMPLED, _STRIDE = 128, 4
"""The colours that are taken from a sample, and how many pixels apart it is taken."""


@cache
def _palette() -> Image.Image:
    """The inks, and what their edges blend to on the commonest grounds."""
    inks = {colour: ImageColor.getrgb(colour) for colour in ink.ALL}
    colours: list[tuple[int, ...]] = [*inks.values()]
    for ground in (ink.PANEL, ink.NIGHT, ink.WHITE, ink.YELLOW, ink.TURF, ink.BLUE):
        for top in inks.values():
            for level in range(1, LEVELS):
                blend = tuple(low + (high - low) * level // LEVELS for low, high in zip(inks[ground], top, strict=True))
                if all(dist(blend, other) >= _APART for other in colours):
                    colours.append(blend)
    return _holding([channel for colour in colours for channel in colour])


def _sampled(image: Image.Image, inks: set[str]) -> Image.Image:
    """For a drawing with colours of its own. Its inks are listed, since a sample can miss a thin line."""
    sample = image.resize((ceil(image.width / _STRIDE), ceil(image.height / _STRIDE)), Image.Resampling.NEAREST)
    named = sorted(colour for colour in inks if isinstance(colour, str) and colour.isascii())
    used = [channel for colour in named for channel in ImageColor.getrgb(colour)[:3]]
    return _holding(used[: 3 * _SAMPLED] + (sample.quantize(_SAMPLED, Image.Quantize.FASTOCTREE).getpalette() or []))


def _holding(channels: list[int]) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(channels[: 3 * 256])
    return image


def indexed(image: Image.Image, inks: set[str]) -> Image.Image:
    """`inks` has each colour and emoji that the drawing used."""
    palette = _palette() if inks.issubset(ink.ALL) else _sampled(image, inks)
    return image.quantize(palette=palette, dither=Image.Dither.NONE)
