"""A player who makes legal moves by chance."""

from engines.core import Dice
from engines.monorail.loops import completions
from engines.monorail.model import View
from engines.monorail.notation import format_tiles
from engines.monorail.track import extensions, first_tiles


def random_move(view: View, dice: Dice) -> str | None:
    if not view.mine:
        return None
    track = view.track
    if view.called:
        completion = next(completions(track), None)
        return format_tiles(completion) if completion and dice.chance(3, 4) else "give up"
    choices = first_tiles(track)
    if not choices or dice.chance(1, 6):
        return "impossible"
    tiles = [dice.choice(choices)]
    while (choices := extensions(track, tiles)) and dice.chance(1, 2):
        tiles.append(dice.choice(choices))
    return format_tiles(tiles)
