"""`dealer check track`."""

from itertools import islice

import click

from bot.kit import plural
from bot.kit.files import json_option, report
from engines.monorail.notation import format_tiles, parse_tiles
from engines.monorail.solver import Solver
from engines.monorail.track import STATIONS, is_loop, lay, track_of


@click.command("track")
@click.argument("tiles")
@click.option("--all", "every", is_flag=True, help="List every winning placement, not just the first one found.")
@json_option
def check_track(tiles: str, every: bool, as_json: bool) -> None:
    """Judge a Monorail position: TILES such as "I7:NW I6:SW", or "" for the opening. The stations are implied."""
    track = lay(track_of(()), [tile for tile in parse_tiles(tiles) if tile not in STATIONS])
    solver = Solver(track)
    placements = map(format_tiles, islice(solver.winning_placements(), None if every else 1))
    moves = list(placements) if solver.completions else ["impossible"]
    if is_loop(track):
        words = "The loop is closed: whoever placed the last tile has won."
    else:
        verdict = "wins with:" + "".join(f"\n  {move}" for move in moves) if moves else "loses against best play."
        words = f"{plural(solver.completions, 'completion')}. The player to move {verdict}"
    report(as_json, {"completions": solver.completions, "mover_wins": bool(moves), "winning_moves": moves}, words)


CHECKS = [check_track]
