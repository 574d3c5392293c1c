"""Phrases for what is said of a horse: a `standing` has no verb, a `verbal` has one, and a `predicate` is the whole."""

from dataclasses import replace
from functools import partial

from engines.core.parts.clues.amounts import AHEAD, BEHIND, LEVEL, NEXT_TO, SOME, Amount, Lead, Side, at_most, exactly
from engines.core.parts.clues.clue import require_different
from engines.core.parts.clues.forms import form
from engines.core.parts.clues.grammar.horses import EACH, NUMBER
from engines.core.parts.clues.grammar.quantities import LESS, MORE, within
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.statements import in_places, negated, placed, several, stands
from engines.core.parts.clues.traits import EVERY, Has, How, Inside, Not, Own, Several, Stands, Trait, Who, numbered

IS = "(is [placed|ranked|positioned]|places|ranks)"
_ONE_PLACE = exactly(1)

form("side", "ahead [of|than]|better [than|of]", lambda _: "ahead")
form("side", "behind [than]|worse [than]|back (of|from)", lambda _: "behind")
form("margin", "{gap}", lambda _, gap: gap)
form("margin", "directly|exactly", lambda _: _ONE_PLACE)
form("lead", "[{gap:margin}] {side}|strictly {side}", lambda _, side, gap=SOME: Lead(side, gap))
form("lead", "within {gap} {side}", lambda _, gap, side: (most := _within(gap)) and Lead(side, most))
form(
    "lead",
    "[directly] (adjacent [to]|neighbours [of|with|to])|[either] directly ahead [of] or [directly] behind",
    lambda _: NEXT_TO,
)
form("lead", "{gap} [away|apart] from", lambda _, gap: Lead("either", gap))
form("lead", "within {gap} of", lambda _, gap: (most := _within(gap)) and Lead("either", most))


def _within(gap: Amount) -> Amount | None:
    return at_most(gap.exact) if gap.exact else None


def _either_way(_: Lineup, gap: Amount = SOME) -> list[Lead]:
    return [Lead("ahead", gap), Lead("behind", gap)]


# A `relation` has its verb. A lower placement is a better one, but to "finish lower" is commonly to do worse.
form("rung", f"{LESS} [than]", lambda _: "ahead")
form("rung", f"{MORE} [than]", lambda _: "behind")
form("relation", f"{IS} [in] {{lead}}", lambda _, lead: lead)
form("relation", "[is] places [{gap}] {rung}", lambda _, rung, gap=SOME: Lead(rung, gap))
# Only "places higher than" is the write-up's own wording. In everyday English, a horse that placed higher did better.
form("relation", "(is|[is] (ranks|placed|positioned)) [{gap}] (higher|lower) than", _either_way)
form("relation", "places [{gap:margin}] (above|below)", _either_way)
form("relation", "(is|[is] ranks) [{gap:margin}] above", lambda _, gap=SOME: Lead("ahead", gap))
form("relation", "(is|[is] ranks) [{gap:margin}] below", lambda _, gap=SOME: Lead("behind", gap))
_HOLDS = "(has|is [in|with])"
form("relation", f"{_HOLDS} ({LESS}|better|earlier) places than|{_HOLDS} better (finish|ranks) than", lambda _: AHEAD)
form("relation", f"{_HOLDS} ({MORE}|worse|later) places than|{_HOLDS} worse (finish|ranks) than", lambda _: BEHIND)
form("relation", "beats|is followed by", lambda _: AHEAD)
form("relation", "trails|follows|is (beaten|defeated|preceded|outrun) by", lambda _: BEHIND)
form("relation", "(directly|immediately) (precedes|precede|preceded)", lambda _: Lead("ahead", _ONE_PLACE))
form("relation", "is (directly followed|followed directly) by", lambda _: Lead("ahead", _ONE_PLACE))
form("relation", "directly (follows|trails)|follows directly [behind]", lambda _: Lead("behind", _ONE_PLACE))
form("relation", "is (directly preceded|preceded directly) by", lambda _: Lead("behind", _ONE_PLACE))
form("relation", "is followed by", lambda _: Lead("ahead", _ONE_PLACE))
form("relation", "follows|is preceded by", lambda _: Lead("behind", _ONE_PLACE))


