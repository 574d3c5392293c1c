"""Each horse's chance of the top two, from the running so far and some hints."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import permutations
from math import prod

from engines.core import Refusal
from engines.core.parts.clues import Lineup, parse_clue
from engines.scamming_horse_race.orders import EVERY_ORDER, Orders, fitting, led_by
from engines.scamming_horse_race.race import HORSES, ROUNDS, STYLES, TRACK, Moves, Race
from engines.scamming_horse_race.running import allows, is_about_running

Merit = tuple[int, int]
"""As `race.merit` gives it: lower is better."""
Style = tuple[Moves, Moves]
UPSET = 1e-6
"""The weight of a result that the usual styles of running cannot give, as a host's own race may."""


def chances(so_far: Race, hints: Sequence[str]) -> dict[int, float]:
    """The track and the hints about the order are weighed as separate evidence, which is nearly so."""
    orders = EVERY_ORDER
    for hint in hints:
        orders &= _orders(hint, so_far.names)
    running = [hint for hint in hints if is_about_running(hint)]
    weights = {
        pair: (chance + UPSET) * (orders & led_by(*pair)).bit_count()
        for pair, chance in _by_the_track(so_far).items()
        if all(allows(hint, so_far, *pair) for hint in running)
    }
    if not (total := sum(weights.values())):
        # A host's hint that Dealer could not check is false.
        return chances(so_far, ())
    return {horse: sum(weight for pair, weight in weights.items() if horse in pair) / total for horse in HORSES}


@lru_cache(maxsize=64)
def _orders(hint: str, names: tuple[str, ...]) -> Orders:
    if is_about_running(hint):
        return EVERY_ORDER
    try:
        return fitting(parse_clue(hint, Lineup(len(HORSES), names))) or EVERY_ORDER
    except Refusal:
        return EVERY_ORDER


def _by_the_track(so_far: Race) -> dict[tuple[int, int], float]:
    """The chance of each winner and runner-up, if the horses run independently. A dead heat counts half."""
    outlooks = dict(zip(HORSES, map(_outlook, so_far.moves), strict=True))
    pairs = dict.fromkeys(((first, second) for first, second in permutations(HORSES, 2)), 0.0)
    better = dict.fromkeys(HORSES, 0.0)
    for merit in sorted({merit for outlook in outlooks.values() for merit in outlook}):
        level = {horse: outlook.get(merit, 0) for horse, outlook in outlooks.items()}
        behind = {horse: max(UPSET, 1 - better[horse] - level[horse] / 2) for horse in HORSES}
        all_behind = prod(behind.values())
        for first, second in pairs:
            rest_behind = all_behind / behind[first] / behind[second]
            pairs[first, second] += (1 - behind[first]) * level[second] * rest_behind
        better = {horse: better[horse] + level[horse] for horse in HORSES}
    return pairs


def _outlook(moves: Moves) -> Mapping[Merit, float]:
    """How a horse may finish, with each style weighed by how well it explains the moves so far."""
    for round in range(len(moves)):
        if sum(moves[: round + 1]) >= TRACK:
            return {(round + 1, -sum(moves)): 1}
    fits = {
        style: count * prod(_paces(style, round).get(move, 0) for round, move in enumerate(moves))
        for style, count in Counter(STYLES).items()
    }
    outlook: defaultdict[Merit, float] = defaultdict(float)
    total = sum(fits.values())
    for style, fit in fits.items():
        for merit, chance in _ahead(style, len(moves), sum(moves)).items():
            outlook[merit] += chance * fit / total
    return outlook


@cache
def _paces(style: Style, run: int) -> Mapping[int, float]:
    """The chance of each move, after so many rounds."""
    half = style[run >= ROUNDS // 2]
    return {move: count / len(half) for move, count in Counter(half).items()}


@cache
def _ahead(style: Style, run: int, space: int) -> Mapping[Merit, float]:
    if space >= TRACK or run == ROUNDS:
        return {(run + (space < TRACK), -space): 1}
    outlook: defaultdict[Merit, float] = defaultdict(float)
    for move, pace in _paces(style, run).items():
        for merit, chance in _ahead(style, run + 1, space + move).items():
            outlook[merit] += pace * chance
    return outlook
