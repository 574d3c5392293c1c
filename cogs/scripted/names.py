"""Puts the players' names where a script's board has their tokens."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.kit import parts
from bot.kit.canvas import Canvas, Point, drawable
from bot.kit.table import Name
from engines.core.parts.fields import TOKEN


@dataclass(frozen=True)
class Names:
    names: tuple[Name, ...]

    def words(self, text: str, name: Callable[[Name], str] = drawable) -> str:
        return TOKEN.sub(lambda found: name(self.names[int(found[1]) % len(self.names)]), text)

    def seats(self, text: str) -> list[int]:
        """The players, if the text is nothing else."""
        return [] if TOKEN.sub("", text).strip() else [int(seat) % len(self.names) for seat in TOKEN.findall(text)]

    def avatar(self, canvas: Canvas, centre: Point, seat: int, radius: float = 28) -> None:
        parts.avatar(canvas, centre, seat, self.names[seat], radius)
