"""The hints that a host writes under a race's table, one a row."""

import re
from collections.abc import Mapping

from engines.core import Illegal, Refusal
from engines.core.errors import excerpt
from engines.core.names import fold
from engines.core.parts.clues import Lineup, parse_clue
from engines.scamming_horse_race.hints import PAID_HINTS
from engines.scamming_horse_race.race import HORSES, OwnHint, Race

MOST_DEALT, LONGEST_HINT = 16, 200
_LABEL = re.compile(r"(?i)((paid|dealt|free|own|my)? ?(?:hints?|clues?)?) ?(#?\d+)? ?(?:[:,.)-] |[:,]|$)")
_BULLET = re.compile(r"\A(?:[-*•]|\d{1,2}[.)]|\d{1,2},(?= [^\W\d])) ")


def read_hints(rows: Mapping[int, str], race: Race) -> tuple[OwnHint, ...]:
    """A hint is for sale if it follows `Paid:`, on its own row or as a heading."""
    hints, for_sale = list[OwnHint](), False
    for number, row in rows.items():
        text, paid = _BULLET.sub("", row), for_sale
        if (label := _LABEL.match(text)) and label[1]:
            text, kind = text[label.end() :].strip(" ,"), (label[2] or "").lower()
            paid = kind == "paid" or (for_sale and not kind and bool(text))
        if not text:
            for_sale = paid
            continue
        try:
            hints.append(OwnHint(text=text, paid=paid, reading=_reading(text, race)))
            _check_last(hints)
        except Illegal as refusal:
            raise Illegal(f"Row {number}: {refusal} If it is only a note, begin it with `#`.") from None
    return tuple(hints)


def _reading(text: str, race: Race) -> str:
    if len(text) > LONGEST_HINT:
        raise Illegal(f"a hint is {LONGEST_HINT} characters at most, and this has {len(text):,}.")
    try:
        clue = parse_clue(text, Lineup(len(HORSES), race.names))
    except Refusal:
        return ""
    if not clue.holds(race.order):
        raise Illegal(f"every hint is true, and this reads as {excerpt(str(clue), LONGEST_HINT)}, which is false.")
    return str(clue)


def _check_last(hints: list[OwnHint]) -> None:
    *earlier, last = hints
    if fold(last.reading or last.text) in (fold(hint.reading or hint.text) for hint in earlier):
        raise Illegal("all hints differ, and this repeats an earlier one.")
    most, kind = (PAID_HINTS, "paid") if last.paid else (MOST_DEALT, "dealt")
    if sum(hint.paid == last.paid for hint in hints) > most:
        raise Illegal(f"a race has at most {most} {kind} hints.")
