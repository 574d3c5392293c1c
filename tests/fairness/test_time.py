"""Deadlines stand, and a move counts in the phase and the match that it was sent for."""

import re
from datetime import UTC, datetime

import pytest

from bot.base.clock import milliseconds
from bot.matches.times import parse_moment
from engines.core import Ambiguous, Watcher
from tests.support.seasons import start_season


async def round_of(table, deadline, **where):
    assert "✅" in await table.host.slash("custom round", prompt="A word?", deadline=deadline, **where)


async def submissions(table, match=1):
    view = await table.look(lambda found: found.referee.view(Watcher.HOST), match)
    return {round: [words.text for words in sent.values()] for round, sent in view.submissions.items() if sent}


async def pause_and_resume(table):
    await table.host.slash("host pause")
    await table.host.slash("host resume")


async def undo_a_ruling(table):
    await table.host.slash("host amend", ruling="Be kind")
    await table.host.press("Undo", on=await table.host.slash("host undo"))


@pytest.mark.parametrize("more", ["+2h", "+10 min"])
@pytest.mark.parametrize("upset", [pause_and_resume, undo_a_ruling, lambda table: table.restart(seconds=30)])
async def test_an_extension_stands(table, upset, more):
    await table.start("custom", 2)
    await round_of(table, "15s")
    await table.host.slash("host deadline", when=more)
    await upset(table)
    await table.wait(minutes=119 if more == "+2h" else 9)
    assert "✅" in await table.ann.submit("still in time")
    await table.wait(minutes=3)
    assert "❌" in await table.bob.submit("too late")


async def test_a_round_extended_past_downtime_is_reopened_like_a_daily_one(table):
    await table.start("custom", 2)
    await round_of(table, "15s")
    await table.host.slash("host deadline", when="+2h")
    await table.restart(hours=3)
    assert "Round 1 is reopened for 6 h" in table.posts


async def edit(member, message, text):
    await member.table.wait(seconds=1)
    await member.actor.user.edit(message, text)
    return member.dms.messages[-1].content


async def test_an_edit_counts_only_in_the_phase_that_its_message_was_for(table):
    await table.start("custom", 2)
    await round_of(table, "1h")
    await table.ann.dm("aple")
    first = table.ann.last_dm
    await table.host.slash("custom close")
    await table.wait(seconds=1)
    await round_of(table, "1h")
    await table.ann.dm("zebar")
    assert "zebra" in await edit(table.ann, table.ann.last_dm, "zebra")
    await table.restart()
    assert "phase that is over" in await edit(table.ann, first, "apple")
    assert await submissions(table) == {1: ["aple"], 2: ["zebra"]}


async def test_an_edit_never_gives_garnets_twice(table):
    await start_season(table, 4, starting_garnets=10)
    await table.ann.dm("give 2 to Nobody")
    assert "gave 2 garnets" in await edit(table.ann, table.ann.last_dm, "give 2 to Bob")
    assert "already been acted on" in await edit(table.ann, table.ann.last_dm, "give 2 to Bob!")
    assert "8 garnets" in await table.ann.slash("garnets balance")


@pytest.mark.parametrize("days", [1, 30])
async def test_a_practice_that_was_left_takes_no_dm(table, days):
    await table.ann.slash("practice", game="monorail")
    await table.wait(hours=24 * days)
    await table.start("custom", 2)
    await round_of(table, "1h")
    assert "Which match" not in await table.ann.dm("apple")
    assert await submissions(table, 2) == {1: ["apple"]}
    assert await table.look(lambda match: match.row.open) == (days == 1)


async def two_matches(table):
    other = table.server.create_text_channel("other")
    await table.start("custom", 2)
    await table.start("custom", 2, where=other)
    return other


async def test_a_dm_goes_to_the_match_that_is_waiting_for_one(table):
    other = await two_matches(table)
    await round_of(table, "1h", where=other)
    await table.ann.dm("apple")
    await round_of(table, "1h")
    await edit(table.ann, table.ann.last_dm, "pear")
    assert (await submissions(table, 1), await submissions(table, 2)) == ({}, {1: ["pear"]})


async def test_when_dealer_must_ask_the_dms_own_stamp_counts(table):
    other = await two_matches(table)
    await table.host.slash("host amend", option="hold", value="on")
    await round_of(table, "10 min")
    await round_of(table, "10 min", where=other)
    await table.wait(seconds=1)
    in_time, for_round_one = await table.ann.dm("apple"), await table.bob.dm("pear")
    await table.wait(minutes=11)
    await round_of(table, "10 min", where=other)
    assert "✅" in await table.ann.press("Match 1: Custom Match", on=in_time)
    assert "already gone to match 1" in await table.ann.press("Match 2: Custom Match", on=in_time)
    assert "sent before Round 2 was shown" in await table.bob.press("Match 2: Custom Match", on=for_round_one)
    assert (await submissions(table, 1), await submissions(table, 2)) == ({1: ["apple"]}, {})


@pytest.mark.parametrize(("zone", "utc"), [("ET", 0), ("PT", 3)])
async def test_8pm_in_a_named_zone_is_8pm_there_in_july(table, zone, utc):
    await table.restart(
        seconds=(datetime(table.env.now().year + 1, 7, 6, 12, tzinfo=UTC) - table.env.now()).total_seconds()
    )
    await table.start("custom", 2)
    await round_of(table, "1h")
    await table.host.slash("host deadline", when=f"8pm {zone}")
    due = datetime.fromtimestamp(int(re.search(r"now closes <t:(\d+)", table.posts.text)[1]), UTC)
    assert (due.day, due.hour) == (7, utc)


@pytest.mark.parametrize(
    ("text", "month", "day", "hour"),
    [
        ("8pm EDT", 7, 7, 0),
        ("8pm est", 1, 7, 1),
        ("8pm ET", 1, 7, 1),
        ("tomorrow 8pm (Pacific time)", 7, 8, 3),
        ("8pm CT tomorrow", 7, 8, 1),
        ("20:00 UK", 7, 6, 19),
        ("20:00 UTC", 7, 6, 20),
    ],
)
def test_named_zones(text, month, day, hour):
    now = milliseconds(datetime(2027, month, 6, 12, tzinfo=UTC))
    assert parse_moment(text, now, "Asia/Seoul") == milliseconds(datetime(2027, month, day, hour, tzinfo=UTC))


@pytest.mark.parametrize(("text", "shown"), [("8pm EST", "EDT"), ("20:00 CET", "CEST")])
def test_winter_time_in_july_is_asked_about(text, shown):
    with pytest.raises(Ambiguous, match=f"Write `{shown}`"):
        parse_moment(text, milliseconds(datetime(2027, 7, 6, 12, tzinfo=UTC)), "UTC")
