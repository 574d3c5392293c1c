"""The chart: each candidate's opponents in order, with the streaks."""

from itertools import groupby

from bot.kit import Picture, ink, listing
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Canvas
from bot.kit.table import Name
from engines.winning_streak.model import Run

COLUMN = (WIDTH - 3 * MARGIN) / 2
ROW = 64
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
        bottom = TOP + len(self.runs[0].order) * ROW + 12
        canvas = Canvas(bottom + 136 + MARGIN)
        canvas.heading("Winning Streak", self.note)
        for place, run in enumerate(self.runs):
            left, won = MARGIN + place * (COLUMN + MARGIN), run.candidate == self.winner
            canvas.box((left, HEADER + 6, left + COLUMN, bottom + 136), ink.PANEL, 16, ink.YELLOW if won else None, 5)
            colour = ink.YELLOW if won else ink.WHITE
            canvas.text((left + COLUMN / 2, HEADER + 48), self.names[run.candidate], LARGE, colour, fit=COLUMN - 40)
            self._streaks(canvas, run, left)
            self._bouts(canvas, run, left)
            canvas.line([(left + 20, bottom), (left + COLUMN - 20, bottom)], ink.LINE, 3)
            longest, *others = run.streaks or (0,)
            canvas.text((left + 24, bottom + 44), "Longest streak", BODY, colour, anchor="lm")
            canvas.text((left + COLUMN - 24, bottom + 62), str(longest), 88, colour, anchor="rm")
            rest = f"then {', '.join(map(str, others))}" if others else ""
            canvas.text((left + 24, bottom + 94), rest, BODY, ink.MUTED, anchor="lm", fit=COLUMN - 150)
        return canvas

    @staticmethod
    def _streaks(canvas: Canvas, run: Run, left: float) -> None:
        """Wins in a row share one bar, which is as tall as the streak is long."""
        top = TOP
        for won, bouts in groupby(run.wins):
            length = len(list(bouts))
            if won:
                box = (left + 14, top + 4, left + COLUMN - 14, top + length * ROW - 4)
                canvas.box(box, ink.YELLOW if length == run.streaks[0] else ink.SKY, 14)
            top += length * ROW

    def _bouts(self, canvas: Canvas, run: Run, left: float) -> None:
        for index, seat in enumerate(run.order):
            y, won = TOP + (index + 0.5) * ROW, run.wins[index] if index < len(run.wins) else None
            colour = ink.NIGHT if won else ink.WHITE if won is None else ink.MUTED
            word = "" if won is None else f"win {run.but(wins=run.wins[: index + 1]).streak}" if won else "loss"
            if index == len(run.wins) and run.candidate == self.throwing:
                canvas.box((left + 14, y - ROW / 2 + 4, left + COLUMN - 14, y + ROW / 2 - 4), None, 14, ink.WHITE, 4)
                word = "now"
            canvas.text((left + 46, y), str(index + 1), SMALL + 2, ink.NIGHT if won else ink.MUTED)
            used = canvas.text((left + COLUMN - 30, y - 2), word, BODY, colour, anchor="rm")
            canvas.text((left + 78, y - 2), self.names[seat], BODY + 4, colour, anchor="lm", fit=COLUMN - 124 - used)
