from io import BytesIO

import pytest
from PIL import Image

from bot.catalogue import installed_panels
from bot.kit import Post
from cogs.scamming_horse_race.replay import animate
from engines.core.running.selfplay import new_record, play_out
from engines.scamming_horse_race.game import GAME
from engines.scamming_horse_race.model import Paraded
from tests.support.panels import awkward_table, check_post


def test_the_result_plays_as_an_animation_of_the_whole_race():
    record, table = play_out(new_record(GAME, "replay", 3)), awkward_table(3)
    result = record.referee.view(0).result
    (post,) = animate(result, table)
    check_post(installed_panels()[GAME.info.id], Post(post.text))
    (film,) = post.pictures
    assert film.race == record.referee.position.state.race and "**1st: horse" in post.text
    assert f"in the order {result.finish.order[0]} " in film.alt
    assert Image.open(BytesIO(film.file()[1])).n_frames == 61
    assert animate(result.but(finish=None), table) is None and animate(Paraded(), table) is None


@pytest.mark.slow
async def test_the_bots_replay_ends_with_the_race(table):
    await table.lobby(GAME.info.id, 2, no_bet_zone=15)
    await table.host.slash("match start")
    while not await table.look(lambda match: match.referee.over):
        await table.wait_for_deadline()
    page = await table.ann.press("Last", on=await table.ann.slash("match replay"))
    assert page.alts[0].startswith("An animation of the race") and "**1st: horse" in page
