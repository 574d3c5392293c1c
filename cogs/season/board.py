"""The progress chart."""

from bot.kit import Picture, ink
from bot.kit.canvas import BODY, HEADER, MARGIN, SMALL, WIDTH, Canvas
from bot.kit.table import Name
from engines.core import Fact
from engines.season.model import Mark

ROW = 56
LOOKS: dict[Mark, tuple[str, str, str]] = {
    "won": ("★", ink.YELLOW, "won"),
    "immune": ("◆", ink.SKY, "immune"),
    "safe": ("·", ink.LINE, "safe"),
    "survived": ("DM", ink.ORANGE, "survived"),
    "out": ("×", ink.RED, "out"),
    "quit": ("Q", ink.MUTED, "quit"),
}


class ChartRow(Fact):
    name: Name
    marks: dict[int, Mark]
    playing: bool


class ChartPicture(Picture):
    note: str
    rows: tuple[ChartRow, ...]

    @property
    def alt(self) -> str:
        def latest(row: ChartRow) -> str:
            return next((f"{row.marks[last]} in episode {last}" for last in sorted(row.marks)[-1:]), "yet to play")

        return f"The season's progress. {'; '.join(f'{row.name.text}: {latest(row)}' for row in self.rows)}."

    def draw(self) -> Canvas:
        episodes = sorted({episode for row in self.rows for episode in row.marks})
        cell = min(120, 720 // max(1, len(episodes)))
        left, top = WIDTH - MARGIN - 8 - cell * len(episodes), HEADER + 44
        canvas = Canvas(top + ROW * len(self.rows) + 80)
        canvas.heading("The season", self.note)
        canvas.text((MARGIN + 14, top - 22), "EPISODE", SMALL, ink.MUTED, anchor="lm")
        for column, episode in enumerate(episodes):
            canvas.text((left + (column + 0.5) * cell, top - 22), str(episode), SMALL, ink.MUTED)
        for index, row in enumerate(self.rows):
            y = top + (index + 0.5) * ROW
            canvas.box((MARGIN, y - ROW / 2 + 2, WIDTH - MARGIN, y + ROW / 2 - 2), ink.PANEL, 10)
            colour = ink.WHITE if row.playing else ink.MUTED
            canvas.text((MARGIN + 14, y - 1), row.name, BODY, colour, anchor="lm", fit=left - MARGIN - 22)
            for episode, mark in row.marks.items():
                _mark(canvas, left + (episodes.index(episode) + 0.5) * cell, y, cell - 4, mark)
        x, y = float(MARGIN), top + ROW * len(self.rows) + 38
        for mark, (_, _, words) in LOOKS.items():
            _mark(canvas, x + 24, y, 48, mark)
            x += 72 + canvas.text((x + 56, y), words, SMALL, ink.MUTED, anchor="lm")
        return canvas


def _mark(canvas: Canvas, x: float, y: float, width: float, mark: Mark) -> None:
    sign, colour, _ = LOOKS[mark]
    canvas.box((x - width / 2, y - 22, x + width / 2, y + 22), colour, 8)
    canvas.text((x, y - 2), sign, SMALL if len(sign) > 1 else BODY - 2, ink.WHITE if mark == "safe" else ink.NIGHT)
