"""The walk in full: every input at every moment of each tour, from every place.

python -m tests.bench.walk [--quick] [common | GAME]...
"""

import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.table import Table
from tests.walk.tours import GAMES, walking


async def walk(name, *, thorough):
    with TemporaryDirectory() as folder:
        table, began = Table(Path(folder) / "dealer.db"), time.process_time()
        await table.open()
        try:
            async with walking(table, thorough=thorough) as tour:
                await (tour.common() if name == "common" else tour.game(name))
        finally:
            await table.close()
    sent, faults, spent = tour.judge.sent, tour.judge.faults, time.process_time() - began
    print(f"{name}: {sent:,} inputs from the wrong people, {len(faults)} faults, {spent:.1f} s of CPU")
    faults += [f"{owed} never worked: {refusals}" for owed, refusals in tour.unproven.items()]
    print(*(f"  {fault}\n" for fault in faults), sep="", end="", flush=True)
    return faults


async def main(arguments):
    tours = [name for name in arguments if name[0] != "-"] or ["common", *GAMES]
    return any([await walk(name, thorough="--quick" not in arguments) for name in tours])


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:])))
