import csv
import io

import pytest

from engines.core.registry import installed_games
from engines.core.running.export import read_export
from engines.core.running.series import verify_all
from tests.support.seasons import check_ledger, eliminate, enter, in_season, open_match, standing, start_season


async def garnets(table):
    await check_ledger(table)
    return await in_season(
        table, lambda season: [season.past.garnets().get(seat, 0) for seat in range(len(season.setup.chairs))]
    )


async def test_an_episode_by_buttons(table):
    await table.host.slash("season create", pace="live")
    for member in (table.ann, table.bob, table.cho, table.dev):
        await member.press("Join")
    await table.eve.slash("season join")
    assert "already has a season" in await table.host.slash(
        "season create", where=table.server.create_text_channel("x")
    )
    assert "Episode 1: Open, Pass · Death Match: Monorail" in await table.host.slash(
        "season schedule", main="Open, Pass", death="mono"
    )
    await table.host.press("Host: start")
    assert "Episode 1 · Main Match: Open, Pass" in table.posts and "Join" not in table.prompt.buttons
    assert "season chooses" in await table.fay.slash("match join")
    assert "Leave" not in table.prompt.buttons and "season chooses" in await table.ann.slash("match leave")
    await enter(table, table.ann, table.eve)
    await table.ann.press("Confirm", on=await table.ann.choose("Bob"))
    assert "not yours" in await table.ann.choose("Cho") and sorted(table.prompt.choices) == ["Cho", "Dev"]
    assert "cannot be chosen" in await table.eve.dm("bob")
    await table.eve.dm("cho")
    assert "Death Match: Monorail\n**Cho** against **Eve**" in table.posts
    await table.host.press("Host: start")
    assert "Cho" in await table.eve.me()
    await table.cho.press("Resign", on=await table.cho.slash("match resign"))
    assert "**Cho** is eliminated" in table.posts and "Episode 2 · Main Match: Championship Edition 2" in table.posts
    assert "Cho: out in episode 1" in (await table.ann.slash("season status")).alts[0]
    assert "Monorail: 1 played, 1 won, 0 lost" in await table.ann.slash("stats", player=table.eve)
    assert f"<@{table.eve.id}>: 1 of 2" in await table.ann.slash("stats")


async def test_a_missed_choice_is_made_by_the_dice_and_a_host_can_override_one(table):
    await start_season(table, 5)
    await enter(table, table.ann, table.eve)
    await table.restart(hours=1)
    await table.wait(hours=23, seconds=1)
    assert "second Token of Life. The dice chose." in table.posts
    target = table.players[(await standing(table)).choice.options[0]]
    assert "Only a host" in await table.eve.slash("season override", player=target)
    await table.host.slash("season override", player=target)
    assert "is the opponent. The host chose." in table.posts


async def test_the_ledger_adds_up_across_gifts_a_match_an_undo_and_a_cancellation(table):
    await start_season(table, 3, starting_garnets=5, main_games="1 open-pass")
    assert "Ann gave 2 garnets to Bob" in await table.ann.slash("garnets give", player=table.bob, amount=2)
    assert "gave 2 garnets" in table.bob.dms and "gave 2" not in table.posts and await garnets(table) == [3, 7, 5]
    assert "you have 3" in await table.ann.slash("garnets give", player=table.bob, amount=4)
    await table.host.press("Host: start")
    assert "❌" not in await table.bob.submit("buy blue") and await garnets(table) == [3, 4, 5]
    await table.cho.slash("garnets give", player=table.bob, amount=1)
    await table.host.slash("host advance")
    assert "❌" not in await table.host.press("Undo", on=await table.host.slash("host undo"))
    assert "❌" not in await table.bob.submit("buy red") and await garnets(table) == [3, 3, 4]
    await table.host.press("Cancel the match", on=await table.host.slash("host cancel"))
    assert await garnets(table) == [3, 8, 4]
    history = await table.bob.slash("garnets history")
    assert "**-3** to 4" in history and "**+5** to 8: refund, in match 2" in history and "Ann" not in history
    await table.host.press("Host: open a new lobby")
    await table.host.slash("garnets adjust", player=table.ann, amount=4, reason="a prize")
    await table.ann.slash("garnets give", player=table.cho, amount=7)
    assert await garnets(table) == [0, 8, 11]
    await table.host.press("Undo", on=await table.host.slash("season undo"))
    assert await garnets(table) == [3, 8, 4]
    await table.host.slash("garnets adjust", player=table.ann, amount=4, reason="a prize")
    await table.host.press("Host: start")
    for _ in range(2):
        await table.ann.submit("buy blue")
    assert "would go below 0" in await table.host.press("Undo", on=await table.host.slash("season undo"))
    assert await garnets(table) == [1, 8, 4]
    await table.host.press("Cancel the match", on=await table.host.slash("season cancel"))
    assert await garnets(table) == [7, 8, 4] and await open_match(table) is None
    verify_all(
        read_export((await table.ann.slash("season export", what="everything")).files[0].decode()), installed_games()
    )


