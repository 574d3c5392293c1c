"""Makes the terms that phrases mean. A function returns None where the words would make no sense."""

from collections.abc import Iterable
from functools import reduce
from itertools import combinations, pairwise

from engines.truth_detector.questions import BLANK, PLACES, Term, about, number

Group = tuple[Term, ...]
"""Values that are spoken of together, such as "the last two digits"."""

DIGITS: Group = tuple(map(Term, PLACES))
PASSWORD, DISTINCT, COPIES = Term("password"), Term("distinct"), Term("copies")
EQUAL, GREATER, LESS, AT_LEAST, AT_MOST = (
    f"is {words}" for words in ("equal to", "greater than", "less than", "at least", "at most")
)
DIVISIBLE, UNEQUAL = "is divisible by", "is not equal to"


def term(op: str, *parts: Term | int) -> Term:
    if op == UNEQUAL:
        return deny(term(EQUAL, *parts))
    return Term(op, tuple([number(part) if isinstance(part, int) else part for part in parts]))


def being(relation: str, other: Term | int) -> Term:
    return term(relation, BLANK, other)


def deny(claim: Term) -> Term:
    return Term("not", (claim,))


def chain(op: str, parts: Iterable[Term]) -> Term:
    return reduce(lambda left, right: Term(op, (left, right)), parts)


def one_of(numbers: Iterable[int]) -> Term:
    return Term("one of", (BLANK,), tuple(sorted(set(numbers))))


def between(low: Term | int, high: Term | int, *, ends: bool = True) -> Term:
    """Two numbers may come in either order."""
    first, second = (number(end) if isinstance(end, int) else end for end in (low, high))
    if first.op == second.op == "number" and first.numbers > second.numbers:
        first, second = second, first
    return term("and", being(AT_LEAST if ends else GREATER, first), being(AT_MOST if ends else LESS, second))


ANY, NONE, ALL = being(AT_LEAST, 1), being(EQUAL, 0), being(EQUAL, Term("all"))
"""Amounts, which are claims about a count."""
REPEATS, ALL_DIFFERENT = term(LESS, DISTINCT, 4), term(EQUAL, DISTINCT, 4)


def that_many(count: int) -> list[Term]:
    """Three 7s may or may not be "two 7s", so a bare number has both meanings."""
    return [being(EQUAL, count), being(AT_LEAST, count)] if 0 < count < 4 else [being(EQUAL, count)]


def _sole_digit(quality: Term) -> int | None:
    if quality.op == EQUAL and quality.parts[0] == BLANK and quality.parts[1].op == "number":
        (value,) = quality.parts[1].numbers
        return value if 0 <= value <= 9 else None
    return None


def count(quality: Term, group: Group = DIGITS) -> Term | None:
    """How many of a group's digits have a quality."""
    if not quality.quality or len(group) < 2 or not set(group) <= set(DIGITS):
        return None
    if set(group) != set(DIGITS):
        return Term("how many", (quality,), tuple(map(DIGITS.index, group)))
    if quality.op in ("is odd", "is even"):
        return Term(quality.claim)
    digit = _sole_digit(quality)
    return Term("how many", (quality,)) if digit is None else Term(f"{digit}s")


def so_many(amount: Term, quality: Term, group: Group = DIGITS) -> Term | None:
    """That an amount of a group have a quality."""
    if amount not in (ANY, NONE, ALL):
        counted = count(quality, group)
        return counted and about(amount, counted)
    if group != DIGITS or not quality.quality:
        each = [about(quality, member) for member in group]
        return chain("or" if amount == ANY else "and", map(deny, each) if amount == NONE else each)
    if amount == ALL:
        return Term("every", (quality,))
    digit = _sole_digit(quality)
    some = Term("any", (quality,)) if digit is None else Term("contains", numbers=(digit,))
    return some if amount == ANY else deny(some)


def gathered(op: str, group: Group) -> Term:
    """A group's sum or product."""
    return Term("sum" if op == "+" else "product") if group == DIGITS else chain(op, group)


def as_number(group: Group) -> Term | None:
    """Digits read in a row, as 4 and 2 are 42."""
    if group == DIGITS:
        return PASSWORD
    if not set(group) <= set(DIGITS):
        return None
    return chain(
        "+", [*(term("×", digit, 10 ** (len(group) - 1 - at)) for at, digit in enumerate(group[:-1])), group[-1]]
    )


def spelled(group: Group, figures: str) -> Term | None:
    """That a group's digits are these, in this order."""
    if len(figures) != len(group) or len(group) < 2:
        return None
    return chain("and", (term(EQUAL, digit, int(figure)) for digit, figure in zip(group, figures, strict=True)))


def in_turn(relation: str, group: Group = DIGITS, joiner: str = "and") -> Term:
    """That each of a group stands so to the next."""
    if (relation, group, joiner) == (EQUAL, DIGITS, "and"):
        return term(EQUAL, DISTINCT, 1)
    return chain(joiner, (term(relation, left, right) for left, right in pairwise(group)))


def all_different(group: Group) -> Term:
    return ALL_DIFFERENT if group == DIGITS else chain("and", (term(UNEQUAL, *two) for two in combinations(group, 2)))


def some_alike(group: Group) -> Term:
    return REPEATS if group == DIGITS else chain("or", (term(EQUAL, *two) for two in combinations(group, 2)))


def others(group: Group) -> Group:
    """The digits outside a group, or none if it is not made of places."""
    return tuple(digit for digit in DIGITS if digit not in group) if set(group) <= set(DIGITS) else ()
