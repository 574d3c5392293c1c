"""Garnets, places and records stay true through a host's corrections, and the host is told what each takes."""

import pytest

from engines.core.registry import installed_games
from engines.core.running.export import read_export
from engines.core.running.series import verify_all
from tests.support.autoplay import skip_to
from tests.support.seasons import check_ledger, eliminate, enter, in_season, standing, start_season


async def balances(table):
    return await in_season(table, lambda season: [season.past.garnets().get(seat, 0) for seat in range(4)])


async def cancel_and_verify(table):
    await table.host.press("Cancel the match", on=await table.host.slash("season cancel"))
    export = await table.host.slash("season export", what="everything")
    verify_all(read_export(export.files[0].decode()), installed_games())
    await check_ledger(table)


async def test_cancelling_makes_no_garnets(table):
    await start_season(table, 4, starting_garnets=10, main_games="1 open-pass")
    await table.host.slash("match start")
    await table.cho.submit("buy red")
    await table.ann.submit("offer Bob 10 garnets")
    await table.bob.submit("accept Ann")
    await table.bob.slash("garnets give", player=table.ann, amount=20)
    asked = await table.host.slash("host cancel")
    assert "cannot take back 10 from Bob, or refund 10 to Ann" in asked
    await table.host.press("Cancel the match", on=asked)
    assert await balances(table) == [20, 0, 10, 10]
    assert "to 10." in table.cho.dms
    await cancel_and_verify(table)


async def test_an_adjustment_says_what_it_took(table):
    await start_season(table, 4, starting_garnets=4)
    await table.host.slash("garnets adjust", player=table.ann, amount=-100, reason="a fine")
    assert "adjusted Ann's garnets by -4: a fine." in table.posts and "100" not in table.posts.messages[-1].content


async def ann_wins_5(table):
    await start_season(table, 4, starting_garnets=10, main_games="1 custom")
    await table.host.slash("match start")
    await table.host.slash("custom pay", changes="Ann +5")
    await table.host.press(
        "Yes, end the match", on=await table.host.slash("custom finish", ranking="Ann > Bob > Cho > Dev")
    )


async def undo(table, command="season undo", **options):
    asked = await table.host.slash(command, **options)
    assert "✅" in await table.host.press("Undo", on=asked)
    return asked


async def test_the_chart_the_sheet_the_stats_and_the_ledger_follow_an_overruled_result(table):
    await ann_wins_5(table)
    assert "1 won" in await table.ann.slash("stats", player=table.ann)
    assert "match 2 leaves the chart and `/stats`. Its prizes are taken back" in await undo(table)
    assert "No finished match" in await table.ann.slash("stats", player=table.ann)
    assert await balances(table) == [10] * 4 and "change by -5, to 10" in table.ann.dms
    assert "set this result aside" in await table.ann.slash("match status", match=2)
    await table.restart()
    await enter(table, table.bob, table.ann, table.cho, table.dev)
    assert "1 played, 0 won" in await table.ann.slash("stats", player=table.ann)
    assert "1 played, 1 won" in await table.ann.slash("stats", player=table.bob)
    sheet = (await table.host.slash("season export", what="standings")).files[0].decode()
    assert "Ann,safe" in sheet and "Bob,won" in sheet
    await undo(table)
    assert "No finished match" in await table.ann.slash("stats", player=table.bob)
    assert await balances(table) == [10] * 4
    await cancel_and_verify(table)


async def test_a_match_that_is_reopened_after_its_result_was_taken_back_pays_once(table):
    await ann_wins_5(table)
    await undo(table)
    await undo(table, "host undo", match=2)
    await table.host.press("Yes, end the match", on=await table.host.slash("custom finish", ranking="Ann > rest"))
    assert await balances(table) == [15, 10, 10, 10]
    assert "1 played, 1 won" in await table.ann.slash("stats", player=table.ann)
    await cancel_and_verify(table)


