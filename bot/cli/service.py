"""What an unattended bot needs: spaced starts, a sign of life, and daily backups."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.base.tasks import Tasks
from bot.cli.settings import Settings
from bot.store.upkeep import rotate_backups
from engines.core import Refusal

logger = logging.getLogger(__name__)
PULSE = 5
"""Seconds between two signs of life."""
SILENCE = 30
"""Seconds without one, after which the bot counts as unhealthy."""
LOOK_FOR_BACKUP = 600
"""Seconds between two looks at the date. A timer of a whole day would stand still while a laptop sleeps."""


def _mark(database: Path, name: str) -> Path:
    """An empty file beside the database, of which only the time matters."""
    return Path(f"{database.resolve()}.{name}")


def _age(mark: Path) -> float:
    try:
        return abs(time.time() - mark.stat().st_mtime)
    except OSError:
        return float("inf")


async def space_starts(database: Path, gap: int) -> None:
    """Waits until `gap` seconds after the last start, since Discord resets a token after 1,000 logins in a day."""
    if not gap:
        return
    mark = _mark(database, "started")
    if (wait := gap - _age(mark)) > 0:
        logger.warning("Dealer was started less than %d s ago, so it waits %.0f s before it logs in", gap, wait)
        await asyncio.sleep(wait)
    try:
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    except OSError as error:
        raise Refusal(f"{mark} cannot be written: {error.strerror}.") from None


def is_healthy(database: Path) -> bool:
    return _age(_mark(database, "alive")) < SILENCE


@asynccontextmanager
async def looked_after(settings: Settings, hosting: Callable[[], bool]) -> AsyncIterator[None]:
    """Makes the daily backups, and gives signs of life whenever `hosting()`. The caller holds the database's lock."""
    tasks, alive = Tasks(), _mark(settings.dealer_db, "alive")
    tasks.spawn(_pulse(alive, hosting))
    tasks.spawn(_back_up_daily(settings))
    try:
        yield
    finally:
        await tasks.stop()
        with suppress(OSError):
            alive.unlink()


async def _pulse(alive: Path, hosting: Callable[[], bool]) -> None:
    while True:
        well = hosting()
        with suppress(OSError):
            await asyncio.to_thread(alive.touch if well else alive.unlink)
        await asyncio.sleep(PULSE if well else 1)


async def _back_up_daily(settings: Settings) -> None:
    while True:
        today = datetime.now(UTC).date()
        try:
            if made := await asyncio.to_thread(rotate_backups, settings.dealer_db, today, make=settings.dealer_backups):
                logger.info("Today's backup is %s", made)
        except (Refusal, OSError) as error:
            logger.error("The daily backup failed, and will be tried again: %s", error)
        await asyncio.sleep(LOOK_FOR_BACKUP)
