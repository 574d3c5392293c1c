"""The moments at which a won match was thrown away. Every verdict is proved."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from engines.core.running.reviews import Finding, Moment
from engines.monorail.loops import completions
from engines.monorail.model import Match
from engines.monorail.perfect import winning_move
from engines.monorail.solver import Placement
from engines.monorail.track import track_of

Fault = Literal["placed", "ruined", "missed call", "wrong call", "not finished", "out of time", "resigned"]


class Slip(Finding):
    """Somebody who could have forced a win left it to the other."""

    seat: int
    turn: int
    tiles: Placement
    """Those on the table beforehand."""
    fault: Fault
    played: Placement
    better: Placement | None
    """What would have won. No tiles is a call of impossible, and None is waiting for the other to move."""
    decisive: bool


class Flawless(Finding):
    """The first player won, and never gave the second a chance."""

    seat: int
    opening: Placement
    played: bool
    """False if the match ended before its first move."""


class HopelessCall(Finding):
    """A wrong call of impossible, by somebody who could not have forced a win anyway."""

    seat: int
    turn: int
    tiles: Placement
    completion: Placement


def _way_to_win(match: Match) -> Placement | None:
    """The mover's."""
    if match.result:
        return None
    return next(completions(track_of(match.tiles)), None) if match.called else winning_move(match.tiles)


def _favourite(match: Match, way: Placement | None) -> int:
    return match.result.winner if match.result else 1 - match.mover if way is None else match.mover


def _fault(before: Match, after: Match, way: Placement | None) -> Fault:
    if before.called and way:
        return "not finished"
    if after.result:
        return "resigned" if after.result.how == "resigned" else "out of time"
    if after.called:
        return "wrong call"
    return "missed call" if not way else "placed" if any(completions(track_of(after.tiles))) else "ruined"


def review(moments: Sequence[Moment[Match]]) -> Sequence[Finding]:
    """The losing move comes first, then the earlier slips in order, and last a wrong call that was no slip."""
    states = [moment.after for moment in moments]
    judged = [(state, _way_to_win(state)) for state in states]
    slips = [
        Slip(
            proved=True,
            seat=_favourite(before, way),
            turn=before.turn,
            tiles=before.tiles,
            fault=_fault(before, after, way),
            played=after.tiles[len(before.tiles) :],
            better=way,
            decisive=False,
        )
        for (before, way), (after, next_way) in pairwise(judged)
        if _favourite(before, way) != _favourite(after, next_way)
    ]
    calls = [
        HopelessCall(proved=True, seat=before.mover, turn=before.turn, tiles=before.tiles, completion=completion)
        for (before, way), (after, completion) in pairwise(judged)
        if after.called and not before.called and way is None and completion
    ]
    if slips:
        return [slips[-1].but(decisive=True), *slips[:-1], *calls]
    first, way = judged[0]
    played = next((state.tiles for state in states if state.tiles), ())
    return [Flawless(proved=True, seat=first.mover, opening=played or way or (), played=bool(played)), *calls]
