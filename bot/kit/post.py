"""What can be shown, described without Discord: words, pictures, buttons, menus and forms."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, Literal, Self, TypeVar

from bot.kit.words import close_lists, fenced, length, split
from engines.core import Attachment, Fact

if TYPE_CHECKING:
    from bot.kit.canvas import Canvas

MOVE = "move"
"""The verb that plays its text as a typed move. A game's screens are verbs that begin with a dot."""
TAP = "tap"
"""Like `MOVE`, but a move that leaves nothing to say gets no reply, so the buttons stay under the finger."""
RULE = "rule"
"""The verb that plays its text as the move of a host who holds no seat."""
QUOTED = "`"
"""In a control's `arg`, first or after numbers: the `quote` of its message, which has room for what an id has not."""
TEXT_LIMIT = 1880
"""Discord's 2,000 characters, less a heading and a countdown."""
LONGEST_QUOTE = 1600

Style = Literal["primary", "secondary", "success", "danger"]
Item = TypeVar("Item")


def chunks(items: Iterable[Item], size: int) -> list[list[Item]]:
    listed = list(items)
    return [listed[start : start + size] for start in range(0, len(listed), size)]


class Picture(Fact):
    """All that a picture shows. It is stored with its message, and drawn when that is sent."""

    @property
    @abstractmethod
    def alt(self) -> str: ...

    @abstractmethod
    def draw(self) -> "Canvas": ...

    def file(self) -> tuple[str, bytes]:
        """Draws the picture, as an extension and contents."""
        return "png", self.draw().png()

    @staticmethod
    def file_from(kind: type["Picture"], stored: str) -> tuple[str, bytes]:
        """Draws a picture from its JSON, which is far quicker than the picture to send to another process."""
        return kind.model_validate_json(stored).file()


class Control(Fact):
    """Sends `arg`, followed by whatever was chosen or typed, to a verb."""

    verb: str = MOVE
    arg: str = ""
    timeless: bool = False
    """Others belong to the phase that they were shown in, and are refused once it is over."""
    match: int | None = None
    phase: int = 0

    def bound(self, match: int, phase: int) -> Self:
        return self if self.match else self.but(match=match, phase=0 if self.timeless else phase)


class Button(Control):
    label: str
    style: Style = "secondary"
    disabled: bool = False

    @classmethod
    def move(cls, label: str, text: str, style: Style = "secondary", *, timeless: bool = False) -> Self:
        return cls(label=label, arg=text, style=style, timeless=timeless)

    @classmethod
    def screen(
        cls, label: str, name: str, arg: str = "", style: Style = "secondary", *, timeless: bool = False
    ) -> Self:
        return cls(label=label, verb=f".{name}", arg=arg, style=style, timeless=timeless)

    @classmethod
    def command(cls, label: str, verb: str, arg: str = "", style: Style = "secondary") -> Self:
        """A button for one of Dealer's own verbs, such as "me"."""
        return cls(label=label, verb=verb, arg=arg, style=style, timeless=True)


class Choice(Fact):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Menu(Control):
    """The chosen values follow `arg`, with spaces between."""

    LONGEST: ClassVar[int] = 25
    """The most choices that Discord allows."""

    placeholder: str
    choices: tuple[Choice, ...]
    least: int = 1
    most: int = 1

    @classmethod
    def move(cls, placeholder: str, choices: Iterable[Choice], text: str = "") -> Self:
        return cls(placeholder=placeholder, choices=tuple(choices), arg=text)

    @classmethod
    def screen(cls, placeholder: str, name: str, choices: Iterable[Choice], arg: str = "") -> Self:
        return cls(placeholder=placeholder, choices=tuple(choices), verb=f".{name}", arg=arg)

    @classmethod
    def command(cls, placeholder: str, verb: str, choices: Iterable[Choice]) -> Self:
        """A menu for one of Dealer's own verbs."""
        return cls(placeholder=placeholder, choices=tuple(choices), verb=verb, timeless=True)

    @classmethod
    def pages(cls, choices: Iterable[Choice]) -> list[list[Choice]]:
        """These choices in as many menus' worth as they need."""
        return chunks(choices, cls.LONGEST)


