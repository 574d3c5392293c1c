"""The review's grid of pencil marks."""

from bot.kit import Picture, horses, ink, ordinal, parts, plural
from bot.kit.canvas import BODY, HEADER, LEFT, SMALL, Canvas
from bot.kit.grid import Grid
from bot.kit.parts import LEGEND
from cogs.endless_horse_race.board import FRAME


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
        grid, numbers = Grid.across(self.size, HEADER + 40, 56, gap=4, left=LEFT + 68), range(1, self.size + 1)
        bottom = grid.bottom(self.size**2)
        canvas = FRAME.canvas(bottom + LEGEND, f"Round {self.round}: pencil marks", f"after step {len(self.struck)}")
        steps = {cell: number for number, cells in enumerate(self.struck, 1) for cell in cells}
        grid.label_columns(canvas, map(ordinal if self.size <= 12 else str, numbers))
        for horse in numbers:
            horses.cloth(canvas, (LEFT + 28, grid.centre(0, horse - 1)[1]), horse)
            for place in numbers:
                if step := steps.get((horse, place)):
                    fill, text, colour = ink.PANEL, str(step), ink.WHITE if step > self.start else ink.FAINT
                elif (horse, place) in self.settled:
                    fill, text, colour = ink.YELLOW, "★", ink.NIGHT
                else:
                    fill, text, colour = ink.BLUE, "?", ink.WHITE
                canvas.box(grid.box(place - 1, horse - 1), fill)
                canvas.text(grid.centre(place - 1, horse - 1), text, SMALL if step else BODY, colour)
        signs: dict[str, parts.Marker] = {
            "its place": lambda at: canvas.text(at, "★", SMALL, ink.YELLOW),
            "still open": lambda at: canvas.text(at, "?", SMALL),
            "the step that crossed it off": lambda at: canvas.text(at, "1", SMALL),
        }
        parts.legend(canvas, bottom, signs, 20)
        return canvas
