"""The names behind the seats."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.kit.words import escape
from engines.core import Fact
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
        return escape(self.plain(seat))

    def names(self, seats: Iterable[int]) -> str:
        return listing(map(self.name, seats))

    def label(self, seat: int) -> Name:
        """A seat's name for a picture. A long one is cut short there, so a namesake is shown by username."""
        sitter = self.sitters[seat]
        twin = self.plain(seat) != sitter.name
        return Name(text=f"@{sitter.handle}" if twin else sitter.name, fallback=sitter.handle)

    def mention(self, seat: int) -> str:
        return self.name(seat) if self.sitters[seat].computer else f"<@{self.sitters[seat].user}>"

    def find(self, text: str) -> int:
        """The seat that a typed name, username or mention means."""
        names = {
            seat: (self.plain(seat), sitter.name, sitter.handle, self.mention(seat), f"@{sitter.handle}")
            for seat, sitter in enumerate(self.sitters)
        }
        return pick(text, names, "player")