async def test_garnets_are_private(table):
    await start_season(table, [table.host, table.ann, table.bob])
    assert "Ann has 1 garnet" in await table.ann.slash("garnets balance", where="dm")
    assert "known only" in await table.ann.slash("garnets balance", player=table.bob)
    assert "known only" in await table.cho.slash("season export", what="garnets")
    assert "gets no secrets" in await table.host.slash("garnets history", player=table.bob)
    assert b"Bob" not in (await table.ann.slash("season export", what="garnets")).files[0]


async def test_a_result_that_the_season_has_taken_can_be_overridden(table):
    await start_season(table, 3, death_games="1 monorail", final_items="none")
    await enter(table, table.ann, table.cho)
    await table.host.press("Host: start")
    death_match = await open_match(table)
    await table.cho.press("Resign", on=await table.cho.slash("match resign"))
    assert (await standing(table)).alive == (0, 1) and await garnets(table) == [1, 1, 0]
    assert "taken this match's outcome" in await table.host.slash("host undo", match=death_match)
    await table.host.press("Undo", on=await table.host.slash("season undo"))
    assert await open_match(table) is None and await garnets(table) == [1, 1, 1]
    await enter(table, table.cho)
    assert (await standing(table)).alive == (0, 2) and await open_match(table)


async def test_a_bad_result_is_refused(table):
    await start_season(table, 5)
    for ranking, reason in {
        "Ann, Ann": "named twice",
        "Ann": "winners and the losers",
        "Ann, Zed": "no player called",
    }.items():
        assert reason in await table.host.slash("season result", ranking=ranking)
    assert "Only a host" in await table.ann.slash("season result", ranking="Ann, Bob")


async def test_a_substitute_takes_the_place_in_both_the_season_and_its_match(table):
    await start_season(table, 3, main_games="1 open-pass", starting_garnets=4)
    await table.host.slash("season replace", seat="Ann", substitute=table.dev)
    await table.host.press("Host: start")
    await table.host.slash("host replace", player=table.bob, substitute=table.eve)
    for old, new in ((table.ann, table.dev), (table.bob, table.eve)):
        assert "❌" not in await new.submit("buy red") and "has 2 garnets" in await new.slash("garnets balance")
        assert "no seat" in await old.submit("buy red") and "❌" in await old.slash(
            "garnets give", player=new, amount=1
        )


@pytest.mark.slow
async def test_quitting_from_a_lobby_a_match_and_the_final(table):
    await start_season(table, 5, main_games="1 open-pass")
    first = await open_match(table)
    await table.eve.press("Resign", on=await table.eve.slash("season quit"))
    assert await open_match(table) != first and len((await standing(table)).fixture.ranked) == 4
    await table.host.press("Host: start")
    await table.host.press("Yes, remove them", on=await table.host.slash("season remove", player=table.dev))
    table.seats = table.players
    await table.play_on(match=await open_match(table), silent=[table.dev])
    assert ((await standing(table)).episode, (await standing(table)).alive) == (2, (0, 1, 2))
    await eliminate(table, table.cho)
    await table.ann.press("Resign", on=await table.ann.slash("season quit"))
    assert "Bob is the champion" in table.posts and await open_match(table) is None


