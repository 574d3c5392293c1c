"""Moves as people type them: `up`, `geol 5 to centre`, `team hold it down`."""

import re

from engines.core import Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.text.refusals import not_a_move
from engines.core.text.typed import normalised
from engines.tactical_yutnori.model import LONGEST_NOTE, ChooseStick, Confer, Move, MovePiece, Play, Stick, Throw
from engines.tactical_yutnori.track import CENTRE, HOME, POINTS, START, Way

HOW = "Send `up` or `down`, a move like `gae 3 to 5`, or `team` and then a message for your teammate."

_STICKS: dict[Stick, str] = {"up": "up u ↑ ⬆ 🔼 👍 plain 위", "down": "down d ↓ ⬇ 🔽 👎 marked 아래"}
_THROWS: dict[Throw, str] = {
    "do": "do doh back backdo 도 빽도 백도 뒷도",
    "gae": "gae ge gye 개",
    "geol": "geol goel gul 걸",
    "yut": "yut yoot yuht 윷",
    "mo": "mo moh 모",
}
_PLACES = {point: point for point in POINTS} | {
    START: "start new enter s",
    HOME: "home finish out h",
    CENTRE: "centre center middle c",
}
_WAYS: dict[Way, str] = {"shortcut": "shortcut short", "long way": "long ring outer outside"}
_MERGES = {True: "merge merged merging stack together", False: "apart separate unmerged nomerge"}
_FILLERS = "i my the a and with on point piece pieces pair stick move play use take choose way cut stay keep please"
_URGING = (
    "go pick put hold it your you we both let lets s us all always now next this time for again ok okay pls thanks"
)

_TEAM = re.compile(r"(?:team(?:mate)?|confer|say|tell|whisper)(?:[:,]\s*|\s+|$)(.*)", re.IGNORECASE | re.DOTALL)
_WORD = re.compile(r"[^\W_]+|[↑⬆🔼👍↓⬇🔽👎]")


def parse_play(text: str) -> Play:
    if message := _TEAM.fullmatch(text.strip()):
        return _confer(message[1])
    words = _words(text)
    if not words:
        raise not_a_move(text, HOW)
    sticks = [stick for word in words for stick, names in _STICKS.items() if word in names.split()]
    if len(sticks) == len(words) == 1:
        return ChooseStick(stick=sticks[0])
    if sticks:
        raise Unreadable(f"{excerpt(text)} is more than a stick. {HOW}")
    return _move_piece(words)


def stick_asked_for(message: str) -> Stick | None:
    """The stick that a message plainly asks for. "Don't go up" and "I go up" ask for none."""
    if re.search(r"\b(?:i|my)\b", message, re.IGNORECASE):
        return None
    words = set(_words(message)) - set(_URGING.split())
    return next((stick for stick, names in _STICKS.items() if words and words <= set(names.split())), None)


def _confer(text: str) -> Confer:
    if not text:
        raise Unreadable("Write your message after `team`, as in `team let's both go up`.")
    if len(text) > LONGEST_NOTE:
        raise Illegal(f"That message has {len(text):,} characters and the most is {LONGEST_NOTE}, so it was not sent.")
    return Confer(text=text)


def _words(text: str) -> list[str]:
    text = normalised(text).casefold()
    text = re.sub(r"\b(?:no|not|don['’]?t|do not|without)[\s-]+merg(?:e|ing)\b", "apart", text)
    text = re.sub(r"\b([ab])\s+([1-4])\b", r"\1\2", text)
    text = re.sub("[>→➡]", " to ", text)
    return [word for word in _WORD.findall(text) if word not in _FILLERS.split()]


def _move_piece(words: list[str]) -> MovePiece:
    said: dict[str, object] = {}
    loose: list[str] = []

    def note(part: str, value: object, word: str) -> None:
        if said.setdefault(part, value) != value:
            raise Unreadable(f"{excerpt(word)} does not agree with what came before it. Send one move at a time.")

    for before, word in zip(["", *words], words, strict=False):
        if word in ("from", "to"):
            continue
        part, value = _meaning(word)
        if part != "place":
            note(part, value, word)
        elif before in ("from", "to"):
            note("origin" if before == "from" else "target", value, word)
        else:
            loose.append(str(value))
    ends = [end for end in ("origin", "target") if end not in said]
    if len(loose) > len(ends):
        raise Unreadable("A move names two places at most, as in `gae 3 to 5`. Send one move at a time.")
    said |= zip(["place"] if len(loose) < len(ends) else ends, loose, strict=False)
    if not said or words[-1] in ("from", "to"):
        raise Unreadable(f"A place is missing after `{words[-1]}`, as in `gae 3 to 5`.")
    return MovePiece.model_validate(said)


def _meaning(word: str) -> tuple[str, object]:
    for part, vocabulary in (("throw", _THROWS), ("place", _PLACES), ("way", _WAYS), ("merge", _MERGES)):
        for value, names in vocabulary.items():
            if word in names.split():
                return part, value
    if re.fullmatch("[ab]?[0-9]+", word):
        raise Unreadable(f"There is no point {excerpt(word)}. The points are 0 to 19, a1 to a4, b1 to b4 and centre.")
    raise Unreadable(f"{excerpt(word)} is not a stick, a throw or a point. {HOW}")


def format_move(move: Move) -> str:
    ending = {None: "", True: " merge", False: " apart"}[move.merge]
    return f"{move.throw} {move.origin} to {move.target}{ending}"


def place_name(place: str) -> str:
    """A place as it reads in a sentence."""
    return f"the {place}" if place in (START, CENTRE) else place
