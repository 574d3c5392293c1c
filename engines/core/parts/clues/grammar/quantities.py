"""Phrases for amounts, gaps and places."""

from engines.core.errors import Illegal
from engines.core.parts.clues.amounts import (
    EVEN,
    ODD,
    PRIME,
    SQUARE,
    Amount,
    at_least,
    at_most,
    exactly,
    from_to,
    multiple_of,
    one_of,
)
from engines.core.parts.clues.forms import form
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.statements import in_places, placed
from engines.core.parts.clues.traits import In
from engines.core.text.english import ordinal

MORE, LESS = "(more|higher)", "(less|lower)"
_TOP, _BOTTOM = "(top|first|best|front|leading)", "(bottom|last|worst|back|final|rear)"


def within(value: int, highest: int, noun: str, shown: str = "") -> int:
    if not 1 <= value <= highest:
        raise Illegal(f"`{shown or value}` is out of range: {noun} is from 1 to {highest}.")
    return value


def listed(phrase: str, item: str, joint: str) -> None:
    """Adds a phrase for two or more different items, with commas or the joint between."""

    def longer(_: Lineup, first: int, rest: tuple[int, ...]) -> tuple[int, ...]:
        if first in rest:
            raise Illegal(f"`{first}` is in that list twice.")
        return (first, *rest)

    form(phrase, f"{{first:{item}}} {joint} {{last:{item}}}", lambda field, first, last: longer(field, first, (last,)))
    form(phrase, f"{{first:{item}}} (,|{joint}) {{rest:{phrase}}}", longer)


form("sort", "odd", lambda _: ODD)
form("sort", "even", lambda _: EVEN)
form("sort", "prime", lambda _: PRIME)
form("sort", "[perfect] square", lambda _: SQUARE)
form("sort", "(multiple of|multiples of|divisible by) {number}", lambda _, number: multiple_of(number))
form("sort", "(single|one) (digit|digits)", lambda _: at_most(9))
form("sort", "(twice|two) (digit|digits)", lambda _: at_least(10))

listed("alternatives", "number", "or")
form("bound", "[exactly|only|just] {number}", lambda _, number: exactly(number))
form("bound", "[either] {alternatives}", lambda _, alternatives: one_of(alternatives))
form("bound", f"[strictly] ({MORE} than|over|above) {{number}}", lambda _, number: at_least(number + 1))
form("bound", f"[strictly] ({LESS} than|under|below) {{number}}", lambda _, number: at_most(number - 1))
form(
    "bound",
    f"(at least|no {LESS} than|{MORE} than or match to|minimum of) {{number}}|{{number}} (or|and) ({MORE}|above|up)",
    lambda _, number: at_least(number),
)
form(
    "bound",
    f"(at most|no {MORE} than|{LESS} than or match to|maximum of) {{number}}|{{number}} (or|and) ({LESS}|below|under)",
    lambda _, number: at_most(number),
)
_ENDS = "between {low:number} and {high:number}"
form("bound", "[from] {low:number} to {high:number} [inclusive]", lambda _, low, high: from_to(low, high))
form("bound", f"{_ENDS} [inclusive]", lambda _, low, high: from_to(low, high))
form("bound", f"[strictly] {_ENDS} [exclusive]", lambda _, low, high: from_to(low + 1, high - 1))
form("amount", "{amount:bound}|{amount:sort} [numbers]", lambda _, amount: amount)


def _gap(lineup: Lineup, amount: Amount) -> Amount:
    if amount.exact is not None:
        within(amount.exact, lineup.size - 1, "a gap")
    return amount


form("gap", "{amount} [[of] (places|ranks)]", _gap)
form("gap", "[exactly|only|just] a [single] (place|spot|position)", lambda _: exactly(1))
form("gap", "{number} places or more", lambda _, number: at_least(number))
form("gap", "{number} places or less", lambda _, number: at_most(number))

