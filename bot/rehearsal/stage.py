"""A server of made-up members, with a lobby ready to start and a running clock."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.catalogue import installed_panels, panel_or_script
from bot.client import Dealer
from bot.rehearsal.simulated import LivePage, SimulatedDiscord
from engines.core import GameInfo, Refusal
from engines.core.options import format_duration
from engines.core.seating import usual_table

HOST = "Hana"
MEMBERS = ("Ann", "Bob", "Cho", "Dev", "Eve", "Fay", "Gus", "민수")
PARENT_PLAYERS = 4
"""Two would go straight to the final."""
TICK = 0.25
WELCOME = (
    "**This is a rehearsal:** the real Dealer, on a simulated server with made-up members.\n"
    "1. You are **Hana**, the host. Press **Host: start** below, or first **Host: tools** to change the options "
    "or give seats to computers.\n"
    "2. Become a player with **Viewing as**, at the top, and use the buttons. Type `/` for the commands.\n"
    "3. **Viewing as** also lists that member's DMs, threads and other channels, once there is something in them.\n\n"
    "`/games` lists the games, and `/practice` plays one against computers."
)


async def rehearse(game: str | None, port: int, ready: Callable[[str], None]) -> None:
    async with AsyncExitStack() as stack:
        panel = panel_or_script(game) if game else next(iter(installed_panels().values()))
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="dealer-")))
        bot = Dealer(folder / "rehearsal.db", extra_games=[panel], shard_count=1)
        env = SimulatedDiscord(bot, check_errors=False, settle_timeout=60)
        env.begin_at(datetime.now(UTC))
        env.backend.bot_user.name = "Dealer"
        await env.start()
        stack.push_async_callback(bot.database.close)
        stack.push_async_callback(env.shutdown)
        stack.enter_context(env.time_context())
        channel, people = await _set_scene(env, panel.game.info)
        try:
            preview = env.preview(channel, viewers=people, layout="channel", port=port)
            page = LivePage(preview)
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"The rehearsal cannot be served: {error}. Try another --port.") from None
        ready(preview.url)
        await _keep_time(env, bot, channel, page)


async def _set_scene(env: SimulatedDiscord, info: GameInfo) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    server = env.create_guild("Rehearsal")
    channel = server.create_text_channel("main-match")
    manager = server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    host = server.add_member(env.create_user(HOST.lower(), global_name=HOST), roles=[manager])
    members = [
        server.add_member(env.create_user(name.lower() if name.isascii() else "minsu", global_name=name))
        for name in MEMBERS
    ]
    await env.settle()
    await server.create_webhook(channel, "Rehearsal").send(WELCOME)
    replies = [await host.slash(channel, "match create", game=info.id, pace="live")]
    ranked = info.roles[0]
    players = PARENT_PLAYERS if info.is_parent else max(ranked.least, min(2, ranked.most))
    for seat in usual_table(info, players):
        owner = {} if seat.of is None else {"of": members[seat.of]}
        replies.append(await host.slash(channel, "match add", player=members[seat.number], role=seat.role, **owner))
    for reply in replies:
        if reply.response:
            env.backend.delete_message(channel.id, reply.response.id)
    return channel, [host, *members]


async def _keep_time(env: SimulatedDiscord, bot: Dealer, channel: simcord.ChannelHandle, page: LivePage) -> None:
    """Runs the clock, with a countdown in the channel's topic since the page does not tick Discord's."""
    last, shown = time.monotonic(), ("", 0)
    while not page.closed:
        await asyncio.sleep(TICK)
        elapsed, last = time.monotonic() - last, time.monotonic()
        with suppress(TimeoutError):
            await env.tick(elapsed)
        due = await bot.database.read(lambda store: store.deadlines.earliest())
        topic = (
            "No clock is running." if due is None else f"⏳ {format_duration(max(0, due - bot.clock.now()) // 1000)}"
        )
        if shown != (latest := (topic, len(env.http_requests))) and not page.closed:
            shown = latest
            env.set_topic(channel, topic)
            page.publish()
