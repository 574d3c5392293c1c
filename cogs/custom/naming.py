"""Turns the names in a host's move into the seat numbers that the rules read."""

import re
from collections.abc import Callable, Iterator

from bot.kit import Table
from engines.core import Unreadable
from engines.core.errors import excerpt
from engines.custom.notation import fields

_GROUPS = {
    "all": ("all", "everyone", "everybody", "@everyone", "all players"),
    "none": ("none", "nobody", "no one", "-"),
    "rest": ("rest", "the rest", "others", "everyone else"),
}
_PLACE = re.compile(r"\s*(\d{1,2})(?:(?:st|nd|rd|th)\b[.):]?|[.):])\s*|\s*[-*•]\s+", re.IGNORECASE)
_CHANGE = re.compile(
    r"\s*([^\n]+?)(?:\s*:\s*|[ \t]+|(?=[+=−-]))((?:=\s*)?(?:[+−-]\s*)?\d(?:,\d{3}\b|[\d.])*)[ \t\r]*(?:[,;\n]|$)"
)


def _tokens(text: str, table: Table) -> Iterator[str]:
    """Seat numbers, the words for groups, and ">". A whole name is taken first, whatever signs it holds."""
    names = {name for seat, who in enumerate(table.sitters) for name in (table.plain(seat), who.name, who.handle)}
    whole = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    known = rf"<@!?\d+>|@?(?:{whole})(?![^\s,;&>=<])"
    word = r"[^\s,;&>=]+"
    pattern = rf"({known})|(>)|and\b|({word}(?:\s+(?!and\b|{known}){word})*)"
    for name, better, other in re.findall(pattern, text, re.IGNORECASE):
        group = next((group for group, words in _GROUPS.items() if other.lower() in words), "")
        if better or group:
            yield better or group
        elif name or other:
            yield str(table.find(name.replace("<@!", "<@") or other) + 1)


def _together(tokens: list[str], text: str) -> str:
    if text.strip() and not tokens:
        raise Unreadable(f"{excerpt(text)} names nobody.")
    if len(tokens) > 1 and set(tokens) & set(_GROUPS):
        raise Unreadable(f"{excerpt(text)} mixes names with a word for a whole group. Use one or the other.")
    return " ".join(tokens)


def _who(text: str, table: Table) -> str:
    return _together([token for token in _tokens(text, table) if token != ">"], text)


def _ranking(text: str, table: Table) -> str:
    """A place on each line, or with ">" between. Lines that bear the same number tie."""
    if text.lower() in ("score", "scores", "by score", "by scores"):
        return "scores"
    places: list[list[str]] = []
    last = None
    for line in filter(str.strip, text.splitlines()):
        numbered = _PLACE.match(line)
        number = int(numbered[1]) if numbered and numbered[1] else None
        if number and last and number < last:
            raise Unreadable(f"Place {number} comes after place {last}. List the best first.")
        if number is None or number != last:
            places.append([])
        last = number
        for token in _tokens(line[numbered.end() :] if numbered else line, table):
            if token == ">":
                places.append([])
            else:
                places[-1].append(token)
    return "\n".join(_together(place, text) for place in places if place)


def _changes(text: str, table: Table) -> str:
    # A long run of spaces would make the pattern backtrack for seconds.
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    lines, at = [], 0
    while at < len(text):
        if not (change := _CHANGE.match(text, at)):
            raise Unreadable(f"{excerpt(text[at:])} needs a name and an amount, as in `Ann +3, Bob -1`.")
        lines.append(f"{_who(change[1], table)}: {change[2]}")
        at = change.end()
    return "\n".join(lines)


def _as_typed(text: str, table: Table) -> str:
    return text


_FIELDS: dict[str, tuple[Callable[[str, Table], str], ...]] = {
    "round": (_as_typed, _who, _as_typed, _as_typed),
    "buzzer": (_as_typed, _who, _as_typed, _as_typed),
    "turns": (_as_typed, _who, _as_typed, _as_typed, _as_typed),
    "tell": (_who, _as_typed),
    "roll": (_as_typed, _who),
    "score": (_changes,),
    "pay": (_changes,),
    "finish": (_who, _who, _who, _as_typed, _ranking),
}


def numbered(verb: str, text: str, table: Table) -> str:
    readers = _FIELDS.get(verb, (_as_typed,))
    typed = fields(text, len(readers))
    return f"{verb} " + "\n".join(read(field, table) for read, field in zip(readers, typed, strict=True))
