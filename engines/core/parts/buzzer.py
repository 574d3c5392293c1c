"""The buzzer. Discord's stamps decide who was first, whatever order the buzzes are handled in.

A game calls `arm` when buzzing may begin, returns `deadlines` while it lasts, hands each `Buzz` to `press` in any
phase, and calls `close` when either of those deadlines is up.
"""

import re
from collections.abc import Sequence

from pydantic import Field

from engines.core.contract import OptionsT, Turn
from engines.core.errors import Illegal, Late
from engines.core.models import State
from engines.core.nouns import Action, Deadline, Event

WINDOW = 0.5
"""The seconds that the first buzz waits for an earlier one that is still on its way."""

_BUZZ = re.compile(r"bu+z+(?:er)?(?:\s+(\d{1,6}))?[\s!.]*", re.IGNORECASE)


class Buzz(Action):
    race: int | None = None
    """Which race a button was shown for. A typed buzz is for the one that is on."""


class Buzzed(Event):
    seat: int
    behind: tuple[tuple[int, int], ...] = ()
    """The others who buzzed, each with their milliseconds after the winner. At 0, priority decided."""


def parse_buzz(text: str) -> Buzz | None:
    found = _BUZZ.fullmatch(text.strip())
    return Buzz(race=int(found[1]) if found[1] else None) if found else None


def format_gap(milliseconds: int) -> str:
    return f"{milliseconds} ms" if milliseconds < 1000 else f"{milliseconds / 1000:.2f} s"


class Buzzer(State):
    race: int = 0
    """Counts every arming. A view passes it on to the Buzz button."""
    armed: bool = False
    stamps: dict[int, int] = Field(default_factory=dict)
    winner: int | None = None

    def arm(self) -> None:
        self.race += 1
        self.armed, self.stamps, self.winner = True, {}, None

    def disarm(self) -> None:
        """Forgets the last race, so that a buzz before the next one is early and not late."""
        self.armed, self.stamps, self.winner = False, {}, None

    def deadlines(
        self, phase: str, seats: Sequence[int], seconds: float | None, marks: Sequence[float] = ()
    ) -> list[Deadline]:
        """The phase to buzz in and, once somebody has, the window beside it."""
        seats = tuple(seats)
        buzzing = Deadline(phase=phase, kind="turn", seconds=seconds, seats=seats, waiting=seats, marks=tuple(marks))
        window = Deadline(phase=f"{phase} (photo finish)", kind="window", seconds=WINDOW)
        return [buzzing, window] if self.stamps else [buzzing]

    def press(self, seat: int, buzz: Buzz, at: int) -> None:
        if buzz.race not in (None, self.race):
            raise Late("That buzz was for another round, so it did not count.")
        if self.armed:
            self.stamps[seat] = min(at, self.stamps.get(seat, at))
        elif self.winner is None:
            raise Illegal("The buzzer is not open now.")
        elif self.winner == seat:
            raise Late("You have already won the buzzer.")
        else:
            raise Late(_too_late(min(at, self.stamps.get(seat, at)) - self.stamps[self.winner]))

    def close(self, priority: Sequence[int], turn: Turn[OptionsT]) -> int | None:
        """Announces and returns whoever was first, if anybody buzzed. `priority` has the seats, highest first."""
        self.armed = False
        if self.stamps:
            first, *others = sorted(self.stamps, key=lambda seat: (self.stamps[seat], priority.index(seat)))
            behind = tuple((seat, self.stamps[seat] - self.stamps[first]) for seat in others)
            self.winner = first
            turn.announce(Buzzed(seat=first, behind=behind))
        return self.winner


def _too_late(gap: int) -> str:
    if gap > 0:
        return f"Too late: you buzzed {format_gap(gap)} after your opponent."
    return "Your buzz was sent in time, but reached Dealer after the buzzer had been decided."
