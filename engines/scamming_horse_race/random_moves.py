"""A player who makes any legal move."""

from engines.core import Dice
from engines.scamming_horse_race.hints import PAID_HINTS
from engines.scamming_horse_race.model import View
from engines.scamming_horse_race.notation import format_chips


def random_move(view: View, garnets: int, dice: Dice) -> str | None:
    me, track = view.me, view.track
    if me is None or track is None or view.stage != "betting" or me.bet is not None or not view.allowance:
        return None
    hint = dice.between(1, PAID_HINTS)
    if hint not in me.bought and garnets >= view.rules.hint_price and dice.chance(1, 10):
        return f"hint {hint}"
    count = view.allowance if dice.chance(1, 2) else dice.between(0, view.allowance)
    return format_chips(tuple(dice.choice(track.open_horses) for _ in range(count))) or "pass"
