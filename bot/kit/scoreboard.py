"""Scores: a ranking of any length, and two players face to face."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.kit import ink, parts
from bot.kit.canvas import BODY, GIANT, HEADER, LARGE, SMALL, Box, Canvas, Point
from bot.kit.grid import Grid, middle
from bot.kit.parts import PAD
from bot.kit.table import Name

DUEL = 330
"""The height that `duel` takes."""
_NAME = 88
"""From a row's left edge to its name."""


@dataclass(frozen=True)
class Rank:
    place: int | None
    name: Name
    score: str = ""
    note: str = ""
    """Beside the score."""
    won: bool = False


def rows(top: float = HEADER, height: float = 64) -> Grid:
    return Grid.across(1, top, height, gap=8)


def medal(canvas: Canvas, centre: Point, place: int, *, won: bool) -> None:
    canvas.disc(centre, 24, ink.YELLOW if won else ink.LINE)
    canvas.text(centre, str(place), SMALL, ink.NIGHT if won else ink.WHITE)


def rank(canvas: Canvas, box: Box, line: Rank, scores: float = 0) -> None:
    """Draws a row. One over 64 high has room under its first line. `scores` is the width kept for the score."""
    left, top, right, bottom = box
    colour, y = parts.plate(canvas, box, parts.state(won=line.won)), top + min(40, (bottom - top) / 2)
    if line.place:
        medal(canvas, (left + PAD + 24, y), line.place, won=line.won)
    start, end = left + (_NAME if line.place else PAD), right - PAD
    end -= max(scores, canvas.text((end, y), line.score, LARGE, colour, anchor="rm", fit=320) + PAD)
    end -= canvas.text((end, y), line.note, SMALL, ink.MUTED, anchor="rm", fit=320) + PAD * bool(line.note)
    used = canvas.text((start, y), line.name, BODY, colour, anchor="lm", fit=end - start - 40 * line.won)
    if line.won:
        canvas.text((start + used + 10, y), "★", SMALL, colour, anchor="lm")


def ranking(canvas: Canvas, grid: Grid, lines: Sequence[Rank]) -> None:
    scores = min(320, max(canvas.measure(line.score, LARGE) for line in lines)) + PAD
    for index, line in enumerate(lines):
        rank(canvas, grid.nth(index), line, scores)


def bar(canvas: Canvas, row: Box, share: float, fill: str) -> Box:
    """A score as a share of the best, along the foot of its row. Returns the whole bar's box."""
    left, top, right, bottom = whole = row[0] + _NAME, row[3] - 30, row[2] - PAD, row[3] - 18
    canvas.box(whole, ink.NIGHT, 6)
    canvas.box((left, top, left + max(12, (right - left) * share), bottom), fill, 6)
    return whole


def detail(canvas: Canvas, row: Box, words: Name | str, note: str = "") -> None:
    """Draws a second line, in a row at least 130 high."""
    left, right, y = row[0] + _NAME, row[2] - PAD, row[1] + 84
    used = canvas.text((right, y), note, SMALL, ink.MUTED, anchor="rm")
    canvas.text((left, y), words, SMALL, ink.MUTED, anchor="lm", fit=right - left - used - PAD)


def duel(canvas: Canvas, top: float, names: Sequence[Name], scores: Sequence[int], winner: int | None) -> None:
    grid = Grid.across(len(names), top, DUEL)
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        colour = parts.plate(canvas, grid.nth(seat), parts.state(won=seat == winner))
        x, room = grid.centre(seat, 0)[0], grid.width - 2 * PAD
        parts.avatar(canvas, (x, top + 52), seat, name)
        canvas.text((x, top + 116), name, BODY, colour, fit=room)
        canvas.text((x, top + 206), str(score).replace("-", "−"), GIANT, colour, fit=room)
        if seat == winner:
            parts.chip(canvas, (x, top + 290), "★ winner")


def tally(canvas: Canvas, box: Box, names: Sequence[Name], scores: Sequence[int]) -> None:
    """Draws two players' running scores on one line."""
    parts.plate(canvas, box)
    x, y = middle(box)
    used = canvas.text((x, y), f"{scores[0]} : {scores[1]}", LARGE)
    room = (box[2] - box[0] - used) / 2 - _NAME - PAD
    for seat, edge, inward, anchor in ((0, box[0], 1, "lm"), (1, box[2], -1, "rm")):
        parts.avatar(canvas, (edge + inward * (PAD + 24), y), seat, names[seat])
        canvas.text((edge + inward * _NAME, y), names[seat], BODY, anchor=anchor, fit=room)
