"""The checks that every game must pass. Each raises `Nonconforming` with what it found."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any

from engines.core.contract import AnyGame, Game
from engines.core.dice import Dice
from engines.core.errors import Refusal
from engines.core.nouns import Event, Viewer, Watcher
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
TRIES = 4
"""How often a check draws again for a variation that suits it, and how many steps of each kind it always looks at."""


class Nonconforming(AssertionError):
    pass


@dataclass(frozen=True)
class Trial:
    """A game, and the matches to try it on: its smallest, usual and largest table.

    Without `items`, the largest table is dealt all of the game's own.
    """

    game: AnyGame
    options: Options | None = None
    items: tuple[str, ...] = ()
    seed: str = "conformance"

    def records(self) -> Iterator[Record]:
        role = self.game.info.roles[0]
        for index, ranked in enumerate((role.least, role.usual, role.most)):
            items = self.items or (self.game.info.items if index == 2 else ())
            yield new_record(self.game, f"{self.seed}-{index}", ranked, self.options, items)

    @cached_property
    def played(self) -> list[Record]:
        return [play_out(record) for record in self.records()]

    def moments(self) -> Iterator[tuple[Record, Input, Stamp, Dice]]:
        """The moment before a step, for steps from all over each match and the first few of every kind."""
        for record, finished in zip(self.records(), self.played, strict=True):
            dice = Dice(record.referee.seed, "moments")
            seen: Counter[tuple[object, ...]] = Counter()
            for line in finished.lines[1:]:
                seen[kind := (line.input.kind, *{logged.event["$"]: 0 for logged in line.events})] += 1
                if seen[kind] <= TRIES or dice.chance(SAMPLES, len(finished.lines)):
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
        for viewer in _viewers(record, input, dice):
            known, heard = _known(record.referee, viewer), _heard(_twin(record), viewer, input, stamp, record)
            # A difference that follows a reveal proves nothing, so it tries for secrets that are revealed alike.
            for _ in range(TRIES):
                other = _twin(record)
                game.vary_secrets(other.position.state, viewer, dice)
                varied += other.position != record.referee.position
                _require(known == _known(other, viewer), record, f"a secret shows in the view of {viewer}")
                if heard is None or (also := _heard(other, viewer, input, stamp, record)) is None:
                    break
                first = next((pair for pair in zip_longest(heard, also) if pair[0] != pair[1]), None)
                if first is None:
                    break
                revealed = any(isinstance(part, Event) and part.reveals for part in first)
                _require(revealed, record, f"a secret shows in what {viewer} is told after {input!r}: {first[0]!r}")
    if not varied and type(game).vary_secrets is not Game.vary_secrets:
        raise Nonconforming("vary_secrets never changed anything")
    if not varied:
        _check_no_secrets(trial)


def secret_moves_stay_secret(trial: Trial) -> None:
    """Plays a move beside a variant of it. If only the secrets end up different, the same must be announced.

    That holds for an event that `reveals` too: what stays out of the views has not been revealed.
    """
    for record, input, stamp, dice in trial.moments():
        if not isinstance(input, log.Play):
            continue
        real = _twin(record)
        events = real.apply(input, stamp, record).events
        for other, move in _variants(record, input, dice):
            try:
                others = other.apply(move, stamp, record).events
            except Refusal:
                continue
            changed = _differing(real, other)
            heard, also = ([told.event for told in step if told.to == "everyone"] for step in (events, others))
            for viewer in _viewers(record, input, dice) if changed and heard != also else ():
                if viewer != input.seat and _known(real, viewer) == _known(other, viewer):
                    varied = Referee.load(trial.game, real.seed, real.save())
                    trial.game.vary_secrets(varied.position.state, viewer, dice)
                    fault = f"a secret move shows in what {viewer} is told after {input!r}: {heard!r}"
                    _require(not changed & _differing(real, varied), record, fault)


def _variants(record: Record, play: log.Play, dice: Dice) -> Iterator[tuple[Referee, log.Play]]:
    """The same move with other dice and, if it is made in secret, another of its kind."""
    referee, game = record.referee, record.referee.game
    yield _twin(record, "other dice"), play
    action, clock = game.actions.load(play.action), referee.clocks.of(play.seat)
    unseen = clock and (clock.deadline.kind == "sealed" or clock.deadline.private)
    fields = tuple(type(action).model_fields) if unseen else action.secret_fields
    if play.seat is None or not fields:
        return
    view, garnets = referee.view(play.seat), record.garnets().get(play.seat, 0)
    texts = filter(None, (game.random_move(view, garnets, dice) for _ in range(TRIES)))
    # A rare kind of move is seldom drawn, but it may have been played before.
    earlier = (line.input for line in record.lines if isinstance(line.input, log.Play))
    for other in chain((referee.read(text, play.seat) for text in texts), earlier):
        drawn = game.actions.load(other.action)
        if type(drawn) is type(action):
            variant = action.but(**{name: getattr(drawn, name) for name in fields})
            if variant != action:
                yield _twin(record), play.but(action=game.actions.dump(variant))
                return


def _twin(record: Record, other_seed: str = "") -> Referee:
    referee = record.referee
    return Referee.load(referee.game, other_seed or referee.seed, referee.save())


def _viewers(record: Record, input: Input, dice: Dice) -> list[Viewer]:
    """A spectator, some seat, and the mover."""
    viewers: list[Viewer | None] = [Watcher.SPECTATOR, dice.choice(_seats(record)), getattr(input, "seat", None)]
    return [viewer for viewer in dict.fromkeys(viewers) if viewer is not None]


def _differing(one: Referee, other: Referee) -> set[str]:
    """The fields in which two states differ."""
    return {name for name, value in one.position.state if value != getattr(other.position.state, name)}


def _check_no_secrets(trial: Trial) -> None:
    for record in trial.played:
        private = any(logged.to != "everyone" for line in record.lines for logged in line.events)
        _require(not private, record, "the game has private events, so it must say how to vary its secrets")


def _known(referee: Referee, viewer: Viewer) -> tuple[Any, ...]:
    deadlines = (deadline for deadline in referee.game.deadlines(referee.position.state) if deadline.is_seen_by(viewer))
    return referee.view(viewer), [deadline.but(waiting=deadline.waiting_for(viewer)) for deadline in deadlines]


def _heard(referee: Referee, viewer: Viewer, input: Input, stamp: Stamp, record: Record) -> list[object] | None:
    """All that a step lets the viewer learn, in order. None if it is refused to somebody else."""
    try:
        events = [told.event for told in referee.apply(input, stamp, record).events if told.reaches(viewer)]
    except Refusal as refusal:
        return [str(refusal)] if isinstance(input, log.Play) and input.seat == viewer else None
    # What a reveal adds to the view is checked at the next moment, against the secrets that are left.
    return [*events] if any(event.reveals for event in events) else [*events, _known(referee, viewer)]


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
    secret_moves_stay_secret,
)
