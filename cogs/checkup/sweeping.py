"""Removes what check-ups have made, whether they ended or were cut short, and nothing else."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot.base.clock import snowflake_at, stamp_of
from bot.base.network import NETWORK_ERRORS
from bot.client import Dealer
from bot.rooms.channels import REASON, Channels
from bot.rooms.names import signature
from bot.store import Transaction
from bot.store.checkups import Sample
from bot.store.rooms import Room

PATIENCE = 30
"""Seconds for one check, or for one removal."""
LONGEST_CHECKUP = 15 * 60_000
"""Whatever was made later than this after a check-up began is not its work."""


def as_room(sample: Sample) -> Room:
    """A sample as the code that makes a season's rooms takes it."""
    assert sample.kind != "message"
    return Room(0, "submissions" if sample.kind == "room" else sample.kind, mark=sample.mark)


async def sweep(bot: Dealer, guild: discord.Guild, running: int | None = None) -> list[Exception]:
    """Returns why anything could not be removed. That stays on record for the next sweep.

    So does what the check-up `running` asked for in vain: Discord may yet act on a request that it has not answered.
    """
    errors: list[Exception] = []
    for sample in await bot.database.read(lambda store: store.samples.of(guild.id)):
        try:
            async with asyncio.timeout(PATIENCE):
                settled = await (_remove_message if sample.kind == "message" else _remove_thing)(bot, guild, sample)
        except NETWORK_ERRORS as error:
            errors.append(error)
        else:
            if settled and (sample.snowflake or sample.since != running):
                await bot.database.write(partial(forget, sample))
    return errors


def forget(sample: Sample, store: Transaction) -> None:
    store.samples.forget(sample)


def _too_late(sample: Sample) -> int:
    return snowflake_at(stamp_of(sample.since) + LONGEST_CHECKUP)


async def _remove_message(bot: Dealer, guild: discord.Guild, sample: Sample) -> bool:
    """False if the message may be there unseen: without Read Message History, Discord shows a channel as empty."""
    channel = bot.get_partial_messageable(sample.channel or 0)
    with suppress(discord.NotFound):
        if sample.snowflake:
            await channel.get_partial_message(sample.snowflake).delete()
            return True
        span = channel.history(limit=None, after=discord.Object(sample.since), before=discord.Object(_too_late(sample)))
        async for message in span:
            ours = message.author == bot.user and message.interaction_metadata is None
            if ours and message.content.endswith(signature(sample.mark)):
                await message.delete()
                return True
        known = guild.get_channel_or_thread(channel.id)
        return known is None or known.permissions_for(guild.me).read_message_history
    return True


async def _remove_thing(bot: Dealer, guild: discord.Guild, sample: Sample) -> bool:
    """False if a channel may be there unseen: Discord lists only those that Dealer can view."""
    marked = [thing.id for thing in (await Channels.survey(bot, guild)).marked(as_room(sample))]
    # discord.py may have repeated the request, which leaves an older twin. A copy made by hand is younger.
    own = sample.snowflake or min([*marked, _too_late(sample)])
    for id in {id for id in marked if id <= own} | ({own} if sample.snowflake else set()):
        # Discord deletes a room's threads with it, but the rehearsal's simulator does not.
        for thread in [thread for thread in guild.threads if thread.parent_id == id]:
            with suppress(discord.Forbidden, discord.NotFound):
                await thread.delete()
        with suppress(discord.NotFound):
            if sample.kind == "role":
                await bot.http.delete_role(guild.id, id, reason=REASON)
            else:
                await bot.http.delete_channel(id, reason=REASON)
    return bool(sample.snowflake or marked) or guild.me.guild_permissions.view_channel
