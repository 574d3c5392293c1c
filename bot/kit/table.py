"""The names behind the seats."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.kit.words import escape
from engines.core import Fact, Unreadable
from engines.core.errors import MENTION
from engines.core.names import fold, pick
from engines.core.players import Computer
from engines.core.text.english import listing


class Name(Fact):
    """A name for a picture, with what to write instead if the font cannot draw it."""

    text: str
    fallback: str = ""


@dataclass(frozen=True)
class Sitter:
    user: int
    name: str
    handle: str
    """The Discord username, which is unique and plain ASCII."""
    computer: Computer | None = None


@dataclass(frozen=True)
class Table:
    sitters: Sequence[Sitter]

    @classmethod
    def numbered(cls, seats: int) -> "Table":
        return cls([Sitter(0, f"Seat {seat + 1}", f"seat{seat + 1}") for seat in range(seats)])

    def plain(self, seat: int) -> str:
        """A seat's name for menus, buttons and alt text, which have no markup. Namesakes get their usernames too."""
        sitter = self.sitters[seat]
        return f"{sitter.name} ({sitter.handle})" if self._namesakes[fold(sitter.name)] > 1 else sitter.name

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(fold(sitter.name) for sitter in self.sitters)

    def name(self, seat: int) -> str:
        """A seat's name for a message's text."""
        return escape(self.plain(seat), mentions=False)

    def names(self, seats: Iterable[int]) -> str:
        return listing(map(self.name, seats))

    def label(self, seat: int) -> Name:
        """A seat's name for a picture. A long one is cut short there, so a namesake is shown by username."""
        sitter = self.sitters[seat]
        twin = self.plain(seat) != sitter.name
        return Name(text=f"@{sitter.handle}" if twin else sitter.name, fallback=sitter.handle)

    def mention(self, seat: int) -> str:
        return self.name(seat) if self.sitters[seat].computer else f"<@{self.sitters[seat].user}>"

    @cached_property
    def _seats(self) -> dict[int, int]:
        return {sitter.user: seat for seat, sitter in enumerate(self.sitters)}

    def with_names(self, text: str) -> str:
        """The text with a name for each mention of somebody who holds a seat."""

        def name(mention: re.Match[str]) -> str:
            return mention[0] if (seat := self._seats.get(int(mention[1]))) is None else f"@{self.plain(seat)}"

        return MENTION.sub(name, text)

    def find(self, text: str) -> int:
        """The seat that a typed name, username or mention means."""
        if mention := MENTION.fullmatch(text.strip(" .!,")):
            if int(mention[1]) not in self._seats:
                raise Unreadable(f"<@{mention[1]}> is not one of the players.")
            return self._seats[int(mention[1])]
        names = {
            seat: (self.plain(seat), sitter.name, sitter.handle, f"@{sitter.handle}")
            for seat, sitter in enumerate(self.sitters)
        }
        return pick(text, names, "player")
