import pytest

from tests.cogs.design.test_designs import start, upload
from tests.support.scripts import script

MOVING = script("""
    for pair in (players[:2], players[1:]):
        with room("den", pair), room("alone", pair[:1]):
            await sealed(players, Number("n", 1, 3), default=1)
""")


def rooms(table):
    """Who is in each thread, oldest first."""
    names = {member.id: name for name in ("ann", "bob", "cho", "kim", "host") if (member := getattr(table, name))}
    threads = (table.env.backend.channels[thread.id] for thread in table.channel.threads)
    return [" ".join(name for id, name in names.items() if id in thread.thread_members) for thread in threads]


@pytest.mark.slow
async def test_a_room_follows_the_game_an_undo_and_a_substitute_and_is_emptied_at_the_end(table):
    await start(table, MOVING)
    assert rooms(table) == ["ann bob host"] and "you can talk here" in table.posts_in(table.channel.threads[0])
    assert "room" not in table.posts and "den" not in table.cho.dms
    await table.host.slash("host pause")
    await table.restart()
    await table.host.slash("host resume")
    await table.host.slash("host advance")
    assert rooms(table) == ["", "bob cho host"]
    await table.host.press("Undo", on=await table.host.slash("host undo"))
    await table.host.slash("host replace", player=table.bob, substitute=table.kim)
    assert rooms(table) == ["", "", "", "ann kim host"]
    await table.wait(minutes=11)
    assert "Nobody wins" in table.posts and set(rooms(table)) == {""}
    assert await table.bot.database.read(lambda store: store.game_rooms.of(1)) == []


async def test_a_host_who_plays_is_only_in_their_own_rooms(table):
    await upload(table, MOVING)
    await table.host.slash("match create", game="test")
    for member in (table.ann, table.bob, table.host):
        await member.slash("match join")
    await table.host.slash("match options", name="priority", value="Ann, Bob, Host")
    await table.host.slash("match start")
    assert rooms(table) == ["ann bob"]


async def test_a_room_that_discord_fails_is_made_after_a_restart_and_one_that_it_refuses_is_explained(table):
    route = f"/channels/{table.channel.id}/threads"
    table.env.inject_error("POST", route, status=500, code=0)
    await start(table, MOVING)
    assert rooms(table) == []
    await table.restart()
    assert rooms(table) == ["ann bob host"]
    table.env.inject_error("POST", route, status=400, code=160006)
    await table.host.slash("host advance")
    assert "make the room **den** for Bob and Cho" in table.cho.dms and "did not let" not in table.ann.dms


async def test_a_game_with_rooms_needs_a_channel_that_can_have_them(table):
    await upload(table, MOVING)
    voice = table.server.create_voice_channel("voice")
    assert "needs an ordinary text channel" in await table.host.slash("match create", game="test", where=voice)
