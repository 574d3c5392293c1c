"""Moves and passwords as people type them."""

import re

from engines.core import Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold, pick
from engines.core.parts.items import parse_item_move
from engines.core.text.typed import normalised
from engines.truth_detector.grammar import is_word_for_word, parse_question
from engines.truth_detector.model import (
    ITEMS,
    Answer,
    Ask,
    Confirm,
    Guess,
    Move,
    Question,
    Rule,
    Ruled,
    SetPassword,
    View,
)
from engines.truth_detector.questions import format_question
from engines.truth_detector.replies import YES_OR_NO, is_rough, is_unrelated, unreadable_answer

LONGEST_WORDS = 200

_VERB = re.compile(r"((?a:password|guess|ask|free|confirm|answer|rule))\b[\s:]*(.*)", re.IGNORECASE | re.DOTALL)
_RULINGS: dict[Ruled, tuple[str, ...]] = {
    "lie": ("lie",),
    "truth": ("truth", "true"),
    "impossible": ("impossible",),
    "evasive": ("evasive",),
    "off topic": ("off topic", "not about the password", "ask again"),
}


def parse_move(text: str, view: View) -> Move:
    """Text with no verb is taken for whatever the match is waiting for."""
    text = text.strip()
    found = _VERB.fullmatch(text)
    verb, rest = (found[1].lower(), found[2]) if found else ("", text)
    if verb == "password" and view.stage == "turn" and not _is_digits(rest):
        verb, rest = "", text
    if not verb and (move := parse_item_move(text, ITEMS)):
        return move
    match verb or _implied_verb(text, view):
        case "password":
            return SetPassword(password=parse_password(rest))
        case "guess":
            return Guess(password=parse_password(rest))
        case "ask":
            question = parse_question(rest)
            reading = Question(text=format_question(question), form=question.kind)
            return Ask(question=reading, seen=is_word_for_word(rest, question))
        case "free":
            return Ask(question=Question(text=_words(rest, "question"), form="free"))
        case "confirm":
            return Confirm(draft=int(rest) if re.fullmatch(r"[0-9]{1,6}", rest) else None)
        case "answer":
            if view.exchange and view.exchange.question.form != "free" and is_rough(rest):
                raise unreadable_answer(rest)
            return Answer(text=_words(rest, "answer"))
    return Rule(verdict=pick(rest, _RULINGS, "ruling"))


def _implied_verb(text: str, view: View) -> str:
    if view.stage == "passwords":
        return "password"
    if view.stage == "turn":
        if view.draft and fold(text) in ("yes", "y", "ok", "okay"):
            return "confirm"
        return "guess" if _is_digits(text) else "ask"
    if view.stage == "answer" and view.exchange:
        if view.exchange.question.form == "free" and fold(text) not in YES_OR_NO and not _is_digits(text):
            raise Unreadable("To answer a free question in words, begin with `answer`, as in `answer my birthday`.")
        if view.seat != view.mover and is_unrelated(text[:LONGEST_WORDS]):
            raise unreadable_answer(text)
        return "answer"
    raise Unreadable(f"{excerpt(text)} is not a move just now. `/me` shows what the match is waiting for.")


def _digits(text: str) -> str:
    return re.sub(r"[\s,.`'\"|!-]", "", normalised(text))


def _is_digits(text: str) -> bool:
    return re.fullmatch("[0-9]+", _digits(text)) is not None


def parse_password(text: str) -> str:
    digits = _digits(text)
    if not re.fullmatch("[0-9]{4}", digits):
        fault = f"has {len(digits)}" if _is_digits(text) else "has something else in it" if digits else "has none"
        raise Unreadable(f"A password is four digits, such as `0427`, and {excerpt(text)} {fault}.")
    return digits


def _words(text: str, noun: str) -> str:
    words = " ".join("".join(character if character.isprintable() else " " for character in text).split())
    if not words:
        raise Unreadable(f"That {noun} is empty.")
    if len(words) > LONGEST_WORDS:
        raise Illegal(f"That {noun} has {len(words):,} characters, and the limit is {LONGEST_WORDS}.")
    return words
