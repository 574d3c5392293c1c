"""What a host can ask of the players, one at a time: a sealed round, the buzzer, or turns."""

import re

from engines.core import Deadline, Illegal, Turn, TurnOptions
from engines.core.options import MINUTE
from engines.core.parts.buzzer import Buzz
from engines.core.text.refusals import NOT_YOUR_TURN
from engines.custom.model import (
    Length,
    Match,
    OpenBuzzer,
    OpenRound,
    OpenTurns,
    Race,
    Received,
    Reveal,
    Revealed,
    Revealing,
    Round,
    RoundClosed,
    Rules,
    Showing,
    Spoke,
    Stopped,
    Turns,
    Words,
)

BETWEEN = "Between rounds"


def require_none_open(match: Match) -> None:
    if match.call:
        raise Illegal(f"Round {match.call.number} is still open. Close it first, with `/custom close`.")


def require_something(words: Words, noun: str) -> None:
    if not (words.text or words.files):
        raise Illegal(f"The {noun} is empty.")


def _length(chosen: Length, usual: int | None) -> int | None:
    return None if chosen == "none" else chosen or usual


def open_call(match: Match, move: OpenRound | OpenBuzzer | OpenTurns, rules: Rules) -> None:
    require_none_open(match)
    require_something(move.words, "prompt")
    match.rounds += 1
    number, words, seats = match.rounds, move.words, list(match.named(move.seats))
    match.buzzer.disarm()
    if isinstance(move, OpenRound):
        seconds = _length(move.seconds, rules.paced(rules.round_time, live=5 * MINUTE))
        match.call = Round(
            number=number, words=words, seats=seats, seconds=seconds, showing=move.showing or rules.reveal
        )
    elif isinstance(move, OpenBuzzer):
        seconds = _length(move.seconds, rules.buzz_time)
        match.call = Race(number=number, words=words, seats=seats, seconds=seconds, answer_time=move.answer_time)
        match.buzzer.arm()
    else:
        order = seats if move.seats else sorted(seats, key=match.priority.index)
        limits = TurnOptions.model_validate(
            {"turn_time": _length(move.seconds, rules.turn_time), "reserve": _length(move.reserve, rules.reserve)}
        )
        match.call = Turns(number=number, words=words, seats=order, limits=limits, laps=move.laps)


def deadlines(match: Match) -> list[Deadline]:
    call = match.call
    if call is None:
        return [Deadline(phase=BETWEEN, kind="turn", seconds=None)]
    name = f"Round {call.number}"
    if isinstance(call, Turns):
        return [call.clock.deadline(f"{name}, turn {call.taken + 1}", call.mover, call.limits)]
    if isinstance(call, Race):
        return match.buzzer.deadlines(name, call.seats, call.seconds)
    seats = tuple(call.seats)
    return [Deadline(phase=name, kind="sealed", seconds=call.seconds, seats=seats, waiting=call.sealed.missing(seats))]


def submit(match: Match, seat: int, words: Words, turn: Turn[Rules]) -> None:
    call = match.call
    if call is None:
        raise Illegal("No round is open, so that did not count. The host opens the next one.")
    if seat not in call.seats:
        raise Illegal(f"You are not in Round {call.number}.")
    if isinstance(call, Race):
        raise Illegal("The buzzer is open: press **Buzz**, or send `buzz`.")
    require_something(words, "submission")
    if isinstance(call, Round):
        turn.tell(seat, Received(round=call.number, words=words, replaces=seat in call.sealed.entries))
        call.sealed.put(seat, words, turn.at)
    elif seat != call.mover:
        raise Illegal(NOT_YOUR_TURN)
    else:
        _end_turn(match, call, words, turn)


def buzz(match: Match, seat: int, move: Buzz, at: int) -> None:
    if isinstance(match.call, Race) and seat not in match.call.seats:
        raise Illegal(f"You are not in Round {match.call.number}.")
    match.buzzer.press(seat, move, at)