async def test_undoing_a_purchase_names_it_and_tells_the_buyer(table):
    await start_season(table, 4, starting_garnets=10, final_items="shop")
    await table.host.slash("season stock", item="Item Copy", price=3)
    await enter(table, table.ann, table.bob, table.cho, table.dev)
    await table.bob.slash("season shop")
    await table.bob.dm("buy Item Copy")
    asked = await undo(table)
    assert "> 🎒 Bob buys **Item Copy**" in asked and "Garnets go back: Bob +3 (bought Item Copy)" in asked
    assert "change by +3, to 10" in table.bob.dms


async def test_undoing_a_result_names_the_later_gifts_and_tells_both_sides(table):
    await start_season(table, 4, starting_garnets=10)
    await enter(table, table.ann, table.bob, table.cho, table.dev)
    await table.bob.slash("garnets give", player=table.cho, amount=2)
    await table.host.slash("garnets adjust", player=table.dev, amount=3, reason="a bonus")
    asked = await undo(table)
    assert "Undo an adjustment of garnets in the season?" in asked and "> Dev's garnets: a bonus." in asked
    asked = await undo(table)
    assert "Undo a result in the season?" in asked and "Bob +2 (a gift, given)" in asked and "Cho -2" in asked
    assert "change by +2, to 10" in table.bob.dms and "change by -2, to 10" in table.cho.dms
    assert "undid a result" in table.posts and await balances(table) == [10] * 4


async def test_a_hosts_score_is_not_counted_as_a_players_move(table):
    await table.start("custom", 2)
    await table.host.slash("custom round", prompt="A word?")
    await table.host.slash("custom score", changes="Bob +3")
    await table.ann.submit("apple")
    asked = await table.host.slash("host undo")
    assert "Undo a host's move" in asked and "Discarded: 1 move by Ann and 1 move by a host." in asked


async def test_a_result_and_a_removal_are_shown_and_asked_about_first(table):
    await start_season(table, 4)
    asked = await table.host.slash("season result", ranking="Ann > Cho = Bob, Dev", immune="Cho")
    assert "- 1st **Ann**\n- 2nd **Cho and Bob**\n- 4th **Dev**" in asked and "Also immune: **Cho**" in asked
    removal = await table.host.slash("season remove", player=table.dev)
    view = await standing(table)
    assert view.fixture.kind == "main" and len(view.alive) == 4
    assert "Only a host" in await table.ann.slash("season remove", player=table.dev)
    await table.host.press("Yes, remove them", on=removal)
    assert "has moved on" in await table.host.press("Yes, enter it", on=asked)
    assert len((await standing(table)).alive) == 3


async def test_a_finished_place_stands(table):
    await start_season(table, 5)
    for member in (table.eve, table.dev):
        await eliminate(table, member)
    await table.dev.press("Resign", on=await table.dev.slash("season quit"))
    sheet = (await table.host.slash("season export", what="standings")).files[0].decode()
    assert "4,Dev" in sheet and "5,Eve" in sheet


@pytest.mark.parametrize("mention", ["<@{}>", "<@!{}>"])
async def test_a_mention_matches_exactly_or_not_at_all(table, mention):
    await start_season(table, 4)
    for answer in (
        await table.ann.slash("garnets give", player=table.kim, amount=1),
        await table.ann.dm(f"give 1 to {mention.format(table.kim.id)}"),
    ):
        assert f"<@{table.kim.id}> is not one of the players." in answer
    assert "to Bob" in await table.ann.dm(f"give 1 to {mention.format(table.bob.id)}")


async def test_a_result_that_was_set_aside_is_not_taken_again_when_its_match_is_touched(table):
    await start_season(table, 4, pace="live", main_games="1 open-pass")
    await table.host.slash("match start")
    await skip_to(table, 2, lambda *_: False)
    await undo(table, "season undo")
    lines = await table.look(lambda season: season.referee.position.lines, 1)
    await table.bot.matches.change(2, None, lambda match: setattr(match.setup.occupant(0), "nudged", 1))
    assert await table.look(lambda season: season.referee.position.lines, 1) == lines
