import pytest

from engines.core.registry import installed_games
from tests.support.autoplay import skip_to
from tests.support.effort import few_games
from tests.support.mazes import SHORT, round_one


@pytest.mark.parametrize("game", few_games([id for id, game in installed_games().items() if game.info.listed]))
async def test_a_cancelled_match_has_a_replay_and_no_review(table, game):
    await table.start(game)
    assert await skip_to(table, 1, lambda match, _: match.referee.position.lines > 6)
    await cancel(table)
    answer = await table.ann.slash("match review")
    assert ("no run to look back on" if game == "championship-edition" else "has no review") in answer
    assert "Replay · " in await table.ann.slash("match replay")


async def test_the_runs_of_a_cancelled_maze_match_are_reviewed(table):
    await round_one(table)
    await table.ann.submit(SHORT)
    await table.host.slash("host advance")
    await cancel(table)
    assert "Round 1: Ann's run" in await table.ann.slash("match review")


async def cancel(table):
    question = await table.host.slash("host cancel")
    await table.host.press(question.buttons[0], on=question)
    assert "cancelled" in table.posts
