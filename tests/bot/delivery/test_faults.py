import pytest

from tests.support.mazes import SHORT, round_one


def refuse(table, channel, status, code):
    table.env.inject_error("POST", f"/channels/{channel.id}/messages", status=status, code=code, times=None)


@pytest.mark.faults
async def test_a_fault_pauses_its_match_and_no_other(table):
    other = table.server.create_text_channel("other")
    await table.start("duel")
    await table.start("duel", where=other)
    assert "did not count" in await table.ann.submit("13")
    assert "hit a fault" in table.host.dms and "paused" in table.posts and "ZeroDivision" not in table.host.dms
    assert "✅" in await table.ann.slash("submit", move="1", where=other) and "makes it 1" in table.posts_in(other)
    await table.wait(hours=1)
    await table.host.press("Resume", on=table.host.dms)
    assert "✅ Accepted." in await table.ann.submit("1")
    assert "makes it 1" in table.posts


@pytest.mark.faults
async def test_a_match_that_cannot_be_loaded_stops_alone(table):
    await table.start("duel")
    await table.bot.database.write(lambda store: store.matches.save_position(1, "{}", 0))
    await table.restart()
    await table.wait(hours=1)
    assert table.host.dms.text.count("hit a fault") == 1
    await table.start("duel", where=table.server.create_text_channel("other"))


@pytest.mark.slow
async def test_a_lost_permission_holds_the_posts_until_the_host_resumes(table):
    await round_one(table)
    refuse(table, table.channel, 403, 50013)
    await table.wait(hours=100)
    assert table.host.dms.text.count("cannot post in") == 1 and "Round 3" not in table.ann.dms
    table.env.backend.faults.clear()
    await table.host.press("Resume", on=table.host.dms)
    assert table.posts.text.count("Round 1 has closed") == 1 and "## Round 2" in table.prompt
    assert "submitted" in await table.ann.submit(SHORT)


async def test_a_match_moves_out_of_a_deleted_channel(table):
    await round_one(table)
    refuse(table, table.channel, 404, 10003)
    await table.host.slash("host advance")
    assert "/host link purpose:table match:1" in table.host.dms
    table.channel = table.server.create_text_channel("new")
    for _ in range(2):
        assert "`/host resume` starts its clocks" in await table.host.slash("host link", purpose="table", match=1)
    assert table.posts.text.count("has moved here") == 1
    assert "❌" in await table.ann.slash("host link", purpose="table", match=1)
    await table.host.slash("host resume")
    assert "Round 1 has closed" in table.posts and "submitted" in await table.ann.submit(SHORT)


async def test_one_failing_destination_blocks_no_other_and_keeps_its_order(table):
    await round_one(table)
    refuse(table, table.ann.actor.user.dm_channel, 503, 0)
    await table.host.slash("host advance")
    assert "## Round 2" in table.bob.dms and "## Round 2" in table.prompt
    await table.wait(minutes=5)
    assert "have been failing" in table.host.dms
    table.env.backend.faults.clear()
    await table.wait(minutes=1)
    assert table.ann.dms.text.index("cost 60 s") < table.ann.dms.text.index("## Round 2")


async def test_a_message_whose_sending_was_not_recorded_is_not_sent_again(table):
    await round_one(table)
    posts = table.posts.text
    last = "SELECT max(message) FROM outbox WHERE route = 'table'"
    forget = f"UPDATE outbox SET state = 'waiting', message = NULL WHERE message = ({last})"
    await table.bot.database.write(lambda store: store.letters.sql.execute(forget))
    await table.restart(hours=1)
    assert table.posts.text == posts and await table.bot.database.read(lambda store: store.letters.targets()) == []


async def test_an_event_that_discord_delivers_twice_is_applied_once(table):
    await table.start("duel")
    await table.ann.submit("2")
    events = [payload for kind, name, payload in table.env.backend.transcript if name == "INTERACTION_CREATE"]
    table.env.backend.emit("INTERACTION_CREATE", events[-1])
    await table.env.settle()
    assert (await table.view(table.ann)).total == 2


async def test_commands_are_synced_only_when_they_change(table):
    await table.restart()
    assert sum(request.method == "PUT" for request in table.env.http_requests) == 1
