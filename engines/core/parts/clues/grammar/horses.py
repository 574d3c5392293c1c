"""Phrases for horses: `one`, a `crowd` of them, and `who`, which may say how many of a crowd."""

from dataclasses import replace

from engines.core.names import fold
from engines.core.parts.clues.amounts import NEXT_TO, SOME, Amount, at_least, at_most, exactly, from_to, multiple_of
from engines.core.parts.clues.forms import form
from engines.core.parts.clues.grammar.quantities import LESS, MORE, listed, within
from engines.core.parts.clues.lineup import Group, Lineup
from engines.core.parts.clues.statements import in_places, with_number
from engines.core.parts.clues.traits import (
    ANY,
    EVERY,
    NONE,
    NOT_EVERY,
    THE,
    UNSAID,
    Has,
    In,
    Stands,
    Trait,
    Who,
    numbered,
)

NUMBER = "[horse] numbers"
EACH = "[every|both]"

form("named", "(horse [numbers|no]|number) {digits}", lambda _, digits: digits)
form("named", "[horse] {name}", lambda _, name: name)
form("named", "(highest|largest) numbers horse", lambda field: field.size)
form("named", "(lowest|smallest) numbers horse", lambda _: 1)
form("horse", "{horse:named}|{horse:bare}", lambda _, horse: horse)
listed("and_horses", "horse", "(and|plus|,)")
listed("or_horses", "horse", "or")
listed("nor_horses", "horse", "(nor|or)")
listed("sequence", "horse", "[and|then|and then|plus|followed by]")
form("horses", "{horses:and_horses}", lambda _, horses: horses)


def finisher(lineup: Lineup, place: int) -> Who:
    return Who(THE, trait=in_places(lineup, [place]))


def crowd_of(horses: tuple[int, ...], count: Amount = UNSAID) -> Who:
    return Who(count, tuple(sorted(horses)))


def _the_horse(_: Lineup, trait: Trait) -> Who | None:
    """The one horse with a trait, if no two can share it."""
    match trait:
        case In(places) if len(places) == 1:
            return Who(THE, trait=trait)
        case Stands(lead, others) if lead.side != "either" and lead.gap.exact and others.count == THE:
            return Who(THE, trait=trait)
    return None


form("finisher", "{place} [horse]", finisher)
form("finisher", "{place} horse to is", finisher)
form("finisher", "winner", lambda field: finisher(field, 1))
form("finisher", "runnerup", lambda field: finisher(field, 2))
form("finisher", "(horse|whoever|whichever horse) {trait:which}", _the_horse)
form("finisher", "(whoever|whichever horse) {trait:verbal}", _the_horse)
form("one", "{horse}", lambda _, horse: numbered(horse))
form("one", "{finisher}", lambda _, finisher: finisher)


def _numbers(lineup: Lineup, amount: Amount) -> Group | None:
    """The group with these numbers. "Number 4" is a horse, and no group."""
    return None if amount.exact is not None else with_number(lineup, amount)


def _letters(lineup: Lineup, amount: Amount) -> Group:
    return lineup.named(f"a name with {amount.of('letter')}", lambda name: len(fold(name)) in amount)


def _starting(lineup: Lineup, letter: str) -> Group:
    return lineup.named(f"a name starting with {letter.upper()}", lambda name: fold(name).startswith(letter))


def _ending(lineup: Lineup, letter: str) -> Group:
    return lineup.named(f"a name ending with {letter.upper()}", lambda name: fold(name).endswith(letter))


form("group", f"{{amount:sort}} {NUMBER}|{NUMBER} [of] {{amount}}", _numbers)
form("group", f"{NUMBER} [that] is {{amount}}", with_number)
form(
    "group",
    f"{MORE} {NUMBER} than {{horse}}|{NUMBER} {MORE} than {{horse:named}}",
    lambda field, horse: with_number(field, at_least(horse + 1)),
)
form(
    "group",
    f"{LESS} {NUMBER} than {{horse}}|{NUMBER} {LESS} than {{horse:named}}",
    lambda field, horse: with_number(field, at_most(horse - 1) or NONE),
)
form(
    "group",
    "{number} words names|names (of|with|[that] has|[that] is) {number} words|{number} words in their names",
    lambda field, number: field.with_words(within(number, field.size, "a count")),
)
form("group", "single words names", lambda field: field.with_words(1))
form(
    "group",
    "names [that] (containing|with|has) [letters] {letter}|[letters] {letter} in their names",
    lambda field, letter: field.with_letter(letter),
)
form("group", "names [that] starting with [letters] {letter}", _starting)
form("group", "names [that] ending (with|in) [letters] {letter}", _ending)
form("group", "names (of|with|[that] has) {amount} [of] letters|{amount} letters (names|in their names)", _letters)

