"""The suite tries few seeds, and `python -m tests.bench.engines` runs the same tests with many."""

import os
from dataclasses import dataclass
from itertools import islice

from engines.core.conformance import Trial

VARIABLE = "DEALER_LONG_TESTS"
LONG = bool(os.environ.get(VARIABLE))


def effort(quick, long):
    return long if LONG else quick


@dataclass(frozen=True)
class Variant(Trial):
    """A game under other options. Its usual ones are tried at every table, so here the suite plays only one."""

    table: int = 0
    """0 is the smallest, 1 the usual and 2 the largest."""

    def records(self):
        return super().records() if LONG else islice(super().records(), self.table, self.table + 1)
