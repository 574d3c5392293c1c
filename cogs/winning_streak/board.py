"""The chart: each candidate's opponents in order, with the streaks."""

from itertools import groupby

from bot.kit import Picture, ink, listing, parts
from bot.kit.canvas import BODY, GAP, GIANT, HEADER, LARGE, SMALL, Canvas
from bot.kit.grid import Grid, inset, middle
from bot.kit.parts import PAD, Frame
from bot.kit.table import Name
from engines.winning_streak.game import GAME
from engines.winning_streak.model import Run

FRAME = Frame(GAME.info.title, ink.ORANGE)
ROW = 60
TOP = HEADER + 92
"""Where the first bout's row begins."""


class ChartPicture(Picture):
    note: str
    runs: tuple[Run, ...]
    names: dict[int, Name]
    throwing: int | None = None
    """The candidate whose next bout is being played."""
    winner: int | None = None

    @property
    def alt(self) -> str:
        scores = [
            f"{self.names[run.candidate].text}: streaks of {listing(map(str, run.streaks or (0,)))}."
            for run in self.runs
        ]
        return " ".join([f"Winning Streak, {self.note}.", *scores, *map(self._spoken, self.runs)])

    def _spoken(self, run: Run) -> str:
        deeds = [*("beat" if won else "lost to" for won in run.wins), *["will play"] * len(run.order)]
        bouts = groupby(zip(deeds, run.order, strict=False), key=lambda bout: bout[0])
        story = (f"{deed} {listing(self.names[seat].text for _, seat in alike)}" for deed, alike in bouts)
        return f"{self.names[run.candidate].text} {', then '.join(story)}."

    def draw(self) -> Canvas:
        bottom = TOP + len(self.runs[0].order) * ROW + GAP
        columns = Grid.across(2, HEADER, bottom + 128 - HEADER)
        canvas = FRAME.canvas(columns.bottom(2), "The bouts", self.note)
        for place, run in enumerate(self.runs):
            box, name, won = columns.nth(place), self.names[run.candidate], run.candidate == self.winner
            colour = parts.plate(canvas, box, parts.state(won=won))
            left, _, right, _ = inset(box, PAD)
            parts.avatar(canvas, (left + 28, HEADER + 48), run.candidate, name)
            canvas.text((left + 72, HEADER + 48), name, LARGE, colour, anchor="lm", fit=right - left - 72)
            bouts = Grid.across(1, TOP, ROW - 6, gap=6, left=left - 6, right=right + 6)
            self._streaks(canvas, run, bouts)
            self._bouts(canvas, run, bouts)
            longest, *others = run.streaks or (0,)
            canvas.text((left, bottom + 38), "★ " * won + "Longest streak", BODY, colour, anchor="lm")
            used = canvas.text((right, bottom + 58), str(longest), GIANT, colour, anchor="rm", fit=110)
            rest = f"then {', '.join(map(str, others))}" if others else ""
            canvas.text((left, bottom + 86), rest, SMALL, ink.MUTED, anchor="lm", fit=right - left - used - PAD)
        return canvas

    @staticmethod
    def _streaks(canvas: Canvas, run: Run, grid: Grid) -> None:
        """Wins in a row share one tile, which is as tall as the streak is long."""
        first = 0
        for won, bouts in groupby(run.wins):
            length = len(list(bouts))
            if won:
                box = (*grid.nth(first)[:2], *grid.nth(first + length - 1)[2:])
                canvas.box(box, ink.YELLOW if length == run.streaks[0] else ink.SKY, 10)
            first += length

    def _bouts(self, canvas: Canvas, run: Run, grid: Grid) -> None:
        for index, seat in enumerate(run.order):
            left, _, right, _ = box = grid.nth(index)
            y, won = middle(box)[1], run.wins[index] if index < len(run.wins) else None
            colour = ink.NIGHT if won else ink.WHITE if won is None else ink.FAINT
            word = "" if won is None else f"win {run.but(wins=run.wins[: index + 1]).streak}" if won else "loss"
            if index == len(run.wins) and run.candidate == self.throwing:
                canvas.box(box, ink.LINE, 10, ink.WHITE, 3)
                word = "now"
            elif not won:
                canvas.box(box, ink.RAISED if won is None else ink.NIGHT, 10)
            canvas.text((left + 32, y), str(index + 1), SMALL, ink.NIGHT if won else ink.MUTED)
            used = canvas.text((right - 16, y), word, SMALL, colour, anchor="rm")
            canvas.text((left + 66, y), self.names[seat], BODY, colour, anchor="lm", fit=grid.width - 94 - used)
