"""Ranks during the match, and the result at its end."""

from engines.championship_edition.model import Figures, Match, Pair, Revealed, Standing
from engines.core import FollowUp, Outcome


def figures(match: Match, pair: Pair) -> Figures:
    return Figures(
        time=pair.time,
        time_rank=1 + sum(other.time > pair.time for other in match.pairs),
        score=pair.score,
        score_rank=1 + sum(other.score > pair.score for other in match.pairs),
        overflow=pair.overflow,
    )


def standing(pair: Pair) -> Standing:
    return Standing(**pair.model_dump(include=set(Standing.model_fields)))


def result(match: Match) -> Revealed:
    """Score, then priority; but the player of the guest with the fewest points cannot win."""
    stayed = sorted((p for p in match.pairs if p.player not in match.resigned), key=lambda p: (-p.score, p.priority))
    left = [pair for seat in reversed(match.resigned) for pair in match.pairs if pair.player == seat]
    worst = min(match.pairs, key=lambda pair: (pair.ghost_points, -pair.priority)) if len(match.pairs) > 1 else None
    barred = len(stayed) > 1 and stayed[0] is worst
    if barred:
        stayed[:2] = stayed[1], stayed[0]
    return Revealed(
        standings=tuple(map(standing, stayed + left)),
        losing_guest=worst.guest if worst else None,
        barred=stayed[1].player if barred else None,
        reason=match.ending,
    )


def outcome(match: Match) -> Outcome:
    order = tuple(line.player for line in result(match).standings)
    winners = () if order[0] in match.resigned else order[:1]
    last_four = len(order) == 4
    return Outcome(
        ranking=tuple((seat,) for seat in order),
        winners=winners,
        losers=order[2:] if last_four else order[1:][-1:],
        reason=match.ending,
        immune=winners,
        follow_ups=(FollowUp(seats=order[2:]), FollowUp(seats=order[1:2], winner_of=0)) if last_four else (),
    )
