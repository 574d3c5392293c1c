"""The ways in which a request to Discord fails."""

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, UNKNOWN_MEMBER = 10003, 10007


def describe(error: BaseException) -> str:
    """Words an error for the log. An aiohttp error's own text can hold an address with an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
