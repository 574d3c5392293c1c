"""Whole clauses, and the ways to join them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import eq, le, ne

from engines.core.parts.clues.about_field import (
    Alphabetical,
    NumbersRun,
    Scattered,
)
from engines.core.parts.clues.about_horses import Apart, At, Beats, BeatsBy, InOrder
from engines.core.parts.clues.amounts import AHEAD, BEHIND, NEXT_TO, SOME, Amount, Lead, at_most, exactly
from engines.core.parts.clues.clue import Clue, Order
from engines.core.parts.clues.forms import form
from engines.core.parts.clues.grammar.arithmetic import NOT, Figures, apart, says, unknown
from engines.core.parts.clues.grammar.horses import EACH, NUMBER, crowd_of
from engines.core.parts.clues.grammar.predicates import IS, between
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.statements import (
    Stated,
    all_of,
    any_of,
    clause_of,
    in_places,
    linked,
    placed,
    say,
    stands,
    with_number,
)
from engines.core.parts.clues.traits import (
    EVERY,
    NONE,
    NOT_EVERY,
    THE,
    Has,
    In,
    Inside,
    Stands,
    Trait,
    Who,
    numbered,
)


def _separate(lineup: Lineup, who: Who, ends: tuple[Who, Who]) -> list[Clue | None]:
    return [say(lineup, who, trait) for trait in between(lineup, ends, strictly=True)]


form("subject", "{who}", lambda _, who: who)
form("subject", "{who:crowd} (every|both)", lambda _, who: who)
form("clause", "{who:subject} {trait:predicate}", say)
form(
    "clause",
    f"{{crowd}} (not (every|both) {{trait:verbal}}|({IS} not|not [{IS}]) (every|both) {{trait:standing}})",
    lambda field, crowd, trait: say(field, replace(crowd, count=NOT_EVERY), trait),
)
form(
    "clause",
    "[either] {or_horses} {trait:predicate} but not both",
    lambda field, or_horses, trait: say(field, crowd_of(or_horses, exactly(1)), trait),
)
form(
    "clause",
    "[either] {or_horses} {trait:predicate} or both",
    lambda field, or_horses, trait: say(field, crowd_of(or_horses, SOME), trait),
)
form(
    "clause",
    "{one} {relation} [either] {or_horses} but not both",
    lambda field, one, relation, or_horses: say(field, one, Stands(relation, crowd_of(or_horses, exactly(1)))),
)
form(
    "clause",
    "only {breed} {trait:verbal}",
    lambda field, breed, trait: say(field, Who(EVERY, trait=trait), breed),
)
form("clause", "there (is|'s) {who:counted} {trait:which}", say)
form("clause", "{who:counted} (separate|separates|separated) {ends}", _separate)
form(
    "clause",
    "{ends} (is separated by {who:counted}|(has|is with) {who:counted} [in] between [them])"
    "|between {ends} [there] is {who:counted}|{ends:separated} by {who:counted}",
    _separate,
)
form("separated", "{one} is separated from {other:one}", lambda _, one, other: (one, other))
form(
    "clause",
    "{ends} is separated by {amount} places",
    lambda field, ends, amount: [
        say(field, ends[0], stands(field, Lead("either", amount), ends[1])),
        say(field, Who(amount), Inside(ends, "somewhere")),
    ],
)
form(
    "clause",
    "[in] {section} ([horse] (containing|has)|there is) {who:counted}|in {section} is {who:counted}",
    lambda field, section, who: say(field, who, section),
)
form(
    "clause",
    f"{{section}} [horse] {NOT} containing ({{who:one}}|{{who:crowd}})",
    lambda field, section, who, no=False: says(field, who, section, no),
)


def _is_sort(lineup: Lineup, who: Who, sort: Amount, no: bool = False) -> object:
    """Reads "3 is odd" as about its place, and "the winner is odd" about its number."""
    readings: dict[str | None, Trait] = {"place": placed(lineup, sort), "number": Has(with_number(lineup, sort))}
    aspect = unknown(who)
    return [clue for name, trait in readings.items() if aspect in (name, None) for clue in says(lineup, who, trait, no)]


def _filled_by(lineup: Lineup, places: Who, who: Who, no: bool = False) -> object:
    """Reads "the winner is 3 or 4", and "the top three are 1, 2 and 3"."""
    if not places.trait or not who.listed or (who.whole and len(who.listed) != (len(places.places) or 1)):
        return None
    if no and who.count == SOME:
        return say(lineup, replace(who, count=NONE), places.trait)
    return None if no and not who.horse else says(lineup, who, places.trait, no)


def _best_of(lineup: Lineup, horse: int, lead: Lead, horses: tuple[int, ...]) -> Clue | None:
    others = tuple(other for other in horses if other != horse)
    rivals = crowd_of(others, EVERY if len(others) > 1 else THE)
    return say(lineup, numbered(horse), Stands(lead, rivals)) if horse in horses else None


form("clause", f"{{who:subject}} (is {NOT}|{{no}} is|{{no}} places) {EACH} {{sort}}", _is_sort)
form(
    "clause",
    f"{{places:finisher}} ((is|goes to|went to) {NOT}|{{no}} is) {{who}}"
    "|{places:crowd} is {who} [in (some|any) order]",
    _filled_by,
)
form("best", "first|best|fastest", lambda _: AHEAD)
form("best", "last|worst|slowest", lambda _: BEHIND)
form(
    "clause",
    "(of|among|out of) {horses} {horse} is {lead:best}|{horse} is {lead:best} (of|among|out of) {horses}",
    _best_of,
)

_PAIR = f"{{pair:crowd}} {EACH} ({{no}} {IS}|{IS} {NOT})"
form(
    "clause",
    f"{_PAIR} {{gap}} (apart [from eachother]|[away] from eachother)",
    lambda field, pair, gap, no=False: apart(field, pair, Lead("either", gap), no),
)
form(
    "clause",
    f"{_PAIR} within {{gap}} [of eachother]",
    lambda field, pair, gap, no=False: (
        gap.exact and (most := at_most(gap.exact)) and apart(field, pair, Lead("either", most), no)
    ),
)


def _scattered(_: Lineup, crowd: Who) -> Clue | None:
    if isinstance(crowd.trait, Has):
        return Scattered(crowd.trait.group)
    if not crowd.listed:
        return None
    return Stated(
        f"no two of {crowd.as_a_whole()} finish next to each other",
        lambda order: not any(set(crowd.listed).issuperset(pair) for pair in pairwise(order)),
    )


TOGETHER = "[in] (adjacent [[to] eachother]|together|neighbours|consecutive) [places]"
form("clause", f"(no (two|2) [of]|none of|no) {{crowd}} [{IS}] {TOGETHER}", _scattered)


def _in_order(_: Lineup, sequence: tuple[int, ...]) -> Clue:
    return Beats(*sequence) if len(sequence) == 2 else InOrder(sequence)


def _in_a_row(lineup: Lineup, sequence: tuple[int, ...]) -> Clue | None:
    if len(sequence) == 2:
        return say(lineup, numbered(sequence[0]), Stands(Lead("ahead", NEXT_TO.gap), numbered(sequence[1])))
    return Stated(
        f"{Who(listed=sequence).as_a_whole()} finish in that order, with no gaps",
        lambda order: all(other - one == 1 for one, other in pairwise(map(order.index, sequence))),
    )


def _respectively(_: Lineup, sequence: tuple[int, ...], places: Sequence[int]) -> Clue | None:
    return all_of(list(map(At, sequence, places))) if len(sequence) == len(places) else None


def _between_them(lineup: Lineup, sequence: tuple[int, ...], places: Sequence[int]) -> Clue | None:
    return say(lineup, crowd_of(sequence), in_places(lineup, places)) if len(sequence) == len(places) else None


_THAT_ORDER = "in [exactly] [that|this] [exact|relative] order"
_IN_A_ROW = "([in] consecutive [places]|together|with no (gaps|horse [in] between [them])|without gaps)"
form(
    "clause",
    f"{{sequence}} [{IS}] {_THAT_ORDER} [with or without gaps|[but] not necessarily (consecutive|together|adjacent)]",
    _in_order,
)
form("clause", f"{{sequence}} {IS} ({_IN_A_ROW} [and] {_THAT_ORDER}|{_THAT_ORDER} [and] {_IN_A_ROW})", _in_a_row)
form("clause", f"{{sequence}} {IS} [in] {{places:each_place}} [respectively|{_THAT_ORDER}]", _respectively)
form("clause", f"{{sequence}} {IS} [in] {{places:each_place}} [in (some|any|either) order]", _between_them)


def _sorted_by(lineup: Lineup, crowd: Who, rise: bool | None = None) -> Clue | None:
    """Says that a crowd finishes in order: by number, upwards or downwards, or with None by name."""
    if isinstance(crowd.trait, In) and (ends := crowd.trait.stretch):
        return Alphabetical(*ends, lineup.alphabetical()) if rise is None else NumbersRun(*ends, rise)
    ranking = lineup.alphabetical() if rise is None else lineup.horses[:: 1 if rise else -1]
    if crowd.listed:
        return _in_order(lineup, tuple(sorted(crowd.listed, key=ranking.index)))

    def test(order: Order) -> bool:
        return sorted(members := crowd.members(order), key=order.index) == sorted(members, key=ranking.index)

    way = "alphabetical order" if rise is None else f"{'rising' if rise else 'falling'} order of number"
    return Stated(f"{crowd.as_a_whole()} finish in {way}", test)


def _numbers_run(lineup: Lineup, figures: Figures, rise: bool) -> Clue | None:
    return _sorted_by(lineup, figures.who, rise) if figures.aspect == "number" and figures.who.places else None


form("rise", "[strictly] rise", lambda _: True)
form("rise", "[strictly] fall", lambda _: False)
_RUN = f"in {{rise}} [numerical|numbers] order [(of|by) [their] {NUMBER}]"
form("clause", f"{{crowd}} ({IS} {_RUN}|has {{rise}} {NUMBER}|has {NUMBER} ({_RUN}|that {{rise}}))", _sorted_by)
form("clause", f"{{crowd}} {IS} in numerical order", lambda field, crowd: _sorted_by(field, crowd, True))
form("clause", f"{{figures}} ([is] {{rise}}|is {_RUN})", _numbers_run)
form("clause", f"[names of] {{crowd}} [names] {IS} [in] alphabetical [order] [by names]", _sorted_by)

FROM = "{first:slot} to {last:slot}"
form(
    "stock",
    f"[from] {FROM} [horse ['s]] numbers {{rise}}|{NUMBER} {{rise}} [from|in] {FROM}|numbers (from|in) {FROM} {{rise}}",
    lambda _, first, last, rise: NumbersRun(first, last, rise),
)
form(
    "stock",
    f"[from] {FROM} [horse ['s]] [names] [is] [in] alphabetical [order]"
    f"|[names] [is] [in] alphabetical [order] [from|in] {FROM}",
    lambda field, first, last: Alphabetical(first, last, field.alphabetical()),
)
form("stock", "[exactly] [in] [exactly] order {sequence}", lambda _, sequence: InOrder(sequence))
form("clause", "[in order] [from] (best to worst|fastest to slowest) {sequence}", _in_order)
form("clause", "{stock}", lambda _, stock: stock)


def _chain(lineup: Lineup, one: Who, relation: Lead, other: Who, predicate: Trait) -> Clue | None:
    """Reads "3 beats 8, which beats 1"."""
    first, second = say(lineup, one, stands(lineup, relation, other)), say(lineup, other, predicate)
    return first and second and all_of([first, second])


def _with_between(lineup: Lineup, one: Who, relation: Lead, other: Who, number: int) -> Clue | None:
    """Reads "3 beats 8, with two horses between them"."""
    lead = replace(relation, gap=exactly(number + 1))
    return say(lineup, one, stands(lineup, lead, other)) if relation.gap == SOME else None


def _the_only(lineup: Lineup, horse: int, breed: Has, which: Trait) -> Clue | None:
    own, count = say(lineup, numbered(horse), which), say(lineup, Who(exactly(1), trait=breed), which)
    return all_of([own, count]) if own and count and horse in breed.group.horses else None


def _outnumber(_: Lineup, one: Has, other: Has, trait: Trait) -> Clue:
    def test(order: Order) -> bool:
        return len((fitting := trait.horses(order)) & one.group.horses) > len(fitting & other.group.horses)

    return Stated(f"more horses with {one.group.trait} than horses with {other.group.trait} {trait.words(False)}", test)


form("clause", "{one} {relation} {other:one} with [exactly] {number} [other] horse [in] between [them]", _with_between)
form("clause", "{horse} is only {breed} {which}", _the_only)
form("type", "{breed}", lambda _, breed: breed)
form("type", "{sort}", lambda field, sort: Has(with_number(field, sort)))
form("clause", "[there is] more {one:type} than {other:type} {trait:simple}", _outnumber)
form("clause", "[there is] less {other:type} than {one:type} {trait:simple}", _outnumber)


def _leading(_: Lineup, clause: Clue, horse: int, side: str) -> Clue | None:
    """Reads "3 and 8 are 2 apart, with 3 ahead"."""
    if not isinstance(clause, Apart) or horse not in clause.pair:
        return None
    (other,) = clause.pair - {horse}
    return BeatsBy(horse, other, clause.gap) if side == "ahead" else BeatsBy(other, horse, clause.gap)


def _if(_: Lineup, one: Clue | None, other: Clue | None) -> Clue | None:
    return one and other and linked("if {}, then {}", le, one, other)


form("clauses", "{one:clause} (and|but|,) {other:clause}", lambda _, one, other: (one, other))
form("clauses", "{clause} (and|but|,) {clauses}", lambda _, clause, clauses: (clause, *clauses))
form("options", "{one:clause} or [else] {other:clause}", lambda _, one, other: (one, other))
form("options", "{clause} (or|,) {options}", lambda _, clause, options: (clause, *options))
form("statement", "{clause} [no more [and] no less]", lambda _, clause: clause)
form(
    "statement",
    "{clause} with {one} [is] {standing}",
    lambda field, clause, one, standing: (detail := say(field, one, standing)) and all_of([clause, detail]),
)
form("statement", "{clause} with {horse} [is] {side}", _leading)
form("statement", "[both] {clauses}", lambda _, clauses: all_of(clauses))
form("statement", "[either] {options} [or (both|several of these)]", lambda _, options: any_of(options))
form("statement", "{one} {relation} {other:one} that [in turn] {predicate}", _chain)

_ONE, _OTHER = "{one:statement}", "{other:statement}"
form("clue", "{statement}", lambda _, statement: statement)
form("clue", f"(if|when|whenever) {_ONE} (then|,) {_OTHER}|if {{one:clause}} {{other:clause}}", _if)
form("clue", "{other:clause} if {one:statement}|{one:clause} only if {other:statement}", _if)
form(
    "clue",
    "if {who:one} {one:predicate} [then] (it|he|she) {other:predicate}",
    lambda field, who, one, other: _if(field, say(field, who, one), say(field, who, other)),
)
form(
    "clue",
    "if {who:one} {predicate} [then] so [is] {other:one}",
    lambda field, who, predicate, other: _if(field, say(field, who, predicate), say(field, other, predicate)),
)
form("clue", "{one:clause} unless {other:clause}", lambda _, one, other: any_of([one, other]))
form("clue", "{one:clause} iff {other:clause}", lambda _, one, other: linked("{} if and only if {}", eq, one, other))
form(
    "clue",
    "[either] {one:clause} or {other:clause} but not both",
    lambda _, one, other: linked("either {}, or {}, but not both", ne, one, other),
)
form(
    "clue",
    "it (is|'s) (false|not (true|case)) that {clause}",
    lambda _, clause: Stated(f"it is not true that {clause_of(clause)}", lambda order: not clause.holds(order)),
)
