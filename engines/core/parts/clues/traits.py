"""The two halves of a sentence: the horses that it is about, and what it says of them."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from engines.core.parts.clues.amounts import AHEAD, LEVEL, SOME, Amount, Lead, exactly
from engines.core.parts.clues.clue import Order, place
from engines.core.parts.clues.lineup import Group
from engines.core.text.english import listing, ordinal


class Trait(ABC):
    """Something that may be true of a horse."""

    @abstractmethod
    def horses(self, order: Order) -> set[int]:
        """Those that it is true of."""

    @abstractmethod
    def words(self, one: bool) -> str:
        """What follows one horse, or several: "beats Horse 3" or "beat Horse 3"."""

    def named(self) -> tuple[int, ...]:
        return ()


THE = Amount("the", range(1, 2))
EVERY, NOT_EVERY = Amount("every", range(0)), Amount("not every", range(0))
UNSAID = Amount("every", frozenset())
"""As in "Horses 3 and 8", with no word for how many of them. It is every one."""
ANY = Amount("any", SOME.values)
NONE = exactly(0)


@dataclass(frozen=True)
class Who:
    """So many of the horses that are listed, or of those with a trait, or of the whole field."""

    count: Amount = UNSAID
    listed: tuple[int, ...] = ()
    trait: Trait | None = None

    @property
    def horse(self) -> int | None:
        return self.listed[0] if self.count == THE and self.listed else None

    @property
    def places(self) -> frozenset[int]:
        return self.trait.places if isinstance(self.trait, In) else frozenset()

    @property
    def place(self) -> int | None:
        return min(self.places) if self.count == THE and self.places else None

    @property
    def whole(self) -> bool:
        return self.count in (THE, EVERY, UNSAID)

    @property
    def singular(self) -> bool:
        return self.whole or self.count in (NOT_EVERY, ANY, NONE) or self.count.singular

    def members(self, order: Order) -> set[int]:
        return self.trait.horses(order) if self.trait else set(self.listed or order)

    def enough(self, members: set[int], fitting: Collection[int]) -> bool:
        """Whether as many of the members as it says are among those that fit."""
        if self.count in (EVERY, UNSAID, NOT_EVERY):
            return members.issubset(fitting) != (self.count == NOT_EVERY)
        return len(members.intersection(fitting)) in self.count

    def __str__(self) -> str:
        if self.horse:
            return f"Horse {self.horse}"
        if self.place:
            return f"the horse in {ordinal(self.place)}"
        if self.listed:
            words = {EVERY: "each", UNSAID: "each", NOT_EVERY: "not every one", NONE: "none"}
            return f"{words.get(self.count, self.count)} of {self.as_a_whole()}"
        if self.singular:
            return f"{'no' if self.count == NONE else self.count} horse{self._which(True)}"
        return f"{self.count.of('horse')}{self._which(False)}"

    def as_a_whole(self) -> str:
        if self.count == THE:
            return str(self)
        return f"Horses {listing(self.listed)}" if self.listed else f"the horses{self._which(False)}"

    def _which(self, one: bool) -> str:
        if isinstance(self.trait, Has):
            return f" with {self.trait.group.trait}"
        return f" that {self.trait.words(one)}" if self.trait else ""


def numbered(horse: int) -> Who:
    return Who(THE, (horse,))


def _finish(one: bool, where: object) -> str:
    return f"finish{'es' * one} {where}"


@dataclass(frozen=True)
class In(Trait):
    places: frozenset[int]
    size: int

    @property
    def stretch(self) -> tuple[int, int] | None:
        """The first and last of two or more places with none missing between."""
        first, last = min(self.places), max(self.places)
        return (first, last) if 0 < last - first == len(self.places) - 1 else None

    @property
    def odd(self) -> bool | None:
        """True if these are all the odd places, and False if all the even ones."""
        return next((odd for odd in (True, False) if self.places == set(range(2 - odd, self.size + 1, 2))), None)

    def horses(self, order: Order) -> set[int]:
        return {order[place - 1] for place in self.places}

    def words(self, one: bool) -> str:
        match self.stretch:
            case 1, last:
                return _finish(one, f"in the top {last}")
            case first, self.size:
                return _finish(one, f"in the bottom {len(self.places)}")
            case first, last if last - first > 1:
                return _finish(one, f"somewhere from {ordinal(first)} to {ordinal(last)}")
        if self.odd is not None and len(self.places) > 1:
            return _finish(one, f"in an {'odd' if self.odd else 'even'} place")
        missing = set(range(1, self.size + 1)) - self.places
        if 0 < 3 * len(missing) < len(self.places):
            return Not(In(frozenset(missing), self.size)).words(one)
        return _finish(one, listing(map(ordinal, sorted(self.places)), "or"))


@dataclass(frozen=True)
class Has(Trait):
    group: Group

    def horses(self, order: Order) -> set[int]:
        return set(self.group.horses)

    def words(self, one: bool) -> str:
        return f"{'has' if one else 'have'} {self.group.trait}"


@dataclass(frozen=True)
class Stands(Trait):
    """Ahead of, behind or near other horses. A horse is never compared with itself."""

    lead: Lead
    others: Who

    def horses(self, order: Order) -> set[int]:
        members = self.others.members(order)
        places = {other: place(order, other) for other in members}
        return {
            horse
            for own, horse in enumerate(order, 1)
            if self.others.enough(members - {horse}, [other for other in members if self.lead.fits(own, places[other])])
        }

    def words(self, one: bool) -> str:
        return f"beat{'s' * one} {self.others}" if self.lead == AHEAD else _finish(one, f"{self.lead} {self.others}")

    def named(self) -> tuple[int, ...]:
        return self.others.listed


@dataclass(frozen=True)
class Own(Trait):
    """Ahead of, behind or near the place that is the horse's own number."""

    lead: Lead

    def horses(self, order: Order) -> set[int]:
        return {horse for own, horse in enumerate(order, 1) if self.lead.fits(own, horse)}

    def words(self, one: bool) -> str:
        where = "in the place that matches" if self.lead == LEVEL else self.lead
        return _finish(one, f"{where} {'its' if one else 'their'} own number")


