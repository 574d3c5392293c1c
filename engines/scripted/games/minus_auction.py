"""Every cube costs points. Pay a chip to pass it on, or take it with all the chips that were paid.

The cubes run from −3 to −35. The dice shuffle them, and hide one for good. You have 9 `chips`, which are not shown.

### A lot
⚖ Priority starts, and turns go round in that order.
- **Pass**, and put a chip in the pot. With no chips you may pay a **garnet** instead (`garnet_passes`), ⚖ unless
  the pot would then put somebody more than 95 garnets ahead.
- **Take** the cube and the whole pot. You then have the first turn on the next cube.

⚖ A turn lasts 30 s. A missed one passes if you have a chip, and otherwise takes. It never spends a garnet.

### The daily form (`sealed`)
⚖ Each round of 24 hours shows four cubes. Name a secret **limit** for each, as in `limits 7 never 0 12`, and Dealer
plays the turns for you. You take a cube when its pot has reached your limit, or when you have no chips. A missed round
says `never`, and garnets are not used.

### The end
Your score is your cubes, plus 1 for each chip. Of a run such as −10, −11, −12, only the nearest to zero counts. After
32 cubes the highest score wins 5 garnets, and the lowest loses. ⚖ Each winner earns the whole prize, unless all tie.
A resigner misses every turn, and any garnets that they take are lost.
"""

from typing import Any

from dealer import *

game("Minus Auction", players=(3, 8), designers="The Genius (tvN)", garnets=100, minutes=25)
CHIPS = setting(Number("chips", 1, 20), 9)
GARNET_PASSES = setting(Choice("garnet_passes", ["on", "off"]), "on")
SEALED = setting(Choice("sealed", ["on", "off"]), paced("off", "on"))
TURN_TIME = setting(Time("turn_time"), paced(30, 86_400))
ROUND_TIME = setting(Time("round_time"), paced(300, 86_400))
chips = figure("chips")

# A cube is kept as what it costs: 20 for the −20.
cubes: dict[Player, list[int]] = {}
showing: list[int] = []
order: list[Player] = []  # Whoever is first has the turn.
pot = {"chips": 0, "garnets": 0}
ahead: dict[Player, int] = {}  # The garnets that each has taken, less those paid.
PRIZE, MOST_AHEAD = 5, 95  # Together, the `garnets=` above.


def cost(held: list[int]) -> int:
    return sum([cube for cube in held if cube - 1 not in held])


def pass_on(coin: str) -> None:
    player = order.pop(0)
    order.append(player)
    pot[coin] += 1
    if coin == "chips":
        chips[player] -= 1
    else:
        ahead[player] += pay(player, -1, "a pass")


def take() -> None:
    player, cube = order[0], showing.pop(0)
    cubes[player] = sorted([*cubes[player], cube])
    chips[player] += pot["chips"]
    garnets_too = f" Garnets: {pot['garnets']}." if pot["garnets"] else ""
    reveal(f"{player} takes the −{cube}. Chips: {pot['chips']}.{garnets_too}")
    if pot["garnets"] and not resigned(player):
        ahead[player] += pay(player, pot["garnets"], "the pot")
    pot.update({"chips": 0, "garnets": 0})


async def auction(number: int) -> None:
    # Everybody gets the same buttons, which would otherwise show who is out of chips.
    moves = [Move("take"), Move("pass"), Move("garnet") if GARNET_PASSES == "on" else None]
    while showing:
        player = order[0]
        name, missed = f"Lot {number}, turn {sum(pot.values()) + 1}", ("pass",) if chips[player] > 0 else ("take",)
        move = await turn(player, moves, default=missed, name=name, time=TURN_TIME, public=True)
        if move[0] == "take":
            take()
        elif move[0] == "pass" and chips[player] <= 0:
            refuse(f"You have no chips. Take the cube{', or pay a garnet' * (GARNET_PASSES == 'on')}.")
        elif move[0] == "garnet" and chips[player] > 0:
            refuse("You still have a chip to pass with.")
        elif move[0] == "garnet" and any([ahead[p] + pot["garnets"] >= MOST_AHEAD for p in order[1:]]):
            refuse(f"Another garnet could put somebody more than {MOST_AHEAD} ahead. Take the cube.")
        else:
            pass_on("chips" if move[0] == "pass" else "garnets")
            reveal(f"{player} passes{' with a garnet' * (move[0] == 'garnet')}.")


async def sealed_auction(players: list[Player]) -> None:
    options = ["never", *range(CHIPS * len(players) + 1)]
    field = Move("limits {} {} {} {}", *[Choice(f"limit for −{cube}", options) for cube in showing])
    limits = await sealed(players, field, default=("limits", "never", "never", "never", "never"), time=ROUND_TIME)
    for at in (1, 2, 3, 4):
        while chips[order[0]] > 0 and (limits[order[0]][at] == "never" or pot["chips"] < limits[order[0]][at]):
            pass_on("chips")
        take()
    for player in players:
        tell(player, f"Your chips: {chips[player]}.")


def holding(player: Player) -> list[Tile]:
    return [Tile(cube, "white", state="used" if cube - 1 in cubes[player] else None) for cube in cubes[player]]


def board(viewer: Player | None) -> Board:
    lot = [Tile(f"−{cube}", "red", label="on offer") for cube in showing]
    if SEALED == "off":
        lot.append(Tile(pot["chips"], "yellow", "circle", label="chips"))
        lot += [Tile(pot["garnets"], "pink", "diamond", label="garnets")] if pot["garnets"] else []
    rows = [[p, holding(p), -cost(cubes[p])] for p in cubes]
    left = 32 - sum([len(held) for held in cubes.values()])
    table = Table(rows, ["", "Cubes taken", "Points"], marked=order[:1])
    return Board(Row(lot, big=True), table, note=f"your chips: {chips[viewer]}" if viewer else f"{left} to go")


async def play(players: list[Player]) -> None:
    hidden, *deck = shuffled(range(3, 36))
    order.extend(players)
    for player in players:
        cubes[player], chips[player], ahead[player] = [], CHIPS, 0
    view(board)
    knows(lambda p: (showing, cubes, chips[p], pot["chips"]))
    size = 4 if SEALED == "on" else 1
    for at in range(0, 32, size):
        showing.extend(deck[at : at + size])
        reveal("On offer:", ", ".join([f"−{cube}" for cube in showing]) + ".")
        await (sealed_auction(players) if SEALED == "on" else auction(at + 1))
    scores = {p: chips[p] - cost(cubes[p]) for p in players}
    best = leaders(scores)
    rows = [[p, holding(p), chips[p], scores[p]] for p in sorted(players, key=lambda p: -scores[p])]
    reveal(f"The hidden cube was the −{hidden}.")
    view(lambda _: Board(Table(rows, ["", "Cubes taken", "Chips", "Score"], marked=best), note=f"−{hidden} was hidden"))
    finish(scores, "the highest score", prizes=dict.fromkeys(best, PRIZE))


def computer(me: Me, moves: list[Any]) -> Any:
    """Takes a cube once the pot covers enough of its cost: less when it is short of chips, and more near the end."""
    if not moves:
        return None
    offered, taken, held, paid = me.knows
    own, gone = taken[me.player], sum([len(each) for each in taken.values()])
    part = min(1, 0.15 + held / 40 + gone / 100 + roll(0, 10) / 100)
    limits = [min(CHIPS * len(taken), max(0, round((cost([*own, cube]) - cost(own)) * part))) for cube in offered]
    if SEALED == "on":
        return ("limits", *limits)
    return ("take",) if held <= 0 or paid >= limits[0] else ("pass",)
