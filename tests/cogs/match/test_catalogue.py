import pytest

from bot.catalogue import installed_panels
from cogs.general.games import PAGE, sample
from tests.cogs.design.test_designs import upload

LISTED = [panel for panel in installed_panels().values() if panel.game.info.listed]


async def test_the_pages_hold_every_game(table):
    every = sorted(panel.game.info.title for panel in table.bot.panels.values() if panel.game.info.listed)
    page = await table.ann.slash("games")
    titles = page.choices[:PAGE]
    while len(titles) < len(every):
        page = await table.ann.press("Next", on=page)
        titles += page.choices[: page.choices.index("Any kind")]
    assert titles == every


async def test_a_game_is_found_by_kind_table_and_length_and_practised(table):
    page = await table.ann.slash("games")
    for choice in ("Death Match", "2 players", "Up to 15 minutes"):
        page = await table.ann.choose(choice, on=page)
    assert "Monorail" in page and "Fruit Stand" not in page and "Tactical Yutnori" not in page
    card = await table.ann.choose("Monorail", on=page)
    assert "about 10 min" in card and card.images
    assert "Monorail" in await table.ann.press("Rules", on=card)
    assert "Your practice has started" in await table.ann.press("Practise", on=card)
    page = await table.ann.press("All games", on=card)
    assert "Fruit Stand" not in page and not page.images
    assert "None fits" in await table.ann.choose("9 players", on=page)


@pytest.mark.slow
async def test_a_servers_game_is_listed_once_it_is_opened(table):
    saved = await upload(table)

    async def found(member):
        return "Highest Unique Bid" in await member.choose("24 players", on=await member.slash("games"))

    assert await found(table.host) and not await found(table.ann)
    assert "Your practice has started" in await table.host.press("Try it against computers", on=saved)
    await table.host.slash("design open", game="highest-unique-bid")
    assert await found(table.ann)


@pytest.mark.slow
def test_every_game_has_a_length_and_a_picture():
    assert [panel.game.info.id for panel in LISTED if not (panel.game.info.minutes and sample(panel))] == []
