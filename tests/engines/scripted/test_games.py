"""The examples and known values of Dealer's own scripts."""

import pytest

from engines.core.options import DAY
from engines.core.registry import installed_games
from engines.core.running.selfplay import new_record
from engines.scripted.checking import check
from engines.scripted.game import GAMES


@pytest.mark.parametrize("id", [game.info.id for game in GAMES])
@pytest.mark.slow
def test_each_passes_the_check(id):
    assert check(installed_games()[id].source, matches=1).problems == []


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.info.id)
def test_at_daily_pace_a_move_has_a_day_or_the_lobby_says_otherwise(game):
    record = new_record(game, "daily", game.info.roles[0].least, game.options_type(pace="daily"))
    longest = max(clock.deadline.seconds for clock in record.referee.clocks.open)
    assert (longest < DAY) == ("even at daily pace" in game.info.summary)
