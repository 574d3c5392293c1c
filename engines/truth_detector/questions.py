"""What a question is made of, its limits, and how it is printed. What is printed can be read again."""

from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal

from engines.core import Illegal, Unreadable

MOST_PARTS, DEEPEST = 40, 12
LARGEST = 10**9
LARGEST_PRIME = 100_000

FIGURES = {
    "1st": ("the 1st digit", 9),
    "2nd": ("the 2nd digit", 9),
    "3rd": ("the 3rd digit", 9),
    "4th": ("the 4th digit", 9),
    "password": ("the password", 9999),
    "sum": ("the sum of the digits", 36),
    "product": ("the product of the digits", 9**4),
    "largest": ("the largest digit", 9),
    "smallest": ("the smallest digit", 9),
    **{kind: (f"the number of {kind} digits", 4) for kind in ("odd", "even", "distinct")},
    **{f"{digit}s": (f"the number of {digit}s", 4) for digit in range(10)},
}
"""What can be measured of a password, each with its words and its highest value."""

ARITHMETIC = ("+", "−", "×", "÷", "mod", "^")
RELATIONS = ("equal to", "greater than", "less than", "at least", "at most", "divisible by")
PROPERTIES = ("odd", "even", "prime")

Kind = Literal["number", "yes or no"]


@dataclass(frozen=True)
class Term:
    """A question or a part of one. `op` is "number", a figure, an operator, a relation or a property with "is" before
    it, "one of", "contains", "and", "or" or "not". A term that breaks a limit cannot be made.
    """

    op: str
    parts: tuple["Term", ...] = ()
    numbers: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        wanted = "yes or no" if self.op in ("and", "or", "not") else "number"
        for part in self.parts:
            if part.kind != wanted:
                hint = " For a choice of values, write `is one of 1, 2, 3`." if self.op == "or" else ""
                raise Unreadable(f"`{self.op}` needs a {wanted}, and `{part}` is a {part.kind}.{hint}")
        if self.size > MOST_PARTS:
            raise Illegal(f"That question is too big: it can have {MOST_PARTS} values and operations at most.")
        if self.depth > DEEPEST:
            raise Illegal(f"That question is nested too deeply: {DEEPEST} levels is the limit.")
        if self.bound > LARGEST:
            raise Illegal(f"That question could reach a number over {LARGEST:,}, which is too large.")
        if self.op == "is prime" and self.parts[0].bound > LARGEST_PRIME:
            raise Illegal(f"`prime` works on values up to {LARGEST_PRIME:,}, and `{self.parts[0]}` could be more.")

    @property
    def kind(self) -> Kind:
        return "number" if self.op == "number" or self.op in FIGURES or self.op in ARITHMETIC else "yes or no"

    @cached_property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    @cached_property
    def bound(self) -> int:
        """No password takes the value further from 0 than this. It is known before anything is worked out."""
        bounds = [part.bound for part in self.parts]
        match self.op:
            case "+" | "−":
                return sum(bounds)
            case "×":
                return prod(bounds)
            case "÷":
                return bounds[0]
            case "mod":
                return bounds[1]
            case "^":
                power = self.parts[1]
                if power.op != "number" or not 0 <= power.numbers[0] <= 9:
                    raise Illegal("That could be too large: a power must be a plain number from 0 to 9.")
                return max(1, pow(bounds[0], power.numbers[0]))
        return FIGURES[self.op][1] if self.op in FIGURES else max(map(abs, self.numbers), default=1)

    def __str__(self) -> str:
        if self.op == "number":
            return str(self.numbers[0]).replace("-", "−")
        if self.op in FIGURES:
            return FIGURES[self.op][0]
        if self.op == "contains":
            return f"the password contains {self.numbers[0]}"
        if self.op == "not":
            (denied,) = self.parts
            if denied.op == "contains":
                return f"the password does not contain {denied.numbers[0]}"
            return f"{denied.parts[0]} is not {denied.claim}" if denied.claim else f"not ({denied})"
        if self.claim:
            return f"{self.parts[0]} is {self.claim}"
        left, right = self.parts
        # Brackets are left out only where nobody could be in doubt.
        chained = left.op == self.op and self.op in ("+", "×", "and", "or")
        text = f"{left if chained else left.bracketed} {self.op} {right.bracketed}"
        return f"{text} rounded down" if self.op == "÷" else text

    @property
    def bracketed(self) -> str:
        return f"({self})" if self.op in (*ARITHMETIC, "and", "or") else str(self)

    @property
    def claim(self) -> str:
        """What follows "is" in a simple yes-or-no question."""
        if self.op == "one of":
            return f"one of ({', '.join(map(str, self.numbers))})".replace("-", "−")
        return " ".join([self.op[3:], *map(str, self.parts[1:])]) if self.op.startswith("is ") else ""


def number(value: int) -> Term:
    return Term("number", numbers=(value,))


def format_question(question: Term) -> str:
    if question.op == "contains":
        return f"Does the password contain {question.numbers[0]}?"
    if question.claim:
        return f"Is {question.parts[0]} {question.claim}?"
    if question.kind == "yes or no":
        return f"Is it true that {question}?"
    counted = str(question).removeprefix("the number of ")
    return (
        f"How many {counted} are there?"
        if question.op in FIGURES and counted != str(question)
        else f"What is {question}?"
    )
