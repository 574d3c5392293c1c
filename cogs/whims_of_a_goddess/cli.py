"""`dealer check hand`."""

import click

from bot.kit.files import json_option, report
from cogs.whims_of_a_goddess.scorecards import kind, working
from engines.whims_of_a_goddess.cards import score
from engines.whims_of_a_goddess.notation import format_cards, parse_cards


@click.command("hand")
@click.argument("cards", nargs=-1, required=True)
@json_option
def check_hand(cards: tuple[str, ...], as_json: bool) -> None:
    """Score a hand of The Whims of a Goddess, such as "4D 5D 6D 7D 8D". The star is 0*."""
    scored = score(hand := parse_cards(" ".join(cards)))
    value = {
        "score": scored.points,
        "numbers": scored.numbers,
        "type": scored.type.name,
        "multipliers": dict(scored.multipliers),
    }
    report(as_json, value, f"{scored.points}\n{format_cards(hand)}: {kind(scored)}, {working(scored)}")


CHECKS = [check_hand]
