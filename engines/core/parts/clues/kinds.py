"""Every kind of clue, and random true ones."""

from collections.abc import Sequence

from engines.core.dice import Dice
from engines.core.parts.clues.about_field import (
    Alphabetical,
    GroupParity,
    GroupWithin,
    Matching,
    NearOwnNumber,
    NumbersRun,
    NumbersSum,
    Scattered,
    StretchHas,
)
from engines.core.parts.clues.about_horses import (
    Apart,
    At,
    Beats,
    BeatsBy,
    Between,
    InBottom,
    InOrder,
    InTop,
    NotAt,
    Parity,
    PlacesSum,
)
from engines.core.parts.clues.clue import Clue, Order
from engines.core.parts.clues.lineup import Lineup

HORSE_KINDS: tuple[type[Clue], ...] = (
    *(At, NotAt, InTop, InBottom, Parity),
    *(Beats, BeatsBy, Apart, Between, InOrder, PlacesSum),
)
FIELD_KINDS: tuple[type[Clue], ...] = (
    *(NumbersSum, Matching, NearOwnNumber, NumbersRun, Alphabetical),
    *(StretchHas, GroupWithin, GroupParity, Scattered),
)
KINDS = HORSE_KINDS + FIELD_KINDS


def true_clue(order: Order, lineup: Lineup, dice: Dice, kinds: Sequence[type[Clue]] = KINDS) -> Clue:
    """A random clue that holds. List a kind twice to draw it twice as often.

    Some orders have no clue of some field kinds, so include a kind from `HORSE_KINDS`.
    """
    while (clue := dice.choice(kinds).draw(order, lineup, dice)) is None:
        pass
    return clue
