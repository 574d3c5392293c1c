"""The outcomes that many games have."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from engines.core.nouns import Outcome


def duel(winner: int, loser: int, reason: str) -> Outcome:
    return Outcome(ranking=((winner,), (loser,)), winners=(winner,), losers=(loser,), reason=reason)


def by_score(scores: Mapping[int, Fraction | int], resigned: Sequence[int], reason: str) -> Outcome:
    """The highest score wins and the lowest loses. Ties share a place, and if all tie, nobody wins.

    Those who resigned rank last whatever they scored, and the first of them to go is the very last.
    """
    stayed = {seat: score for seat, score in sorted(scores.items()) if seat not in resigned}
    levels = sorted(set(stayed.values()), reverse=True)
    ranking = [tuple(seat for seat in stayed if stayed[seat] == level) for level in levels]
    ranking += [(seat,) for seat in reversed(resigned)]
    winners = ranking[0] if len(ranking) > 1 else ()
    return Outcome(ranking=tuple(ranking), winners=winners, losers=ranking[-1], reason=reason, immune=winners)


def places(outcome: Outcome) -> dict[int, int]:
    """Each seat's place, best first. After two who share 1st comes 3rd."""
    found: dict[int, int] = {}
    for tied in outcome.ranking:
        found |= dict.fromkeys(tied, len(found) + 1)
    return found
