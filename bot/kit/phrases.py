"""The words for what happens in every game, so that it reads the same in each."""

from collections.abc import Iterable, Mapping, Sequence

from bot.kit.post import Button, Picture, Post
from bot.kit.table import Table
from engines.core.options import format_duration
from engines.core.text.english import listing, ordinal

BY_DICE = " (by the dice)"
STILL_YOUR_TURN = "It is still your turn."
YOU_RESIGNED = "You have resigned."


def how_to(*examples: str, here: bool = False, secret: bool = False) -> str:
    """Says how to move, for a post's `how`. Pass `scene.typed_moves` as `here` if the panel `overhears` these."""
    moves = listing((f"`{example.replace('`', chr(39))}`" for example in examples), "or")
    route = "type a message here" if here else "send Dealer a DM"
    return f"Tap below, or {route} like {moves}.{' Nobody else sees it.' * secret}"


def receipt(
    phase: str, reading: str, until: str, *, pictures: Sequence[Picture] = (), change: Button | None = None
) -> Post:
    """A sealed move as it was read. It takes the place of the draft that it came from."""
    text = f"✅ **{phase}: submitted.** {reading}\n-# You can change it until {until}."
    return Post(text, pictures, [[change]] if change else [], in_place=True)


def submitted(reading: str | None) -> str:
    """The line in a seat's own view for its sealed move, if it has one."""
    return f"✅ Submitted: {reading}." if reading else ""


def still_counts(thing: str, earlier: str | None) -> str:
    """What stands after a sealed move is refused."""
    return f"Your earlier {thing} ({earlier}) still counts." if earlier else f"You have no {thing} in yet."


def out_of_time(table: Table, seat: int, cost: str = "") -> Post:
    return Post(f"⌛ **{table.name(seat)}** ran out of time{cost and f', {cost}'}.")


def resigned(table: Table, seat: int, aftermath: str = "") -> Post:
    return Post(f"🏳️ **{table.name(seat)}** has resigned. {aftermath}".strip())


def verdict(table: Table, winners: Sequence[int], reason: str, pictures: Sequence[Picture] = ()) -> Post:
    """The head of a result. `reason` is a clause, such as an outcome's."""
    headline = f"🏆 {table.names(winners)} win{'s' * (len(winners) == 1)}" if winners else "Nobody wins"
    return Post(f"## {headline}", pictures).with_lines(reason and f"{reason[0].upper()}{reason[1:]}.")


def standing(table: Table, place: int, seat: int, figures: str) -> str:
    return f"- {ordinal(place)} **{table.name(seat)}**: {figures}"


def score(table: Table, points: Iterable[int]) -> str:
    return " · ".join(f"{table.name(seat)} **{own:,}**" for seat, own in enumerate(points))


def reserves(table: Table, seconds: Mapping[int, float]) -> str:
    left = ", ".join(f"{table.name(seat)} {format_duration(own)}" for seat, own in seconds.items())
    return left and f"-# Reserve: {left}"


def hosts_view(phase: str) -> str:
    return f"## {phase}: the host's view"
