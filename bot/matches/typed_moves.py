"""Reads a move as somebody typed it in Discord, with its markup, quotation marks and mentions."""

from contextlib import suppress

from bot.matches.match import Match
from engines.core import Ambiguous, Refusal
from engines.core.errors import excerpt
from engines.core.running import log
from engines.core.text.markup import unmarked, unwrapped, without_signs


class SignOrMarkup(Ambiguous):
    """A `>` or `*` that the game would take as part of the move, and that Discord shows as markup."""

    def __init__(self, text: str) -> None:
        super().__init__(
            f"{excerpt(text)} could mean just that, or {excerpt(without_signs(text))} with Discord's markup round it."
        )


def read(
    match: Match, text: str, seat: int, phase: int | None, *, by_host: bool = False, exact: bool = False
) -> log.Play:
    """Reads the text without whatever wraps it. If `exact`, a sign at its edge is part of the move."""

    def parse(text: str) -> log.Play:
        move = match.table.with_names(match.panel.translate(text, match.table))
        return match.referee.read(move, seat, phase, by_host=by_host)

    text = unwrapped(text)
    bare = text if exact else without_signs(text)
    if text == unmarked(bare):
        return parse(text)
    readings = []
    for each in dict.fromkeys([text, bare]):
        with suppress(Refusal):
            readings.append(parse(each))
    if readings and readings[0] != readings[-1]:
        raise SignOrMarkup(text)
    return readings[0] if readings else parse(unmarked(bare))
