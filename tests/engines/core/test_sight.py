import pytest

from engines.core import Deadline
from engines.core.players import Sight


@pytest.mark.parametrize(("clock", "pause"), [(None, 3), (20, 3), (5, 2.5), (1, 0.5)])
def test_a_pause_for_thought_takes_at_most_half_of_the_clock(clock, pause):
    sight = Sight(0, None, 0, Deadline(phase="Turn", kind="turn", seconds=clock), (), "normal")
    assert sight.in_time(3) == pause
