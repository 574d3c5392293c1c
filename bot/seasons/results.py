"""Keeps `/stats` and the prizes in step with the results that a season takes, and those that a host takes back."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.matches.match import Match
from bot.matches.parent import Edit
from bot.matches.saving import placings
from bot.seasons.coordination import standing
from bot.store.matches import MatchRow
from engines.core import Refusal
from engines.core.fixtures import MatchResult
from engines.core.running import log


@dataclass(frozen=True)
class Taken:
    """A result that a season has taken, and the match that it stands for."""

    row: MatchRow
    entered: bool


def taken_by(season: Match, line: log.Line) -> Taken | None:
    supply = line.input
    if isinstance(supply, log.Supply) and isinstance(result := season.game.contents.load(supply.content), MatchResult):
        for row in reversed(season.store.matches.children(season.id, open=False)):
            if row.setup.fixture == result.fixture:
                return Taken(row, supply.uploaded)
    return None


def follow(season: Match, lines: Iterable[log.Line], edit: Edit) -> None:
    store = season.store
    for line in lines:
        undo = line.input if isinstance(line.input, log.Undo) else None
        if (taken := taken_by(season, store.history.line(season.id, undo.line) if undo else line)) is None:
            continue
        row = taken.row
        store.results.set(
            row.id, row.server, row.game, [] if undo else placings(season.setup, standing(season).counted)
        )
        if undo and not taken.entered:
            # Its game may have been uninstalled.
            with suppress(Refusal), edit(row.id) as match:
                match.apply(log.Overrule())
