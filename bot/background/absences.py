"""Parks the matches of a server that has removed Dealer or has an outage, until it is back."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.background.recovery import Recovery
from bot.matches.service import MatchService
from bot.store import StoreUnavailable


class Absences:
    def __init__(self, service: MatchService, recovery: Recovery) -> None:
        self._service, self._database, self._recovery = service, service.database, recovery

    async def load(self) -> None:
        self._service.absent = set(await self._database.read(lambda store: store.directory.absences()))

    async def review(self, guilds: Iterable[discord.Guild]) -> None:
        """Catches up with what happened while Dealer was offline. Discord lists a server with an outage too."""
        listed = {guild.id: guild for guild in guilds}
        for server in await self._database.read(lambda store: store.matches.servers()):
            if server not in listed or listed[server].unavailable:
                await self.park(server, removed=server not in listed)

    async def park(self, server: int, *, removed: bool) -> None:
        self._service.absent.add(server)
        now = self._service.clock.now()
        with suppress(StoreUnavailable):
            await self._database.write(lambda store: store.directory.set_absent(server, now, removed=removed))

    async def unpark(self, server: int) -> None:
        if server in self._service.absent:
            self._service.absent.remove(server)
            await self._database.write(lambda store: store.directory.set_present(server))
            await self._recovery.go_on_in(server)
