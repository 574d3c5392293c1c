import re

import pytest

from engines.core.registry import installed_games
from engines.core.running import log
from engines.core.running.export import Export, verify
from tests.support.autoplay import next_input, skip_to
from tests.support.effort import each_game, effort
from tests.support.mazes import GAME, SHORT, round_one
from tests.support.seasons import enter, standing, start_season

GAMES = [id for id, game in installed_games().items() if game.info.listed]
SHORTER = {
    "championship-edition": {"max_rounds": 1},
    "endless-horse-race": {"horses": 5, "sabotages": 0},
    "same-number-hunt": {"points": 1},
    "scamming-horse-race": {"bet_limit": 20},
    "tactical-yutnori": {"max_throws": 6},
    "truth-detector": {"max_turns": 4},
}


def the_mover_resigns(match):
    return log.Resign(seat=match.referee.clocks.open[0].deadline.seats[0])


CUT_SHORT = {"genius-board": the_mover_resigns} | dict.fromkeys(
    (
        "gyul-hap",
        "memory-maze",
        "minus-auction",
        "mystery-sign",
        "one-two-three",
        "open-pass",
        "scamming-horse-race",
        "whims-of-a-goddess",
    ),
    next_input,
)
"""How the games that no option shortens go on after a dozen steps."""


async def practise(table, member, game, **options):
    """Moves `table.channel` to the new thread."""
    assert "✅" in await member.slash("practice", game=game, **options)
    table.hall, table.channel = table.channel, table.channel.threads[-1]


async def play_alone(table, member, cut_short, match=1):
    """Random moves for the one person, with time passing for the computers and the clocks."""
    for step in range(3000):
        over, acting = await table.look(lambda found: (found.referee.over, found.referee.clocks.of(0)), match)
        if over:
            return
        if cut_short and step == 12:
            await skip_to(table, match, lambda *_: False, cut_short)
        elif acting and (move := await table.random_move(member, match)):
            assert "❌" not in await member.submit(move)
        else:
            await table.env.skip_to_next_timer()
    raise AssertionError("the practice does not end")


@pytest.mark.parametrize("game", each_game(GAMES, slow={*GAMES} - {"black-and-white", "monorail"}))
async def test_one_person_plays_a_practice_match_to_its_end(table, game):
    await practise(table, table.ann, game, level=effort("easy", "hard"))
    for option, value in SHORTER.get(game, {}).items():
        assert "✅" in await table.ann.slash("host amend", option=option, value=str(value))
    await play_alone(table, table.ann, CUT_SHORT.get(game))
    assert "is over" in table.posts and not table.ann.dms.messages and "<@-" not in table.posts
    seed, lines = await table.look(lambda match: (match.row.seed, match.store.history.lines(1)))
    assert verify(Export.of(seed, lines), installed_games()).referee.outcome
    assert any(line.input.kind == "play" and line.input.seat for line in lines), "no computer moved"
    assert "No finished match" in await table.ann.slash("stats", player=table.ann)
    page = await table.ann.press("Replay")
    pages = int(re.search(r"Replay · .* · 1 of (\d+)", page.text)[1])
    assert pages > 1 and f"· 2 of {pages}" in await table.ann.press("Next", on=page)
    assert f"· {pages} of {pages}" in await table.ann.press("Last", on=page)
    if "Review" in table.posts.buttons:
        assert "proved" in await table.ann.press("Review")


async def test_practice_by_dm_survives_a_restart_and_gives_way_to_the_next(table):
    await table.ann.slash("practice", game="monorail", where="dm")
    await table.restart(hours=1)
    await table.wait(seconds=5)
    assert "❌" not in await table.ann.dm(await table.random_move(table.ann))
    await table.wait(seconds=5)
    assert "(bot)" in table.ann.dms and await table.look(lambda match: match.referee.view(0).mine or match.referee.over)
    await table.ann.slash("practice", game=GAME, where="dm", level="random")
    await table.wait(seconds=5)
    assert table.ann.dms.text.count("## Round 1") == 1 and not await table.look(lambda match: match.row.open)


