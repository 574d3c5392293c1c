"""The grid of tiles, and the final score."""

from bot.kit import Picture, ink, parts, scoreboard
from bot.kit.canvas import GIANT, HEADER, HUGE, LARGE, Canvas
from bot.kit.grid import Grid, middle
from bot.kit.parts import Frame
from bot.kit.table import Name
from engines.same_number_hunt.game import GAME
from engines.same_number_hunt.tiles import LETTERS, NUMBERS

FRAME = Frame(GAME.info.title, ink.SKY)
_SIGN = parts.Face(ink.SKY, ink.BLUE, ink.NIGHT)
_SPOKEN = {"+": "plus", "−": "minus", "×": "times", "÷": "divide", "√": "root"}


class TilesPicture(Picture):
    title: str
    note: str
    face_up: dict[str, str]

    @property
    def alt(self) -> str:
        backs = ", ".join(f"{letter} is {_SPOKEN.get(back, back)}" for letter, back in self.face_up.items())
        return f"Tiles A to P in four rows of four. {backs}."

    def draw(self) -> Canvas:
        grid = Grid.across(4, HEADER, 160)
        canvas = FRAME.canvas(grid.bottom(len(LETTERS)), self.title, self.note)
        for place, letter in enumerate(LETTERS):
            box, back = grid.nth(place), self.face_up.get(letter)
            if back is None:
                parts.tile(canvas, box, letter, HUGE, parts.FACE_DOWN)
                continue
            x, y = parts.tile(canvas, box, face=parts.FACE_UP if back in NUMBERS else _SIGN)
            canvas.text((x + 20, y), back, GIANT, ink.NIGHT)
            canvas.box(corner := (box[0] + 8, box[1] + 8, box[0] + 64, box[1] + 64), ink.RAISED, 8)
            canvas.text(middle(corner), letter, LARGE)
        return canvas


class ScorePicture(Picture):
    names: tuple[Name, ...]
    scores: tuple[int, ...]
    winner: int

    @property
    def alt(self) -> str:
        scores = ", ".join(f"{name.text} {score}" for name, score in zip(self.names, self.scores, strict=True))
        return f"Final score: {scores}. {self.names[self.winner].text} wins."

    def draw(self) -> Canvas:
        canvas = FRAME.canvas(HEADER + scoreboard.DUEL, "Final score")
        scoreboard.duel(canvas, HEADER, self.names, self.scores, self.winner)
        return canvas
