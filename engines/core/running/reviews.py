"""Looking back over a finished match, with everything revealed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from engines.core.contract import AnyGame, StateT
from engines.core.models import Fact
from engines.core.nouns import Action, Told
from engines.core.registry import module_beside
from engines.core.running import log
from engines.core.running.log import Line, standing
from engines.core.running.record import Record


class Finding(Fact):
    """One thing that a review has to say. A game's `review.py` has `review(moments) -> Sequence[Finding]`."""

    proved: bool | None = None
    """Whether what it calls best is proved so, or is only the best that was found. None if it calls nothing best."""


@dataclass(frozen=True)
class Moment(Generic[StateT]):
    """A step that stood."""

    line: Line
    seat: int | None
    action: Action | None
    """The move, if the step was one."""
    before: StateT
    after: StateT
    events: Sequence[Told]


def moments(game: AnyGame, seed: str, lines: Sequence[Line]) -> Iterator[Moment[Any]]:
    first, stood = lines[0], {line.number for line in standing(lines)}
    assert isinstance(first.input, log.Start)
    record = Record(game, seed, first.input, first.stamp)
    state = record.referee.position.state
    opening = [Told(to=logged.to, event=game.events.load(logged.event)) for logged in first.events]
    yield Moment(first, None, None, state, state, opening)
    for line in lines[1:]:
        before, events = record.referee.position.state, record.apply(line.input, line.stamp).events
        after, play = record.referee.position.state, line.input
        if line.number in stood and (events or after is not before):
            seat, action = (play.seat, game.actions.load(play.action)) if isinstance(play, log.Play) else (None, None)
            yield Moment(line, seat, action, before, after, events)


def review(game: AnyGame, seed: str, lines: Sequence[Line]) -> Sequence[Finding]:
    """A match that was cancelled has none, unless its game's `review.py` sets `REVIEWS_UNFINISHED`."""
    module, cancelled = module_beside(game, "review"), any(isinstance(line.input, log.Cancel) for line in lines)
    if module is None or (cancelled and not getattr(module, "REVIEWS_UNFINISHED", False)):
        return ()
    findings: Sequence[Finding] = module.review(list(moments(game, seed, lines)))
    return findings
