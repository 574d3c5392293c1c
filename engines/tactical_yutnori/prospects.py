"""How a position stands for the mover's team, counted in the throws that each candidate still needs."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb

from engines.tactical_yutnori import track
from engines.tactical_yutnori.model import BY_UPS, Match, Rules, Runner, Throw
from engines.tactical_yutnori.track import HOME, POINTS, START, Piece

ODDS: dict[Throw, float] = {throw: comb(4, ups) / 16 for ups, throw in enumerate(BY_UPS)}
"""With four sticks that fall by chance."""
WON = 50
SWEEPS = 12
PARTNER = 0.03
"""A partner is of use only until home, so each throw that they still need is worth a little."""
THREAT = 0.8
"""A capture that is a throw away counts for less than its odds say, since its victim has a say in the sticks."""

Places = tuple[str, ...]
"""Where somebody's pieces are, in order. One place stands for a merged pair."""


class Course:
    """What is worked out once for the options that shape the track."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        places = (START, *POINTS, HOME)
        self._targets = {(place, throw): self._ends(place, throw) for place in places for throw in ODDS}
        self.strikes = {
            (place, target): frozenset(throw for throw in ODDS if target in self._targets[place, throw])
            for place in places
            for target in POINTS
        }
        """The throws that take a piece from one place to another."""
        self.throws = self._throws_needed([*zip(places), *combinations_with_replacement(sorted(places), 2)])
        """What a runner who is alone on the mat can expect to need."""

    def _ends(self, place: str, throw: Throw) -> list[str]:
        spaces, arrival, piece = self._rules.spaces(throw), self._rules.finish_on_arrival, Piece(at=place)
        if spaces < 0:
            return [track.backwards(piece, finish_on_arrival=arrival).path[-1]] if piece.on_board else []
        routes = () if place == HOME else track.forwards(place, spaces, finish_on_arrival=arrival)
        return [route.path[-1] for route in routes]

    def _after(self, places: Places, throw: Throw) -> Iterator[Places]:
        for index, place in enumerate(places):
            other = places[:index] + places[index + 1 :]
            for target in self._targets[place, throw]:
                yield other if other == (target,) else tuple(sorted((target, *other)))

    def _throws_needed(self, states: list[Places]) -> dict[Places, float]:
        arrival = self._rules.finish_on_arrival
        needed = {state: sum(track.spaces_left(at, finish_on_arrival=arrival) for at in state) / 2 for state in states}
        choices = {
            state: [(odds, [*self._after(state, throw)] or [state]) for throw, odds in ODDS.items()]
            for state in sorted(states, key=needed.__getitem__)
            if needed[state]
        }
        for _ in range(SWEEPS):
            for state, throws in choices.items():
                needed[state] = 1 + sum(odds * min(map(needed.__getitem__, after)) for odds, after in throws)
        return needed


@cache
def _course(back_do: bool, finish_on_arrival: bool) -> Course:
    return Course(Rules(back_do=back_do, finish_on_arrival=finish_on_arrival))


def _places(runner: Runner) -> Places:
    return tuple(sorted(piece.at for piece in runner.pieces))


@lru_cache(maxsize=1 << 12)
def _burden(course: Course, places: Places, hunters: tuple[Places, ...]) -> float:
    """The throws that a candidate needs, and those that a capture may add."""
    burden = needed = course.throws[places]
    for place in sorted(set(places) - {START, HOME}):
        sent_back = [START if at == place else at for at in places] + [START] * (len(places) == 1)
        loss = 1 + course.throws[tuple(sorted(sent_back))] - needed
        for hunter in hunters:
            strikes = [throw for throw in ODDS if any(throw in course.strikes[at, place] for at in hunter)]
            burden += THREAT * loss * sum(ODDS[throw] for throw in strikes)
    return burden


def lead(match: Match, throws_owed: int) -> float:
    """`throws_owed` are those that the mover has earned and not yet made."""
    mover, course = match.mover, _course(match.rules.back_do, match.rules.finish_on_arrival)
    if mover.candidate and mover.finished:
        return WON
    # What a partner has yet to spend is worth only the captures that it may bring.
    held = sum(max(0, match.rules.spaces(throw)) for throw in match.hand) / 3
    total = (throws_owed + held) * (1 if mover.candidate else 0.2)
    for runner in match.runners:
        team, places = (runner.seat, runner.teammate), _places(runner)
        if runner.candidate:
            hunters = tuple(_places(other) for other in match.runners if other.seat not in team)
            worth = -_burden(course, places, hunters)
        else:
            worth = PARTNER * course.throws[places]
        total += worth if mover.seat in team else -worth
    return total
