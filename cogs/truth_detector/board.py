"""Both passwords, as far as the reader knows them."""

from bot.kit import Picture, ink, listing, parts
from bot.kit.canvas import GIANT, HEADER, LARGE, Box, Canvas
from bot.kit.grid import Grid, inset
from bot.kit.parts import PAD, Frame
from bot.kit.table import Name
from engines.core import Fact
from engines.truth_detector.game import GAME

FRAME = Frame(GAME.info.title, ink.VIOLET)


class Lock(Fact):
    """One player's password."""

    owner: Name
    password: str | None
    absent: tuple[int, ...]
    possible: int | None = None
    won: bool = False

    @property
    def note(self) -> str:
        return "★ winner" if self.won else "" if self.possible is None else f"{self.possible:,} possible"


class LocksPicture(Picture):
    note: str
    locks: tuple[Lock, ...]

    @property
    def alt(self) -> str:
        return " ".join(
            f"{lock.owner.text}'s password is {' '.join(lock.password) if lock.password else 'hidden'}"
            + (f", with no {listing(map(str, lock.absent), 'or')}" if lock.absent else "")
            + (f" ({lock.note.removeprefix('★ ')})." if lock.note else ".")
            for lock in self.locks
        )

    def draw(self) -> Canvas:
        grid = Grid.across(1, HEADER, 270)
        canvas = FRAME.canvas(grid.bottom(len(self.locks)), "The passwords", self.note)
        for seat, lock in enumerate(self.locks):
            _lock(canvas, grid.nth(seat), lock, seat)
        return canvas


def _lock(canvas: Canvas, box: Box, lock: Lock, seat: int) -> None:
    colour = parts.plate(canvas, box, parts.state(won=lock.won))
    left, top, right, bottom = inset(box, PAD)
    digits, y = Grid.across(4, top, 136, left=right - 444, right=right), top + (36 if lock.note else 66)
    parts.avatar(canvas, (left + 28, y), seat, lock.owner)
    canvas.text((left + 72, y), lock.owner, LARGE, colour, anchor="lm", fit=digits.left - left - 72 - PAD)
    if lock.note:
        parts.chip(canvas, (left + 72, y + 62), lock.note, ink.YELLOW if lock.won else ink.MUTED, "l")
    for place, digit in enumerate(lock.password or "????"):
        parts.tile(canvas, digits.nth(place), digit, GIANT, parts.FACE_UP if lock.password else parts.FACE_DOWN)
    keys = Grid.across(10, bottom - 72, 72, left=left, right=right)
    for number in range(10):
        (x, y), absent = keys.centre(number, 0), number in lock.absent
        canvas.disc((x, y), 36, ink.NIGHT if absent else ink.RAISED, ink.RED if absent else None, 4)
        if absent:
            canvas.line([(x - 23, y + 23), (x + 23, y - 23)], ink.CRIMSON, 4)
        canvas.text((x, y), str(number), LARGE, ink.MUTED if absent else ink.WHITE)
