"""Spend 30 coins on secret bids for lots worth points. The highest bid that nobody matched takes each lot.

There are 5 rounds, each with three lots, A, B and C, worth 1 to 9 points by the dice. Bid 1 to 10 coins, no more than
you hold, on one lot, or pass. Only a lot's winner pays, and only they learn the price. Coins are secret.

Once a match, during any round, you may pay 1 garnet to **spy** on another player's coins.
The most points wins 2 garnets. Tied leaders each get them, unless everybody ties.
"""

from dealer import (
    Board,
    Choice,
    Move,
    Number,
    Row,
    Table,
    Tile,
    action,
    figure,
    finish,
    game,
    pay,
    resigned,
    reveal,
    roll,
    sealed,
    tell,
    view,
)

game("Sealed Bids", players=(4, 10), garnets=2)
coins = figure("coins", 30)
points = figure("points", 0)
LOTS = ["A", "B", "C"]


async def play(players):
    worth = {}
    spied = set()

    def board(p):
        return Board(
            Row([Tile(worth[lot], "yellow", badge=lot) for lot in worth], "Lots") if worth else None,
            Table([[q, points[q]] for q in players], ["Player", "Points"]),
            f"You hold {coins[p]} coins." if p else None,
            title="Sealed Bids",
        )

    def bids(p):
        if coins[p] < 1:
            return [Move("pass")]
        return [Move("bid {} on {}", Number("coins", 1, min(10, coins[p])), Choice("lot", LOTS)), Move("pass")]

    def spying(p):
        if p in spied:
            return None
        return Move("spy {}", Choice("player", [q for q in players if q != p]))

    def spy(p, move):
        pay(p, -1, "Spying")
        spied.add(p)
        tell(p, f"{move[1]} holds {coins[move[1]]} coins.")

    view(board)
    for number in range(1, 6):
        for lot in LOTS:
            worth[lot] = roll(1, 9)
        reveal(f"Round {number}:", ", ".join([f"lot {lot} is worth {worth[lot]}" for lot in LOTS]))
        with action(players, spying, spy):
            moves = await sealed(players, bids, default=("pass",), name=f"Round {number}")
        for lot in LOTS:
            offered = {p: m[1] for p, m in moves.items() if m[0] == "bid" and m[2] == lot}
            alone = [p for p in offered if list(offered.values()).count(offered[p]) == 1]
            if not alone:
                reveal(f"Lot {lot} is unsold.")
                continue
            best = max(alone, key=lambda p: offered[p])
            coins[best] -= offered[best]
            points[best] += worth[lot]
            reveal(f"{best} wins lot {lot}, worth {worth[lot]}.")
            tell(best, f"You paid {offered[best]} and have {coins[best]} left.")
    left = [p for p in players if not resigned(p)]
    top = max([points[p] for p in left])
    leaders = [p for p in left if points[p] == top]
    finish(points, "The most points.", prizes={p: 2 for p in leaders if len(leaders) < len(players)})
