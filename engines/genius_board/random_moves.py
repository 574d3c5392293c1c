"""A player who makes legal moves by chance, and seldom sits on a tile that fits."""

from engines.core import Dice
from engines.genius_board.model import View


def random_move(view: View, dice: Dice) -> str | None:
    if not view.mine:
        return None
    if view.step in ("move", "drawn"):
        if (numbers := view.playable) and (not view.pool or dice.chance(19, 20)):
            return f"play {dice.choice(numbers)}"
        return "keep" if view.drawn else "draw" if view.pool else "pass"
    number = dice.choice(dice.choice(view.racks[view.mover]).face)
    if view.step == "exchange":
        return f"swap {number} with the pool"
    return f"{view.step} {number} {'to' if view.step == 'give' else 'with'} seat {dice.choice(view.opponents) + 1}"
