"""Ends the lobbies and practice matches that people have left, which would otherwise hold their channels for ever."""

from contextlib import suppress

import discord

from bot.base.network import NETWORK_ERRORS, UNKNOWN_CHANNEL, UNKNOWN_MEMBER
from bot.matches import lobby
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.store.matches import MatchRow
from engines.core import Refusal
from engines.core.options import DAY

PRACTICE_DAYS, LOBBY_DAYS = 3, 30


async def end_what_was_left(client: discord.Client, service: MatchService) -> None:
    def idle_days(row: MatchRow, last: int) -> float:
        return (service.clock.now() - max(last, row.setup.starts_at or 0)) / 1000 / DAY

    left = await service.database.read(
        lambda store: [
            (row, store.history.last_by_person(row.id) if row.position else row.setup.changed_at)
            for row in store.matches.unattended()
        ],
        long=True,
    )
    for row, last in left:
        days, most = idle_days(row, last), PRACTICE_DAYS if row.position else LOBBY_DAYS
        reason = f"it was left for {most} days" if days >= most else ""
        if days >= 1 and not reason and not row.position:
            reason = await _what_is_gone(client, row)

        def lapse(match: Match, row: MatchRow = row, last: int = last, reason: str = reason) -> None:
            if not last:
                # A lobby of 0.1.0 has no date, so its time counts from now.
                match.setup.changed_at = match.now
            elif (match.row.status, match.setup.changed_at) == (row.status, row.setup.changed_at):
                lobby.cancel(match, reason)

        if reason:
            with suppress(Refusal):
                await service.change(row.id, None, lapse)


async def _what_is_gone(client: discord.Client, row: MatchRow) -> str:
    try:
        await client.http.get_channel(row.channel)
        await client.http.get_member(row.server, row.setup.creator.user)
    except NETWORK_ERRORS as error:
        gone = {UNKNOWN_CHANNEL: "its channel is gone", UNKNOWN_MEMBER: "its host has left the server"}
        return gone.get(getattr(error, "code", 0), "")
    return ""