@pytest.mark.slow
async def test_nobody_practises_or_reviews_a_game_that_they_are_competing_in(table):
    await practise(table, table.ann, GAME, level="random")
    await table.wait(seconds=5)
    thread, table.channel = table.channel, table.hall
    await round_one(table)
    assert "seat in match 2" in await table.ann.slash("submit", move=SHORT, where=thread)
    await table.ann.press("Resign", on=await table.ann.slash("match resign", where=thread))
    await table.wait(hours=1)
    for command, options in (("practice", {"game": GAME}), ("match review", {"match": 1})):
        assert "seat in match 2" in await table.ann.slash(command, **options)
    assert "✅" in await table.ann.slash("practice", game="monorail")
    other = table.server.create_text_channel("other")
    await table.ann.slash("match create", game=GAME, where=other)
    await table.ann.slash("match join", where=other)
    await table.ann.slash("match fill", where=other)
    assert "seat in match 2" in await table.ann.slash("match start", where=other)
    await table.host.slash("host amend", option="allow_practice", value="on")
    assert "✅" in await table.ann.slash("practice", game=GAME)


async def test_a_host_fills_seats_with_computers_and_swaps_them_with_people(table):
    await table.host.slash("match create", game=GAME, pace="live")
    await table.ann.press("Join")
    await table.host.slash("match fill", players=3, level="random")
    assert "**Ann**, with guest Cog (bot)" in table.posts
    await table.host.slash("match fill", level="none")
    await table.bob.press("Join")
    await table.host.slash("match fill", level="random")
    await table.host.press("Host: start")
    await table.host.slash("host advance")
    assert "Waiting for Ann and Bob." in await table.ann.slash("match status")
    assert "waits until" in await table.ann.slash("match replay")
    await table.host.slash("host replace", player=table.bob, computer="random")
    guest = await table.look(lambda match: match.table.plain(2))
    await table.host.slash("host replace", seat=guest, substitute=table.cho)
    assert "Submitted" in await table.cho.me() and "Waiting for Ann." in await table.ann.slash("match status")


async def test_a_computer_takes_a_place_in_a_season(table):
    await start_season(table, 5, death_games="1 monorail")
    await table.host.slash("season replace", seat="Eve", computer="random")
    await enter(table, [table.ann, table.bob], table.cho)
    await table.cho.dm("abacus")
    await table.host.press("Host: start")
    await table.cho.press("Resign", on=await table.cho.slash("match resign"))
    assert (await standing(table)).alive == (0, 1, 3, 4) and "Abacus (bot)" in table.prompt


async def test_the_learner_always_opens_so_monorail_is_not_lost_from_the_start(table):
    for number in range(1, 7):
        await practise(table, table.ann, "monorail", level="hard")
        assert await table.look(lambda match: match.referee.view(0).mine and not match.referee.view(0).tiles, number)
        table.channel = table.hall


async def test_play_again_opens_a_new_thread_at_the_same_level(table):
    await practise(table, table.ann, "monorail", level="easy")
    await table.ann.press("Resign", on=await table.ann.slash("match resign"))
    again = await table.ann.press("Play again")
    assert f"<#{table.hall.threads[-1].id}>" in again and len(table.hall.threads) == 2
    assert await table.look(lambda match: (match.row.game, match.table.sitters[1].computer.name), 2) == (
        "monorail",
        "easy",
    )


async def test_a_time_for_dealing_is_not_cut_like_a_time_for_talking(table):
    await practise(table, table.ann, "one-two-three")
    await table.wait(seconds=10)
    page = await table.ann.press("challenge")
    for label in ("Abacus (bot)", "2", "Confirm", "Another move"):
        page = await table.ann.press(label, on=page)
    assert "Choose a move" in page
    await table.ann.press("Host: close now")
    assert await table.look(lambda match: match.referee.over)


@pytest.mark.parametrize(
    ("game", "task", "move"),
    [
        ("black-and-white", "Choose the tile.", "4"),
        ("memory-maze", "Choose the step, 3 or 6 times.", "U U U"),
        ("monorail", "Place 1 to 3 tiles", "F7:EW"),
    ],
)
async def test_the_learner_is_told_their_task_and_offered_no_move_on_a_computers_turn(table, game, task, move):
    await practise(table, table.ann, game)
    assert task in table.prompt
    await table.ann.submit(move)
    for _ in range(20):
        if "Waiting for" not in table.prompt:
            await table.wait(seconds=0.5)
    assert "Waiting for Abacus" in table.prompt
    assert [item.label for _, item in table.prompt.controls] == ["My view", "Rules"]
