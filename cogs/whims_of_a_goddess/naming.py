"""Names in a typed move, turned into the numbers that the pentagrams show and the engine reads."""

import re

from bot.kit import Table
from engines.whims_of_a_goddess.notation import LONGEST_MOVE

_RANKING = re.compile(r"\s*rank\b:?(.+)", re.IGNORECASE | re.DOTALL)
_NAMED_FACES = re.compile(r"([^\n:]+):\s*([a-k])[\s/,]*([a-k])(?:[\s,;.]+|\Z)", re.IGNORECASE)
_JOINERS = ("then", "above", "over", "and")


def numbered(text: str, table: Table) -> str:
    """For `rank Ann, Bob` and `Ann: AB, Bob: CD …`. Any other text is left as it is."""
    if len(text) > LONGEST_MOVE:
        return text
    if ranking := _RANKING.fullmatch(text):
        return f"rank {' '.join(_number(name, table) for name in _names(ranking[1], table))}"
    named = _NAMED_FACES.findall(text)
    # In "A: ad, B: ah", aces are being put on faces.
    if not named or _NAMED_FACES.sub("", text).strip() or all(re.fullmatch("(?i)[a-k]", name) for name, *_ in named):
        return text
    return " ".join(f"{_number(name, table)} {alpha}{beta}" for name, alpha, beta in named)


def _names(text: str, table: Table) -> list[str]:
    """A word is a name, except where the table has a name of several."""
    known = sorted(map(table.plain, range(len(table.sitters))), key=len, reverse=True)
    several = [re.escape(name) for name in known if re.search(r"[\s,;<>]", name)]
    words = re.findall("|".join([*several, r"<@\d+>", r"[^\s,;<>]+"]), text, re.IGNORECASE)
    return [word for word in words if word.lower() not in _JOINERS]


def _number(name: str, table: Table) -> str:
    name = re.sub(r"(?i)^pentagram |['’]s$", "", name.strip())
    return name if re.fullmatch("[1-9]", name) else str(table.find(name) + 1)
