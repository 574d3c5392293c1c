import re

import pytest

from tests.support.mazes import GAME, LONG, MEETS, MISSES, SHORT, round_one, upload


async def test_a_bad_path_is_drawn_and_its_text_reopens(table):
    await round_one(table)
    await table.ann.submit(SHORT)
    refusal = await table.ann.submit("r2, d r2")
    assert "Move 3 (D) hits a wall at C2" in refusal and "Your earlier path (4 s) still counts" in refusal
    assert "A path of 2 moves ends at C1" in refusal.alts[0]
    form = await table.ann.press("Edit", on=refusal)
    assert form.blanks[0]["value"] == "r2, d r2"
    assert "8 s" in await table.ann.fill(form, LONG)


async def steer(member, *labels):
    page = await member.press("Steer")
    for label in labels:
        page = await member.press(label, on=page)
    return page


def usable(page):
    return {item.label for _, item in page.controls if not item.disabled}


async def test_a_path_and_a_loop_are_steered_with_arrows(table):
    await round_one(table)
    page = await steer(table.ann, "→", "Take back", "↓")
    assert "**1 of 2** collected" in page and not {"Confirm", "←", "→"} & usable(page)
    page = await table.ann.press("↓↓", on=page)
    assert (await table.view(table.ann)).me.path is None
    assert "submitted" in await table.ann.press("Confirm", on=page)
    assert (await table.view(table.ann)).me.path == LONG
    page = await steer(table.cho, "←")
    assert "→" not in usable(page), "a ghost may not reverse"
    await table.cho.press("Confirm", on=await table.cho.press("←←", on=page))
    assert (await table.view(table.cho)).me.path == MEETS


async def test_take_back_removes_one_press(table):
    await round_one(table)
    page = await steer(table.ann, "→", "→", "Take back")
    assert "**1 of 2** collected, in 1 s" in page
    page = await table.ann.press("→→", on=page)
    assert "in 12 s" not in page and "4 s" in page
    page = await table.ann.press("Take back", on=page)
    assert "**1 of 2** collected, in 1 s" in page
    page = await table.ann.press("Take back", on=page)
    assert "in 0 s" in page and not {"Take back", "Clear", "Confirm"} & usable(page)


@pytest.mark.slow
async def test_a_path_is_steered_past_what_a_button_can_carry(table):
    await round_one(table)
    page = await steer(table.ann, *["→", "←"] * 38)
    await table.restart()
    page = await table.ann.press("→→", on=page)
    assert (await table.ann.press("Type it", on=page)).blanks[0]["value"] == "R L " * 38 + "R4"
    assert "submitted" in await table.ann.press("Confirm", on=page)
    assert (await table.view(table.ann)).me.path == "RL" * 38 + SHORT


@pytest.mark.parametrize(
    ("options", "points"), [({}, "1 ghost point"), ({"eaten_ghosts_score": "off"}, "0 ghost points")]
)
async def test_an_eaten_ghost_scores_its_point(table, options, points):
    await table.lobby(GAME, 1, power_rounds="1", **options)
    await upload(table, 1, b"target: 2\nP*..F\n.###.\n.....\n")
    await table.host.slash("match start")
    await table.host.slash("host advance")
    await table.ann.submit(SHORT)
    await table.bob.submit(MEETS)
    await table.host.slash("host advance")
    assert "ate Bob's ghost" in table.ann.dms and f"You have {points}." in table.bob.dms


async def test_the_closing_round_points_to_the_shop_and_the_rules_give_the_stakes(table):
    await round_one(table, rounds=1, max_rounds=1)
    await table.host.slash("host advance")
    assert "## Closing round" in table.prompt and "`/season shop`" in table.prompt
    assert "the winner goes to the final" in await table.ann.press("Rules")


async def test_a_try_submits_nothing(table):
    await round_one(table)
    for tried in (await table.ann.fill(await table.ann.press("Try a path"), LONG), await table.ann.dm(f"try {LONG}")):
        assert "Only a try" in tried and "8 s, 15 points, Overflow 5" in tried and tried.images
    assert "Only a try" in await table.cho.dm("try LR") and (await table.view(table.ann)).me.path is None
    assert "submitted" in await table.ann.press("Confirm", on=tried)


