"""What a transaction leaves for others to do."""

from dataclasses import dataclass, field


@dataclass
class Changes:
    targets: set[int] = field(default_factory=set)
    """The destinations whose outbox has changed."""
    deadlines: list[int] = field(default_factory=list)
    thinkers: set[int] = field(default_factory=set)
    """The matches in which a computer may have a move."""
    game_rooms: set[int] = field(default_factory=set)
    """The matches that have a room to open or close."""
    parents: set[int] = field(default_factory=set)
    needy: set[int] = field(default_factory=set)
    """The matches that are waiting for generated content."""
