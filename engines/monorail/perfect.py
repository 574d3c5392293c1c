"""The best move in any position. A move with no tiles is a call of impossible."""

from dealer_data.monorail_book import WINNING_OPENINGS

from engines.monorail.notation import parse_tiles
from engines.monorail.solver import MIRRORS, Placement, Solver, mirrored
from engines.monorail.track import track_of

OPENINGS = tuple(map(parse_tiles, WINNING_OPENINGS))
REPLIES_JUDGED = 2000
"""In looking for the hardest way to lose."""


def winning_move(tiles: Placement) -> Placement | None:
    """None if the position is lost. Mirror images get mirrored moves, so checking one checks all four."""
    if not tiles:
        return OPENINGS[0]
    mirror = min(MIRRORS, key=lambda mirror: mirrored(tiles, mirror))
    solver = Solver(track_of(mirrored(tiles, mirror)))
    move = next(solver.winning_placements(), None) if solver.completions else ()
    return None if move is None else mirrored(move, mirror)


def best_move(tiles: Placement) -> Placement:
    move = winning_move(tiles)
    return Solver(track_of(tiles)).hardest_placement(REPLIES_JUDGED) if move is None else move
