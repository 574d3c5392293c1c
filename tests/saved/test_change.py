"""Models and rules can change, and what an earlier release saved still verifies."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import Field

from engines.core.registry import installed_games
from engines.core.running import log
from engines.core.running.export import Altered, Export, read_export, verify
from engines.core.running.referee import Referee
from engines.core.running.selfplay import new_record, play_out
from engines.core.running.series import verify_all
from tests.saved.folder import Folder
from tests.support import duel

FIRST = Folder.all()[0]
WITH_NEW_FIELDS = """
from pydantic import create_model

import engines.core
from engines.core import nouns
from engines.core.running import log


def add_field(model, name):
    model.__pydantic_fields__[name] = create_model("New", **{name: (int, 7)}).model_fields[name]


for model in (nouns.Outcome, log.Stamp, log.Play):
    add_field(model, "margin")

from engines.core.registry import installed_games
from engines.core.running.export import Export, read_export
from engines.core.running.series import verify_all
from tests.saved.folder import Folder

for event in {event for game in installed_games().values() for event in game.events._members.values()}:
    add_field(event, "loudness")
    event.model_rebuild(force=True)
for folder in Folder.all():
    for name in folder.exports:
        export = read_export(folder.read(name).decode())
        told = next(told for line in export.log for told in line.events)
        event = installed_games()[export.log[0].input.game].events.load(told.event)
        assert export.outcome.model_dump()["margin"] == event.model_dump()["loudness"] == 7
        verify_all(export, installed_games())
        # As `/match export` writes a stored log out again.
        verify_all(read_export(export.model_dump_json()), installed_games())
        print(name)
"""


@pytest.mark.slow
def test_saved_exports_verify_after_fields_are_added():
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", WITH_NEW_FIELDS], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == [name for folder in Folder.all() for name in folder.exports]


def rehashed(export):
    previous = export["seed_hash"]
    for line in export["log"]:
        previous = export["last_hash"] = line["hash"] = log.line_hash(previous, line)
    return read_export(json.dumps(export))


def first(export, kind, field):
    """The earliest stored action or event that has this field."""
    stored = (
        part
        for line in export["log"]
        for part in (
            [line["input"].get("action", {})] if kind == "move" else [told["event"] for told in line["events"]]
        )
    )
    return next(part for part in stored if field in part)


@pytest.mark.parametrize(
    ("game", "alter"),
    [
        (
            "scamming-horse-race",
            lambda export: first(export, "move", "chips")["chips"].pop(),
        ),
        ("same-number-hunt", lambda export: first(export, "event", "scores").update(scores=[9, 0])),
        ("monorail", lambda export: [part["outcome"]["ranking"].reverse() for part in (export, export["log"][-1])]),
    ],
    ids=["a move", "a score", "the outcome"],
)
def test_an_altered_export_fails_even_with_its_hashes_recomputed(game, alter):
    export = json.loads(FIRST.read(f"exports/{game}.json"))
    verify_all(rehashed(export), installed_games())
    alter(export)
    with pytest.raises(Altered, match="replay"):
        verify_all(rehashed(export), installed_games())


class NewRules(duel.Rules):
    in_older_matches = {"bonus": 0}  # noqa: RUF012
    bonus: int = Field(3, description="added to every number")


class NewDuel(duel.Duel):
    info = duel.Duel.info.but(rules_version=2)
    options_type = NewRules

    def play(self, state, seat, action, turn):
        state.total += turn.options.bonus
        super().play(state, seat, action, turn)


def test_a_match_keeps_the_rules_that_it_began_with():
    old, new = new_record(duel.Duel(), "seed"), new_record(NewDuel(), "seed")
    old.referee = Referee.load(NewDuel(), "seed", old.referee.save())
    old.apply(log.Amend(option="reminder", value="1h"), old.lines[0].stamp)
    old.referee = Referee.load(NewDuel(), "seed", old.referee.save())
    for record, steps in ((old, (1, 2)), (new, (4, 5))):
        said = next(told.event for line in play_out(record).lines for told in line.events)
        assert said["total"] in steps
        assert verify(read_export(Export.of_record(record).model_dump_json()), {"duel": NewDuel()}).referee.over
