"""A player for self-play, who guesses."""

from engines.core import Dice
from engines.core.parts.clues import true_clue
from engines.endless_horse_race.model import RaceView, SeatView, View


def random_move(view: View, dice: Dice) -> str | None:
    me, race = view.me, view.race
    if me is None:
        return None
    if race is None:
        return "ready" if view.stage == "ready" and me.seat not in view.ready else None
    if view.stage == "sabotage" and me.submitted is None:
        return _sabotage(me, race, dice)
    if view.stage == "solving" and not me.buzzed:
        return "buzz" if dice.chance(1, 2) else None
    if race.attempt is None or race.attempt.seat != me.seat:
        return None
    if view.stage == "choosing":
        return "steal" if race.attempt.may_steal and dice.chance(1, 2) else "stop"
    horse = dice.choice([each for each in race.lineup.horses if each not in race.attempt.placed + race.attempt.tried])
    return dice.choice((str(horse), race.names[horse - 1]))


def _sabotage(me: SeatView, race: RaceView, dice: Dice) -> str:
    if not me.sabotages_left or dice.chance(1, 3):
        return "pass"
    if race.own_words or dice.chance(1, 2):
        return f"fake {true_clue(dice.shuffled(race.lineup.horses), race.lineup, dice)}"
    return "draw"
