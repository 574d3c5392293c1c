import json

import pytest

from engines.core.players import Computer
from engines.core.registry import installed_games
from engines.core.running.export import Altered, read_export
from engines.core.running.series import Series, verify_all

GAMES = installed_games()


@pytest.fixture(scope="module")
def played():
    return (
        Series(
            GAMES["season"],
            GAMES,
            "seed",
            dict.fromkeys(range(3), Computer(strong=False)),
            GAMES["season"].options_type(),
        )
        .play_out()
        .export()
        .model_dump_json()
    )


@pytest.mark.slow
def test_a_season_played_by_computer_verifies(played):
    export = read_export(played)
    verify_all(export, GAMES)
    assert len(export.outcome.winners) == 1 and len(export.matches) >= 4


@pytest.mark.parametrize(
    ("alter", "reason"),
    [
        (lambda export: export["matches"].pop("2"), "none of the season's matches had"),
        (lambda export: export["matches"]["1"].update(seed="other"), "Match 1: The seed"),
        (lambda export: export["ledger"][0].update(amount=9), "does not hold the transfers"),
        (lambda export: export["ledger"].reverse(), "balances that the ledger does not lead to"),
    ],
)
def test_an_altered_season_does_not(played, alter, reason):
    alter(export := json.loads(played))
    with pytest.raises(Altered, match=reason):
        verify_all(read_export(json.dumps(export)), GAMES)


pytestmark = pytest.mark.xdist_group("series")
