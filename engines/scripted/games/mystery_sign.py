"""Work out what the secret sign does to two numbers, and be the first to solve the round's problem, such as 47 ? 18.
Its clocks are short, even at daily pace.

### A round
1. For a hint, each of you names a number, ⚖ from 1 to 999, and the sign's result for them is shown. ⚖ They cannot be
   the problem's own pair. After 30 s the dice name yours. Priority names first, and then you alternate.
2. For 60 s either may **buzz**, ⚖ and then has 10 s to answer. Right scores 1 and ends the round. Wrong, or nothing,
   costs 1, and the other has ⚖ 20 s to answer in the same way or to pass for free.
3. If nobody solves it, another hint follows, up to 16 (`max_hints`).

### ⚖ The signs
No sign comes twice. Rounds 1 and 2 use a Join alone, rounds 3 to 8 add a Before or an After, and later rounds both.
- **Before**, to both numbers: digit sum; reverse; square; largest digit.
- **Join** the left x and the right y: x + y; difference; x × y; 2x + y; x × (x + y); remainder of the larger over the
  smaller; x written before y; the sum written before the difference.
- **After**, to the result: digit sum; reverse; double; add the original left number.

A difference is never negative, a digit sum is taken once, and reversing drops leading zeros.

### The end
The higher score after 11 `rounds` wins. ⚖ A tie adds a round at a time, up to `extra_rounds`. Then priority decides.
"""

from itertools import product
from typing import Any

from dealer import *

game("Mystery Sign", players=2, kind="final", designers="The Genius (tvN)", minutes=45)
ROUNDS = setting(Number("rounds", 1, 30), 11)
EXTRA_ROUNDS = setting(Number("extra_rounds", 0, 10), 3)
MAX_HINTS = setting(Number("max_hints", 1, 30), 16)
NAMING_TIME = setting(Time("naming_time"), 30)
BUZZ_TIME = setting(Time("buzz_time"), 60)
ANSWER_TIME = setting(Time("answer_time"), 10)
CHANCE_TIME = setting(Time("chance_time"), 20)
points = figure("points")

CHANGES: dict[str, Any] = {
    "": lambda n: n,
    "digit sum": lambda n: sum(map(int, str(n))),
    "reverse": lambda n: int(str(n)[::-1]),
    "square": lambda n: n * n,
    "largest digit": lambda n: int(max(str(n))),
    "double": lambda n: 2 * n,
}
JOINS: dict[str, Any] = {
    "x + y": lambda x, y: x + y,
    "difference": lambda x, y: abs(x - y),
    "x × y": lambda x, y: x * y,
    "2x + y": lambda x, y: 2 * x + y,
    "x × (x + y)": lambda x, y: x * (x + y),
    "remainder": lambda x, y: max(x, y) % min(x, y),
    "x written before y": lambda x, y: int(f"{x}{y}"),
    "the sum written before the difference": lambda x, y: int(f"{x + y}{abs(x - y)}"),
}
SIGNS = list(product(list(CHANGES)[:5], JOINS, ["", "digit sum", "reverse", "double", "add the left number"]))
ANSWER = Number("answer", 0, 999_999_999)
Sign = tuple[str, str, str]

problem: list[int] = []
named: list[int] = []
hints: list[tuple[int, int, int]] = []


def apply(sign: Sign, left: int, right: int) -> int:
    before, join, last = sign
    result: int = JOINS[join](CHANGES[before](left), CHANGES[before](right))
    return CHANGES[last](result) if last in CHANGES else result + left


def signs(number: int) -> list[Sign]:
    return [sign for sign in SIGNS if bool(sign[0]) + bool(sign[2]) == (number > 2) + (number > 8)]


def is_allowed(pair: list[int], problem: list[int]) -> bool:
    return sorted(pair) != sorted(problem)


def board(solution: str = "", sign: str = "", title: str = "") -> Board:
    rows = [[f"Hint {at}", f"{x} ? {y}", f"= {result:,}"] for at, (x, y, result) in enumerate(hints, 1)]
    return Board(
        *[Panel(player, f"Points: {points[player]}") for player in points],
        Row(
            [problem[0], Tile("?", "yellow", "circle"), problem[1], *[Tile(f"= {solution}", "green")] * bool(solution)],
            big=True,
        ),
        sign,
        Table(rows + [[f"Hint {len(hints) + 1}", f"{x} ? …", ""] for x in named]),
        title=title,
    )


