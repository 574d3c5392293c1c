"""The rulebook's short notation. Where a whole sentence is in it, that is what it means, whatever else it could."""

from dataclasses import replace

from engines.core.parts.clues.about_field import (
    GroupParity,
    GroupWithin,
    Matching,
    NearOwnNumber,
    NumbersSum,
    Scattered,
    StretchHas,
)
from engines.core.parts.clues.about_horses import NotAt, PlacesSum
from engines.core.parts.clues.amounts import EVEN, ODD, Lead
from engines.core.parts.clues.forms import form
from engines.core.parts.clues.grammar.arithmetic import apart
from engines.core.parts.clues.grammar.horses import crowd_of
from engines.core.parts.clues.grammar.quantities import listed, within
from engines.core.parts.clues.grammar.sentences import FROM, TOGETHER
from engines.core.parts.clues.statements import (
    say,
    with_number,
)
from engines.core.parts.clues.traits import (
    Inside,
    numbered,
)

listed("slots", "slot", "[and|then|plus]")
_TOTAL = "sum [up] [exactly] [to] [exactly] {number}"
form("notation", "{stock}", lambda _, stock: stock)
form("notation", "{horse} [is] not [is|places] [in] {slot}", lambda _, horse, slot: NotAt(horse, slot))
form(
    "notation",
    f"places [of] {{sequence}} {_TOTAL}",
    lambda _, sequence, number: PlacesSum(frozenset(sequence), number),
)
form(
    "notation",
    f"numbers [of] [horse] in {{slots}} {_TOTAL}",
    lambda _, slots, number: NumbersSum(frozenset(slots), number),
)
form(
    "notation",
    "{sequence} (is|places) {gap} apart",
    lambda field, sequence, gap: apart(field, crowd_of(sequence), Lead("either", gap)),
)
form(
    "notation",
    "{horse} [is] between {sequence}",
    lambda field, horse, sequence: (
        say(field, numbered(horse), Inside((numbered(sequence[0]), numbered(sequence[1])), "somewhere"))
        if len(sequence) == 2
        else None
    ),
)
_MATCH = "[exactly] their (places|numbers)"
form(
    "notation",
    f"exactly {{number}} match {_MATCH}|{{number}} match their (place|places|number|numbers)"
    f"|[exactly] {{number}} [horse] is in places that match their numbers",
    lambda field, number: Matching(number and within(number, field.size, "a count")),
)
form("notation", f"(no|none) (match {_MATCH}|is in places that match their numbers)", lambda _: Matching(0))
form(
    "notation",
    "every [horse] [is] within {gap:number} [places] of their numbers",
    lambda field, gap: NearOwnNumber(within(gap, field.size - 1, "a gap")),
)
form("short_group", "{group}", lambda _, group: group)
form("short_group", "{sort}", lambda field, sort: with_number(field, sort))
_GROUP = "[horse] [with] {group:short_group} [horse]"
_SPAN = "{first:slot} to ({last:ordinal}|{last:number}) [places]"
form(
    "notation",
    f"([horse] [from|in] ({FROM} [every] have|{_SPAN} [every] has)|every [horse] [from|in] {FROM} [every] has) "
    "{group:short_group}",
    lambda field, first, last, group: StretchHas(first, within(last, field.size, "a place"), group),
)
form(
    "notation",
    f"every {_GROUP} (is|places) [from|in] {FROM}",
    lambda _, first, last, group: GroupWithin(first, last, group),
)
form(
    "notation",
    f"every {_GROUP} (is|places) [in] {{sort}} [places]",
    lambda _, group, sort: GroupParity(group, sort == ODD) if sort in (ODD, EVEN) else None,
)
form("notation", f"no (two|2) {_GROUP} [is] {TOGETHER}", lambda _, group: Scattered(group))
form(
    "notation",
    "number of {kind} [is] {trait:which} is {amount}",
    lambda field, kind, trait, amount: say(field, replace(kind, count=amount), trait),
)
