"""Clauses that reckon with places and numbers: sums, differences, comparisons and patterns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Literal

from engines.core.parts.clues.about_field import NumbersSum
from engines.core.parts.clues.about_horses import PlacesSum
from engines.core.parts.clues.amounts import LEVEL, NEXT_TO, SOME, Amount, Lead, at_least, exactly
from engines.core.parts.clues.clue import Clue, Order, place, require_different
from engines.core.parts.clues.forms import form
from engines.core.parts.clues.grammar.horses import EACH, NUMBER, crowd_of
from engines.core.parts.clues.grammar.predicates import IS
from engines.core.parts.clues.grammar.quantities import LESS, MORE
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.statements import Stated, in_places, negated, placed, say, stands, with_number
from engines.core.parts.clues.traits import THE, UNSAID, Has, Own, Trait, Who, numbered

Way = Literal["", "sum", "product", "difference", "average"]
Aspect = Literal["place", "number"]


@dataclass(frozen=True)
class Figures:
    """The places, or the numbers, of some horses."""

    who: Who
    aspect: Aspect

    def values(self, order: Order) -> list[int]:
        return [place(order, horse) if self.aspect == "place" else horse for horse in self.who.members(order)]

    def __str__(self) -> str:
        return f"the {self.aspect}{'s' * (self.who.count != THE)} of {self.who.as_a_whole()}"


@dataclass(frozen=True)
class Measure:
    """One number that is reckoned from some figures."""

    parts: tuple[Figures, ...]
    way: Way = ""

    def value(self, order: Order) -> float | None:
        values = [value for part in self.parts for value in part.values(order)]
        if self.way == "difference":
            return abs(values[0] - values[1]) if len(values) == 2 else None
        if not values:
            return None
        return prod(values) if self.way == "product" else sum(values) / (len(values) if self.way == "average" else 1)

    def __str__(self) -> str:
        lead = f"the {self.way} {'between' if self.way == 'difference' else 'of'} " if self.way else ""
        return lead + " and ".join(map(str, self.parts))


def says(lineup: Lineup, who: Who, trait: Trait, no: bool = False) -> list[Clue | None]:
    return [say(lineup, who, each) for each in (negated(lineup, trait) if no else [trait])]


def unknown(who: Who) -> Aspect | None:
    """What a clue that names neither must be about: the places of horses known by number, and the other way round."""
    return "place" if who.listed or isinstance(who.trait, Has) else "number" if who.trait else None


def _merged(lineup: Lineup, parts: tuple[Figures, ...]) -> tuple[Figures, ...]:
    """Joins like terms: "3's place and 8's place" are the places of Horses 3 and 8."""
    whos, aspect = [part.who for part in parts], parts[0].aspect
    if len(parts) > 1 and all(part.aspect == aspect for part in parts):
        if all(who.horse for who in whos):
            require_different(*(horses := tuple(who.listed[0] for who in whos)))
            return (Figures(crowd_of(horses), aspect),)
        if len({who.place for who in whos} - {None}) == len(whos):
            return (Figures(Who(trait=in_places(lineup, (who.place or 0 for who in whos))), aspect),)
    return parts


def _reckoned(way: Way) -> Callable[..., Measure | None]:
    def reckon(lineup: Lineup, terms: tuple[Figures, ...]) -> Measure | None:
        count = sum(1 if part.who.count == THE else len(part.who.listed or part.who.places) or 3 for part in terms)
        if count < 2 or (way == "difference" and count > 2):
            return None
        return Measure(_merged(lineup, terms), way)

    return reckon


_sum, _product, _difference, _average = (
    _reckoned("sum"),
    _reckoned("product"),
    _reckoned("difference"),
    _reckoned("average"),
)


def _figures(_: Lineup, who: Who, aspect: Aspect) -> Figures:
    return Figures(who, aspect)


form("aspect", "places|ranks", lambda _: "place")
form("aspect", NUMBER, lambda _: "number")
_OWNER = "({who:one}|{who:crowd})"
form("figures", f"{{aspect}} (of|for|on) {_OWNER}|{{who:one}} 's {{aspect}}", _figures)
form("figures", "({who:finisher}|{who:crowd} ['s]) {aspect}", _figures)
form("figures", "{named} {aspect}", lambda _, named, aspect: Figures(numbered(named), aspect))
form(
    "figures",
    "{one:horse} 's and {other:horse} 's {aspect}",
    lambda _, one, other, aspect: Figures(crowd_of((one, other)), aspect) if one != other else None,
)
form("figures", f"{NUMBER} (in|on) {{places}}", lambda _, places: _numbers_in(places))
form("figures", f"{NUMBER} in {{each_place}}", lambda field, each_place: _numbers_in(in_places(field, each_place)))
form("figures", f"winning {NUMBER}", lambda field: _numbers_in(in_places(field, [1])))
form("terms", "{figures}", lambda _, figures: (figures,))
form("terms", "{figures} (and|plus|,) {terms}", lambda _, figures, terms: (figures, *terms))
form("addends", "{figures} plus {terms}", lambda _, figures, terms: (figures, *terms))
form("implied", "{crowd}", lambda _, crowd: (aspect := unknown(crowd)) and (Figures(crowd, aspect),))
form("owned", "{terms}|{terms:implied}", lambda _, terms: terms)
form("owned", f"{{crowd}} {EACH} (has|is in) {{aspect}} [that]", lambda _, crowd, aspect: (Figures(crowd, aspect),))


def _numbers_in(places: Trait) -> Figures:
    who = Who(trait=places)
    return Figures(replace(who, count=THE if len(who.places) == 1 else UNSAID), "number")


_ANY_TERMS = "({terms}|{terms:implied})"
form("measure", "{figures}", lambda _, figures: Measure((figures,)) if figures.who.count == THE else None)
form("measure", f"sum [of] {_ANY_TERMS}|{{terms:addends}}|{{terms}} sum", _sum)
form("measure", f"product of {_ANY_TERMS}|{{terms}} multiply", _product)
form("measure", f"(average|mean) [of] {_ANY_TERMS}", _average)
form("measure", f"[absolute] (difference|gap|distance) (between|of|in) {_ANY_TERMS}", _difference)
form(
    "measure",
    "(difference|gap) in {aspect} between {crowd}",
    lambda field, aspect, crowd: _difference(field, (Figures(crowd, aspect),)),
)
form("measure", "{one:figures} (times|multiply by) {other:figures}", lambda f, one, other: _product(f, (one, other)))


def _figure_trait(lineup: Lineup, aspect: Aspect, amount: Amount) -> Trait:
    return placed(lineup, amount) if aspect == "place" else Has(with_number(lineup, amount))


def _amounts_to(lineup: Lineup, measure: Measure | None, amount: Amount, no: bool = False) -> object:
    if measure is None:
        return None
    who, aspect = measure.parts[0].who, measure.parts[0].aspect
    if not measure.way:
        return says(lineup, who, _figure_trait(lineup, aspect, amount), no)
    if len(measure.parts) == 1 and measure.way == "difference" and aspect == "place" and who.listed:
        return apart(lineup, who, Lead("either", amount), no)
    if len(measure.parts) == 1 and measure.way == "sum" and amount.exact is not None and not no:
        if aspect == "number" and who.places:
            return NumbersSum(who.places, amount.exact)
        if aspect == "place" and who.listed:
            return PlacesSum(frozenset(who.listed), amount.exact)

    def test(order: Order) -> bool:
        value = measure.value(order)
        return value is not None and _allows(amount, value) != no

    if measure.way == "average" and amount.exact is None:
        return None  # "More than 6" is read as "at least 7", which is untrue of an average of 6.5.
    return Stated(f"{measure} is {'not ' * no}{amount}", test)


def _allows(amount: Amount, value: float) -> bool:
    return value == int(value) and int(value) in amount


def apart(lineup: Lineup, pair: Who, lead: Lead, no: bool = False) -> list[Clue | None] | None:
    if len(pair.listed) != 2 or not pair.whole:
        return None
    one, other = map(numbered, pair.listed)
    return says(lineup, one, stands(lineup, lead, other), no)


form("no", "not", lambda _: True)
NOT = "[{no}]"
_EQUALS = f"(is {NOT} [[exactly] match to]|{NOT} [exactly] match|{{no}} is)"
form("total", "[to] {amount}", lambda _, amount: amount)
form("clause", f"{{measure}} {_EQUALS} {{amount}} [[of] places]", _amounts_to)
form(
    "clause",
    f"{{measure}} {NOT} exceeds {{number}}",
    lambda field, measure, number, no=False: _amounts_to(field, measure, at_least(number + 1), no),
)
for _verb, _reckon in (("sum [up]", _sum), ("multiply", _product), ("differ by", _difference), ("average", _average)):
    form(
        "clause",
        f"{{owned}} {NOT} {_verb} {{total}} [places]",
        lambda field, owned, total, no=False, reckon=_reckon: _amounts_to(field, reckon(field, owned), total, no),
    )
form(
    "clause",
    "{crowd} has (sum {aspect}|{aspect} sum) of {amount}",
    lambda field, crowd, aspect, amount: _amounts_to(field, _sum(field, (Figures(crowd, aspect),)), amount),
)
form(
    "clause",
    "(if|when) you sum {terms} [together] you is {amount}",
    lambda field, terms, amount: _amounts_to(field, _sum(field, terms), amount),
)
form(
    "clause",
    f"{{figures}} is {EACH} {{amount}}",
    lambda field, figures, amount: say(field, figures.who, _figure_trait(field, figures.aspect, amount)),
)
form(
    "clause",
    f"{{figures}} is {NOT} {{standing}}",
    lambda field, figures, standing, no=False: (
        says(field, figures.who, standing, no) if figures.aspect == "place" and not standing.named() else None
    ),
)


@dataclass(frozen=True)
class Comparison:
    lead: Lead
    times: float = 1

    def __str__(self) -> str:
        if self.lead == LEVEL:
            return {1: "equal to", 0.5: "half of"}.get(self.times, f"{self.times} times")
        return f"{self.lead.gap} " * (self.lead.gap != SOME) + (
            "less than" if self.lead.side == "ahead" else "more than"
        )


form("comparison", "[exactly] match [to]", lambda _: Comparison(LEVEL))
form("comparison", "[exactly] twice [as (big|large|high) as]", lambda _: Comparison(LEVEL, 2))
form("comparison", "[exactly] triple", lambda _: Comparison(LEVEL, 3))
form("comparison", "[exactly] half [of]", lambda _: Comparison(LEVEL, 0.5))
form("comparison", "[exactly] {number} times", lambda _, number: Comparison(LEVEL, number))
form("comparison", f"[{{gap}}] {LESS} than", lambda _, gap=SOME: Comparison(Lead("ahead", gap)))
form("comparison", f"[{{gap}}] {MORE} than|exceeds", lambda _, gap=SOME: Comparison(Lead("behind", gap)))
form("ranking", "{comparison}", lambda _, comparison: comparison)
form("ranking", "[{gap}] better than", lambda _, gap=SOME: Comparison(Lead("ahead", gap)))
form("ranking", "[{gap}] worse than", lambda _, gap=SOME: Comparison(Lead("behind", gap)))


def _compared(lineup: Lineup, measure: Measure, ranking: Comparison, other: Measure, no: bool = False) -> object:
    left, right, lead = measure.parts[0], other.parts[0], ranking.lead
    if "average" in (measure.way, other.way):
        return None
    if not measure.way and not other.way and left.aspect == right.aspect == "place" and lead != LEVEL:
        return says(lineup, left.who, stands(lineup, lead, right.who), no)

    def test(order: Order) -> bool:
        own, theirs = measure.value(order), other.value(order)
        if own is None or theirs is None:
            return False
        return (own == theirs * ranking.times if lead == LEVEL else lead.fits(int(own), int(theirs))) != no

    return Stated(f"{measure} is {'not ' * no}{ranking} {other}", test)


def _like(lineup: Lineup, measure: Measure, ranking: Comparison, who: Who, no: bool = False) -> object:
    """Compares with the same figure of another horse, as in "3's place is lower than 8's"."""
    return None if measure.way else _compared(lineup, measure, ranking, _of(who, measure.parts[0].aspect), no)


def _of(who: Who, aspect: Aspect) -> Measure:
    return Measure((Figures(who, aspect),))


def _distance(lineup: Lineup, horse: int, other: Who) -> Measure:
    return Measure(_merged(lineup, (Figures(numbered(horse), "place"), Figures(other, "place"))), "difference")


def _own(lineup: Lineup, who: Who, aspect: Aspect, ranking: Comparison, own: Aspect, no: bool = False) -> object:
    if aspect == own or (ranking.times != 1 and who.count != THE):
        return None
    if ranking.times != 1:
        return _compared(lineup, _of(who, aspect), ranking, _of(who, own), no)
    lead = ranking.lead
    if aspect == "number" and lead != LEVEL:
        lead = Lead("ahead" if lead.side == "behind" else "behind", lead.gap)
    return says(lineup, who, Own(lead), no)


_COMPARED = f"[is] {NOT} {{ranking}}"
form("another", "[that of] {named}", lambda _, named: numbered(named))
form("another", "{one} 's|that of {one}|{one:finisher}", lambda _, one: one)
form("clause", f"{{measure}} {_COMPARED} {{other:measure}}", _compared)
form("clause", f"{{measure}} {_COMPARED} {{who:another}}", _like)
form(
    "clause",
    f"{{measure}} is {NOT} {{other:measure}}",
    lambda field, measure, other, no=False: _compared(field, measure, Comparison(LEVEL), other, no),
)
form(
    "clause",
    "{terms} sum to [{ranking}] {other:measure}",
    lambda field, terms, other, ranking=Comparison(LEVEL): (
        (total := _sum(field, terms)) and _compared(field, total, ranking, other)
    ),
)
form("clause", f"{{who}} ('s|has|is in) {{aspect}} [that] {_COMPARED} their {{own:aspect}}", _own)
form(
    "clause",
    f"{{one}} (has|is in) {{aspect}} [that] {_COMPARED} {{who:another}}",
    lambda field, one, aspect, **rest: _like(field, _of(one, aspect), **rest),
)
form(
    "clause",
    f"{{one}} (has|is in) {{aspect}} [that] {_COMPARED} {{other:measure}}",
    lambda field, one, aspect, **rest: _compared(field, _of(one, aspect), **rest),
)
form(
    "clause",
    "{measure} minus {other:measure} (is|match) {number}",
    lambda field, measure, other, number: _compared(field, measure, Comparison(Lead("behind", exactly(number))), other),
)
form(
    "clause",
    "{one:horse} is (closer|nearer) to {near:one} than [to] {far:one}",
    lambda field, one, near, far: _compared(
        field, _distance(field, one, near), Comparison(Lead("ahead")), _distance(field, one, far)
    ),
)
form(
    "clause",
    f"{{one}} has {{rung}} {NUMBER} than {{other:finisher}} ['s]",
    lambda field, one, rung, other: _compared(field, _of(one, "number"), Comparison(Lead(rung)), _of(other, "number")),
)

_PATTERNS: dict[str, Callable[[Sequence[int], int], bool]] = {
    "consecutive, in some order": lambda values, size: max(values) - min(values) == len(values) - 1,
    "all odd or all even": lambda values, size: len({value % 2 for value in values}) == 1,
    "in the same half": lambda values, size: len({2 * value > size for value in values}) == 1,
}
_CONSECUTIVE, _ALIKE, _ONE_HALF = _PATTERNS
_ANY_ORDER = "[in (some|any|either) order]"
form(
    "pattern",
    f"[directly] ([in] (consecutive|adjacent) [places]|together) {_ANY_ORDER}",
    lambda _: (_CONSECUTIVE, False),
)
form("pattern", f"neighbours|[directly] adjacent [to] eachother {_ANY_ORDER}", lambda _: (_CONSECUTIVE, False))
_SAME = "[either] [in] (every|both) odd [places] or [in] (every|both) even [places]"
form("pattern", f"{_SAME}|[in places] [of|with] same parity|[either] both even or both odd", lambda _: (_ALIKE, False))
form("pattern", "[in places] [of|with] (different|opposite) (parity|parities)", lambda _: (_ALIKE, True))
form("pattern", "in same half", lambda _: (_ONE_HALF, False))
form("pattern", "in (different|opposite|separate) half", lambda _: (_ONE_HALF, True))


def _patterned(lineup: Lineup, owned: tuple[Figures, ...], pattern: tuple[str, bool], no: bool = False) -> object:
    (figures, *rest), (name, opposite) = _merged(lineup, owned), pattern
    pair = len(figures.who.listed or figures.who.places) == 2
    if rest or figures.who.count == THE or (name == _ONE_HALF and lineup.size % 2) or (opposite and not pair):
        return None
    no ^= opposite
    if name == _CONSECUTIVE and figures.aspect == "place" and pair and figures.who.listed:
        return apart(lineup, figures.who, NEXT_TO, no)
    return Stated(
        f"{figures} are {'not ' * no}{name}",
        lambda order: bool(values := figures.values(order)) and _PATTERNS[name](values, lineup.size) != no,
    )


form("clause", f"{{owned}} {EACH} ({{no}} {IS}|({IS}|has) {NOT}|{{no}} has) {EACH} {{pattern}}", _patterned)
form("clause", "every {owned:implied} is {pattern}", _patterned)
form(
    "clause",
    f"{{crowd}} {NOT} has (consecutive|adjacent) {{aspect}}",
    lambda field, crowd, aspect, no=False: _patterned(field, (Figures(crowd, aspect),), (_CONSECUTIVE, False), no),
)
form(
    "clause",
    f"{{one:horse}} ({{no}} {IS}|({IS}|has) {NOT}) {{pattern}} (as|from|to) {{other:horse}}",
    lambda field, one, other, pattern, no=False: (
        (
            pattern[0] != _CONSECUTIVE
            and _patterned(field, tuple(Figures(numbered(horse), "place") for horse in (one, other)), pattern, no)
        )
        or None
    ),
)
