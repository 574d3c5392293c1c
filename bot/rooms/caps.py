"""Discord's caps on a server, and which category a new room goes in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from bot.store.rooms import Room
from engines.core import Illegal
from engines.core.text.english import plural

MOST_CHANNELS = 500
"""Categories count as channels."""
MOST_IN_A_CATEGORY = 50
MOST_ROLES = 250
SECTIONS = {
    "submissions": "submissions",
    "guest": "submissions",
    "confessional": "confessionals",
    "pair": "chats",
    "alliance": "chats",
}


@dataclass(frozen=True)
class Census:
    """What a server holds."""

    parents: Mapping[int, int | None]
    """Each channel's category."""
    roles: frozenset[int]
    hidden: frozenset[int] = frozenset()
    """The channels that Dealer cannot view."""

    def holds(self, room: Room) -> bool:
        """Whether a room is there, or has yet to be made."""
        return room.snowflake is None or room.snowflake in self.parents or room.snowflake in self.roles

    def space_in(self, category: int) -> int:
        taken = sum(parent == category for parent in self.parents.values())
        return max(0, MOST_IN_A_CATEGORY - taken) if category in self.parents and category not in self.hidden else 0


def section(room: Room) -> str:
    return SECTIONS.get(room.kind, "")


def categories(label: str, stored: Sequence[Room]) -> list[int]:
    return [room.snowflake for room in stored if room.kind == "category" and room.label == label and room.snowflake]


def require_space(new: Sequence[Room], stored: Sequence[Room], census: Census) -> None:
    """Refuses unless all of `new` fits, with the categories that it needs."""
    channels = 0
    for label, count in Counter(section(room) for room in new if room.is_room).items():
        space = sum(map(census.space_in, categories(label, stored)))
        channels += count + ceil(max(0, count - space) / MOST_IN_A_CATEGORY)
    roles = sum(room.kind == "role" for room in new)
    for noun, needed, used, most in (
        ("channel", channels, len(census.parents), MOST_CHANNELS),
        ("role", roles, len(census.roles), MOST_ROLES),
    ):
        if needed and used + needed > most:
            raise Illegal(
                f"Dealer needs {plural(needed, f'more {noun}')}, but this server has {used} of the {most} that Discord "
                f"allows. Somebody must first delete {used + needed - most}; `/room delete` clears an old season's."
            )
