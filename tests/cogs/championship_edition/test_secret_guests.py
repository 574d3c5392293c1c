"""Whether a guest has submitted. Ann and Bob play, and Cho and Dev are their guests."""

import pytest

from tests.support.mazes import GAME, MEETS, SHORT, round_one

sent_or_not = pytest.mark.parametrize("sent", [True, False], ids=["sent", "not sent"])


async def all_but_dev(table, dev_too, **options):
    await round_one(table, **options)
    for member, move in ((table.ann, SHORT), (table.bob, SHORT), (table.cho, MEETS), *[(table.dev, MEETS)] * dev_too):
        assert "✅" in await member.submit(move)


async def test_only_their_own_player_and_the_hosts_see_a_guest_submit(table):
    async def seen():
        views = [await table.ann.me(), await table.cho.me(), await table.eve.slash("match status"), table.posts]
        return [view.text for view in views]

    await all_but_dev(table, dev_too=False)
    assert "Waiting for Dev." in await table.bob.me() and "Waiting for Dev." in await table.host.slash("host view")
    assert "nothing yet from Dev" in await table.host.press("Host: close now")
    before = await seen()
    assert "Waiting" not in before[0] and "Whether anything has come from Dev is secret" in before[0]
    assert "✅" in await table.host.slash("host submit-for", player=table.dev, move=MEETS)
    assert await seen() == before
    assert "Waiting" not in await table.bob.me() and "submitted for you" in table.dev.dms


@sent_or_not
async def test_a_live_round_runs_to_its_deadline_either_way(table, sent):
    await all_but_dev(table, sent, pace="live")
    await table.wait(seconds=299)
    assert "## Round 1" in table.prompt
    await table.wait(seconds=2)
    assert "## Round 2" in table.prompt


@sent_or_not
async def test_a_round_is_held_either_way_and_only_an_absent_guest_is_reminded(table, sent):
    await all_but_dev(table, sent, hold="on")
    await table.wait(hours=25)
    assert "Round 1 has closed. It waits for" in table.posts and "## Round 1" in table.prompt
    assert ("nothing from you yet" in table.dev.dms) != sent and "nothing from you yet" not in table.cho.dms


@sent_or_not
async def test_a_prompt_that_is_posted_again_calls_every_guest(table, sent):
    await all_but_dev(table, sent)
    await table.host.slash("host advance")
    await table.host.press("Undo", on=await table.host.slash("host undo"))
    assert "## Round 1" in table.prompt and "Waiting" not in table.prompt
    assert f"from <@{table.cho.id}> and <@{table.dev.id}> is secret" in table.prompt


@sent_or_not
async def test_a_host_who_plays_is_asked_the_same_either_way(table, sent):
    await round_one(table, people=[table.host, table.bob, table.cho, table.dev], pace="live", rounds=0)
    for member in (table.host, table.bob, table.cho, *[table.dev] * sent):
        while (await table.view(member)).me.path is None:
            await member.submit(await table.random_move(member))
    question = await table.host.press("Host: close now")
    assert question.text == "Whether anything has come from Dev is secret. Close Round 1 all the same?"
    await table.host.press("Close Round 1", on=question)
    assert "## Round 2" in table.prompt


async def test_a_live_round_closes_early_when_every_guest_is_a_computer(table):
    await table.host.slash("match create", game=GAME, pace="live")
    await table.ann.press("Join")
    await table.host.slash("match fill", players=2, level="random")
    await table.host.press("Host: start")
    await table.host.slash("host advance")
    await table.wait(seconds=30)
    assert "## Round 1" in table.prompt
    await table.ann.submit(await table.random_move(table.ann))
    assert "## Round 2" in table.prompt
