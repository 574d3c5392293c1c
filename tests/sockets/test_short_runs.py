"""Short, seeded forms of the long runs in `tests/bench`."""

import asyncio

from tests.bench.crashes import crash_run
from tests.bench.faults import SCENARIOS, fault_run

GAME = "tactical-yutnori"


async def test_nothing_is_lost_or_doubled_by_sigkill_and_a_broken_store_is_caught():
    (faults, figures), (broken, _) = await asyncio.gather(
        crash_run(4, seed=1, games=[GAME, "winning-streak"]),
        crash_run(2, seed=1, games=[GAME] * 2, broken="forget-attempts"),
    )
    assert faults == [] and sum(figures["kills"].values()) == 4 and figures["phases closed"]
    assert any("doubled" in fault for fault in broken)


async def test_every_fault_is_survived():
    places = asyncio.Semaphore(6)

    async def run(name):
        async with places:
            return name, (await fault_run(name, 1, [GAME], most=7))[0]

    names = SCENARIOS.keys() - {"none"}
    assert dict(await asyncio.gather(*map(run, sorted(names)))) == {name: [] for name in names}
