"""The maze: its squares, and the ways through it."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from string import ascii_uppercase

from engines.core import Content, Illegal

Square = tuple[int, int]
"""Column and row, from 0 at the top left."""
Exits = tuple[tuple[str, Square], ...]
"""Each move that can be made from a square, and where it leads."""

WALL, START, FRUIT, EMPTY, PELLET, BIG_PELLET, POWER = "#PF_.o*"
VALUES = {PELLET: 1, BIG_PELLET: 5}
STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
REVERSE = {"U": "D", "D": "U", "L": "R", "R": "L"}


def moved(square: Square, move: str) -> Square:
    across, down = STEPS[move]
    return square[0] + across, square[1] + down


def column_name(column: int) -> str:
    """As in a spreadsheet: A to Z, then AA."""
    return ("", *ascii_uppercase)[column // 26] + ascii_uppercase[column % 26]


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


@lru_cache(maxsize=8)
def _corridors(rows: tuple[str, ...]) -> Mapping[Square, Exits]:
    floor = {(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != WALL}
    return {
        (x, y): tuple((move, beside) for move, (dx, dy) in STEPS.items() if (beside := (x + dx, y + dy)) in floor)
        for x, y in floor
    }


class Maze(Content):
    target: int
    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def start(self) -> Square:
        return next(self.find(START))

    @property
    def fruit(self) -> Square:
        return next(self.find(FRUIT))

    def holds(self, square: Square) -> bool:
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[0])

    def at(self, square: Square) -> str:
        return self.rows[square[1]][square[0]] if self.holds(square) else WALL

    def value(self, square: Square) -> int:
        return VALUES.get(self.at(square), 0)

    def find(self, sign: str) -> Iterator[Square]:
        for row, signs in enumerate(self.rows):
            if sign in signs:
                yield from ((column, row) for column, found in enumerate(signs) if found == sign)

    def exits(self, square: Square) -> Exits:
        return _corridors(self.rows)[square]

    def walk(self, origin: Square, moves: str) -> list[Square]:
        """The squares stood on, the origin first, up to the first wall."""
        squares = [origin]
        for move in moves:
            if self.at(square := moved(squares[-1], move)) == WALL:
                break
            squares.append(square)
        return squares

    def routes(self, origin: Square) -> dict[Square, str]:
        """A shortest route to every square that can be reached, nearest first."""
        routes, edge = {origin: ""}, deque([origin])
        corridors = _corridors(self.rows)
        while edge:
            square = edge.popleft()
            for move, beside in corridors[square]:
                if beside not in routes:
                    routes[beside] = routes[square] + move
                    edge.append(beside)
        return routes

    def ghost_loop(self, opening: str) -> str | None:
        """The shortest legal ghost path that begins with these moves, which must not reverse."""
        fruit = self.fruit
        if len(walked := self.walk(fruit, opening)) <= len(opening):
            return None
        seen, edge = {(walked[-1], opening[-1])}, deque([(walked[-1], opening)])
        corridors = _corridors(self.rows)
        while edge:
            square, moves = edge.popleft()
            if square == fruit and moves[-1] != REVERSE[opening[0]]:
                return moves
            for move, beside in corridors[square]:
                if move != REVERSE[moves[-1]] and (beside, move) not in seen:
                    seen.add((beside, move))
                    edge.append((beside, moves + move))
        return None

    def check_playable(self) -> None:
        reachable = self.routes(self.start)
        if self.fruit not in reachable:
            raise Illegal(f"No path leads from the start to the fruit at {square_name(self.fruit)}.")
        if (worth := sum(map(self.value, reachable))) < self.target:
            raise Illegal(f"No path is valid: the Target is {self.target}, but only {worth} can be collected.")
        if not any(map(self.ghost_loop, STEPS)):
            raise Illegal("No ghost can leave the fruit and come back without reversing. The maze needs a loop.")
