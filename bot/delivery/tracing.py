"""What Dealer reads off Discord's HTTP answers as they arrive, before discord.py hands them over."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.clock import DiscordClock, milliseconds

on_held_answer: ContextVar[Callable[[int], None] | None] = ContextVar("on_held_answer", default=None)
"""Called, with the time of asking, when this task's request succeeds and uses up a rate limit.

discord.py then sleeps until the limit resets before it returns, while people are already reading the message.
"""


def tracer(clock: DiscordClock) -> aiohttp.TraceConfig:
    async def asked(_: object, context: SimpleNamespace, __: aiohttp.TraceRequestStartParams) -> None:
        context.asked = clock.local()

    async def answered(_: object, context: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
        headers = ended.response.headers
        if not clock.has_stamps and "/api/" in ended.url.path and "Date" in headers:
            with suppress(ValueError):
                clock.dated(milliseconds(parsedate_to_datetime(headers["Date"])), context.asked)
        if (tell := on_held_answer.get()) and ended.response.ok and headers.get("X-RateLimit-Remaining") == "0":
            tell(context.asked + clock.offset)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(asked)
    trace.on_request_end.append(answered)
    return trace
