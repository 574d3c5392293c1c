"""From a drawing to the 256 colours of a PNG or GIF."""

from functools import cache
from math import dist

from PIL import Image, ImageColor

from bot.kit import ink
from bot.kit.stencils import LEVELS

_APART = 13
"""A blend nearer than this to another colour adds nothing, and could be taken for an ink."""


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
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours[:256] for channel in colour])
    return image


def indexed(image: Image.Image, inks: set[str]) -> Image.Image:
    """A drawing with colours of its own gets a palette of its own, which takes four times as long."""
    if inks.issubset(ink.ALL):
        return image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    return image.quantize(128, Image.Quantize.FASTOCTREE)
