"""Dealer's hand on HTTP requests as they leave, and on the answers before discord.py passes them on."""

import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.base.clock import DiscordClock, milliseconds
from bot.delivery.pace import Pace

_COUNTED = re.compile(r"/api/v\d+/(?!interactions/|webhooks/)")
"""Answers to interactions are exempt from the limit on requests."""
on_held_answer: ContextVar[Callable[[int], object] | None] = ContextVar("on_held_answer", default=None)
"""Called, with the time of asking, when this task's request succeeds and uses up a rate limit.

discord.py then sleeps until the limit resets before it returns, while people are already reading the message.
"""


def tracer(clock: DiscordClock, pace: Pace) -> aiohttp.TraceConfig:
    async def asked(_: object, context: SimpleNamespace, begun: aiohttp.TraceRequestStartParams) -> None:
        if _COUNTED.match(begun.url.path):
            await pace.turn()
        context.asked = clock.local()

    async def answered(_: object, context: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
        headers = ended.response.headers
        if ended.response.status == 429 and headers.get("X-RateLimit-Scope") == "global":
            pace.refused()
        if not clock.has_stamps and "/api/" in ended.url.path and "Date" in headers:
            with suppress(ValueError):
                clock.dated(milliseconds(parsedate_to_datetime(headers["Date"])), context.asked)
        if (tell := on_held_answer.get()) and ended.response.ok and headers.get("X-RateLimit-Remaining") == "0":
            tell(context.asked + clock.offset)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(asked)
    trace.on_request_end.append(answered)
    return trace