form("nth", "{ordinal}", lambda field, **given: _nth(field, given["ordinal"]))
form("nth", "[dead|very] last", lambda field: field.size)
form("nth", "(next to|adjacent) last|penultimate|last but one", lambda field: field.size - 1)
form("nth", "{nth:ordinal} (best|fastest|from (top|front))", lambda field, nth: _nth(field, nth))
form(
    "nth",
    "{nth:ordinal} ([to|from] last|worst|slowest|from (bottom|end|back|rear))",
    lambda field, nth: field.size + 1 - _nth(field, nth),
)
form("place", "{nth} [places]", lambda _, nth: nth)
form("place", "(place|position|spot|placement) {number}", lambda field, number: within(number, field.size, "a place"))
form("slot", "{place}", lambda _, place: place)
form("slot", "{number} [places]", lambda field, number: within(number, field.size, "a place"))


def _nth(lineup: Lineup, nth: int) -> int:
    return within(nth, lineup.size, "a place", ordinal(nth))


def stretch(lineup: Lineup, first: int, last: int) -> In:
    if first >= last:
        raise Illegal(f"`{ordinal(first)} to {ordinal(last)}` must go from a better place to a worse one.")
    return in_places(lineup, range(first, last + 1))


def _end(lineup: Lineup, count: int, top: bool) -> In:
    within(count, lineup.size, "a count")
    return in_places(lineup, lineup.horses[:count] if top else lineup.horses[-count:])


def _share(lineup: Lineup, share: int, top: bool) -> list[In]:
    """The top or bottom half, third or quarter. Half of seven horses could be three or four."""
    return [_end(lineup, count, top) for count in {lineup.size // share, -(-lineup.size // share)}]


def _middle(lineup: Lineup, count: int) -> In | None:
    outside, spare = divmod(lineup.size - count, 2)
    return None if spare else in_places(lineup, range(outside + 1, outside + count + 1))


# "2nd to last" is one place, so a stretch that ends last needs its "from".
form("section", "from {first:slot} (to|down to) {last:slot} [inclusive]", stretch)
form(
    "section",
    "{first:place} to {last:ordinal} [places] [inclusive]|{first:place} (through|thru) {last:place} [inclusive]",
    stretch,
)
form("section", "places {first:slot} to {last:slot} [inclusive]", stretch)
form("section", f"{_TOP} {{number}} [places|horse] [to finish]", lambda field, number: _end(field, number, True))
form("section", f"{_BOTTOM} {{number}} [places|horse] [to finish]", lambda field, number: _end(field, number, False))
form("section", "podium [places]|medals", lambda field: _end(field, 3, True))
form("section", "middle {number} [places]", lambda field, number: _middle(field, number))
form("section", "middle third", lambda field: None if field.size % 3 else _middle(field, field.size // 3))
form("section", f"({_TOP}|better|upper) {{share}}", lambda field, share: _share(field, share, True))
form("section", f"({_BOTTOM}|worse|latter) {{share}}", lambda field, share: _share(field, share, False))
form("section", "second half", lambda field: _share(field, 2, False))
form("section", "lower half", lambda field: _share(field, 2, True) + _share(field, 2, False))
form("share", "half", lambda _: 2)
form("share", "third", lambda _: 3)
form("share", "quarter", lambda _: 4)

listed("either_place", "place", "or [in]")
listed("each_place", "place", "and [in]")
form("places", "{section}", lambda _, section: section)
form(
    "places",
    "{sort} [numbers] places in {section}",
    lambda field, sort, section: in_places(field, placed(field, sort).places & section.places),
)
form("places", "{place}", lambda field, place: in_places(field, [place]))
form("places", "{either_place}", lambda field, either_place: in_places(field, either_place))
form("places", "{sort} [numbers] places|places that is {sort} [numbers]", lambda field, sort: placed(field, sort))
form(
    "places",
    "{place} (or (better|ahead)|at worst)|at worst {place}",
    lambda field, place: in_places(field, range(1, place + 1)),
)
form(
    "places",
    "{place} (or (worse|behind)|at best)|at best {place}",
    lambda field, place: in_places(field, range(place, field.size + 1)),
)
form(
    "places",
    "{place} or (higher|lower|above|below)|at (least|most) {place}",
    lambda field, place: [in_places(field, range(1, place + 1)), in_places(field, range(place, field.size + 1))],
)
