"""The rehearsal's server, without its page."""

import pytest

from bot.catalogue import scripted_panel, starter_script
from bot.rehearsal.stage import run_out_clock, set_scene
from tests.support.table import Member


async def rehearsal(table, info=None):
    table.channel, people = await set_scene(table.env, table.bot, info)
    await table.env.settle()
    return Member(table, people[0])


async def test_the_host_has_one_season_and_may_give_it_rooms(table):
    hana = await rehearsal(table)
    assert "✅" in await hana.press("Host a season")
    assert "already running" in await hana.press("Host a season")
    assert "❌" not in await hana.slash("room setup")
    assert "stage" in [channel.name for channel in table.bot.get_guild(table.channel.guild.id).text_channels]


@pytest.mark.slow
async def test_the_starter_is_played_and_an_upload_with_its_title_takes_its_place(table):
    hana = await rehearsal(table)
    page = await hana.press("Try your own script")
    form = await hana.press("Upload yours", on=page)
    await hana.actor.submit_modal(form.result, {"files": [("mine.py", page.files[0].replace(b'"bid"', b'"wager"'))]})
    await hana.press("Play this one", on=await hana.press("Try your own script"))
    assert "Choose the wager." in table.posts_in(table.channel.threads[-1])


async def test_computers_fill_a_table_that_is_too_large_for_the_members(table):
    panel = scripted_panel(starter_script().replace("players=(3, 24)", "players=10"))
    table.bot.panels[panel.game.info.id] = panel
    await rehearsal(table, panel.game.info)
    assert "민수" in table.posts and "Boole (bot)" in table.posts and "The host can start it" in table.posts


async def test_running_out_the_clock_goes_past_a_reminder_and_closes_one_round(table):
    await table.start("custom", 2, pace="daily")
    await table.host.slash("custom round", prompt="Bid.", deadline="24h")
    await run_out_clock(table.env, table.bot)
    assert "nothing from you yet" in table.ann.dms and "Round 1 has closed" in table.posts
    await run_out_clock(table.env, table.bot)
    assert "The host has the floor" in table.prompt
