"""A maze as a file: a `target: N` line, and then the grid."""

import re
import unicodedata
from collections.abc import Sequence

from engines.championship_edition.maze import EMPTY, FRUIT, START, Maze, square_name
from engines.core import Unreadable
from engines.core.errors import excerpt
from engines.core.text import sheets

LARGEST_SIDE = 41

_SIGNS = {"#": "#", "p": START, "f": FRUIT, ".": ".", "o": "o", "*": "*", "_": EMPTY, " ": EMPTY, "": EMPTY}
_TARGET = re.compile(r"\W*target\b(.*)", re.IGNORECASE)
_PADDING = ' \t:=,;|"“”'


def format_maze(maze: Maze) -> str:
    return "\n".join([f"target: {maze.target}", *maze.rows]) + "\n"


def parse_maze(text: str) -> Maze:
    """Reads it as text, or as a spreadsheet saves it. A title above the Target is skipped."""
    # This also undoes a word processor's `…` for three pellets.
    lines = sheets.lines(unicodedata.normalize("NFKC", text))
    line, target = _read_target(lines)
    title = sheets.unused("Line", enumerate(lines[: line - 1], start=1))
    maze = Maze(target=target, rows=_read_grid(lines[line:], line + 1), unused=title)
    for sign, name in ((START, "start"), (FRUIT, "fruit")):
        squares = [square_name(square) for square in maze.find(sign)]
        if len(squares) != 1:
            has = f"{len(squares)}, at {' and '.join(squares[:2])}" if squares else "none"
            raise Unreadable(f"A maze needs exactly one {name} (`{sign}`), and this has {has}.")
    maze.check_playable()
    return maze


def _read_target(lines: Sequence[str]) -> tuple[int, int]:
    """Its line's number, and its value. An earlier line that begins with the word is a title."""
    found = [(number, named[1]) for number, line in enumerate(lines, 1) if (named := _TARGET.match(line))]
    if not found:
        raise Unreadable("The maze has no Target. Its first line or cell must be like `target: 7`.")
    values = [(number, value.strip(_PADDING)) for number, value in found]
    targets = [(n, int(whole[1])) for n, value in values if (whole := re.fullmatch(r"([0-9]{1,5})([.,]0+)?", value))]
    if not targets:
        raise Unreadable(f"The Target on line {values[-1][0]} must be a whole number, not {excerpt(values[-1][1])}.")
    if len(targets) > 1:
        raise Unreadable(f"Line {targets[1][0]} has a second Target. A file holds one maze.")
    return targets[0]


def _read_grid(lines: Sequence[str], first_line: int) -> tuple[str, ...]:
    grid, blank = _squares(lines)
    # A line with nothing on it at all is spacing; a row of blank cells inside a table is a row of empty squares.
    rows = [(number, row) for number, row in enumerate(grid, start=first_line) if len(row) > 1 or any(row)]
    filled = [index for index, (_, row) in enumerate(rows) if any(row)]
    if not filled:
        raise Unreadable("There is no grid under the Target.")
    rows = rows[filled[0] : filled[-1] + 1]
    for number, row in rows:
        for column, cell in enumerate(row, start=1):
            if cell.lower() not in _SIGNS:
                raise Unreadable(
                    f"Line {number}, column {column}: {excerpt(cell)} is not one of `# P F . o * _`. "
                    "Only the grid goes below the Target."
                )
    used = [column for _, row in rows for column, cell in enumerate(row) if cell.strip()]
    left, right = min(used), max(used) + 1
    if max(right - left, len(rows)) > LARGEST_SIDE:
        raise Unreadable(f"This maze is {right - left} by {len(rows)} squares; the most is {LARGEST_SIDE} each way.")
    return tuple(
        "".join(_SIGNS[cell.lower()] for cell in row[left:right]).ljust(right - left, blank) for _, row in rows
    )


def _squares(lines: Sequence[str]) -> tuple[list[list[str]], str]:
    """Each line's squares, and what lies past the end of a short one: blank cells in a table, and wall in text."""
    table = sheets.cells(lines)
    if table and any(sum(map(bool, row)) > 1 for row in table):
        return table, EMPTY
    # Text may have been pasted into one column of a spreadsheet.
    rows = [line.rstrip().strip(',;\t"' if table else '"').rstrip() for line in lines]
    columns = {column % 2 for row in rows for column, sign in enumerate(row) if sign != " "}
    # With every other column blank, the spaces only part the squares.
    return [list(row[min(columns) :: 2] if len(columns) == 1 else row) for row in rows], "#"
