"""Where things go: cells in rows and columns, and boxes within boxes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from bot.kit import ink
from bot.kit.canvas import GAP, LEFT, RIGHT, SMALL, Box, Canvas, Point


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def inset(box: Box, by: float) -> Box:
    return box[0] + by, box[1] + by, box[2] - by, box[3] - by


def around(centre: Point, width: float, height: float) -> Box:
    return centre[0] - width / 2, centre[1] - height / 2, centre[0] + width / 2, centre[1] + height / 2


@dataclass(frozen=True)
class Grid:
    """Cells of one size. Columns and rows count from 0."""

    left: float
    top: float
    columns: int
    width: float
    height: float
    gap: float = 0

    @classmethod
    def across(
        cls, columns: int, top: float, height: float = 0, *, gap: float = GAP, left: float = LEFT, right: float = RIGHT
    ) -> Self:
        """A grid from margin to margin. Without a height, the cells are square."""
        width = (right - left + gap) / columns - gap
        return cls(left, top, columns, width, height or width, gap)

    def box(self, column: int, row: int) -> Box:
        left, top = self.left + column * (self.width + self.gap), self.top + row * (self.height + self.gap)
        return left, top, left + self.width, top + self.height

    def centre(self, column: int, row: int) -> Point:
        return middle(self.box(column, row))

    def nth(self, index: int) -> Box:
        """The box of a cell, counted in reading order."""
        return self.box(index % self.columns, index // self.columns)

    def bottom(self, cells: int) -> float:
        """Where so many cells end."""
        return self.nth(cells - 1)[3]

    def label_columns(self, canvas: Canvas, labels: Iterable[object]) -> None:
        for column, label in enumerate(labels):
            canvas.text((self.centre(column, 0)[0], self.top - 22), str(label), SMALL, ink.MUTED)

    def label_rows(self, canvas: Canvas, labels: Iterable[object]) -> None:
        for row, label in enumerate(labels):
            canvas.text((self.left - 8, self.centre(0, row)[1]), str(label), SMALL, ink.MUTED, anchor="rm")
