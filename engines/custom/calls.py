"""What a host can ask of the players, one at a time: a sealed round, the buzzer, or turns."""

import re

from engines.core import Deadline, Illegal, Turn, TurnOptions
from engines.core.options import MINUTE
from engines.core.parts.buzzer import Buzz
from engines.custom import answers, turns
from engines.custom.model import (
    Act,
    Acted,
    OpenBuzzer,
    Opening,
    OpenPrepared,
    OpenRound,
    OpenTurns,
    Received,
    Reveal,
    Revealed,
    Revealing,
    RoundClosed,
    Rules,
    Stopped,
    Withdrawn,
)
from engines.custom.plan import Length, Plan, Prepared, Seats, Showing, Words
from engines.custom.state import Match, Race, Round, Turns

MOST_REPLACED = 20
BETWEEN = "Between rounds"


def require_none_open(match: Match) -> None:
    if match.call:
        raise Illegal(f"Round {match.call.number} is still open. Close it first, with `/custom close`.")


def require_something(words: Words, noun: str) -> None:
    if not (words.text or words.files):
        raise Illegal(f"The {noun} is empty.")


def _length(chosen: Length, usual: int | None) -> int | None:
    return None if chosen == "none" else chosen or usual


def open_call(match: Match, move: Opening, rules: Rules) -> None:
    require_none_open(match)
    require_something(move.words, "prompt")
    match.rounds, match.follows = match.rounds + 1, False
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
        match.call.lasting, match.call.approval, match.call.running_out = move.lasting, move.approval, move.running_out


def _seats_for(match: Match, prepared: Prepared) -> Seats:
    order = [seat for seat in match.priority if seat in match.playing] if prepared.kind == "turns" else match.playing
    return tuple(
        seat for seat in order if prepared.who in ("everyone", "guests" if seat in match.guests else "players")
    )


def open_prepared(match: Match, plan: Plan, move: OpenPrepared, rules: Rules) -> None:
    require_none_open(match)
    place = match.next_round if move.place is None else move.place
    if place >= len(plan.schedule):
        raise Illegal(f"There is no prepared round {place + 1}. **Prepare rounds** in `/custom console` adds one.")
    each = plan.schedule[place]
    words, seats = Words(text=each.prompt, files=each.files), move.seats or _seats_for(match, each)
    if not seats:
        raise Illegal(f"Prepared round {place + 1} is for guests, and there is none. `/custom next` opens another.")
    opening: Opening = OpenRound(words=words, seats=seats, seconds=each.seconds, showing=each.showing)
    if each.kind == "turns":
        opening = OpenTurns(words=words, seats=seats, seconds=each.seconds, reserve=each.reserve, laps=each.times)
        opening = opening.but(lasting=True, approval=each.approval, running_out=each.running_out)
    open_call(match, opening, rules)
    assert match.call is not None
    match.call.fields, match.next_round, match.follows = each.fields, place + 1, each.follows
    if isinstance(match.call, Round):
        match.call.locked = each.locked


def follow(match: Match, plan: Plan, rules: Rules) -> None:
    """Opens the next prepared round, if the last has closed and asks for that."""
    if match.follows and not (match.call or match.outcome):
        match.follows = False
        if any(_seats_for(match, each) for each in plan.schedule[match.next_round :][:1]):
            open_prepared(match, plan, OpenPrepared(), rules)


def deadlines(match: Match) -> list[Deadline]:
    call = match.call
    if call is None:
        return [Deadline(phase=BETWEEN, kind="turn", seconds=None)]
    name = f"Round {call.number}"
    if isinstance(call, Turns):
        return [turns.deadline(match, call)]
    if isinstance(call, Race):
        return match.buzzer.deadlines(name, call.seats, call.seconds)
    seats = tuple(call.seats)
    return [Deadline(phase=name, kind="sealed", seconds=call.seconds, seats=seats, waiting=call.sealed.missing(seats))]


