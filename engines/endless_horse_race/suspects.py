"""Solving from posted clues, of which one may be a fake and some may be in words that Dealer cannot read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from engines.core import Refusal
from engines.core.parts.clues import Lineup, TooHard, parse_clue
from engines.core.parts.clues.grid import blank
from engines.core.parts.clues.solver import EFFORT, Rule, search

Finish = tuple[int, ...]


@dataclass(frozen=True)
class Theory:
    """A finish that is the only one to fit, if this rule is the fake."""

    fake: Rule
    order: Finish


def read_rule(text: str, lineup: Lineup) -> Rule | None:
    """Looking for names is most of the work of reading, and few clues have any, so it first tries without."""
    for horses in (Lineup(lineup.size), lineup):
        with suppress(Refusal):
            return Rule(parse_clue(text, horses), lineup.size)
    return None


def fitting(rules: Sequence[Rule], size: int, effort: int = EFFORT) -> list[Finish] | None:
    """Up to two orders that fit. None if the work ran out first."""
    try:
        return list(islice(search(blank(size), rules, size, effort), 2))
    except TooHard:
        return None


def theories(rules: Sequence[Rule], size: int) -> tuple[list[Theory], bool]:
    """Leaves out each rule in turn, as the real clues fit exactly one order. Also says if every search was finished."""
    found = {rule: fitting(_without(rule, rules), size, EFFORT // len(rules)) for rule in rules}
    fitted = [Theory(rule, orders[0]) for rule, orders in found.items() if orders and len(orders) == 1]
    return fitted, None not in found.values()


def clash(fake: Rule, real: Sequence[Rule], size: int) -> tuple[list[Rule], bool]:
    """Real rules that cannot all hold together with a false one. Also says if none of them can be spared."""
    needed, finished = list(real), True
    for rule in real:
        orders = fitting([fake, *_without(rule, needed)], size, EFFORT // len(real))
        finished &= orders is not None
        if orders == []:
            needed.remove(rule)
    return needed, finished


def _without(rule: Rule, rules: Sequence[Rule]) -> list[Rule]:
    return [other for other in rules if other is not rule]
