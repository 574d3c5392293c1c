"""From ten faces to a value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from engines.open_pass.cards import MINUS, OPERATORS, OVER, PLUS, TIMES


@dataclass(frozen=True)
class Term:
    sign: str
    factors: tuple[str, ...]
    """Numbers, with × or ÷ between them."""

    @property
    def _steps(self) -> list[tuple[str, int]]:
        return list(zip(self.factors[1::2], map(int, self.factors[2::2]), strict=True))

    @property
    def divides_by_zero(self) -> bool:
        return (OVER, 0) in self._steps

    @property
    def size(self) -> Fraction:
        if self.divides_by_zero:
            return Fraction(0)
        size = Fraction(self.factors[0])
        for operator, number in self._steps:
            size = size * number if operator == TIMES else size / number
        return size


@dataclass(frozen=True)
class Working:
    kept: tuple[int, ...]
    """The slots whose cards count, from 0 at the left."""
    expression: tuple[str, ...]
    terms: tuple[Term, ...]

    @property
    def value(self) -> Fraction:
        return sum((-term.size if term.sign == MINUS else term.size for term in self.terms), Fraction(0))


def work_out(faces: Sequence[str]) -> Working:
    """Keeps the leftmost of each run, drops an operator at the right end, and puts a 0 before one at the left end."""
    is_operator = [face in OPERATORS for face in faces]
    kept = [slot for slot in range(len(faces)) if slot == 0 or is_operator[slot] != is_operator[slot - 1]]
    if kept and is_operator[kept[-1]]:
        kept.pop()
    expression = [faces[slot] for slot in kept]
    if kept and is_operator[0]:
        expression.insert(0, "0")
    return Working(tuple(kept), tuple(expression), tuple(_terms(expression)))


def _terms(expression: Sequence[str]) -> Iterator[Term]:
    sign, start = PLUS, 0
    for at, face in enumerate(expression):
        if face in (PLUS, MINUS):
            yield Term(sign, tuple(expression[start:at]))
            sign, start = face, at + 1
    if expression:
        yield Term(sign, tuple(expression[start:]))
