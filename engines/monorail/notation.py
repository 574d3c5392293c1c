"""Tiles and moves as people type them."""

import re
from collections.abc import Iterable

from engines.core import Ambiguous, Unreadable
from engines.core.errors import excerpt
from engines.core.text.refusals import not_a_move
from engines.core.text.typed import plain
from engines.monorail.model import CallImpossible, Concede, Move, Place
from engines.monorail.track import COLUMNS, ROWS, SHAPES, Shape, Square, Tile

HOW = "Write each tile as its square and its two open sides, like `I7:NW I6:SW`."
_SQUARE = re.compile(r"([a-z]) ?([0-9]+)")
_SIDES = {
    word: sides
    for sides, words in {
        "N": "north up top n u ↑",
        "E": "east right e r →",
        "S": "south down bottom s d ↓",
        "W": "west left w l ←",
        "EW": "horizontal ─ ━ ═ ↔",
        "NS": "vertical │ ┃ ║ ↕",
        "NE": "└ ┗ ╚ ╰",
        "NW": "┘ ┛ ╝ ╯",
        "SE": "┌ ┏ ╔ ╭",
        "SW": "┐ ┓ ╗ ╮",
    }.items()
    for word in words.split()
}
_SIDE = re.compile("|".join(sorted(_SIDES, key=len, reverse=True)))
_FILLER = re.compile(r"\b(?:place|play|lay|put|and|then|to)\b|[\s_:;,.!=/+&*`'\"()\[\]\-–—\ufe0f]")


def _square(letter: str, digits: str) -> Square:
    if letter.upper() not in COLUMNS or len(digits) > 2 or not 1 <= int(digits) <= ROWS:
        raise Unreadable(
            f"{excerpt(letter.upper() + digits)} is off the table, "
            f"which has columns A to {COLUMNS[-1]} and rows 1 to {ROWS}."
        )
    return Square(COLUMNS.index(letter.upper()), int(digits) - 1)


def _shape(square: Square, text: str) -> Shape:
    words = _FILLER.sub("", text)
    if words in ("", "straight", "bend", "curve"):
        raise Ambiguous(f"Which way does the track on {square} run? Add its two open sides, like `{square}:NW`.")
    sides = "".join(_SIDES[word] for word in _SIDE.findall(words))
    shape = next((shape for shape in SHAPES if sorted(shape) == sorted(sides)), None)
    if shape is None or _SIDE.sub("", words):
        raise Unreadable(
            f"{excerpt(text.strip(' :,'))} after {square} is not two different sides. Use {', '.join(SHAPES)}."
        )
    return shape


def parse_tiles(text: str) -> tuple[Tile, ...]:
    lead, *parts = _SQUARE.split(plain(text))
    if _FILLER.sub("", lead):
        raise Unreadable(f"{excerpt(lead)} is not a tile. {HOW}")
    squares = map(_square, parts[::3], parts[1::3])
    return tuple(Tile(square, _shape(square, sides)) for square, sides in zip(squares, parts[2::3], strict=True))


def format_tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))


def parse_move(text: str) -> Move:
    words = " ".join(re.findall(r"[\w?]+", plain(text)))
    if re.fullmatch(r"(i )?(call |declare |it s |its |it is )?impossible|불가능", words):
        return CallImpossible()
    if re.fullmatch(r"(i )?(give up|concede)", words):
        return Concede()
    if not _SQUARE.search(words):
        raise not_a_move(text, f"{HOW} Or say `impossible`.")
    return Place(tiles=parse_tiles(text))
