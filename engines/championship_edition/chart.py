"""A maze with its squares numbered, for searches that take many thousands of steps."""

from collections import deque
from collections.abc import Callable

from engines.championship_edition.maze import POWER, STEPS, VALUES, WALL, Maze


class Chart:
    def __init__(self, maze: Maze) -> None:
        signs = {(x, y): sign for y, row in enumerate(maze.rows) for x, sign in enumerate(row) if sign != WALL}
        self.maze = maze
        self.numbers = numbers = {square: number for number, square in enumerate(signs)}
        self.start, self.fruit = numbers[maze.start], numbers[maze.fruit]
        self.values = [VALUES.get(sign, 0) for sign in signs.values()]
        self.power = {numbers[square] for square in maze.find(POWER)}
        self.exits = [
            {move: numbers[x + dx, y + dy] for move, (dx, dy) in STEPS.items() if (x + dx, y + dy) in numbers}
            for x, y in signs
        ]
        self.to_fruit, edge = {self.fruit: 0}, [self.fruit]
        for square in edge:
            for beside in self.exits[square].values():
                if beside not in self.to_fruit:
                    self.to_fruit[beside] = self.to_fruit[square] + 1
                    edge.append(beside)

    def walk(self, origin: int, moves: str) -> list[int]:
        squares = [origin]
        for move in moves:
            squares.append(self.exits[squares[-1]][move])
        return squares

    def route(self, origin: int, wanted: Callable[[int], bool]) -> str:
        """A shortest way to the nearest square that is wanted. It is empty if none can be reached."""
        routes, edge = {origin: ""}, deque([origin])
        while edge:
            if wanted(square := edge.popleft()):
                return routes[square]
            for move, beside in self.exits[square].items():
                if beside not in routes:
                    routes[beside] = routes[square] + move
                    edge.append(beside)
        return ""

    def to_power(self) -> str:
        return self.route(self.start, self.power.__contains__)

    def completed(self, moves: str) -> str:
        """Makes any beginning a legal path: to the nearest pellets until the Target is met, then to the fruit."""
        squares = self.walk(self.start, moves)
        square, visited = squares[-1], set(squares)
        short = self.maze.target - sum(self.values[each] for each in visited)
        while short > 0 and (route := self.route(square, lambda to: self.values[to] > 0 and to not in visited)):
            moves, square = moves + route, self.walk(square, route)[-1]
            short -= self.values[square]
            visited.add(square)
        return moves + self.route(square, self.fruit.__eq__)
