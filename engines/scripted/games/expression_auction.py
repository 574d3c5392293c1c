"""Bid for tiles of numbers and signs, and be the first to make exactly 10 with all of yours.

You have ten cubes to bid with, 1 to 10. The 24 lots come in the order that the board shows.

### Bidding
⚖ Bid one cube for a lot in secret, or pass. The highest takes the tile, and a tie for the highest cancels the lot.
Every cube that was bid is spent. ⚖ Bids are then public, and whoever has seven tiles can win no more.

The ★ is an extra cube, worth 11. It is bid for in garnets, ⚖ from 1 to 50, and only its winner pays. ⚖ A bid that you
cannot pay when the round closes is void.

⚖ Live, a round is one lot and 45 s. Daily, it is three lots (`lots_per_round`) and 24 hours. Name a different cube for
each, as in `bid 7 pass 2`. They are settled in order.

### Expressions
An expression uses all your tiles, with at least one sign. ⚖ Numbers and signs alternate, with a number at each end, and
a tile such as 2× cannot be split or turned. × and ÷ come first, fractions are exact, and Dealer finds your best order.

### The end
Exactly 10 wins at once. Otherwise, after the last lot, the nearest to 10 wins, and the larger of two as near. Whoever
has no expression loses, or else the worst. The winner earns their value in garnets, ⚖ rounded down, from 0 to 20.
⚖ If all tie, nobody earns anything. A resigner's bids are void.
"""

from itertools import permutations
from typing import Any

from dealer import *

game("Expression Auction", players=(3, 6), designers="The Genius (tvN)", garnets=50, minutes=12)
LOTS_PER_ROUND = setting(Number("lots_per_round", 1, 6), paced(1, 3))
TIME = setting(Time("round_time"), paced(45, 86_400))

LOTS = ["1", "2", "3", "4", "5", "6", "+", "×", "−", "÷", "6", "7"]
LOTS += ["★", "1×", "2×", "3+", "4+", "8÷", "9÷", "10÷", "6−", "7−", "+", "10"]
SIGNS, TEN = "+−×÷", Fraction(10)
cubes: dict[Player, list[int]] = {}
tiles: dict[Player, list[str]] = {}
values: dict[Player, Fraction | None] = {}
sold: list[str] = []


def evaluate(steps: Any, last: str) -> Fraction:
    """The value of steps such as ("4+", "2×"), followed by a last number."""
    # The total and the term share a denominator. Whole numbers are far quicker, and seven tiles have 720 orders.
    total, term, below, sign = 0, 0, 1, "+"
    for step in [*steps, last + "+"]:
        number = int(step[:-1])
        if sign == "×":
            term *= number
        elif sign == "÷":
            total, below = total * number, below * number
        else:
            total, term = total + term, below * (number if sign == "+" else -number)
        sign = step[-1]
    return Fraction(total + term, below)


def merit(value: Fraction | None) -> tuple[float, float]:
    if value is None:
        return -1000, 0
    return -abs(value.numerator - 10 * value.denominator) / value.denominator, value.value


def best_order(held: list[str]) -> tuple[Fraction | None, list[str]]:
    """The best value that these tiles make, if any, and the tiles in the order that makes it."""
    numbers, signs = [tile for tile in held if tile.isdigit()], [tile for tile in held if tile in SIGNS]
    pairs = [tile for tile in held if tile not in numbers + signs]
    if len(held) < 2 or len(numbers) != len(signs) + 1:
        return None, held
    orders = [
        (steps, line[-1])
        for line in permutations(numbers)
        for steps in permutations(pairs + [number + sign for number, sign in zip(line, signs)])
    ]
    steps, last = max(orders, key=lambda order: merit(evaluate(order[0], order[1])))
    laid: list[str] = []
    for step in steps:
        laid += [step] if laid.count(step) < pairs.count(step) else [step[:-1], step[-1]]
    return evaluate(steps, last), [*laid, last]


def worth(player: Player) -> str:
    return "none" if values[player] is None else str(values[player])


def has_ten() -> list[Player]:
    return [player for player in values if values[player] == TEN]


def lots_open() -> list[str]:
    return LOTS[len(sold) : len(sold) + LOTS_PER_ROUND]


def bids(player: Player) -> Field[Any] | None:
    if len(tiles[player]) == 7 or not (cubes[player] or "★" in lots_open()):
        return None
    star = Choice("garnets for the ★", ["pass", *range(1, 51)])
    parts = [star if lot == "★" else Choice(f"cube for the {lot}", [*cubes[player], "pass"]) for lot in lots_open()]
    return Move("bid" + " {}" * len(parts), *parts)


