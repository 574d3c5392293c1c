import pytest

from engines.core.running import log
from tests.support.seasons import enter_text, in_season, start_season


def entered(season):
    inputs = (line.input for line in season.store.history.standing_since(season.id, 0))
    return season.game.contents.load([each for each in inputs if isinstance(each, log.Supply)][-1].content).outcome


@pytest.mark.parametrize(
    ("typed", "ranking"),
    [
        ("Bob > Ann = =1+1 > >_<", ((1,), (0, 2), (3,))),
        ("bob>ann>>_<>=1+1", ((1,), (0,), (3,), (2,))),
        ("Bob, Ann, =1+1, >_<", ((1,), (0,), (2,), (3,))),
        ("Bob = An; user3 > =1+1", ((1, 0), (3,), (2,))),
        ("<@{1}> > <@{0}>=<@{3}><@{2}>", ((1,), (0, 3), (2,))),
    ],
)
async def test_a_result_is_read_with_arrows_ties_or_commas(table, typed, ranking):
    players = [table.ann, table.bob, table.member("user2", "=1+1"), table.member("user3", ">_<")]
    await start_season(table, players)
    assert "✅" in await enter_text(table, typed.format(*(each.id for each in players)))
    assert (await in_season(table, entered)).ranking == ranking
