"""What the sender of an input may do in a match."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.store import Transaction
from engines.core import Illegal

if TYPE_CHECKING:
    from bot.matches.match import Match


@dataclass
class Rights:
    _match: "Match"

    @property
    def is_host(self) -> bool:
        match = self._match
        hosts = match.setup.hosts
        if match.row.parent and not match.row.open and (parent := match.store.matches.get(match.row.parent)):
            hosts = parent.setup.hosts
        return match.sender.user in hosts or match.settings.host_role in match.sender.roles

    @property
    def refereed(self) -> bool:
        """Whether the match's creator may be told its secrets."""
        return not self.has_stake(self._match.setup.creator.user)

    def has_stake(self, user: int) -> bool:
        """Whether they hold a seat here, or anywhere else that this match's secrets matter."""
        return self._match.setup.seat_of(user) is not None or self._match.parent.seats_elsewhere(user)

    def require_seat(self) -> int:
        if (seat := self._match.seat) is None:
            raise Illegal("You have no seat in this match. `/match status` shows what everyone may see.")
        return seat

    def require_host(self) -> None:
        if not self.is_host:
            raise Illegal(f"Only a host can do that. This match's host is <@{self._match.setup.creator.user}>.")

    def require_open(self) -> None:
        """Admits a host, to a match that has not ended."""
        self.require_host()
        if not self._match.row.open:
            raise Illegal("This match is over.")

    def require_referee(self, doing: str) -> None:
        """Admits a host who holds no seat, and remembers that they have seen secrets."""
        match = self._match
        self.require_host()
        if self.has_stake(match.sender.user):
            stake = "plays in the season" if match.seat is None else "holds a seat"
            raise Illegal(f"A host who {stake} gets no secrets, so you cannot {doing}. Another host can.")
        match.setup.people[match.setup.enrol(match.sender.who)].insider = True

    def require_fair_play(self) -> None:
        if self._match.setup.practice:
            require_not_competing(self._match.store, self._match.sender.user, self._match.row.game)


def require_not_competing(store: Transaction, user: int, game: str) -> None:
    """Keeps practice and reviews from being a way to cheat in a real match."""
    for row in store.matches.in_play_for(user):
        real = row.game == game and row.position and not row.setup.practice
        if real and not json.loads(row.position or "")["options"]["allow_practice"]:
            raise Illegal(
                f"You hold a seat in match {row.id} of this game, so its practice and reviews wait until that is over. "
                "That match's host can allow them with `/host amend option:allow_practice value:on`."
            )
