"""The 16 × 16 board, the players' counts, and a private rack."""

from itertools import groupby
from math import ceil

from bot.kit import Picture, ink, listing, plural
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Box, Canvas, Point
from bot.kit.table import Name
from engines.core import Fact
from engines.genius_board.notation import format_face
from engines.genius_board.tiles import NUMBERS, SIDE, Duty, Held, duties, is_open

EDGE = 8
"""The board takes the picture's margins too: its numbers need every pixel."""
CELL = (WIDTH - 2 * EDGE) / SIDE
NUMBER_SIZE = 28
KEY, PLAYERS, CAPTION = 56, 108, 60
IVORY, OPEN, FAINT = ink.IVORY, ink.LINE, ink.FAINT
DUTY_NAMES: dict[Duty, str] = {"give": "corner", "exchange": "prime", "swap": "repeated digit"}


class PlayerCard(Fact):
    name: Name
    note: str
    lit: bool = False


def _runs(numbers: tuple[int, ...]) -> str:
    """Such as "3, 7-9"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _inset(box: Box, by: float) -> Box:
    return box[0] + by, box[1] + by, box[2] - by, box[3] - by


def _duty_mark(canvas: Canvas, duty: Duty, at: Point, fill: str) -> None:
    x, y = at
    if duty == "give":
        canvas.polygon([(x - 8, y + 5), (x + 8, y + 5), (x, y - 7)], fill)
    elif duty == "exchange":
        canvas.disc(at, 5, fill)
    else:
        canvas.box((x - 11, y - 3, x + 11, y + 3), fill)


def _duty_marks(canvas: Canvas, number: int, at: Point, fill: str) -> None:
    marks = duties(number)
    for index, duty in enumerate(marks):
        _duty_mark(canvas, duty, (at[0] + 24 * index - 12 * (len(marks) - 1), at[1]), fill)


class BoardPicture(Picture):
    title: str
    note: Name | str = ""
    board: tuple[int, ...]
    latest: int | None
    players: tuple[PlayerCard, ...]
    rack: tuple[Held, ...] = ()
    drawn: Held | None = None

    @property
    def alt(self) -> str:
        fitting = [format_face(tile.fits) for tile in self.rack if tile.fits]
        parts = (
            self.title,
            self.latest and f"The last tile played is {self.latest}",
            "; ".join(f"{player.name.text}: {player.note}" for player in self.players),
            self.rack and f"You hold {plural(len(self.rack), 'tile')}. Fitting: {listing(fitting) or 'none'}",
            f"On the 16 by 16 board: {_runs(self.board)}.",
        )
        return ". ".join(part for part in parts if part)

    def draw(self) -> Canvas:
        per_row = 8 if len(self.rack) <= 24 else 12
        pitch = (WIDTH - 2 * MARGIN) / per_row
        below = HEADER + SIDE * CELL
        rack = below + KEY + PLAYERS + CAPTION
        canvas = Canvas(rack + ceil(len(self.rack) / per_row) * pitch + 12 if self.rack else rack - CAPTION + 8)
        canvas.heading(self.title, self.note)
        self._squares(canvas)
        self._key(canvas, below + KEY / 2)
        self._players(canvas, below + KEY)
        if self.rack:
            canvas.text((MARGIN, rack - CAPTION / 2), "Your tiles", anchor="lm")
            fit = "the framed ones fit" if any(tile.fits for tile in self.rack) else "none fits yet"
            canvas.text((WIDTH - MARGIN, rack - CAPTION / 2), fit, BODY, ink.MUTED, anchor="rm")
        for index, tile in enumerate(self.rack):
            x, y = MARGIN + index % per_row * pitch, rack + index // per_row * pitch
            drawn = tile == self.drawn and index == self.rack.index(tile)
            _rack_tile(canvas, _inset((x, y, x + pitch, y + pitch), 4), tile, large=per_row == 8, drawn=drawn)
        return canvas

    def _squares(self, canvas: Canvas) -> None:
        board, mine = set(self.board), {number for tile in self.rack for number in tile.face}
        for number in NUMBERS:
            row, column = divmod(number - 1, SIDE)
            x, y = EDGE + column * CELL, HEADER + row * CELL
            box, fits = _inset((x, y, x + CELL, y + CELL), 1.5), is_open(number, board)
            if number in board:
                fill, figure = ink.YELLOW if number == self.latest else IVORY, ink.NIGHT
            elif number in mine:
                fill, figure = (ink.GREEN, ink.NIGHT) if fits else (ink.NIGHT, ink.SKY)
            else:
                fill, figure = (OPEN, ink.WHITE) if fits else (ink.PANEL, FAINT)
            if number == self.latest:
                canvas.disc((x + CELL / 2, y + CELL / 2), CELL / 2 + 1, fill)
            elif number in mine:
                canvas.box(box, fill, 8, ink.WHITE if fits else ink.SKY, 4 if fits else 2.5)
            else:
                canvas.box(box, fill)
            canvas.text((x + CELL / 2, y + CELL / 2 - 4), str(number), NUMBER_SIZE, figure)
            if number not in board:
                _duty_marks(canvas, number, (x + CELL / 2, y + CELL - 12), figure)

    @staticmethod
    def _key(canvas: Canvas, y: float) -> None:
        x: float = MARGIN
        canvas.box((x, y - 12, x + 28, y + 16), OPEN, 5)
        x += canvas.text((x + 38, y), "open", SMALL, ink.MUTED, anchor="lm") + 76
        canvas.disc((x + 14, y + 2), 14, ink.YELLOW)
        x += canvas.text((x + 38, y), "last played", SMALL, ink.MUTED, anchor="lm") + 76
        for duty, name in DUTY_NAMES.items():
            _duty_mark(canvas, duty, (x + 14, y + 3), ink.WHITE)
            x += canvas.text((x + 34, y), name, SMALL, ink.MUTED, anchor="lm") + 72

    def _players(self, canvas: Canvas, top: float) -> None:
        pitch = (WIDTH - 2 * EDGE) / len(self.players)
        for index, player in enumerate(self.players):
            left = EDGE + index * pitch
            box = _inset((left, top, left + pitch, top + PLAYERS), 4)
            canvas.box(box, ink.PANEL, 12, ink.YELLOW if player.lit else None, 4)
            canvas.text((left + pitch / 2, top + 33), player.name, fit=pitch - 28)
            canvas.text((left + pitch / 2, top + 74), player.note, BODY, ink.MUTED, fit=pitch - 24)


def _rack_tile(canvas: Canvas, box: Box, tile: Held, *, large: bool, drawn: bool) -> None:
    """A reversible tile shows both of its numbers, one above the other."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2 - 3
    figure = ink.NIGHT if tile.fits else ink.SKY
    canvas.box(box, ink.GREEN if tile.fits else ink.PANEL, 14, ink.WHITE if tile.fits else None, 6)
    if len(tile.face) == 1:
        canvas.text((x, y), str(tile.face[0]), LARGE if large else NUMBER_SIZE, figure)
        _duty_marks(canvas, tile.face[0], (x, box[3] - (22 if large else 15)), figure)
    else:
        size = BODY + 4 if large else SMALL
        for number, side in zip(tile.face, (-1, 1), strict=True):
            canvas.text((x, y + side * size * 0.58), str(number), size, figure)
        canvas.line([(x - size * 0.8, y + 3), (x + size * 0.8, y + 3)], figure)
    if drawn:
        canvas.box((x - 34, box[1] - 12, x + 34, box[1] + 16), ink.YELLOW, 10)
        canvas.text((x, box[1] - 1), "new", SMALL, ink.NIGHT)
