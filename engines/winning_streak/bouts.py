"""From the drawing of the order to the result."""

from engines.core import Illegal, Outcome, Turn
from engines.core.options import MINUTE
from engines.core.text.refusals import ALREADY_RESIGNED
from engines.winning_streak.model import (
    Ended,
    Match,
    Resigned,
    Rules,
    Run,
    RunFinished,
    ThrowsShown,
    ThrowTaken,
    Tied,
)
from engines.winning_streak.throws import BEATS, THROWS, Throw


def draw_order(match: Match, turn: Turn[Rules]) -> None:
    match.stage, match.rules, match.runs = "talk", turn.options, []
    for place, candidate in enumerate(match.candidates):
        dice = turn.dice("order", match.replay, 0 if match.rules.shared_order else place)
        match.runs.append(Run(candidate=candidate, order=tuple(dice.shuffled(match.opponents))))


def open_throw(match: Match, turn: Turn[Rules]) -> None:
    """Both throw at once, each with the time for a throw and their own reserve."""
    seconds = turn.options.paced(turn.options.turn_time, live=MINUTE)
    match.stage, match.rules = "throw", turn.options.but(turn_time=seconds)
    assert match.bout is not None
    seats = (seat for seat in (match.bout.candidate, match.bout.opponent) if seat not in match.resigned)
    match.allowed = {seat: seconds + match.clock.reserve(seat, match.rules) for seat in seats}
    match.limits = sorted(set(match.allowed.values()))


def take_throw(match: Match, seat: int, throw: Throw, turn: Turn[Rules]) -> None:
    bout = match.bout
    if seat in match.resigned:
        raise Illegal("You have resigned, so the dice throw for you.")
    if bout is None:
        raise Illegal("This is the time to talk. Nobody throws until the first bout.")
    if seat not in (bout.candidate, bout.opponent):
        raise Illegal("You are not in this bout. Dealer will call you when it is your turn.")
    if seat not in match.allowed:
        raise Illegal("Your time for this throw has run out.")
    if match.throws.get(seat) is None:
        match.clock.spend(seat, turn.used, match.rules)
    match.throws.put(seat, throw, turn.at)
    turn.tell(seat, ThrowTaken(throw=throw, against=bout.opponent if seat == bout.candidate else bout.candidate))


def lapse(match: Match) -> None:
    """The time of the seat with the smaller reserve is up, while the other's runs on."""
    for seat, seconds in list(match.allowed.items()):
        if seconds == match.limits[0]:
            if match.throws.get(seat) is None:
                match.clock.spend(seat, seconds, match.rules)
            del match.allowed[seat]


def show_throws(match: Match, turn: Turn[Rules]) -> None:
    bout = match.bout
    assert bout is not None
    for seat in match.throws.missing(match.allowed):
        match.clock.spend(seat, turn.used, match.rules)
    seats, moment = (bout.candidate, bout.opponent), (match.replay, bout.number, bout.draws)
    sent = {seat: throw for seat, throw in match.throws.open().items() if seat not in match.resigned}
    mine, theirs = (sent.get(seat) or turn.dice("throw", *moment, seat).choice(THROWS) for seat in seats)
    won: bool | None = None
    if mine != theirs:
        won = BEATS[mine] == theirs
    elif bout.draws + 1 >= match.rules.max_draws:
        won = turn.dice("verdict", *moment).chance(1, 2)
    place = match.candidates.index(bout.candidate)
    if won is not None:
        match.runs[place] = match.runs[place].but(wins=(*match.runs[place].wins, won))
    match.draws = bout.draws + 1 if won is None else 0
    by_dice = tuple(seat for seat in seats if seat not in sent)
    turn.announce(ThrowsShown(bout=bout, throws=(mine, theirs), by_dice=by_dice, won=won, run=match.runs[place]))
    if match.bout is None:
        _compare(match, turn)
        return
    if match.bout.candidate != bout.candidate:
        turn.announce(RunFinished(runs=tuple(match.runs)))
    open_throw(match, turn)


def _compare(match: Match, turn: Turn[Rules]) -> None:
    """The longest streak, then the next longest and so on; then a replay; then priority."""
    first, second = match.runs
    if first.streaks != second.streaks:
        reason = "the longest streak wins"
        if first.streaks[:1] == second.streaks[:1]:
            reason = "the longest streaks were level, so the next longest decided"
        _end(match, max(match.runs, key=lambda run: run.streaks).candidate, reason, turn)
    elif match.replay >= match.rules.replays:
        _end(match, first.candidate, "every streak was level, so priority decided", turn)
    else:
        turn.announce(Tied(runs=tuple(match.runs)))
        match.replay, match.allowed = match.replay + 1, {}
        draw_order(match, turn)


def resign(match: Match, seat: int, turn: Turn[Rules]) -> None:
    if seat in match.resigned:
        raise Illegal(ALREADY_RESIGNED)
    match.resigned.append(seat)
    match.allowed.pop(seat, None)
    turn.announce(Resigned(seat=seat))
    if seat in match.candidates:
        _end(match, _other(match, seat), "the other candidate resigned", turn)


def _other(match: Match, candidate: int) -> int:
    return match.candidates[1 - match.candidates.index(candidate)]


def _end(match: Match, winner: int, reason: str, turn: Turn[Rules]) -> None:
    winners, losers = (winner,), (_other(match, winner),)
    match.stage, match.allowed = "over", {}
    match.outcome = Outcome(ranking=(winners, losers), winners=winners, losers=losers, reason=reason)
    turn.announce(Ended(runs=tuple(match.runs), outcome=match.outcome))
