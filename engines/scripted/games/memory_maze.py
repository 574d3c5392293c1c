"""Race to the far corner through a maze of unseen walls. After the board game The Magic Labyrinth.
Its clocks are short, even at daily pace.

The 7 × 7 board hides 32 walls. ⚖ Priority goes first, from A1 to G7. The other goes from G1 to A7, and both of your
shortest routes are equally long. Whoever reaches their goal wins.

### A turn
Take three steps up, down, left or right, ⚖ given together, as in `URR`. You may step back, and share a square.
**A wall ends your turn and sends you back to your start**, and ⚖ so does letting your 60 s run out.

Twice in the match (`double_chances`) you may give six steps, which is a **Double Chance**. ⚖ It is spent even if you
hit a wall. Any other number of steps must end on your goal, and more than three spend a Double Chance.

⚖ The steps and the wall are shown to both for 5 s, and then removed. Play from memory: Dealer cannot stop notes.

### The end
⚖ After 60 turns each (`max_turns`), the shorter true route to the goal wins, and then priority. The maze is then shown.
"""

from itertools import pairwise
from typing import Any

from dealer import *

game("Memory Maze", players=2, kind="death", designers="The Genius (tvN)", minutes=20)
DOUBLE_CHANCES = setting(Number("double_chances", 0, 10), 2)
MAX_TURNS = setting(Number("max_turns", 1, 200), 60)
TIME = setting(Time("turn_time"), 60)
SHOW_TIME = setting(Time("show_time"), 5)
doubles = figure("double_chances")

SQUARES, ENDS = squares(7, 7), [("A1", "G7"), ("G1", "A7")]
CORNERS = [*ENDS[0], *ENDS[1]]
STEPS = {"U": (0, 1), "D": (0, -1), "L": (-1, 0), "R": (1, 0)}
NEAR = {at: {shifted(at, *STEPS[s]) or "": s for s in STEPS if shifted(at, *STEPS[s]) in SQUARES} for at in SQUARES}
EDGES = [(at, to) for at in SQUARES for to in NEAR[at] if at < to]
Edge = tuple[str, str]
"""Two squares side by side. Walls and memories hold each edge both ways round."""

place: dict[Player, str] = {}
start: dict[Player, str] = {}
goal: dict[Player, str] = {}
is_wall: dict[Edge, bool] = {}


def distances(end: str, walls: set[Edge]) -> dict[str, int]:
    far, queue = {end: 0}, [end]
    for at in queue:
        for to in NEAR[at]:
            if to not in far and (at, to) not in walls:
                far[to] = far[at] + 1
                queue.append(to)
    return far


def draw_walls() -> set[Edge]:
    """Opens each edge that joins two areas, which leaves 36 walls."""
    area, shut = {at: [at] for at in SQUARES}, set()
    for one, other in shuffled(EDGES):
        if area[one] is area[other]:
            shut |= {(one, other), (other, one)}
        else:
            joined = area[one] + area[other]
            area.update(dict.fromkeys(joined, joined))
    return shut


def make_maze() -> set[Edge]:
    """Opens four more walls, keeping the routes equal and at least 16 steps long, or else draws again."""
    while True:
        walls = draw_walls()
        if all([distances(end, walls)[at] >= 16 for at, end in ENDS]):
            far = {corner: distances(corner, walls) for corner in CORNERS}
            for one, other in shuffled([edge for edge in EDGES if edge in walls]):
                routes = [
                    min(far[at][end], far[at][one] + 1 + far[end][other], far[at][other] + 1 + far[end][one])
                    for at, end in ENDS
                ]
                if 16 <= routes[0] == routes[1]:
                    walls -= {(one, other), (other, one)}
                    if len(walls) == 2 * 32:
                        return walls
                    far = {corner: distances(corner, walls) for corner in CORNERS}


def walks(player: Player) -> list[Field[Any]]:
    away, most = distances(goal[player], set())[place[player]], 6 if doubles[player] > 0 else 3
    return [Many(Choice("step", STEPS), n, n, repeats=True) for n in sorted({3, most, *range(away, most, 2)})]


