import json

import pytest

from engines.core import Unreadable
from engines.core.running.export import Altered, Export, read_export, verify
from engines.core.running.log import Ruling
from engines.core.running.referee import Unsupported
from engines.core.running.selfplay import new_record, play_out
from engines.core.running.series import verify_all
from engines.core.text.sheets import decode
from tests.support.duel import Duel

GAMES = {"duel": Duel()}


@pytest.fixture
def export():
    return json.loads(Export.of_record(play_out(new_record(Duel(), "seed"))).model_dump_json())


LAYOUTS = {
    "indented and sorted": lambda export: json.dumps(export, indent=3, sort_keys=True).encode(),
    "not escaped": lambda export: json.dumps(export, ensure_ascii=False).encode(),
    "by Notepad": lambda export: (
        json.dumps(export, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16")
    ),
    "UTF-16 with no BOM": lambda export: json.dumps(export).encode("utf-16-le"),
    "pasted": lambda export: f"```json\n{json.dumps(export)}\n```\n".encode("utf-8-sig"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_verifies(layout):
    record = new_record(Duel(), "seed")
    record.apply(Ruling(text="No\xa0peeking\ufeff\u2028```, 민수"), record.lines[0].stamp)
    export = Export.of_record(play_out(record)).model_dump(mode="json")
    assert verify(read_export(decode(LAYOUTS[layout](export))[0]), GAMES).referee.over


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("9" * 5000, "not JSON"),
        ("[]", "no `log`"),
        ('{"log": 1}', "damaged"),
    ],
    ids=lambda text: text[:10],
)
def test_rubbish_is_refused(text, reason):
    with pytest.raises(Unreadable, match=reason):
        read_export(text)


@pytest.mark.parametrize(
    ("alter", "error", "reason"),
    [
        (lambda export: export.update(seed="other"), Altered, "seed does not have the hash"),
        (lambda export: export.update(seed="\ud800"), Altered, "seed does not have the hash"),
        (lambda export: export["log"][2]["input"].update(seat=[]), Unreadable, "damaged at log.2.input"),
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
        (lambda export: export.update(matches={1: dict(export)}), Altered, "Only a season's export"),
    ],
)
def test_what_does_not_verify(export, alter, error, reason):
    alter(export)
    with pytest.raises(error, match=reason):
        verify_all(read_export(json.dumps(export)), GAMES)
