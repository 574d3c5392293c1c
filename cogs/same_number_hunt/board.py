"""The grid of tiles, and the final score."""

from bot.kit import Picture, ink
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, WIDTH, Canvas
from bot.kit.table import Name
from engines.same_number_hunt.tiles import LETTERS, NUMBERS

_GAP = 16
_TILE_WIDTH, _TILE_HEIGHT = (WIDTH - 2 * MARGIN - 3 * _GAP) / 4, 164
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
        canvas = Canvas(HEADER + 4 * (_TILE_HEIGHT + _GAP) + MARGIN - _GAP + 8)
        canvas.heading(self.title, self.note)
        for place, letter in enumerate(LETTERS):
            row, column = divmod(place, 4)
            left, top = MARGIN + column * (_TILE_WIDTH + _GAP), HEADER + 8 + row * (_TILE_HEIGHT + _GAP)
            box = (left, top, left + _TILE_WIDTH, top + _TILE_HEIGHT)
            middle = (left + _TILE_WIDTH / 2, top + _TILE_HEIGHT / 2)
            back = self.face_up.get(letter)
            if back is None:
                canvas.box(box, ink.PANEL, 18, ink.LINE)
                canvas.text(middle, letter, 64, ink.MUTED)
                continue
            canvas.box(box, ink.WHITE if back in NUMBERS else ink.YELLOW, 18)
            canvas.box((left + 8, top + 8, left + 66, top + 66), ink.PANEL, 12)
            canvas.text((left + 37, top + 36), letter, LARGE)
            canvas.text((middle[0] + 24, middle[1] + 8), back, 108, ink.NIGHT)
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
        canvas = Canvas(HEADER + 330)
        canvas.heading("Same Number Hunt", "final score")
        width = (WIDTH - 2 * MARGIN - _GAP) / 2
        for seat, (name, score) in enumerate(zip(self.names, self.scores, strict=True)):
            left, top, won = MARGIN + seat * (width + _GAP), HEADER + 8, seat == self.winner
            middle = left + width / 2
            canvas.box(
                (left, top, left + width, top + 298), ink.PANEL, 18, ink.YELLOW if won else ink.LINE, 6 if won else 2
            )
            canvas.text((middle, top + 48), name, LARGE, ink.SEATS[seat], fit=width - 40)
            canvas.text((middle, top + 148), str(score), 130, fit=width - 40)
            if won:
                canvas.text((middle, top + 256), "★ winner", BODY, ink.YELLOW)
        return canvas