class Blank(Fact):
    label: str
    text: str = ""
    example: str = ""
    long: bool = False
    required: bool = True
    limit: int = LONGEST_QUOTE


class Form(Control):
    """A pop-up form. What is typed follows `arg`, each blank on a line of its own."""

    title: str
    blanks: tuple[Blank, ...]
    files: str = ""
    """The label of a last, optional field for files, if it has one."""


@dataclass(frozen=True)
class Move:
    """A screen's answer when it has gathered a whole move."""

    text: str


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Post:
    text: str
    pictures: Sequence[Picture] = ()
    rows: Sequence[Row] = ()
    """Five at most, each of five buttons or one menu."""
    quote: str = ""
    """Shown in a code block at the end, where a control with the `QUOTED` argument finds it."""
    in_place: bool = False
    """Takes the place of the private reply whose control was used."""
    how: str = ""
    """How to move, from `phrases.how_to`. It is left out wherever the controls are, as in a spectators' copy."""
    tag: str | None = None
    """Edits the last message with this tag, so that a running tally does not fill the channel."""
    fleeting: bool = False
    """A prompt that is deleted when its phase ends."""
    ping: Sequence[int] = ()
    file: tuple[str, bytes] | None = field(default=None, repr=False)
    """A name and contents. Only replies carry one."""
    files: Sequence[Attachment] = ()
    """Files that came with one move, to be sent on."""
    contents: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """Their bytes by hash, which Dealer loads just before it sends."""

    def with_lines(self, *lines: str) -> "Post":
        return replace(self, text="\n".join(filter(None, (self.text, *lines))))

    def without_controls(self) -> "Post":
        """This post for a reader who has no move."""
        return replace(self, rows=(), how="")

    def with_buttons(self, *buttons: Button) -> "Post":
        """Adds buttons on a row of their own, or failing that wherever there is room."""
        rows = list(self.rows)
        if buttons and len(rows) < 5:
            rows.append(buttons)
        elif not isinstance(last := rows[-1] if rows else (), Menu) and rows:
            rows[-1] = (*last, *buttons)[:5]
        return replace(self, rows=rows)

    @property
    def timely(self) -> bool:
        """Whether any of its controls belongs to a phase."""
        return any(not control.timeless for row in self.rows for control in ([row] if isinstance(row, Menu) else row))

    def bound(self, match: int, phase: int) -> "Post":
        if not self.rows:
            return self
        rows = [
            row.bound(match, phase) if isinstance(row, Menu) else [button.bound(match, phase) for button in row]
            for row in self.rows
            if row
        ]
        return replace(self, rows=rows)

    def messages(self) -> list["Post"]:
        """This post cut to Discord's size, its quote written out. The last part has the pictures and controls."""
        if self.how:
            return replace(self, how="").with_lines(f"-# {self.how}" * bool(self.rows)).messages()
        *most, last = split(close_lists(self.text.strip()), TEXT_LIMIT) or ["\u200b"]
        if last == self.text and not self.quote:
            return [self]
        if self.quote.strip():
            quote = fenced(split(self.quote.strip(), LONGEST_QUOTE)[0])
            *most, last = (*most, last, quote) if length(last + quote) >= TEXT_LIMIT else (*most, f"{last}\n{quote}")
        return [*(Post(text, ping=self.ping) for text in most), replace(self, text=last, quote="")]


def joined(posts: Iterable[Post]) -> list[Post]:
    """Runs plain text into the post after it, because a channel takes only about one message a second."""
    result: list[Post] = []
    for post in posts:
        last = result[-1] if result else None
        if last and not (last.pictures or last.rows or last.quote or last.file or last.files or last.tag or post.tag):
            earlier = result.pop()
            post = replace(post, text=f"{earlier.text}\n{post.text}", ping=(*earlier.ping, *post.ping))
        result.append(post)
    return result
