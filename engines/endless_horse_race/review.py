"""Each round's chain of deductions from its real clues, and what exposed each fake."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from engines.core import Fact
from engines.core.parts.clues.grid import Grid, blank, horses_in, members, places_of, tidy
from engines.core.parts.clues.solver import Rule
from engines.core.running.reviews import Finding, Moment
from engines.endless_horse_race.deduction import Deduction, deductions
from engines.endless_horse_race.model import Match, PostedClue, Race
from engines.endless_horse_race.suspects import clash, read_rule, theories

PAGE = 10
"""The steps in one finding."""


class Step(Fact):
    way: Literal["reading", "grouping", "supposing"]
    clue: PostedClue | None
    horses: tuple[int, ...]
    places: tuple[int, ...]
    """With `horses`: the group, or what was supposed."""
    struck: tuple[tuple[int, int], ...]
    """Each horse and place that it rules out."""
    settled: tuple[tuple[int, int], ...]
    """Each horse whose place is now known, with that place."""


class Chain(Finding):
    """It is proved if the whole chain reaches the finish. It need not be the shortest."""

    round: int
    order: tuple[int, ...]
    steps: tuple[Step, ...]
    """From the first to the end of this page, which begins at index `start`."""
    start: int
    total: int
    own_words: bool


class Exposure(Finding):
    """It is proved if no clue of the clash can be spared, and no other suspect was missed."""

    round: int
    seat: int
    fake: PostedClue
    verdict: Literal["false", "true", "unread"]
    step: int | None = None
    """The first step after which one reading of it meets a contradiction."""
    clash: tuple[PostedClue, ...] = ()
    suspects: tuple[PostedClue, ...] = ()
    """Real clues that could have been the fake in its place, for all that the other player knew."""


class NoRace(Finding):
    """The match ended before any clues were posted."""


def review(moments: Sequence[Moment[Match]]) -> Sequence[Finding]:
    findings = [
        finding
        for moment in moments
        if (race := moment.before.race) and race.posted and moment.after.race is None
        for finding in _review_round(moment.before.round, race)
    ]
    return findings or [NoRace()]


def _review_round(round: int, race: Race) -> Iterator[Finding]:
    puzzle = race.puzzle
    posted = [PostedClue(index=index, text=text) for index, text in enumerate(race.posted)]
    # A host's own words are unchecked, so one that reads as a clue may yet be false.
    real = {
        rule: clue.but(text=str(rule.clue))
        for clue in posted
        if clue.index not in race.fakes.values()
        and (rule := read_rule(clue.text, puzzle.lineup))
        and rule.clue.holds(puzzle.order)
    }
    size = len(puzzle.order)
    chain = list(deductions(list(real), size))
    grids = [blank(size), *(deduction.grid for deduction in chain)]
    steps = tuple(_step(before, deduction, real, size) for before, deduction in zip(grids, chain, strict=False))
    for start in range(0, max(1, len(steps)), PAGE):
        yield Chain(
            proved=grids[-1].bit_count() == size,
            round=round,
            order=puzzle.order,
            steps=steps[: start + PAGE],
            start=start,
            total=len(steps),
            own_words=puzzle.own_words,
        )
    for seat, index in sorted(race.fakes.items()):
        unread = Exposure(proved=False, round=round, seat=seat, fake=posted[index], verdict="unread")
        yield _expose(unread, race, real, grids)


def _step(before: Grid, deduction: Deduction, real: Mapping[Rule, PostedClue], size: int) -> Step:
    numbers, after = range(1, size + 1), deduction.grid
    struck = {horse: members(places_of(before & ~after, horse)) for horse in numbers}
    left = {horse: members(places_of(after, horse)) for horse in numbers if struck[horse]}
    return Step(
        way=deduction.way,
        clue=real[deduction.rule] if deduction.rule else None,
        horses=tuple(horse for horse in numbers if places_of(deduction.cells, horse)),
        places=tuple(place for place in numbers if horses_in(deduction.cells, place)),
        struck=tuple((horse, place) for horse in numbers for place in struck[horse]),
        settled=tuple((horse, places[0]) for horse, places in left.items() if len(places) == 1),
    )


def _expose(unread: Exposure, race: Race, real: Mapping[Rule, PostedClue], grids: Sequence[Grid]) -> Exposure:
    puzzle = race.puzzle
    fake, size = read_rule(unread.fake.text, puzzle.lineup), len(puzzle.order)
    if fake is None:
        return unread
    if fake.clue.holds(puzzle.order):
        return unread.but(verdict="true", proved=True)
    if puzzle.own_words:
        return unread.but(verdict="false")
    needed, none_spare = clash(fake, list(real), size)
    found, none_missed = theories([*real, fake], size)
    return unread.but(
        verdict="false",
        proved=none_spare and none_missed,
        step=next((number for number, grid in enumerate(grids) if not tidy(fake.apply(grid), size)), None),
        clash=tuple(real[rule] for rule in needed),
        suspects=tuple(real[theory.fake] for theory in found if theory.fake is not fake),
    )
