"""Choosing a race's hints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import islice
from operator import and_
from statistics import median_low

from engines.core import Content, Dice
from engines.core.parts.clues import HORSE_KINDS, Clue, Lineup, true_clue
from engines.core.parts.clues.about_field import GroupParity, GroupWithin, NumbersSum
from engines.scamming_horse_race.orders import EVERY_ORDER, Orders, fitting, in_top_two, top_pairs
from engines.scamming_horse_race.race import HORSES, Race
from engines.scamming_horse_race.running import running_hints

PAID_HINTS, SETTLING_TABLE = 3, 4
KINDS: tuple[type[Clue], ...] = (*HORSE_KINDS, NumbersSum, GroupWithin, GroupParity)
DEALT_WORTH, PAID_WORTH = Fraction(11, 10), 2
"""How many times likelier a hint must make the true top pair."""
TIGHTEST_DEALT = EVERY_ORDER.bit_count() // 8
"""A dealt hint leaves at least this many orders, so that a paid one can do better."""
CHOOSIEST = 40


class Programme(Content):
    """A race whose horses have names, and its hints."""

    race: Race
    dealt: tuple[str, ...]
    paid: tuple[str, ...]


@dataclass(frozen=True)
class Hint:
    sentence: str
    orders: Orders
    left: int
    worth: Fraction


def make_programme(race: Race, players: int, dice: Dice) -> Programme:
    race = race.but(names=race.names or Lineup.draw(len(HORSES), dice).names)
    running = running_hints(race, (players - 2) // 3, dice)
    dealt = None
    while dealt is None:
        source = Source(race, dice)
        dealt = _deal(source, players - len(running), settle=players >= SETTLING_TABLE)
    paid = _price(source, dealt)
    programme = Programme(
        race=race,
        dealt=tuple(dice.shuffled([*running, *(hint.sentence for hint in dealt)])),
        paid=tuple(hint.sentence for hint in paid),
    )
    return _with_own_hints(programme, dice) if race.hints else programme


def _with_own_hints(made: Programme, dice: Dice) -> Programme:
    """A host's hints go first. Dealer's make up the numbers, with any that repeat one of the host's last."""
    own = made.race.hints
    said = {hint.reading or hint.text for hint in own}

    def mixed(dealers: Sequence[str], *, paid: bool) -> list[str]:
        hosts = [hint.text for hint in own if hint.paid == paid]
        return [*hosts, *sorted(dealers, key=said.__contains__)][: len(dealers)]

    dealt = dice.shuffled(mixed(made.dealt, paid=False))
    return made.but(dealt=tuple(dealt), paid=tuple(mixed(made.paid, paid=True)))


class Source:
    """True hints that help, that differ in what they mean, and that do not settle the top two alone."""

    def __init__(self, race: Race, dice: Dice) -> None:
        self.dice = dice
        self.order = race.order
        self.rivals = EVERY_ORDER & ~top_pairs()[frozenset(self.order[:2])]
        """The orders with another top pair."""
        self._lineup = Lineup(len(HORSES), race.names)
        self._found: list[Hint] = []

    def __iter__(self) -> Iterator[Hint]:
        yield from tuple(self._found)
        while True:
            clue = true_clue(self.order, self._lineup, self.dice, KINDS)
            orders = fitting(clue)
            if orders and orders & self.rivals and all(orders != hint.orders for hint in self._found):
                left = orders.bit_count()
                worth = Fraction((orders & ~self.rivals).bit_count() * len(top_pairs()), left)
                if worth >= DEALT_WORTH:
                    self._found.append(Hint(str(clue), orders, left, worth))
                    yield self._found[-1]


def _deal(source: Source, count: int, *, settle: bool) -> list[Hint] | None:
    """Begins with any hints, and is choosier each time that they fail to settle the top two."""

    def is_fair(hint: Hint) -> bool:
        return hint.left >= TIGHTEST_DEALT and all(hint.orders & ~in_top_two(horse) for horse in source.order[:2])

    fair = filter(is_fair, source)
    pool = list(islice(fair, count))
    for choices in range(1, CHOOSIEST):
        dealt = _choose(pool, count, choices, source)
        if not settle or not reduce(and_, (hint.orders for hint in dealt), source.rivals):
            return dealt
        pool.append(next(fair))
    return None


def _choose(hints: Sequence[Hint], count: int, choices: int, source: Source) -> list[Hint]:
    left, rivals, dealt = list(hints), source.rivals, []
    for _ in range(count):
        best = min(source.dice.sample(left, choices), key=lambda hint: (hint.orders & rivals).bit_count())
        left.remove(best)
        dealt.append(best)
        rivals &= best.orders
    return dealt


def _price(source: Source, dealt: Sequence[Hint]) -> list[Hint]:
    """Each rules out more orders than both the median and the mean of the dealt hints."""
    left = [hint.left for hint in dealt]
    typical = min(median_low(left), sum(left) // len(left))
    better = (hint for hint in source if hint.left < typical and hint.worth >= PAID_WORTH and hint not in dealt)
    return list(islice(better, PAID_HINTS))
