"""The score table, which is also the final ranking."""

from bot.kit import Picture, ink
from bot.kit.canvas import BODY, HEADER, MARGIN, SMALL, WIDTH, Canvas
from bot.kit.table import Name
from engines.core import Fact

_ROW, _GAP = 62, 8


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def figure(number: int) -> str:
    return signed(number).removeprefix("+")


class Standing(Fact):
    place: int
    name: Name
    score: int | None
    note: str = ""
    leads: bool = False


class ScoreTable(Picture):
    title: str
    rows: tuple[Standing, ...]

    @property
    def alt(self) -> str:
        def spoken(row: Standing) -> str:
            score = "" if row.score is None else figure(row.score)
            return ", ".join(filter(None, [f"{row.place}. {row.name.text}", score, row.note]))

        return f"{self.title}: {'; '.join(map(spoken, self.rows))}."

    def draw(self) -> Canvas:
        canvas = Canvas(HEADER + len(self.rows) * (_ROW + _GAP) + MARGIN)
        canvas.heading(self.title, "Custom Match")
        right = WIDTH - MARGIN - 24
        scores = max(0 if row.score is None else canvas.measure(figure(row.score), 42) + 32 for row in self.rows)
        for index, row in enumerate(self.rows):
            top = HEADER + _GAP + index * (_ROW + _GAP)
            middle, colour = top + _ROW / 2 - 1, ink.YELLOW if row.leads else ink.WHITE
            outline, width = (ink.YELLOW, 4) if row.leads else (ink.LINE, 2)
            canvas.box((MARGIN, top, WIDTH - MARGIN, top + _ROW), ink.PANEL, 14, outline, width)
            canvas.text((MARGIN + 44, middle), str(row.place), BODY, ink.YELLOW if row.leads else ink.MUTED)
            if row.score is not None:
                canvas.text((right, middle), figure(row.score), 42, colour, anchor="rm")
            note = canvas.text((right - scores, middle), row.note, SMALL + 2, ink.MUTED, anchor="rm")
            room = right - scores - note - MARGIN - 116
            canvas.text((MARGIN + 96, middle), row.name, 38, colour, anchor="lm", fit=room)
        return canvas
