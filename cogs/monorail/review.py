"""The review, in words and pictures."""

from bot.kit import Post, Table
from cogs.monorail.board import TrackPicture
from engines.monorail.notation import format_tiles
from engines.monorail.review import Fault, Flawless, HopelessCall, Slip

FAULTS: dict[Fault, str] = {
    "placed": "{name} placed `{played}`, which let {other} force a win.",
    "ruined": "{name} placed `{played}`, which left no loop, so {other} could win by calling impossible.",
    "missed call": "No loop was left, but {name} placed `{played}` and left the call to {other}.",
    "wrong call": "{name} called impossible while a loop could still be made.",
    "not finished": "{other} called impossible wrongly, but {name} did not finish the loop.",
    "out of time": "{name} ran out of time in a winning position.",
    "resigned": "{name} resigned in a winning position.",
}


def explain(finding: Slip | Flawless | HopelessCall, table: Table) -> Post:
    if isinstance(finding, HopelessCall):
        return _hopeless(finding, table)
    return _slip(finding, table) if isinstance(finding, Slip) else _flawless(finding, table)


def _slip(slip: Slip, table: Table) -> Post:
    name, other = table.name(slip.seat), table.name(1 - slip.seat)
    story = FAULTS[slip.fault].format(name=name, other=other, played=format_tiles(slip.played))
    position = TrackPicture(title=f"Turn {slip.turn}", note=table.label(slip.seat), tiles=slip.tiles)
    pictures = [position.but(lit=slip.played, lit_as="played")] if slip.played else []
    if slip.better:
        advice = f"`{format_tiles(slip.better)}` would have won."
        pictures.append(position.but(title="A winning move", note="", lit=slip.better, lit_as="would have won"))
    elif slip.better is None:
        advice = f"It was {other}'s move, and nothing that they could do would have won."
    else:
        advice = "Calling `impossible` would have won."
    heading = "The losing move" if slip.decisive else "An earlier slip"
    return Post(f"## {heading}: turn {slip.turn}\n{story}\n{advice}", pictures or [position])


def _hopeless(call: HopelessCall, table: Table) -> Post:
    name, other = table.name(call.seat), table.name(1 - call.seat)
    picture = TrackPicture(title="It was possible", tiles=call.tiles, lit=call.completion, lit_as="one way to finish")
    return Post(f"## A wrong call: turn {call.turn}", [picture]).with_lines(
        f"{name} called impossible, but `{format_tiles(call.completion)}` finishes the loop.",
        f"{other} could already force a win, so no other move was safe either.",
    )


def _flawless(flawless: Flawless, table: Table) -> Post:
    name, other = table.name(flawless.seat), table.name(1 - flawless.seat)
    opening = f"`{format_tiles(flawless.opening)}`"
    story = (
        f"{name} opened with {opening}, and never let the win go. No move of {other}'s could have changed that."
        if flawless.played
        else f"The match ended before {name} moved. {opening} is one way to begin."
    )
    picture = TrackPicture(title="A winning opening", lit=flawless.opening, lit_as="first move")
    return Post(f"## No losing move\nThe first player can force a win, with 20 of the openings.\n{story}", [picture])