# A `kind` names its horses with a noun, and so can follow a count: "two odd-numbered horses".
form("breed", "{group} [horse]|horse (with|whose) {group}", lambda _, group: Has(group))
form("breed", "{sort} horse", lambda field, sort: Has(with_number(field, sort)))
form("breed", "horses numbered {amount}", lambda field, amount: Has(with_number(field, amount)))
form("breed", "horse numbered {amount}", lambda field, amount: (group := _numbers(field, amount)) and Has(group))
form(
    "kind", "[other] {trait:breed}|[other] horse {trait:which}|{trait:section} horse", lambda _, trait: Who(trait=trait)
)
form("kind", "[other] horse", lambda _: Who())


def _finishers(lineup: Lineup, one: Who, other: Who) -> Who | None:
    return Who(trait=in_places(lineup, one.places | other.places)) if one.place and other.place else None


def _from_to(lineup: Lineup, low: int, high: int) -> Who | None:
    amount = from_to(low, high)
    return Who(trait=Has(with_number(lineup, amount))) if amount else None


def _plural(_: Lineup, kind: Who) -> Who | None:
    """All the horses of a kind, unless there can be only one, as with "the horse in 3rd"."""
    return kind if kind.trait and not _the_horse(_, kind.trait) else None


form("crowd", "{kind}", _plural)
form("crowd", "{horses}", lambda _, horses: crowd_of(horses))
form("crowd", "horse {low:digits} to [horse] {high:digits}", _from_to)
form("crowd", "{section}", lambda _, section: Who(trait=section))
form("crowd", "{one:finisher} and {other:finisher}", _finishers)
form(
    "crowd",
    "{each_place} horse|{each_place}|horse [that is|is] in {each_place}",
    lambda field, each_place: Who(trait=in_places(field, each_place)),
)
form(
    "crowd",
    "{horse} 's [two] neighbours|neighbours of {horse}|horse on (either|every|both) (side|sides) of {horse}",
    lambda _, horse: Who(trait=Stands(NEXT_TO, numbered(horse))),
)

form("count", "{amount:bound}|{amount:sort} number", lambda _, amount: amount)
form("count", "multiple of {number}", lambda _, number: multiple_of(number))
form("count", f"not {MORE} than {{number}}", lambda _, number: at_most(number))
form("count", "every [one|single]", lambda _: EVERY)
form("count", "both", lambda _: UNSAID)
form("count", "not (every [one]|both)", lambda _: NOT_EVERY)
form("count", "no|none|neither", lambda _: NONE)
form("count", "some", lambda _: SOME)
form("count", "any", lambda _: ANY)


def _so_many(_: Lineup, count: Amount, crowd: Who) -> Who:
    return replace(crowd, count=count)


form("counted", "{count} ({crowd:kind}|(of|among|out of) ({crowd}|{crowd:kind}))", _so_many)
form("counted", "{count} (of|among) {or_horses}", lambda _, count, or_horses: crowd_of(or_horses, count))
form("counted", "one of {crowd}", lambda field, crowd: _so_many(field, SOME, crowd))
form("counted", "every {crowd}", lambda field, crowd: _so_many(field, EVERY, crowd))
form("counted", "both {crowd}", lambda _, crowd: crowd)
form(
    "counted",
    "every {number} [of] {crowd}",
    lambda field, number, crowd: _so_many(field, EVERY, crowd) if number == len(crowd.members(field.horses)) else None,
)
form("counted", "a {crowd:kind}", lambda field, crowd: _so_many(field, SOME, crowd))
form("counted", "nobody", lambda _: Who(NONE))
form("counted", "[either|one of] {or_horses}", lambda _, or_horses: crowd_of(or_horses, SOME))
form("counted", "[either] {or_horses} but not both", lambda _, or_horses: crowd_of(or_horses, exactly(1)))
form("counted", "neither {nor_horses}", lambda _, nor_horses: crowd_of(nor_horses, NONE))
form(
    "counted",
    "neither {one:finisher} nor {other:finisher}",
    lambda field, one, other: (both := _finishers(field, one, other)) and _so_many(field, NONE, both),
)
form("who", "{who:one}|{who:counted}|{who:crowd}", lambda _, who: who)
