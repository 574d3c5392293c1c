"""How much one person or server may ask of Dealer. Each limit is far above real play."""

from collections import Counter
from dataclasses import dataclass

from engines.core import Illegal

LONGEST_INPUT = 2000
"""The characters in a message, in a command's option or in a form's blank."""
MOST_AMENDMENTS = 100
"""A match's rulings and changed options, all of which `/rules` shows."""
MOST_UPLOADS = 50
"""The rounds of a match that can have a host's file."""
MOST_PREVIEWS = 5
"""The unconfirmed uploads that a match keeps."""
MOST_FILES = 4
"""The files that can come with one move."""
MOST_WITH_COMPUTERS = 5
"""The matches with computers that one person can have running in a server, besides a season's."""
MOST_UNREAD = 50
"""The DMs that can be waiting to go to somebody, before their own DMs are refused."""
MEGABYTE = 2**20
FILES_A_PERSON, QUOTA_DAYS = 128, 30
KEPT_FREE = 256
"""Megabytes of the disk that files may not take, so that moves can still be saved."""
TIDY_DAYS = 30
"""How long after a match has ended its delivered messages and its undo positions are kept."""
WINDOW = 5
"""The seconds over which a person's inputs are counted, so that a burst of taps is never refused."""


@dataclass(frozen=True)
class Limits:
    """The limits that whoever runs the bot can change."""

    inputs_a_second: int | None = 10
    """For each person. None is for a simulated clock, which stands still between inputs."""
    matches_a_server: int = 200
    """Open at once. A season's own match is not held to it, nor is a practice, of which each person has one."""
    script_servers: str = ""
    """The ids of the servers that may upload scripts, or `all`. The bot's owner always may."""
    files_a_server: int = 2048
    """Megabytes."""
    people_at_once: int = 256
    """How many people's inputs Dealer works on before it turns others away."""

    def paced(self, usual: int) -> int | None:
        """A limit on a person's pace. It rises with `inputs_a_second`, and goes with it."""
        return self.inputs_a_second and max(usual, usual * self.inputs_a_second // 10)


SIMULATED = Limits(inputs_a_second=None, script_servers="all")


class TooFast(Illegal):
    """Refuses one input of a flood. A plain message is told so only once in a `WINDOW`, since that costs a request."""


class Allowance:
    """Counts what each person does in each stretch of Discord's stamps, so that what was held up is no flood."""

    def __init__(self, most: int | None, seconds: int) -> None:
        self.most, self._seconds = most, seconds
        self._window = 0
        self._counts: Counter[int] = Counter()

    def exceeded(self, user: int, at: int) -> bool:
        """Counts one more, and says whether that is too many."""
        window = at // (self._seconds * 1000)
        if window > self._window:
            self._window, self._counts = window, Counter()
        if not self.most or window < self._window:
            return False
        self._counts[user] += 1
        return self._counts[user] > self.most


class InputLimiter:
    """Refuses an input for its size or its pace, before it costs a read or a commit."""

    def __init__(self, limits: Limits) -> None:
        self._bursts = Allowance(limits.inputs_a_second and limits.inputs_a_second * WINDOW, WINDOW)
        self._days = Allowance(limits.paced(20_000), 86_400)

    def admit(self, user: int, at: int, *texts: str) -> None:
        if self._bursts.exceeded(user, at):
            raise TooFast(
                f"That is more than {self._bursts.most} inputs in {WINDOW} seconds, so it did not count, "
                "nor will any more in that time. Wait a moment, and send it again."
            )
        if self._days.exceeded(user, at):
            raise TooFast(
                f"That is more than {self._days.most:,} inputs in a day, so it did not count, "
                "nor will any more until midnight, UTC."
            )
        if (size := max(map(len, texts), default=0)) > LONGEST_INPUT:
            raise Illegal(f"That is {size:,} characters, and the most is {LONGEST_INPUT:,}, so it did not count.")
