"""Logging in to Discord, or to a stand-in for it on this machine."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import Dealer
from bot.settings import Settings, wrong_token
from engines.core import Refusal


def aim(settings: Settings) -> None:
    if url := settings.dealer_discord_url:
        Route.BASE = f"{url}/api/v10"
        discord.Asset.BASE = url
        # Without this, a reconnect would go to the real gateway.
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise wrong_token() from None
    except discord.PrivilegedIntentsRequired:
        raise Refusal(
            "DEALER_READ_CHAT needs the Message Content Intent. Switch that on under Bot at "
            "https://discord.com/developers/applications, or unset DEALER_READ_CHAT."
        ) from None
    except (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound) as error:
        raise Refusal(
            f"Discord cannot be reached ({type(error).__name__}). Check the network, and try again."
        ) from None


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """A client for a few requests. It opens no gateway connection and no database."""
    token = settings.token
    aim(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explained():
            await client.login(token)
            yield client


async def run(settings: Settings) -> None:
    token = settings.token
    aim(settings)
    async with Dealer(settings.dealer_db, read_chat=settings.dealer_read_chat) as bot:
        with explained():
            await bot.start(token)
