"""The sender of an input."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.kit.table import Sitter
from engines.core import Illegal


@dataclass(frozen=True)
class Caller:
    """Who sent an input, from where, and when."""

    who: Sitter
    server: int | None
    channel: int
    at: int
    event: int
    edited: int = 0
    roles: frozenset[int] = frozenset()
    replies: bool = True
    """Whether there is an interaction to answer. A plain message is answered through the outbox."""
    in_room: bool = False
    """Whether it is a plain message in their own private room."""
    sees: Callable[[int], bool] = lambda channel: False
    """Whether they can see another of the server's channels."""
    manages: bool = False
    """Whether they have Manage Server."""
    repeats: bool = False
    """Whether they sent this again only because Discord showed it as failed while Dealer was away."""

    @property
    def user(self) -> int:
        return self.who.user

    def require_new(self) -> None:
        if self.repeats:
            raise Illegal("Dealer has just had that, though Discord showed it as failed. It does not count twice.")

    def overseeing(self) -> "Caller":
        """This caller as they list and cancel matches: a server's managers reach them all."""
        return replace(self, sees=lambda channel: True) if self.manages else self

    def elsewhere(self, server: int | None, channel: int) -> "Caller":
        return replace(self, server=server, channel=channel)

    @property
    def in_public(self) -> bool:
        """Whether this was typed in the match's channel, for all to read."""
        return self.server is not None and not self.replies and not self.in_room
