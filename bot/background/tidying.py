"""Drops what has outlived its use, in transactions so small that no move waits long behind one."""

from functools import partial

from bot.base.limits import TIDY_DAYS
from bot.matches.service import MatchService
from bot.sandbox import sandbox
from bot.store import Transaction
from engines.core.options import DAY

AT_ONCE = 500


async def tidy(service: MatchService) -> None:
    database, before = service.database, service.clock.now() - TIDY_DAYS * DAY * 1000

    def tidy_match(match: int, store: Transaction) -> None:
        store.tidying.tidy(match)

    for match in await database.read(lambda store: store.tidying.untidy(before), long=True):
        await database.write(partial(tidy_match, match), unhurried=True)
    while await database.write(lambda store: store.tidying.tidy_loose(before, AT_ONCE), unhurried=True):
        pass
    if sandbox.cache_info().currsize:
        sandbox().drop_old_dumps()
