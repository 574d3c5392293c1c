"""The checks that every game must pass. Each raises `Nonconforming` with what it found."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engines.core.contract import AnyGame, Game
from engines.core.dice import Dice
from engines.core.errors import Refusal
from engines.core.nouns import Viewer, Watcher
from engines.core.options import Options
from engines.core.running import log
from engines.core.running.export import Export, read_export, verify
from engines.core.running.log import Input, Stamp
from engines.core.running.record import Record
from engines.core.running.referee import Referee
from engines.core.running.selfplay import LONGEST_LOG, inputs, new_record, play_out
from engines.core.seating import usual_table

NONSENSE = ("", " ", "\x00", "@everyone", "-1", "0", "9" * 5000, "²", "민수", "'; DROP TABLE log; --")
SAMPLES = 60
"""About how many steps of a match the costlier checks look at."""


class Nonconforming(AssertionError):
    pass


@dataclass(frozen=True)
class Trial:
    """A game, and the matches to try it on: its smallest, usual and largest table."""

    game: AnyGame
    options: Options | None = None
    items: tuple[str, ...] = ()
    seed: str = "conformance"

    def records(self) -> Iterator[Record]:
        role = self.game.info.roles[0]
        for index, ranked in enumerate((role.least, role.usual, role.most)):
            yield new_record(self.game, f"{self.seed}-{index}", ranked, self.options, self.items)

    @cached_property
    def played(self) -> list[Record]:
        return [play_out(record) for record in self.records()]

    def moments(self) -> Iterator[tuple[Record, Input, Stamp, Dice]]:
        """The moment before a step, for steps from all over each match."""
        for record, finished in zip(self.records(), self.played, strict=True):
            dice = Dice(record.referee.seed, "moments")
            for line in finished.lines[1:]:
                if dice.chance(SAMPLES, len(finished.lines)):
                    yield record, line.input, line.stamp, dice
                record.apply(line.input, line.stamp)


def _require(holds: object, record: Record, fault: str) -> None:
    if not holds:
        raise Nonconforming(f"{fault} (seed {record.referee.seed}, line {len(record.lines)})")


def _seats(record: Record) -> list[int]:
    start = record.lines[0].input
    assert isinstance(start, log.Start)
    return [seat.number for seat in start.seats]


def _check_outcome(record: Record) -> None:
    outcome, start = record.referee.outcome, record.lines[0].input
    _require(outcome, record, "the match did not end")
    assert outcome is not None and isinstance(start, log.Start)
    ranked = [seat.number for seat in start.seats if seat.role == record.referee.game.info.roles[0].name]
    _require(sorted(sum(outcome.ranking, ())) == ranked, record, "the ranking does not hold each player once")
    _require(outcome.reason, record, "the outcome gives no reason")
    _require(not record.referee.clocks.open, record, "a clock runs after the end")
    _require(min(record.garnets().values(), default=0) >= 0, record, "a balance is negative")


def random_matches_end(trial: Trial) -> None:
    for record in trial.played:
        _check_outcome(record)


def state_survives_storage(trial: Trial) -> None:
    for record, finished in zip(trial.records(), trial.played, strict=True):
        for line in finished.lines[1:]:
            earlier = record.referee.position.state
            stored = earlier.model_dump_json()
            result = record.apply(line.input, line.stamp)
            _require(earlier.model_dump_json() == stored, record, "a step changed the state that it was given")
            _require(result.line == line, record, "a match that is stored at every step goes another way")
            referee = record.referee
            loaded = Referee.load(trial.game, referee.seed, referee.save())
            _require(loaded.position == referee.position, record, "the state changes when it is stored and loaded")
            events = [trial.game.events.load(logged.event) for logged in result.line.events]
            _require(events == [told.event for told in result.events], record, "an event changes when it is stored")
            record.referee = loaded


def replays_agree(trial: Trial) -> None:
    for record in trial.played:
        # Other programs reorder a file's keys, and write 5.0 as 5.
        written = json.loads(Export.of_record(record).model_dump_json(), parse_float=_shortest)
        export = read_export(json.dumps(written, sort_keys=True))
        try:
            replayed = verify(export, {trial.game.info.id: trial.game})
        except Refusal as refusal:
            raise Nonconforming(f"the replay fails: {refusal}") from None
        _require(replayed.referee.position == record.referee.position, record, "the replay ends in another state")


def _shortest(number: str) -> float:
    return int(value) if (value := float(number)).is_integer() else value


def refusals_change_nothing(trial: Trial) -> None:
    """Sends nonsense, and real moves from the wrong seat or the wrong time. Anything but a refusal or a step fails."""
    refused = 0
    moves: list[log.Play] = []
    for record, input, stamp, dice in trial.moments():
        if isinstance(input, log.Play):
            moves.append(input)
        saved, seat = record.referee.save(), dice.choice(_seats(record))
        attempts: list[str | log.Play] = [dice.choice(NONSENSE), *dice.sample(moves, 1)]
        for wrong in attempts:
            referee = Referee.load(trial.game, record.referee.seed, saved)
            try:
                referee.apply(
                    referee.read(wrong, seat) if isinstance(wrong, str) else wrong.but(seat=seat), stamp, record
                )
            except Refusal as refusal:
                refused += 1
                _require(str(refusal), record, "a refusal gives no reason")
                _require(referee.save() == saved, record, f"a refused move changed the match: {refusal}")
    if not refused:
        raise Nonconforming("nothing was ever refused")


def silence_ends_or_parks(trial: Trial) -> None:
    for record in trial.records():
        play_out(record, silent=frozenset(_seats(record)))
        _require(len(record.lines) < LONGEST_LOG // 5, record, "a silent match runs on and on")
        if record.referee.over:
            _check_outcome(record)
        else:
            _require(record.referee.clocks.open, record, "a silent match is stuck with no phase open")


def resignations_are_survived(trial: Trial) -> None:
    for record in trial.records():
        dice = Dice(record.referee.seed, "resignation")
        for _, (input, stamp) in zip(range(dice.below(30)), inputs(record), strict=False):
            record.apply(input, stamp)
        if not record.referee.over:
            record.apply(log.Resign(seat=0), record.lines[-1].stamp)
            _check_outcome(play_out(record))
            outcome = record.referee.outcome
            _require(outcome and 0 in outcome.ranking[-1], record, "a player who resigned does not rank last")


def secrets_stay_secret(trial: Trial) -> None:
    """Varies what a viewer may not know, and looks for any difference in what they get, now and a step later."""
    game, varied = trial.game, 0
    for record, input, stamp, dice in trial.moments():
        saved, seed = record.referee.save(), record.referee.seed
        viewers: set[Viewer] = {Watcher.SPECTATOR, dice.choice(_seats(record))}
        if isinstance(input, log.Play) and input.seat is not None:
            viewers.add(input.seat)
        for viewer in sorted(viewers, key=str):
            real, other = Referee.load(game, seed, saved), Referee.load(game, seed, saved)
            game.vary_secrets(other.position.state, viewer, dice)
            varied += other.position != real.position
            _require(_known(real, viewer) == _known(other, viewer), record, f"a secret shows in the view of {viewer}")
            heard = [_heard(referee, viewer, input, stamp, record) for referee in (real, other)]
            if None not in heard:
                _require(heard[0] == heard[1], record, f"a secret shows in what {viewer} is told after {input!r}")
    if not varied and type(game).vary_secrets is not Game.vary_secrets:
        raise Nonconforming("vary_secrets never changed anything")
    if not varied:
        _check_no_secrets(trial)


def _check_no_secrets(trial: Trial) -> None:
    for record in trial.played:
        private = any(logged.to != "everyone" for line in record.lines for logged in line.events)
        _require(not private, record, "the game has private events, so it must say how to vary its secrets")


def _known(referee: Referee, viewer: Viewer) -> tuple[Any, ...]:
    deadlines = referee.game.deadlines(referee.position.state)
    return referee.view(viewer), [deadline for deadline in deadlines if deadline.is_seen_by(viewer)]


def _heard(referee: Referee, viewer: Viewer, input: Input, stamp: Stamp, record: Record) -> tuple[Any, ...] | None:
    """All that a step lets the viewer learn, or None where the rules mean it to depend on a secret."""
    try:
        events = [told.event for told in referee.apply(input, stamp, record).events if told.reaches(viewer)]
    except Refusal as refusal:
        return (str(refusal),) if isinstance(input, log.Play) and input.seat == viewer else None
    return None if any(event.reveals for event in events) else (events, *_known(referee, viewer))


def tables_are_legal(trial: Trial) -> None:
    info = trial.game.info
    if not 0 < len(usual_table(info, info.roles[0].most)) < 63:
        raise Nonconforming("a table holds 1 to 62 seats")


CHECKS: tuple[Callable[[Trial], None], ...] = (
    tables_are_legal,
    random_matches_end,
    state_survives_storage,
    replays_agree,
    refusals_change_nothing,
    silence_ends_or_parks,
    resignations_are_survived,
    secrets_stay_secret,
)
