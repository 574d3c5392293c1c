"""After a buzz: naming the horses from last to first, and stop or steal."""

from engines.core import Illegal, Turn
from engines.core.errors import Late
from engines.core.parts.buzzer import Buzz
from engines.core.text.english import ordinal
from engines.endless_horse_race.model import SEATS, Attempt, Match, Missed, NameHorse, Placed, Rules, Stolen
from engines.endless_horse_race.rounds import current_race, end_round


def current_attempt(state: Match) -> Attempt:
    attempt = current_race(state).attempt
    assert attempt is not None
    return attempt


def buzz(state: Match, seat: int, action: Buzz, turn: Turn[Rules]) -> None:
    state.buzzer.press(seat, action, turn.at)
    if (race := current_race(state)).buzzed_after is None:
        race.buzzed_after = turn.used


def close_buzzer(state: Match, turn: Turn[Rules]) -> None:
    seat = state.buzzer.close(state.priority, turn)
    if seat is None:
        end_round(state, "no buzz", SEATS, 1, turn)
    else:
        state.stage, current_race(state).attempt = "naming", Attempt(seat=seat)


def name_horse(state: Match, seat: int, answer: NameHorse, turn: Turn[Rules]) -> None:
    race, attempt, horse = current_race(state), current_attempt(state), answer.horse
    order, place = race.puzzle.order, race.place
    if answer.round not in (None, state.round):
        raise Late(f"That horse ran in round {answer.round}, so it did not count. This is round {state.round}.")
    if seat != attempt.seat:
        raise Illegal("Your opponent is naming the horses. You get your chance if they miss.")
    again = f"That costs nothing: name another for {ordinal(place)} place."
    if not 1 <= horse <= len(order):
        raise Illegal(f"There is no horse `{horse}`: they run from 1 to {len(order)}. {again}")
    # A placed horse's button is disabled, so a press of it is a double tap that beat the edit, and no answer.
    if horse in attempt.placed and (answer.round is not None or not state.rules.repeats_miss):
        raise Illegal(f"Horse {horse} is already placed {ordinal(len(order) - attempt.placed.index(horse))}. {again}")
    if horse in attempt.tried and not state.rules.repeats_miss:
        raise Illegal(f"Horse {horse} has already been tried. {again}")
    if horse != order[place - 1]:
        attempt.time_outs = 0
        if horse not in attempt.placed + attempt.tried:
            attempt.tried += (horse,)
        _hand_over(state, Missed(seat=seat, place=place, horse=horse, name=race.puzzle.names[horse - 1]), turn)
        return
    attempt.placed, attempt.tried, attempt.time_outs = (*attempt.placed, horse), (), 0
    turn.announce(
        Placed(round=state.round, seat=seat, steals=attempt.steals, names=race.puzzle.names, placed=attempt.placed)
    )
    if place == 1:
        end_round(state, "solved", (seat,), attempt.worth, turn)


def time_out(state: Match, turn: Turn[Rules]) -> None:
    attempt = current_attempt(state)
    attempt.time_outs += 1
    _hand_over(state, Missed(seat=attempt.seat, place=current_race(state).place), turn)


def _hand_over(state: Match, miss: Missed, turn: Turn[Rules]) -> None:
    state.stage, current_attempt(state).seat = "choosing", 1 - miss.seat
    turn.announce(miss)


def choose(state: Match, seat: int, turn: Turn[Rules], *, steal: bool) -> None:
    attempt = current_attempt(state)
    if seat != attempt.seat:
        raise Illegal("You missed, so the choice to stop or steal is your opponent's.")
    if not steal:
        end_round(state, "stopped", (seat,), 1, turn)
        return
    if not attempt.may_steal:
        raise Illegal("After two time-outs in a row on one place, the only choice is `stop`.")
    state.stage, attempt.steals = "naming", attempt.steals + 1
    turn.announce(Stolen(seat=seat, place=current_race(state).place))


def stop_by_default(state: Match, turn: Turn[Rules]) -> None:
    end_round(state, "stopped by default", (current_attempt(state).seat,), 1, turn)