def _by(lineup: Lineup, lead: Lead, who: Who, gap: Amount | None = None) -> Trait | None:
    if gap and lead.gap != SOME:
        return None
    return stands(lineup, replace(lead, gap=gap or lead.gap), who)


def between(lineup: Lineup, ends: tuple[Who, Who], how: How = "somewhere", strictly: bool = False) -> list[Trait]:
    """Between two horses or two places. The places themselves may or may not be meant to count."""
    require_different(*(end.horse for end in ends if end.horse))
    first, last = sorted(end.place or 0 for end in ends)
    if first and how == "somewhere":
        return [in_places(lineup, range(first + step, last + 1 - step)) for step in (1, 0)[: 2 - strictly]]
    return [Inside(ends, how)]


def _best_of(lineup: Lineup, side: Side, crowd: Who) -> Trait | None:
    return None if crowd.listed or crowd.places else stands(lineup, Lead(side), replace(crowd, count=EVERY))


form("ends", "{one} (and|,|plus) {other:one}", lambda _, one, other: (one, other))
form(
    "standing",
    "[exactly] [in|on|at|inside|within|among|[in] one of] [exactly|either] {places}",
    lambda _, places: places,
)
form("standing", "(outside [of]|out of|off) {places}", lambda field, places: negated(field, places))
form("standing", "{lead} {who} [by {gap}]", _by)
form("standing", "no {side} {who:one}", lambda field, side, who: negated(field, stands(field, Lead(side), who)))
form("standing", "[in] between {ends}", between)
form("standing", "strictly between {ends}|between {ends} exclusive", partial(between, strictly=True))
form(
    "standing",
    "between {one:slot} and {other:slot} inclusive",
    lambda field, one, other: in_places(field, range(min(one, other), max(one, other) + 1)),
)
form(
    "standing",
    "(exactly [in]|[exactly|right] (halfway|in middle)) between {ends}|exactly in middle of {ends}",
    partial(between, how="exactly halfway"),
)
form("standing", "(directly [sandwiched]|sandwiched directly) [in] between {ends}", partial(between, how="directly"))
form(
    "standing",
    "sandwiched between {ends}",
    lambda field, ends: between(field, ends) + between(field, ends, "directly"),
)
form(
    "standing",
    "between (places|positions) {low:number} and {high:number}",
    lambda field, low, high: [in_places(field, range(low + step, high + 1 - step)) for step in (0, 1)],
)

_OWN = f"their {NUMBER}"
form("standing", f"{{lead}} {_OWN}", lambda _, lead: Own(lead))
form(
    "standing",
    f"[in] places [that] [is] [exactly] match [to] {_OWN}|in (same places as {_OWN}|{_OWN} ['s] places|their places)",
    lambda _: Own(LEVEL),
)
form("standing", f"in (different places|places different) (than|from|to) {_OWN}", lambda _: Not(Own(LEVEL)))
form("standing", f"in places [that is] {{rung}} {_OWN}", lambda _, rung: Own(Lead(rung)))
form("verbal", f"{{relation}} {_OWN}", lambda _, relation: Own(relation))
form(
    "verbal",
    "match their (places|numbers)|has (same (places and numbers|numbers and places)|same numbers as their places)"
    f"|has ({NUMBER} [that] [is] match [to] their places|places [that] [is] match [to] {_OWN})",
    lambda _: Own(LEVEL),
)
form("verbal", f"has places [that is] {{rung}} {_OWN}", lambda _, rung: Own(Lead(rung)))
form(
    "verbal",
    f"has {NUMBER} [that is] {{rung}} their places",
    lambda _, rung: Own(BEHIND if rung == "ahead" else AHEAD),
)

