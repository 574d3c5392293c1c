"""Paths, commands and maze files as people type and save them."""

import re
import unicodedata
from itertools import groupby

from engines.championship_edition.maze import EMPTY, FRUIT, START, Maze, square_name
from engines.championship_edition.model import AnswerPeek, AskPeek, Move, Submit
from engines.core import Ambiguous, Unreadable
from engines.core.errors import excerpt
from engines.core.sheets import cells

LONGEST_PATH = 1500
LARGEST_SIDE = 41

_ARROWS = {"U": "↑⬆🔼▲⇧^👆", "D": "↓⬇🔽▼⇩v👇", "L": "←⬅◀⇦<👈", "R": "→➡▶⇨>👉⮕"}
_DIRECTIONS = {sign: move for move, signs in _ARROWS.items() for sign in (move.lower(), *signs)} | {
    "up": "U",
    "down": "D",
    "left": "L",
    "right": "R",
}
_HOW = "Use U, D, L and R, as in `RRD` or `r2 d`."
_SPACING = r"\s,;./|`'\"“”‘’*_()\[\]\-–—\ufe0f\u200b"
_MOVE = f"up|down|left|right|[{''.join(re.escape(sign) for sign in _DIRECTIONS if len(sign) == 1)}]"
_TOKEN = re.compile(rf"(?P<move>{_MOVE})\ufe0f?|(?:[x×*]\s*)?(?P<count>[0-9]+)(?:\s*[x×*])?|->|[{_SPACING}]")
_SIGNS = {"#": "#", "p": START, "f": FRUIT, ".": ".", "o": "o", "*": "*", "_": EMPTY, " ": EMPTY, "": EMPTY}
_TARGET = re.compile(r"\W*target\b[\s:=,;|\"]*(.*?)[\s,;|\"]*", re.IGNORECASE)


def parse_path(text: str) -> str:
    """Reads "RRD", "r2 d", "2r, 1d", "right right down" or arrows."""
    text = unicodedata.normalize("NFKC", text).lower()
    tokens: list[re.Match[str]] = []
    at = 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None:
            word = text[:at].rpartition(" ")[2][-12:] + text[at:].split()[0]
            raise Unreadable(f"{excerpt(text[at])} in {excerpt(word)} is not a direction. {_HOW}")
        if token["move"] or token["count"]:
            tokens.append(token)
        at = token.end()
    counts = _counts(tokens)
    runs = [(_DIRECTIONS[token["move"]], counts.get(index, 1)) for index, token in enumerate(tokens) if token["move"]]
    if not runs:
        raise Unreadable(f"There are no moves in that. {_HOW}")
    if sum(count for _, count in runs) > LONGEST_PATH:
        raise Unreadable(f"A path can have {LONGEST_PATH:,} moves at most.")
    return "".join(move * count for move, count in runs)


def _counts(tokens: list[re.Match[str]]) -> dict[int, int]:
    """Each count, by the index of its direction: the one it touches, or else the side that the path began with."""
    counts: dict[int, int] = {}
    usual = 1 if tokens and tokens[0]["count"] else -1
    for index, token in enumerate(tokens):
        if not token["count"]:
            continue
        sides = [side for side in (index - 1, index + 1) if 0 <= side < len(tokens) and tokens[side]["move"]]
        touching = [
            side for side in sides if token.start() == tokens[side].end() or token.end() == tokens[side].start()
        ]
        owner = touching[0] if len(touching) == 1 else index + usual
        if owner not in sides or owner in counts:
            raise Ambiguous(f"The count {excerpt(token['count'])} has no direction of its own. Write it as in `r3 d2`.")
        counts[owner] = int(token["count"].lstrip("0")[:6] or 0)
        if not counts[owner]:
            raise Unreadable("A count of 0 moves nowhere. Leave that direction out.")
    return counts


def format_path(moves: str) -> str:
    """A path with counts, as in "R3 D L2"; one too long for that to fit in a message stays as letters."""
    runs = ((move, len(list(same))) for move, same in groupby(moves))
    counted = " ".join(move if count == 1 else f"{move}{count}" for move, count in runs)
    return counted if len(counted) <= LONGEST_PATH // 2 else moves


