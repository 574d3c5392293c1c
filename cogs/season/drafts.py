"""A step of the console, put together one question at a time. The answers so far travel in the controls' ids."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_letters
from typing import TypeVar

from bot.kit import Blank, Button, Choice, Form, Menu, Post
from bot.matches.match import Match
from bot.seasons.coordination import CONSOLE
from cogs.season.endings import letters, mark
from engines.core import Illegal
from engines.core.errors import Late

T = TypeVar("T")
STEP = "season-step"
BACK = Button.command("Back", CONSOLE.verb, "home")
MOVED_ON = "The season has moved on since you were asked, so that did nothing. Open `/season console` again."


class Unanswered(Exception):
    """The draft needs this asked before it can go on."""

    def __init__(self, question: Post | Form) -> None:
        self.question = question


def _code(thing: object) -> str:
    return f"{zlib.crc32(str(thing).encode()):x}"


@dataclass
class Draft:
    """`parts` are the step's name and its answers. A last part such as `~1` is the page of the next question."""

    season: Match
    parts: list[str]
    typed: Sequence[str] = ()
    _read: int = field(default=1, init=False)

    @property
    def so_far(self) -> str:
        return ".".join(self.parts[: self._read])

    def _answer(self) -> str | None:
        if self._read >= len(self.parts) or self.parts[self._read].startswith("~"):
            return None
        self._read += 1
        return self.parts[self._read - 1]

    def _button(self, label: str, answer: str) -> Button:
        return Button.command(label, CONSOLE.verb, f"{self.so_far}.{answer}")

    def _menu(self, placeholder: str, choices: Sequence[Choice]) -> Menu:
        return Menu.command(placeholder, CONSOLE.verb, choices).but(arg=f"{self.so_far}.")

    def one(self, question: str, labels: Mapping[T, str], about: Mapping[T, str | None] | None = None) -> T:
        if (answer := self._answer()) is not None:
            for thing in (thing for thing in labels if _code(thing) == answer):
                return thing
            raise Late(MOVED_ON)
        choices = (
            Choice(label=label, value=_code(thing), description=(about or {}).get(thing))
            for thing, label in labels.items()
        )
        if not (pages := Menu.pages(choices)):
            raise Illegal("There is nothing to choose from, so that step is not open now.")
        at = int(self.parts[-1][1:]) % len(pages) if self.parts[-1].startswith("~") else 0
        more = [self._button(f"More ({at + 1} of {len(pages)})", f"~{at + 1}")] * (len(pages) > 1)
        raise Unanswered(Post(question, rows=[self._menu("Choose one", pages[at]), [*more, BACK]], in_place=True))

    def player(self, question: str, among: Iterable[int]) -> int:
        return self.one(question, {seat: self.season.table.plain(seat) for seat in among})

    def players(
        self, question: str, among: Sequence[int], groups: Mapping[str, Sequence[int]] | None = None
    ) -> tuple[int, ...]:
        """Some of these seats. Each of the `groups` has a button."""
        if (answer := self._answer()) is not None:
            return tuple(seat for seat in among if ascii_letters[seat] in answer)
        if not among:
            raise Illegal("There is nobody to whom that step can apply.")
        choices = [Choice(label=self.season.table.plain(seat), value=ascii_letters[seat]) for seat in among]
        shortcuts = [self._button(label, letters(seats)) for label, seats in (groups or {}).items() if seats]
        menu = self._menu("Choose one or more", choices).but(most=len(choices))
        raise Unanswered(Post(question, rows=[menu, [*shortcuts, BACK]], in_place=True))

    def words(self, title: str, *blanks: Blank) -> Sequence[str]:
        """The last question of a step, since sending the form takes it."""
        if len(self.typed) == len(blanks):
            return self.typed
        raise Unanswered(Form(title=title, verb=STEP, arg=self.sealed, blanks=blanks, timeless=True))

    @property
    def sealed(self) -> str:
        """The whole draft, with the moment of the season that it was made for."""
        return f"{self.moment}.{self.so_far}"

    @property
    def moment(self) -> str:
        return mark(self.season) if self.season.started else ""
