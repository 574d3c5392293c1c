"""From the passwords to the end: whose turn it is, guesses, and who wins."""

from engines.core import Illegal, Turn
from engines.core.parts.items import ItemMove
from engines.core.ranking import duel
from engines.core.text.refusals import NOT_YOUR_TURN
from engines.truth_detector.judge import PASSWORDS
from engines.truth_detector.model import (
    DOUBLE_TURN,
    EXEMPTION,
    SEATS,
    STARTING_PLAYER,
    Ended,
    Entry,
    Guessed,
    Match,
    Miss,
    PasswordSet,
    Rules,
)
from engines.truth_detector.notebook import narrowed


def set_password(match: Match, seat: int, password: str, turn: Turn[Rules]) -> None:
    if match.stage != "passwords":
        raise Illegal("The items come first." if match.stage == "items" else "The passwords are locked.")
    match.passwords.put(seat, password, turn.at)
    turn.tell(seat, PasswordSet(password=password))


def lock_passwords(match: Match, turn: Turn[Rules]) -> None:
    for seat in match.passwords.missing(SEATS):
        match.passwords.entries[seat] = password = f"{turn.dice('password', seat).below(PASSWORDS):04}"
        turn.tell(seat, PasswordSet(password=password, by_dice=True))
    if match.items.offer(STARTING_PLAYER):
        match.stage = "start"
    else:
        begin(match, None, turn)


def begin(match: Match, starter: int | None, turn: Turn[Rules]) -> None:
    match.mover = match.priority[0] if starter is None else starter
    _next_turn(match, turn)


def require_turn(match: Match, seat: int) -> None:
    if match.stage == "turn" and match.mover == seat:
        return
    if match.exchange:
        raise Illegal(
            "A question is still open." + " Answer it first." * (match.stage == "answer" and seat != match.mover)
        )
    raise Illegal(NOT_YOUR_TURN if match.turn else "The first turn has not begun.")


def guess(match: Match, seat: int, password: str, turn: Turn[Rules]) -> None:
    require_turn(match, seat)
    match.clock.spend(seat, turn.used, match.rules)
    right = password == match.passwords.get(1 - seat)
    turn.announce(Guessed(seat=seat, password=password, right=right))
    if right:
        finish(match, seat, "the password was guessed", turn)
    else:
        end_turn(match, Miss(turn=match.turn, asker=seat, guess=password), turn)


def use_item(match: Match, seat: int, move: ItemMove, turn: Turn[Rules]) -> None:
    match.items.require(seat, move.item)
    if move.item != DOUBLE_TURN:
        when = "when you have just told the truth" if move.item == EXEMPTION else "before the first turn"
        raise Illegal(f"{move.item} can be used only when Dealer offers it, {when}.")
    if not move.use:
        raise Illegal(f"You keep {DOUBLE_TURN} until you use it, so there is nothing to choose.")
    require_turn(match, seat)
    match.items.spend(seat, DOUBLE_TURN, turn)
    match.extra_turns += 1


def end_turn(match: Match, entry: Entry, turn: Turn[Rules]) -> None:
    other = 1 - match.mover
    match.log.append(entry)
    match.possible[other] = f"{narrowed(int(match.possible[other], 16), entry):x}"
    _hand_over(match, turn)


def time_out(match: Match, turn: Turn[Rules]) -> None:
    """Running out of a limit loses. A turn with no limit can be closed only by a host, and is just missed."""
    if match.rules.turn_time or match.rules.reserve:
        finish(match, 1 - match.mover, "the opponent ran out of time", turn)
    else:
        _hand_over(match, turn)


def _hand_over(match: Match, turn: Turn[Rules]) -> None:
    if match.extra_turns:
        match.extra_turns -= 1
    else:
        match.mover = 1 - match.mover
    _next_turn(match, turn)


def _next_turn(match: Match, turn: Turn[Rules]) -> None:
    match.rules, match.refereed = turn.options, turn.refereed
    if match.turn >= match.rules.max_turns:
        closer = min(match.priority, key=lambda seat: still_possible(match, 1 - seat))
        level = still_possible(match, 0) == still_possible(match, 1)
        finish(
            match, closer, f"{'higher priority' if level else 'fewer passwords left to try'} at the turn limit", turn
        )
    else:
        match.stage, match.turn, match.tries, match.draft, match.exchange = "turn", match.turn + 1, 0, None, None


def still_possible(match: Match, seat: int) -> int:
    return int(match.possible[seat], 16).bit_count()


def finish(match: Match, winner: int, reason: str, turn: Turn[Rules]) -> None:
    loser = 1 - winner
    match.stage, match.draft, match.exchange = "over", None, None
    match.outcome = duel(winner, loser, reason).but(items_left=match.items.left())
    absent = tuple(map(tuple, match.absent))
    turn.announce(Ended(outcome=match.outcome, passwords=dict(match.passwords.entries), absent=absent))
