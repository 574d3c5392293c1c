"""What every installed game is held to, with no test of its own to write."""

import pytest

from bot.catalogue import installed_panels
from engines.core import Dice
from engines.core.conformance import CHECKS, Trial
from engines.core.registry import installed_games
from tests.support.duel import PANEL as DUEL
from tests.support.panels import check_post, everything_shown

PANELS = installed_panels() | {"duel": DUEL}


@pytest.fixture(scope="module", params=[pytest.param(id, marks=pytest.mark.xdist_group(id)) for id in PANELS])
def trial(request):
    return Trial(PANELS[request.param].game)


def test_every_engine_has_a_panel():
    assert installed_games().keys() == installed_panels().keys()


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_the_engine_conforms(trial, check):
    check(trial)


def test_the_panel_conforms(trial):
    panel, pictures = PANELS[trial.game.info.id], {}
    for post in filter(None, everything_shown(panel, trial.played[-1])):
        check_post(panel, post)
        for picture in post.pictures:
            pictures.setdefault(type(picture), []).append(picture)
    for alike in pictures.values():
        for picture in (alike[0], Dice("sample").choice(alike), alike[-1]):
            assert len(picture.draw().png()) < 100_000
    assert panel.rules.strip()
