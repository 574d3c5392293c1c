import discord


async def test_a_practice_thread_is_its_owners_alone(table):
    await table.ann.slash("practice", game="winning-streak", level="random")
    for where in (None, "dm"):
        assert "❌" not in await table.ann.slash("match status", match=1, where=where)
        assert "❌" in await table.bob.slash("match status", match=1, where=where)
    assert "Match 1" in await table.ann.slash("match list")
    assert "Match 1" not in await table.bob.slash("match list")


async def test_a_match_in_an_open_channel_is_seen_from_any_other(table):
    await table.host.slash("match create", game="monorail")
    lounge = table.server.create_text_channel("lounge")
    assert "Monorail" in await table.bob.slash("match status", match=1, where=lounge)
    assert "Match 1" in await table.bob.slash("match list", where=lounge)


async def test_a_host_links_only_a_channel_that_they_can_post_in(table):
    await table.host.slash("match create", game="monorail")
    read_only = {table.host.actor: discord.PermissionOverwrite(send_messages=False)}
    news = table.server.create_text_channel("news", overwrites=read_only)
    await table.env.settle()
    for purpose in ("spectators", "table"):
        assert "You cannot post" in await table.host.slash("host link", channel=news, purpose=purpose)
    assert not table.posts_in(news).messages


def test_commands_that_need_a_server_are_not_offered_in_dms(table):
    offered = {command.split()[0] for command in table.ann.actor.user.available_commands()}
    assert "me" in offered and not offered & {"host", "room", "stats"}
