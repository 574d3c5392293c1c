"""The part of the table that is in play, with its coordinates."""

from math import cos, radians, sin

from bot.kit import Picture, ink, parts, plural
from bot.kit.canvas import GAP, HEADER, LEFT, RIGHT, SMALL, Box, Canvas, Point
from bot.kit.grid import Grid, around, middle
from bot.kit.parts import PAD, Frame
from bot.kit.table import Name
from engines.monorail.game import GAME
from engines.monorail.notation import format_tiles
from engines.monorail.track import COLUMNS, MOST_IN_A_TURN, ROWS, STATIONS, STEPS, SUPPLY, Shape, Square, Tile

FRAME = Frame(GAME.info.title, ink.SKY)
GUTTER, FOOTER, TALLEST = 40, 72, 1000
SLEEPERS = 4
RAIL = 0.16
"""As a share of a square."""
_LAID, _STATION = parts.Face(ink.BLUE, ink.SKY, ink.WHITE), parts.Face(ink.CRIMSON, ink.RED, ink.WHITE)


def _span(used: list[int], size: int, reach: int) -> range:
    """With so many more on either side, as far as the table goes."""
    return range(max(0, min(used) - reach), min(size, max(used) + reach + 1))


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
        """With room round the track for as many tiles as the next turn can lay."""
        tiles, reach = (*STATIONS, *self._all), max(1, min(MOST_IN_A_TURN, SUPPLY - len(self._all)))
        columns = _span([tile.square.column for tile in tiles], len(COLUMNS), max(2, reach))
        rows = _span([tile.square.row for tile in tiles], ROWS, reach)
        pitch = min((RIGHT - LEFT - GUTTER) // len(columns), TALLEST // len(rows)) // 2 * 2
        left = (LEFT + GUTTER + RIGHT + 4 - pitch * len(columns)) // 2
        grid = Grid(left, HEADER + GUTTER, len(columns), pitch - 4, pitch - 4, 4)
        bottom = grid.bottom(len(columns) * len(rows))
        canvas = FRAME.canvas(bottom + GAP + FOOTER, self.title, self.note)
        grid.label_columns(canvas, (COLUMNS[column] for column in columns))
        grid.label_rows(canvas, (row + 1 for row in rows))
        boxes = {Square(x, y): grid.box(x - columns.start, y - rows.start) for x in columns for y in rows}
        for square in boxes.keys() - {tile.square for tile in tiles}:
            chosen = square == self.chosen
            canvas.box(boxes[square], ink.PANEL, 0, ink.YELLOW if chosen else None, 5)
            canvas.text(middle(boxes[square]), str(square), SMALL, ink.YELLOW if chosen else ink.FAINT)
        for tile in tiles:
            face = _STATION if tile in STATIONS else parts.LIT if tile in self.lit else _LAID
            _tile(canvas, boxes[tile.square], tile.shape, face)
        station = boxes[STATIONS[0].square]
        parts.chip(canvas, (station[2] + 2, middle(station)[1]), "Station", ink.WHITE)
        self._supply(canvas, (LEFT, bottom + GAP, RIGHT, bottom + GAP + FOOTER))
        return canvas

    def _supply(self, canvas: Canvas, box: Box) -> None:
        left, y = SUPPLY - len(self._all), middle(box)[1]
        parts.plate(canvas, box)
        canvas.text((LEFT + PAD, y), f"{plural(left, 'tile')} left", anchor="lm")
        for number in range(SUPPLY):
            canvas.box(around((276 + number * 26, y), 20, 28), ink.SKY if number < left else ink.NIGHT, 4)
        if self.lit:
            used = canvas.text((RIGHT - PAD, y), self.lit_as, SMALL, ink.MUTED, anchor="rm", fit=240)
            parts.swatch(canvas, ink.YELLOW)((RIGHT - PAD - used - 24, y))


def _tile(canvas: Canvas, box: Box, shape: Shape, face: parts.Face) -> None:
    """Track is light on a dark tile and dark on a lit one, so the two differ without colour."""
    (x, y), pitch = middle(box), box[2] - box[0] + 4
    rail = 2 * round(pitch * RAIL / 2)
    canvas.box(box, face.fill, 8)
    for number in range(SLEEPERS):
        ends = (_along(shape, (number + 0.5) / SLEEPERS, aside) for aside in (-0.2, 0.2))
        canvas.line([(x + across * pitch, y + down * pitch) for across, down in ends], face.edge, pitch * 0.07)
    if shape in ("EW", "NS"):
        canvas.box(around((x, y), *((pitch, rail) if shape == "EW" else (rail, pitch))), face.figure)
    else:
        across, down = STEPS[shape[1]][0], STEPS[shape[0]][1]
        start = {"NW": 0, "NE": 90, "SE": 180, "SW": 270}[shape]
        canvas.arc((x + across * pitch / 2, y + down * pitch / 2), pitch / 2, start, start + 90, face.figure, rail)