def _own_call(match: Match, seat: int) -> Round | Turns:
    call = match.call
    if call is None:
        raise Illegal("No round is open, so that did not count. The host opens the next one.")
    if seat not in call.seats:
        raise Illegal(f"You are not in Round {call.number}.")
    if isinstance(call, Race):
        raise Illegal("The buzzer is open: press **Buzz**, or send `buzz`.")
    if isinstance(call, Round) and call.locked and seat in call.sealed.entries:
        raise Illegal(f"An answer to Round {call.number} cannot be changed.")
    return call


def submit(match: Match, seat: int, words: Words, turn: Turn[Rules]) -> None:
    call = _own_call(match, seat)
    if call.fields:
        answers.require_fitting(call.fields, words)
    else:
        require_something(words, "submission")
    if isinstance(call, Turns):
        turns.play(match, call, seat, words, turn)
        return
    turn.tell(seat, Received(round=call.number, words=words, replaces=seat in call.sealed.entries, locked=call.locked))
    _set_aside(call, seat)
    call.sealed.put(seat, words, turn.at)


def _set_aside(call: Round, seat: int) -> None:
    if earlier := call.sealed.entries.pop(seat, None):
        call.replaced[seat] = [*call.replaced.get(seat, []), earlier][-MOST_REPLACED:]


def take_back(match: Match, seat: int, turn: Turn[Rules], *, restore: bool) -> None:
    """Withdraws a seat's answer, or goes back to the one before it."""
    call = _own_call(match, seat)
    if not isinstance(call, Round) or not (call.replaced.get(seat) if restore else call.sealed.get(seat)):
        raise Illegal("You have no earlier answer to bring back." if restore else "You have no answer to withdraw.")
    if restore:
        words = call.replaced[seat].pop()
        call.sealed.put(seat, words, turn.at)
        turn.tell(seat, Received(round=call.number, words=words, replaces=False))
    else:
        # Its stamp keeps a slower, earlier answer from counting after all.
        call.sealed.put(seat, call.sealed.entries[seat], turn.at)
        _set_aside(call, seat)
        turn.tell(seat, Withdrawn(round=call.number))


def act(match: Match, plan: Plan, seat: int, move: Act, turn: Turn[Rules]) -> None:
    taken = match.acted.setdefault(seat, [])
    if not any(action.name == move.name and taken.count(move.name) < action.uses for action in plan.actions):
        raise Illegal(f"You have no `{move.name}` left.")
    taken.append(move.name)
    turn.tell(seat, acted := Acted(seat=seat, name=move.name, words=move.words))
    if turn.refereed:
        turn.tell_hosts(acted)


def buzz(match: Match, seat: int, move: Buzz, at: int) -> None:
    if isinstance(match.call, Race) and seat not in match.call.seats:
        raise Illegal(f"You are not in Round {match.call.number}.")
    match.buzzer.press(seat, move, at)


def time_up(match: Match, turn: Turn[Rules]) -> None:
    if isinstance(match.call, Turns):
        turns.time_up(match, match.call, turn)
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
        turns.skip_resigned(match, call)
        return
    call.seats.remove(seat)
    match.buzzer.stamps.pop(seat, None)
    if isinstance(call, Round):
        call.sealed.entries.pop(seat, None)
    if not call.seats:
        close(match, turn)


def _close_round(match: Match, call: Round, turn: Turn[Rules]) -> None:
    missing, received = call.sealed.missing(call.seats), len(call.sealed.entries)
    if default := answers.default(call.fields):
        for seat in missing:
            call.sealed.entries[seat] = default
            turn.tell(seat, Received(round=call.number, words=default, replaces=False, by_default=True))
    entries, hidden = call.sealed.open(), call.showing == "host"
    held = hidden and bool(entries)
    turn.announce(RoundClosed(round=call.number, received=received, missing=missing, held=held, fields=call.fields))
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
