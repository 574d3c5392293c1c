"""The sixteen tiles, and what can be made from them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, permutations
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
def ways(length: int, *, root: bool) -> Mapping[int, Sequence[tuple[str, ...]]]:
    """Every row of so many different tiles that makes a natural number, by that number."""
    found: dict[int, list[tuple[str, ...]]] = {}
    for first, *numbers in permutations(NUMBERS, length // 2 + 1):
        for signs in permutations(operators(root=root), length // 2):
            backs = (first, *chain.from_iterable(zip(signs, numbers, strict=True)))
            if (made := value(backs)) and made > 0 and made.denominator == 1:
                found.setdefault(int(made), []).append(backs)
    return found


def targets(*, root: bool) -> tuple[int, ...]:
    """The natural numbers that two different number tiles and one operator can make."""
    return tuple(sorted(ways(3, root=root)))
