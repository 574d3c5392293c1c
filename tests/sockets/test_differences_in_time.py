"""Where Discord and a real machine are unkind about time: sleep, silence, replays, outages and slow uploads."""

import asyncio
import signal

import pytest

from engines.core.running import log
from tests.bench import audit
from tests.standin import BotProcess, until
from tests.standin.playing import Seating, latest
from tests.standin.world import EPHEMERAL

ROUND = 5


async def round_of(bot, deadline):
    seating = await Seating(bot, "custom", 2).start()
    assert "✅" in await seating.hosts("custom round", prompt="A word?", deadline=deadline)
    await until(lambda: seating.shown("Round 1") and not audit.unsent(bot))
    return seating


def logged(seating, kind):
    return [line.input for line in seating.lines if isinstance(line.input, kind)]


async def sends_in_time_unheard(seating):
    stamp = await seating.discord.dm(seating.people[0], "apple")
    assert stamp < seating.look(lambda match: match.referee.clocks.open[0].due)


async def assert_made_good(seating, how="starts afresh"):
    dms = seating.discord.world.dms(seating.people[0])
    await until(lambda: "✅" in dms.text or "❌" in dms.text)
    assert "❌" not in dms.text and [play.seat for play in logged(seating, log.Play)] == [None, 0]
    await until(lambda: f"Round 1 {how}" in seating.channel.text)
    assert not logged(seating, log.Close)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="a process cannot be stopped here")
@pytest.mark.parametrize("daily", [False, True])
async def test_a_process_stopped_for_longer_than_a_round_closes_none_and_takes_the_dm(discord, bot, daily):
    """The live round's session can be resumed. The daily one's has expired, so its DM is found in the history."""
    seating = await round_of(bot, "24h" if daily else f"{ROUND}s")
    if daily:
        assert "❌" not in await seating.hosts("host deadline", when=f"in {ROUND}s")
    bot.send(signal.SIGSTOP)
    discord.gateway.fall_silent()
    if daily:
        discord.gateway.sessions.clear()
    await sends_in_time_unheard(seating)
    await asyncio.sleep(ROUND + 2)
    still_waking = [(503, {"code": 0}, {})]
    discord.before = lambda call: still_waking.pop() if still_waking else None
    bot.send(signal.SIGCONT)
    await assert_made_good(seating, "is reopened for 6 h" if daily else "starts afresh")
    assert "This machine slept" in bot.log and "Traceback" not in bot.log


async def test_a_socket_that_falls_silent_just_before_a_deadline_closes_no_round(discord, bot):
    seating = await round_of(bot, f"{ROUND}s")
    discord.gateway.fall_silent()
    await sends_in_time_unheard(seating)
    await assert_made_good(seating)
    await until(lambda: logged(seating, log.Close), "the round to close on the new socket")
    assert len(logged(seating, log.Restart)) == 1 and discord.gateway.resumes == 1


async def test_a_missed_heartbeat_is_downtime(discord, tmp_path):
    discord.gateway.heartbeat_interval = 500
    async with BotProcess(discord, tmp_path) as bot:
        seating = await round_of(bot, "10 min")
        discord.gateway.fall_silent()
        await sends_in_time_unheard(seating)
        await assert_made_good(seating)
        assert "does not answer a heartbeat" in bot.log


@pytest.mark.skipif(not hasattr(signal, "SIGUSR1"), reason="the clock is moved by a signal")
async def test_a_jump_in_the_clock_closes_nothing_and_moves_no_deadline(discord, tmp_path):
    async with BotProcess(discord, tmp_path, "tests.standin.jumping") as bot:
        daily, live = await round_of(bot, "5h"), await round_of(bot, "10 min")
        due = daily.look(lambda match: match.referee.clocks.open[0].due)
        bot.send(signal.SIGUSR1)
        await until(lambda: "Round 1 starts afresh" in live.channel.text)
        assert daily.look(lambda match: match.referee.clocks.open[0].due) == due and not logged(live, log.Close)


async def test_a_command_replayed_too_late_to_answer_gets_a_receipt_and_counts_once(discord, bot):
    seating = await Seating(bot, "championship-edition", 1).start()
    host = discord.world.dms(seating.host)
    adjust = {"player": seating.people[0], "figure": "garnets", "amount": 5, "reason": "a prize"}
    discord.gateway.blocked = True
    discord.gateway.drop()
    sent = []
    for _ in range(2):
        sent.append(await discord.slash(seating.host, seating.channel, "host adjust", **adjust))
        await asyncio.sleep(3.1)
    discord.gateway.blocked = False
    await until(lambda: "Your `/host adjust`" in host.text and not audit.unsent(bot))
    assert not any(interaction.first_response for interaction in sent) and host.text.count("reached Dealer") == 1
    assert len(logged(seating, log.Adjust)) == 1
    assert "❌" not in await seating.hosts("host adjust", **adjust) and len(logged(seating, log.Adjust)) == 2


async def test_an_outage_of_a_server_stops_its_clocks(discord, bot):
    seating = await round_of(bot, "5s")
    await discord.set_outage(discord.server, True)
    await asyncio.sleep(6.5)
    assert not logged(seating, log.Close)
    await discord.set_outage(discord.server, False)
    await until(lambda: "Round 1 starts afresh" in seating.channel.text)


async def test_a_file_that_takes_over_3_seconds_to_upload_is_still_answered(discord, bot):
    seating = await round_of(bot, "1h")
    ann = seating.people[0]
    await discord.dm(ann, "my drawing", files=[("cat.png", bytes(4_000_000))])
    await until(lambda: "✅" in discord.world.dms(ann).text and not audit.unsent(bot))
    discord.upload_speed = 1_250_000
    answer = await (await discord.slash(seating.host, seating.channel, "custom read")).reply()
    assert [file["size"] for file in answer["attachments"]] == [4_000_000] and answer["flags"] == EPHEMERAL


async def test_a_short_clock_says_how_long_it_is(discord, bot):
    seating = await round_of(bot, "90s")
    assert ":R> (1 min 30 s in all)" in latest(seating.channel, "Rules")["content"]
    assert ":R> (1 min 30 s in all)" in await seating.hosts("match status")
