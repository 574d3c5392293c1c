import discord

from tests.support.mazes import GAME, SHORT, round_one


async def test_the_lobby_is_one_message_that_keeps_up(table):
    await table.host.slash("match create", game="champ")
    await table.ann.press("Join")
    assert "already has a seat" in await table.ann.press("Join")
    assert "Ann has no guest" in await table.host.press("Host: start")
    assert "✅" in await table.ann.slash("match add", player=table.bob)
    assert "Only a host" in await table.ann.slash("match add", player=table.cho)
    assert "Only a host" in await table.ann.press("Host: start")
    assert "**Ann**, with guest Bob" in table.posts and len(table.posts.messages) == 1
    await table.cho.slash("match join")
    await table.dev.slash("match join", role="guest")
    await table.ann.press("Leave")
    assert "Bob" not in table.posts and "**Cho**, with guest Dev" in table.posts
    await table.host.slash("match remove", player=table.cho)
    assert "needs 1 to 6 players, and there are 0" in await table.host.slash("match start")


async def test_what_a_lobby_refuses(table):
    assert "no match in this channel" in await table.ann.slash("match join")
    assert "no game called `chess`" in await table.host.slash("match create", game="chess")
    assert "needs a channel" in await table.host.slash("match create", game=GAME, where="dm")
    await table.lobby("duel")
    assert "is using this channel" in await table.host.slash("match create", game=GAME)
    assert "no room" in await table.cho.press("Join")
    robot = table.server.add_member(table.env.create_user("robot", bot=True))
    assert "is a bot" in await table.host.slash("match add", player=robot)
    assert "not started" in await table.ann.submit("1")
    assert "Only a host" in await table.ann.slash("match options", name="hold", value="on")


async def test_a_missing_permission_is_named(table):
    closed = table.server.create_text_channel(
        "closed", overwrites={table.bot.user: discord.PermissionOverwrite(attach_files=False)}
    )
    assert "Dealer needs Attach Files" in await table.host.slash("match create", game=GAME, where=closed)
    assert "Attach Files in <#" in await table.host.slash("setup", where=closed)


async def test_a_timed_start_survives_a_restart(table):
    await table.lobby(GAME, 1)
    await table.host.slash("match start", at="in 2h")
    await table.restart(hours=1)
    await table.wait(minutes=59)
    assert "begins" not in table.posts
    await table.wait(minutes=1)
    assert "Pregame" in table.prompt


async def test_a_timed_start_that_cannot_happen_tells_the_host(table):
    await table.host.slash("match create", game=GAME)
    await table.host.slash("match start", at="in 5 min")
    await table.wait(hours=1)
    assert table.posts.text.count("was due to start and could not") == 1


async def test_the_hosts_priority_breaks_ties(table):
    await table.lobby(GAME, 3, max_rounds=1)
    await table.host.slash("match options", name="priority", value=f"bob, <@{table.cho.id}>, Ann")
    await table.host.press("Host: start")
    await table.wait(hours=73)
    assert (await table.export())["outcome"]["ranking"] == [[1], [2], [0]]
    assert "over" in await table.ann.slash("match list")


async def test_a_dm_from_somebody_in_two_matches_asks_which(table):
    await round_one(table)
    await round_one(table, where=table.server.create_text_channel("other"))
    question = await table.ann.dm("r4")
    assert "does not count until you choose" in question
    assert "submitted" in await table.ann.press("Match 2: Championship Edition 2", on=question)
    assert [(await table.view(table.ann, match)).me.path for match in (1, 2)] == [None, SHORT]
    assert "Which match" in await table.ann.slash("me", where="dm")


async def test_another_servers_match_cannot_be_reached(table):
    await round_one(table)
    elsewhere = table.env.create_guild("Elsewhere")
    channel, visitor = elsewhere.create_text_channel("general"), elsewhere.add_member(table.host.actor.user)
    assert "no match 1 here" in (await visitor.slash(channel, "match status", match=1)).response.content


async def test_help_games_and_rules_need_no_match(table):
    assert "/match create" in await table.ann.slash("help", where="dm")
    games = await table.ann.slash("games")
    assert "RedsToad" in await table.ann.press("Rules", on=await table.ann.choose("Championship Edition 2", on=games))
    assert "RedsToad" in await table.ann.slash("rules", game="championship edition")
    assert "no seat in a match" in await table.ann.dm("hello")
