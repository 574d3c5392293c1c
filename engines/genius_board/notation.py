"""Moves as people type them."""

import re
from typing import NamedTuple

from engines.core import Ambiguous, Unreadable
from engines.core.errors import excerpt
from engines.core.text.refusals import not_a_move
from engines.core.text.typed import normalised
from engines.genius_board.model import Draw, Keep, Move, Pass, Play, Trade, View
from engines.genius_board.tiles import NUMBERS, Duty, Face, readings

HOW = "Say `play 57`, `draw` or `keep`; for a duty, `give 57 to Ann`, `swap 57 with the pool` or `swap 57 with Ann`."
POOL = re.compile(r"(?:the )?(?:pool|pile|bag)", re.IGNORECASE)
SEAT = re.compile(r"seat ?([1-9])", re.IGNORECASE)

_TILE = r"(?:(?:my|the|tile) )*#?(?P<tile>[0-9]+(?: ?/ ?[0-9]+)?)"
_PLAY = re.compile(rf"(?:(?:play|place|put):? ?)?(?:{_TILE}(?: as (?P<as>[0-9]+))?|it)?")
_VERB = r"(?P<verb>(?a:give|swap|switch|exchange|trade)):? ?"
_WHOM = r"(?:(?:to|with|for) )?(?P<whom>.+?)"
_TRADES = [re.compile(_VERB + rest, re.IGNORECASE) for rest in (rf"{_TILE}(?:,? {_WHOM})?", rf"{_WHOM},? {_TILE}")]
_WORDS: dict[str, Move] = {"draw": Draw(), "keep": Keep(), "pass": Pass()}


class TradeWords(NamedTuple):
    verb: str
    tile: str
    whom: str


def format_face(face: Face) -> str:
    return "/".join(map(str, face))


def _plain(text: str) -> str:
    return " ".join(normalised(text).strip("`*.! \n").split())


def split_trade(text: str) -> TradeWords | None:
    """The parts of "give 57 to Ann" or "give Ann 57"."""
    for pattern in _TRADES:
        if found := pattern.fullmatch(_plain(text)):
            return TradeWords(found["verb"].lower(), found["tile"], found["whom"] or "")
    return None


def _face(text: str) -> Face:
    parts = text.replace(" ", "").split("/")
    if any(len(part) > 3 or int(part) not in NUMBERS for part in parts):
        raise Unreadable(f"There is no tile {excerpt(text)}: they run from 1 to {NUMBERS[-1]}.")
    numbers = tuple(sorted(map(int, parts)))
    if len(numbers) > 1 and numbers != readings(numbers[0]):
        raise Unreadable(f"{excerpt(text)} is not a reversible tile.")
    return numbers


def _play(face: Face, view: View) -> Play:
    fitting = [number for number in face if number in view.playable]
    if len(fitting) > 1:
        raise Ambiguous(f"That tile fits both ways. Say `play {fitting[0]}` or `play {fitting[1]}`.")
    return Play(number=(fitting or face)[0])


def _trade(words: TradeWords, view: View) -> Trade:
    seat, to_pool = SEAT.fullmatch(words.whom), POOL.fullmatch(words.whom)
    if words.whom and not (seat or to_pool):
        raise Unreadable(f"There is no player called {excerpt(words.whom)}.")
    duty: Duty = "exchange" if to_pool or (not seat and view.step == "exchange") else "swap"
    if words.verb == "give" and not to_pool:
        duty = "give"
    return Trade(duty=duty, number=_face(words.tile)[0], opponent=int(seat[1]) - 1 if seat else None)


def parse_move(text: str, view: View) -> Move:
    words = _plain(text).lower()
    if simple := _WORDS.get(re.sub(r" (it|one|(a |the )?tile)$", "", words)):
        return simple
    if trade := split_trade(words):
        return _trade(trade, view)
    if not words or not (play := _PLAY.fullmatch(words)):
        raise not_a_move(text, HOW)
    if play["as"]:
        return Play(number=_face(play["as"])[0])
    if play["tile"]:
        return _play(_face(play["tile"]), view)
    if view.mine and view.drawn:
        return _play(view.drawn.face, view)
    raise Ambiguous("Which tile? Add its number, as in `play 57`.")
