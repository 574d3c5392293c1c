"""The nouns of the engine contract. Times are Discord's, in milliseconds; lengths are in seconds."""

from enum import Enum
from typing import ClassVar, Literal

from pydantic import Field

from engines.core.models import Fact

SHORT_CLOCK = 3600
"""A clock shorter than this starts when its prompt is delivered, and afresh after downtime."""


class Watcher(Enum):
    SPECTATOR = "spectator"
    HOST = "host"


Viewer = int | Watcher
"""A seat's number, or somebody without a seat."""

Audience = tuple[int, ...] | Literal["everyone", "hosts", "afterwards"]
"""Some seats, the whole table, the hosts who hold no seat, or everyone once the match is over."""

Talk = Literal["free", "no rival guests", "own guests only", "lounge only", "silence"]
"""Who may talk to whom in a season's rooms."""


class Role(Fact):
    """A kind of seat. With `of`, each seat of that other role brings exactly one of these."""

    name: str
    least: int = 0
    most: int = 0
    usual: int = Field(default_factory=lambda fields: fields.get("least", 0))
    """How many a table has when nobody says: by default, the least."""
    of: str | None = None
    invited: bool = False
    """A season seats nobody in this role: people join from the lobby."""


class GameInfo(Fact):
    id: str
    title: str
    summary: str
    kind: Literal["main", "death", "final", "custom", "season"]
    roles: tuple[Role, ...]
    """The first role is the one that is ranked."""
    rules_version: int = 1
    designers: str = "The Genius (tvN)"
    items: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()
    """What `/host adjust` can change."""
    uses_garnets: bool = False
    upload: str | None = None
    """What a host can upload, such as "maze"."""
    uploads_by_round: bool = True
    """False if a match has one upload in all, which is then number 1."""
    takes_files: bool = False
    """Whether a move may come with files, which go to `Game.attach`."""
    with_players_left: int | None = None
    """A season's own choice of Main Match is this game when so many are left, and at no other time."""
    has_rooms: bool = False
    """Whether `Game.rooms` may ask for private chats."""
    minutes: int | None = None
    """About how long a live match lasts."""
    talk: Talk = "free"
    """What holds in a season's rooms while its match is open, unless a host chooses otherwise."""

    @property
    def is_parent(self) -> bool:
        """Whether it asks for other matches, which share its purse."""
        return self.kind == "season"

    @property
    def listed(self) -> bool:
        """Whether it is a game with rules of its own, and not a season or a frame for a host's game."""
        return self.kind not in ("custom", "season")


class Seat(Fact):
    number: int
    role: str = "player"
    of: int | None = None
    priority: int = 0
    """0 is the highest. No two seats share one."""
    items: tuple[str, ...] = ()
    """Names from the game's `items`, dealt by the host or the season."""
    garnets: int | None = None
    """What a player brings into a season that was begun by hand."""


class Action(Fact):
    """Something that a seat does."""

    anytime: ClassVar[bool] = False
    """True if it belongs to no phase, like a word to a teammate: it is never late, and a pause does not stop it."""
    replaces: ClassVar[bool] = True
    """False if, even in a sealed phase, making it again does it a second time."""
    secret_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that the table does not learn, in a move that is made outside a sealed or private phase."""


class Attachment(Fact):
    """A file that came with a move. The rules and the log know it by its hash, and the store has its bytes."""

    name: str
    sha256: str
    size: int


class Event(Fact):
    """Something that happened. Who learns of it is chosen where it is raised."""

    reveals: ClassVar[bool] = False
    """True if this event may say what its audience did not know. Later events of the step may follow from that."""


class Content(Fact):
    """Something too slow to make during a move, or that a host may upload: a maze, a puzzle."""

    unused: tuple[str, ...] = Field((), exclude=True)
    """The parts of an uploaded file that were passed over, as `sheets.unused` gives them. They are not stored."""


class Need(Fact):
    """Content that a match wants. A subclass may add whatever its generator must know."""

    number: int


class Told(Fact):
    to: Audience
    event: Event

    def reaches(self, viewer: Viewer) -> bool:
        """Whether the viewer may know this while the match runs."""
        if viewer is Watcher.HOST or self.to == "everyone":
            return True
        return isinstance(self.to, tuple) and viewer in self.to


class Transfer(Fact):
    """Garnets paid to a seat, or by it if the amount is negative."""

    seat: int
    amount: int
    reason: str


class Deadline(Fact):
    """An open phase and its clock. The clock runs for as long as `deadlines` returns this phase's name.

    - `sealed`: the seats submit in secret, and it closes at the deadline or, at live pace, when none is `waiting`.
    - `turn`: the seats act, and the engine closes it.
    - `break`: nobody must act, though any `seats` may; something is shown for a time.
    - `window`: nobody is prompted, and the clock starts at once.
    """

    phase: str
    """A name for people, such as "Round 3". The next phase needs another."""
    kind: Literal["sealed", "turn", "break", "window"]
    seconds: float | None
    """None waits for ever."""
    seats: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """Those of `seats` who have yet to act. What a person is shown comes from `waiting_for`."""
    marks: tuple[float, ...] = ()
    """Seconds into the phase, in order, at which the game's `mark` is called while the phase goes on."""
    brisk: bool = False
    """A sealed phase that closes when none is `waiting`, at daily pace too."""
    patient: bool = False
    """A sealed phase that runs its whole time, at live pace too."""
    private: bool = False
    """Only its seats and the hosts know of it."""
    confided: tuple[tuple[int, ...], ...] = ()
    """Whether the first seat of each group has acted is known only to that group and the hosts."""
    showing: bool = False
    """A break that shows something to be remembered. It runs on through a pause, so that nobody can study it."""

    @property
    def short(self) -> bool:
        return self.seconds is not None and self.seconds < SHORT_CLOCK

    def is_seen_by(self, viewer: Viewer) -> bool:
        return not self.private or viewer is Watcher.HOST or viewer in self.seats

    def hidden_from(self, viewer: Viewer) -> tuple[int, ...]:
        """The seats of which the viewer may not know whether they have acted."""
        return tuple(group[0] for group in self.confided if viewer is not Watcher.HOST and viewer not in group)

    def waiting_for(self, viewer: Viewer) -> tuple[int, ...]:
        """Those who have yet to act, as far as the viewer may know."""
        hidden = self.hidden_from(viewer)
        return tuple(seat for seat in self.waiting if seat not in hidden)

    @property
    def blind(self) -> bool:
        """Whether one of its seats may not know if all are in. Then how it closes must not depend on that."""
        return bool(self.confided) and any(map(self.hidden_from, self.seats))


class FollowUp(Fact):
    """A Death Match that a season owes after this match."""

    seats: tuple[int, ...]
    winner_of: int | None = None
    """The index of an earlier follow-up whose winner plays too."""


class Outcome(Fact):
    ranking: tuple[tuple[int, ...], ...]
    """The ranked seats by place, best first. Seats that tie share a place."""
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    reason: str
    immune: tuple[int, ...] = ()
    immune_next: tuple[int, ...] = ()
    """Immune in the next episode, unless they lose its Main Match."""
    payouts: tuple[Transfer, ...] = ()
    """What the match paid as prizes. The engine has already made these transfers."""
    items_left: tuple[tuple[str, ...], ...] = ()
    """By seat, for the later games of a final."""
    follow_ups: tuple[FollowUp, ...] = ()
