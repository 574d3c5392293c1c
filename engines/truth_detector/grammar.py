"""Reads a question by the grammar in `questions.lark`. Nothing that is typed is ever run."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import TYPE_CHECKING

from engines.core import Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.text.english import NUMBER_WORDS
from engines.core.text.typed import normalised
from engines.truth_detector.questions import DEEPEST, Term, format_question, number

if TYPE_CHECKING:
    from lark import Lark, Token

LONGEST_QUESTION = 400
NUMERALS = {word: str(value) for value, word in enumerate(NUMBER_WORDS)}
_PLURALS = {f"{word}s": f"{value}s" for word, value in NUMERALS.items()} | {"zeroes": "0s", "sixes": "6s"}
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ARTICLES = frozenset(["the", "a", "an", "your", "their", "its"])
_WORD = re.compile(r"\d+(?:st|nd|rd|th|s)\b|\d+|d[1-4]\b|[^\W\d_]+|[<>!=]=|<>|\*\*|&&|\S")
_PLACES = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "last": "4th"}
_OPS = {
    "PLUS": "+",
    "MINUS": "−",
    "TIMES": "×",
    "DIVIDE": "÷",
    "MOD": "mod",
    "POWER": "^",
    "SUM_OF": "+",
    "PRODUCT_OF": "×",
    "EQUAL": "is equal to",
    "GREATER": "is greater than",
    "LESS": "is less than",
    "AT_LEAST": "is at least",
    "AT_MOST": "is at most",
    "DIVISIBLE": "is divisible by",
}
_EXAMPLES = "Try `how many 7s?`, `is the 1st digit odd?` or `is the sum greater than 20?`."

Claim = Callable[[Term], Term]
"""What is said of a value, waiting for that value."""


def tidy(text: str) -> str:
    text = re.sub(r"\s*([²³])", r"^\1", text)
    text = normalised(text).lower().translate(str.maketrans("−–[]", "--()", "'’`\"“”"))
    if not re.search(r"\b(one of|1 of|among|in)\b", text):
        text = THOUSANDS.sub("", text)
    words = _WORD.findall(text.rstrip("?!. \t\r\n"))
    return " ".join((NUMERALS | _PLURALS).get(word, word) for word in words if word not in _ARTICLES)


@lru_cache(maxsize=256)
def parse_question(text: str) -> Term:
    _check_size(text)
    from lark import UnexpectedInput

    words = tidy(text)
    try:
        question: Term = _parser().parse(words)  # type: ignore[assignment]
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise Unreadable(f"That question stops before it is complete. {_EXAMPLES}") from None
        place = error.pos_in_stream or 0
        word, before = words[place:].split()[0], " ".join(words[:place].split()[-3:])
        where = f"after {excerpt(before)}" if before else "at the start"
        raise Unreadable(f"Dealer cannot read {excerpt(word)} {where} of that question. {_EXAMPLES}") from None
    _check_size(format_question(question))
    return question


def _check_size(text: str) -> None:
    if len(text) > LONGEST_QUESTION:
        raise Illegal(f"That question is too long: written out in full, it can have {LONGEST_QUESTION} characters.")
    if max(accumulate((character in "([") - (character in ")]") for character in text), default=0) > DEEPEST:
        raise Illegal(f"That question is nested too deeply: {DEEPEST} levels is the limit.")


@cache
def _parser() -> "Lark":
    from lark import Lark

    grammar = (files("engines.truth_detector") / "questions.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", transformer=_Builder())


def _integers(text: str) -> list[int]:
    return [int(found.replace(" ", "")) for found in re.findall(r"(?:- )?\d+", text)]


class _Builder:
    """Makes each term as soon as its rule is read, so that a limit stops the reading. The names are the grammar's."""

    def either(self, parts: list[Term]) -> Term:
        return Term("or", tuple(parts))

    def both(self, parts: list[Term]) -> Term:
        return Term("and", tuple(parts))

    def deny(self, parts: list[Term]) -> Term:
        return Term("not", tuple(parts))

    def claim(self, parts: tuple[Term, Claim]) -> Term:
        value, claim = parts
        return claim(value)

    def denied_claim(self, parts: tuple[Term, Claim]) -> Term:
        return self.deny([self.claim(parts)])

    def equal(self, parts: list[Term]) -> Term:
        return Term("is equal to", tuple(parts))

    def unequal(self, parts: list[Term]) -> Term:
        return self.deny([self.equal(parts)])

    def contains(self, tokens: list[str]) -> Term:
        (digit,) = re.findall(r"\d+", tokens[0])
        if len(digit) > 1:
            raise Unreadable(f"`contains` takes one digit, and {excerpt(digit)} is more than one.")
        return Term("contains", numbers=(int(digit),))

    def lacks(self, tokens: list[str]) -> Term:
        return self.deny([self.contains(tokens)])

    def quality(self, tokens: list[str]) -> Claim:
        return lambda value: Term(f"is {tokens[0].split()[0]}", (value,))

    def relation(self, parts: tuple["Token", Term]) -> Claim:
        relation, other = parts
        return lambda value: Term(_OPS[relation.type], (value, other))

    def between(self, ends: list[Term]) -> Claim:
        return lambda value: self.both([Term("is at least", (value, ends[0])), Term("is at most", (value, ends[1]))])

    def one_of(self, tokens: list[str]) -> Claim:
        numbers = tuple(sorted(set(_integers(tokens[0].removeprefix("1 of")))))
        return lambda value: Term("one of", (value,), numbers)

    def arithmetic(self, parts: tuple[Term, "Token", Term]) -> Term:
        left, operator, right = parts
        return Term(_OPS[operator.type], (left, right))

    def pair(self, parts: tuple["Token", Term, Term]) -> Term:
        operator, left, right = parts
        return self.arithmetic((left, operator, right))

    def number(self, tokens: list[str]) -> Term:
        return number(*_integers(tokens[0]))

    def negative(self, tokens: list[str]) -> Term:
        return number(-_integers(tokens[1])[0])

    def figure(self, tokens: list["Token"]) -> Term:
        (token,) = tokens
        digit = "".join(re.findall(r"\d", token))
        if token.type == "POSITION":
            return Term(("1st", "2nd", "3rd", "4th")[int(digit) - 1] if digit else _PLACES[token.split()[0]])
        if token.type == "COUNT":
            return Term(f"{digit}s" if digit else next((k for k in ("odd", "even") if k in token), "distinct"))
        return Term(token.type.lower())
