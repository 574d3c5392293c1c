"""The 16 × 16 board, the players' counts, and a private rack."""

from functools import partial
from itertools import groupby

from bot.kit import Picture, ink, listing, parts, plural
from bot.kit.canvas import BODY, HEADER, RIGHT, SMALL, Box, Canvas, Point, told_apart
from bot.kit.grid import Grid, around, middle
from bot.kit.parts import LEGEND, PAD, Frame
from bot.kit.table import Name
from engines.core import Fact
from engines.genius_board.game import GAME
from engines.genius_board.notation import format_face
from engines.genius_board.tiles import NUMBERS, SIDE, Duty, Held, duties, is_open

FRAME = Frame(GAME.info.title, ink.GREEN)
SQUARES = Grid.across(SIDE, HEADER, gap=3, right=RIGHT - 3)
RACK_COLUMNS = 11
DUTY_NAMES: dict[Duty, str] = {"give": "corner", "exchange": "prime", "swap": "repeated digit"}


class PlayerCard(Fact):
    name: Name
    note: str
    acting: bool = False
    won: bool = False


def _runs(numbers: tuple[int, ...]) -> str:
    """Such as "3, 7-9"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _duty_mark(canvas: Canvas, duty: Duty, fill: str, at: Point) -> None:
    x, y = at
    if duty == "give":
        canvas.polygon([(x - 7, y + 5), (x + 7, y + 5), (x, y - 6)], fill)
    elif duty == "exchange":
        canvas.disc(at, 4, fill)
    else:
        canvas.box((x - 9, y - 2, x + 9, y + 2), fill)


def _duty_marks(canvas: Canvas, number: int, at: Point, fill: str) -> None:
    marks = duties(number)
    for index, duty in enumerate(marks):
        _duty_mark(canvas, duty, fill, (round(at[0]) + 22 * index - 11 * (len(marks) - 1), round(at[1])))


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
        below = SQUARES.bottom(len(NUMBERS))
        players = Grid.across(len(self.players), below + LEGEND + 16, 96, gap=8)
        rack = Grid.across(RACK_COLUMNS, players.bottom(1) + LEGEND + 20, 88, gap=10)
        canvas = FRAME.canvas(rack.bottom(len(self.rack)) if self.rack else players.bottom(1), self.title, self.note)
        self._squares(canvas)
        signs: dict[str, parts.Marker] = {
            "open": parts.swatch(canvas, ink.LINE),
            "latest": lambda at: canvas.disc(at, 14, ink.YELLOW),
            **{name: partial(_duty_mark, canvas, duty, ink.WHITE) for duty, name in DUTY_NAMES.items()},
        }
        if self.rack:
            signs["yours"] = lambda at: canvas.box(around(at, 28, 28), None, 0, ink.GREEN, 3)
        parts.legend(canvas, below, signs)
        names = told_apart([player.name for player in self.players], players.width - 2 * PAD)
        for index, player in enumerate(self.players):
            state = parts.state(won=player.won, acting=player.acting)
            parts.name_plate(canvas, players.nth(index), names[index], player.note, state)
        if self.rack:
            self._rack(canvas, rack)
        return canvas

    def _rack(self, canvas: Canvas, grid: Grid) -> None:
        fit = "the framed ones fit" if any(tile.fits for tile in self.rack) else "none fits yet"
        new = f"{format_face(self.drawn.face)} is new · " if self.drawn else ""
        parts.caption(canvas, grid.top - LEGEND - 8, "Your tiles", new + fit)
        for index, tile in enumerate(self.rack):
            _rack_tile(canvas, grid.nth(index), tile, new=tile == self.drawn and index == self.rack.index(tile))

    def _squares(self, canvas: Canvas) -> None:
        board, mine = set(self.board), {number for tile in self.rack for number in tile.face}
        for number in NUMBERS:
            box, played = SQUARES.nth(number - 1), number in board
            (x, y), fits = middle(box), not played and is_open(number, board)
            figure = ink.NIGHT
            if number == self.latest:
                canvas.disc((x, y), SQUARES.width / 2 + 2, ink.YELLOW)
            elif played:
                canvas.box(box, ink.IVORY)
            elif number in mine:
                canvas.box(box, ink.GREEN if fits else ink.NIGHT, 0, ink.WHITE if fits else ink.GREEN, 3)
                figure = ink.NIGHT if fits else ink.GREEN
            else:
                canvas.box(box, ink.LINE if fits else ink.PANEL)
                figure = ink.WHITE if fits else ink.FAINT
            canvas.text((x, y), str(number), SMALL, figure)
            if not played:
                _duty_marks(canvas, number, (x, box[3] - 10), figure)


def _rack_tile(canvas: Canvas, box: Box, tile: Held, *, new: bool) -> None:
    """A reversible tile shows both of its numbers, one above the other."""
    face = parts.LIT if new else parts.PLAYABLE if tile.fits else parts.FACE_DOWN
    x, y = parts.tile(canvas, box, face=face)
    if tile.fits:
        canvas.box(box, None, 10, ink.WHITE, 4)
    if len(tile.face) == 1:
        canvas.text((x, y), str(tile.face[0]), BODY, face.figure)
        _duty_marks(canvas, tile.face[0], (x, y + 26), face.figure)
        return
    for number, side in zip(tile.face, (-1, 1), strict=True):
        canvas.text((x, y + side * 18), str(number), SMALL, face.figure)
    canvas.line([(x - 22, y), (x + 22, y)], face.figure)
