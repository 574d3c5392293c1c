"""Erases the data of a server that removed Dealer long ago. Any doubt keeps it."""

from functools import partial

import discord

from bot.base.network import NETWORK_ERRORS
from bot.matches.service import MatchService
from bot.store import Transaction, erasure
from engines.core.options import DAY

KEPT_DAYS = 30
LONGEST_GAP = DAY * 1000
"""A longer time between two checks is not counted, since it may be a jump of the clock."""
NOT_A_MEMBER = (10004, 50001)
"""Discord's codes for an unknown server, and for one that the bot has no access to."""


async def note_membership(client: discord.Client, service: MatchService, servers: list[int]) -> None:
    await service.database.write(lambda store: store.memberships.set_seen(client.application_id or 0, servers))


async def erase_departed_servers(client: discord.Client, service: MatchService) -> None:
    """The gateway's list of servers only says which to ask Discord about: it lacks those of a shard that is down."""

    def count(server: int, now: int, store: Transaction) -> None:
        if store.memberships.count_gone(server, now, LONGEST_GAP) >= KEPT_DAYS * DAY * 1000:
            erasure.erase_server(store, server)

    await note_membership(client, service, [guild.id for guild in client.guilds])
    for server in await service.database.read(lambda store: store.memberships.of(client.application_id or 0)):
        if client.get_guild(server):
            continue
        try:
            await client.http.get_guild(server, with_counts=False)
        except NETWORK_ERRORS as error:
            if getattr(error, "code", 0) in NOT_A_MEMBER and not client.get_guild(server):
                await service.database.write(partial(count, server, service.clock.now()))
        else:
            await note_membership(client, service, [server])
