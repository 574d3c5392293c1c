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
"""

from dealer import (
    Board,
    Choice,
    Field,
    Grid,
    Move,
    Number,
    Player,
    Row,
    Tile,
    Time,
    announce,
    finish,
    game,
    setting,
    shifted,
    squares,
    turn,
    view,
)

game("Twelve Janggi", players=2, kind="death", designers="The Genius (tvN), after Madoka Kitao")
REPETITIONS = setting(Number("repetitions", 2, 10), 3)
MAX_TURNS = setting(Number("max_turns", 10, 1000), 200)
REPLAYS = setting(Number("replays", 0, 5), 1)
TIME = setting(Time("turn_time"), 90)

SQUARES = squares(3, 4)
STRAIGHT, SLANTING = [(0, 1), (0, -1), (1, 0), (-1, 0)], [(1, 1), (-1, 1), (1, -1), (-1, -1)]
STEPS = {"King": STRAIGHT + SLANTING, "General": STRAIGHT, "Minister": SLANTING, "Man": [(0, 1)]}
STEPS["Lord"] = STRAIGHT + SLANTING[:2]
START = {"A1": "Minister", "B1": "King", "C1": "General", "B2": "Man"}
FAR_ROW = ["4", "1"]

pieces: dict[str, tuple[int, str]] = {}
captives: list[list[str]] = [[], []]
latest: list[str] = []


def set_up() -> None:
    pieces.clear()
    for square, piece in START.items():
        pieces[square], pieces[SQUARES[11 - SQUARES.index(square)]] = (0, piece), (1, piece)
    for kept in (*captives, latest):
        kept.clear()


def steps(side: int, square: str) -> list[str]:
    near = [shifted(square, right, ahead * (1 - 2 * side)) for right, ahead in STEPS[pieces[square][1]]]
    return [to for to in SQUARES if to in near and (to not in pieces or pieces[to][0] != side)]


def drops(side: int) -> list[str]:
    return [square for square in SQUARES if square not in pieces and square[1] != FAR_ROW[side]]


def moves(side: int) -> list[Field[object]]:
    own = [square for square in SQUARES if square in pieces and pieces[square][0] == side]
    drop = Move("drop {} {}", Choice("captive", sorted(set(captives[side]))), Choice("square", drops(side)))
    return [*[Move("move {} {}", Choice("piece", [at]), Choice("square", steps(side, at))) for at in own], drop]


def make(side: int, verb: str, what: str, to: str) -> str | None:
    """Makes a move, and returns the piece that it takes."""
    taken = pieces[to][1] if to in pieces else None
    if taken:
        captives[side].append("Man" if taken == "Lord" else taken)
    if verb == "drop":
        captives[side].remove(what)
    piece = what if verb == "drop" else pieces.pop(what)[1]
    pieces[to] = (side, "Lord" if piece == "Man" and to[1] == FAR_ROW[side] else piece)
    return taken


def has_crossed(side: int) -> bool:
    return any([piece == (side, "King") and square[1] == FAR_ROW[side] for square, piece in pieces.items()])


def tile(side: int, piece: str, state: str | None = None) -> Tile:
    return Tile(piece, ["orange", "blue"][side], ["down", "up"][side], state=state)


def board(sides: list[Player]) -> Board:
    cells = [tile(*pieces[at], "new" if at in latest else None) if at in pieces else None for at in SQUARES]
    held = [Row([tile(s, piece) for piece in captives[s]], f"{'▼▲'[s]} {sides[s]}") for s in (0, 1)]
    return Board(held[0], Grid([cells[row : row + 3] for row in range(0, 12, 3)]), held[1])


async def one_game(sides: list[Player]) -> None:
    """Returns only if it is drawn."""
    set_up()
    view(lambda _: board(sides))
    seen = {str([sorted(pieces.items()), [[], []], 0]): 1}
    for number in range(MAX_TURNS):
        side = number % 2
        mover, other = sides[side], sides[1 - side]
        move = await turn(mover, moves(side), default=None, name=f"Turn {number + 1}", time=TIME, public=True)
        if move is None:
            finish({mover: 0, other: 1}, f"{mover} made no move")
        verb, what, to = move
        taken = make(side, verb, what, to)
        latest.clear()
        latest.append(to)
        announce(
            f"{mover} {verb}s {what} {'on' if verb == 'drop' else 'to'} {to}{f', taking a {taken}' * bool(taken)}."
        )
        if taken == "King":
            finish({mover: 1, other: 0}, "the King is taken")
        if has_crossed(1 - side):
            finish({mover: 0, other: 1}, "the King has survived in the enemy's territory")
        position = str([sorted(pieces.items()), [sorted(kept) for kept in captives], 1 - side])
        seen[position] = seen.get(position, 0) + 1
        if seen[position] >= REPETITIONS:
            return


async def play(players: list[Player]) -> None:
    for attempt in range(REPLAYS + 1):
        await one_game([players[attempt % 2], players[1 - attempt % 2]])
        announce("The game is drawn.")
    finish(dict.fromkeys(players, 0), "every game was drawn, so priority decides")