async def test_a_season_begun_by_hand_is_taken_over(table):
    await table.host.slash("season create")
    for member, held in ((table.ann, 12), (table.bob, 0), (table.cho, 7), (table.dev, 3), (table.eve, 1)):
        await table.host.slash("season add", player=member, garnets=held, immune=member is table.cho)
    await table.host.slash("season options", name="first_episode", value="8")
    await table.host.slash("season options", name="priority", value="Eve, Dev, Cho, Bob, Ann")
    await table.host.slash("season start")
    assert "Episode 8 · Main Match" in table.posts and await garnets(table) == [12, 0, 7, 3, 1]
    await enter(table, [table.ann, table.bob], table.eve)
    view = await standing(table)
    assert (view.alive, view.immune, view.fixture.ranked) == ((4, 3, 2, 1, 0), (2, 1, 0), (3, 4))


async def test_changing_the_schedule_replaces_a_lobby_but_not_a_match_in_play(table):
    await start_season(table, 5, main_games="1 open-pass")
    assert "Only a host" in await table.ann.slash("season schedule", main="scamming")
    await table.host.slash("season schedule", main="scamming")
    await table.host.press("Host: start")
    await table.host.slash("season schedule", main="open-pass")
    assert (await standing(table)).fixture.game == "scamming-horse-race"


async def test_the_shop_and_the_gifts_reach_the_finals_games(table):
    await start_season(table, 3, final_items="shop", final_games="same-number-hunt, truth-detector, monorail")
    await table.host.slash("season stock", item="peek", price=1)
    await table.ann.press("Buy Peek", on=await table.ann.slash("season shop"))
    await table.host.slash("season options", name="final_items", value="gifts")
    await eliminate(table, table.cho)
    gift = (await table.cho.me()).text.split("drew **")[1].split("**")[0]
    assert gift not in table.prompt
    await table.cho.slash("season choose", player=table.bob)
    assert f"Bob gets **{gift}** from Cho" in table.posts and "**Ann**, holding Peek" in table.prompt


async def test_a_name_like_a_formula_stays_text_in_a_csv(table):
    names = ["=1+1", "+cmd", '@x,"민수"']
    await start_season(table, [table.member(f"member{index}", name) for index, name in enumerate(names)])
    await table.host.slash("garnets adjust", player=table.players[0], amount=-1, reason="-2+3")
    await eliminate(table, table.players[0])
    sheets = [(await table.host.slash("season export", what=what)).files[0] for what in ("standings", "garnets")]
    standings, ledger = (list(csv.reader(io.StringIO(sheet.decode("utf-8-sig")))) for sheet in sheets)
    assert [row[:2] for row in standings[1:]] == [["", "'+cmd"], ["", '\'@x,"민수"'], ["3", "'=1+1"]]
    assert ["'=1+1", "-1", "'-2+3", ""] in ledger


async def test_a_host_who_plays_in_the_season_gets_no_secrets_from_a_match_of_others(table):
    await start_season(table, [table.host, table.ann, table.bob, table.cho], death_games="1 truth-detector")
    while not (view := await standing(table)).fixture or view.fixture.kind != "death":
        if view.fixture:
            await enter(table, table.host, table.ann, table.bob, table.cho)
        else:
            await table.host.slash("season override", player=table.players[view.choice.options[-1]])
    assert 0 not in view.fixture.ranked and "✅" in await table.host.slash("match start")
    assert "plays in the season" in await table.host.slash("host view")
    assert not await table.look(lambda match: match.referee.position.refereed, await open_match(table))
