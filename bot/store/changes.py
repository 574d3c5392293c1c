"""What a transaction leaves for others to do."""

from dataclasses import dataclass, field

from engines.core import Need


@dataclass(frozen=True)
class Order:
    """Content that a match is waiting for."""

    match: int
    game: str
    seed: str = field(repr=False)
    need: Need


@dataclass
class Changes:
    targets: set[int] = field(default_factory=set)
    """The destinations whose outbox has changed."""
    deadlines: list[int] = field(default_factory=list)
    thinkers: set[int] = field(default_factory=set)
    """The matches in which a computer may have a move."""
    parents: set[int] = field(default_factory=set)
    orders: list[Order] = field(default_factory=list)
