"""Lays a script's board out from top to bottom in Dealer's frame, and describes it."""

import textwrap
import zlib
from collections.abc import Callable, Sequence
from itertools import groupby

from bot.kit import Picture, ink, parts
from bot.kit.canvas import BODY, GAP, HEADER, LEFT, RIGHT, SMALL, Canvas, Point, drawable
from bot.kit.grid import Grid, inset, middle
from bot.kit.table import Name
from cogs.scripted import tiles
from engines.core.parts.fields import TOKEN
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

    def _words(self, text: str, name: Callable[[Name], str] = drawable) -> str:
        return TOKEN.sub(lambda found: name(self.names[int(found[1]) % len(self.names)]), text)

    @property
    def alt(self) -> str:
        lines = [self.board.title or self.title, *map(_describe, self.board.parts), self.board.note]
        return self._words(". ".join(filter(None, lines)), lambda name: name.text)[:1000]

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
                return self._table(part)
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
                seat = TOKEN.fullmatch(panel.name)
                parts.name_plate(
                    canvas,
                    box,
                    name,
                    self._words(panel.detail),
                    panel.state or "plain",
                    (lambda at: parts.avatar(canvas, at, int(seat[1]), name)) if seat else None,  # noqa: B023
                )

        return Grid.across(columns, 0, 104).bottom(len(panels)), draw

    def _row(self, row: boards.Row) -> Section:
        wordy = any(len(self._words(tile.face)) > 3 for tile in row.tiles if tile)
        columns, head = 5 if wordy else min(13, max(9, len(row.tiles))), parts.LEGEND * bool(row.label)

        def draw(canvas: Canvas, top: float) -> None:
            if row.label:
                parts.caption(canvas, top, self._words(row.label))
            for at, tile in enumerate(row.tiles):
                box = Grid.across(columns, top + head, 100).nth(at)
                tiles.draw(canvas, box, tile, self._words(tile.face) if tile else "")

        return head + (Grid.across(columns, 0, 100).bottom(len(row.tiles)) if row.tiles else 0), draw

    def _grid(self, grid: boards.Grid) -> Section:
        columns, axis = max([1, *map(len, grid.rows)]), AXIS * grid.axes
        width = min(250, (ACROSS - 2 * axis) / (columns + 0.5 * grid.hex))
        height = width * 0.866 if grid.hex else min(width, max(64, 720 / max(1, len(grid.rows))))
        left, spare = LEFT + (ACROSS - width * (columns + 0.5 * grid.hex)) / 2, width * 0.145 * grid.hex

        def draw(canvas: Canvas, top: float) -> None:
            cells = Grid(left, top + axis + spare, columns, width, height)

            def centre(square: str) -> Point:
                x, y = cells.centre(min(columns, ord(square[0]) - 65), row := min(len(grid.rows), int(square[1:]) - 1))
                return x + width / 2 * (grid.hex and row % 2), y

            if grid.axes:
                Grid(left, top + axis, columns, width, height).label_columns(canvas, map(chr, range(65, 65 + columns)))
                cells.label_rows(canvas, range(1, len(grid.rows) + 1))
            for y, row in enumerate(grid.rows):
                for x, tile in enumerate(row):
                    box = inset(cells.box(x + 0.5 * (grid.hex and y % 2), y), 4)  # type: ignore[arg-type]
                    tiles.draw(canvas, box, tile, self._words(tile.face) if tile else "", hexagonal=grid.hex)
            for wall in grid.walls:
                (x0, y0), (u, v) = map(centre, wall)
                (mx, my), reach = middle((x0, y0, u, v)), 0.29 if grid.hex else 0.5
                stretch = 1 if grid.hex else width / height
                dx, dy = (v - y0) * reach * stretch, (x0 - u) * reach / stretch
                canvas.line([(mx - dx, my - dy), (mx + dx, my + dy)], ink.RED, 10)
            for at, path in enumerate(path for path in grid.paths if path):
                canvas.line([*map(centre, path)], ink.of_seat(at), 10)
                parts.token(canvas, centre(path[0]), str(at + 1), ink.of_seat(at), 18)

        return axis + 2 * spare + height * len(grid.rows), draw

    def _table(self, table: boards.Table) -> Section:
        rows = [[self._words(cell) for cell in row] for row in table.rows]
        columns, head = max([1, len(table.heads), *map(len, rows)]), 44 * bool(table.heads)
        cells = [[row[at] for row in (table.heads, *rows) if at < len(row)] for at in range(columns)]
        wants = [min(380, max([20, *(Canvas.measure(drawable(cell), BODY) for cell in own)])) + PAD for own in cells]
        widths = [want * (ACROSS - 2 * PAD) / sum(wants) for want in wants]

        def write(canvas: Canvas, row: Sequence[str], y: float, size: int, colour: str) -> None:
            for at, cell in enumerate(row):
                x, anchor = (LEFT + PAD + sum(widths[: at + 1]), "rm") if at else (LEFT + PAD, "lm")
                if not canvas.icon((x + (-24 if at else 24), y), cell, 48):
                    canvas.text((x, y), cell, size, colour, anchor=anchor, fit=max(10, widths[at] - PAD / 2))

        def draw(canvas: Canvas, top: float) -> None:
            write(canvas, [*map(self._words, table.heads)], top + 18, SMALL, ink.MUTED)
            for at, row in enumerate(rows):
                parts.plate(canvas, box := Grid.across(1, top + head, 58, gap=6).nth(at))
                write(canvas, row, middle(box)[1], BODY, ink.WHITE)

        return head + 64 * len(rows), draw

    def _meter(self, meter: boards.Meter) -> Section:
        def draw(canvas: Canvas, top: float) -> None:
            parts.plate(canvas, (LEFT, top, RIGHT, top + 96))
            used = canvas.text((RIGHT - PAD, top + 34), f"{meter.value:,g} of {meter.most:,g}", BODY, anchor="rm")
            canvas.text((LEFT + PAD, top + 34), self._words(meter.label), anchor="lm", fit=ACROSS - used - 3 * PAD)
            share = min(1, max(0, meter.value / (meter.most or 1)))
            for length, colour in ((1, ink.NIGHT), (share, ink.SKY)):
                canvas.box((LEFT + PAD, top + 66, LEFT + PAD + (ACROSS - 2 * PAD) * length, top + 80), colour, 7)

        return 96, draw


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
            return "; ".join(", ".join(filter(None, row)) for row in (part.heads, *part.rows) if row)
        case boards.Meter():
            return f"{part.label}: {part.value:g} of {part.most:g}"
        case boards.Panel():
            return f"{part.name}: {part.detail}" + f", {part.state}" * bool(part.state)
    return part.text
