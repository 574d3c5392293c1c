"""The sixteen tiles, and what can be made from them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import isqrt

LETTERS = "ABCDEFGHIJKLMNOP"
NUMBERS = tuple(map(str, range(1, 13)))
PLUS, MINUS, TIMES, DIVIDE, ROOT = "+−×÷√"


def operators(*, root: bool) -> tuple[str, ...]:
    return (PLUS, ROOT if root else MINUS, TIMES, DIVIDE)


def well_formed(backs: Sequence[str]) -> bool:
    """Numbers and operators by turns, starting and ending with a number."""
    return len(backs) % 2 == 1 and all((back in NUMBERS) == (place % 2 == 0) for place, back in enumerate(backs))


def value(backs: Sequence[str]) -> Fraction | None:
    """What the tiles make, exactly. None if they are of the wrong kinds, or make an irrational number."""
    if not well_formed(backs):
        return None
    if ROOT in backs:
        squares = [int(back) for back in backs[::2]]
        whole = all(isqrt(square) ** 2 == square for square in squares)
        return Fraction(sum(map(isqrt, squares))) if whole else None
    terms = [Fraction(int(backs[0]))]
    for operator, number in zip(backs[1::2], map(int, backs[2::2]), strict=True):
        if operator == TIMES:
            terms[-1] *= number
        elif operator == DIVIDE:
            terms[-1] /= number
        else:
            terms.append(Fraction(number if operator == PLUS else -number))
    return sum(terms, Fraction())


@cache
def targets(*, root: bool) -> tuple[int, ...]:
    """The natural numbers that two different number tiles and one operator can make."""
    made = {value((a, operator, b)) for a, b in permutations(NUMBERS, 2) for operator in operators(root=root)}
    return tuple(sorted(int(number) for number in made if number and number > 0 and number.denominator == 1))
