"""Matches between computer players, with no Discord and no waiting."""

from collections.abc import Iterator, Mapping

from engines.core import log
from engines.core.contract import AnyGame, generate
from engines.core.dice import Dice
from engines.core.facts import Watcher
from engines.core.log import Input, Stamp
from engines.core.options import Options
from engines.core.record import Record
from engines.core.seating import usual_table

LONGEST_LOG = 50_000
PURSE = 10
"""The garnets that each ranked seat is dealt outside a season, unless the host says otherwise."""


def new_record(
    game: AnyGame, seed: str, ranked: int | None = None, options: Options | None = None, items: tuple[str, ...] = ()
) -> Record:
    """A match at a full table, where each ranked seat is dealt these items."""
    info = game.info
    seats = [seat.but(items=items) if seat.role == info.roles[0].name else seat for seat in usual_table(info, ranked)]
    start = log.Start(
        game=info.id,
        rules_version=info.rules_version,
        options=(options or game.options_type()).model_dump(mode="json"),
        seats=tuple(seats),
        purses=tuple(PURSE * (seat.role == info.roles[0].name) for seat in seats) if info.uses_garnets else (),
    )
    return Record(game, seed, start, Stamp(at=0, handled=0))


def inputs(record: Record, silent: frozenset[int] = frozenset()) -> Iterator[tuple[Input, Stamp]]:
    """What happens next, for the caller to apply, until the match ends or nothing more can happen."""
    dice, now = Dice(record.referee.seed, "self-play"), record.lines[-1].stamp.handled
    while not record.referee.over and len(record.lines) < LONGEST_LOG:
        alarms = record.referee.alarms()
        input: Input | None = _chore(record)
        if input is None and not (alarms and alarms[0][0] <= now):
            input = _move(record, silent, dice)
        if input is None and alarms:
            now, input = max(now, alarms[0][0]), alarms[0][1]
        if input is None:
            return
        now += 1
        yield input, Stamp(at=now, handled=now)


def play_out(record: Record, silent: frozenset[int] = frozenset()) -> Record:
    for input, stamp in inputs(record, silent):
        record.apply(input, stamp)
    return record


def _chore(record: Record) -> Input | None:
    referee = record.referee
    for need in referee.needs():
        content = generate(referee.game, need, referee.seed)
        return log.Supply(number=need.number, content=referee.game.contents.dump(content))
    for clock in referee.clocks.open:
        if clock.deadline.kind != "window" and (clock.shown is None or clock.started is None):
            return log.Shown(phase=clock.id)
    return None


def _move(record: Record, silent: frozenset[int], dice: Dice) -> Input | None:
    referee = record.referee
    garnets: Mapping[int, int] = record.garnets()
    acting = {seat for clock in referee.clocks.open if not clock.held for seat in clock.deadline.seats}
    for seat in dice.shuffled(sorted(acting - silent)):
        if text := referee.game.random_move(referee.view(seat), garnets.get(seat, 0), dice):
            return referee.read(text, seat)
    ruling = referee.game.random_ruling(referee.view(Watcher.HOST), dice)
    return referee.read(ruling, Watcher.HOST, by_host=True) if ruling else None
