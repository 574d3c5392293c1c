"""Logging in to Discord, or to a stand-in for it on this machine."""

import gc
import logging
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.base.clock import DiscordClock
from bot.cli.service import looked_after
from bot.cli.settings import Settings, wrong_token
from bot.client import Dealer
from bot.delivery.pace import Pace
from bot.delivery.tracing import tracer
from bot.store import StoreUnavailable
from bot.store.upkeep import exclusively, require_whole
from engines.core import Refusal

logger = logging.getLogger(__name__)
AUTHENTICATION_FAILED = 4004
SWITCH_INTERVAL = 0.0005
"""Seconds. The writer gives up the interpreter at every statement, and by default waits 5 ms to get it back."""
NEEDS_INTENT = (
    "DEALER_READ_CHAT needs the Message Content Intent. Switch that on under Bot at "
    "https://discord.com/developers/applications, or unset DEALER_READ_CHAT."
)
NEEDS_CERTIFICATES = (
    "On a Mac, run `Install Certificates.command` in Python's folder under Applications. "
    "Elsewhere, check this machine's date, and any antivirus or proxy that inspects HTTPS."
)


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
        raise Refusal(NEEDS_INTENT) from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise wrong_token() from None
        raise Refusal(f"Discord closed the connection for good, with code {closed.code}.") from None
    except StoreUnavailable as error:
        raise Refusal(f"The database cannot be written: {error}.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "no reason given")
        raise Refusal(f"Python does not trust Discord's certificate ({reason}). {NEEDS_CERTIFICATES}") from None
    except discord.DiscordServerError as error:
        raise Refusal(f"Discord is failing, with status {error.status}. Try again in a few minutes.") from None
    except discord.HTTPException as error:
        what = "Dealer's slash commands" if error.response.url.path.endswith("/commands") else "a request"
        raise Refusal(f"Discord refused {what}: {error}") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise Refusal(
            f"Discord cannot be reached ({type(error).__name__}). Check the network, and try again."
        ) from None


@asynccontextmanager
async def logged_in(settings: Settings, clock: DiscordClock | None = None) -> AsyncIterator[discord.Client]:
    """A client for a few requests. It opens no gateway connection and no database."""
    token = settings.token
    aim(settings)
    async with discord.Client(
        intents=discord.Intents(guilds=True), http_trace=tracer(clock or DiscordClock(), Pace())
    ) as client:
        with explained():
            await client.login(token)
            yield client


def _metrics(bot: Dealer, port: int | None) -> AbstractAsyncContextManager[None]:
    if port is None:
        return nullcontext()
    from bot.cli.metrics import serving

    return serving(bot, port)


async def run(settings: Settings) -> None:
    token = settings.token
    aim(settings)
    with exclusively(settings.dealer_db), explained():
        logger.info("The database is %s", settings.dealer_db)
        require_whole(settings.dealer_db)
        try:
            async with Dealer(settings.dealer_db, read_chat=settings.dealer_read_chat, limits=settings.limits) as bot:
                # Small collections stay within a millisecond or two, and whole ones are minutes apart.
                gc.set_threshold(1000, 5, 200)
                sys.setswitchinterval(SWITCH_INTERVAL)
                async with _metrics(bot, settings.dealer_metrics_port), looked_after(settings, bot.is_hosting):
                    await bot.login(token)
                    # What has been loaded lives for good, so collections need not look through it.
                    gc.freeze()
                    await bot.connect()
        finally:
            logger.info("Dealer has stopped")
