"""What a question is made of, its limits, and how it is printed. What is printed can be read again."""

from dataclasses import dataclass, field
from math import prod
from typing import Literal

from engines.core import Illegal
from engines.core.text.english import listing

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
"""What the menus offer to measure of a password, each with its words and its highest value."""
EVERY_FIGURE = FIGURES | {
    "2nd largest": ("the 2nd largest digit (repeats count)", 9),
    "2nd smallest": ("the 2nd smallest digit (repeats count)", 9),
    "copies": ("the count of the commonest digit", 4),
}
PLACES = ("1st", "2nd", "3rd", "4th")

ARITHMETIC = ("+", "−", "×", "÷", "mod", "^")
RELATIONS = ("equal to", "greater than", "less than", "at least", "at most", "divisible by")
PROPERTIES = ("odd", "even", "prime")
SERIES = ("is prime", "is a perfect square", "is a perfect cube", "is a power of 2", "is a Fibonacci number")
OVER_DIGITS = ("how many", "total", "every", "any")
"""These try their one part, a claim about `BLANK`, on each digit. `numbers` has the places, unless it is all four."""

Kind = Literal["number", "yes or no"]
_NUMBERS = frozenset(["number", "blank", "difference", "how many", "total", *EVERY_FIGURE, *ARITHMETIC])


@dataclass(frozen=True, slots=True)
class Term:
    """A question or a part of one. A term that breaks a limit cannot be made.

    `op` is "number", a figure, an operator, "difference", a relation or a property with "is" before it, "one of",
    "contains", one of `OVER_DIGITS`, "and", "or" or "not".
    """

    op: str
    parts: tuple["Term", ...] = ()
    numbers: tuple[int, ...] = ()
    size: int = field(init=False, compare=False, repr=False)
    """The columns of 10,000 values that it takes to work out."""
    depth: int = field(init=False, compare=False, repr=False)
    bound: int = field(init=False, compare=False, repr=False)
    """No password takes the value further from 0 than this. It is known before anything is worked out."""

    def __post_init__(self) -> None:
        size = sum([part.size for part in self.parts]) * (len(PLACES) if self.op in OVER_DIGITS else 1)
        object.__setattr__(self, "size", 1 + size)
        object.__setattr__(self, "depth", 1 + max([part.depth for part in self.parts], default=0))
        if self.size > MOST_PARTS:
            raise Illegal(f"That question is too big: it can have {MOST_PARTS} values and operations at most.")
        if self.depth > DEEPEST:
            raise Illegal(f"That question is nested too deeply: {DEEPEST} levels is the limit.")
        object.__setattr__(self, "bound", self._bound())
        if self.bound > LARGEST:
            raise Illegal(f"That question could reach a number over {LARGEST:,}, which is too large.")
        if self.op in SERIES and self.parts[0].bound > LARGEST_PRIME:
            raise Illegal(
                f"`{self.claim}` works on values up to {LARGEST_PRIME:,}, and `{self.parts[0]}` could be more."
            )

    @property
    def kind(self) -> Kind:
        return "number" if self.op in _NUMBERS else "yes or no"

    def _bound(self) -> int:
        bounds = [part.bound for part in self.parts]
        match self.op:
            case "+" | "−" | "difference":
                return sum(bounds)
            case "how many" | "total":
                return 4 if self.op == "how many" else 36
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
        return EVERY_FIGURE[self.op][1] if self.op in EVERY_FIGURE else max(map(abs, self.numbers), default=1)

    def __str__(self) -> str:
        if self.op == "number":
            return str(self.numbers[0]).replace("-", "−")
        if self.op in EVERY_FIGURE:
            return EVERY_FIGURE[self.op][0]
        if self.op == "contains":
            return f"the password contains {self.held}"
        if self.op == "difference":
            return f"the difference between {self.parts[0].bracketed} and {self.parts[1].bracketed}"
        if self.op in ("how many", "total"):
            return f"the {'sum' if self.op == 'total' else 'number'} of {self.among} that are {self.parts[0].quality}"
        if self.op in ("every", "any"):
            return f"{'every' if self.op == 'every' else 'some'} digit is {self.parts[0].quality}"
        if self.op == "not":
            (denied,) = self.parts
            if denied.op == "contains":
                return f"the password does not contain {denied.held}"
            if denied.op == "any":
                return f"no digit is {denied.parts[0].quality}"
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
        return f"({self})" if self.op in (*ARITHMETIC, "difference", "how many", "total", "and", "or") else str(self)

    @property
    def claim(self) -> str:
        """What follows "is" in a simple yes-or-no question."""
        if self.op == "one of":
            return f"one of ({', '.join(map(str, self.numbers))})".replace("-", "−")
        return " ".join([self.op[3:], *map(str, self.parts[1:])]) if self.op.startswith("is ") else ""

    @property
    def quality(self) -> str:
        """What a claim about `BLANK` says of it, or "" if that takes more than "is …"."""
        if self.op not in ("and", "or", "not"):
            return self.claim if self.parts[:1] == (BLANK,) else ""
        said = [part.quality for part in self.parts]
        return "" if "" in said else f"not {said[0]}" if self.op == "not" else f"({said[0]} {self.op} {said[1]})"

    @property
    def held(self) -> str:
        return "the sequence " * (len(self.numbers) > 1) + "".join(map(str, self.numbers))

    @property
    def among(self) -> str:
        return f"the {listing(PLACES[place] for place in self.numbers)} digits" if self.numbers else "digits"


BLANK = Term("blank")
"""The subject of a claim that has yet to be given one."""


def about(claim: Term, subject: Term) -> Term:
    """A claim about `BLANK`, made of a subject."""
    if claim.op == "blank":
        return subject
    if claim.op in OVER_DIGITS or not claim.parts:
        return claim
    return Term(claim.op, tuple([about(part, subject) for part in claim.parts]), claim.numbers)


def number(value: int) -> Term:
    return Term("number", numbers=(value,))


def format_question(question: Term) -> str:
    if question.op == "contains":
        return f"Does the password contain {question.held}?"
    if question.op in ("every", "any"):
        return f"Is {question.op} digit {question.parts[0].quality}?"
    if question.op == "how many":
        return f"How many {'of ' * bool(question.numbers)}{question.among} are {question.parts[0].quality}?"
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
