"""Fakes in ordinary English, and horses named twice."""

import pytest

from tests.cogs.endless_horse_race.test_whole_match import GAME, buzz, small_match


async def submitted(table, member):
    return (await table.view(member)).me.submitted


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("Horse 5 has a lower placement than Horse 2", "Horse 5 beats Horse 2."),
        ("Horse 5 places higher than Horse 2", "Horse 2 beats Horse 5."),
        ("Horse 5 is exactly between Horse 3 and Horse 1", "Horse 5 finishes exactly halfway between Horses 1 and 3."),
        ("Horse 5 finishes exactly behind Horse 2", "Horse 2 beats Horse 5 by exactly 1 place."),
    ],
)
async def test_a_fake_is_shown_as_read_before_it_counts(table, typed, reading):
    await small_match(table)
    await table.bob.press("Pass")
    draft = await table.ann.dm(typed)
    assert reading in draft and "does not count until you confirm" in draft
    assert ("may stand out" in draft) == ("halfway" in reading)
    assert "sabotage?" in table.prompt and await submitted(table, table.ann) is None
    assert reading not in await table.bob.me() and reading not in table.posts
    await table.ann.press("Confirm", on=draft)
    assert reading in table.prompt and "(2 real, 1 fake)" in table.prompt


async def test_every_way_of_sending_a_fake_asks_first_unless_it_is_word_for_word(table):
    await small_match(table)
    ann = table.ann
    first = await ann.submit("fake cat wins")
    await ann.slash(f"{GAME} fake", clue="bee wins")
    await ann.fill(await ann.press("Edit", on=first), "ant wins")
    assert await submitted(table, ann) is None
    assert "submitted.** Your fake reads: Horse 1 finishes 1st." in await ann.dm("confirm")
    assert "no fake to confirm" in await ann.submit("confirm")
    assert "(Horse 1 finishes 1st) still counts" in await ann.submit("dog wins")
    assert "reads: Horse 3 finishes 1st." in await ann.press("Confirm", on=first), "it confirms what it shows"
    assert "reads: Horse 4 beats Horse 2." in await ann.submit("fake horse 4 beats horse 2")


async def test_a_fake_that_is_never_confirmed_costs_nothing_and_its_author_is_told(table):
    await small_match(table)
    await table.ann.submit("cat wins")
    await table.wait(seconds=61)
    assert "all real" in table.prompt and "left out: Horse 3 finishes 1st." in table.ann.dms
    assert "6 sabotages left" in await table.ann.me() and "left out" not in table.posts


async def test_a_draft_outlasts_a_pause_a_restart_and_a_substitution(table):
    await small_match(table)
    await table.ann.submit("cat wins")
    await table.host.slash("host pause")
    await table.restart(seconds=600)
    await table.host.slash("host resume")
    await table.host.slash("host replace", player=table.ann, substitute=table.cho)
    assert "reads: Horse 3 finishes 1st." in await table.cho.press("Confirm", on=await table.cho.me())


async def test_an_undo_brings_back_a_draft_that_lapsed(table):
    await small_match(table)
    await table.ann.submit("cat wins")
    await table.wait(seconds=61)
    asked = await table.host.slash("host undo")
    await table.host.press(asked.buttons[0], on=asked)
    assert "reads: Horse 3 finishes 1st." in await table.ann.submit("confirm")


async def test_a_host_who_plays_confirms_like_anyone_and_sees_no_other_draft(table):
    await table.start(GAME, horses=5, people=[table.host, table.bob])
    for member in table.seats:
        await member.submit("ready")
    await table.bob.submit("2 wins")
    assert "does not count until" in await table.host.submit("3 wins")
    assert "Horse 2 finishes" not in await table.host.slash("host view")
    assert "Horse 2 finishes" not in await table.host.me()


async def test_two_meanings_are_asked_about_and_a_refusal_offers_the_nearest(table):
    await small_match(table)
    asked = await table.ann.dm("Horse 5 places between 1 and 3")
    assert "`Horse 5 finishes 2nd.`" in asked and "`Horse 5 finishes somewhere between Horses 1 and 3.`" in asked
    refusal = await table.ann.dm("the cat sadly is not last")
    assert "`sadly` does not fit" in refusal and "`Horse 3 does not finish 5th.`" in refusal
    assert (await table.view(table.ann)).me.draft is None


async def test_a_placed_or_tried_horse_is_a_wrong_horse(table):
    await small_match(table, sabotages=0)
    await buzz(table, table.ann)
    await table.ann.submit("dog")
    assert "✅ Accepted." in await table.ann.submit("dog")
    assert "Dog\\* is not 4th" in table.posts
    assert "Bob: stop or steal?" in await table.bob.me()
    await table.bob.submit("steal")
    await table.bob.submit("ant")
    await table.ann.submit("steal")
    await table.ann.submit("ant")
    assert "✅ Accepted." in await table.bob.submit("stop")
    assert "Ann **0** · Bob **1**" in table.posts


async def test_the_rules_define_placements_and_mark_departures(table):
    await small_match(table)
    rules = await table.ann.press("Rules", on=table.prompt)
    assert "A lower placement is better" in rules and "**Departure:** after two time-outs" in rules
