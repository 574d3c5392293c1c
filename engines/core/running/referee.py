"""Runs one match of any game: clocks, host powers and the log. The bot, `simulate` and `verify` all play through it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self

from pydantic import Field

from engines.core.contract import (
    Adjustment,
    AnyGame,
    Context,
    Delivery,
    MarkReached,
    OptionsT,
    Resignation,
    StateT,
    Step,
    TimeUp,
)
from engines.core.dice import Dice, commitment
from engines.core.errors import Illegal
from engines.core.fixtures import MatchResult
from engines.core.models import STORED, State
from engines.core.nouns import Action, Need, Outcome, Told, Transfer, Viewer
from engines.core.running import log
from engines.core.running.clocks import Clock, Clocks
from engines.core.running.log import Input, Line, LoggedEvent, Stamp
from engines.core.running.past import Past, recoverable, reversal, spent, winnings
from engines.core.seating import prioritised
from engines.core.text.typed import require_whole

GARNETS = "garnets"
"""The figure that lives in the ledger, and that every game with garnets can adjust."""


class Unsupported(Illegal):
    """A match that this Dealer cannot replay. It says nothing about tampering."""


class Position(State, Generic[OptionsT, StateT]):
    """Everything about a match that its next input can depend on, apart from the garnets."""

    rules_version: int
    state: StateT
    options: OptionsT
    clocks: Clocks = Field(default_factory=Clocks)
    amendments: list[log.Amend | log.Ruling] = Field(default_factory=list)
    refereed: bool = False
    cancelled: bool = False
    overruled: bool = False
    lines: int = 0
    hash: str


@dataclass(frozen=True)
class Result:
    line: Line
    events: Sequence[Told]
    prompts: Sequence[Clock]
    """The phases that need a prompt: new ones, and those whose clock starts again."""
    undoable: bool = False
    """Whether this was a public step, for which the position before it is to be kept."""


class Referee:
    def __init__(self, game: AnyGame, seed: str, position: Position[Any, Any]) -> None:
        self.game = game
        self.seed = seed
        self.position = position

    @classmethod
    def start(cls, game: AnyGame, seed: str, start: log.Start, stamp: Stamp) -> tuple[Self, Result]:
        require_supported(game, start.rules_version)
        options = game.options_type.model_validate(start.options, context=STORED)
        seats = prioritised(start.seats, start.priority, Dice(seed, "priority"))
        purses = {seat: garnets for seat, garnets in enumerate(start.purses) if garnets}
        step = game.start(
            options, seats, Context(stamp.at, seed, options, stamp.garnets or purses, refereed=start.refereed)
        )
        position = _position_type(game)(
            rules_version=start.rules_version,
            state=step.state,
            options=options,
            refereed=start.refereed,
            hash=commitment(seed),
        )
        referee = cls(game, seed, position)
        dealt = [Transfer(seat=seat, amount=garnets, reason="purse") for seat, garnets in purses.items()]
        prompts = position.clocks.follow(game.deadlines(step.state), options, stamp, None)
        return referee, Result(referee._log(start, stamp, step.events, [*dealt, *step.transfers]), step.events, prompts)

    @classmethod
    def load(cls, game: AnyGame, seed: str, saved: str) -> Self:
        position = _position_type(game).model_validate_json(saved, context=STORED)
        require_supported(game, position.rules_version)
        return cls(game, seed, position)

    def save(self) -> str:
        return self.position.model_dump_json()

    @property
    def clocks(self) -> Clocks:
        return self.position.clocks

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.position.state)

    def prizes(self, past: Past) -> Mapping[int, int]:
        """What each seat was paid for a result that still stands: its prizes, or all that it won if that is more."""
        if self.outcome is None or self.position.overruled:
            return {}
        prizes: Counter[int] = Counter()
        for prize in self.outcome.payouts:
            prizes[prize.seat] += prize.amount
        return prizes | winnings(past)

    @property
    def over(self) -> bool:
        return self.position.cancelled or self.outcome is not None

    def view(self, viewer: Viewer) -> Any:
        return self.game.view(self.position.state, viewer)

    def needs(self) -> Sequence[Need]:
        return () if self.over else self.game.needs(self.position.state)

    def read(self, text: str, viewer: Viewer, phase: int | None = None, *, by_host: bool = False) -> log.Play:
        """Turns typed text into an input."""
        self._check_running()
        require_whole(text)
        if phase:
            self.clocks.get(phase)
        action = self.game.actions.dump(
            self.game.parse(text, self.view(viewer) if self.game.parse_needs_view else None)
        )
        return log.Play(seat=viewer if isinstance(viewer, int) else None, action=action, phase=phase, by_host=by_host)

    def alarms(self) -> list[tuple[int, log.Alarm]]:
        """What the clocks will need, and when, earliest first. A round that is complete needs closing at time 0."""
        running = [clock for clock in self.clocks.open if self.clocks.paused is None or clock.unstoppable]
        alarms = [(0, log.Close(phase=clock.id)) if clock.complete else clock.alarm() for clock in running]
        return sorted(filter(None, alarms), key=lambda alarm: alarm[0])

    def apply(self, input: Input, stamp: Stamp, past: Past) -> Result:
        """Takes one input, or raises a refusal and changes nothing."""
        if not isinstance(input, log.Undo | log.Look | log.Link | log.Overrule):
            self._check_running()
        match input:
            case log.Play() | log.Resign() | log.Supply() | log.Mark() | log.Close() | log.Adjust():
                return self._step(input, stamp, past)
            case log.Undo():
                return self._undo(input, stamp, past)
            case log.Cancel():
                paid = {} if self.game.info.is_parent else recoverable(past) if input.balanced else past.paid_since(1)
                refunds = reversal(paid, past.garnets(), "refund")
                self.position.cancelled, self.clocks.open = True, []
                return Result(self._log(input, stamp, (), refunds), (), ())
            case log.Overrule():
                taken = reversal(self.prizes(past), past.garnets(), "a prize, taken back with its result")
                self.position.overruled = True
                return Result(self._log(input, stamp, (), taken), (), ())
            case log.Start():
                raise Illegal("The match has already started.")
            case _:
                if isinstance(input, log.Reschedule) and self.clocks.get(input.phase).deadline.seconds is None:
                    self._check_closable(input.phase, stamp, past)
                prompts = self._administer(input, stamp)
                public = isinstance(input, log.Amend | log.Ruling)
                return Result(self._log(input, stamp), (), prompts, undoable=public)

    def _check_closable(self, phase: int, stamp: Stamp, past: Past) -> None:
        """Refuses a deadline for a phase with no clock of its own, if the game would not close it."""
        Referee(self.game, self.seed, self.position.clone()).apply(log.Close(phase=phase), stamp, past)

    def _check_running(self) -> None:
        if self.over:
            raise Illegal("This match was cancelled." if self.position.cancelled else "This match is over.")

    def _step(self, input: Input, stamp: Stamp, past: Past) -> Result:
        position, game = self.position, self.game
        clock: Clock | None = None
        seat: int | None = None
        action: Action
        match input:
            case log.Play():
                seat, action = input.seat, game.actions.load(input.action)
                if not action.anytime:
                    clock = self.clocks.admit(seat, input.phase, stamp.at, by_host=input.by_host)
            case log.Resign():
                seat, action = input.seat, Resignation()
            case log.Adjust():
                seat, action = input.seat, Adjustment(figure=input.figure, amount=input.amount)
            case log.Supply():
                action = Delivery(number=input.number, content=game.contents.load(input.content))
            case log.Mark():
                clock = self.clocks.get(input.phase)
                action = MarkReached(phase=clock.deadline.phase, number=clock.marked)
            case log.Close():
                clock = self.clocks.get(input.phase)
                action = TimeUp(phase=clock.deadline.phase)
        context = Context(
            stamp.at,
            self.seed,
            position.options,
            past.garnets() if game.info.uses_garnets else {},
            clock.deadline.phase if clock else None,
            clock.used(stamp.at) if clock else 0,
            position.refereed,
        )
        if isinstance(input, log.Adjust) and input.figure == GARNETS:
            amount = max(input.amount, -context.garnets.get(input.seat, 0))
            step = Step(position.state, (), [Transfer(seat=input.seat, amount=amount, reason=input.reason)])
        else:
            step = game.apply(position.state, seat, action, context)
        position.state = step.state
        if seat is not None and isinstance(input, log.Play) and (own := clock or self.clocks.of(seat)):
            own.moves[seat] = own.moves.get(seat, 0) + 1
        if clock:
            clock.reopened = False
            clock.marked += isinstance(input, log.Mark)
            if isinstance(input, log.Close):
                self.clocks.open.remove(clock)
        opener = seat if isinstance(input, log.Play) and not input.by_host else None
        prompts = self.clocks.follow(game.deadlines(step.state), position.options, stamp, opener)
        # What comes by itself, or within seconds, would only come again if it were undone.
        moment = isinstance(input, log.Close) and clock and (clock.deadline.kind == "window" or clock.unstoppable)
        undoable = not (moment or (isinstance(action, Delivery) and not isinstance(action.content, MatchResult))) and (
            isinstance(input, log.Adjust)
            or any(told.to == "everyone" for told in step.events)
            or any(not opened.deadline.private for opened in prompts)
        )
        return Result(self._log(input, stamp, step.events, step.transfers), step.events, prompts, undoable)

    def _administer(self, input: Input, stamp: Stamp) -> Sequence[Clock]:
        position, now = self.position, stamp.handled
        match input:
            case log.Shown():
                self.clocks.show(input.phase, stamp)
            case log.Remind():
                self.clocks.get(input.phase).remind_before = None
            case log.Hold():
                self.clocks.get(input.phase).held = True
            case log.Reschedule():
                self.clocks.reschedule(input, now)
            case log.Restart():
                return self.clocks.restart(now, position.options.grace)
            case log.Pause():
                self.clocks.pause(now)
            case log.Resume():
                return self.clocks.resume(now)
            case log.Amend():
                if input.option in position.options.fixed:
                    raise Illegal(f"`{input.option}` is fixed once the match has started.")
                position.options = position.options.amended(input.option, input.value)
                position.amendments.append(input)
            case log.Ruling():
                position.amendments.append(input)
            case log.Replace():
                position.refereed = input.refereed
        return ()

    def _undo(self, undo: log.Undo, stamp: Stamp, past: Past) -> Result:
        last, current = past.last_step(), self.position
        if current.cancelled:
            raise Illegal("This match was cancelled.")
        if last is None or last[0] != undo.line:
            raise Illegal("The match has moved on since then. Use `/host undo` again.")
        if spent(paid := past.paid_since(undo.line), past.garnets()):
            raise Illegal(
                "That cannot be undone: garnets that it paid have been spent, and a balance would go below 0."
            )
        transfers = reversal(paid, past.garnets(), "undo")
        earlier = self.position = self.load(self.game, self.seed, last[1]).position
        earlier.lines, earlier.hash, earlier.refereed = current.lines, current.hash, current.refereed
        discarded = [*current.clocks.open, *earlier.clocks.open]
        earlier.clocks = Clocks(issued=current.clocks.issued, paused=current.clocks.paused)
        prompts = earlier.clocks.follow(self.game.deadlines(earlier.state), earlier.options, stamp, None)
        earlier.clocks.keep_promises(discarded, stamp.handled)
        for clock in prompts:
            clock.reopened = True
        return Result(self._log(undo, stamp, (), transfers), (), prompts)

    def _log(self, input: Input, stamp: Stamp, events: Sequence[Told] = (), transfers: Sequence[Transfer] = ()) -> Line:
        position = self.position
        line = Line(
            number=position.lines,
            stamp=stamp,
            input=input,
            events=tuple(LoggedEvent(to=told.to, event=self.game.events.dump(told.event)) for told in events),
            transfers=tuple(transfers),
            outcome=None if isinstance(input, log.Look | log.Link) else self.outcome,
        ).chained(position.hash)
        position.lines, position.hash = position.lines + 1, line.hash
        return line


def require_supported(game: AnyGame, version: int) -> None:
    if version > game.info.rules_version:
        raise Unsupported(
            f"This match was played under rules version {version} of {game.info.title}, "
            f"and this Dealer has them up to version {game.info.rules_version}."
        )


def _position_type(game: AnyGame) -> type[Position[Any, Any]]:
    return Position[game.options_type, game.state_type]  # type: ignore[name-defined]
