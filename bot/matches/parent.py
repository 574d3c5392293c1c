"""What a match belongs to."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from bot.kit.post import Button, Post
from bot.kit.words import escape
from engines.core import Role
from engines.core.running.export import Export
from engines.core.running.log import Amend, Line

if TYPE_CHECKING:
    from bot.matches.match import Match

Edit = Callable[[int], AbstractContextManager["Match"]]
"""Loads another match in the same transaction, and saves it at the end of the block."""


@dataclass
class Parent:
    """Owns a match's name, purse and fixed seats. This one is for a match on its own; `bot.seasons` has the others."""

    match: "Match"
    shares_purse = False
    commands = "match"
    """The group of slash commands that sets the match up."""
    lobby_hint = ""
    offers_resignation = True
    host_buttons: ClassVar[tuple[Button, ...]] = ()
    """What it adds to the host's tools."""

    @property
    def name(self) -> str:
        return f"match {self.match.id}"

    @property
    def heading(self) -> str:
        """Says which match a DM is about."""
        return f"{self.match.game.info.title}, {self.name}"

    @property
    def purse(self) -> str:
        return f"match:{self.match.id}"

    @property
    def holders(self) -> tuple[int | None, ...]:
        """Each seat's seat in the parent, if there is one."""
        return ()

    @property
    def fixed_roles(self) -> Collection[Role]:
        """The roles whose seats nobody can join or leave."""
        return ()

    def amendment_text(self, amendment: Amend) -> str:
        """What a host is said to have done."""
        value = self.match.options.shown(amendment.option)
        return f"set `{amendment.option}` to {escape(value)}, from the next round."

    def lobby_card(self, card: Post) -> Post:
        return card

    def require_open_role(self, role: Role) -> None:
        """Refuses a change to the seats of one of the `fixed_roles`."""

    def seats_elsewhere(self, user: int) -> bool:
        return False

    def require_reopenable(self) -> None:
        """Refuses to undo the end of a match that the parent has gone on from."""

    def undo_notes(self, step: Line) -> Iterator[str]:
        """Says what else goes if this step is undone."""
        yield from ()

    def complete(self, export: Export) -> Export:
        return export

    def before_change(self) -> None: ...

    def after_change(self, edit: Edit, *, reshaped: bool) -> None:
        """Follows a change that has been saved. It `reshaped` the match if its channel, status or seats differ."""
