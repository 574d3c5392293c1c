"""The progress chart."""

from functools import partial
from textwrap import wrap

from pydantic import Field

from bot.kit import Picture, Table, chunks, ink, parts
from bot.kit.canvas import BODY, HEADER, LEFT, RIGHT, SMALL, Canvas, Point, can_draw, told_apart
from bot.kit.grid import Grid, around
from bot.kit.parts import LEGEND, PAD, Frame
from bot.kit.table import Name
from engines.core import Fact
from engines.season.events import Progress
from engines.season.game import GAME
from engines.season.model import Mark, Recap

FRAME = Frame(GAME.info.title, ink.YELLOW)
LOOKS: dict[Mark, tuple[str, str, str]] = {
    "won": ("★", ink.YELLOW, "won"),
    "immune": ("◆", ink.SKY, "immune"),
    "safe": ("", ink.FAINT, "safe"),
    "survived": ("✓", ink.ORANGE, "survived"),
    "out": ("×", ink.RED, "out"),
    "quit": ("Q", ink.MUTED, "quit"),
    "back": ("↑", ink.GREEN, "back"),
}
WIDEST = 12
"""The most episodes in one picture."""
_LINE = 38


class ChartRow(Fact):
    name: Name
    marks: dict[int, Mark]
    playing: bool


class ChartPicture(Picture):
    note: str
    rows: tuple[ChartRow, ...]
    title: str = "Episode by episode"
    games: dict[int, tuple[str, ...]] = Field(default_factory=dict)
    """The lines that are listed for each episode, under the chart."""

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
        listed = sum(len(lines) * _LINE + 12 for lines in self.games.values())
        title = Name(text=self.title, fallback="Episode by episode")
        canvas = FRAME.canvas(bottom + LEGEND + 8 + (listed and listed + 20), title, self.note)
        marks.label_columns(canvas, episodes)
        room = marks.left - LEFT - PAD - 8
        names = told_apart([row.name for row in self.rows], room)
        for index, row in enumerate(self.rows):
            colour = parts.plate(canvas, rows.nth(index), parts.state(won=alone and row.playing))
            at = LEFT + PAD, rows.centre(0, index)[1]
            canvas.text(at, names[index], BODY, colour if row.playing else ink.MUTED, anchor="lm", fit=room)
            for episode, mark in row.marks.items():
                _mark(canvas, mark, cell - 6, marks.centre(episodes.index(episode), index))
        shown = {"won", "immune", "safe", "survived", "out"}.union(*(row.marks.values() for row in self.rows))
        signs = {words: partial(_mark, canvas, mark, 34) for mark, (_, _, words) in LOOKS.items() if mark in shown}
        parts.legend(canvas, bottom + 8, signs, 34)
        self._list_games(canvas, bottom + LEGEND + 48)
        return canvas

    def _list_games(self, canvas: Canvas, y: float) -> None:
        for episode, lines in self.games.items():
            canvas.text((LEFT + 52, y), str(episode), SMALL, ink.YELLOW, anchor="rm")
            for line in lines:
                canvas.text((LEFT + 72, y), line, SMALL, ink.WHITE, anchor="lm", fit=RIGHT - LEFT - 72)
                y += _LINE
            y += 12


def _game_lines(recap: Recap) -> tuple[str, ...]:
    entries = [f"“{recap.name}”"] * bool(recap.name and can_draw(recap.name)) + [each.title for each in recap.matches]
    return tuple(wrap(" · ".join(entries), 60))


def charts(progress: Progress, table: Table, note: str) -> list[ChartPicture]:
    """The chart, in as many pictures as its episodes need. A later one leaves out those who had gone before it."""
    episodes = sorted({episode for marks in progress.marks.values() for episode in marks})
    pictures: list[ChartPicture] = []
    for part in chunks(episodes, WIDEST) or [[]]:
        rows = (
            ChartRow(
                name=table.label(seat),
                marks={episode: mark for episode, mark in progress.marks[seat].items() if episode in part},
                playing=place < progress.left,
            )
            for place, seat in enumerate(progress.order)
        )
        games = {recap.number: _game_lines(recap) for recap in progress.recaps if recap.number in part}
        pictures.append(
            ChartPicture(
                note=note,
                rows=tuple(row for row in rows if row.marks or row.playing or not pictures),
                title=progress.name or "Episode by episode",
                games={episode: lines for episode, lines in games.items() if lines},
            )
        )
    return pictures[-10:]


def _mark(canvas: Canvas, mark: Mark, width: float, at: Point) -> None:
    sign, colour, _ = LOOKS[mark]
    if sign:
        canvas.box(around(at, width, 40), colour, 8)
        canvas.text(at, sign, SMALL, ink.NIGHT)
    else:
        canvas.disc(at, 5, colour)
