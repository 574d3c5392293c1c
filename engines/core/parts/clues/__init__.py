"""The clue language: statements about the order in which some numbered horses finish.

>>> lineup = Lineup(3, ("Hay Fever", "Glue Dodger", "Sir Cumference"))
>>> clue = parse_clue("hay beats 3 by 2", lineup)
>>> print(clue)
Horse 1 beats Horse 3 by exactly 2 places.
>>> clue.holds((1, 2, 3)), clue.holds((1, 3, 2))
(True, False)
>>> solve([clue], lineup.size)
[(1, 2, 3)]

A clue's sentence parses back to the same clue, so a state or an event stores the sentence. `KINDS` are those that
can be drawn, and `grammar` reads many more. A game adds a kind of its own by subclassing `Clue`; `holds` and `__str__`
are all that it must have.
"""

from engines.core.parts.clues.clue import Clue, Order
from engines.core.parts.clues.kinds import FIELD_KINDS, HORSE_KINDS, KINDS, true_clue
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.parser import parse_clue
from engines.core.parts.clues.solver import TooHard, solve

__all__ = [
    "FIELD_KINDS",
    "HORSE_KINDS",
    "KINDS",
    "Clue",
    "Lineup",
    "Order",
    "TooHard",
    "parse_clue",
    "solve",
    "true_clue",
]
