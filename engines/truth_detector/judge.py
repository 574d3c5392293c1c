"""Works a question out for all 10,000 passwords at once, a column of values for each of its parts."""

import operator
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import product, repeat
from math import isqrt, prod
from typing import Literal

from engines.core import Illegal
from engines.truth_detector.questions import EVERY_FIGURE, LARGEST_PRIME, OVER_DIGITS, PLACES, SERIES, Term, about

PASSWORDS = 10_000
EVERY_PASSWORD = (1 << PASSWORDS) - 1
"""A set of passwords is a number with a bit for each."""

Verdict = Literal["lie", "truth", "impossible", "evasive"]
Reply = int | float | bool | None
"""A number, a yes or no, or None for a dodge."""

_MEASURES: dict[str, Callable[[tuple[int, ...]], int]] = {
    **{name: operator.itemgetter(place) for place, name in enumerate(PLACES)},
    "password": lambda digits: 1000 * digits[0] + 100 * digits[1] + 10 * digits[2] + digits[3],
    "sum": sum,
    "product": prod,
    "largest": max,
    "smallest": min,
    "2nd largest": lambda digits: sorted(digits)[2],
    "2nd smallest": lambda digits: sorted(digits)[1],
    "copies": lambda digits: max(map(digits.count, digits)),
    "odd": lambda digits: digits[0] % 2 + digits[1] % 2 + digits[2] % 2 + digits[3] % 2,
    "even": lambda digits: 4 - _MEASURES["odd"](digits),
    "distinct": lambda digits: len(set(digits)),
    **{f"{digit}s": operator.methodcaller("count", digit) for digit in range(10)},
}
_OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
    "mod": operator.mod,
    "^": operator.pow,
    "is equal to": operator.eq,
    "is greater than": operator.gt,
    "is less than": operator.lt,
    "is at least": operator.ge,
    "is at most": operator.le,
    "is divisible by": lambda value, divisor: divisor != 0 and value % divisor == 0,
    "is odd": lambda value: value % 2,
    "is even": lambda value: 1 - value % 2,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
}
_GATHERED: dict[str, Callable[[tuple[int, ...]], int]] = {"how many": sum, "total": sum, "every": all, "any": any}


@cache
def _written() -> Sequence[str]:
    return [f"{password:04}" for password in range(PASSWORDS)]


@cache
def _figure(name: str) -> Sequence[int]:
    return array("h", map(_MEASURES[name], product(range(10), repeat=4)))


def _primes() -> frozenset[int]:
    sieve = bytearray([0, 0]) + bytearray([1]) * (LARGEST_PRIME - 1)
    for factor in range(2, isqrt(LARGEST_PRIME) + 1):
        if sieve[factor]:
            sieve[factor * factor :: factor] = bytes(len(range(factor * factor, len(sieve), factor)))
    return frozenset(value for value, prime in enumerate(sieve) if prime)


@cache
def _series() -> dict[str, frozenset[int]]:
    roots, fibonacci = range(isqrt(LARGEST_PRIME) + 1), [0, 1]
    while fibonacci[-1] < LARGEST_PRIME:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    squares, cubes, powers = (n**2 for n in roots), (s * n**3 for n in roots for s in (1, -1)), (2**n for n in roots)
    return dict(zip(SERIES, map(frozenset, (_primes(), squares, cubes, powers, fibonacci)), strict=True))


def warm_up() -> None:
    _series()
    _written()
    for name in EVERY_FIGURE:
        _figure(name)


def _column(term: Term) -> Iterable[int]:
    if term.op == "number":
        return repeat(term.numbers[0], PASSWORDS)
    if term.op in EVERY_FIGURE:
        return _figure(term.op)
    if term.op == "contains" and len(term.numbers) > 1:
        return map(operator.contains, _written(), repeat("".join(map(str, term.numbers))))
    if term.op == "contains":
        return map(bool, _figure(f"{term.numbers[0]}s"))
    if term.op == "one of" or term.op in SERIES:
        members = _series()[term.op] if term.op in SERIES else frozenset(term.numbers)
        return map(members.__contains__, _column(term.parts[0]))
    if term.op == "difference":
        return map(abs, map(operator.sub, *map(_column, term.parts)))
    if term.op in OVER_DIGITS:
        places = [PLACES[place] for place in term.numbers] or PLACES
        columns = [_column(about(term.parts[0], Term(place))) for place in places]
        if term.op == "total":
            columns = [map(operator.mul, fits, _figure(place)) for fits, place in zip(columns, places, strict=True)]
        return map(_GATHERED[term.op], zip(*columns, strict=True))
    return map(_OPERATIONS[term.op], *map(_column, term.parts))


@lru_cache(maxsize=256)
def truths(question: Term) -> Sequence[int]:
    """The true answer for each password from 0000 to 9999. Yes is 1 and no is 0."""
    try:
        answers = list(_column(question))
    except ZeroDivisionError:
        raise Illegal("For some passwords that question would divide by 0.") from None
    try:
        return array("B", bytes(answers))
    except ValueError:
        return array("i", answers)


def is_settled(question: Term) -> bool:
    """Whether every password gives the same answer."""
    answers = truths(question)
    return answers[1:] == answers[:-1]


def check_worth_asking(question: Term) -> None:
    if is_settled(question):
        answers = truths(question)
        only = answers[0] if question.kind == "number" else "yes" if answers[0] else "no"
        raise Illegal(f"For every password the answer to that is {only}, so no lie is possible.")


def verdict(question: Term, password: str, reply: Reply) -> Verdict:
    if reply is None:
        return "evasive"
    answers = truths(question)
    if isinstance(reply, bool) != (question.kind == "yes or no") or reply not in answers:
        return "impossible"
    return "truth" if reply == answers[int(password)] else "lie"


@lru_cache(maxsize=512)
def passwords_where(question: Term, answer: int) -> int:
    """The set of passwords for which this is the true answer."""
    flags = bytes(map(operator.eq, truths(question), repeat(answer)))
    return int(flags[::-1].translate(bytes.maketrans(b"\0\1", b"01")), 2)
