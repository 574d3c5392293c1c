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


SIMULATED = Limits(inputs_a_second=None, script_servers="all")


class InputLimiter:
    """Refuses an input for its size or its pace, before it costs a read or a commit."""

    def __init__(self, inputs_a_second: int | None) -> None:
        self._most = inputs_a_second and inputs_a_second * WINDOW
        self._window = 0
        self._counts: Counter[int] = Counter()

    def admit(self, user: int, at: int, *texts: str) -> None:
        """Counts an input by Discord's stamp, so that those which were held up are not taken for a flood."""
        window = at // (WINDOW * 1000)
        if window > self._window:
            self._window, self._counts = window, Counter()
        self._counts[user] += window == self._window
        if self._most and window == self._window and self._counts[user] > self._most:
            raise Illegal(
                f"That is more than {self._most} inputs in {WINDOW} seconds, so it did not count. "
                "Wait a moment, and send it again."
            )
        if (size := max(map(len, texts), default=0)) > LONGEST_INPUT:
            raise Illegal(f"That is {size:,} characters, and the most is {LONGEST_INPUT:,}, so it did not count.")
