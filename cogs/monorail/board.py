"""The part of the table that is in play, with its coordinates."""

from dataclasses import dataclass
from math import cos, radians, sin

from bot.kit import Picture, ink, plural
from bot.kit.canvas import BODY, HEADER, MARGIN, SMALL, WIDTH, Box, Canvas, Point
from bot.kit.table import Name
from engines.monorail.notation import format_tiles
from engines.monorail.track import COLUMNS, MOST_IN_A_TURN, ROWS, STATIONS, STEPS, SUPPLY, Shape, Square, Tile

GUTTER = 48
FOOTER = 76
SLEEPERS = 4
OLD, SLEEPER, FAINT = ink.DIM, ink.MUTED, ink.FAINT


@dataclass(frozen=True)
class Window:
    """The columns and rows that are shown."""

    columns: range
    rows: range

    @classmethod
    def around(cls, squares: list[Square]) -> "Window":
        """With room for a whole turn beyond these squares, as far as the table goes."""
        columns, rows = zip(*squares, strict=True)
        return cls(_span(min(columns), max(columns), len(COLUMNS)), _span(min(rows), max(rows), ROWS))

    @property
    def cell(self) -> float:
        return (WIDTH - 2 * MARGIN - GUTTER) / len(self.columns)

    def at(self, square: Square, across: float = 0, down: float = 0) -> Point:
        """A point measured in squares from a square's centre."""
        return (
            MARGIN + GUTTER + (square.column - self.columns.start + 0.5 + across) * self.cell,
            HEADER + GUTTER + (square.row - self.rows.start + 0.5 + down) * self.cell,
        )

    def box(self, square: Square) -> Box:
        return (*self.at(square, -0.475, -0.475), *self.at(square, 0.475, 0.475))


def _span(low: int, high: int, size: int) -> range:
    return range(max(0, low - MOST_IN_A_TURN), min(size, high + MOST_IN_A_TURN + 1))


def _along(shape: Shape, part: float, aside: float) -> Point:
    """The point `part` of the way along a tile's track and `aside` from its middle, from the tile's centre."""
    if shape in ("EW", "NS"):
        return (part - 0.5, aside) if shape == "EW" else (aside, part - 0.5)
    across, down = STEPS[shape[1]][0], STEPS[shape[0]][1]
    radius, angle = 0.5 + aside, radians(90 * part)
    return across * (0.5 - radius * cos(angle)), down * (0.5 - radius * sin(angle))


class TrackPicture(Picture):
    title: str
    note: Name | str = ""
    tiles: tuple[Tile, ...] = ()
    lit: tuple[Tile, ...] = ()
    """Tiles that stand out, whether or not they are among `tiles`."""
    lit_as: str = "last move"
    chosen: Square | None = None

    @property
    def _all(self) -> list[Tile]:
        return list(dict.fromkeys((*self.tiles, *self.lit)))

    @property
    def alt(self) -> str:
        others = [tile for tile in self.tiles if tile not in self.lit]
        parts = (
            f"{self.title}. The stations at G7 and H7 run east to west",
            others and f"Tiles, each with its open sides: {format_tiles(others)}",
            self.lit and f"{self.lit_as.capitalize()}: {format_tiles(self.lit)}",
            self.chosen and f"{self.chosen} is chosen",
            f"{plural(SUPPLY - len(self._all), 'tile')} left.",
        )
        return ". ".join(part for part in parts if part)

    def draw(self) -> Canvas:
        window = Window.around([tile.square for tile in (*STATIONS, *self._all)])
        bottom = HEADER + GUTTER + len(window.rows) * window.cell
        canvas = Canvas(bottom + FOOTER)
        canvas.heading(self.title, self.note)
        self._table(canvas, window)
        for tile in STATIONS:
            _tile(canvas, window, tile, ink.BLUE)
        middle = window.at(STATIONS[0].square, 0.5)
        canvas.box((middle[0] - 64, middle[1] - 20, middle[0] + 64, middle[1] + 20), ink.NIGHT, 10, ink.WHITE)
        canvas.text((middle[0], middle[1] - 2), "Station", SMALL)
        for tile in self._all:
            _tile(canvas, window, tile, ink.YELLOW if tile in self.lit else OLD)
        self._footer(canvas, bottom + FOOTER / 2)
        return canvas

    def _table(self, canvas: Canvas, window: Window) -> None:
        for column in window.columns:
            canvas.text((window.at(Square(column, 0))[0], HEADER + GUTTER / 2 - 4), COLUMNS[column], BODY)
        for row in window.rows:
            canvas.text((MARGIN + GUTTER / 2 - 6, window.at(Square(0, row))[1]), str(row + 1), BODY)
        for square in (Square(column, row) for column in window.columns for row in window.rows):
            chosen = square == self.chosen
            canvas.box(window.box(square), ink.PANEL, 6, ink.YELLOW if chosen else None, 6)
            canvas.text(window.at(square), str(square), SMALL, ink.YELLOW if chosen else FAINT)

    def _footer(self, canvas: Canvas, y: float) -> None:
        left = SUPPLY - len(self._all)
        canvas.text((MARGIN, y), f"{plural(left, 'tile')} left", anchor="lm")
        for number in range(SUPPLY):
            x = 240 + number * 26
            canvas.box((x, y - 8, x + 20, y + 12), ink.WHITE if number < left else None, 3, ink.LINE)
        if self.lit:
            key = WIDTH - MARGIN - canvas.text((WIDTH - MARGIN, y), self.lit_as, fill=ink.MUTED, anchor="rm") - 44
            canvas.box((key, y - 13, key + 30, y + 17), ink.YELLOW, 5)


def _tile(canvas: Canvas, window: Window, tile: Tile, fill: str) -> None:
    """Track is light on a dark tile and dark on a lit one, so the two differ without colour."""
    rail, sleeper = (ink.NIGHT, ink.TAN) if fill == ink.YELLOW else (ink.WHITE, SLEEPER)

    def point(part: float, aside: float) -> Point:
        return window.at(tile.square, *_along(tile.shape, part, aside))

    canvas.box(window.box(tile.square), fill, 6)
    for number in range(SLEEPERS):
        part = (number + 0.5) / SLEEPERS
        canvas.line([point(part, -0.2), point(part, 0.2)], sleeper, window.cell * 0.07)
    canvas.line([point(step / 10, 0) for step in range(11)], rail, window.cell * 0.14)
