"""Finding the other player's name in a typed trade."""

import re

from bot.kit import Table
from engines.core.names import fold
from engines.open_pass.notation import ANSWERING, OFFERING


def with_seat(text: str, table: Table) -> str:
    """The move with `seat N` straight after its verb, in place of a name."""
    verb, *words = text.replace("`", " ").split() or [""]
    verb = verb.lower().rstrip(":")
    if verb in ANSWERING:
        words = re.sub(r"(?i)(['’]s)? offer\b", "", " ".join(words)).split()
    if verb not in OFFERING + ANSWERING or not words or re.match(r"seat ?[0-9]", " ".join(words), re.IGNORECASE):
        return text
    seat, rest = (
        _named_first(words, table) or _named_later(words, table) or (table.find(words[0].strip(":,")), words[1:])
    )
    return " ".join([verb, f"seat {seat + 1}", *rest])


def _named_first(words: list[str], table: Table) -> tuple[int, list[str]] | None:
    """A whole name, which may be several words. The longest that fits is meant."""
    names = {
        fold(name)
        for seat, sitter in enumerate(table.sitters)
        for name in (sitter.name, sitter.handle, table.plain(seat), table.mention(seat))
    }
    for count in range(min(len(words), 16), 0, -1):
        typed = " ".join(words[:count]).rstrip(":,")
        # Folding drops operators, which must not be swallowed as part of a name.
        if fold(typed) in names and (count == 1 or fold(typed) != fold(" ".join(words[: count - 1]))):
            return table.find(typed), words[count:]
        if any(typed == sitter.name for sitter in table.sitters):
            return table.find(typed), words[count:]
    return None


def _named_later(words: list[str], table: Table) -> tuple[int, list[str]] | None:
    for at, word in enumerate(words[:-1]):
        if word.lower() in ("to", "with", "from"):
            after = words[at + 1 :]
            seat, rest = _named_first(after, table) or (table.find(after[0].strip(":,")), after[1:])
            return seat, [*words[:at], *rest]
    return None
