"""A finished match as one JSON file, and the replay that checks it."""

import json
from collections.abc import Mapping

from pydantic import Field, ValidationError, field_serializer

from engines.core.contract import AnyGame
from engines.core.dice import commitment
from engines.core.errors import Refusal, Unreadable, excerpt
from engines.core.models import Fact, Json
from engines.core.nouns import Outcome
from engines.core.registry import scripted_game
from engines.core.running.log import Line, Start, line_hash
from engines.core.running.record import Record
from engines.core.running.referee import Unsupported, require_supported
from engines.core.scripts import VOCABULARY, ScriptFault

FORMAT = 1


class Altered(Refusal):
    """An export that its own seed and inputs do not lead to."""


class LedgerLine(Fact):
    match: int
    """0 is the season itself."""
    line: int
    holder: int
    amount: int
    reason: str


class Export(Fact):
    format: int = FORMAT
    seed: str
    seed_hash: str
    last_hash: str
    outcome: Outcome | None
    seats: tuple[str, ...] = ()
    """The name of each seat's last holder. Names are outside the hash chain, so that they can be erased."""
    people: tuple[str, ...] = ()
    log: tuple[Line, ...]
    matches: dict[int, "Export"] = Field(default_factory=dict)
    ledger: tuple[LedgerLine, ...] = ()
    """A season's matches by number, and every change to its garnets in order."""

    @field_serializer("log")
    def _write_log(self, lines: tuple[Line, ...]) -> list[Json]:
        return [*map(_as_stored, lines)]

    @classmethod
    def of_record(cls, record: Record) -> "Export":
        return cls.of(record.referee.seed, [Line.model_validate_json(line.model_dump_json()) for line in record.lines])

    @classmethod
    def of(cls, seed: str, lines: list[Line]) -> "Export":
        """Exports lines read from storage, up to the one that ended the match, whose hash was posted."""
        while lines[-1].input.kind in ("look", "link"):
            lines = lines[:-1]
        last = lines[-1]
        return cls(seed=seed, seed_hash=commitment(seed), last_hash=last.hash, outcome=last.outcome, log=tuple(lines))


def _as_stored(line: Line) -> Json:
    """A line that was read from JSON, without the fields that have been added to the models since."""
    return line.model_dump(mode="json", exclude_unset=True)


def read_export(text: str) -> Export:
    try:
        data = json.loads(_unfenced(text))
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"This is not JSON: {error}.") from None
    if not isinstance(data, dict) or "log" not in data:
        raise Unreadable("This is not a Dealer export: it has no `log`.")
    if data.get("format", FORMAT) != FORMAT:
        raise Unsupported(f"This export has format {data['format']!a:.20}, and this Dealer reads format {FORMAT}.")
    try:
        return Export.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"This export is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None


def _unfenced(text: str) -> str:
    """The text without the code block that it may have been pasted in."""
    text = text.strip()
    return text.removeprefix("```").removeprefix("json").removesuffix("```") if text.startswith("```") else text


def verify(export: Export, games: Mapping[str, AnyGame]) -> Record:
    """Replays every input, and compares all that comes of it with the log. It never generates content."""
    start = export.log[0].input if export.log else None
    if not isinstance(start, Start):
        raise Altered("The log does not begin with the start of a match.")
    game = _game_of(start, games)
    require_supported(game, start.rules_version)
    if commitment(export.seed) != export.seed_hash:
        raise Altered("The seed does not have the hash that was posted at the start.")
    number = 0
    try:
        record = Record(game, export.seed, start, export.log[0].stamp)
        for number, line in enumerate(export.log):
            _compare(game, line, record.apply(line.input, line.stamp).line if number else record.lines[0])
            if not _is_chained(game, line, export.log[number - 1].hash if number else export.seed_hash):
                raise Altered(f"Line {number} ({line.input.kind}) does not agree with its hash.")
    except Altered:
        raise
    except ScriptFault as fault:
        if fault.timed_out:
            raise Unsupported(f"Dealer could not check line {number}: its script ran out of time here.") from None
        raise Altered(f"Line {number} cannot be replayed. {fault}") from None
    except Exception as error:  # The rules trust their inputs, so an altered one can break them in any way.
        raise Altered(f"Line {number} cannot be replayed: {str(error) or type(error).__name__}") from None
    if not record.referee.over:
        raise Altered("The log stops before the match ends.")
    if (export.last_hash, export.outcome) != (export.log[-1].hash, record.lines[-1].outcome):
        raise Altered("The last hash or the outcome is not the one that the log leads to.")
    return record


def _game_of(start: Start, games: Mapping[str, AnyGame]) -> AnyGame:
    if start.script and start.script.vocabulary > VOCABULARY:
        raise Unsupported("This match's script is written for a later Dealer.")
    if not start.script and start.game not in games:
        raise Unsupported(f"This Dealer does not have the game {excerpt(start.game)}.")
    try:
        return scripted_game(start.script.text) if start.script else games[start.game]
    except ScriptFault as fault:
        raise Altered(f"Its script cannot be read. {fault}") from None


def _compare(game: AnyGame, logged: Line, replayed: Line) -> None:
    """Compares by meaning, so that a field which was added with a default changes nothing."""

    def meaning(line: Line, part: str) -> object:
        return (
            [(told.to, game.events.load(told.event)) for told in line.events]
            if part == "events"
            else getattr(line, part)
        )

    for part in ("number", "events", "transfers", "outcome"):
        if getattr(logged, part) != getattr(replayed, part) and meaning(logged, part) != meaning(replayed, part):
            raise Altered(f"Line {replayed.number} ({logged.input.kind}) does not agree with the replay in its {part}.")


def _is_chained(game: AnyGame, line: Line, previous: str) -> bool:
    if line.hash == line_hash(previous, _as_stored(line)):
        return True
    # Other programs write 5.0 as 5, which an event's own types put right.
    typed = (told.but(event=game.events.dump(game.events.load(told.event), as_stored=True)) for told in line.events)
    return line.hash == line_hash(previous, _as_stored(line.but(events=tuple(typed))))
