"""Paths and commands as people type them."""

import re
from itertools import groupby

from engines.championship_edition.model import AnswerPeek, AskPeek, Move, Submit
from engines.core import Ambiguous, Unreadable
from engines.core.errors import excerpt
from engines.core.text.refusals import not_a_move
from engines.core.text.typed import normalised

LONGEST_PATH = 1500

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


def parse_path(text: str) -> str:
    """Reads "RRD", "r2 d", "2r, 1d", "right right down" or arrows."""
    text = normalised(text).lower()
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
        raise not_a_move(text, _HOW)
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
