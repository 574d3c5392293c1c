"""An answer that Discord does not take."""

import pytest

from tests.support.mazes import LONG, SHORT, round_one


async def unanswered(table, action):
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    async with table.env.at_once():
        await action()


async def test_a_lost_receipt_comes_by_dm_with_its_picture_even_after_a_restart(table):
    await round_one(table)
    table.env.inject_error("POST", f"/channels/{table.ann.actor.user.dm_channel.id}/messages", status=503, times=None)
    await unanswered(table, lambda: table.ann.submit(SHORT))
    table.env.backend.faults.clear()
    assert "reached Dealer" not in table.ann.dms
    await table.restart()
    receipt = table.ann.dms.messages[-1]
    assert "Your `/submit`" in receipt.content and "Round 1: submitted" in receipt.content and receipt.attachments


async def test_a_lost_refusal_in_a_pause_says_that_it_did_not_count(table):
    await round_one(table)
    await table.host.slash("host pause")
    await unanswered(table, lambda: table.ann.submit(SHORT))
    assert "paused, so that did not count" in table.ann.dms.messages[-1].content


async def test_a_playing_hosts_lost_receipt_is_never_posted_in_the_channel(table):
    await table.start("custom", 2, people=[table.host, table.bob])
    await table.host.slash("custom round", prompt="A word?")
    table.host.close_dms()
    posts = table.posts.text
    await unanswered(table, lambda: table.host.submit("swordfish"))
    assert "swordfish" in await table.host.me()
    assert "swordfish" not in table.posts and table.posts.text.count("cannot DM") == posts.count("cannot DM")


async def test_a_lost_undo_is_confirmed_and_the_receipt_does_not_go_to_a_substitute(table):
    await round_one(table)
    await table.host.slash("host amend", ruling="Be kind")
    question = await table.host.slash("host undo")
    await unanswered(table, lambda: table.host.press("Undo", on=question))
    assert "Your press" in table.host.dms and table.posts.text.count("Correction") == 1
    await table.host.slash("host replace", player=table.ann, substitute=table.max)
    await unanswered(table, lambda: table.ann.submit(SHORT))
    assert "reached Dealer" not in table.max.dms


@pytest.mark.parametrize(("moves", "total"), [("11", 1), ("22", 2), ("21", 3)])
async def test_only_the_same_thing_again_is_taken_for_a_repeat(table, moves, total):
    await round_one(table)
    before = await table.look(lambda match: match.past.garnets()[0])
    async with table.env.delayed():
        for amount in moves:
            await table.host.slash(
                "host adjust", player=table.ann, figure="garnets", amount=int(amount), reason="Prize"
            )
            table.env.backend.advance_clock(3.1)
    assert await table.look(lambda match: match.past.garnets()[0]) == before + total


async def test_a_repeated_practice_leaves_one_running_and_one_thread(table):
    async with table.env.delayed():
        for _ in range(2):
            await table.ann.slash("practice", game="monorail")
            table.env.backend.advance_clock(3.1)
    rows = await table.bot.database.read(lambda store: store.matches.of_server(table.server.id, finished=5))
    assert [row.status for row in rows] == ["running"] and len(table.channel.threads) == 1


async def test_a_slow_picture_takes_the_place_of_a_page_after_an_acknowledgement(table, monkeypatch):
    monkeypatch.setattr("bot.delivery.reply.QUICK_UPLOAD", 0)
    await round_one(table)
    for path in (SHORT, LONG):
        await table.ann.submit(path)
    page = await table.ann.press("Earlier messages", on=await table.ann.me())
    newer, older = page.files, await table.ann.press("Older", on=page)
    assert older.result.deferred and older.messages[0].id == page.messages[0].id
    assert len(older.files) == 1 and older.files != newer