async def test_a_path_that_costs_too_much_is_taken_with_a_warning(table):
    await round_one(table, time=3)
    assert "only 3 s, so it stops after move 3 of 8" in await table.ann.submit(LONG)
    await table.host.slash("host advance")
    assert "Ann** is out of Time, and leaves with Cho" in table.posts


async def test_a_player_learns_only_of_the_ghosts_that_they_met(table):
    await round_one(table)
    for member, move in ((table.ann, SHORT), (table.bob, SHORT), (table.cho, MISSES), (table.dev, MEETS)):
        await member.dm(move)
    await table.host.slash("host advance")
    assert "Move 2: met Dev's ghost at C1" in table.ann.dms and "Cho" not in table.ann.dms
    assert "met 2 players. You have 2 ghost points" in table.dev.dms and "met 0 players" in table.cho.dms


async def test_a_guest_who_is_out_is_not_needed_to_catch(table):
    await round_one(table, time=30)
    await table.ann.submit(SHORT)
    await table.host.slash("host advance")
    assert "out of Time" in await table.dev.submit(MEETS)
    await table.ann.submit(SHORT)
    await table.cho.submit(MEETS)
    await table.host.slash("host advance")
    assert "Caught!" in table.ann.dms


async def test_a_peek_for_garnets_by_menus(table):
    await round_one(table)
    paying = await table.ann.choose("Round 4", on=await table.ann.press("Peek ahead"))
    assert "Paid 3 garnets" in await table.ann.press("Pay 3 garnets", on=paying)
    assert "peek at round 4" in table.ann.dms and "peek" not in table.cho.dms
    assert "already paid" in await table.ann.submit("peek 3 garnets")
    assert "costs 8 garnets, and you have 7" in await table.ann.slash(
        "championship-edition peek", ahead=8, pay="garnets"
    )
    seen = (await table.view(table.ann)).me.peeked[4]
    for _ in range(3):
        await table.host.slash("host advance")
    assert (await table.view(table.bob)).maze == seen


async def test_a_peek_for_ghost_points_needs_the_guest(table):
    await round_one(table)
    assert "has been asked" in await table.ann.submit("peek 1 ghost points")
    assert "costs 1 ghost point, and you have 0" in await table.cho.press("Accept", on=table.cho.dms)
    await table.host.slash("host adjust", player=table.cho, figure="ghost points", amount=3, reason="a test")
    asked = await table.cho.me()
    await table.ann.submit("peek 4 ghost points")
    assert "round 5 instead" in await table.cho.press("Accept", on=asked)
    assert "Paid 2 ghost points" in await table.cho.dm("agree")
    assert "peek at round 5" in table.ann.dms and "peek at round 5" in table.cho.dms
    assert "You have 1 ghost point." in await table.cho.me()


async def test_a_resigner_misses_every_round_and_ranks_last(table):
    await round_one(table, 3, max_rounds=2, pace="live")
    await table.host.slash("host adjust", player=table.ann, figure="score", amount=999, reason="a test")
    await table.ann.press("Resign", on=await table.ann.slash("match resign"))
    assert "resigned" in await table.ann.submit(SHORT)
    await table.play_on(silent=[table.ann])
    assert "3rd **Ann**: 999 points" in table.posts


async def test_one_step_is_one_move(table):
    await round_one(table)
    assert "A path of 1 move ends" in (await steer(table.ann, "→")).alts[0]


@pytest.mark.slow
async def test_the_reveal_passes_over_rounds_in_which_nobody_ran(table):
    await round_one(table)
    await table.ann.submit(SHORT)
    while not await table.look(lambda match: match.referee.over):
        await table.host.slash("host advance")
    assert "Round 2 has closed" in table.posts
    assert re.findall(r"Round (\d+), revealed", table.posts.text) == ["1"]
