"""Both passwords, as far as the reader knows them."""

from bot.kit import Picture, ink, listing
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, WIDTH, Canvas
from bot.kit.table import Name
from engines.core import Fact

_CARD, _GAP, _INSET = 290, 16, 28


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
        canvas = Canvas(HEADER + 8 + len(self.locks) * (_CARD + _GAP) + MARGIN - _GAP)
        canvas.heading("Truth Detector", self.note)
        for seat, lock in enumerate(self.locks):
            _draw_lock(canvas, lock, HEADER + 8 + seat * (_CARD + _GAP), ink.SEATS[seat])
        return canvas


def _draw_lock(canvas: Canvas, lock: Lock, top: float, colour: str) -> None:
    left, right = MARGIN + _INSET, WIDTH - MARGIN - _INSET
    card = (MARGIN, top, WIDTH - MARGIN, top + _CARD)
    canvas.box(card, ink.PANEL, 18, ink.YELLOW if lock.won else ink.LINE, 6 if lock.won else 2)
    canvas.text((left, top + (66 if lock.note else 94)), lock.owner, LARGE, colour, anchor="lm", fit=410)
    if lock.note:
        canvas.text((left, top + 126), lock.note, BODY, ink.YELLOW, anchor="lm")
    for place in range(4):
        x: float = right - (4 - place) * 120 + 12
        canvas.box((x, top + 26, x + 108, top + 162), ink.WHITE if lock.password else ink.NIGHT, 14, ink.LINE)
        shown = lock.password[place] if lock.password else "?"
        canvas.text((x + 54, top + 92), shown, 92, ink.NIGHT if lock.password else ink.MUTED)
    step = (right - left) / 10
    for digit in range(10):
        x, y, out = left + (digit + 0.5) * step, top + 226, digit in lock.absent
        canvas.disc((x, y), 38, ink.NIGHT if out else ink.LINE, ink.RED if out else None, 5)
        if out:
            canvas.line([(x - 25, y + 25), (x + 25, y - 25)], ink.RED, 5)
        canvas.text((x, y - 2), str(digit), LARGE, ink.MUTED if out else ink.WHITE)
