import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.mixed.machine import Mixed
from tests.mixed.relapses import RELAPSES

QUICK = settings(
    max_examples=8, stateful_step_count=25, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
SHORTEST = {
    "extension": lambda mixed: (mixed.deadline(when="+2h"), mixed.pause_for(seconds=1)),
    "garnets": lambda mixed: (mixed.trade(pick=0, other=0, amount=10, pass_on=True), mixed.cancel()),
    "stats": lambda mixed: (mixed.play_on(inputs=2000), mixed.undo(season=True, latest=False)),
}


def test_every_promise_holds_after_every_step():
    run_state_machine_as_test(Mixed, settings=QUICK)


def play(steps):
    mixed = Mixed()
    try:
        mixed.begin(game="open-pass", season=True, pace="live", host_plays=False, closed_dms=False, salt=10)
        steps(mixed)
    finally:
        mixed.teardown()


@pytest.mark.parametrize("name", RELAPSES)
def test_a_fault_that_is_put_back_breaks_a_promise(name):
    relapse, words = RELAPSES[name]
    play(SHORTEST[name])
    with relapse, pytest.raises(AssertionError, match=words):
        play(SHORTEST[name])
