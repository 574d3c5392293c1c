"""Each player's costliest runs, against the best path for the same seconds and the same ghosts.

A narrow search of every run picks the ones to show, and a wide one goes over those again. Each of the two keeps a fixed
number of beginnings in all, shared among its seconds, so a long match takes about as long as a short one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engines.championship_edition.finder import Terms, best_path
from engines.championship_edition.maze import Maze
from engines.championship_edition.model import Match, RoundRecord
from engines.championship_edition.runs import Run
from engines.core.running.reviews import Finding, Moment

REVIEWS_UNFINISHED = True
"""Each run stands by itself."""
RUNS_SHOWN = 3
SURVEY_WORK, STUDY_WORK, WIDEST = 50_000, 120_000, 3000


class Comparison(Finding):
    round: int
    player: int
    maze: Maze
    ghosts: dict[int, str | None]
    played: Run
    best: Run
    """The played run itself, if nothing better was found."""


class NoRuns(Finding):
    """The match ended before anybody's path was played."""


@dataclass(frozen=True)
class Case:
    record: RoundRecord
    player: int
    terms: Terms
    played: Run
    best: Run
    proved: bool = False

    def searched(self, width: int) -> "Case":
        found = best_path(self.record.maze, self.terms, width)
        if found is None:
            return self
        return replace(self, best=found.run if found.run.points > self.best.points else self.best, proved=found.proved)


def review(moments: Sequence[Moment[Match]]) -> Sequence[Finding]:
    surveyed = _search(list(_cases(moments)), SURVEY_WORK)
    surveyed.sort(key=lambda case: case.played.points - case.best.points)
    shown = [
        case
        for player in sorted({case.player for case in surveyed})
        for case in [case for case in surveyed if case.player == player][:RUNS_SHOWN]
    ]
    return [
        Comparison(
            proved=case.proved,
            round=case.record.round,
            player=case.player,
            maze=case.record.maze,
            ghosts=case.record.ghosts,
            played=case.played,
            best=case.best,
        )
        for case in sorted(_search(shown, STUDY_WORK), key=lambda case: (case.player, case.record.round))
    ] or [NoRuns()]


def _cases(moments: Sequence[Moment[Match]]) -> Iterator[Case]:
    for moment in moments:
        for record in (told.event for told in moment.events if isinstance(told.event, RoundRecord)):
            for player, run in record.runs.items():
                if run:
                    pair, swaps_count = moment.before.pair_of(player), moment.before.rules.swaps_count
                    terms = Terms(run.seconds, pair.time, pair.overflow, record.ghosts, swaps_count, run.caught)
                    yield Case(record, player, terms, played=run, best=run)


def _search(cases: Sequence[Case], work: int) -> list[Case]:
    width = min(WIDEST, 1 + work // (1 + sum(case.terms.seconds for case in cases)))
    return [case if case.proved else case.searched(width) for case in cases]