def parse_move(text: str) -> Move:
    word, _, rest = " ".join(text.lower().split()).partition(" ")
    word = word.strip(".!:")
    if word in ("agree", "yes", "decline", "no"):
        if not re.fullmatch("[0-9]{0,3}", rest):
            raise Unreadable(f"To answer a request to peek, send just `{word}`.")
        return AnswerPeek(agree=word in ("agree", "yes"), round=int(rest) if rest else None)
    if word == "peek":
        asked = re.fullmatch(
            r"([0-9]{1,3})(?: rounds?)?(?: ahead)?(?: with| for)?(?: (garnet|ghost|point)[a-z ]*)?", rest
        )
        if asked is None:
            raise Unreadable("Say how many rounds ahead, and how to pay: `peek 2 garnets` or `peek 2 ghost points`.")
        if asked[2] is None:
            raise Ambiguous(f"Say how to pay: `peek {asked[1]} garnets` or `peek {asked[1]} ghost points`.")
        return AskPeek(ahead=int(asked[1]), with_garnets=asked[2] == "garnet")
    return Submit(moves=parse_path(rest if word in ("path", "submit", "ghost") else text))


def parse_maze(text: str) -> Maze:
    """Reads a `target: N` line and a grid, as text or as a spreadsheet saves it. A title above them is skipped."""
    lines = [line for line in text.split("\n") if not line.startswith("```")]
    found = next(((index, match) for index, line in enumerate(lines) if (match := _TARGET.fullmatch(line))), None)
    if found is None:
        raise Unreadable("The maze has no Target. Its first line or cell must be like `target: 7`.")
    index, target = found
    if not re.fullmatch(r"[0-9]{1,5}([.,]0+)?", target[1]):
        raise Unreadable(f"The Target on line {index + 1} must be a whole number, not {excerpt(target[1])}.")
    maze = Maze(target=int(re.split("[.,]", target[1])[0]), rows=_read_grid(lines[index + 1 :], index + 2))
    for sign, name in ((START, "start"), (FRUIT, "fruit")):
        squares = [square_name(square) for square in maze.find(sign)]
        if len(squares) != 1:
            has = f"{len(squares)}, at {' and '.join(squares[:2])}" if squares else "none"
            raise Unreadable(f"A maze needs exactly one {name} (`{sign}`), and this has {has}.")
    maze.check_playable()
    return maze


def _read_grid(lines: list[str], first_line: int) -> tuple[str, ...]:
    table = cells("\n".join(line.rstrip("\t") if "#" * 2 in line else line for line in lines))
    grid = table or [list(line.replace("…", "...").rstrip()) for line in lines]
    # A line with nothing on it at all is spacing; a row of blank cells inside a table is a row of empty squares.
    rows = [(number, row) for number, row in enumerate(grid, start=first_line) if len(row) > 1 or any(row)]
    filled = [index for index, (_, row) in enumerate(rows) if any(row)]
    if not filled:
        raise Unreadable("There is no grid under the Target.")
    rows = rows[filled[0] : filled[-1] + 1]
    used = [column for _, row in rows for column, cell in enumerate(row) if cell.strip()]
    left, right = min(used), max(used) + 1
    if max(right - left, len(rows)) > LARGEST_SIDE:
        raise Unreadable(f"This maze is {right - left} by {len(rows)} squares; the most is {LARGEST_SIDE} each way.")
    for number, row in rows:
        for column, cell in enumerate(row, start=1):
            if cell.lower() not in _SIGNS:
                raise Unreadable(f"Line {number}, column {column}: {excerpt(cell)} is not one of `# P F . o * _`.")
    # Past the end of a line of text is outside the grid, and so wall.
    blank = EMPTY if table else "#"
    return tuple(
        "".join(_SIGNS[cell.lower()] for cell in row[left:right]).ljust(right - left, blank) for _, row in rows
    )


def format_maze(maze: Maze) -> str:
    return "\n".join([f"target: {maze.target}", *maze.rows]) + "\n"
