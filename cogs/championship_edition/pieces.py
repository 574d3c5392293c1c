"""The parts that every picture of a maze is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.kit import ink
from bot.kit.canvas import HEADER, MARGIN, SMALL, WIDTH, Canvas, Point
from bot.kit.table import Name
from engines.championship_edition.maze import (
    BIG_PELLET,
    PELLET,
    POWER,
    STEPS,
    WALL,
    Maze,
    Square,
    column_name,
)
from engines.core import Fact

LEGEND_LINE = 44
FLOOR, EATEN = ink.WELL, ink.DIM


class Ghost(Fact):
    """A ghost in the legend and on the maze, where its number tells it apart."""

    name: Name
    number: int
    loop: str = ""
    met_at: tuple[Square, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Grid:
    cell: float
    left: float
    top: float

    @classmethod
    def fitting(cls, maze: Maze) -> "Grid":
        gutter = 40
        cell = min((WIDTH - gutter - MARGIN) // maze.width, 1300 // maze.height, 90)
        return cls(cell, (WIDTH - cell * maze.width + gutter - 12) / 2, HEADER + 32)

    def below(self, maze: Maze) -> float:
        return self.top + self.cell * maze.height + 14

    def centre(self, square: Square) -> Point:
        return self.left + (square[0] + 0.5) * self.cell, self.top + (square[1] + 0.5) * self.cell


def draw_walls(canvas: Canvas, grid: Grid, maze: Maze) -> None:
    """Each wall is a rounded bar joined to its neighbours, which leaves the corridors wider than the walls."""
    canvas.box((grid.left, grid.top, grid.left + grid.cell * maze.width, grid.top + grid.cell * maze.height), FLOOR, 12)
    walls = set(maze.find(WALL))
    for inset, colour in ((0.26, ink.BLUE), (0.17, ink.NAVY)):
        half = grid.cell * inset
        for column, row in walls:
            x, y = grid.centre((column, row))
            canvas.disc((x, y), half, colour)
            right, below = (column + 1, row) in walls, (column, row + 1) in walls
            if right:
                canvas.box((x, y - half, x + grid.cell, y + half), colour)
            if below:
                canvas.box((x - half, y, x + half, y + grid.cell), colour)
            if right and below and (column + 1, row + 1) in walls:
                canvas.box((x, y, x + grid.cell, y + grid.cell), colour)


def draw_coordinates(canvas: Canvas, grid: Grid, maze: Maze) -> None:
    """With a faint dot on each empty square, so that steps can be counted."""
    every = 1 if grid.cell >= 34 else 2
    for column in range(0, maze.width, every):
        canvas.text((grid.centre((column, 0))[0], grid.top - 16), column_name(column), SMALL, ink.MUTED)
    for row in range(0, maze.height, every):
        canvas.text((grid.left - 6, grid.centre((0, row))[1]), str(row + 1), SMALL, ink.MUTED, anchor="rm")
    for square in maze.find("_"):
        x, y = grid.centre(square)
        half = grid.cell * 0.4
        canvas.box((x - half, y - half, x + half, y + half), ink.NIGHT, grid.cell * 0.15)


def draw_pellets(canvas: Canvas, grid: Grid, maze: Maze, eaten: set[Square]) -> None:
    cell = grid.cell
    for square in maze.find(PELLET):
        canvas.disc(grid.centre(square), cell * 0.12, EATEN if square in eaten else ink.WHITE)
    for square in maze.find(BIG_PELLET):
        (x, y), reach = grid.centre(square), cell * 0.34
        canvas.polygon(
            [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], EATEN if square in eaten else ink.ORANGE
        )
    for square in maze.find(POWER):
        canvas.disc(grid.centre(square), cell * 0.46, None, EATEN if square in eaten else ink.WHITE, cell * 0.1)
        canvas.disc(grid.centre(square), cell * 0.24, EATEN if square in eaten else ink.GREEN)


def draw_trail(canvas: Canvas, grid: Grid, squares: list[Square], colour: str) -> None:
    """Where a path goes both ways, each way keeps to its right, so that both show."""
    steps = list(pairwise(squares))
    taken, cell = set(steps), grid.cell
    points: list[Point] = []
    arrows: list[list[Point]] = []
    for index, (start, end) in enumerate(steps):
        across, down = end[0] - start[0], end[1] - start[1]
        lane = cell * 0.17 * ((end, start) in taken)
        x, y = grid.centre(start)
        x, y = x - down * lane, y + across * lane
        near, far = lane, cell - lane
        points += [(x + across * near, y + down * near), (x + across * far, y + down * far)]
        if index % 2:
            x, y, size = x + across * cell * 0.5, y + down * cell * 0.5, cell * (0.16 if lane else 0.22)
            back = (x - across * size * 0.7, y - down * size * 0.7)
            tip = (x + across * size, y + down * size)
            arrows.append(
                [
                    tip,
                    (back[0] - down * size, back[1] + across * size),
                    (back[0] + down * size, back[1] - across * size),
                ]
            )
    if points:
        canvas.line(points, colour, cell * 0.13)
    for arrow in arrows:
        canvas.polygon(arrow, colour)


def draw_ghost_loop(canvas: Canvas, grid: Grid, maze: Maze, ghost: Ghost, of: int) -> None:
    if ghost.loop:
        shift = ((ghost.number - 1) % max(of, 1) - (of - 1) / 2) * grid.cell * 0.8 / max(of, 2)
        points = [(x + shift, y + shift) for x, y in map(grid.centre, maze.walk(maze.fruit, ghost.loop))]
        canvas.line(points, ghost_colour(ghost.number), 2)


def ghost_colour(number: int) -> str:
    return ink.SEATS[number % len(ink.SEATS)]


def draw_pac_man(canvas: Canvas, centre: Point, cell: float, facing: str) -> None:
    angle = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}[STEPS[facing]]
    canvas.disc(centre, cell * 0.5, FLOOR)
    canvas.wedge(centre, cell * 0.5, angle + 38, angle - 38, ink.YELLOW)


def draw_fruit(canvas: Canvas, centre: Point, cell: float) -> None:
    x, y = centre
    canvas.disc(centre, cell * 0.52, FLOOR)
    for across, down in ((-0.23, 0.16), (0.23, 0.24)):
        cherry = (x + across * cell, y + down * cell)
        canvas.line([cherry, (x + cell * 0.16, y - cell * 0.46)], ink.GREEN, cell * 0.08)
        canvas.disc(cherry, cell * 0.28, ink.RED, ink.WHITE, cell * 0.04)


def draw_ghost(canvas: Canvas, centre: Point, size: float, number: int) -> None:
    (x, y), half = centre, size * 0.46
    canvas.disc((x, y - half * 0.05), half, ghost_colour(number))
    hem = [(x + half * (1 - step / 3), y + half * (0.72 if step % 2 else 1.05)) for step in range(7)]
    canvas.polygon([(x - half, y), (x + half, y), *hem], ghost_colour(number))
    canvas.text((x, y - size * 0.05), str(number), round(size * 0.66), ink.NIGHT)


def draw_cross(canvas: Canvas, centre: Point, cell: float) -> None:
    (x, y), reach = centre, cell * 0.22
    canvas.disc(centre, cell * 0.5, ink.RED)
    for slope in (1, -1):
        canvas.line([(x - reach, y - reach * slope), (x + reach, y + reach * slope)], ink.WHITE, cell * 0.12)


def legend_height(ghosts: Sequence[Ghost]) -> int:
    return (len(ghosts) + 1) // 2 * LEGEND_LINE + 8 * bool(ghosts)


def draw_legend(canvas: Canvas, top: float, ghosts: Sequence[Ghost]) -> None:
    for index, ghost in enumerate(ghosts):
        x, y = MARGIN + 20 + index % 2 * (WIDTH / 2 - 12), top + 18 + index // 2 * LEGEND_LINE
        draw_ghost(canvas, (x, y), 40, ghost.number)
        used = canvas.text((x + 30, y), ghost.name, SMALL + 2, anchor="lm", fit=200)
        canvas.text((x + 42 + used, y), ghost.note, SMALL, ink.MUTED, anchor="lm", fit=430 - used)
