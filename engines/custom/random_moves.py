"""Random players and a random host."""

from engines.core import Dice
from engines.custom.plan import Figure, Plan, Prepared, SideAction, TypedField
from engines.custom.state import View

ROUNDS = 6
_BID = TypedField(kind="number", name="bid", low=1, high=10, default="0")
_RIVAL = TypedField(kind="rival", name="target")
_PLAN = Plan(
    figures=(Figure(name="Score"), Figure(name="Coins", private=True, start=5)),
    rounds=(
        Prepared(prompt="Bid.", fields=(_BID, _RIVAL), times=2, follows=True, seconds=60),
        Prepared(kind="turns", prompt="Move.", fields=(_BID,), seconds=30, approval=True, running_out="default"),
    ),
    actions=(SideAction(name="spy", fields=(_RIVAL,)),),
)


def random_move(view: View, dice: Dice) -> str | None:
    if view.call is None or not view.awaited or any(each.kind == "file" and each.least for each in view.call.fields):
        return None
    if view.actions and dice.chance(1, 4):
        return dice.choice(view.actions).at_random(dice)
    if view.call.ways:
        return view.call.ways[0].at_random(dice) or None
    return "buzz" if view.call.kind == "buzzer" else f"I choose {dice.between(1, 100)}"


def random_ruling(view: View, dice: Dice) -> str | None:
    if view.call and view.call.pending:
        return dice.choice(["approve", "approve Nicely done.", "refuse That square is taken."])
    if view.call:
        return "close" if dice.chance(1, 5) else None
    seats = [str(seat + 1) for seat in dice.shuffled(range(view.players)) if seat not in view.resigned]
    if view.rounds >= ROUNDS and view.next_round is None:
        return "finish\n\n\n\n" + dice.choice(["scores", "\n".join(seats), f"{seats[0]}\nrest"])
    some, figure = " ".join(seats[: dice.between(1, 3)]), view.figures[-1].name
    rows = (f"{seat},Hello,{dice.between(1, 9) / 2},1,{dice.choice('AB')},{dice.choice('XY')}" for seat in seats[:5])
    rulings = [
        "round\n\nhost\nChoose a number.",
        f"round 10 min\n\n{dice.choice(['all', 'anonymous'])}\nChoose again.",
        f"buzzer\n\n{dice.choice(['', '10s'])}\nWho is quickest?",
        f"turns 30s\n{some}\n1 min\n2\nName a number.",
        f"tell {some}\nYour number is {dice.between(1, 100)}.",
        f"roll {dice.choice(['2d6', '1-100', 'shuffle players', 'pick red, blue'])}\n{dice.choice(['', some])}",
        "roll deal players",
        f"score {some}: {dice.choice([-1, 1, 2, 3])}",
        f"{dice.choice(['pay', 'pay-secretly'])} {some}: +1",
        "\n".join([f"results Player,Message,{figure},Garnets,Team,Room", *rows]),
    ]
    prepare = [f"prepare {_PLAN.source}"] * 3 * (view.plan == Plan())
    return dice.choice(rulings + prepare + ["reveal"] * bool(view.held) + ["next"] * 5 * (view.next_round is not None))
