"""Plays the perfect player against every reply."""

from engines.monorail.perfect import winning_move
from engines.monorail.solver import Solver, up_to_symmetry
from engines.monorail.track import is_loop, place, track_of


def check_every_reply(tiles, seen, choose=winning_move):
    """The perfect player has just moved. Whatever is placed that keeps a loop, it must be the one to close it.

    `seen` gathers the positions in which its opponent was to move, up to symmetry.
    """
    if (position := up_to_symmetry(tiles)) in seen:
        return
    seen.add(position)
    replies = Solver(track_of(tiles)).placements()
    assert replies, f"a call of impossible wins after {tiles}"
    for reply in replies:
        track = place(track_of(tiles), reply)
        assert not is_loop(track), f"{reply} closes the loop after {tiles}"
        answer = choose(tiles + reply)
        assert answer, f"there is no answer to {reply} after {tiles}"
        if not is_loop(place(track, answer)):
            check_every_reply(tiles + reply + answer, seen, choose)
