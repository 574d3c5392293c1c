"""`dealer doctor`: checks a set-up, and says what to do about each fault."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import discord

from bot.base import permissions
from bot.base.clock import DiscordClock
from bot.cli.connecting import NEEDS_INTENT, logged_in
from bot.cli.erasure import left_to_erase
from bot.cli.settings import Settings
from bot.store import upkeep
from engines.core import Refusal
from engines.core.text.english import listing, plural

LEAST_FREE_BYTES = 100_000_000
CLOCK_TOLERANCE = 2000


@dataclass(frozen=True)
class Diagnosis:
    verdict: Literal["ok", "note", "FAULT"]
    subject: str
    detail: str


async def examine(settings: Settings) -> AsyncIterator[Diagnosis]:
    matches: list[tuple[int, int, int]] = []
    for diagnosis in _database(settings.dealer_db, matches):
        yield diagnosis
    clock = DiscordClock()
    try:
        async with logged_in(settings, clock) as client:
            yield Diagnosis("ok", "token", f"logs in as {client.user}")
            flags = client.application_flags
            if settings.dealer_read_chat and not (
                flags.gateway_message_content or flags.gateway_message_content_limited
            ):
                yield Diagnosis("FAULT", "intents", NEEDS_INTENT)
            async for diagnosis in _servers(client):
                yield diagnosis
            for match, server, channel in matches:
                yield await _channel(client, match, server, channel)
    except Refusal as refusal:
        yield Diagnosis("FAULT", "token", str(refusal))
        return
    if abs(clock.offset) <= CLOCK_TOLERANCE:
        yield Diagnosis("ok", "clock", "agrees with Discord's")
    else:
        off = f"{abs(clock.offset) / 1000:.0f} s {'behind' if clock.offset > 0 else 'ahead of'} Discord's"
        yield Diagnosis("note", "clock", f"is {off}. Dealer goes by Discord's, but do switch on time synchronisation.")


def _database(path: Path, matches: list[tuple[int, int, int]]) -> Iterator[Diagnosis]:
    running = False
    try:
        try:
            with upkeep.exclusively(path):
                pass
        except upkeep.InUse:
            running = True
        if not path.exists():
            yield Diagnosis("ok", "database", f"{path} will be made at the first run")
            return
        health = upkeep.examine(path)
    except Refusal as refusal:
        yield Diagnosis("FAULT", "database", str(refusal))
        return
    matches += health.open_matches
    state = f"{len(matches)} open, {plural(health.unsent, 'message')} unsent, {'a' if running else 'no'} Dealer running"
    yield Diagnosis("ok", "database", f"{path} is whole (matches: {state})")
    yield from (Diagnosis("note", "erasure", detail) for detail in left_to_erase(path))
    if not health.writable:
        yield Diagnosis("FAULT", "database", "this user may not write to it, or to its folder")
    if health.free_bytes < LEAST_FREE_BYTES:
        yield Diagnosis("FAULT", "disk", f"only {health.free_bytes // 1_000_000} MB are free. Make room.")


async def _servers(client: discord.Client) -> AsyncIterator[Diagnosis]:
    link, last = permissions.invite_link(client.application_id or 0), 0
    while page := await client.http.get_guilds(200, after=last or None, with_counts=False):
        for server in page:
            granted = discord.Permissions(int(str(server.get("permissions", 0))))
            lacking = {*permissions.missing(granted), *permissions.missing(granted, thread=True)}
            if lacking and not granted.administrator:
                yield Diagnosis(
                    "FAULT", "permissions", f"{server['name']} lacks {listing(sorted(lacking))}. Open {link}"
                )
            elif (lacking := {*permissions.missing_for_rooms(granted)}) and not granted.administrator:
                needs = listing(sorted(lacking))
                yield Diagnosis("note", "permissions", f"{server['name']} needs {needs} for `/room`. Open {link}")
            else:
                yield Diagnosis("ok", "permissions", server["name"])
        last = int(page[-1]["id"])
        if len(page) < 200:
            break
    if not last:
        yield Diagnosis("note", "permissions", f"the bot is in no server yet. Open {link}")


async def _channel(client: discord.Client, match: int, server: int, id: int) -> Diagnosis:
    subject = f"match {match}"
    try:
        guild = await client.fetch_guild(server)
        me, channel = await guild.fetch_member(client.user.id if client.user else 0), await guild.fetch_channel(id)
        thread = isinstance(channel, discord.Thread)
        room = await guild.fetch_channel(channel.parent_id) if isinstance(channel, discord.Thread) else channel
    except (discord.Forbidden, discord.NotFound):
        return Diagnosis(
            "FAULT", subject, f"its channel is gone or hidden. A host can `/host link purpose:table match:{match}`."
        )
    if lacking := permissions.missing(room.permissions_for(me), thread=thread):
        return Diagnosis("FAULT", subject, f"#{channel.name} lacks {listing(lacking)}. Allow that under Edit Channel.")
    return Diagnosis("ok", subject, f"can post in #{channel.name}")
