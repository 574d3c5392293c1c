"""Take turns to place a stone on a 6 by 6 board of hexagons. The first to join their two edges wins.

Red circles (R) move first and join top to bottom. Blue diamonds (B) join left to right.
After the first stone, the second player may **swap** instead: they take over Red and its stone, and the opener
moves next as Blue. You have a minute a turn and a reserve of 3 minutes. If you run out, you lose.
"""

from dealer import (
    Board,
    Choice,
    Clock,
    Grid,
    Move,
    Panel,
    Tile,
    announce,
    finish,
    game,
    neighbours,
    squares,
    turn,
    view,
)

game("Hexagons", players=2, kind="death")
SIZE = 6
CELLS = squares(SIZE, SIZE)
ROWS = [CELLS[i * SIZE : (i + 1) * SIZE] for i in range(SIZE)]
EDGES = {"Red": (ROWS[0], ROWS[-1]), "Blue": ([r[0] for r in ROWS], [r[-1] for r in ROWS])}
GOAL = {"Red": "top to bottom", "Blue": "left to right"}


def joined(stones, side):
    start, end = EDGES[side]
    todo = [c for c in start if stones.get(c) == side]
    seen = set(todo)
    while todo:
        cell = todo.pop()
        if cell in end:
            return True
        for near in neighbours(cell, CELLS, hex=True):
            if near not in seen and stones.get(near) == side:
                seen.add(near)
                todo.append(near)
    return False


def tile(side):
    if side is None:
        return None
    return Tile("R", "red", "circle") if side == "Red" else Tile("B", "blue", "diamond")


async def play(players):
    side = {players[0]: "Red", players[1]: "Blue"}
    stones = {}
    clock = Clock(60, reserve=180)
    mover, other = players

    def board(p):
        return Board(
            *[Panel(q, f"{side[q]}: {GOAL[side[q]]}", "acting" if q == mover else None) for q in players],
            Grid([[tile(stones.get(c)) for c in row] for row in ROWS], hex=True),
            title="Hexagons",
        )

    view(board)
    for number in range(len(CELLS) + 1):
        moves = [Move("place {}", Choice("cell", [c for c in CELLS if c not in stones]))]
        if number == 1:
            moves.append(Move("swap"))
        move = await turn(mover, moves, default=None, public=True, time=clock)
        if move is None:
            finish({mover: 0, other: 1}, f"{mover} ran out of time.")
            return
        if move[0] == "swap":
            side[mover], side[other] = side[other], side[mover]
            announce(f"{mover} swaps and is now Red. {other} is Blue.")
        else:
            stones[move[1]] = side[mover]
            announce(f"{mover} places {move[1]}.")
            if joined(stones, side[mover]):
                finish({mover: 1, other: 0}, f"{mover} joined {GOAL[side[mover]]}.")
                return
        mover, other = other, mover