form("verbal", f"{IS} {EACH} {{standing}}", lambda _, standing: standing)
form("verbal", "{lead:relation} {who} [by [margin of] {gap}]", _by)
form("verbal", "beats {count:tally}", lambda field, count: stands(field, AHEAD, Who(count)))
form("tally", "exactly {number} [others]|{number} others", lambda _, number: exactly(number))
form("verbal", "wins", lambda field: in_places(field, [1]))
form("verbal", "(brings|bring|brought) up rear", lambda field: in_places(field, [field.size]))
form("verbal", "(misses|missed|miss) {section}", lambda field, section: negated(field, section))
form("verbal", "is {finisher}", lambda _, finisher: finisher.trait)
form(
    "verbal",
    f"{IS} [exactly] [in] [exactly] {{number}} [places]",
    lambda field, number: in_places(field, [within(number, field.size, "a place")]),
)
form(
    "verbal",
    "(places [in]|is in) {sort}|has {sort} [numbers] (places|ranks|finish)",
    lambda field, sort: placed(field, sort),
)
form("verbal", "has {places:section} finish|has {places}", lambda _, places: places)
form("verbal", "(has|is in) places [that is|of] {amount}", placed)
form(
    "verbal",
    "places [in] between {low:number} and {high:number}",
    lambda field, low, high: [in_places(field, range(low + step, high + 1 - step)) for step in (0, 1)],
)
form("verbal", "(has|'s) {group}", lambda _, group: Has(group))
form("verbal", f"is {EACH} {{breed}}", lambda _, breed: breed)
form("verbal", "has {count} horse {side} (it|them)", lambda field, count, side: stands(field, _other(side), Who(count)))
form("verbal", "is (first|best [places]|fastest) [of|among] {crowd}", lambda f, crowd: _best_of(f, "ahead", crowd))
form("verbal", "is (last|worst [places]|slowest) [of|among] {crowd}", lambda f, crowd: _best_of(f, "behind", crowd))


def _other(side: Side) -> Lead:
    return BEHIND if side == "ahead" else AHEAD


form("simple", "{trait:verbal}|{trait:standing}", lambda _, trait: trait)
form("simple", "not {trait:verbal}|[is|places] not {trait:standing}", negated)
form("simple", "is not ({trait:breed}|placed {trait:standing})", negated)
form("simple", "is not {finisher}", lambda field, finisher: negated(field, finisher.trait))
form("simple", "has no {group}", lambda field, group: negated(field, Has(group)))
form(
    "simple",
    "is not (beaten|defeated) by {who}",
    lambda field, who: negated(field, stands(field, BEHIND, who)),
)
form(
    "simple",
    "places no {rung} {one}",
    lambda field, rung, one: negated(field, stands(field, Lead(rung), one)),
)
form(
    "simple",
    "is no (higher|lower) than {one}",
    lambda field, one: [trait for lead in (AHEAD, BEHIND) for trait in negated(field, stands(field, lead, one))],
)
form("which", "[finishing|placed|placing] {trait:standing}|that {trait:simple}", lambda _, trait: trait)


def _and(lineup: Lineup, one: Trait, other: Trait) -> Trait:
    rest = other.traits if isinstance(other, Several) else (other,)
    return several(lineup, Several((one, *rest), "and"))


def _or(lineup: Lineup, one: Trait, other: Trait) -> Trait:
    return several(lineup, Several((one, other), "or"))


def _neither(lineup: Lineup, one: Trait, other: Trait) -> list[Trait]:
    return [_and(lineup, first, second) for first in negated(lineup, one) for second in negated(lineup, other)]


def _but_not(lineup: Lineup, relation: Lead, who: Who, other: Who) -> list[Trait]:
    return [
        _and(lineup, stands(lineup, relation, who), denial)
        for denial in negated(lineup, stands(lineup, relation, other))
    ]


def _only(lineup: Lineup, relation: Lead, horse: int) -> Trait | None:
    if relation not in (AHEAD, BEHIND):
        return None
    return _and(lineup, Stands(relation, numbered(horse)), stands(lineup, relation, Who(_ONE_PLACE)))


form("affirmed", "{trait:verbal}|{trait:standing}", lambda _, trait: trait)
form("joined", "{trait:simple}", lambda _, trait: trait)
form("joined", "{one:simple} (and|but) {other:joined}", _and)
form("predicate", "{trait:joined}", lambda _, trait: trait)
form("predicate", "{one:affirmed} or {other:simple}|[is|places] either {one:simple} or {other:simple}", _or)
form("predicate", f"[{IS}] neither {{one:affirmed}} nor {{other:affirmed}}", _neither)
form("predicate", f"[{IS}] not {{one:affirmed}} (or|nor) {{other:affirmed}}", _neither)
form("predicate", "{relation} {who} (but|and) not {other:one}", _but_not)
form("predicate", "{relation} only {horse}", _only)
