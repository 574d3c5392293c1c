"""The score table, garnets and the final ranking."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engines.core import Illegal, Turn
from engines.core.nouns import Transfer
from engines.core.ranking import by_score
from engines.custom.model import Change, Finish, Finished, Match, Paid, Rules, Scored, Seats, WrongSeats

PRIZE = "custom match"


def _gains(match: Match, changes: Sequence[Change], held: Mapping[int, int]) -> dict[int, int]:
    gains: dict[int, int] = {}
    for change in changes:
        for seat in match.named(change.seats):
            gains[seat] = change.amount + (-held.get(seat, 0) if change.absolute else gains.get(seat, 0))
    if not any(gains.values()):
        raise Illegal("That changes nothing.")
    return {seat: gain for seat, gain in gains.items() if gain}


def score(match: Match, changes: Sequence[Change], turn: Turn[Rules]) -> None:
    gains = _gains(match, changes, dict(enumerate(match.scores)))
    for seat, gain in gains.items():
        match.scores[seat] += gain
    turn.announce(Scored(gains=gains, scores=tuple(match.scores), resigned=tuple(match.resigned)))


def pay(match: Match, changes: Sequence[Change], turn: Turn[Rules]) -> None:
    if any(change.absolute for change in changes):
        raise Illegal("Garnets are given with `+` and taken with `-`. They cannot be set with `=`.")
    gains = _gains(match, changes, turn.garnets)
    if short := tuple(seat for seat, gain in gains.items() if turn.garnets.get(seat, 0) + gain < 0):
        raise WrongSeats("That takes more garnets than {} can pay, so nothing was paid.", short)
    for seat, gain in gains.items():
        turn.pay(seat, gain, PRIZE)
    match.prizes += [Transfer(seat=seat, amount=gain, reason=PRIZE) for seat, gain in gains.items() if gain > 0]
    turn.announce(Paid(gains=gains))


def finish(match: Match, move: Finish, turn: Turn[Rules]) -> None:
    """Unless the host says otherwise, first place wins and is immune, and the lowest who are neither lose."""
    reason = move.reason or ("the scores decided" if move.ranking is None else "the host gave the ranking")
    merits = dict(enumerate(match.scores)) if move.ranking is None else _merits(match, move.ranking)
    usual = by_score(merits, match.resigned, reason)
    if move.winners is None:
        winners = tuple(seat for seat in usual.winners if seat not in (move.losers or ()))
    else:
        winners = move.winners and match.named(move.winners)
    immune = winners if move.immune is None else move.immune and match.named(move.immune)
    safe = {*winners, *immune}
    exposed = (tuple(seat for seat in place if seat not in safe) for place in reversed(usual.ranking))
    losers = next(filter(None, exposed), ()) if move.losers is None else tuple(dict.fromkeys(move.losers))
    _require_seated(match, losers)
    if both := tuple(seat for seat in losers if seat in safe):
        raise WrongSeats("{} cannot lose and also win or be immune.", both)
    match.outcome = usual.but(winners=winners, losers=losers, immune=immune, payouts=tuple(match.prizes))
    match.call = None
    turn.announce(Finished(outcome=match.outcome, scores=tuple(match.scores)))


def _require_seated(match: Match, seats: Sequence[int]) -> None:
    if max(seats, default=0) >= len(match.scores):
        raise Illegal(f"There is no seat {max(seats) + 1}.")


def _merits(match: Match, ranking: Sequence[Seats]) -> dict[int, int]:
    """A score for each seat that leads to this ranking."""
    named = Counter(seat for place in ranking for seat in place)
    _require_seated(match, list(named))
    if twice := tuple(seat for seat, count in named.items() if count > 1):
        raise WrongSeats("The ranking has {} more than once.", twice)
    rest = tuple(seat for seat in match.playing if seat not in named)
    if ranking.count(()) > 1:
        raise Illegal("The ranking can have `rest` only once.")
    if rest and () not in ranking:
        raise WrongSeats("The ranking leaves out {}. Add them, or write `rest` where they all tie.", rest)
    return {seat: -index for index, place in enumerate(ranking) for seat in place or rest}
