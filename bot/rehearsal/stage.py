"""A server of made-up members, with its first message and a running clock."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.catalogue import panel_or_script
from bot.client import Dealer
from bot.delivery import wire
from bot.rehearsal import guide
from bot.rehearsal.page import LivePage
from bot.rehearsal.simulated import SimulatedDiscord
from bot.store import Transaction
from engines.core import GameInfo, Refusal
from engines.core.running import log
from engines.core.seating import usual_table

HOST = "Hana"
MEMBERS = ("Ann", "Bob", "Cho", "Dev", "Eve", "Fay", "Gus", "민수")
TICK = 0.25


async def rehearse(game: str | None, port: int, ready: Callable[[str], None]) -> None:
    """Serves the page until it is closed. It opens on the game's lobby, or with no game on a choice."""
    async with AsyncExitStack() as stack:
        panel = panel_or_script(game) if game else None
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="dealer-")))
        bot = Dealer(folder / "rehearsal.db", extra_games=[panel] if panel else [], shard_count=1)
        env = SimulatedDiscord(bot, check_errors=False, settle_timeout=60)
        env.begin_at(datetime.now(UTC))
        env.backend.bot_user.name = "Dealer"
        await env.start()
        stack.push_async_callback(bot.database.close)
        stack.push_async_callback(env.shutdown)
        stack.enter_context(env.time_context())
        channel, people = await set_scene(env, bot, panel.game.info if panel else None)
        try:
            preview = env.preview(channel, viewers=people, layout="channel", port=port)
            page = LivePage(preview, partial(run_out_clock, env, bot))
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"The rehearsal cannot be served: {error}. Try another --port.") from None
        ready(preview.url)
        await _keep_time(env, page)


async def set_scene(
    env: SimulatedDiscord, bot: Dealer, info: GameInfo | None
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Makes the server. Returns its channel and its members, the host first."""
    server = env.create_guild("Rehearsal")
    channel = server.create_text_channel("main-match" if info else "start-here")
    manager = server.create_role("Manager", permissions=discord.Permissions(manage_guild=True, manage_channels=True))
    host = server.add_member(env.create_user(HOST.lower(), global_name=HOST), roles=[manager])
    members = [
        server.add_member(env.create_user(name.lower() if name.isascii() else "minsu", global_name=name))
        for name in MEMBERS
    ]
    await env.settle()
    guide.Guide(bot)
    if info:
        await _open_lobby(env, channel, host, members, info)
    post = guide.under_lobby(info) if info else guide.OPENING
    await bot.get_partial_messageable(channel.id).send(post.text, view=wire.view(post))
    return channel, [host, *members]


async def _open_lobby(
    env: SimulatedDiscord,
    channel: simcord.ChannelHandle,
    host: simcord.MemberActor,
    members: list[simcord.MemberActor],
    info: GameInfo,
) -> None:
    """Seats the members, and computers where they are too few."""
    replies = [await host.slash(channel, "match create", game=info.id, pace="live")]
    ranked = info.roles[0]
    seats = usual_table(info, guide.PARENT_PLAYERS if info.is_parent else max(ranked.least, min(2, ranked.most)))
    for seat, member in zip(seats, members, strict=False):
        owner = {} if seat.of is None else {"of": members[seat.of]}
        replies.append(await host.slash(channel, "match add", player=member, role=seat.role, **owner))
    if len(seats) > len(members):
        replies.append(await host.slash(channel, "match fill"))
    for reply in replies:
        if reply.response:
            env.backend.delete_message(channel.id, reply.response.id)


async def run_out_clock(env: SimulatedDiscord, bot: Dealer) -> None:
    """Goes to the next deadline, past any reminders: those are private, so nothing would seem to happen."""

    def next_alarm(store: Transaction) -> tuple[int, log.Alarm] | None:
        due = store.deadlines.earliest()
        ids = store.deadlines.due_by(due) if due is not None else []
        return bot.matches.load(store, ids[0], bot.clock.now(), None).referee.alarms()[0] if ids else None

    passed = None
    while (alarm := await bot.database.read(next_alarm)) and alarm != passed:
        await env.advance_time(max(0, alarm[0] - bot.clock.now()) / 1000 + 1)
        if not isinstance(alarm[1], log.Remind):
            break
        passed = alarm


async def _keep_time(env: SimulatedDiscord, page: LivePage) -> None:
    """Runs the clock, and shows whatever the bot does meanwhile."""
    last, shown = time.monotonic(), 0
    while not page.closed:
        await asyncio.sleep(TICK)
        elapsed, last = time.monotonic() - last, time.monotonic()
        with suppress(TimeoutError):
            await env.tick(elapsed)
        if shown != (requests := len(env.http_requests)) and not page.closed and page.publish():
            shown = requests
