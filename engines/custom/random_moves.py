"""Random players and a random host."""

from engines.core import Dice
from engines.custom.model import View

ROUNDS = 6


def random_move(view: View, dice: Dice) -> str | None:
    if view.call is None or not view.awaited:
        return None
    return "buzz" if view.call.kind == "buzzer" else f"I choose {dice.between(1, 100)}"


def random_ruling(view: View, dice: Dice) -> str | None:
    if view.call:
        return "close" if dice.chance(1, 5) else None
    seats = [str(seat + 1) for seat in dice.shuffled(range(len(view.scores))) if seat not in view.resigned]
    if view.rounds >= ROUNDS:
        return "finish\n\n\n\n" + dice.choice(["scores", "\n".join(seats), f"{seats[0]}\nrest"])
    some = " ".join(seats[: dice.between(1, 3)])
    rulings = [
        "round\n\nhost\nChoose a number.",
        f"round 10 min\n\n{dice.choice(['all', 'anonymous'])}\nChoose again.",
        f"buzzer\n\n{dice.choice(['', '10s'])}\nWho is quickest?",
        f"turns 30s\n{some}\n1 min\n2\nName a number.",
        f"tell {some}\nYour number is {dice.between(1, 100)}.",
        f"roll {dice.choice(['2d6', '1-100', 'shuffle players', 'pick red, blue'])}\n{dice.choice(['', some])}",
        "roll deal players",
        f"score {some}: {dice.choice([-1, 1, 2, 3])}",
        f"pay {some}: +1",
    ]
    return dice.choice(rulings + ["reveal"] * bool(view.held))
