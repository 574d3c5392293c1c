"""Where Discord offers a command."""

from discord import app_commands

IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False)
"""`guild_only` is not enough: it says nothing of DMs, so the command tree's default would offer it there."""
