"""From the showing to the end: targets, whose go it is, and who wins."""

from engines.core import Illegal, Turn
from engines.core.ranking import duel
from engines.core.text.english import plural
from engines.same_number_hunt.model import PRIORITY, SEATS, Attempt, BacksShown, Ended, Match, Replaced, Rules
from engines.same_number_hunt.tiles import targets


def get_ready(match: Match, seat: int, turn: Turn[Rules]) -> None:
    if match.stage != "ready":
        raise Illegal("The items come first." if match.stage == "items" else "The tiles have already been shown.")
    match.ready = sorted({*match.ready, seat})
    if len(match.ready) == len(SEATS):
        show_backs(match, turn)


def show_backs(match: Match, turn: Turn[Rules]) -> None:
    match.rules, match.stage = turn.options, "showing"
    turn.announce(BacksShown(backs=dict(match.backs)))


def next_round(match: Match, turn: Turn[Rules]) -> None:
    match.rules = turn.options
    if max(match.scores) >= match.rules.points:
        finish(match, leader(match), f"first to {plural(match.rules.points, 'point')}", turn)
        return
    match.round, match.target, match.wrong = match.round + 1, None, 0
    match.buzzer.disarm()
    if match.items.offer(PRIORITY):
        match.stage = "priority"
    else:
        show_target(match, None, turn)


def show_target(match: Match, first: int | None, turn: Turn[Rules]) -> None:
    """No target repeats until all have been used. `first` has used Priority."""
    every = targets(root=match.variant == "season4")
    cycle, place = divmod(match.round - 1, len(every))
    match.target = turn.dice("targets", cycle).shuffled(every)[place]
    if first is None:
        match.stage = "buzz"
        match.buzzer.arm()
    else:
        begin_attempt(match, first, buzzed=False)


def close_buzzer(match: Match, turn: Turn[Rules]) -> None:
    winner = match.buzzer.close(match.priority, turn)
    if winner is None:
        replace_target(match, turn)
    else:
        begin_attempt(match, winner, buzzed=True)


def begin_attempt(match: Match, seat: int, *, buzzed: bool) -> None:
    match.stage, match.attempt = "answer", Attempt(seat=seat, buzzed=buzzed)
    match.attempts += 1


def hide_tiles(match: Match, turn: Turn[Rules]) -> None:
    reveal, match.reveal = match.reveal, None
    assert reveal is not None
    if reveal.right:
        match.replacements = 0
        next_round(match, turn)
    else:
        pass_on(match, reveal.seat, turn)


def pass_on(match: Match, seat: int, turn: Turn[Rules]) -> None:
    """After this seat's wrong answer or time-out."""
    match.attempt = None
    match.wrong += 1
    if match.wrong >= match.rules.max_wrong:
        replace_target(match, turn)
    else:
        begin_attempt(match, 1 - seat, buzzed=False)


def replace_target(match: Match, turn: Turn[Rules]) -> None:
    assert match.target is not None
    match.replacements += 1
    left = max(0, match.rules.max_replacements - match.replacements)
    turn.announce(Replaced(target=match.target, wrong=match.wrong, left=left))
    if left:
        next_round(match, turn)
    else:
        ahead = "higher priority at level scores" if len(set(match.scores)) == 1 else "ahead"
        finish(match, leader(match), f"{ahead} when too many targets in a row went unsolved", turn)


def leader(match: Match) -> int:
    return max(match.priority, key=match.scores.__getitem__)


def finish(match: Match, winner: int, reason: str, turn: Turn[Rules]) -> None:
    loser = 1 - winner
    match.stage, match.target, match.attempt, match.reveal = "over", None, None, None
    match.outcome = duel(winner, loser, reason).but(items_left=match.items.left())
    turn.announce(Ended(outcome=match.outcome, scores=tuple(match.scores)))
