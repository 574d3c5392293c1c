"""The review's chart of the passwords left."""

from math import log10

from bot.kit import Picture, ink, parts, plural
from bot.kit.canvas import BODY, HEADER, HUGE, LEFT, RIGHT, SMALL, Canvas, Point
from bot.kit.parts import PAD
from bot.kit.table import Name
from cogs.truth_detector.board import FRAME

_LEFT, _RIGHT, _TOP, _BOTTOM = LEFT + 136, RIGHT - 44, HEADER + 104, HEADER + 524


class NarrowingChart(Picture):
    players: tuple[Name, ...]
    left: tuple[tuple[int, ...], ...]
    guesser: int | None

    @property
    def alt(self) -> str:
        ends = (
            f"{player.text} goes from {left[0]:,} to {left[-1]:,} in {plural(len(left) - 1, 'turn')}"
            for player, left in zip(self.players, self.left, strict=True)
        )
        return f"A chart of the passwords left to try. {'; '.join(ends)}."

    def draw(self) -> Canvas:
        turns, note = max(4, *map(len, self.left)), "★ guessed right" if self.guesser is not None else ""
        canvas = FRAME.canvas(_BOTTOM + 112, "Passwords left to try", note)
        parts.plate(canvas, (LEFT, HEADER, RIGHT, _BOTTOM + 112))

        def point(turn: int, count: int) -> Point:
            return _LEFT + (_RIGHT - _LEFT) * turn / turns, _BOTTOM - (_BOTTOM - _TOP) * log10(count) / 4

        for count in (1, 10, 100, 1000, 10_000):
            canvas.line([point(0, count), point(turns, count)], ink.LINE)
            canvas.text((_LEFT - 22, point(0, count)[1]), f"{count:,}", SMALL, ink.MUTED, anchor="rm")
        for turn in range(0, turns + 1, turns // 12 + 1):
            canvas.text((point(turn, 1)[0], _BOTTOM + 42), str(turn), SMALL, ink.MUTED)
        canvas.text(((_LEFT + _RIGHT) / 2, _BOTTOM + 80), "each player's own turns", SMALL, ink.MUTED)
        for seat, left in enumerate(self.left):
            key = LEFT + PAD + 16 + seat * (RIGHT - LEFT) / 2
            _mark(canvas, (key, HEADER + 44), seat, 14)
            canvas.text((key + 28, HEADER + 44), self.players[seat], BODY, ink.of_seat(seat), anchor="lm", fit=400)
            points = [point(turn, count) for turn, count in enumerate(left)]
            found = [point(len(left), 1)] if seat == self.guesser else []
            canvas.line(points + found, ink.of_seat(seat), 5)
            for at in points[:: turns // 40 + 1]:
                _mark(canvas, at, seat, 10)
            for x, y in found:
                canvas.text((x, y), "★", HUGE, ink.YELLOW)
        return canvas


def _mark(canvas: Canvas, at: Point, seat: int, radius: float) -> None:
    """Discs for one player and hollow squares for the other."""
    x, y = at
    if seat:
        canvas.box((x - radius, y - radius, x + radius, y + radius), ink.PANEL, 0, ink.of_seat(seat), 4)
    else:
        canvas.disc(at, radius, ink.of_seat(seat))
