"""Whether Dealer can post where somebody asks it to, and what to say if not."""

import discord
from discord import app_commands

from bot.base import permissions
from engines.core import Illegal
from engines.core.options import format_duration
from engines.core.scripts import MOST_ROOMS

Place = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread
MOST_THREADS = 1000


class PlaceOption(app_commands.Transformer):
    """A command's channel, as its id. discord.py's own options fail on a thread that is not in its cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = ("text", "news", "voice", "stage_voice", "news_thread", "private_thread", "public_thread")
        return [discord.ChannelType[name] for name in names]

    async def transform(self, interaction: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


async def fetch_place(client: discord.Client, id: int) -> Place:
    """Asks Discord, since the cache has no archived thread and is told nothing true of a hidden channel."""
    try:
        channel = await client.fetch_channel(id)
    except discord.Forbidden:
        raise Illegal(
            f"Dealer cannot see <#{id}>. If that is a private thread, mention <@{client.application_id}> in it; "
            "otherwise allow Dealer View Channel under Edit Channel → Permissions. Then try again."
        ) from None
    except discord.NotFound:
        raise Illegal(f"<#{id}> has been deleted.") from None
    if not isinstance(channel, Place):
        raise Illegal(f"<#{id}> takes no messages of its own. Choose a channel, a thread or one of a forum's posts.")
    return channel


def require_posting(channel: object, id: int, granted: discord.Permissions) -> None:
    thread = isinstance(channel, discord.Thread)
    lacking = permissions.missing(granted, thread=thread)
    lacking += ["Connect"] * (isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not granted.connect)
    if lacking:
        where = channel.parent_id if isinstance(channel, discord.Thread) else id
        raise Illegal(permissions.time_out(getattr(channel, "guild", None)) or permissions.advice(lacking, where))
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        raise Illegal(f"<#{id}> is locked, so Dealer cannot post there. A moderator can unlock it.")


async def require_posting_here(interaction: discord.Interaction) -> None:
    channel, id = interaction.channel, interaction.channel_id or 0
    require_posting(channel, id, interaction.app_permissions)
    if isinstance(channel, discord.Thread) and channel.is_private():
        # Commands come from a private thread that Dealer is not in, with the permissions of its channel.
        await fetch_place(interaction.client, id)


def require_space_for_rooms(interaction: discord.Interaction) -> None:
    """A game's rooms are private threads of its channel, or of the channel that its thread is in."""
    channel, guild = interaction.channel, interaction.guild
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel) or parent.is_news():
        raise Illegal("This game's rooms are private threads, so it needs an ordinary text channel.")
    granted = interaction.app_permissions
    if lacking := [label for name, label in permissions.FOR_GAME_ROOMS.items() if not getattr(granted, name)]:
        raise Illegal(f"This game has private rooms. {permissions.advice(lacking, parent.id)}")
    if guild and len(guild.threads) + MOST_ROOMS > MOST_THREADS:
        raise Illegal(
            f"This game may need {MOST_ROOMS} private threads, and the server has {len(guild.threads):,} of the "
            f"{MOST_THREADS:,} that Discord lets be active. Close some first."
        )


def slow_mode(channel: object) -> str:
    """A warning for a channel in slow mode, which holds back people and not bots."""
    if not (delay := getattr(channel, "slowmode_delay", 0)):
        return ""
    return (
        f"⚠ Slow mode lets each person write there only once in {format_duration(delay)}, which can cost a typed move. "
        "Buttons and DMs are not held back."
    )
