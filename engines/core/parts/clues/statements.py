"""Makes a clue of a sentence's parts. Whatever a kind in `KINDS` can say becomes that kind, to look like a real one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import and_, or_

from engines.core.errors import Illegal
from engines.core.parts.clues.about_field import GroupParity, GroupWithin, Matching, NearOwnNumber, StretchHas
from engines.core.parts.clues.about_horses import Apart, At, Beats, BeatsBy, Between, InBottom, InTop, NotAt, Parity
from engines.core.parts.clues.amounts import EVEN, LEVEL, NEXT_TO, ODD, SOME, Amount, Lead, at_most, exactly
from engines.core.parts.clues.clue import Clue, Order, require_different
from engines.core.parts.clues.grid import Grid, bits, block, members, places_of, row
from engines.core.parts.clues.lineup import Group, Lineup
from engines.core.parts.clues.traits import (
    ANY,
    EVERY,
    NONE,
    THE,
    UNSAID,
    Has,
    In,
    Inside,
    Not,
    Own,
    Several,
    Stands,
    Trait,
    Who,
    numbered,
)


@dataclass(frozen=True)
class Stated(Clue):
    """A clue that can be typed, and is never drawn."""

    clause: str
    test: Callable[[Order], bool] = field(compare=False)
    crossing: Callable[[Grid, int], Grid] = field(default=lambda grid, size: 0, compare=False)

    def holds(self, order: Order) -> bool:
        return self.test(order)

    def __str__(self) -> str:
        return f"{self.clause[0].upper()}{self.clause[1:]}."

    def strike(self, grid: Grid, size: int) -> Grid:
        return self.crossing(grid, size)


def clause_of(clue: Clue) -> str:
    """The clue as part of a longer sentence."""
    text = str(clue).removesuffix(".")
    return text if text.startswith("Horse") else text[0].lower() + text[1:]


def all_of(clues: Sequence[Clue]) -> Clue:
    return Stated(
        ", and ".join(map(clause_of, clues)),
        lambda order: all(clue.holds(order) for clue in clues),
        lambda grid, size: reduce(or_, (clue.strike(grid, size) for clue in clues)),
    )


def any_of(clues: Sequence[Clue]) -> Clue:
    return Stated(
        f"either {', or '.join(map(clause_of, clues))}, or {'both' if len(clues) == 2 else 'several of these'}",
        lambda order: any(clue.holds(order) for clue in clues),
        lambda grid, size: reduce(and_, (clue.strike(grid, size) for clue in clues)),
    )


def linked(wording: str, test: Callable[[bool, bool], bool], one: Clue, other: Clue) -> Clue:
    return Stated(
        wording.format(clause_of(one), clause_of(other)), lambda order: test(one.holds(order), other.holds(order))
    )


def in_places(lineup: Lineup, places: Iterable[int]) -> In:
    if not (possible := frozenset(places).intersection(lineup.horses)):
        raise Illegal(f"No place from 1 to {lineup.size} fits that.")
    return In(possible, lineup.size)


def placed(lineup: Lineup, amount: Amount) -> In:
    return in_places(lineup, filter(amount.__contains__, lineup.horses))


def with_number(lineup: Lineup, amount: Amount) -> Group:
    horses = [horse for horse in lineup.horses if horse in amount]
    if not horses:
        raise Illegal(f"No horse's number is {amount}: they run from 1 to {lineup.size}.")
    if amount in (ODD, EVEN):
        return lineup.with_parity(amount == ODD)
    if 0 < horses[-1] - horses[0] == len(horses) - 1:
        return lineup.numbered(horses[0], horses[-1])
    return Group(str(amount) if str(amount).endswith("number") else f"a number that is {amount}", frozenset(horses))


def stands(lineup: Lineup, lead: Lead, others: Who) -> Trait:
    """Standing so to others. Better than 6th, or ahead of exactly 4 horses, becomes a set of places."""
    if at := others.place:
        return in_places(lineup, (own for own in lineup.horses if own != at and lead.fits(own, at)))
    if others.listed or others.trait or lead.side == "either":
        return Stands(lead, others)
    return in_places(lineup, Stands(lead, others).horses(lineup.horses))


def negated(lineup: Lineup, trait: Trait) -> list[Trait]:
    """What "not" makes of a trait. "Does not beat 4 and 5" is two things: it beats neither, or not both."""
    match trait:
        case Not(denied):
            return [denied]
        case In():
            return [in_places(lineup, set(lineup.horses) - trait.places)]
        case Has() if trait.group in (parities := [lineup.with_parity(odd) for odd in (True, False)]):
            return [Has(parities[trait.group == parities[0]])]
        case Stands(lead, Who(count) as others) if count in (SOME, ANY, UNSAID):
            return [Stands(lead, replace(others, count=NONE)), *[Not(trait)] * (count == UNSAID)]
    return [Not(trait)]


def several(lineup: Lineup, traits: Several) -> Trait:
    if all(isinstance(trait, In) for trait in traits.traits):
        return in_places(lineup, traits.horses(lineup.horses))
    return traits


def say(lineup: Lineup, who: Who, trait: Trait) -> Clue | None:
    """The clue that these horses have this trait. None for what nobody would mean, such as that 1st is 3rd."""
    require_different(*who.listed, *trait.named())
    if (who.places and isinstance(trait, In)) or (
        isinstance(trait, Stands) and trait.others.count == ANY and who.count != NONE
    ):
        return None
    if who.count == ANY:
        who = replace(who, count=EVERY)
    if who.count == UNSAID and isinstance(who.trait, Stands) and who.trait.lead == NEXT_TO:
        who = replace(who, count=exactly(2))  # "Its neighbours" are two, so it is neither first nor last.
    if who.count == SOME and isinstance(trait, In) and len(trait.places) == 1:
        who = replace(who, count=exactly(1))
    if usual := _of_a_horse(lineup, who.horse, trait) if who.horse else _of_the_field(lineup, who, trait):
        return usual

    def test(order: Order) -> bool:
        return who.enough(who.members(order).difference(trait.named()), trait.horses(order))

    return Stated(f"{who} {trait.words(who.singular)}", test, lambda grid, size: _strike(who, trait, grid, lineup))


def _of_a_horse(lineup: Lineup, horse: int, trait: Trait) -> Clue | None:
    match trait:
        case In(places) if len(places) == 1:
            return At(horse, *places)
        case In(places) if len(places) == lineup.size - 1:
            return NotAt(horse, *set(lineup.horses) - places)
        case In(odd=bool(odd)):
            return Parity(horse, odd)
        case In(stretch=(1, last)):
            return InTop(horse, last)
        case In(places, stretch=(_, lineup.size)):
            return InBottom(horse, len(places))
        case Own(lead) | Not(Own(lead)):
            places = frozenset(at for at in lineup.horses if lead.fits(at, horse) == isinstance(trait, Own))
            return say(lineup, numbered(horse), in_places(lineup, places))
        case Stands(Lead("either", Amount(exact=int(gap))), Who(horse=int(other))) if gap:
            return Apart(frozenset((horse, other)), gap)
        case Stands(Lead(side, gap), Who(horse=int(other))) if side != "either" and (gap.exact or gap == SOME):
            pair = (horse, other) if side == "ahead" else (other, horse)
            return BeatsBy(*pair, gap.exact) if gap.exact else Beats(*pair)
        case Inside((Who(horse=int(one)), Who(horse=int(other))), "somewhere"):
            return Between(horse, frozenset((one, other)))
    return None


def _of_the_field(lineup: Lineup, who: Who, trait: Trait) -> Clue | None:
    if who.listed:
        return None
    match who.trait, trait, who.count.exact:
        case Has(group), In(odd=bool(odd)), _ if who.whole:
            return GroupParity(group, odd)
        case Has(group), In(stretch=(first, last)), _ if who.whole:
            return GroupWithin(first, last, group)
        case In(stretch=(first, last)), Has(group), _ if who.whole:
            return StretchHas(first, last, group)
        case None, Own(lead), int(count) if lead == LEVEL:
            return Matching(count)
        case None, Not(Own(lead)), _ if who.whole and lead == LEVEL:
            return Matching(0)
        case None, Own(Lead("either", gap)), _ if who.whole and gap == at_most(most := len(gap.values) - 1) and most:
            return NearOwnNumber(most)
        case None, Inside((Who(horse=int(one)), Who(horse=int(other))), "somewhere"), int(count):
            return Apart(frozenset((one, other)), count + 1)
    return None


def _strike(who: Who, trait: Trait, grid: Grid, lineup: Lineup) -> Grid:
    """Crosses off for clues that hold of all of some horses, or of none, and that depend on one other at most."""
    if not who.whole and who.count != NONE:
        return 0
    field, flip = lineup.horses, 0 if who.count == NONE else -1
    if isinstance(trait, Not):
        trait, flip = trait.trait, ~flip
    horses = who.members(field) - set(trait.named()) if who.listed or isinstance(who.trait, Has) else set()
    match trait:
        case In(places):
            return block(bits(horses), bits(places) ^ flip)
        case Has(group):
            return block(bits(group.horses) ^ flip, bits(who.places))
        case Stands(lead, others) if others.listed and others.whole and (flip or others.count == THE):
            struck = 0
            for horse, other in ((horse, other) for horse in horses for other in others.listed):
                ways = [
                    (own, theirs)
                    for own in members(places_of(grid, horse))
                    for theirs in members(places_of(grid, other))
                    if own != theirs and lead.fits(own, theirs) == bool(flip)
                ]
                struck |= row(horse, ~bits({way[0] for way in ways})) | row(other, ~bits({way[1] for way in ways}))
            return struck
    return 0
