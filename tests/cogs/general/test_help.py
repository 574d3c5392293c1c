"""`/help` leads each kind of person to their next step, with nothing typed."""

import pytest

from bot.catalogue import starter_script


async def page(member, label, **where):
    return await member.press(label, on=await member.slash("help", **where))


def labels(seen):
    return [item.label for _, item in seen.controls if not item.disabled]


async def test_a_host_reaches_a_lobby_and_a_player_joins_it_and_finds_their_board(table):
    games = await table.host.press("Choose a game", on=await page(table.host, "Host a match"))
    games = await table.host.choose("Death Match", on=games)
    card = await table.host.choose("Monorail", on=games)
    assert "you are its host" in await table.host.press("Host it here", on=card)
    for member in (table.ann, table.bob):
        assert "✅" in await member.press("Join Monorail", on=await page(member, "Play"))
    tools = await table.host.press("Host: tools", on=await page(table.host, "Host a match"))
    await table.host.press("Start", on=tools)
    assert "Turn 1" in await table.ann.press("My view: Monorail", on=await page(table.ann, "Play"))
    assert labels(await page(table.cho, "Play")) == ["Find a game to practise", "Back"]


async def test_a_season_is_opened_once_and_then_followed(table):
    assert "✅" in await table.host.press("Sign-up: played live", on=await page(table.host, "Host a season"))
    assert "live pace" in table.posts
    again = await page(table.host, "Host a season")
    assert labels(again) == ["How it stands", "Host: tools", "Back"]
    assert "Nobody has joined" in await table.host.press("How it stands", on=again)


@pytest.mark.slow
async def test_a_designer_uploads_the_starter_and_hosts_it(table):
    shown = await page(table.host, "Design a game")
    assert shown.files == [starter_script().encode()]
    form = await table.host.press("Upload a script", on=shown)
    assert "Attach one file" in (await table.host.actor.submit_modal(form.result, {})).response.content
    form = await table.host.press("Upload a script", on=shown)
    await table.host.actor.submit_modal(form.result, {"files": [("starter.py", shown.files[0])]})
    assert "✅" in await table.host.press("Host it here")
    assert "## Highest Unique Bid" in table.posts
    assert "Upload a script" not in labels(await page(table.ann, "Design a game"))


async def test_a_manager_sets_the_time_zone_and_checks_the_server(table):
    settings = await table.host.press("Settings", on=await page(table.host, "Manage this server"))
    settings = await table.host.fill(await table.host.press("Set the time zone", on=settings), "seoul")
    assert "Asia/Seoul" in settings
    assert "Check-up" in await table.host.press("Check this server", on=settings)
    assert labels(await page(table.ann, "Manage this server")) == ["Back"]


async def test_in_a_dm_hosting_points_to_a_server_and_back_returns(table):
    shown = await page(table.ann, "Host a season", where="dm")
    assert "This takes a server" in shown
    assert "Design a game" in labels(await table.ann.press("Back", on=shown))


async def test_a_host_with_too_few_players_is_led_to_a_start_and_then_to_another_match(table):
    await table.host.slash("match create", game="monorail", pace="daily")
    await table.ann.press("Join")
    refusal = await table.host.press("Host: start")
    assert "❌ Monorail needs 2 players" in refusal
    assert "✅" in await table.host.press(
        "Start", on=await table.host.press("Fill the seats with computers", on=refusal)
    )
    await table.host.press("Cancel the match", on=await table.host.slash("host cancel"))
    await table.start("monorail", pace="daily")
    await table.ann.press("Resign", on=await table.ann.slash("match resign"))
    assert "Match 3 is open" in await table.host.press("Host another")
    assert await table.look(lambda match: match.options.pace, 3) == "daily"


async def test_a_manager_chooses_the_host_role_and_who_creates_matches(table):
    roles = [table.server.create_role(f"Role {number}") for number in range(30)]
    holder = table.member("ida", roles=roles[:1])
    await table.env.settle()
    settings = await table.host.press("Settings", on=await page(table.host, "Manage this server"))
    assert "@everyone" not in settings.choices and "Let only hosts create matches" not in settings.buttons
    settings = await table.host.choose("Role 0", on=settings)
    assert f"Host role: <@&{roles[0].id}>" in settings
    settings = await table.host.press("Let only hosts create matches", on=settings)
    assert "may create matches" in await table.ann.slash("match create", game="monorail")
    assert "✅" in await holder.slash("match create", game="monorail")
    assert "nobody could create a match" in await table.host.choose("No host role", on=settings)
    settings = await table.host.press("Let anyone create matches", on=settings)
    assert "Host role: none" in await table.host.choose("No host role", on=settings)
