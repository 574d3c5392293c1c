"""What a game's engine is made from."""

from engines.core.contract import Game, Turn
from engines.core.dice import Dice
from engines.core.errors import Ambiguous, Illegal, Refusal, Unreadable
from engines.core.models import Fact, State
from engines.core.nouns import (
    Action,
    Attachment,
    Content,
    Deadline,
    Event,
    FollowUp,
    GameInfo,
    Need,
    Outcome,
    Role,
    Seat,
    Viewer,
    Watcher,
)
from engines.core.options import Duration, Options
from engines.core.parts.sealed import Sealed
from engines.core.parts.turns import TurnClock, TurnOptions

__all__ = [
    "Action",
    "Ambiguous",
    "Attachment",
    "Content",
    "Deadline",
    "Dice",
    "Duration",
    "Event",
    "Fact",
    "FollowUp",
    "Game",
    "GameInfo",
    "Illegal",
    "Need",
    "Options",
    "Outcome",
    "Refusal",
    "Role",
    "Sealed",
    "Seat",
    "State",
    "Turn",
    "TurnClock",
    "TurnOptions",
    "Unreadable",
    "Viewer",
    "Watcher",
]
