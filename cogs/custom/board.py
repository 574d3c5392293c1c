"""The score table, which is also the final ranking."""

from bot.kit import Picture, ink, scoreboard
from bot.kit.canvas import Canvas
from bot.kit.parts import Frame
from bot.kit.scoreboard import Rank
from bot.kit.table import Name
from engines.core import Fact
from engines.custom.game import GAME
from engines.custom.plan import Amount


def signed(number: Amount) -> str:
    return f"{number:+,}".replace("-", "−")


def figure(number: Amount) -> str:
    return signed(number).removeprefix("+")


class Standing(Fact):
    place: int
    name: Name
    score: Amount | None
    note: str = ""
    leads: bool = False


class ScoreTable(Picture):
    title: str
    game: str = GAME.info.title
    rows: tuple[Standing, ...]

    @property
    def alt(self) -> str:
        def spoken(row: Standing) -> str:
            score = "" if row.score is None else figure(row.score)
            return ", ".join(filter(None, [f"{row.place}. {row.name.text}", score, row.note]))

        return f"{self.title}: {'; '.join(map(spoken, self.rows))}."

    def draw(self) -> Canvas:
        grid, level = scoreboard.rows(), all(row.leads for row in self.rows)
        canvas = Frame(self.game, ink.MUTED).canvas(grid.bottom(len(self.rows)), self.title)
        lines = [
            Rank(row.place, row.name, "" if row.score is None else figure(row.score), row.note, row.leads and not level)
            for row in self.rows
        ]
        scoreboard.ranking(canvas, grid, lines)
        return canvas
