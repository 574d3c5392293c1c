import pytest


async def open_tools(table):
    return await table.host.press("Host: tools")


async def test_a_host_sets_up_and_starts_a_match_without_typing_a_command(table):
    host = table.host
    await host.slash("match create", game="genius-board")
    await table.ann.press("Join")
    assert "There are seats to fill" in table.prompt
    page = await host.choose("Easy", on=await open_tools(table))
    assert "Added 1 computer" in page and "The host can start it" in table.prompt
    page = await host.choose("Hard", on=page)
    page = await host.choose("Abacus (bot)", on=page, menu="Take a seat away")
    assert "Abacus" not in table.prompt and "Boole (bot)" in table.prompt
    page = await host.press("On", on=await host.choose("scoring: off", on=page))
    form = await host.choose("turn_time: auto", on=page)
    assert "needs a unit" in await host.fill(form, "90")
    page = await host.fill(await host.choose("turn_time: auto", on=page), "90s")
    assert "scoring: on" in table.prompt and "turn_time: 1 min 30 s" in table.prompt
    assert "✅" in await host.press("Start", on=page)
    assert "Match 1 begins" in table.posts


async def test_in_play_a_host_amends_pauses_extends_and_seats_a_computer(table):
    host = table.host
    await table.start("scamming-horse-race", 2)
    page = await host.press("Host: tools", on=await host.me())
    assert not any(choice.startswith(("priority", "garnets")) for choice in page.choices)
    page = await host.press("On", on=await host.choose("open_bets: off", on=page))
    assert "set `open_bets` to on" in table.posts
    await host.press("Host: +5 min", on=page)
    assert "moved the deadline" in table.posts
    page = await host.press("Pause", on=page)
    assert "paused match 1" in table.posts and "Resume" in page.buttons
    asked = await host.choose("Bob", on=page)
    assert "goes to" not in table.posts
    await host.press("Yes, give it", on=asked)
    assert "Bob's seat in match 1 goes to Abacus (bot)" in table.posts


@pytest.mark.parametrize("started", [False, True])
async def test_the_tools_are_a_hosts_alone(table, started):
    await (table.start if started else table.lobby)("monorail")
    assert "Only a host" in await table.ann.press("Host: tools")
    assert "Easy" not in (await open_tools(table)).choices, "a full table has no room for a computer"
    assert not started or "Host: tools" not in (await table.ann.me()).buttons


async def test_a_player_resigns_from_their_view(table):
    await table.start("monorail")
    await table.ann.press("Resign", on=await table.ann.press("Resign…", on=await table.ann.me()))
    assert "Bob wins" in table.posts


async def test_a_host_deals_items_from_menus(table):
    host = table.host
    await table.lobby("truth-detector")
    page = await host.press("Deal items", on=await open_tools(table))
    page = await host.choose("Item Copy", "Double Turn", on=page, menu="Bob")
    assert "Bob holds Double Turn and Item Copy" in page and "holding Double Turn and Item Copy" in table.prompt
    page = await host.choose("Double Turn", on=page, menu="Bob")
    await host.slash("match start")
    assert await table.look(lambda match: [chair.items for chair in match.setup.chairs]) == [[], ["Double Turn"]]
    assert "before the start" in await host.choose("Item Copy", on=page, menu="Ann")
