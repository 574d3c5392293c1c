"""Moves as people type them."""

import re

from engines.core import Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold
from engines.core.parts.buzzer import parse_buzz
from engines.core.parts.items import parse_item_move
from engines.core.text.typed import plain
from engines.same_number_hunt.model import ITEMS, Answer, Move, Peek, Ready, Tap
from engines.same_number_hunt.tiles import LETTERS

_GAPS = re.compile(r"[\s,.;:!/>→`\"-]+|\B'|'\B")
_TAP = re.compile(r"tap (\d{1,6}) (\w+)")
_PEEK = re.compile(r"(?:use )?peek(?: at| on)?(?: tile)?:? (\S+)")
_EXAMPLE = "An answer is three letters, as in `CPK`: number, operator, number."


def parse_move(text: str) -> Move:
    words = plain(text)
    if fold(words) in ("ready", "imready"):
        return Ready()
    if fold(words) == "clear":
        return Tap(letter=None)
    if found := _TAP.fullmatch(words):
        return Tap(letter=None if found[2] == "clear" else _letter(found[2]), attempt=int(found[1]))
    if found := _PEEK.fullmatch(words):
        return Peek(letter=_letter(found[1]))
    if move := parse_buzz(words) or parse_item_move(words, ITEMS):
        return move
    letters = parse_letters(re.sub(r"^answer\b", "", words))
    return Tap(letter=letters) if len(letters) == 1 else Answer(letters=letters)


def parse_letters(text: str) -> str:
    words = _GAPS.sub(" ", text).upper().split()
    letters = "".join(words)
    if not letters:
        raise Unreadable(f"That names no tile. {_EXAMPLE}")
    for place, letter in enumerate(letters):
        if letter not in LETTERS:
            raise Unreadable(f"{excerpt(letter)} in {excerpt(letters)} is not a tile: they are A to P. {_EXAMPLE}")
        if letter in letters[:place]:
            raise Unreadable(f"{excerpt(letters)} names {letter} twice, and a tile can be used only once.")
    if 1 < len(words) < len(letters):
        raise Unreadable(
            f"{excerpt(text.strip())} reads as words. Write the letters all together or all apart: `CPK` or `C P K`."
        )
    return letters


def _letter(text: str) -> str:
    if len(letter := parse_letters(text)) > 1:
        raise Unreadable(f"{excerpt(letter)} is more than one tile. Name one, from A to P.")
    return letter
