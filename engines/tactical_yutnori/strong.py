"""A candidate or a partner who plays for the candidate's win.

A move is the start of the best way to spend the hand, looking 3 moves ahead along the 2 best at each. That is at most
7 lists of legal moves, and a stick costs five times as much: once for each throw that it could make. Both teammates
then work out the same plan, in which the partner's stick is fixed and the candidate's is left to secret odds.
`easy` looks one move ahead, and leaves its stick to chance.
"""

from collections.abc import Sequence
from itertools import pairwise, product

from engines.core import Dice
from engines.core.players import Decision, Player, Sight
from engines.tactical_yutnori import moves
from engines.tactical_yutnori.model import BY_UPS, STICKS, Match, Move, Runner, Stick, Throw, View
from engines.tactical_yutnori.notation import format_move, stick_asked_for
from engines.tactical_yutnori.prospects import WON, lead

DEPTH, BREADTH = 3, 2
WARINESS = 0.3
"""How far it expects the other team to see through its plan, and not to choose by chance."""
QUARTERS = 4
"""The odds of a stick being up are counted in these."""
EVEN = QUARTERS // 2


def _match(view: View, hand: Sequence[Throw]) -> Match:
    up = [runner.seat for runner in view.runners].index(view.mover)
    return Match(rules=view.rules, runners=list(view.runners), up=up, hand=list(hand))


def _best(match: Match, owed: int, depth: int) -> tuple[float, Move | None]:
    """The lead that the mover can reach, and the move that sets out for it."""
    tries = []
    for move in moves.legal_moves(match):
        after, earned = match.model_copy(update={"hand": list(match.hand)}), owed + bool(move.captures)
        moves.make(after, move)
        tries.append((lead(after, earned), move, after, earned))
    if not tries:
        return lead(match, owed), None
    tries.sort(key=lambda tried: -tried[0])
    if depth == 1 or len(match.hand) == 1 or tries[0][0] == WON:
        return tries[0][:2]
    deeper = [(_best(after, earned, depth - 1)[0], move) for _, move, after, earned in tries[:BREADTH]]
    return max(deeper, key=lambda tried: tried[0])


def _expected(worths: Sequence[float], odds: Sequence[int]) -> float:
    """`worths` go by the number of sticks that are up."""
    for up in odds:
        worths = [low + (high - low) * up / QUARTERS for low, high in pairwise(worths)]
    return worths[0]


def _plan(view: View, me: Runner) -> int:
    """The odds that this seat's stick should have."""
    team = (me.seat, me.teammate)
    worths = []
    for throw in BY_UPS:
        again = throw in ("yut", "mo") and not view.for_capture
        worth, _ = _best(_match(view, (*view.hand, throw)), again, DEPTH)
        worths.append(worth if view.mover in team else -worth)

    def choices(runner: Runner) -> Sequence[int]:
        mixes = runner.candidate and runner.seat in team
        return (EVEN,) if runner.resigned else range(QUARTERS + 1) if mixes else (0, QUARTERS)

    ours = [runner for runner in view.runners if runner.seat in team]
    replies = list(product(*(choices(runner) for runner in view.runners if runner.seat not in team)))

    def merit(plan: tuple[int, ...]) -> float:
        results = [_expected(worths, plan + reply) for reply in replies]
        return WARINESS * min(results) + (1 - WARINESS) * sum(results) / len(results)

    return max(product(*map(choices, ours)), key=merit)[ours.index(me)]


def _orders(view: View, me: Runner) -> Stick | None:
    """A partner does as the candidate's latest message says, until another replaces it."""
    heard = [note.text for note in view.notes if note.to == me.seat]
    return stick_asked_for(heard[-1]) if heard and not me.candidate else None


class Strong(Player[View]):
    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, me, easy = sight.view, sight.view.me, sight.level == "easy"
        if me is None or me.resigned or view.stage == "over":
            return None
        if view.stage == "move":
            move = _best(_match(view, view.hand), 0, 1 if easy else DEPTH)[1] if me.seat == view.mover else None
            return Decision(format_move(move)) if move else None
        if stick := _orders(view, me):
            return None if view.sticks.get(me.seat) == stick else Decision(stick)
        if me.seat in view.sticks:
            return None
        if easy:
            return Decision(dice.choice(STICKS))
        return Decision("up" if dice.chance(_plan(view, me), QUARTERS) else "down")


PLAYER = Strong()
