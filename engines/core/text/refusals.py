"""What every game says when it refuses for the same cause."""

from engines.core.errors import Illegal, Unreadable, excerpt
from engines.core.text.english import plural

NOT_YOUR_TURN = "It is not your turn."
SUPERSEDED = "You sent another submission after this one."
RESIGNED = "You have resigned."
ALREADY_RESIGNED = "You have already resigned."
HOST_ONLY = "Only a host can do that."
HOST_HAS_NO_MOVES = "A host has no moves in this game. Name the player that you are submitting for."


def not_a_move(text: str, how: str) -> Unreadable:
    """The refusal of unreadable text. `how` says what would be a move, with an example."""
    return Unreadable(f"{excerpt(text) if text.strip() else 'That'} is not a move. {how}")


def too_dear(cost: int, held: int, unit: str = "garnet") -> Illegal:
    return Illegal(f"That costs {plural(cost, unit)}, and you have {held:,}.")