def route(player: Player, steps: list[str]) -> list[str]:
    """The squares that these steps would pass if there were no walls."""
    path = [place[player]]
    for number, step in enumerate(steps, 1):
        path.append(shifted(path[-1], *STEPS[step]) or "")
        if path[-1] not in SQUARES:
            refuse(f"Step {number} ({step}) would leave the board at {path[-2]}.")
    if len(steps) not in (3, 6) and path[-1] != goal[player]:
        refuse("Give three steps, or six for a Double Chance, unless they end on your goal.")
    return path[: path.index(goal[player]) + 1] if goal[player] in path else path


def board(pieces: dict[Player, str], walls: list[Edge], path: list[str], note: str = "") -> Board:
    marks = {"A1": "🏠", "G1": "🏠", "A7": "🏁", "G7": "🏁"}
    faces = ["".join([player for player in pieces if pieces[player] == at]) or marks.get(at) for at in SQUARES]
    tiles = [Tile(face, shape="circle") if face else None for face in faces]
    return Board(
        *[Panel(player, f"To {goal[player]} · Doubles: {doubles[player]}") for player in place],
        Grid([tiles[at : at + 7] for at in range(0, 49, 7)], walls=walls, paths=[path], upwards=True),
        note=note,
    )


async def one_turn(player: Player, name: str, walls: set[Edge]) -> None:
    steps = await turn(player, walks, default=None, name=name, time=TIME, public=True)
    if steps is None:
        place[player] = start[player]
        announce(f"{player} runs out of time, and goes back to {start[player]}.")
        return
    path = route(player, steps)
    doubles[player] -= len(steps) > 3
    edges = list(pairwise(path))
    hit = [edge for edge in edges if edge in walls][:1]
    path = path[: edges.index(hit[0]) + 1] if hit else path
    words = " ".join(steps[: len(path) - 1 + len(hit)]) + ": a wall!" * len(hit)
    await wait(SHOW_TIME, name=f"{name}: the steps", showing=board(place | {player: path[-1]}, hit, path, words))
    place[player] = start[player] if hit else path[-1]
    for at, to in edges[: len(path) - 1] + hit:
        is_wall[at, to] = is_wall[to, at] = (at, to) in walls


async def play(players: list[Player]) -> None:
    for player, ends in zip(players, ENDS):
        place[player], start[player], goal[player], doubles[player] = ends[0], *ends, DOUBLE_CHANCES
    walls = make_maze()
    view(lambda _: board(place, [], []))
    knows(lambda p: {"place": place[p], "goal": goal[p], "doubles": doubles[p], "is_wall": is_wall})
    for number in range(2 * MAX_TURNS):
        player = players[number % 2]
        await one_turn(player, f"Turn {number + 1}", walls)
        if place[player] == goal[player]:
            break
    left = {player: distances(goal[player], walls)[place[player]] for player in players}
    reveal("Steps still to go:", ", ".join([f"{player} {left[player]}" for player in players]) + ".")
    view(lambda _: board(place, [edge for edge in EDGES if edge in walls], []))
    reason = "the first to their goal" if 0 in left.values() else "the shorter route to the goal, and then priority"
    finish({player: -left[player] for player in players}, reason)


def computer(me: Me, moves: list[Any]) -> Any:
    """Follows the cheapest route by what it remembers, where an untried step costs as much as three."""
    memory = {"easy": 85, "normal": 97, "hard": 100}[me.level]
    known = {edge: wall for edge, wall in me.knows["is_wall"].items() if roll(1, 100) <= memory}
    ways, queue = {me.knows["goal"]: (0, [me.knows["goal"]])}, [me.knows["goal"]]
    for at in queue:
        for to in shuffled(NEAR[at]):
            cost = ways[at][0] + (1 if (to, at) in known else 3)
            if not known.get((to, at)) and (to not in ways or cost < ways[to][0]):
                ways[to] = cost, [to, *ways[at][1]]
                queue.append(to)
    path = ways[me.knows["place"]][1][:7]
    double = me.knows["doubles"] > 0 and all([step in known for step in pairwise(path)])
    return [NEAR[at][to] for at, to in pairwise(path)][: 6 if double else 3]
