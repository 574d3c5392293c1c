"""The contract between a game and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast, final

from engines.core.dice import Dice
from engines.core.errors import Illegal
from engines.core.models import Codec, Fact, State
from engines.core.nouns import (
    Action,
    Attachment,
    Content,
    Deadline,
    Event,
    GameInfo,
    Need,
    Outcome,
    Seat,
    Told,
    Transfer,
    Viewer,
)
from engines.core.options import Options
from engines.core.scripts import Source
from engines.core.text.refusals import HOST_HAS_NO_MOVES, too_dear

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=State)
ActionT = TypeVar("ActionT", bound=Action)
ViewT = TypeVar("ViewT", bound=Fact)


@dataclass(frozen=True)
class Context(Generic[OptionsT]):
    """All that a step may know besides the state."""

    at: int
    """Discord's stamp on the input. It can be earlier than the last one."""
    seed: str = field(repr=False)
    options: OptionsT
    """With the host's amendments. A game copies them into its state when a round begins."""
    garnets: Mapping[int, int]
    phase: str | None = None
    """The phase that the input was sent for, if the seat has one open."""
    used: float = 0
    """The seconds that phase's clock had run, not counting pauses and downtime."""
    refereed: bool = False
    """Whether the match has a host who is not playing."""


class Turn(Generic[OptionsT]):
    """What a rule reads its context from, and raises its events and transfers on."""

    def __init__(self, context: Context[OptionsT]) -> None:
        self._seed = context.seed
        self.at = context.at
        self.options = context.options
        self.phase = context.phase
        self.used = context.used
        self.refereed = context.refereed
        self.garnets = dict(context.garnets)
        self.events: list[Told] = []
        self.transfers: list[Transfer] = []

    def dice(self, *label: str | int) -> Dice:
        return Dice(self._seed, "rules", *label)

    def announce(self, event: Event) -> None:
        self.events.append(Told(to="everyone", event=event))

    def tell(self, seats: int | Iterable[int], event: Event) -> None:
        self.events.append(Told(to=(seats,) if isinstance(seats, int) else tuple(seats), event=event))

    def tell_hosts(self, event: Event) -> None:
        self.events.append(Told(to="hosts", event=event))

    def announce_afterwards(self, event: Event) -> None:
        """Keeps an event sealed until the match ends, so that the state need not carry history."""
        self.events.append(Told(to="afterwards", event=event))

    def pay(self, seat: int, amount: int, reason: str) -> None:
        held = self.garnets.get(seat, 0)
        if held + amount < 0:
            raise too_dear(-amount, held)
        if amount:
            self.garnets[seat] = held + amount
            self.transfers.append(Transfer(seat=seat, amount=amount, reason=reason))

    def charge(self, seat: int, amount: int, reason: str) -> None:
        self.pay(seat, -amount, reason)


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    events: Sequence[Told]
    transfers: Sequence[Transfer]


class TimeUp(Action):
    phase: str


class MarkReached(Action):
    phase: str
    number: int


class Resignation(Action):
    pass


class Adjustment(Action):
    figure: str
    amount: int


class Delivery(Action):
    number: int
    content: Content


