"""What a computer player remembers of the tiles: part of the showing and each tile turned up, less what it forgets."""

from collections.abc import Sequence

from engines.core import Dice, Event
from engines.core.players import Level
from engines.same_number_hunt.model import Answered, BacksShown, Peeked
from engines.same_number_hunt.tiles import NUMBERS

GLIMPSED: dict[Level, int] = {"easy": 5, "normal": 8, "hard": 12}
"""The tiles that it takes in at the showing."""
FORGETS: dict[Level, int] = {"easy": 60, "normal": 30, "hard": 10}
"""The percentage of answers that push some other tile out of its mind."""


def recall(events: Sequence[Event], seat: int, level: Level) -> dict[str, str]:
    """The backs that it knows, by letter. It forgets, but never misremembers."""
    known: dict[str, str] = {}
    # A decision's own dice change with every phase, and what was forgotten must stay forgotten.
    dice = Dice(
        "".join(back for event in events[:1] if isinstance(event, BacksShown) for back in event.backs.values()), seat
    )
    for event in events:
        match event:
            case BacksShown():
                operators_first = sorted(dice.shuffled(event.backs.items()), key=lambda tile: tile[1] in NUMBERS)
                known = dict(operators_first[: GLIMPSED[level]])
            case Answered():
                if known and dice.chance(FORGETS[level], 100):
                    del known[dice.choice(sorted(known))]
                known.update(zip(event.letters, event.backs, strict=True))
            case Peeked():
                known[event.letter] = event.back
    return known
