"""The review's grid of pencil marks."""

from bot.kit import Picture, ink, ordinal, plural
from bot.kit.canvas import BODY, HEADER, MARGIN, SMALL, WIDTH, Canvas
from cogs.endless_horse_race.board import draw_cloth

_ROW, _LABELS = 60, 84


class PencilMarks(Picture):
    """A row for each horse and a column for each place. A cell has the number of the step that crossed it off."""

    round: int
    size: int
    struck: tuple[tuple[tuple[int, int], ...], ...]
    settled: tuple[tuple[int, int], ...]
    start: int
    """The steps before this index are dimmed."""

    @property
    def alt(self) -> str:
        known = "; ".join(f"horse {horse} is {ordinal(place)}" for horse, place in sorted(self.settled))
        after = f"A grid of horses and places for round {self.round}, after {plural(len(self.struck), 'step')}"
        return f"{after}: {known or 'no horse has its place yet'}."

    def draw(self) -> Canvas:
        top, left = HEADER + 50, MARGIN + _LABELS
        width, numbers = (WIDTH - MARGIN - left) / self.size, range(1, self.size + 1)
        canvas = Canvas(top + self.size * _ROW + 64)
        canvas.heading(f"Round {self.round}: pencil marks", f"after step {len(self.struck)}")
        steps = {cell: number for number, cells in enumerate(self.struck, 1) for cell in cells}
        for place in numbers:
            label = ordinal(place) if self.size <= 12 else str(place)
            canvas.text((left + (place - 0.5) * width, top - 26), label, SMALL, ink.MUTED)
        for horse in numbers:
            y = top + (horse - 0.5) * _ROW
            draw_cloth(canvas, (MARGIN + 34, y), horse)
            for place in numbers:
                x, step = left + (place - 0.5) * width, steps.get((horse, place))
                if step:
                    fill, text, colour = ink.PANEL, str(step), ink.WHITE if step > self.start else ink.FAINT
                elif (horse, place) in self.settled:
                    fill, text, colour = ink.YELLOW, "★", ink.NIGHT
                else:
                    fill, text, colour = ink.BLUE, "?", ink.WHITE
                canvas.box((x - width / 2 + 2, y - _ROW / 2 + 2, x + width / 2 - 2, y + _ROW / 2 - 2), fill, 8)
                canvas.text((x, y - 2), text, BODY - 2, colour)
        key = "★ its place · ? still open · a number: the step that crossed it off"
        canvas.text((WIDTH / 2, canvas.height - 32), key, SMALL + 2, ink.MUTED)
        return canvas
