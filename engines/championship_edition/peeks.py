"""Paying to see a later maze."""

from engines.championship_edition.model import (
    AnswerPeek,
    AskPeek,
    Match,
    Pair,
    Peek,
    PeekAsked,
    PeekDeclined,
    PeekPaid,
    PeekRefunded,
    PeekSent,
    PeekShown,
    Rules,
)
from engines.core import Illegal, Turn
from engines.core.text.refusals import too_dear

FURTHEST_PEEK = 25


def ghost_price(ahead: int) -> int:
    """max(1, ceil(log2 N))"""
    return max(1, (ahead - 1).bit_length())


def furthest_peek(rules: Rules, round: int) -> int:
    return min(FURTHEST_PEEK, rules.max_rounds - round) if rules.peeks else 0


def witnesses(match: Match, peek: Peek) -> tuple[int, ...]:
    """A guest who pays sees the maze too."""
    return (peek.player, match.pair_of(peek.player).guest) if peek.points else (peek.player,)


def ask(match: Match, pair: Pair, asked: AskPeek, turn: Turn[Rules]) -> None:
    round, furthest = match.round + asked.ahead, furthest_peek(match.rules, match.round)
    if not furthest:
        raise Illegal("This is the last round." if match.rules.peeks else "Peeks are off in this match.")
    if not 1 <= asked.ahead <= furthest:
        raise Illegal(f"You can look from 1 to {furthest} rounds ahead.")
    if any(peek.player == pair.player and peek.round == round for peek in match.peeks):
        raise Illegal(f"You have already paid to see round {round}. `/me` shows it again.")
    if asked.with_garnets:
        turn.charge(pair.player, asked.ahead, f"peek at round {round}")
        _grant(match, Peek(player=pair.player, round=round, garnets=asked.ahead), turn)
        return
    if pair.guest in match.resigned:
        raise Illegal("Your guest has resigned, and cannot agree to pay.")
    # Whether the guest can pay is the guest's secret, so it is judged only when they agree.
    pair.asked, cost = round, ghost_price(asked.ahead)
    turn.tell(pair.player, PeekSent(guest=pair.guest, round=round, cost=cost))
    turn.tell(pair.guest, PeekAsked(player=pair.player, round=round, cost=cost))


def answer(match: Match, pair: Pair, answer: AnswerPeek, turn: Turn[Rules]) -> None:
    round, pair.asked = pair.asked, None
    if round is None:
        raise Illegal("Your player has no request to peek waiting.")
    if answer.round not in (None, round):
        raise Illegal(f"Your player now asks for round {round} instead. `/me` has the buttons for it.")
    if not answer.agree:
        turn.tell((pair.player, pair.guest), PeekDeclined(round=round))
        return
    cost = ghost_price(round - match.round)
    if cost > pair.ghost_points:
        raise too_dear(cost, pair.ghost_points, "ghost point")
    pair.ghost_points -= cost
    _grant(match, Peek(player=pair.player, round=round, points=cost), turn)


def _grant(match: Match, peek: Peek, turn: Turn[Rules]) -> None:
    pair = match.pair_of(peek.player)
    if pair.asked == peek.round and peek.garnets:
        pair.asked = None
        turn.tell(pair.guest, PeekDeclined(round=peek.round))
    match.peeks.append(peek)
    turn.tell(witnesses(match, peek), PeekPaid(peek=peek))
    if peek.round in match.mazes:
        show(match, peek, turn)


def show(match: Match, peek: Peek, turn: Turn[Rules]) -> None:
    turn.tell(witnesses(match, peek), PeekShown(round=peek.round, maze=match.mazes[peek.round]))


def refund(match: Match, peek: Peek, turn: Turn[Rules]) -> None:
    match.peeks.remove(peek)
    match.pair_of(peek.player).ghost_points += peek.points
    turn.pay(peek.player, peek.garnets, f"round {peek.round}'s maze was replaced")
    turn.tell(witnesses(match, peek), PeekRefunded(peek=peek))