def check_cubes(player: Player, move: Any) -> None:
    used = [bid for lot, bid in zip(lots_open(), move[1:]) if lot != "★" and bid != "pass"]
    if len(set(used)) < len(used):
        refuse("Each lot needs a different cube.")


def sell(lot: str, named: dict[Player, Any]) -> None:
    made = {p: bid for p, bid in named.items() if bid != "pass" and len(tiles[p]) < 7}
    for player, bid in list(made.items()):
        if lot != "★":
            cubes[player].remove(bid)
        elif bid > garnets(player):
            tell(player, f"You cannot pay {made.pop(player)} for the ★, so that bid is void.")
    highest = [p for p in made if made[p] == max(made.values())]
    said = ", ".join([f"{p} bids {bid}" for p, bid in made.items()])
    sold.append(lot)
    if len(highest) != 1:
        reveal(f"The {lot}: {said}. The tie cancels it." if made else f"Nobody bids for the {lot}.")
        return
    winner = highest[0]
    reveal(f"The {lot}: {said}. {winner} takes it.")
    if lot == "★":
        pay(winner, -made[winner], "the star")
        cubes[winner].append(11)
    else:
        values[winner], tiles[winner] = best_order([*tiles[winner], lot])
        announce(f"{winner} has {' '.join(tiles[winner])}. Its value: {worth(winner)}.")


def drawn(lot: str, state: str | None = None) -> Tile:
    colour = "white" if lot.isdigit() else "orange" if lot in SIGNS else "yellow" if lot == "★" else "blue"
    return Tile(lot, colour, state=state, badge="?" if state == "new" else "")


def board(_: Player | None) -> Board:
    states = ["used"] * len(sold) + ["new"] * (0 if has_ten() else len(lots_open())) + [None] * 24
    lots = [drawn(lot, state) for lot, state in zip(LOTS, states)]
    hands = [[p, [drawn(tile) for tile in tiles[p]], worth(p)] for p in tiles]
    purses = [[p, [Tile(cube, "green") for cube in cubes[p]]] for p in cubes]
    return Board(
        Grid([lots[:8], lots[8:16], lots[16:]], axes=False),
        Table(hands, ["", "Tiles", "Value"], marked=has_ten()),
        Table(purses, ["", "Cubes left"]),
        note="make 10",
    )


async def play(players: list[Player]) -> None:
    for player in players:
        cubes[player], tiles[player], values[player] = list(range(1, 11)), [], None
    view(board)
    knows(lambda p: (len(sold), tiles, cubes[p]))
    while lots_open() and not has_ten():
        lots, first = lots_open(), len(sold) + 1
        name = f"Lot {first}: the {lots[0]}" if len(lots) == 1 else f"Lots {first} to {len(sold) + len(lots)}"
        made = await sealed(players, bids, default=None, check=check_cubes, name=name, time=TIME)
        for at, lot in enumerate(lots):
            if not has_ten():
                sell(lot, {p: move[at + 1] for p, move in made.items() if move})
    scores = {p: merit(values[p]) for p in players}
    prizes = {p: min(20, max(0, int(scores[p][1]))) for p in leaders(scores)}
    finish(scores, "exactly 10" if has_ten() else "the nearest to 10", prizes=prizes)


def distance(held: list[str]) -> float:
    return -merit(best_order(held)[0])[0] if len(held) < 6 else 1000


def cube_for(at: int, own: list[str], hands: list[list[str]], left: list[int]) -> Any:
    """Its best cube makes 10 or stops a rival's. A good one improves its value, and a poor one is for a long shot."""
    lot, cheap, dear = LOTS[at], left[: (len(left) + 1) // 2], left[len(left) // 2 :]
    if distance([*own, lot]) == 0 or (roll(1, 2) == 1 and any([distance([*hand, lot]) == 0 for hand in hands])):
        return max(left)
    if distance([*own, lot]) < distance(own):
        return pick(dear)
    if not own and lot.isdigit():
        return pick([*left, *["pass"] * (11 - at)])
    hopeful = len(left) > 6 and any([distance([*own, lot, later]) == 0 for later in LOTS[at + 1 :] if later != "★"])
    return pick(cheap) if hopeful and roll(1, 3) == 1 else "pass"


def computer(me: Me, moves: list[Any]) -> Any:
    if not moves:
        return None
    first, hands, left = me.knows
    own, chosen = hands[me.player], []
    for at in range(first, min(24, first + LOTS_PER_ROUND)):
        if LOTS[at] == "★":
            chosen.append(roll(0, min(3, me.garnets)) or "pass")
            continue
        chosen.append(cube := cube_for(at, own, list(hands.values()), left) if left else "pass")
        if cube != "pass":
            own, left = [*own, LOTS[at]], [other for other in left if other != cube]
    return ("bid", *chosen)
