"""The path that scores most in so many seconds.

The search goes a second at a time, and a second buys one move or one reversal. Beginnings with the same future are
merged, and `width` of the rest are kept. If it never had to drop one, it has tried everything, and its answer is
proved. It takes at most 8 × `width` steps for each second.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engines.championship_edition.chart import Chart
from engines.championship_edition.maze import REVERSE, Maze
from engines.championship_edition.runs import OVERFLOW_CAP, Run, haunt, play_run


@dataclass(frozen=True)
class Terms:
    seconds: int
    """The most that the run may take. If that is all of `time`, it may be cut short anywhere."""
    time: int
    overflow: int
    ghosts: Mapping[int, str | None] = field(default_factory=dict)
    swaps_count: bool = True
    may_be_caught: bool = False

    def play(self, maze: Maze, moves: str) -> Run:
        return play_run(
            maze, moves, time=self.time, overflow=self.overflow, ghosts=self.ghosts, swaps_count=self.swaps_count
        )


class Walk(NamedTuple):
    """The beginning of a path. Sets of squares and of ghosts are held as bits."""

    square: int
    taken: int
    """The squares whose pellets are gone."""
    met: int
    eaten: int
    back: str
    """The move that would be the free half of a reversal, and so cannot begin the next second."""
    pellets: int
    points: int
    moves: str


class Search:
    def __init__(self, chart: Chart, terms: Terms, width: int, opening: str = "") -> None:
        """Only paths that begin with `opening` are tried. It must have no reversal, and fit in the seconds."""
        self.chart, self.terms, self.width = chart, terms, width
        self.endings: dict[int, Walk] = {}
        """The best run that was found for each number of seconds."""
        self.exhaustive = True
        self._target, self._power = chart.maze.target, sum(1 << square for square in chart.power)
        self._loops = [
            [chart.numbers[square] for square in haunt(chart.maze, loop)] for loop in terms.ghosts.values() if loop
        ]
        self._caught = (1 << len(terms.ghosts)) - 1 if terms.ghosts else -1
        self._needs_fruit = terms.seconds < terms.time and not (terms.may_be_caught and terms.ghosts)

        walk = Walk(chart.start, 0, 0, 0, "", 0, 0, "")
        for move, square in zip(opening, chart.walk(chart.start, opening)[1:], strict=True):
            walk = walk if walk.met == self._caught else self._step(walk, move, square, REVERSE[move])
        walks = self._sift([walk], len(walk.moves))
        for second in range(len(opening) + 1, terms.seconds + 1):
            walks = self._sift(self._onward(walks), second)

    def _onward(self, walks: Iterable[Walk]) -> list[Walk]:
        onward = []
        for walk in walks:
            for move, square in self.chart.exits[walk.square].items():
                if move != walk.back:
                    onward.append(there := self._step(walk, move, square, REVERSE[move]))
                    if there.met != self._caught:
                        onward.append(self._step(there, there.back, walk.square, ""))
        return onward

    def _step(self, walk: Walk, move: str, square: int, back: str) -> Walk:
        """One move of `play_run`."""
        left, taken, met, eaten, _, pellets, points, moves = walk
        value = self.chart.values[square]
        if not taken >> square & 1 and (value or self._power >> square & 1):
            taken, pellets = taken | 1 << square, pellets + value
            points += value * min(self._overflow(pellets), OVERFLOW_CAP)
        for ghost, loop in enumerate(self._loops):
            stands = loop[(len(moves) + 1) % len(loop)]
            swapped = stands == left and self.terms.swaps_count and loop[len(moves) % len(loop)] == square
            if (stands == square or swapped) and not eaten >> ghost & 1:
                if taken & self._power:
                    eaten, points = eaten | 1 << ghost, points + self._overflow(pellets) * pellets
                else:
                    met |= 1 << ghost
        return Walk(square, taken, met, eaten, back, pellets, points, moves + move)

    def _overflow(self, pellets: int) -> int:
        return self.terms.overflow + max(0, pellets - self._target)

    def _sift(self, walks: Iterable[Walk], second: int) -> list[Walk]:
        """Notes the walks that can end here, and returns those to go on with."""
        terms, to_fruit, left = self.terms, self.chart.to_fruit, self.terms.seconds - second
        distinct: dict[object, Walk] = {}
        for walk in walks:
            caught = walk.met == self._caught
            if (caught and not terms.may_be_caught) or (self._needs_fruit and to_fruit[walk.square] > left):
                continue
            home = walk.square == self.chart.fruit and walk.pellets >= self._target
            ends = caught or home or (second == terms.time and _paid_move(self.chart, walk))
            if ends and (second not in self.endings or walk.points > self.endings[second].points):
                self.endings[second] = walk
            if left and not caught:
                future = (walk[:5], len(walk.moves)) if self._loops else walk[:5]
                if future not in distinct or walk.points > distinct[future].points:
                    distinct[future] = walk
        if len(distinct) <= self.width:
            return list(distinct.values())
        self.exhaustive = False
        return self._most_promising(distinct.values())

    def _most_promising(self, walks: Iterable[Walk]) -> list[Walk]:
        """Few may share a square, or the whole beam would be one route with small changes."""
        kept, crowds, most = [], [0] * len(self.chart.values), 1 + self.width // 32
        for walk in sorted(walks, key=self._promise, reverse=True):
            if crowds[walk.square] < most:
                crowds[walk.square] += 1
                kept.append(walk)
                if len(kept) == self.width:
                    break
        return kept

    def _promise(self, walk: Walk) -> int:
        """Pellets count before they score, and so do the ghosts that are still there to be eaten."""
        prey = len(self._loops) - walk.eaten.bit_count() if walk.taken & self._power else 0
        return walk.points + walk.pellets * (10 + prey * self.terms.overflow * 3 // 4)


def _paid_move(chart: Chart, walk: Walk) -> str:
    """A move that stops a run with no Time left. In a dead end there may be none: the way back is free."""
    return next((move for move in chart.exits[walk.square] if move != walk.back), "")


@dataclass(frozen=True)
class Found:
    path: str
    run: Run
    proved: bool


def best_path(maze: Maze, terms: Terms, width: int) -> Found | None:
    """None if it found no legal path that fits the seconds. Of those that score alike, it gives the quickest."""
    chart = Chart(maze)
    searches = [Search(chart, terms, width)]
    if not searches[0].exhaustive and 0 < len(detour := chart.to_power()) <= terms.seconds:
        searches.append(Search(chart, terms, width, detour))
    endings = [ending for search in searches for ending in search.endings.items()]
    if not endings:
        return None
    second, best = max(endings, key=lambda ending: (ending[1].points, -ending[0]))
    path = chart.completed(best.moves)
    if second == terms.time and path != best.moves:
        path = chart.completed(best.moves + _paid_move(chart, best))
    return Found(path, terms.play(maze, path), searches[0].exhaustive)