async def hint(sign: Sign, order: list[Player], name: str) -> None:
    for player, side in zip(order, ("left", "right")):
        field, title = Number("number", 1, 999), f"{name}: {side} number"
        number = await turn(player, field, default=None, name=title, time=NAMING_TIME, public=True)
        if number and not is_allowed([*named, number], problem):
            refuse(f"{named[0]} and {number} are the problem's own pair. Name another number.")
        named.append(number or pick([n for n in range(1, 1000) if is_allowed([*named, n], problem)]))
        reveal(f"{player} names {named[-1]}." if number else f"The dice name {named[-1]} for {player}.")
    hints.append((named[0], named[1], apply(sign, *named)))
    reveal(f"{named[0]} ? {named[1]} = {hints[-1][2]:,}")
    named.clear()


def judge(player: Player, given: int | None, solution: int) -> bool:
    points[player] += 1 if given == solution else -1
    words = "nothing" if given is None else f"{given:,}"
    reveal(f"{player} answers {words}: {'right, +1' if given == solution else 'wrong, −1'}.")
    return given == solution


async def is_solved(solution: int, name: str) -> bool:
    buzz = await buzzer(points, name=name, time=BUZZ_TIME)
    if buzz is None:
        return False
    first, other = buzz[0], [player for player in points if player != buzz[0]][0]
    given = await turn(first, ANSWER, default=None, name=f"{name}: answer", time=ANSWER_TIME, public=True)
    if judge(first, given, solution):
        return True
    chance = [Move("answer {}", ANSWER), Move("pass")]
    move = await turn(other, chance, default=("pass",), name=f"{name}: chance", time=CHANCE_TIME, public=True)
    return move[0] == "answer" and judge(other, move[1], solution)


async def one_round(number: int, sign: Sign, order: list[Player]) -> None:
    problem.extend(shuffled(range(11, 100))[:2])
    view(lambda _: board())
    knows(lambda _: {"round": number, "problem": problem, "hints": hints, "named": named})
    reveal(f"Round {number}: the problem is {problem[0]} ? {problem[1]}.")
    solution, steps = apply(sign, *problem), ", then ".join([step for step in sign if step])
    for count in range(1, MAX_HINTS + 1):
        await hint(sign, order, f"Round {number}, hint {count}")
        order.reverse()
        if await is_solved(solution, f"Round {number}, hint {count}"):
            break
    solved = board(f"{solution:,}", steps, f"Round {number}: the sign")
    reveal(f"The solution is {solution:,}. The sign: {steps}.", solved)
    view(lambda _: solved)
    problem.clear()
    hints.clear()


async def play(players: list[Player]) -> None:
    order, unused = list(players), list(SIGNS)
    for number in range(1, ROUNDS + EXTRA_ROUNDS + 1):
        sign = pick([sign for sign in signs(number) if sign in unused])
        unused.remove(sign)
        await one_round(number, sign, order)
        if number >= ROUNDS and points[players[0]] != points[players[1]]:
            finish(points, "the higher score")
    finish(points, "the scores are tied, so priority decides")


def computer(me: Me, moves: list[Any]) -> Any:
    """Keeps the signs that fit the hints, names numbers that split them, and answers once they agree."""
    problem, hints, named = me.knows["problem"], me.knows["hints"], me.knows["named"]
    fitting = [sign for sign in signs(me.knows["round"]) if all([apply(sign, x, y) == z for x, y, z in hints])]
    if me.phase.endswith("number"):
        tries = [number for number in shuffled(range(1, 100))[:6] if is_allowed([*named, number], problem)]
        return max(tries, key=lambda n: len({apply(sign, [*named, problem[0]][0], n) for sign in fitting}))
    solutions = [*{apply(sign, *problem) for sign in fitting}]
    # Like a person, it needs some hints to see a sign, and more of them for a longer one.
    needs, pause = {"easy": (4, 40), "normal": (2, 25), "hard": (0, 10)}[me.level]
    sure = len(solutions) == 1 and len(hints) >= needs + len([step for step in fitting[0] if step])
    if me.phase.endswith("chance"):
        return ("answer", solutions[0]) if sure else ("pass",)
    if me.phase.endswith("answer"):
        return solutions[0]
    return after(min(pause, me.seconds / 2), ("buzz",)) if sure and moves else None
