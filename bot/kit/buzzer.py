"""The buzzer's button and words."""

from bot.kit.post import Button, Post
from bot.kit.table import Table
from engines.core.parts.buzzer import Buzzed, format_gap, parse_buzz


def buzz_button(race: int) -> Button:
    """The Buzz button. It names its race and outlives its phase, so that a late press is told how late it was."""
    return Button.move("Buzz", f"buzz {race}", "danger", timeless=True)


def is_buzz(text: str) -> bool:
    """Whether a message is a buzz, for `Panel.overhears`."""
    return parse_buzz(text) is not None


def announce_buzz(event: Buzzed, table: Table) -> Post:
    others = [
        f"{table.name(seat)} was {format_gap(gap)} later."
        if gap
        else f"{table.name(seat)} buzzed in the same millisecond, so priority decides."
        for seat, gap in event.behind
    ]
    return Post(" ".join([f"🔔 **{table.name(event.seat)}** buzzed{' first' if others else ''}.", *others]))
