"""Lays out a script's table, whose cells hold words, a player or tiles."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from bot.kit import ink, parts
from bot.kit.canvas import BODY, LEFT, RIGHT, SMALL, Canvas, drawable
from bot.kit.grid import Grid
from bot.kit.icons import icon
from cogs.scripted import tiles
from cogs.scripted.names import Names
from engines.scripted.boards import Table, Tiles

INSIDE, BETWEEN, LINE, HEAD, AVATAR = 16, 20, 54, 44, 56
ROOM = RIGHT - LEFT - 2 * INSIDE
LONGEST_WORDS, SHORTEST_NAME = 330, 260


@dataclass(frozen=True)
class TableLayout:
    table: Table
    names: Names

    def _pitch(self, cell: Tiles) -> float:
        """The width that each of a cell's tiles takes."""
        faces = (self.names.words(tile.face) for tile in cell if tile and not self.names.seats(tile.face))
        return min(200, max([LINE, *(Canvas.measure(drawable(face), SMALL) + 18 for face in faces)]))

    def _wants(self, cell: str | Tiles) -> float:
        if not isinstance(cell, str):
            return self._pitch(cell) * len(cell)
        words = LINE if icon(cell, 48) else Canvas.measure(drawable(self.names.words(cell)), BODY)
        return min(LONGEST_WORDS, words) + AVATAR * (len(self.names.seats(cell)) == 1)

    @cached_property
    def _columns(self) -> list[list[str | Tiles]]:
        count = max([1, len(self.table.heads), *map(len, self.table.rows)])
        return [[row[at] for row in self.table.rows if at < len(row)] for at in range(count)]

    @cached_property
    def _widths(self) -> list[float]:
        """Long names and long runs of tiles give way first, since the one can be cut and the other can wrap."""
        heads = [Canvas.measure(drawable(self.names.words(head)), SMALL) for head in (*self.table.heads, *[""] * 8)]
        wants = [max([20, heads[at], *map(self._wants, cells)]) for at, cells in enumerate(self._columns)]
        room, tiled = ROOM - BETWEEN * (len(wants) - 1), [at for at in range(len(wants)) if self._is_tiled(at)]
        while sum(wants) > room:
            slack = [want - (10 * LINE if at in tiled else SHORTEST_NAME) for at, want in enumerate(wants)]
            slack = slack if max(slack) > 0 else [(want - 5 * LINE) * (at in tiled) for at, want in enumerate(wants)]
            if max(slack) <= 0:
                break
            wants[slack.index(max(slack))] -= 4
        spare = room - sum(wants)
        return [want + spare / len(wants) if spare > 0 else want * room / sum(wants) for want in wants]

    def _is_tiled(self, column: int) -> bool:
        return not all(isinstance(cell, str) for cell in self._columns[column])

    def _is_figures(self, column: int) -> bool:
        cells = (cell for cell in self._columns[column] if isinstance(cell, str))
        return bool(column) and not self._is_tiled(column) and not any(map(self.names.seats, cells))

    def _across(self, cell: Tiles, column: int) -> int:
        return max(1, int(self._widths[column] / self._pitch(cell) + 0.01))

    def _height(self, row: tuple[str | Tiles, ...]) -> float:
        lines = (ceil(len(cell) / self._across(cell, at)) for at, cell in enumerate(row) if not isinstance(cell, str))
        return LINE * max([1, *lines]) + 10

    @property
    def height(self) -> float:
        return HEAD * bool(self.table.heads) + sum(self._height(row) + 6 for row in self.table.rows)

    def draw(self, canvas: Canvas, top: float) -> None:
        for column, head in enumerate(self.table.heads):
            self._write(canvas, head, column, top + 18, SMALL, ink.MUTED)
        top += HEAD * bool(self.table.heads)
        for row in self.table.rows:
            bottom, lit = top + self._height(row), bool(row) and row[0] in self.table.marked
            colour = parts.plate(canvas, (LEFT, top, RIGHT, bottom), "won" if lit else "plain")
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    self._write(canvas, cell, column, (top + bottom) / 2, BODY, colour)
                    continue
                across = self._across(cell, column)
                upper = (top + bottom - LINE * ceil(len(cell) / across)) / 2 + 2
                places = Grid(self._left(column), upper, across, self._pitch(cell) - 4, LINE - 4, 4)
                for at, tile in enumerate(cell):
                    tiles.draw(canvas, places.nth(at), tile, self.names)
            top = bottom + 6

    def _left(self, column: int) -> float:
        return LEFT + INSIDE + sum(self._widths[:column]) + BETWEEN * column

    def _write(self, canvas: Canvas, cell: str, column: int, y: float, size: int, colour: str) -> None:
        left, room, figures = self._left(column), self._widths[column], self._is_figures(column)
        if len(seats := self.names.seats(cell)) == 1 and size == BODY:
            self.names.avatar(canvas, (left + 22, y), seats[0], 22)
            left, room = left + AVATAR, room - AVATAR
        if not canvas.icon((left + room - 24 if figures else left + 24, y), cell, 48):
            x, anchor = (left + room, "rm") if figures else (left, "lm")
            canvas.text((x, y), self.names.words(cell), size, colour, anchor=anchor, fit=max(10, room + 1))
