"""The course of a match: sticks, throws, moves, and the end."""

from typing import Literal

from engines.core import Illegal, Turn
from engines.core.text.refusals import ALREADY_RESIGNED, NOT_YOUR_TURN
from engines.tactical_yutnori import moves
from engines.tactical_yutnori.model import (
    BY_UPS,
    STICKS,
    BackDoLost,
    Ended,
    Ending,
    Match,
    Move,
    Moved,
    MovePiece,
    PartnerHome,
    Resigned,
    Rules,
    Runner,
    Stick,
    StickChosen,
    Thrown,
)


def choosing(match: Match) -> tuple[int, ...]:
    """Those who choose a stick, whether or not they still take turns."""
    return tuple(runner.seat for runner in match.runners if not runner.resigned)


def choose_stick(match: Match, seat: int, stick: Stick, turn: Turn[Rules]) -> None:
    if match.stage != "sticks":
        raise Illegal("No sticks are being chosen just now: a piece is to be moved first.")
    match.sticks.put(seat, stick, turn.at)
    turn.tell(seat, StickChosen(number=match.throws + 1, stick=stick))


def throw_sticks(match: Match, turn: Turn[Rules]) -> None:
    match.throws += 1
    chosen, seats = match.sticks.open(), [runner.seat for runner in match.runners]
    sticks = {seat: chosen.get(seat) or turn.dice("stick", match.throws, seat).choice(STICKS) for seat in seats}
    throw = BY_UPS[sum(stick == "up" for stick in sticks.values())]
    again = throw in ("yut", "mo") and not match.for_capture and _throws_remain(match)
    match.hand.append(throw)
    match.for_capture = False
    match.last_throw = Thrown(
        number=match.throws,
        seat=match.mover.seat,
        sticks=sticks,
        by_dice=tuple(seat for seat in seats if seat not in chosen),
        throw=throw,
        spaces=match.rules.spaces(throw),
        again=again,
    )
    turn.announce(match.last_throw)
    if not again:
        _spend(match, turn)


def choose_move(match: Match, seat: int, said: MovePiece, turn: Turn[Rules]) -> None:
    if match.stage != "move":
        raise Illegal("The sticks come first: send `up` or `down`.")
    if seat != match.mover.seat:
        raise Illegal(NOT_YOUR_TURN)
    move = moves.meant(match, said)
    match.clock.spend(seat, turn.used, match.rules)
    _play(match, move, "mover", turn)


def miss_move(match: Match, turn: Turn[Rules]) -> None:
    match.clock.spend(match.mover.seat, turn.used, match.rules)
    _play(match, turn.dice("move", match.moves).choice(moves.legal_moves(match)), "dice", turn)


def resign(match: Match, seat: int, turn: Turn[Rules]) -> None:
    runner = match.runner(seat)
    if runner.resigned:
        raise Illegal(ALREADY_RESIGNED)
    match.change(seat, resigned=True)
    match.sticks.entries.pop(seat, None)
    turn.announce(Resigned(seat=seat, candidate=runner.candidate))
    if runner.candidate:
        _end(match, _rival(match, runner), "resignation", turn)
    elif match.stage == "move" and seat == match.mover.seat:
        miss_move(match, turn)


def _spend(match: Match, turn: Turn[Rules]) -> None:
    """A throw that can be used must be. The mover is asked only when there is a choice."""
    legal = moves.legal_moves(match)
    if not legal:
        _next_turn(match, turn)
    elif len(legal) == 1:
        _play(match, legal[0], "force", turn)
    elif match.mover.resigned:
        _play(match, turn.dice("move", match.moves).choice(legal), "dice", turn)
    else:
        match.stage = "move"


def _play(match: Match, move: Move, chosen_by: Literal["mover", "dice", "force"], turn: Turn[Rules]) -> None:
    moves.make(match, move)
    match.moves += 1
    mover, again = match.mover, bool(move.captures) and _throws_remain(match)
    match.last_move = Moved(seat=mover.seat, move=move, chosen_by=chosen_by, again=again)
    turn.announce(match.last_move)
    if mover.finished and mover.candidate:
        _end(match, mover, "home", turn)
    elif again:
        match.stage, match.for_capture = "sticks", True
    else:
        _spend(match, turn)


def _next_turn(match: Match, turn: Turn[Rules]) -> None:
    mover = match.mover
    if mover.finished:
        turn.announce(PartnerHome(seat=mover.seat))
    elif match.hand:
        turn.announce(BackDoLost(seat=mover.seat))
    match.hand, match.rules = [], turn.options
    if not _throws_remain(match):
        _judge(match, turn)
        return
    match.stage, match.up = "sticks", (match.up + 1) % len(match.runners)
    if match.mover.finished:
        # Only a partner can be finished, and a candidate always follows one.
        match.up = (match.up + 1) % len(match.runners)


def _throws_remain(match: Match) -> bool:
    return match.throws < match.rules.max_throws


def _judge(match: Match, turn: Turn[Rules]) -> None:
    first, second = (runner for runner in match.runners if runner.candidate)
    lead = second.spaces_left(match.rules) - first.spaces_left(match.rules)
    _end(match, first if lead >= 0 else second, "spaces" if lead else "priority", turn)


def _rival(match: Match, candidate: Runner) -> Runner:
    return next(runner for runner in match.runners if runner.candidate and runner.seat != candidate.seat)


def _end(match: Match, winner: Runner, by: Ending, turn: Turn[Rules]) -> None:
    match.stage, match.hand = "over", []
    match.sticks.open()
    match.result = Ended(
        winner=winner.seat,
        loser=_rival(match, winner).seat,
        by=by,
        throws=match.throws,
        runners=tuple(match.runners),
        rules=match.rules,
        last_move=match.last_move,
    )
    turn.announce(match.result)