def time_up(match: Match, turn: Turn[Rules]) -> None:
    if isinstance(match.call, Turns):
        _end_turn(match, match.call, None, turn)
    else:
        close(match, turn)


def close(match: Match, turn: Turn[Rules]) -> None:
    call, match.call = match.call, None
    if call is None:
        raise Illegal("No round is open. `/custom console` opens one, or ends the match.")
    if isinstance(call, Round):
        _close_round(match, call, turn)
    elif isinstance(call, Turns) or (first := match.buzzer.close(match.priority, turn)) is None:
        turn.announce(Stopped(what=call.kind))
    elif call.answer_time:
        limits = TurnOptions.model_validate({"turn_time": call.answer_time})
        match.call = Turns(number=call.number, words=call.words.but(files=()), seats=[first], limits=limits, laps=1)


def withdraw(match: Match, seat: int, turn: Turn[Rules]) -> None:
    """Takes somebody who has resigned out of the open round, with whatever they had sent."""
    call = match.call
    if call is None or seat not in call.seats:
        return
    if isinstance(call, Turns):
        _skip_resigned(match, call)
        return
    call.seats.remove(seat)
    match.buzzer.stamps.pop(seat, None)
    if isinstance(call, Round):
        call.sealed.entries.pop(seat, None)
    if not call.seats:
        close(match, turn)


def _end_turn(match: Match, call: Turns, words: Words | None, turn: Turn[Rules]) -> None:
    turn.announce(Spoke(seat=call.mover, words=words))
    call.clock.spend(call.mover, turn.used, call.limits)
    call.taken += 1
    _skip_resigned(match, call)


def _skip_resigned(match: Match, call: Turns) -> None:
    turns = call.laps * len(call.seats)
    while call.taken < turns and call.mover in match.resigned:
        call.taken += 1
    if call.taken == turns:
        match.call = None


def _close_round(match: Match, call: Round, turn: Turn[Rules]) -> None:
    missing, entries = call.sealed.missing(call.seats), call.sealed.open()
    hidden = call.showing == "host"
    turn.announce(RoundClosed(round=call.number, received=len(entries), missing=missing, held=hidden and bool(entries)))
    if entries and call.showing != "all":
        match.held[call.number] = entries
    if entries and (turn.refereed or not hidden):
        _show(call.number, entries, call.showing, turn)


def reveal(match: Match, move: Reveal, turn: Turn[Rules]) -> None:
    if match.call and move.round == match.call.number:
        require_none_open(match)
    if not match.held:
        raise Illegal("No closed round has submissions left to reveal.")
    number = move.round or max(match.held)
    if number not in match.held:
        raise Illegal(f"Round {number} has nothing to reveal. Still sealed: {', '.join(map(str, match.held))}.")
    _show(number, match.held[number], "anonymous" if move.anonymous else "all", turn)
    if not move.anonymous:
        del match.held[number]


def _show(number: int, entries: dict[int, Words], showing: Showing, turn: Turn[Rules]) -> None:
    say = turn.tell_hosts if showing == "host" else turn.announce
    say(Revealing(round=number, showing=showing))
    named = showing != "anonymous"
    for place, seat in enumerate(entries if named else turn.dice("reveal", number).shuffled(entries), start=1):
        words = entries[seat] if named else _unnamed(entries[seat], place)
        say(Revealed(seat=seat if named else None, place=place, words=words))


def _unnamed(words: Words, place: int) -> Words:
    """A file's name may say whose it is, so only its ending is kept."""
    endings = (re.search(r"(\.\w{1,5})?\Z", file.name) for file in words.files)
    names = (f"entry-{place}-{number}{ending[0] if ending else ''}" for number, ending in enumerate(endings, start=1))
    return words.but(files=tuple(file.but(name=name) for file, name in zip(words.files, names, strict=True)))
