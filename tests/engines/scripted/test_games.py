"""The examples and known values of Dealer's own scripts."""

import pytest

from engines.scripted.checking import check
from engines.scripted.game import GAMES


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.info.id)
def test_each_passes_the_check(game):
    assert check(game.source, matches=1).problems == []
