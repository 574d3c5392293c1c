"""Short, seeded forms of the long runs in `tests/bench`."""

import asyncio
import sys

from tests.bench.crashes import crash_run
from tests.bench.faults import fault_run

GAME = "tactical-yutnori"


async def test_nothing_is_lost_or_doubled_by_sigkill_and_a_broken_store_is_caught():
    (faults, figures), (broken, _) = await asyncio.gather(
        crash_run(4, seed=1, games=[GAME, "winning-streak"]),
        crash_run(2, seed=1, games=[GAME] * 2, broken="forget-attempts"),
    )
    assert faults == [] and sum(figures["kills"].values()) == 4 and figures["phases closed"]
    assert any("doubled" in fault for fault in broken)


async def test_each_family_of_fault_is_survived():
    async def run(name):
        return name, (await fault_run(name, 1, [GAME], most=4))[0]

    names = ["resets", "lost-session", "deleted-channel", "clock-ahead", "429s"]
    # Only Linux lets one process limit the size of another's files.
    names += ["full-disk"] * (sys.platform == "linux")
    assert dict(await asyncio.gather(*map(run, names))) == {name: [] for name in names}
