"""A race, which is fixed before anybody bets."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from engines.core import Content, Dice, Fact

HORSES = range(1, 9)
ROUNDS, TRACK, LONGEST_MOVE = 12, 20, 3

Moves = tuple[int, ...]


def pulled_up(moves: Iterable[int]) -> Moves:
    """A move for each round, with 0 for those after the horse has finished."""
    kept: list[int] = []
    for move in moves:
        kept.append(move if sum(kept) < TRACK else 0)
    return (*kept, *[0] * (ROUNDS - len(kept)))


def finishing_round(moves: Moves) -> int | None:
    return next((round for round, space in enumerate(accumulate(moves), start=1) if space >= TRACK), None)


def merit(moves: Moves) -> tuple[int, int]:
    """Horses rank by the round that they finish in, then by distance. Lower is better."""
    return finishing_round(moves) or ROUNDS + 1, -sum(moves)


class OwnHint(Fact):
    """A hint that a host wrote."""

    text: str
    paid: bool = False
    reading: str = ""
    """The clue that Dealer read it as, and found true. Empty if Dealer could not read it."""


class Race(Content):
    moves: tuple[Moves, ...]
    """Horse 1's first."""
    names: tuple[str, ...] = ()
    hints: tuple[OwnHint, ...] = ()

    def spaces(self, round: int) -> tuple[int, ...]:
        """Where each horse stands after that round."""
        return tuple(sum(moves[:round]) for moves in self.moves)

    def leaders(self, round: int) -> list[int]:
        spaces = self.spaces(round)
        return [horse for horse in HORSES if spaces[horse - 1] == max(spaces)]

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(sorted(HORSES, key=lambda horse: merit(self.moves[horse - 1])))

    @property
    def decided_in(self) -> int | None:
        """The round in which the second horse finishes."""
        return finishing_round(self.moves[self.order[1] - 1])


_FAST, _STEADY, _SLOW = (1, 2, 2, 3, 3), (0, 1, 1, 2, 2, 2, 3, 3), (0, 0, 1, 1, 2, 3)
STYLES = ((_FAST, _SLOW), (_FAST, _SLOW), (_SLOW, _FAST), (_STEADY, _STEADY), (_STEADY, _STEADY))
"""The moves that a horse draws from in the first half, and in the second."""
EARLY, EARLIEST_FINISH = 4, 10


def make_race(dice: Dice) -> Race:
    """In three races of four, whoever leads early is out of the top two. The fourth keeps that from being a rule."""
    leaders_fade = dice.chance(3, 4)
    while True:
        race = Race(moves=tuple(dice.shuffled(_field(dice))))
        if race.decided_in and set(race.leaders(EARLY)).isdisjoint(race.order[:2]) == leaders_fade:
            return race


def _field(dice: Dice) -> Sequence[Moves]:
    field: dict[tuple[int, int], Moves] = {}
    while len(field) < len(HORSES):
        moves = pulled_up(dice.choice(half) for half in dice.choice(STYLES) for _ in range(ROUNDS // 2))
        if merit(moves)[0] >= EARLIEST_FINISH:
            field.setdefault(merit(moves), moves)
    return list(field.values())
