"""The progress chart."""

from functools import partial

from bot.kit import Picture, ink, parts
from bot.kit.canvas import BODY, HEADER, LEFT, RIGHT, SMALL, Canvas, Point, told_apart
from bot.kit.grid import Grid, around
from bot.kit.parts import LEGEND, PAD, Frame
from bot.kit.table import Name
from engines.core import Fact
from engines.season.game import GAME
from engines.season.model import Mark

FRAME = Frame(GAME.info.title, ink.YELLOW)
LOOKS: dict[Mark, tuple[str, str, str]] = {
    "won": ("★", ink.YELLOW, "won"),
    "immune": ("◆", ink.SKY, "immune"),
    "safe": ("", ink.FAINT, "safe"),
    "survived": ("✓", ink.ORANGE, "survived"),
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
        rows, cell = Grid.across(1, HEADER + 40, 54, gap=6), max(44, min(84, 600 // max(1, len(episodes))))
        marks = Grid(RIGHT - 4 - cell * len(episodes), rows.top, len(episodes), cell - rows.gap, rows.height, rows.gap)
        bottom, alone = rows.bottom(len(self.rows)), sum(row.playing for row in self.rows) == 1
        canvas = FRAME.canvas(bottom + LEGEND + 8, "Episode by episode", self.note)
        marks.label_columns(canvas, episodes)
        room = marks.left - LEFT - PAD - 8
        names = told_apart([row.name for row in self.rows], room)
        for index, row in enumerate(self.rows):
            colour = parts.plate(canvas, rows.nth(index), parts.state(won=alone and row.playing))
            at = LEFT + PAD, rows.centre(0, index)[1]
            canvas.text(at, names[index], BODY, colour if row.playing else ink.MUTED, anchor="lm", fit=room)
            for episode, mark in row.marks.items():
                _mark(canvas, mark, cell - 6, marks.centre(episodes.index(episode), index))
        signs = {words: partial(_mark, canvas, mark, 40) for mark, (_, _, words) in LOOKS.items()}
        parts.legend(canvas, bottom + 8, signs, 40)
        return canvas


def _mark(canvas: Canvas, mark: Mark, width: float, at: Point) -> None:
    sign, colour, _ = LOOKS[mark]
    if sign:
        canvas.box(around(at, width, 40), colour, 8)
        canvas.text(at, sign, SMALL, ink.NIGHT)
    else:
        canvas.disc(at, 5, colour)
