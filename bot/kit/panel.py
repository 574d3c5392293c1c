"""A game's words and buttons. A panel is given views and events, never the state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Generic, TypeVar

from bot.kit.post import Form, Move, Picture, Post
from bot.kit.table import Table
from engines.core import Attachment, Content, Deadline, Event, Refusal, Viewer
from engines.core.contract import AnyGame, ViewT
from engines.core.models import Codec
from engines.core.parts.fields import Way

Method = TypeVar("Method", bound=Callable[..., Post | Form | Move])


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    """All that one reader may be shown."""

    view: ViewT
    table: Table
    viewer: Viewer
    garnets: int = 0
    """The reader's own."""
    typed_moves: bool = False
    """Whether this server lets moves be typed in the match's channel."""


@dataclass(frozen=True)
class Screen:
    show: Callable[[Scene[Any], str], Post | Form | Move]
    typed: bool
    seated: bool


def screen(*, typed: bool = False, seated: bool = True) -> Callable[[Method], Method]:
    """Marks a panel's method `(scene, text)` as a private page that changes nothing.

    Buttons and commands reach it by name, less any trailing underscore. With `typed`, so does a message that begins
    with that name. Without `seated`, spectators may open it.
    """

    def mark(method: Method) -> Method:
        method.screen = (typed, seated)  # type: ignore[attr-defined]
        return method

    return mark


class Panel(ABC, Generic[ViewT]):
    game: ClassVar[AnyGame]
    picture_type: ClassVar[object] = None
    """The union of the game's pictures."""
    rules_files: tuple[Attachment, ...] = ()
    """Pictures that go with the rules."""

    @abstractmethod
    def announce(self, event: Event, table: Table) -> Post | None:
        """An event in words, for its audience. None says nothing."""

    @abstractmethod
    def prompt(self, scene: Scene[ViewT], deadline: Deadline) -> Post:
        """The public call to act: how, with an example and the buttons. Dealer adds who, and by when."""

    def private_prompt(self, scene: Scene[ViewT], deadline: Deadline) -> Post | None:
        """What one of the phase's seats is sent besides. A private phase has only this."""
        return None

    @abstractmethod
    def status(self, scene: Scene[ViewT]) -> Post:
        """The match as it stands, for `/me`, `/match status` and `/host view`."""

    def refused(self, scene: Scene[ViewT], refusal: Refusal, text: str) -> Post:
        """A refused move: what is wrong, where, and what still stands."""
        return Post(str(refusal))

    def overhears(self, scene: Scene[ViewT], text: str) -> bool:
        """Whether a seat's message in the match's channel is meant as a move. Only public moves can be."""
        return False

    def doubts(self, scene: Scene[ViewT], text: str, *, among_talk: bool) -> bool:
        """Whether to ask before a plain message that reads as a move is played. Only a room's is `among_talk`."""
        return False

    def open_ways(self, scene: Scene[ViewT]) -> Sequence[Way]:
        """The moves that a seat can make now, in a game whose moves are made of fields. `/submit` suggests them."""
        return ()

    def translate(self, text: str, table: Table) -> str:
        """A chance to turn the names in a typed move into the seat numbers that the engine reads."""
        return text

    def preview(self, content: Content, number: int) -> Post:
        """An upload as it was read."""
        raise NotImplementedError

    @cached_property
    def rules(self) -> str:
        """The `rules.md` beside the panel."""
        return (files(type(self).__module__.rpartition(".")[0]) / "rules.md").read_text(encoding="utf-8")

    @cached_property
    def pictures(self) -> Codec[Picture]:
        return Codec(self.picture_type)

    @cached_property
    def screens(self) -> dict[str, Screen]:
        marks = {name: getattr(getattr(type(self), name), "screen", None) for name in dir(type(self)) if name[0] != "_"}
        return {name.rstrip("_"): Screen(getattr(self, name), *mark) for name, mark in marks.items() if mark}


AnyPanel = Panel[Any]
