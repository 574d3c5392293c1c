"""What Dealer needs of a server: no privileged intent, and not Administrator."""

import discord
from discord import app_commands

from engines.core import Illegal
from engines.core.text.english import listing

IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False)
"""`guild_only` is not enough: it says nothing of DMs, so the command tree's default would offer it there."""
NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
FOR_ROOMS = {"manage_channels": "Manage Channels", "manage_roles": "Manage Roles"}
"""Only a season's rooms need these."""
FOR_PRACTICE = {"create_private_threads": "Create Private Threads"}
"""Without it, practice is by DM."""
FOR_GAME_ROOMS = FOR_PRACTICE | {"send_messages_in_threads": "Send Messages in Threads"}
FOR_DENYING = {
    "add_reactions": "Add Reactions",
    "create_public_threads": "Create Public Threads",
    "create_private_threads": "Create Private Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
"""A season's rooms deny these to others, and a bot can deny only what it holds."""
INVITED = NEEDED | FOR_ROOMS | FOR_PRACTICE | FOR_DENYING


def invite_link(application: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(INVITED, True))
    return discord.utils.oauth_url(application, permissions=permissions, scopes=("bot", "applications.commands"))


def missing(granted: discord.Permissions, *, thread: bool = False) -> list[str]:
    unused = "send_messages" if thread else "send_messages_in_threads"
    return [label for name, label in NEEDED.items() if name != unused and not getattr(granted, name)]


def advice(lacking: list[str], channel: int) -> str:
    return (
        f"Dealer needs {listing(lacking)} in <#{channel}>. "
        "A server manager can allow that under Edit Channel → Permissions; then try again."
    )


def time_out(guild: discord.Guild | None) -> str:
    """Says that Dealer is in a time-out, if it is. That takes its permissions away, whatever its roles say."""
    me = guild.me if guild else None
    if not (me and me.timed_out_until and me.is_timed_out()):
        return ""
    until = discord.utils.format_dt(me.timed_out_until)
    return f"Dealer is in a time-out in the server until {until}. A moderator can remove that."


def undeniable(guild: discord.Guild) -> list[str]:
    """Names what some role may do in a room because Dealer cannot deny it."""
    held = guild.me.guild_permissions
    roles = [role.permissions for role in guild.roles if not (role.managed or role.permissions.administrator)]
    lacking = (name for name in FOR_DENYING if not getattr(held, name))
    return [FOR_DENYING[name] for name in lacking if any(getattr(role, name) for role in roles)]


def missing_for_rooms(granted: discord.Permissions) -> list[str]:
    """Names what Dealer lacks for rooms. A bot can give only what it holds, so that includes all a match needs."""
    return [label for name, label in FOR_ROOMS.items() if not getattr(granted, name)] + missing(granted)


def require_for_rooms(granted: discord.Permissions) -> None:
    if lacking := missing_for_rooms(granted):
        raise Illegal(
            f"Dealer needs {listing(lacking)} to keep rooms. "
            "A server manager can give that to Dealer's role under Server Settings → Roles; then try again."
        )
