"""Turns: the clock and its reserve, moves that wait for the host, and running out of time."""

from engines.core import Deadline, Illegal, Turn, TurnOptions
from engines.core.text.refusals import NOT_YOUR_TURN
from engines.custom import answers
from engines.custom.model import Judge, Judged, Referred, Rules, Spoke
from engines.custom.plan import Words
from engines.custom.state import Match, Turns


def _limits(call: Turns) -> TurnOptions:
    """The limits, less what this turn has taken before a move was sent back."""
    whole = call.limits.turn_time
    return call.limits.but(turn_time=max(0.001, whole - call.used)) if whole and call.used else call.limits


def deadline(match: Match, call: Turns) -> Deadline:
    phase = f"Round {call.number}, turn {call.taken + 1}" + f", try {call.tries + 1}" * bool(call.tries)
    if call.pending:
        return Deadline(phase=f"{phase}: with the host", kind="turn", seconds=None)
    return match.reserves(call).deadline(phase, call.mover, _limits(call))


def _stop_clock(match: Match, call: Turns, turn: Turn[Rules]) -> None:
    match.reserves(call).spend(call.mover, turn.used, _limits(call))
    call.used += turn.used


def play(match: Match, call: Turns, seat: int, words: Words, turn: Turn[Rules]) -> None:
    if seat != call.mover:
        raise Illegal(NOT_YOUR_TURN)
    if call.pending:
        raise Illegal("Your move is with the host, and cannot be changed.")
    _stop_clock(match, call, turn)
    turn.announce(Spoke(seat=seat, words=words, waits=call.approval))
    if not call.approval:
        _next(match, call)
        return
    call.pending = words
    if turn.refereed:
        turn.tell_hosts(Referred(seat=seat, words=words))


def judge(match: Match, move: Judge, turn: Turn[Rules]) -> None:
    """A picture that comes with the verdict is the board from then on."""
    call = match.call
    if not isinstance(call, Turns) or call.pending is None:
        raise Illegal("No move is waiting for approval.")
    seat, call.pending = call.mover, None
    call.words = call.words.but(files=move.words.files or call.words.files)
    if move.approved:
        _next(match, call)
    else:
        call.tries += 1
    # The next prompt has the picture, if there is one to come.
    turn.announce(
        Judged(seat=seat, approved=move.approved, words=move.words.but(files=()) if match.call else move.words)
    )


def time_up(match: Match, call: Turns, turn: Turn[Rules]) -> None:
    if call.pending:
        judge(match, Judge(approved=True, words=Words(text="")), turn)
        return
    _stop_clock(match, call, turn)
    words = answers.default(call.fields) if call.running_out == "default" else None
    turn.announce(Spoke(seat=call.mover, words=words, by_default=bool(words), lost=call.running_out == "lose"))
    if call.running_out == "lose":
        match.resigned.append(call.mover)
        match.timed_out += (call.mover,)
    _next(match, call)


def _next(match: Match, call: Turns) -> None:
    turns = call.laps * len(call.seats)
    call.taken, call.tries, call.used, call.pending = call.taken + 1, 0, 0, None
    while call.taken < turns and call.mover in match.resigned:
        call.taken += 1
    if call.taken == turns:
        match.call = None


def skip_resigned(match: Match, call: Turns) -> None:
    if call.mover in match.resigned:
        _next(match, call)
