"""The buttons that mean the same in every game, and what each colour means.

- Blue (`primary`): what the reader is asked to do now, and each of the moves to choose from.
- Green (`success`): yes. It confirms a draft, accepts an offer, or says ready.
- Red (`danger`): a gamble or a loss that cannot be taken back.
- Grey: all else. A label that ends in "…" asks before it does anything.
"""

from bot.kit.post import QUOTED, Button, Post

READY = Button.move("Ready", "ready", "success")
PASS = Button.move("Pass", "pass")


def confirm(move: str | None) -> Button:
    """Sends a draft. None is a draft that is not yet a whole move."""
    return Button.move("Confirm", move or "", "success").but(disabled=move is None)


def back(screen: str, arg: str = "") -> Button:
    """Goes to the page before."""
    return Button.screen("Back", screen, arg)


def take_back(screen: str, arg: str, *, enabled: bool = True) -> Button:
    """Removes the last part of a draft."""
    return Button.screen("Take back", screen, arg).but(disabled=not enabled)


def clear(screen: str, arg: str = "", *, enabled: bool = True) -> Button:
    """Empties a draft."""
    return Button.screen("Clear", screen, arg).but(disabled=not enabled)


def type_it(screen: str, arg: str = "") -> Button:
    """Opens a form, for those who would rather type than tap."""
    return Button.screen("Type it", screen, arg)


def edit(screen: str) -> Button:
    """Opens a form with the post's quote in it: text that was refused, or only tried."""
    return Button.screen("Edit", screen, QUOTED)


def change(screen: str, arg: str = "") -> Button:
    """On a receipt, makes another move in its place."""
    return Button.screen("Change", screen, arg)


def accept_or_decline(accepting: str, declining: str) -> list[Button]:
    return [Button.move("Accept", accepting, "success"), Button.move("Decline", declining)]


def are_you_sure(question: str, doing: str, move: str) -> Post:
    return Post(question, rows=[[Button.move(f"Yes, {doing}", move, "danger")]])
