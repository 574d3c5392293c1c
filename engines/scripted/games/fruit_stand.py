"""Name a secret price for each of your two fruits. The cheapest sellers of a fruit take all of its sales.

The dice say who sells what, and everybody knows.

### A round
Ask 1,000 to 5,000 for each fruit. A fruit's income is its lowest price times its number of sellers, and those who named
that price share it. ⚖ The lowest price and one share are shown, but not who named it. A round lasts 5 minutes live or
24 hours daily, and a missing price is 5,000.

### Powers
Once in the match, you may use one of these.
- **Secret** hides one fruit's result for the round, and nobody learns who hid it. ⚖ Add it to your prices, as in
  `price 3000 4000 secret melon`. It is spent when the round closes.
- **Change** swaps one of your fruits for another, for good. It is announced, and must come before your prices.

### The end
After 4 `rounds` the highest total wins, and the lowest loses. A total of 40,000 earns a garnet, and 50,000 earns two.
⚖ If all tie, nobody earns anything. Every price is then shown. A resigner stays a seller who asks 5,000.
"""

from typing import Any

from dealer import *

game("Fruit Stand", players=(6, 16), designers="The Genius (tvN)", garnets=2, minutes=15)
ROUNDS = setting(Number("rounds", 1, 6), 4)
totals = figure("total")

FRUITS = ["apple", "grape", "melon", "tangerine", "strawberry", "watermelon", "banana", "cherry"]
ICONS = dict(zip(FRUITS, "🍎🍇🍈🍊🍓🍉🍌🍒"))
fruits: list[str] = []
sells: dict[Player, list[str]] = {}
spent: list[Player] = []
shown: dict[str, list[object]] = {}


def deal(players: list[Player]) -> None:
    fruits.extend(FRUITS[: len(players) // 2])
    stock = fruits * 4 + fruits[-2:] * (len(players) % 2)
    pairs = [["", ""]]
    while any([one == other for one, other in pairs]):
        stock = shuffled(stock)
        pairs = [stock[at : at + 2] for at in range(0, len(stock), 2)]
    for player, pair in zip(players, pairs):
        sells[player] = [fruit for fruit in fruits if fruit in pair]


def sellers(fruit: str) -> list[Player]:
    return [player for player in sells if fruit in sells[player]]


def prices(player: Player) -> Field[Any]:
    asks = [Number(f"{fruit} price", 1000, 5000, 1000) for fruit in sells[player]]
    return Move("price {} {} [secret {}]", asks[0], asks[1], Choice("fruit", [] if player in spent else fruits))


def changes(player: Player) -> Field[Any] | None:
    others = [fruit for fruit in fruits if fruit not in sells[player]]
    may = player not in spent and answer(player) is None
    return Move("change {} for {}", Choice("fruit", sells[player]), Choice("new fruit", others)) if may else None


def change(player: Player, move: Any) -> None:
    sells[player][sells[player].index(move[1])] = move[2]
    spent.append(player)
    announce(f"{player} changes from {move[1]} to {move[2]}.")


def icon(fruit: str, label: str = "") -> Tile:
    return Tile(ICONS[fruit], "black", label=label)


def stalls(_: Player | None) -> Board:
    rows = [[player, [icon(fruit) for fruit in own], ", ".join(own)] for player, own in sells.items()]
    market = [icon(fruit, f"×{len(sellers(fruit))}") for fruit in fruits]
    return Board(Row(market, "The fruits, and how many sell each"), Table(rows), note=f"of {ROUNDS}")


def sales() -> Part:
    rows = [[fruit, [icon(fruit)], len(sellers(fruit)), *shown[fruit]] for fruit in fruits]
    return Table(rows, ["", "", "Sellers", "Lowest", "A share"])


def sell(asked: dict[Player, Any]) -> None:
    for fruit in fruits:
        price = {player: asked[player][1 + sells[player].index(fruit)] for player in sellers(fruit)}
        lowest = min(price.values(), default=0)
        cheapest = [player for player in price if price[player] == lowest]
        share = lowest * len(price) // max(1, len(cheapest))
        for player in cheapest:
            totals[player] += share
        shown[fruit] = ["secret", ""] if any([move[3] == fruit for move in asked.values()]) else [lowest, share]
    spent.extend([player for player in asked if asked[player][3]])


async def play(players: list[Player]) -> None:
    deal(players)
    view(stalls)
    knows(lambda p: (sells[p], shown, p in spent))
    reveal(" ".join([f"{player} sells {' and '.join(sells[player])}." for player in players]))
    named: dict[Player, list[str]] = {player: [] for player in players}
    for number in range(1, ROUNDS + 1):
        with action(players, changes, change, public=True):
            asked = await sealed(players, prices, default=("price", 5000, 5000, None), name=f"Round {number}")
        sell(asked)
        reveal(Board(sales(), title=f"Round {number}: the sales"))
        for player in players:
            named[player].append(f"{asked[player][1] // 1000}/{asked[player][2] // 1000}")
    best = leaders(totals)
    rows = [[p, [Tile(pair) for pair in named[p]], totals[p]] for p in sorted(players, key=lambda p: -totals[p])]
    view(lambda _: Board(Table(rows, ["", "Prices, in thousands", "Total"], marked=best)))
    prizes = {player: int(totals[player] >= 40_000) + int(totals[player] >= 50_000) for player in players}
    finish(totals, "the highest total", prizes=prizes if best else None)


def computer(me: Me, moves: list[Any]) -> Any:
    """Matches or undercuts the last price. It leaves a market that has collapsed, or hides one that it undercuts."""
    if not moves:
        return None
    own, results, has_spent = me.knows
    last = {fruit: lowest for fruit, (lowest, _) in results.items() if lowest != "secret"}
    poor = [fruit for fruit in own if last.get(fruit) == 1000]
    rich = [fruit for fruit in last if fruit not in own and last[fruit] >= 3000]
    if poor and rich and not has_spent:
        return ("change", pick(poor), pick(rich))
    asks = [max(1000, (last.get(fruit) or 5000) - pick([0, 0, 0, 1000, 1000, 2000])) for fruit in own]
    return ("price", *asks, pick(own) if not has_spent and roll(1, 6) == 1 else None)
