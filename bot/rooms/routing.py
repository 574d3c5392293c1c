"""Sending Dealer's own posts to a season's rooms. A channel that a host has linked is left as it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.kit.post import Post
from bot.matches import playing
from bot.matches.letter import Letter
from bot.matches.match import Match
from bot.store import Transaction
from bot.store.letters import Envelope
from bot.store.people import Setup
from engines.core import Watcher


def tell(store: Transaction, season: int, channel: int, text: str, *ping: int) -> None:
    """Posts in one room. If that cannot be done, the season goes on."""
    store.letters.add(Envelope(season, "room", channel, Letter(text=text, ping=ping).model_dump_json()))


@dataclass(frozen=True)
class Routes:
    ours: frozenset[int]
    """The channels that Dealer may stop using."""
    common: Mapping[str, int] = field(default_factory=dict)
    private: Mapping[int, int] = field(default_factory=dict)
    """Each user's own room, if it is known to be closed to the others."""

    def choose(self, current: int | None, room: int | None) -> int | None:
        return room if current is None or current in self.ours else current

    def setup_for(self, match: Match, season: int) -> Setup:
        setup = match.setup.clone()
        for seat, chair in enumerate(setup.chairs):
            chair.room = self.choose(chair.room, self.private.get(setup.occupant(seat).user))
        setup.spectators = self.choose(setup.spectators, self.common.get("spectators"))
        if match.id == season:
            setup.stage = self.choose(setup.stage, self.common.get("stage"))
            setup.arena = self.choose(setup.arena, self.common.get("arena"))
        return setup

    def move_for(self, match: Match) -> int | None:
        """The announcements room, if this is a season that has yet to be moved there."""
        layout, room = match.store.rooms.layout(match.id), self.common.get("announcements")
        if layout is None or room in (None, layout.announced, match.row.channel):
            return None
        return None if match.store.matches.open_in(room or 0) else room

    def would_change(self, match: Match, season: int) -> bool:
        return match.row.open and bool(self.move_for(match) or self.setup_for(match, season) != match.setup)

    def apply(self, match: Match, season: int) -> None:
        if not match.row.open:
            return
        setup, routed = match.setup, self.setup_for(match, season)
        for seat, (chair, new) in enumerate(zip(setup.chairs, routed.chairs, strict=True)):
            if chair.room not in (None, new.room):
                match.store.letters.redirect(match.id, chair.room or 0, setup.occupant(seat).user)
            chair.room = new.room
        setup.spectators, setup.stage, setup.arena = routed.spectators, routed.stage, routed.arena
        if (room := self.move_for(match)) and (layout := match.store.rooms.layout(match.id)):
            tell(match.store, match.id, match.row.channel, f"The season goes on in <#{room}>.")
            match.row.channel = layout.announced = room
            match.store.rooms.save_layout(layout)
            match.store.letters.release(match.id, room)
            match.mail.table_only(Post("The season's news comes here. `/room list` shows the rooms that are yours."))
            match.mail.table_only(playing.status(match, Watcher.SPECTATOR))