class Game(ABC, Generic[OptionsT, StateT, ActionT, ViewT]):
    """A game's rules.

    `start` and `apply` are pure: they hand the hooks below a private copy of the state to change in place, so a hook
    may raise a refusal at any point.
    """

    info: ClassVar[GameInfo]
    options_type: type[OptionsT]
    state_type: type[StateT]
    action_type: ClassVar[object]
    """The union of the game's actions; likewise for events and content."""
    event_type: ClassVar[object]
    content_type: ClassVar[object] = None
    parse_needs_view: ClassVar[bool] = True
    """False spares every move the making of a view, and `parse` is given None."""
    random_moves_are_legal: ClassVar[bool] = True
    """If False, a move from `random_move` that is refused is drawn again."""
    script: Source | None = None
    """The script that this game adapts, which each of its matches keeps."""

    @final
    def start(self, options: OptionsT, seats: Sequence[Seat], context: Context[OptionsT]) -> Step[StateT]:
        turn = Turn(context)
        return Step(self.deal(options, seats, turn), turn.events, turn.transfers)

    @final
    def apply(self, state: StateT, seat: int | None, action: Action, context: Context[OptionsT]) -> Step[StateT]:
        state, turn = state.clone(), Turn(context)
        match action:
            case TimeUp():
                self.time_up(state, action.phase, turn)
            case MarkReached():
                self.mark(state, action.phase, action.number, turn)
            case Delivery():
                self.receive(state, action.number, action.content, turn)
            case _ if seat is None:
                self.rule(state, cast(ActionT, action), turn)
            case Resignation():
                self.resign(state, seat, turn)
            case Adjustment():
                self.adjust(state, seat, action.figure, action.amount, turn)
            case _:
                self.play(state, seat, cast(ActionT, action), turn)
        return Step(state, turn.events, turn.transfers)

    @abstractmethod
    def deal(self, options: OptionsT, seats: Sequence[Seat], turn: Turn[OptionsT]) -> StateT:
        """The state that a match begins in."""

    @abstractmethod
    def parse(self, text: str, view: ViewT) -> ActionT:
        """Reads a typed move. Buttons and menus send such text too."""

    @abstractmethod
    def play(self, state: StateT, seat: int, action: ActionT, turn: Turn[OptionsT]) -> None:
        """Plays a seat's move. Out-of-turn moves arrive too, for the game to refuse or take."""

    @abstractmethod
    def time_up(self, state: StateT, phase: str, turn: Turn[OptionsT]) -> None:
        """Closes a phase: its time ran out, every sealed submission is in, or a host advanced."""

    @abstractmethod
    def resign(self, state: StateT, seat: int, turn: Turn[OptionsT]) -> None: ...

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> ViewT:
        """What the viewer may know. Words, pictures and computer players get nothing else."""

    @abstractmethod
    def deadlines(self, state: StateT) -> Sequence[Deadline]: ...

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def random_move(self, view: ViewT, garnets: int, dice: Dice) -> str | None:
        """Some legal move, as a person would type it, or None if this seat has no more to do for now."""

    def random_ruling(self, view: ViewT, dice: Dice) -> str | None:
        """Some move for `rule`, from the host's view, in a game that waits for one. It is asked when no seat moves."""
        return None

    def vary_secrets(self, state: StateT, viewer: Viewer, dice: Dice) -> None:
        """Changes what the viewer may not know, and nothing else. A game with no secrets leaves this out."""

    def mark(self, state: StateT, phase: str, number: int, turn: Turn[OptionsT]) -> None:
        """Acts when a phase's clock reaches the mark with this index."""

    def rule(self, state: StateT, action: ActionT, turn: Turn[OptionsT]) -> None:
        """Plays a move that a host makes as the host, and not for a seat."""
        raise Illegal(HOST_HAS_NO_MOVES)

    def attach(self, action: ActionT, files: tuple[Attachment, ...]) -> ActionT:
        """The move with the files that it came with, in a game whose info says `takes_files`."""
        raise Illegal("This game takes no files.")

    def adjust(self, state: StateT, seat: int, figure: str, amount: int, turn: Turn[OptionsT]) -> None:
        """Adds to one of `info.figures`. A host who plays may do this, so a refusal must not depend on a secret."""
        raise Illegal("This game has no figures to adjust.")

    def rooms(self, state: StateT) -> Mapping[str, tuple[int, ...]]:
        """The private chats that the game wants open now, each with its seats, if its info says `has_rooms`."""
        return {}

    def warm_up(self) -> None:
        """Builds whatever would make the first move slow. The bot calls it once, in a thread, as it starts."""

    def needs(self, state: StateT) -> Sequence[Need]:
        return ()

    def make(self, need: Need, dice: Dice) -> Content:
        """Generates content, in a worker process."""
        raise NotImplementedError

    def read_upload(self, text: str, number: int, options: OptionsT) -> Content:
        """Reads and checks a host's file for round `number`, in a worker process."""
        raise Illegal("This game takes no uploads.")

    def next_upload(self, state: StateT) -> int:
        """The round that an upload is for when the host names none."""
        return 1

    def receive(self, state: StateT, number: int, content: Content, turn: Turn[OptionsT]) -> None:
        """Takes generated or uploaded content."""
        raise Illegal("This game takes no uploads.")

    @cached_property
    def actions(self) -> Codec[Action]:
        return Codec(self.action_type)

    @cached_property
    def events(self) -> Codec[Event]:
        return Codec(self.event_type)

    @cached_property
    def contents(self) -> Codec[Content]:
        return Codec(self.content_type)


AnyGame = Game[Any, Any, Any, Any]


def generate(game: AnyGame, need: Need, seed: str) -> Content:
    """The content for a need. It depends on the seed alone, so it can be made early, or again."""
    return game.make(need, Dice(seed, "content", need.number))
