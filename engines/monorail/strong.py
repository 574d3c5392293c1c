"""A player who wins every position that can be won, and makes a lost one as hard as it can.

The opening comes from the book. Any other position is solved to the end, over the loops that are still possible: 7,834
at most. If it is lost, up to 2,000 replies are judged to find the move that leaves the fewest ways to win.
`easy` closes the loop and calls impossible when it can, and otherwise plays by chance any move that keeps a loop.
"""

from engines.core import Dice
from engines.core.players import Decision, Player, Sight
from engines.monorail.loops import completions
from engines.monorail.model import View
from engines.monorail.notation import format_tiles
from engines.monorail.perfect import OPENINGS, best_move
from engines.monorail.solver import Placement, Solver


def _easy_move(view: View, dice: Dice) -> Placement:
    solver = Solver(view.track)
    return solver.closing_placement() or dice.choice(solver.placements() or [()])


class Strong(Player[View]):
    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view = sight.view
        if not view.mine:
            return None
        if view.called:
            return Decision(format_tiles(next(completions(view.track), ())) or "give up")
        if sight.level == "easy":
            move = _easy_move(view, dice)
        else:
            move = best_move(view.tiles) if view.tiles else dice.choice(OPENINGS)
        return Decision(format_tiles(move) or "impossible")


PLAYER = Strong()
