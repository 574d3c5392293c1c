"""What every installed game is held to, with no test of its own to write."""

from functools import lru_cache
from itertools import islice

import pytest

from bot.catalogue import installed_panels
from engines.core import Dice, Turn
from engines.core.conformance import (
    CHECKS,
    Nonconforming,
    Trial,
    random_matches_end,
    secret_moves_stay_secret,
    secrets_stay_secret,
    silence_ends_or_parks,
)
from engines.core.registry import installed_games, outside_games
from tests.support.duel import PANEL as DUEL
from tests.support.effort import LONG, Variant, each_game
from tests.support.panels import check_post, everything_shown

PANELS = installed_panels() | {"duel": DUEL}
SHORTER = {"mystery-sign": {"max_hints": 2}, "memory-maze": {"max_turns": 10}, "gyul-hap": {"rounds": 3}}
"""Random players never solve these, and so run to their limits. The check of each script plays it at full length."""


class Extremes(Trial):
    """The smallest table and the largest."""

    def records(self):
        return islice(super().records(), 0, None, 2)


def options_for(id):
    return PANELS[id].game.options_type(**({} if LONG else SHORTER.get(id, {})))


@lru_cache(maxsize=4)
def usual_trial(id):
    """One of Dealer's own games at its usual table, or another package's at every table."""
    game = PANELS[id].game
    return Trial(game) if id in outside_games() else Variant(game, options_for(id), table=1)


@pytest.fixture(scope="module", params=each_game(PANELS))
def trial(request):
    return usual_trial(request.param)


def test_every_engine_has_a_panel():
    assert installed_games().keys() == installed_panels().keys()


@pytest.mark.parametrize("id", each_game(PANELS, slow=()))
def test_a_match_is_played_to_its_end(id):
    random_matches_end(usual_trial(id))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_the_engine_conforms(trial, check):
    check(trial)


@pytest.mark.slow
@pytest.mark.parametrize("id", PANELS)
def test_the_smallest_and_largest_tables_end_and_keep_their_secrets(id):
    trial = Extremes(PANELS[id].game, options_for(id))
    for check in (random_matches_end, silence_ends_or_parks, secrets_stay_secret, secret_moves_stay_secret):
        check(trial)


def test_the_engine_would_not_conform_if_it_announced_what_it_tells(trial, monkeypatch):
    events = (logged for record in trial.played for line in record.lines for logged in line.events)
    told = {logged.event["$"] for logged in events if isinstance(logged.to, tuple) and logged.to}
    if trial.game.info.id in outside_games() or not told:
        pytest.skip("it tells no secret, or is not Dealer's own")
    if trial.game.script and "Taken" not in told:
        pytest.skip("its only secrets are a script's dice, which the leak check varies")
    monkeypatch.setattr(Turn, "tell", lambda turn, seats, event: turn.announce(event))
    with pytest.raises(Nonconforming, match=r"a secret (move )?shows in what"):
        secret_moves_stay_secret(trial)
        secrets_stay_secret(trial)


def test_the_panel_conforms(trial):
    panel, pictures = PANELS[trial.game.info.id], {}
    for post in filter(None, everything_shown(panel, trial.played[-1])):
        check_post(panel, post)
        for picture in post.pictures:
            pictures.setdefault(type(picture), []).append(picture)
    for alike in pictures.values():
        for picture in (Dice("sample").choice(alike), alike[-1]):
            assert len(picture.draw().png()) < 100_000
    assert panel.rules.strip()
