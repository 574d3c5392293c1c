"""Shows that Monorail's first player never loses, and times the strong player's moves.

python -m tests.bench.monorail

The baseline is finding the winning openings with no book.
"""

import subprocess
import sys
from statistics import median
from time import perf_counter, process_time

from engines.core import Dice
from engines.monorail import solver
from engines.monorail.notation import format_tiles
from engines.monorail.perfect import OPENINGS, best_move, winning_move
from engines.monorail.solver import Solver, up_to_symmetry
from engines.monorail.track import first_tiles, is_loop, track_of
from tests.engines.monorail.strategy import check_every_reply

LIMIT = 2
FRESH = """
import sys
from engines.core.players import Computer, Sight
from engines.core.running.questions import Question
from engines.monorail.game import GAME
from engines.monorail.model import Match, Rules
from engines.monorail.notation import parse_tiles

match = Match(rules=Rules(), mover=0, tiles=parse_tiles(sys.argv[1]))
sight = Sight(0, GAME.view(match, 0), 0, GAME.deadlines(match)[0], (), "normal")
assert Question(GAME, Computer(), sight, 1, "bench").answer()
"""


def positions(first_moves):
    """Every first move, and from each: the best answer, two lines of chance, and a tile that may ruin each step."""
    dice, found = Dice("monorail"), {up_to_symmetry(move) for move in first_moves}
    for first in sorted(found):
        found.add(first + best_move(first))
        for tiles in (first, first):
            while not is_loop(track := track_of(tiles)):
                found |= {tiles, (*tiles, dice.choice(first_tiles(track)))}
                tiles += dice.choice(Solver(track).placements())
    return [tiles for tiles in sorted(found) if not is_loop(track_of(tiles))]


def cold_time(tiles):
    solver._last_loop_is_lost.cache_clear()
    start = process_time()
    best_move(tiles)
    return process_time() - start


def fresh_time(tiles):
    start = perf_counter()
    subprocess.run([sys.executable, "-c", FRESH, format_tiles(tiles)], check=True)
    return perf_counter() - start


def main():
    start, opening = process_time(), Solver(track_of(()))
    first_moves, winning = opening.placements(), set(opening.winning_placements())
    print(f"With no book: {len(winning)} of {len(first_moves)} first moves win, in {process_time() - start:.1f} s")
    if winning != set(OPENINGS):
        raise SystemExit("The book is out of date.")

    seen = set()
    for move in OPENINGS:
        check_every_reply(move, seen)
    print(f"From each of them the first player beats every reply: {len(seen):,} positions, up to symmetry", flush=True)

    times = {tiles: cold_time(tiles) for tiles in positions(first_moves)}
    lost = sum(winning_move(tiles) is None for tiles in times)
    print(
        f"A move in {len(times):,} positions ({lost} of them lost), in CPU time with nothing cached: "
        f"median {1000 * median(times.values()):.0f} ms, worst {1000 * max(times.values()):.0f} ms"
    )
    worst = max(map(fresh_time, [(), *sorted(times, key=times.get)[-5:]]))
    print(
        f"The opening and the 5 slowest, each in a fresh process, by the clock and with start-up: worst {worst:.2f} s"
    )
    if worst > LIMIT:
        raise SystemExit(f"That is over {LIMIT} s.")


if __name__ == "__main__":
    main()
