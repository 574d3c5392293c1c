"""A bettor who buys hints while in doubt, waits as long as it safely can, and puts each chip where it pays most.

There is no search. A decision weighs the 56 ways to fill the top two against at most 31 ways for a horse to finish,
and reads four hints at most. An easy bettor buys no hints.
"""

from collections.abc import Mapping

from engines.core import Dice
from engines.core.players import Decision, Player, Sight
from engines.scamming_horse_race.chances import chances
from engines.scamming_horse_race.hints import PAID_HINTS
from engines.scamming_horse_race.model import Chips, RoundRun, Track, View
from engines.scamming_horse_race.notation import format_chips
from engines.scamming_horse_race.race import HORSES, Race

SURE = 0.8
"""With two horses this likely, another hint is not worth its garnets."""
LAST_SAFE_ROUND, USUAL_MOVE = 8, 2
CROWD = 12
"""The chips that others are still expected to put on each horse, at the start."""


class Strong(Player[View]):
    remembers = (RoundRun,)

    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, me, track = sight.view, sight.view.me, sight.view.track
        if me is None or track is None or view.stage != "betting" or me.bet is not None or not view.allowance:
            return None
        rounds = [event.track.moved for event in sight.events if isinstance(event, RoundRun)]
        so_far = Race(moves=tuple(zip(*rounds, strict=True)), names=track.names)
        chance = chances(so_far, [me.hint, *me.bought.values()])
        favourites = sorted(HORSES, key=lambda horse: -chance[horse])[:2]

        unread = [number for number in range(1, PAID_HINTS + 1) if number not in me.bought]
        if unread and sight.level != "easy" and sight.garnets >= view.rules.hint_price and chance[favourites[1]] < SURE:
            return Decision(f"hint {unread[0]}")

        room = track.zone_start - 1 - max(track.spaces[horse - 1] for horse in favourites)
        later = max(0, min(LAST_SAFE_ROUND - track.round, room // USUAL_MOVE))
        chips: Chips = ()
        for _ in range(min(view.allowance, me.chips - later * view.rules.bet_limit)):
            chips += (_best_value(track, chance, me.staked, chips),)
        return Decision(format_chips(tuple(sorted(chips))) or "pass")


def _best_value(track: Track, chance: Mapping[int, float], staked: Chips, chips: Chips) -> int:
    """The horse on which one more chip adds most to the share of the pool that it can expect."""
    to_come = 1 + CROWD * max(0, LAST_SAFE_ROUND - track.round) / LAST_SAFE_ROUND

    def gain(horse: int) -> float:
        mine, others = (staked + chips).count(horse), track.totals[horse - 1] - staked.count(horse) + to_come
        return chance[horse] * ((mine + 1) / (mine + 1 + others) - mine / (mine + others))

    return max(track.open_horses, key=gain)


PLAYER = Strong()
