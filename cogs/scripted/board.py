"""Lays a script's board out from top to bottom in Dealer's frame, and describes it."""

import textwrap
import zlib
from collections.abc import Callable, Sequence
from itertools import groupby

from bot.kit import Picture, ink, parts
from bot.kit.canvas import BODY, GAP, HEADER, LEFT, RIGHT, Box, Canvas, Point, drawable
from bot.kit.grid import Grid, around, inset, middle
from bot.kit.table import Name
from cogs.scripted import tiles
from cogs.scripted.names import Names
from cogs.scripted.tables import TableLayout
from engines.scripted import boards
from engines.scripted.boards import Board

Section = tuple[float, Callable[[Canvas, float], None]]
"""A height, and how to draw what takes it from a given top."""
ACROSS, PAD, AXIS = RIGHT - LEFT, parts.PAD, 44
_ACCENTS = (ink.ORANGE, ink.SKY, ink.PINK, ink.GREEN, ink.VIOLET, ink.RED)


class Drawn(Picture):
    game: str
    title: str
    board: Board
    names: tuple[Name, ...]

    @property
    def _names(self) -> Names:
        return Names(self.names)

    def _words(self, text: str) -> str:
        return self._names.words(text)

    @property
    def alt(self) -> str:
        lines = [self.board.title or self.title, *map(_describe, self.board.parts), self.board.note]
        return self._names.words(". ".join(filter(None, lines)), lambda name: name.text)[:1000]

    def draw(self) -> Canvas:
        sections: list[Section] = []
        for plates, run in groupby(self.board.parts, lambda part: isinstance(part, boards.Panel)):
            listed = list(run)
            panels = [part for part in listed if isinstance(part, boards.Panel)]
            sections += [self._panels(panels)] if plates else map(self._section, listed)
        frame = parts.Frame(drawable(self.game), _ACCENTS[zlib.crc32(self.game.encode()) % len(_ACCENTS)])
        bottom = HEADER + sum(height + GAP for height, _ in sections) - GAP
        canvas = frame.canvas(bottom, self._words(self.board.title or self.title), self._words(self.board.note))
        top: float = HEADER
        for height, draw in sections:
            draw(canvas, top)
            top += height + GAP
        return canvas

    def _section(self, part: boards.Part) -> Section:
        match part:
            case boards.Row():
                return self._row(part)
            case boards.Grid():
                return self._grid(part)
            case boards.Table():
                layout = TableLayout(part, self._names)
                return layout.height, layout.draw
            case boards.Meter():
                return self._meter(part)
        assert isinstance(part, boards.Text)
        lines = textwrap.wrap(self._words(part.text), 48)

        def draw(canvas: Canvas, top: float) -> None:
            for at, line in enumerate(lines):
                canvas.text((LEFT, top + 26 + 48 * at), line, BODY, ink.MUTED, anchor="lm", fit=ACROSS)

        return 48 * len(lines) + 4, draw

    def _panels(self, panels: Sequence[boards.Panel]) -> Section:
        columns = min(2, len(panels))

        def draw(canvas: Canvas, top: float) -> None:
            for at, panel in enumerate(panels):
                box, name = Grid.across(columns, top, 104).nth(at), Name(text=self._words(panel.name))
                parts.name_plate(
                    canvas, box, name, self._words(panel.detail), panel.state or "plain", self._marker(canvas, panel)
                )

        return Grid.across(columns, 0, 104).bottom(len(panels)), draw

    def _marker(self, canvas: Canvas, panel: boards.Panel) -> parts.Marker | None:
        if panel.tile:
            return lambda at: tiles.draw(canvas, around(at, 72, 72), panel.tile, self._names)
        seats = self._names.seats(panel.name)
        return (lambda at: self._names.avatar(canvas, at, seats[0])) if seats else None

    def _row(self, row: boards.Row) -> Section:
        faces = (tile.face for tile in row.tiles if tile)
        wordy = any(len(self._words(face)) > 3 and not self._names.seats(face) for face in faces)
        labelled, head = any(tile and tile.label for tile in row.tiles), parts.LEGEND * bool(row.label)
        columns, height = 5 if wordy or labelled else min(13, max(9, len(row.tiles))), 100 + 36 * labelled
        margin = 0.0
        if row.big:
            columns, height = max(1, min(6, len(row.tiles))), 190
            margin = max(0, ACROSS - 250 * columns) / 2

        def places(top: float) -> Grid:
            return Grid.across(columns, top, height, left=LEFT + margin, right=RIGHT - margin)

        def draw(canvas: Canvas, top: float) -> None:
            if row.label:
                parts.caption(canvas, top, self._words(row.label))
            for at, tile in enumerate(row.tiles):
                tiles.draw(canvas, places(top + head).nth(at), tile, self._names)

        return head + (places(0).bottom(len(row.tiles)) if row.tiles else 0), draw

    def _grid(self, grid: boards.Grid) -> Section:
        columns, axis = max([1, *map(len, grid.rows)]), AXIS * grid.axes
        width = min(250, (ACROSS - 2 * axis) / (columns + 0.5 * grid.hex))
        height = width * 0.866 if grid.hex else min(width, max(64, 720 / max(1, len(grid.rows))))
        left, spare = LEFT + (ACROSS - width * (columns + 0.5 * grid.hex)) / 2, width * 0.145 * grid.hex

        def draw(canvas: Canvas, top: float) -> None:
            cells = Grid(left, top + axis + spare, columns, width, height)

            def at(column: int, row: int) -> Box:
                line = len(grid.rows) - 1 - row if grid.upwards else row
                return cells.box(column + 0.5 * (grid.hex and row % 2), line)  # type: ignore[arg-type]

            def centre(square: str) -> Point:
                return middle(at(min(columns, ord(square[0]) - 65), min(len(grid.rows), int(square[1:]) - 1)))

            if grid.axes:
                Grid(left, top + axis, columns, width, height).label_columns(canvas, map(chr, range(65, 65 + columns)))
                cells.label_rows(canvas, range(1, len(grid.rows) + 1)[:: -1 if grid.upwards else 1])
            placed = [(inset(at(x, y), 4), tile) for y, row in enumerate(grid.rows) for x, tile in enumerate(row)]
            for box, tile in placed:
                tiles.draw_ground(canvas, box, tile, self._names, hexagonal=grid.hex)
            for number, path in enumerate(path for path in grid.paths if path):
                colour = ink.of_seat(number) if len(grid.paths) > 1 else ink.WHITE
                canvas.line([*map(centre, path)], colour, 10)
                parts.token(canvas, centre(path[0]), str(number + 1) * (len(grid.paths) > 1), colour, 18)
            for box, tile in placed:
                tiles.draw_face(canvas, box, tile, self._names, hexagonal=grid.hex)
            for wall in grid.walls:
                (x0, y0), (u, v) = map(centre, wall)
                (mx, my), reach = middle((x0, y0, u, v)), 0.29 if grid.hex else 0.5
                stretch = 1 if grid.hex else width / height
                dx, dy = (v - y0) * reach * stretch, (x0 - u) * reach / stretch
                canvas.line([(mx - dx, my - dy), (mx + dx, my + dy)], ink.RED, 10)

        return axis + 2 * spare + height * len(grid.rows), draw

    def _meter(self, meter: boards.Meter) -> Section:
        def draw(canvas: Canvas, top: float) -> None:
            parts.plate(canvas, (LEFT, top, RIGHT, top + 96))
            used = canvas.text((RIGHT - PAD, top + 34), f"{meter.value:,g} of {meter.most:,g}", BODY, anchor="rm")
            left = LEFT + PAD
            if seats := self._names.seats(meter.label):
                self._names.avatar(canvas, (LEFT + 52, top + 48), seats[0])
                left = LEFT + 100
            canvas.text((left, top + 34), self._words(meter.label), anchor="lm", fit=RIGHT - left - used - 2 * PAD)
            share = min(1, max(0, meter.value / (meter.most or 1)))
            for length, colour in ((1, ink.NIGHT), (share, tiles.INKS[meter.colour] if meter.colour else ink.SKY)):
                canvas.box((left, top + 66, left + (RIGHT - PAD - left) * length, top + 80), colour, 7)

        return 96, draw


def _describe_cell(cell: str | boards.Tiles) -> str:
    return cell if isinstance(cell, str) else " ".join(tiles.describe(tile) for tile in cell if tile)


def _describe(part: boards.Part) -> str:
    match part:
        case boards.Row():
            return f"{part.label}: {', '.join(tiles.describe(tile) for tile in part.tiles if tile) or 'none'}".lstrip(
                ": "
            )
        case boards.Grid():
            return ", ".join(
                f"{chr(65 + x)}{y + 1} " * part.axes + tiles.describe(tile)
                for y, row in enumerate(part.rows)
                for x, tile in enumerate(row)
                if tile
            )
        case boards.Table():
            return "; ".join(
                ", ".join(filter(None, map(_describe_cell, row))) for row in (part.heads, *part.rows) if row
            )
        case boards.Meter():
            return f"{part.label}: {part.value:g} of {part.most:g}"
        case boards.Panel():
            return f"{part.name}: {part.detail}" + "".join(
                f", {more}" for more in (part.state, part.tile and tiles.describe(part.tile)) if more
            )
    return part.text
