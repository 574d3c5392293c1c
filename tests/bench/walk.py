"""The walk in full: the common commands in every game too, and each input by every role from every place.

python -m tests.bench.walk [--quick] [common | GAME]...
python -m tests.bench.walk --broken

`--quick` is the suite's form. `--broken` takes away one guard at a time, and that form must notice each.
"""

import asyncio
import logging
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.kit import Post
from bot.matches.match import Match
from bot.matches.rights import Rights
from engines.core import Watcher
from tests.support.table import Table, repeatable_seeds
from tests.walk.tours import GAMES, walking


def _as_the_host_sees_it(match, viewer, scene=Match.scene):
    return scene(match, viewer if isinstance(viewer, int) else Watcher.HOST)


def _anybodys_messages(match, place):
    match.rights.require_seat()
    return Post(
        " ".join(str(told.event) for line in match.store.history.lines(match.id) for told in line.events)[-1500:]
    )


BREAKS = {
    "anyone is a host": ("custom", patch.object(Rights, "require_host", lambda rights: None)),
    "a playing host referees": (
        "custom",
        patch.object(Rights, "require_referee", lambda rights, _: rights.require_host()),
    ),
    "anyone has the first seat": (
        "monorail",
        patch.object(Rights, "require_seat", lambda rights: rights._match.seat or 0),
    ),
    "anyone reaches any match": ("winning-streak", patch("bot.matches.service.require_reach", lambda *_: None)),
    "a spectator has the host's view": ("genius-board", patch.object(Match, "scene", _as_the_host_sees_it)),
    "earlier messages are anybody's": ("truth-detector", patch("bot.matches.playing.earlier", _anybodys_messages)),
}


async def walk(name, *, thorough):
    """The dice are the suite's, since some commands can be tried only if a match happens to call for them."""
    with TemporaryDirectory() as folder, patch("secrets.token_hex", repeatable_seeds()):
        table, began = Table(Path(folder) / "dealer.db"), time.process_time()
        await table.open()
        try:
            async with walking(table, thorough=thorough) as tour:
                await (tour.common() if name == "common" else tour.game(name))
        finally:
            await table.close()
    sent, faults, spent = tour.judge.sent, tour.judge.faults, time.process_time() - began
    print(f"{name}: {sent:,} inputs from the wrong people, {len(faults)} faults, {spent:.1f} s of CPU", flush=True)
    return tour


async def check(name, *, thorough):
    tour = await walk(name, thorough=thorough)
    faults = [*tour.judge.faults, *(f"{owed} never worked: {why}" for owed, why in tour.unproven.items())]
    print(*(f"  {fault}\n" for fault in faults), sep="", end="", flush=True)
    return not faults


async def notices(what, name, change):
    with change:
        faults = (await walk(name, thorough=False)).judge.faults
    print(f"  {what}: {faults[0][:160] if faults else 'NOT NOTICED'}")
    return bool(faults)


async def main(arguments):
    if "--broken" in arguments:
        return all([await notices(what, *how) for what, how in BREAKS.items()])
    tours = [name for name in arguments if name != "--quick"] or ["common", *GAMES]
    return all([await check(name, thorough="--quick" not in arguments) for name in tours])


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    sys.exit(not asyncio.run(main(sys.argv[1:])))
