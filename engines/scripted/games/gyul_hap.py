"""Find the Haps among nine tiles, and say when none is left. After Marsha Falco's Set.
Its clocks are short, even at daily pace.

A tile has a shape, a colour and a ground. A **Hap** is three tiles on which each of those is all alike or all
different. ⚖ Each round draws nine of the 27 tiles afresh, so there may be no Hap. Priority starts, then you alternate.

### A turn, of 10 s
- **Hap**, then three numbers within 5 s; ⚖ or just the numbers, as in `179`. A new Hap scores 1. Anything else costs 1.
- **Gyul** says that no Hap is left. Right scores 3 and ends the round, and wrong costs 1.
- **Pass**, or let the time run out. Six passes in a row end the round (`pass_limit`).

With `variant` set to `season4`, whoever finds a Hap has 5 s more to call Gyul. ⚖ A round also ends at its tenth wrong
call (`wrong_limit`). The Haps that were missed are then shown.

### The end
The higher score after 10 `rounds` wins. ⚖ A tie adds a round at a time, up to `extra_rounds`. Then priority decides.
"""

from itertools import combinations, product
from typing import Any

from dealer import *

game("Gyul! Hap!", players=2, kind="final", designers="The Genius (tvN), after Marsha Falco", minutes=20)
ROUNDS = setting(Number("rounds", 1, 30), 10)
EXTRA_ROUNDS = setting(Number("extra_rounds", 0, 10), 3)
PASS_LIMIT = setting(Number("pass_limit", 2, 20), 6)
WRONG_LIMIT = setting(Number("wrong_limit", 1, 50), 10)
VARIANT = setting(Choice("variant", ["standard", "season4"]), "standard")
TIME = setting(Time("turn_time"), 10)
CALL_TIME = setting(Time("call_time"), 5)
points = figure("points")

TILES = list(product(["red", "yellow", "blue"], ["circle", "triangle", "square"], ["white", "grey", "black"]))
THREE = Many(Number("tile", 1, 9), 3, 3)


def haps(tiles: list[tuple[str, str, str]]) -> list[str]:
    threes = list(combinations(range(9), 3))
    good = [three for three in threes if all([len({tiles[at][f] for at in three}) != 2 for f in range(3)])]
    return ["".join([str(at + 1) for at in three]) for three in good]


def board(tiles: list[tuple[str, str, str]], found: list[str]) -> Board:
    cells = [Tile("", colour, shape, ground, badge=at + 1) for at, (colour, shape, ground) in enumerate(tiles)]
    scores = [Panel(player, f"Points: {points[player]}") for player in points]
    return Board(*scores, Grid([cells[:3], cells[3:6], cells[6:]], axes=False), f"Found: {', '.join(found) or 'none'}")


def score(player: Player, call: str, right: bool, prize: int) -> bool:
    points[player] += prize if right else -1
    announce(f"{player} calls {call}: {f'right, +{prize}' if right else 'wrong, −1'}.")
    return right


async def one_round(number: int, order: list[Player]) -> None:
    tiles = shuffled(TILES)[:9]
    left = haps(tiles)
    found: list[str] = []
    view(lambda _: board(tiles, found))
    knows(lambda _: {"tiles": tiles, "found": found})
    reveal(f"Round {number}:", ", ".join([f"{at + 1} {c} {s} on {g}" for at, (c, s, g) in enumerate(tiles)]))
    passes = wrong = turns = 0
    while passes < PASS_LIMIT and wrong < WRONG_LIMIT:
        player, turns = order[turns % 2], turns + 1
        name, calls = f"Round {number}, turn {turns}", [Move("hap [{}]", THREE), Move("gyul"), Move("pass")]
        move = await turn(player, calls, default=("pass",), name=name, time=TIME, public=True)
        passes = passes + 1 if move[0] == "pass" else 0
        if move[0] == "pass":
            announce(f"{player} passes.")
        elif move[0] == "hap":
            three = move[1] or await turn(player, THREE, default=[], name=f"{name}: Hap", time=CALL_TIME, public=True)
            call = "".join([str(tile) for tile in sorted(three)])
            if not score(player, f"Hap {call}".strip(), call in left, 1):
                wrong += 1
                continue
            left.remove(call)
            found.append(call)
            if VARIANT == "season4":
                move = await turn(
                    player, calls[1:], default=("pass",), name=f"{name}: Gyul?", time=CALL_TIME, public=True
                )
        if move[0] == "gyul":
            if score(player, "Gyul", not left, 3):
                return
            wrong += 1
    announce(f"The round ends. Missed: {', '.join(left) or 'nothing'}.")


async def play(players: list[Player]) -> None:
    for number in range(1, ROUNDS + EXTRA_ROUNDS + 1):
        await one_round(number, players if number % 2 else players[::-1])
        if number >= ROUNDS and points[players[0]] != points[players[1]]:
            finish(points, "the higher score")
    finish(points, "the scores are tied, so priority decides")


def computer(me: Me, moves: list[Any]) -> Any:
    """Calls a Hap that it spots, unless that would leave the opponent a Gyul. Below hard, it overlooks some."""
    eyes, pause = {"easy": (4, 8), "normal": (7, 6), "hard": (10, 3)}[me.level]
    left = [hap for hap in haps(me.knows["tiles"]) if hap not in me.knows["found"]]
    spotted = [hap for hap in left if roll(1, 10) <= eyes]
    move: Any = ("pass",)
    if not spotted and roll(1, 10) <= (10 - eyes if left else eyes):
        move = ("gyul",)
    elif spotted and ("hap", None) in moves and (len(left) > 1 or VARIANT == "season4" or me.level == "easy"):
        move = ("hap", [int(tile) for tile in pick(spotted)])
    return after(min(pause, me.seconds * 0.6), move)
