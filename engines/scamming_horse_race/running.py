"""Hints about the running. Each kind lists all that it can truly say of a race, and `allows` reads it back."""

import re
from collections.abc import Iterator

from engines.core import Dice
from engines.core.text.english import plural
from engines.scamming_horse_race.race import HORSES, LONGEST_MOVE, TRACK, Race, finishing_round

_USEFUL_ROUNDS = range(2, 10)
"""Early enough to bet on what they show."""
_SAYING = re.compile(
    r"The leader after round \d+ (wins|finishes 2nd|does not finish in the top 2)\."
    r"|The (winner|runner-up) (is behind at least \d+ horses after round \d+|moves \d+ spaces? in round \d+"
    r"|finishes in round \d+|stands still in exactly \d+ of the first 6 rounds)\.",
    re.ASCII,
)


def _rounds(race: Race) -> list[int]:
    return [round for round in _USEFUL_ROUNDS if max(race.spaces(round)) < TRACK]


def _top_two(race: Race) -> Iterator[tuple[str, int]]:
    return zip(("The winner", "The runner-up"), race.order, strict=False)


def leaders_fate(race: Race) -> Iterator[str]:
    fates = dict(zip(race.order, ("wins", "finishes 2nd"), strict=False))
    for round in _rounds(race):
        if len(leaders := race.leaders(round)) == 1:
            yield f"The leader after round {round} {fates.get(leaders[0], 'does not finish in the top 2')}."


def horses_ahead(race: Race) -> Iterator[str]:
    for round in _rounds(race):
        spaces = race.spaces(round)
        for title, horse in _top_two(race):
            if 2 <= (ahead := sum(space > spaces[horse - 1] for space in spaces)) < len(HORSES) - 1:
                yield f"{title} is behind at least {ahead} horses after round {round}."


def one_move(race: Race) -> Iterator[str]:
    for round in _rounds(race):
        moves = [moves[round - 1] for moves in race.moves]
        for title, horse in _top_two(race):
            move = moves[horse - 1]
            if 3 <= moves.count(move) <= 5:
                yield f"{title} moves {plural(move, 'space')} in round {round}."


def finish_time(race: Race) -> Iterator[str]:
    for title, horse in _top_two(race):
        yield f"{title} finishes in round {finishing_round(race.moves[horse - 1])}."


def standstills(race: Race) -> Iterator[str]:
    for title, horse in _top_two(race):
        count = race.moves[horse - 1][:6].count(0)
        yield f"{title} stands still in exactly {count} of the first 6 rounds."


KINDS = (leaders_fate, horses_ahead, one_move, finish_time, standstills)


def running_hints(race: Race, count: int, dice: Dice) -> list[str]:
    """At most one of each kind."""
    sayings = [said for kind in dice.shuffled(KINDS) if (said := list(kind(race)))]
    return [dice.choice(said) for said in sayings[:count]]


def is_about_running(hint: str) -> bool:
    return bool(_SAYING.fullmatch(hint))


def allows(hint: str, so_far: Race, winner: int, runner_up: int) -> bool:
    """Whether these two can still be first and second, given a hint about the running and the rounds run so far."""
    horse = winner if hint.startswith("The winner") else runner_up
    moves, numbers = so_far.moves[horse - 1], [int(number) for number in re.findall(r"\b[0-9]+\b", hint)]
    if hint.startswith("The leader"):
        if numbers[0] > len(moves):
            return True
        fate = {winner: "wins.", runner_up: "2nd."}.get(so_far.leaders(numbers[0])[0], "top 2.")
        return hint.endswith(fate)
    if "finishes" in hint:
        if finished := finishing_round(moves):
            return finished == numbers[0]
        return sum(moves) + LONGEST_MOVE * (numbers[0] - len(moves)) >= TRACK
    count, round = numbers
    if "stands still" in hint:
        return 0 <= count - moves[:round].count(0) <= max(0, round - len(moves))
    if round > len(moves):
        return True
    if "behind" in hint:
        return sum(space > sum(moves[:round]) for space in so_far.spaces(round)) >= count
    return moves[round - 1] == count
