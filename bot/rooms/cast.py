"""Everyone who has a part in a season's rooms, at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.kit.table import Sitter
from bot.matches.match import Match
from bot.seasons.roster import Roster, roster
from bot.store.rooms import Layout, Party
from engines.core.nouns import Talk


@dataclass(frozen=True)
class Cast:
    roster: Roster
    playing: frozenset[int] = frozenset()
    """The users seated in the open match, who may include eliminated players and volunteers."""
    venue: int | None = None
    """The open match's channel."""
    spectators: Mapping[int, bool] = field(default_factory=dict)
    """Whether each is trusted."""
    host_role: int | None = None
    talk: Talk = "free"
    archived: bool = False

    @cached_property
    def people(self) -> dict[Party, Sitter]:
        """The players, in or out, and the open match's guests."""
        players = {Party(seat=player.seat): player.who for player in self.roster.contestants}
        return players | {self.guest(guest.who.user): guest.who for guest in self.roster.guests}

    @cached_property
    def patrons(self) -> dict[Party, Party]:
        """Each guest's player."""
        return {self.guest(guest.who.user): Party(seat=guest.of) for guest in self.roster.guests}

    @cached_property
    def eliminated(self) -> frozenset[int]:
        return frozenset(player.who.user for player in self.roster.contestants if player.eliminated)

    @cached_property
    def seated(self) -> frozenset[int]:
        return self.playing | {who.user for who in self.people.values()}

    def guest(self, user: int) -> Party:
        return Party(guest=user, match=self.roster.match)

    def party_of(self, user: int) -> Party | None:
        """An eliminated player who is back as a guest is that guest."""
        return next((party for party, who in reversed(self.people.items()) if who.user == user), None)

    def is_in(self, party: Party) -> bool:
        return party in self.patrons or (party in self.people and self.people[party].user not in self.eliminated)

    def may_watch(self, user: int) -> bool:
        return user not in self.seated or user in self.eliminated - self.playing


def cast_of(season: Match, layout: Layout) -> Cast:
    store, now = season.store, roster(season)
    match = store.matches.get(now.match) if now.match else None
    return Cast(
        now,
        playing=frozenset(match.setup.rooms() if match else ()),
        venue=match.channel if match else None,
        spectators=store.rooms.spectators(season.id),
        host_role=season.settings.host_role,
        talk=layout.talk if match and layout.talk_match == match.id else now.talk,
        archived=layout.stage == "archived" and now.over,
    )
