"""Short clocks, through the real bot."""

import asyncio

import discord
import pytest

from bot.base.clock import DiscordClock
from tests.support.mazes import SHORT, round_one


def messages_route(table):
    return f"/channels/{table.channel.id}/messages"


async def test_a_short_clock_starts_when_its_prompt_is_delivered(table):
    await table.start("duel")
    table.env.inject_error("POST", messages_route(table), status=503, times=3)
    await table.ann.press("One")
    assert "before Turn 2 was shown" in await table.bob.submit("1")
    await table.wait(seconds=1 + 2 + 4)
    assert f"<t:{table.env.now().timestamp() + 20:.0f}:R>" in table.prompt
    await table.wait(seconds=19)
    assert "✅ Accepted." in await table.bob.submit("1")
    assert "makes it 2 after 19 s" in table.posts


async def test_a_prompt_for_the_mover_travels_in_the_reply(table):
    await table.start("duel")
    reply = await table.ann.press("Two")
    for total in (4, 6):
        await table.wait(seconds=15)
        first, reply = reply.messages[0].id, await table.ann.press("Two", on=reply)
        assert f"the total is {total}" in reply and reply.messages[0].id == first
    assert "Turn 2" not in table.posts and "makes it 6 after 15 s" in table.posts
    await table.wait(seconds=21)
    assert "Ann loses" in table.posts


async def test_the_outbox_takes_over_when_that_reply_is_lost(table):
    await table.start("duel")
    table.env.inject_error("POST", "/interactions/*/callback", status=500)
    async with table.env.at_once():
        await table.ann.press("Two")
    await table.wait(seconds=3 + 19)
    assert "Turn 2" in table.prompt and "✅" in await table.ann.press("One") and "after 19 s" in table.posts


async def test_a_short_clock_starts_afresh_after_a_restart(table):
    await table.start("duel")
    prompt = table.prompt
    await table.wait(seconds=19)
    await table.restart(hours=3)
    assert "were lost" in table.posts and "Turn 1 starts afresh" in table.posts
    await table.wait(seconds=19)
    assert "✅ Accepted." in await table.ann.press("One", on=prompt)
    assert "makes it 1" in table.posts


async def test_a_showing_is_removed_and_an_overrun_reported(table):
    await table.start("duel", flash="on")
    assert "Remember this" in table.posts
    await table.restart(seconds=65)
    assert "Remember this" not in table.posts and "stayed up 1 min longer" in table.host.dms
    assert "Turn 1" in table.prompt


async def test_a_dm_is_judged_by_its_last_edit(table):
    await round_one(table)
    await table.ann.dm("RRR")
    await table.wait(seconds=5)
    await table.ann.actor.user.edit(table.ann.last_dm, SHORT)
    assert (await table.view(table.ann)).me.path == SHORT
    await table.wait(seconds=5)
    await table.restart(hours=1, meanwhile=lambda: table.ann.actor.user.edit(table.ann.last_dm, "DDRRRRUU"))
    assert (await table.view(table.ann)).me.path == "DDRRRRUU"
    await table.restart()
    assert table.ann.dms.text.count("Round 1: submitted") == 2


@pytest.mark.parametrize("error", [-30_000, 0, 30_000])
def test_discords_time_is_learnt_and_never_overestimated(error):
    clock = DiscordClock()
    clock.local = lambda: 1_000_400 + error
    clock.dated(1_000_000, asked=1_000_300 + error)
    assert 1_000_000 <= clock.now() <= 1_000_400
    clock.answered(1_000_350, asked=1_000_300 + error)
    clock.heard(1_000_390)
    clock.heard(900_000)
    assert clock.now() == (1_000_390 if error else 1_000_400)


async def test_a_pause_does_not_leave_a_showing_up(table):
    await table.start("duel", flash="on")
    await table.host.slash("host pause")
    await table.wait(minutes=5)
    assert "Remember this" not in table.posts and "Ann loses" not in table.posts
    await table.host.slash("host resume")
    await table.wait(seconds=19)
    assert "✅ Accepted." in await table.ann.press("One")
    assert "makes it 1" in table.posts


async def test_a_dm_sent_in_downtime_is_read_before_its_clock_runs_out(table, monkeypatch):
    """With many matches, getting round to one's DMs takes minutes. Here the first match's take an hour."""
    await table.start("duel", where=table.server.create_text_channel("other"), people=[table.cho, table.dev])
    await table.start("duel")
    history, slow = discord.PartialMessageable.history, table.cho.actor.user.dm_channel.id

    async def slow_history(channel, **how):
        await asyncio.sleep(3600 * (channel.id == slow))
        async for message in history(channel, **how):
            yield message

    monkeypatch.setattr(discord.PartialMessageable, "history", slow_history)
    await table.restart(meanwhile=lambda: table.ann.dm("1"))
    await table.wait(minutes=10)
    assert "makes it 1" in table.posts
