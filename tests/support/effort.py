"""How hard the tests try.

Plain `pytest` leaves out those marked `slow`, which CI runs too. Both try few seeds, and
`python -m tests.bench.engines` runs the same tests with many.
"""

import os
from dataclasses import dataclass
from itertools import islice

import pytest

from engines.core.conformance import Trial
from engines.scripted.game import GAMES

VARIABLE = "DEALER_LONG_TESTS"
LONG = bool(os.environ.get(VARIABLE))
_LIKE_THE_OTHERS = {game.info.id for game in GAMES} - {"black-and-white", "dilemma-of-kong"}


def each_game(ids, *, slow=_LIKE_THE_OTHERS):
    """Parameters for a test of machinery that games share. Scripts share all of it, so two stand for the rest."""
    return [pytest.param(id, marks=[pytest.mark.xdist_group(id), *[pytest.mark.slow] * (id in slow)]) for id in ids]


def few_games(ids):
    """As `each_game`, for a test that is too long to run quickly on more than one engine and one script."""
    return each_game(ids, slow=set(ids) - {"tactical-yutnori", "black-and-white"})


def effort(quick, long):
    return long if LONG else quick


@dataclass(frozen=True)
class Variant(Trial):
    """A game under other options. Its usual ones are tried at every table, so here the suite plays only one."""

    table: int = 0
    """0 is the smallest, 1 the usual and 2 the largest."""

    def records(self):
        return super().records() if LONG else islice(super().records(), self.table, self.table + 1)
