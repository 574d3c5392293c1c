"""The picture that a check-up sends. It is drawn as a board is, with the font's rarer characters."""

from bot.kit import Picture, ink, parts
from bot.kit.canvas import HEADER, Canvas
from bot.kit.grid import Grid

LETTERING = {"Suits": "♠ ♥ ♦ ♣", "Signs": "★ × ÷ √", "Hangul": "지니어스"}


class SamplePicture(Picture):
    @property
    def alt(self) -> str:
        return "A sample of Dealer's lettering: suits, signs and Hangul."

    def draw(self) -> Canvas:
        grid = Grid.across(len(LETTERING), HEADER, 120)
        canvas = parts.Frame("Check-up", ink.GREEN).canvas(grid.bottom(len(LETTERING)), "A sample picture")
        for place, (label, lettering) in enumerate(LETTERING.items()):
            parts.figure_plate(canvas, grid.nth(place), label, lettering)
        return canvas
