"""The review in words, and its chart of the passwords left."""

from math import log10

from bot.kit import Picture, Post, Table, plural
from bot.kit.canvas import BODY, HEADER, LINE, MARGIN, MUTED, SEAT_COLOURS, SMALL, WIDTH, YELLOW, Canvas, Point
from bot.kit.table import Name
from cogs.truth_detector.reports import logged
from engines.truth_detector.model import SEATS
from engines.truth_detector.review import Hunt, Narrowing, Overview

_LEFT, _RIGHT, _TOP, _BOTTOM = 140, WIDTH - 2 * MARGIN, HEADER + 90, HEADER + 530
_UNCOUNTED = "Of a free question only the penalty is counted, so there may have been fewer."


def explain(finding: Overview | Hunt, table: Table) -> Post:
    post = _overview(finding, table) if isinstance(finding, Overview) else _hunt(finding, table)
    return post if finding.proved else post.with_lines(_UNCOUNTED)


def _overview(finding: Overview, table: Table) -> Post:
    lines = [
        f"{table.name(seat)} had {plural(left[-1], 'password')} left to try after {plural(len(left) - 1, 'turn')}"
        + (", and then guessed right." if seat == finding.guesser else ".")
        for seat, left in enumerate(finding.left)
    ]
    chart = NarrowingChart(players=tuple(map(table.label, SEATS)), left=finding.left, guesser=finding.guesser)
    return Post("### The passwords left", [chart]).with_lines(*lines)


def _hunt(finding: Hunt, table: Table) -> Post:
    title = f"### {table.name(finding.asker)}'s hunt for {finding.password}"
    return Post(f"{title}\nFrom {plural(finding.before, 'password')}:").with_lines(*map(_step, finding.steps))


def _step(step: Narrowing) -> str:
    better = f" The best lie, {step.better.answer}, leaves {step.better.left:,}." if step.better else ""
    return f"{logged(step.entry)} → **{step.left:,}** left.{better}"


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
        canvas, turns = Canvas(_BOTTOM + 110), max(4, *map(len, self.left))
        canvas.heading("Passwords left to try", "★ guessed right" if self.guesser is not None else "")

        def point(turn: int, count: int) -> Point:
            return _LEFT + (_RIGHT - _LEFT) * turn / turns, _BOTTOM - (_BOTTOM - _TOP) * log10(count) / 4

        for count in (1, 10, 100, 1000, 10_000):
            canvas.line([point(0, count), point(turns, count)], LINE)
            canvas.text((_LEFT - 22, point(0, count)[1] - 2), f"{count:,}", SMALL + 4, MUTED, anchor="rm")
        for turn in range(0, turns + 1, turns // 12 + 1):
            canvas.text((point(turn, 1)[0], _BOTTOM + 38), str(turn), SMALL + 4, MUTED)
        canvas.text(((_LEFT + _RIGHT) / 2, _BOTTOM + 80), "each player's own turns", SMALL + 4, MUTED)
        for seat, left in enumerate(self.left):
            key = MARGIN + 16 + seat * WIDTH / 2
            _mark(canvas, (key, HEADER + 30), seat, 14)
            canvas.text((key + 28, HEADER + 28), self.players[seat], BODY, SEAT_COLOURS[seat], anchor="lm", fit=420)
            points = [point(turn, count) for turn, count in enumerate(left)]
            found = [point(len(left), 1)] if seat == self.guesser else []
            canvas.line(points + found, SEAT_COLOURS[seat], 5)
            for at in points[:: turns // 40 + 1]:
                _mark(canvas, at, seat, 10)
            for x, y in found:
                canvas.text((x, y - 4), "★", 56, YELLOW)
        return canvas


def _mark(canvas: Canvas, at: Point, seat: int, radius: float) -> None:
    """Discs for one player and hollow squares for the other."""
    x, y = at
    if seat:
        canvas.box((x - radius, y - radius, x + radius, y + radius), None, 0, SEAT_COLOURS[seat], 4)
    else:
        canvas.disc(at, radius, SEAT_COLOURS[seat])
