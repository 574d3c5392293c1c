"""One go at the target: taps, answers, Double Chance and Peek."""

from engines.core import Illegal, Turn, Unreadable
from engines.core.errors import Late
from engines.core.parts.items import ItemMove
from engines.core.text.refusals import NOT_YOUR_TURN
from engines.same_number_hunt import rounds
from engines.same_number_hunt.model import (
    DOUBLE_CHANCE,
    PEEK,
    PRIORITY,
    Answered,
    Attempt,
    Match,
    Peeked,
    Reveal,
    Rules,
    Tap,
    TimedOut,
)
from engines.same_number_hunt.tiles import ROOT, value


def own_attempt(match: Match, seat: int) -> Attempt:
    if match.attempt and match.attempt.seat == seat:
        return match.attempt
    if match.stage == "buzz":
        raise Illegal("Buzz first, and answer once Dealer says that it is your turn.")
    raise Illegal(NOT_YOUR_TURN if match.attempt else "There is no target to answer just now.")


def tap(match: Match, seat: int, action: Tap, turn: Turn[Rules]) -> None:
    """Taps count in the order of their stamps, whatever order they are handled in."""
    if action.attempt is not None and (action.attempt != match.attempts or match.attempt is None):
        raise Late("That grid was for a turn that is over, so the tap did not count.")
    attempt = own_attempt(match, seat)
    if action.letter is None:
        attempt.cleared = max(attempt.cleared, turn.at)
        attempt.taps = {letter: at for letter, at in attempt.taps.items() if at > turn.at}
    elif attempt.peeking:
        peek(match, seat, action.letter, turn)
    elif action.letter in attempt.taps:
        raise Unreadable(f"You have already given {action.letter}. So far: {' '.join(attempt.letters)}.")
    elif turn.at >= attempt.cleared:
        attempt.taps[action.letter] = turn.at
        if len(attempt.taps) == attempt.length:
            answer(match, seat, attempt.letters, turn)


def answer(match: Match, seat: int, letters: str, turn: Turn[Rules]) -> None:
    attempt = own_attempt(match, seat)
    if len(letters) != attempt.length:
        needed = "Double Chance needs five" if attempt.length == 5 else "an answer needs three"
        hint = " Use Double Chance first." if len(letters) == 5 and match.items.holds(seat, DOUBLE_CHANCE) else ""
        raise Unreadable(f"`{letters}` has {len(letters)} letters, and {needed}.{hint}")
    assert match.target is not None
    backs = tuple(match.backs[letter] for letter in letters)
    right = value(backs) == match.target
    points = 0 if not right else 2 if attempt.length == 5 or ROOT in backs else 1
    match.scores[seat] += points
    _charge_clock(match, attempt, turn)
    match.stage, match.attempt, match.reveal = "reveal", None, Reveal(seat=seat, letters=letters, right=right)
    scores = tuple(match.scores)
    turn.announce(Answered(seat=seat, letters=letters, backs=backs, target=match.target, points=points, scores=scores))


def time_out(match: Match, turn: Turn[Rules]) -> None:
    """The buzzer's time-out is a wrong answer. Running out of a limit that the host set loses."""
    attempt = match.attempt
    assert attempt is not None
    if not attempt.buzzed and (match.rules.turn_time or match.rules.reserve):
        rounds.finish(match, 1 - attempt.seat, "the opponent ran out of time", turn)
    else:
        turn.announce(TimedOut(seat=attempt.seat))
        rounds.pass_on(match, attempt.seat, turn)


def use_item(match: Match, seat: int, move: ItemMove, turn: Turn[Rules]) -> None:
    match.items.require(seat, move.item)
    if move.item not in (DOUBLE_CHANCE, PEEK):
        when = "a round's target is shown" if move.item == PRIORITY else "the game starts"
        raise Illegal(f"{move.item} can be used only before {when}.")
    if not move.use:
        raise Illegal(f"You keep {move.item} until you use it, so there is nothing to choose.")
    attempt = own_attempt(match, seat)
    if attempt.peeking if move.item == PEEK else attempt.length == 5:
        raise Illegal(f"You are already using {move.item}.")
    match.items.spend(seat, move.item, turn)
    if move.item == PEEK:
        attempt.peeking = True
    else:
        attempt.length = 5
    _restart(match, attempt, turn)


def peek(match: Match, seat: int, letter: str, turn: Turn[Rules]) -> None:
    attempt = own_attempt(match, seat)
    if not attempt.peeking:
        match.items.spend(seat, PEEK, turn)
    attempt.peeking = False
    match.peeked[seat] += letter
    turn.tell(seat, Peeked(letter=letter, back=match.backs[letter]))
    _restart(match, attempt, turn)


def _restart(match: Match, attempt: Attempt, turn: Turn[Rules]) -> None:
    _charge_clock(match, attempt, turn)
    attempt.restarts += 1
    attempt.taps = {}


def _charge_clock(match: Match, attempt: Attempt, turn: Turn[Rules]) -> None:
    if not attempt.buzzed:
        match.clock.spend(attempt.seat, turn.used, match.rules)
