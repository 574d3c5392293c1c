"""A moment to walk, and the people who have a right to act in it."""

import re
from dataclasses import dataclass

import simcord

from engines.core import Dice, Game, Watcher
from tests.support.autoplay import next_move
from tests.support.table import Member
from tests.walk.attempts import Visit, can_enter
from tests.walk.world import World


def phases_of(match):
    """The open phases, without their rounds."""
    return frozenset(re.sub(r"\d+", "", clock.deadline.phase) for clock in match.referee.clocks.open)


@dataclass
class Scene:
    world: World
    title: str
    match: int | None
    channel: simcord.ChannelHandle
    seated: list[Member]
    """Whoever has a move comes first."""
    move: str | None = None
    phases: frozenset = frozenset()
    public: bool = False
    """Whether the whole server can see the channel, as it can a season's announcements."""

    @classmethod
    def of(cls, world, title, id, channel=None, seated=None):
        channel, match = channel or world.table.channel, world.matches().get(id)
        members = {member.id: member for member in vars(world.table).values() if isinstance(member, Member)}
        seat, move = next_move(match) if match and match.row.status == "running" else (None, None)
        users = sorted(match.setup.rooms(), key=lambda user: match.setup.seat_of(user) != seat) if match else ()
        public = can_enter(world.outsider, world.backend.get_channel(match.row.channel)) if match else False
        return cls(
            world,
            title,
            id,
            channel,
            seated or [members[user] for user in users],
            move,
            phases_of(match) if move else frozenset([title]),
            public,
        )

    def plays(self, command):
        """Whether this is one of a game's own commands."""
        return command.qualified_name.split()[0] in self.world.table.bot.panels.keys() - {"season"}

    @property
    def named(self):
        """Whom a command might name."""
        return list(dict.fromkeys([*self.seated[:1], *self.seated[1:-1][-1:], *self.seated[-1:]]))[:2]

    def rightful(self, *, playing=False):
        people = [*self.seated[:1], self.world.host, *[self.world.newcomer] * (not playing)]
        return [Visit(member, self.channel) for member in people if can_enter(member, self.channel)]

    def wrongful(self):
        """Each role, from the nearest channel that it can enter, from the hall, and by DM."""
        world = self.world
        people = {
            "member of another server": world.stranger,
            "outsider": world.outsider,
            "spectator": world.spectator,
            "replaced player": world.replaced,
        }
        people |= dict.fromkeys(["wrong seat", "playing host"], self.seated[-1]) if self.seated else {}
        for role, member in people.items():
            places = [place for place in (self.channel, world.hall, world.abroad) if can_enter(member, place)]
            for place in (*places, None):
                yield "spectator" if role == "outsider" and self.public else role, Visit(member, place)


class Moments:
    """Picks from a match the first moment at which each sort of move is made in each sort of phase."""

    def __init__(self, secretive_phases):
        self._most = secretive_phases
        """In how many phases to pick the first moment with a secret, too."""
        self._seen, self._secretive = set(), set()
        self.has_new_secrets = self.await_secrets = False
        self.title = ""

    def is_new(self, match, input):
        clocks = match.referee.clocks.open
        if input.kind not in ("play", "close") or any(clock.complete for clock in clocks):
            return False
        phases = phases_of(match)
        moment = phases, type(match.game.actions.load(input.action)) if input.kind == "play" else None
        has_secrets = type(match.game).vary_secrets is not Game.vary_secrets
        wanted = has_secrets and len(self._secretive) < self._most and phases not in self._secretive
        self.has_new_secrets = wanted and _varies(match)
        self._secretive |= {phases} if self.has_new_secrets else set()
        self.await_secrets = has_secrets and not self._secretive
        self.title = f"line {match.referee.position.lines}"
        new = self.has_new_secrets or moment not in self._seen
        self._seen.add(moment)
        return new


def _varies(match):
    state = match.referee.position.state
    varied = state.clone()
    match.game.vary_secrets(varied, Watcher.SPECTATOR, Dice("walk"))
    return varied != state
