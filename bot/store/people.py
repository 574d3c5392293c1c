"""The people in a match. The engine knows only seat numbers."""

from functools import lru_cache

from pydantic import Field

from bot.kit.table import Sitter, Table
from engines.core import State
from engines.core.fixtures import Fixture
from engines.core.models import Json
from engines.core.players import Computer


class Person(State):
    user: int
    name: str
    handle: str
    computer: Computer | None = None
    insider: bool = False
    """Has seen secrets that are not those of a seat they now hold."""
    left: bool = False
    cohost: bool = False
    alternate: int = 0
    """Their number in the queue for a seat, if they wait for one."""
    asked_for_time: int | None = None
    nudged: int | None = None
    """When they were last told in the channel that a DM could not reach them."""
    unread: int | None = None
    """The phase in which they were last told that a message in their room was not taken as a move."""
    missed: bool = False
    """Whether a DM has failed that they could not be told of in the channel."""

    @property
    def sitter(self) -> Sitter:
        return Sitter(self.user, self.name, self.handle, self.computer)


class Chair(State):
    person: int
    role: str
    of: int | None = None
    holder: int | None = None
    """In a season's match, the seat in the season that this one is."""
    room: int | None = None
    garnets: int | None = None
    priority: int | None = None
    items: list[str] = Field(default_factory=list)


class Setup(State):
    people: list[Person] = Field(default_factory=list)
    """Everyone who has had a part, the creator first. The log names people by their place here."""
    chairs: list[Chair] = Field(default_factory=list)
    options: Json = Field(default_factory=dict)
    garnets: int | None = None
    starts_at: int | None = None
    started_at: int = 0
    changed_at: int = 0
    """When its lobby last changed."""
    practice: bool = False
    """One person against computers. It stays out of `/stats`."""
    spectators: int | None = None
    fixture: Fixture | None = None
    """What a season asks for, or what a season's match was asked to be."""
    arena: int | None = None
    stage: int | None = None
    """A season's channels for its Death Matches, and for its other matches."""
    script: str = ""
    """The source of a scripted game, as it was when the lobby opened."""
    designs: str = ""
    """A hash of what a season last heard of its server's own games."""
    hosts_called: int = 0
    """The phase in which a season last told its hosts that it waits for them."""

    @property
    def cohosts(self) -> list[Person]:
        return [person for person in self.people if person.cohost]

    @property
    def hosts(self) -> list[int]:
        """The users who are called when a host is needed."""
        return [person.user for person in (self.creator, *self.cohosts)]

    @property
    def host_mentions(self) -> str:
        return " or ".join(f"<@{user}>" for user in self.hosts)

    @property
    def alternates(self) -> list[Person]:
        waiting = (person for person in self.people if person.alternate and self.seat_of(person.user) is None)
        return sorted(waiting, key=lambda person: person.alternate)

    @property
    def computer_seats(self) -> list[int]:
        return [seat for seat, chair in enumerate(self.chairs) if self.people[chair.person].computer]

    @property
    def holders(self) -> tuple[int | None, ...]:
        return tuple(chair.holder for chair in self.chairs)

    @property
    def creator(self) -> Person:
        return self.people[0]

    def occupant(self, seat: int) -> Person:
        return self.people[self.chairs[seat].person]

    def seat_of(self, user: int) -> int | None:
        return next((seat for seat, chair in enumerate(self.chairs) if self.people[chair.person].user == user), None)

    def enrol(self, who: Sitter) -> int:
        """Somebody's place in `people`, with their name brought up to date."""
        for place, person in enumerate(self.people):
            if person.user == who.user:
                person.name, person.handle = who.name, who.handle
                return place
        self.people.append(Person(user=who.user, name=who.name, handle=who.handle, computer=who.computer))
        return len(self.people) - 1

    def keep(self, seats: list[int]) -> None:
        """Keeps only these chairs, in this order."""
        self.chairs = [self.chairs[seat] for seat in seats]
        for chair in self.chairs:
            chair.of = None if chair.of is None else seats.index(chair.of)

    def rooms(self) -> dict[int, int | None]:
        """Each seated user's private channel."""
        return {person.user: chair.room for chair in self.chairs if not (person := self.people[chair.person]).computer}

    def table(self) -> Table:
        holders = (self.people[chair.person] for chair in self.chairs)
        return _table(tuple([(person.user, person.name, person.handle, person.computer) for person in holders]))


@lru_cache(maxsize=512)
def _table(sitters: tuple[tuple[int, str, str, Computer | None], ...]) -> Table:
    return Table([Sitter(*sitter) for sitter in sitters])