How = Literal["somewhere", "exactly halfway", "directly"]


@dataclass(frozen=True)
class Inside(Trait):
    """Between two horses."""

    ends: tuple[Who, Who]
    how: How

    def horses(self, order: Order) -> set[int]:
        places = sorted(order.index(horse) for end in self.ends for horse in end.members(order))
        inside = order[places[0] + 1 : places[1]] if len(places) == 2 else ()
        if self.how == "somewhere":
            return set(inside)
        fits = len(inside) == 1 if self.how == "directly" else len(inside) % 2
        return {inside[len(inside) // 2]} if fits else set()

    def words(self, one: bool) -> str:
        ends = Who(listed=self.named()).as_a_whole() if len(self.named()) == 2 else listing(self.ends)
        return _finish(one, f"{self.how} between {ends}")

    def named(self) -> tuple[int, ...]:
        return tuple(sorted(horse for end in self.ends for horse in end.listed))


@dataclass(frozen=True)
class Not(Trait):
    trait: Trait

    def horses(self, order: Order) -> set[int]:
        return set(order) - self.trait.horses(order)

    def words(self, one: bool) -> str:
        return (
            f"does not {self.trait.words(False).replace('their', 'its')}"
            if one
            else f"do not {self.trait.words(False)}"
        )

    def named(self) -> tuple[int, ...]:
        return self.trait.named()


@dataclass(frozen=True)
class Several(Trait):
    """All of some traits, or at least one of them."""

    traits: tuple[Trait, ...]
    joint: Literal["and", "or"]

    def horses(self, order: Order) -> set[int]:
        first, *rest = (trait.horses(order) for trait in self.traits)
        return first.intersection(*rest) if self.joint == "and" else first.union(*rest)

    def words(self, one: bool) -> str:
        return "either " * (self.joint == "or") + f" {self.joint} ".join(trait.words(one) for trait in self.traits)
