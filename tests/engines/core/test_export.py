import json

import pytest

from engines.core import Unreadable
from engines.core.export import Altered, Export, Unsupported, read_export, verify
from engines.core.selfplay import new_record, play_out
from tests.support.duel import Duel

GAMES = {"duel": Duel()}


@pytest.fixture
def export():
    return json.loads(Export.of("seed", play_out(new_record(Duel(), "seed")).lines).model_dump_json())


def test_any_layout_verifies(export):
    assert verify(read_export(json.dumps(export, indent=3, sort_keys=True)), GAMES).referee.over


@pytest.mark.parametrize(
    ("alter", "error", "reason"),
    [
        (lambda export: export.update(seed="other"), Altered, "seed does not have the hash"),
        (lambda export: export["log"].pop(), Altered, "stops before the match ends"),
        (lambda export: export["log"].pop(2), Altered, "Line 2"),
        (lambda export: export["log"][2]["stamp"].update(handled=9), Altered, "Line 2 .* hash"),
        (lambda export: export["log"][2]["input"].update(seat=7), Altered, "Line 2 cannot be replayed"),
        (lambda export: export["outcome"]["ranking"].reverse(), Altered, "outcome"),
        (lambda export: export.update(log=[]), Altered, "does not begin"),
        (lambda export: export["log"][1].pop("stamp"), Unreadable, "damaged at log.1.stamp"),
        (lambda export: export["log"][0]["input"].update(rules_version=9), Unsupported, "rules version 9"),
        (lambda export: export["log"][0]["input"].update(game="chess"), Unsupported, "does not have the game"),
        (lambda export: export.update(format=2), Unsupported, "format 2"),
    ],
)
def test_what_does_not_verify(export, alter, error, reason):
    alter(export)
    with pytest.raises(error, match=reason):
        verify(read_export(json.dumps(export)), GAMES)
