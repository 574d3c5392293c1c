"""Matches between computer players, with no Discord and no waiting."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from engines.core.contract import AnyGame, generate
from engines.core.dice import Dice
from engines.core.errors import Refusal
from engines.core.nouns import Watcher
from engines.core.options import Options
from engines.core.players import Computer, Decision
from engines.core.running import log
from engines.core.running.log import Input, Stamp
from engines.core.running.past import Past
from engines.core.running.questions import REDRAWS, Question, strong_player
from engines.core.running.record import Record
from engines.core.running.referee import Referee
from engines.core.seating import usual_table

LONGEST_LOG = 50_000
PURSE = 10
"""The garnets that each ranked seat is dealt outside a season, unless the host says otherwise."""


def new_record(
    game: AnyGame,
    seed: str,
    ranked: int | None = None,
    options: Options | None = None,
    items: tuple[str, ...] = (),
    priority: Iterable[int] = (),
    guests: int | None = None,
) -> Record:
    """A match at a full table, where each ranked seat is dealt these items."""
    info = game.info
    seats = [
        seat.but(items=items) if seat.role == info.roles[0].name else seat for seat in usual_table(info, ranked, guests)
    ]
    start = log.Start(
        game=info.id,
        rules_version=info.rules_version,
        options=(options or game.options_type()).model_dump(mode="json"),
        seats=tuple(seats),
        priority=tuple(priority),
        script=game.script,
        purses=tuple(PURSE * (seat.role == info.roles[0].name) for seat in seats) if info.uses_garnets else (),
    )
    return Record(game, seed, start, Stamp(at=0, handled=0))


def inputs(
    record: Record, silent: frozenset[int] = frozenset(), computers: Mapping[int, Computer] | None = None
) -> Iterator[tuple[Input, Stamp]]:
    """What happens next, for the caller to apply, until the match ends or nothing more can happen.

    A seat that is not among the `computers` plays at random.
    """
    dice, now = Dice(record.referee.seed, "self-play"), record.lines[-1].stamp.handled
    while not record.referee.over and len(record.lines) < LONGEST_LOG:
        coming: list[tuple[int, Input]] = [*record.referee.alarms()[:1]]
        if task := chore(record):
            coming = [(now, task)]
        elif not (coming and coming[0][0] <= now):
            coming = [*_moves(record, silent, computers or {}, now, dice), *coming]
        if not coming:
            return
        at, input = min(coming, key=lambda next: next[0])
        now = max(now, at) + 1
        yield input, Stamp(at=now, handled=now)


def play_out(
    record: Record, silent: frozenset[int] = frozenset(), computers: Mapping[int, Computer] | None = None
) -> Record:
    for input, stamp in inputs(record, silent, computers):
        record.apply(input, stamp)
    return record


def chore(record: Record) -> Input | None:
    """What the runtime would do next by itself: supply content, or deliver a prompt."""
    referee = record.referee
    for need in referee.needs():
        content = generate(referee.game, need, referee.seed)
        return log.Supply(number=need.number, content=referee.game.contents.dump(content))
    for clock in referee.clocks.open:
        if clock.deadline.kind != "window" and (clock.shown is None or clock.started is None):
            return log.Shown(phase=clock.id)
    return None


def tried_move(referee: Referee, past: Past, seat: int, dice: Dice, now: int | None = None) -> str | None:
    """A random move that the game takes, if one is found."""
    clock = referee.clocks.of(seat)
    at = now or (clock and (clock.shown or clock.opened)) or 0
    for _ in range(REDRAWS):
        if not (text := referee.game.random_move(referee.view(seat), past.garnets().get(seat, 0), dice)):
            break
        with suppress(Refusal):
            trial = Referee(referee.game, referee.seed, referee.position.clone())
            trial.apply(trial.read(text, seat).but(by_host=True), Stamp(at=at, handled=at), past)
            return text
    return None


def _moves(
    record: Record, silent: frozenset[int], computers: Mapping[int, Computer], now: int, dice: Dice
) -> Iterator[tuple[int, Input]]:
    """The moves that seats mean to make in time, and when. It stops asking at the first that is for now."""
    referee, game, garnets = record.referee, record.referee.game, record.garnets()
    acting = {seat for clock in referee.clocks.open if not clock.held for seat in clock.deadline.seats}
    for seat in dice.shuffled(sorted(acting - silent)):
        clock, computer, held = referee.clocks.of(seat), computers.get(seat), garnets.get(seat, 0)
        assert clock is not None
        if computer and computer.strong and (game.random_moves_are_legal or strong_player(game)):
            question = Question.put(referee, seat, computer, held, record.lines)
            decision = question.answer() if question else None
        else:
            if game.random_moves_are_legal:
                text = game.random_move(referee.view(seat), held, dice)
            else:
                text = tried_move(referee, record, seat, dice, now + 1)
            decision = Decision(text) if text else None
        at = max(now, (clock.started or now) + round(decision.at * 1000)) if decision else now
        if decision and (clock.due is None or at < clock.due):
            yield at, referee.read(decision.text, seat)
            if at == now:
                return
    if ruling := game.random_ruling(referee.view(Watcher.HOST), dice):
        yield now, referee.read(ruling, Watcher.HOST, by_host=True)
