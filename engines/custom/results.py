"""The final ranking."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from engines.core import Illegal, Outcome, Turn
from engines.core.ranking import by_score
from engines.custom.model import Finish, Finished, Rules, WrongSeats
from engines.custom.plan import Amount, Plan, Seats
from engines.custom.state import Match


def standing(scores: Sequence[Amount], out: Sequence[int], *, lowest: bool) -> Outcome:
    merits = {seat: Fraction(-own if lowest else own) for seat, own in enumerate(scores)}
    return by_score(merits, [seat for seat in out if seat in merits], "")


def finish(match: Match, plan: Plan, move: Finish, turn: Turn[Rules]) -> None:
    """Unless the host says otherwise, first place wins and is immune, and the lowest who are neither lose."""
    scores = match.values(plan.decider) if plan.decider else ()
    merits: Sequence[Amount]
    if move.ranking is None:
        merits = scores or [turn.garnets.get(seat, 0) for seat in match.ranked]
        reason = "the scores decided" if plan.decider else "garnets decided"
    else:
        merits, reason = _merits(match, move.ranking), "the host gave the ranking"
    usual = standing(merits, match.resigned, lowest=plan.lowest_wins and move.ranking is None)
    usual = usual.but(reason=move.reason or reason)
    if move.winners is None:
        winners = tuple(seat for seat in usual.winners if seat not in (move.losers or ()))
    else:
        winners = move.winners and match.named_players(move.winners)
    immune = winners if move.immune is None else move.immune and match.named_players(move.immune)
    safe = {*winners, *immune}
    exposed = (tuple(seat for seat in place if seat not in safe) for place in reversed(usual.ranking))
    losers = next(filter(None, exposed), ()) if move.losers is None else tuple(dict.fromkeys(move.losers))
    _require_seated(match, losers)
    if both := tuple(seat for seat in losers if seat in safe):
        raise WrongSeats("{} cannot lose and also win or be immune.", both)
    match.outcome = usual.but(winners=winners, losers=losers, immune=immune, payouts=tuple(match.prizes))
    match.call = None
    turn.announce(Finished(outcome=match.outcome, scores=scores))


def _require_seated(match: Match, seats: Sequence[int]) -> None:
    if max(seats, default=0) >= len(match.scores):
        raise Illegal(f"There is no seat {max(seats) + 1}.")
    match.named_players(tuple(seat for seat in seats if seat in match.guests))


def _merits(match: Match, ranking: Sequence[Seats]) -> list[Amount]:
    """A score for each seat that leads to this ranking."""
    named = Counter(seat for place in ranking for seat in place)
    _require_seated(match, list(named))
    if twice := tuple(seat for seat, count in named.items() if count > 1):
        raise WrongSeats("The ranking has {} more than once.", twice)
    rest = tuple(seat for seat in match.contenders if seat not in named)
    if ranking.count(()) > 1:
        raise Illegal("The ranking can have `rest` only once.")
    if rest and () not in ranking:
        raise WrongSeats("The ranking leaves out {}. Add them, or write `rest` where they all tie.", rest)
    merits = {seat: -index for index, place in enumerate(ranking) for seat in place or rest}
    return [merits.get(seat, 0) for seat in match.ranked]
