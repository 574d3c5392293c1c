"""A player that solves from the posted clues, and takes as long over it as a person would.

It buzzes only when one order is left. If a fake could be any of several clues, it waits for the fakes to be marked.
Of a host's own words it uses the clues that it can read.

A decision's searches read at most twice the solver's `EFFORT` in clues, and it follows one chain of deductions.
"""

from dataclasses import dataclass
from functools import lru_cache

from engines.core import Dice
from engines.core.parts.clues import Lineup, true_clue
from engines.core.players import Decision, Level, Player, Sight
from engines.endless_horse_race.deduction import EFFORT, deductions
from engines.endless_horse_race.generator import MIXES
from engines.endless_horse_race.model import Attempt, RaceView, SeatView, View
from engines.endless_horse_race.suspects import Finish, fitting, read_rule, theories


@dataclass(frozen=True)
class Pace:
    step: float
    """The seconds for each clue that it reads, and for each unit of a deduction's effort."""
    horse: float
    """The seconds to name a horse."""
    slips: int
    """Of a thousand horses, how many it names a place too soon."""


PACES: dict[Level, Pace] = {"easy": Pace(13, 5, 30), "normal": Pace(7, 3, 8), "hard": Pace(4, 1.5, 0)}
FAKE_HUNT = 1.5
"""How many times as long a puzzle takes with an unmarked fake in it."""
SECOND_LOOK = 4
"""The steps that it needs once a fake is marked."""


@dataclass(frozen=True)
class Solving:
    orders: tuple[Finish, ...]
    complete: bool
    """Whether the finish must be one of `orders`."""
    steps: int


class Tipster(Player[View]):
    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, pace = sight.view, PACES[sight.level]
        me, race = view.me, view.race
        assert me is not None
        if race is None:
            return Decision("ready") if view.stage == "ready" and me.seat not in view.ready else None
        if view.stage == "sabotage" and me.submitted is None:
            return Decision(_sabotage(view, me, race, dice))
        if view.stage == "solving" and not me.buzzed:
            solving = _solve(me, race)
            sure = solving.complete and len(solving.orders) == 1
            return Decision("buzz", _seconds_to_solve(view, me, race, pace)) if sure else None
        if race.attempt is None or race.attempt.seat != me.seat:
            return None
        if view.stage == "choosing":
            text = "steal" if _worth_stealing(view, me, race, race.attempt, pace) else "stop"
        else:
            text = f"{_next_horse(me, race, race.attempt, pace, dice)}"
        return Decision(text, sight.in_time(pace.horse))


def _sabotage(view: View, me: SeatView, race: RaceView, dice: Dice) -> str:
    """Among a host's own words its fake would stand out, so it saves the sabotage."""
    if race.own_words or not me.sabotages_left:
        return "pass"
    return f"fake {true_clue(dice.shuffled(race.lineup.horses), race.lineup, dice, MIXES[view.rules.difficulty])}"


def _solve(me: SeatView, race: RaceView) -> Solving:
    clues = tuple(clue for index, clue in enumerate(race.clues) if index != me.fake and index not in (race.fakes or ()))
    return _work_out(race.lineup, clues, faked=len(clues) > race.real_clues)


@lru_cache(maxsize=16)
def _work_out(lineup: Lineup, clues: tuple[str, ...], *, faked: bool) -> Solving:
    size, rules = lineup.size, [rule for clue in clues if (rule := read_rule(clue, lineup))]
    orders, read_all = fitting(rules, size), len(rules) == len(clues)
    complete = orders is not None and len(orders) == 1 and (read_all or not faked)
    if faked and read_all and not orders:
        found, complete = theories(rules, size)
        orders = [theory.order for theory in found]
    if not orders:
        return Solving((), False, 0)
    chain = list(deductions([rule for rule in rules if rule.clue.holds(orders[0])], size))
    unsolved = chain[-1].grid.bit_count() - size if chain else size * size
    return Solving(tuple(orders), complete, len(clues) + sum(EFFORT[step.way] for step in chain) + unsolved)


def _seconds_to_solve(view: View, me: SeatView, race: RaceView, pace: Pace) -> float:
    """From the posting of the clues. It is the same at every phase of the round, so it has dice of its own."""
    form = Dice("\n".join(race.clues), me.seat).between(80, 120) / 100
    seconds = _solve(me, race).steps * pace.step * form
    if len(race.clues) - (me.fake is not None) == race.real_clues:
        return seconds
    if race.fakes is None:
        return seconds * FAKE_HUNT
    return max(seconds, view.rules.marking_seconds) + SECOND_LOOK * pace.step


def _still_running(solving: Solving, race: RaceView, attempt: Attempt) -> list[Finish]:
    """The orders that agree with every horse that has been named, rightly or wrongly."""
    return [
        order
        for order in solving.orders
        if order[race.place :] == attempt.placed[::-1] and order[race.place - 1] not in attempt.tried
    ]


def _worth_stealing(view: View, me: SeatView, race: RaceView, attempt: Attempt, pace: Pace) -> bool:
    """Only if it is sure of the rest, has had the time to be, and needs the second point."""
    after_stop = view.scores[me.seat] + 1
    if not attempt.may_steal or (after_stop >= view.rules.points_to_win and after_stop > view.scores[1 - me.seat]):
        return False
    if race.place == 1 or (race.place == 2 and attempt.tried):
        return True
    solving, elapsed = _solve(me, race), (race.buzzed_after or 0) + pace.step * (len(attempt.placed) + 1)
    sure = solving.complete and len(_still_running(solving, race, attempt)) == 1
    return sure and elapsed >= _seconds_to_solve(view, me, race, pace)


def _next_horse(me: SeatView, race: RaceView, attempt: Attempt, pace: Pace, dice: Dice) -> int:
    allowed = [horse for horse in race.lineup.horses if horse not in attempt.placed + attempt.tried]
    orders = _still_running(_solve(me, race), race, attempt)
    if not orders:
        return dice.choice(allowed)
    coming = [horse for horse in reversed(orders[0]) if horse in allowed]
    return coming[1] if len(coming) > 1 and dice.chance(pace.slips, 1000) else coming[0]


PLAYER = Tipster()
