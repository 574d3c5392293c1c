"""Take the King, or bring your own to the far row and survive a turn there. After Madoka Kitao's Dobutsu shogi.

The row nearest you is your territory. Every piece steps one square, and points at the enemy.
- The **King** steps any way, the **General** along a row or column, and the **Minister** diagonally.
- The **Man** steps forward. In the enemy's territory he becomes a **Lord**, who steps any way but diagonally back.

### A turn
- **Move** a piece, as in `B2 B3`. An enemy piece there becomes your captive, a Lord as a Man.
- Or **drop** a captive as your own, as in `Man@A2`, on an empty square outside the enemy's territory.

You have 90 s, and running out loses. ⚖ Priority moves first, from row 1. You may leave your King where it can be
taken. You cannot pass, and you lose if you have no move.

### The end
⚖ A game is drawn when a position stands for the third time (`repetitions`), or after 200 turns (`max_turns`). A draw
is played again with sides swapped, up to `replays` times, and then priority decides.

At daily pace you have 24 hours for each move.
"""

from typing import Any

from dealer import *

game("Twelve Janggi", players=2, kind="death", designers="The Genius (tvN), after Madoka Kitao", minutes=15)
REPETITIONS = setting(Number("repetitions", 2, 10), 3)
MAX_TURNS = setting(Number("max_turns", 10, 1000), 200)
REPLAYS = setting(Number("replays", 0, 5), 1)
TIME = setting(Time("turn_time"), paced(90, 86_400))

SQUARES, FAR_ROW = squares(3, 4), ["4", "1"]
STRAIGHT, SLANTING = [(0, 1), (0, -1), (1, 0), (-1, 0)], [(1, 1), (-1, 1), (1, -1), (-1, -1)]
STEPS = {"King": STRAIGHT + SLANTING, "General": STRAIGHT, "Minister": SLANTING, "Man": [(0, 1)]}
STEPS["Lord"] = STRAIGHT + SLANTING[:2]
START = {"A1": (0, "Minister"), "B1": (0, "King"), "C1": (0, "General"), "B2": (0, "Man")}
START.update({"C4": (1, "Minister"), "B4": (1, "King"), "A4": (1, "General"), "B3": (1, "Man")})
WORTH = {"Man": 1, "Minister": 3, "General": 4, "Lord": 4, "King": 0}

Piece = tuple[int, str]
Position = tuple[dict[str, Piece], list[Piece], int]
"""The pieces on the board, the captives, and the side to move."""


def reach(square: str, side: int, piece: str) -> list[str]:
    near = [shifted(square, right, ahead * (1 - 2 * side)) for right, ahead in STEPS[piece]]
    return [to for to in SQUARES if to in near]


REACH = {(at, (side, piece)): reach(at, side, piece) for at in SQUARES for side in (0, 1) for piece in STEPS}


def legal(position: Position) -> list[tuple[str, str, str]]:
    pieces, captives, side = position
    own = [at for at in SQUARES if at in pieces and pieces[at][0] == side]
    free = [at for at in SQUARES if at not in pieces and at[1] != FAR_ROW[side]]
    drops = [("drop", piece, to) for owner, piece in dict.fromkeys(captives) if owner == side for to in free]
    return [("move", at, to) for at in own for to in REACH[at, pieces[at]] if to not in own] + drops


def fields(position: Position) -> list[Field[Any]]:
    targets: dict[tuple[str, str], list[str]] = {}
    for verb, what, to in legal(position):
        targets.setdefault((verb, what), []).append(to)
    return [Move(verb + " {} {}", Choice("piece", [at]), Choice("square", to)) for (verb, at), to in targets.items()]


def made(position: Position, verb: str, what: str, to: str) -> Position:
    pieces, captives, side = dict(position[0]), list(position[1]), position[2]
    if to in pieces:
        captives = sorted([*captives, (side, "Man" if pieces[to][1] == "Lord" else pieces[to][1])])
    if verb == "drop":
        captives.remove((side, what))
    piece = what if verb == "drop" else pieces.pop(what)[1]
    pieces[to] = (side, "Lord" if piece == "Man" and to[1] == FAR_ROW[side] else piece)
    return pieces, captives, 1 - side


def winner(position: Position) -> int | None:
    pieces, captives, side = position
    if (1 - side, "King") in captives:
        return 1 - side
    return side if (side, "King") in [pieces.get(column + FAR_ROW[side]) for column in "ABC"] else None


def tile(side: int, piece: str, state: str | None = None) -> Tile:
    return Tile(piece, ["orange", "blue"][side], ["down", "up"][side], state=state)


def board(position: Position, sides: list[Player], latest: str) -> Board:
    pieces, captives, _ = position
    cells = [tile(*pieces[at], "new" if at == latest else None) if at in pieces else None for at in SQUARES]
    held = [Row([tile(*piece) for piece in captives if piece[0] == s], f"{'▼▲'[s]} {sides[s]}") for s in (0, 1)]
    return Board(held[0], Grid([cells[row : row + 3] for row in range(0, 12, 3)]), held[1])


async def one_game(sides: list[Player]) -> None:
    """Returns only if it is drawn."""
    position: Position = START, [], 0
    seen, to = [position], ""
    view(lambda _: board(position, sides, to))
    knows(lambda _: position)
    while len(seen) <= MAX_TURNS and seen.count(position) < REPETITIONS:
        mover, other = sides[position[2]], sides[1 - position[2]]
        move = await turn(mover, fields(position), default=None, name=f"Turn {len(seen)}", time=TIME, public=True)
        if move is None:
            finish({mover: 0, other: 1}, f"{mover} made no move")
        verb, what, to = move
        taken = f", taking a {position[0][to][1]}" if to in position[0] else ""
        announce(f"{mover} {verb}s {what} {'on' if verb == 'drop' else 'to'} {to}{taken}.")
        position = made(position, verb, what, to)
        seen.append(position)
        if winner(position) == position[2]:
            finish({mover: 0, other: 1}, "the King has survived in the enemy's territory")
        if winner(position) is not None:
            finish({mover: 1, other: 0}, "the King is taken")


async def play(players: list[Player]) -> None:
    for attempt in range(REPLAYS + 1):
        await one_game([players[attempt % 2], players[1 - attempt % 2]])
        announce("The game is drawn.")
    finish(dict.fromkeys(players, 0), "every game was drawn, so priority decides")


def computer(me: Me, moves: list[Any]) -> Any:
    """Searches one turn deeper at a time, with alpha-beta, until it has looked at its share of positions."""
    effort = {"easy": 40, "normal": 1500, "hard": 20_000}[me.level]

    def search(position: Position, depth: int, low: int, high: int) -> int:
        nonlocal effort
        effort -= 1
        won, side = winner(position), position[2]
        if won is not None:
            return 100 + depth if won == side else -100 - depth
        if depth == 0 or effort < 0:
            return sum([WORTH[p] if owner == side else -WORTH[p] for owner, p in [*position[0].values(), *position[1]]])
        for move in sorted(legal(position), key=lambda move: move[2] not in position[0]):
            low = max(low, -search(made(position, *move), depth - 1, -high, -low))
            if low >= high:
                break
        return low

    ranked = shuffled(moves)
    for depth in range(12):
        scores = {ranked[0]: -200}
        for move in ranked:
            scores[move] = -search(made(me.knows, *move), depth, -200, -max(scores.values()))
        if effort < 0:
            break
        ranked.sort(key=lambda move: -scores[move])
    return ranked[0]
