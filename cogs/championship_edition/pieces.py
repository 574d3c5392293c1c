"""The parts that every picture of a maze is drawn from."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

from bot.kit import ink
from bot.kit.canvas import GAP, HEADER, LEFT, RADIUS, RIGHT, SMALL, WIDTH, Canvas, Point
from bot.kit.grid import Grid, inset, middle
from bot.kit.parts import Frame
from bot.kit.table import Name
from engines.championship_edition.game import GAME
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

FRAME = Frame(GAME.info.title, ink.YELLOW)
LEGEND_LINE = 48
FLOOR, EATEN = ink.WELL, ink.DIM


class Ghost(Fact):
    """A ghost in the legend and on the maze, where its number tells it apart."""

    name: Name
    number: int
    loop: str = ""
    met_at: tuple[Square, ...] = ()
    note: str = ""


def maze_grid(maze: Maze) -> Grid:
    """Its squares are an even number of pixels wide, so that everything is centred on them exactly."""
    gutter = 36
    cell = min((RIGHT - LEFT - gutter) // maze.width, 1300 // maze.height, 90) // 2 * 2
    return Grid((WIDTH - cell * maze.width + gutter) // 2, HEADER + 36, maze.width, cell, cell)


def below(grid: Grid, maze: Maze) -> float:
    return grid.bottom(maze.width * maze.height) + GAP


def _stretches(walls: set[Square], across: int, down: int) -> Iterator[tuple[Square, Square]]:
    """The ends of each straight stretch of wall that runs this way. A lone square counts as running across."""
    for column, row in sorted(walls):
        if (column - across, row - down) not in walls:
            end = column, row
            while (following := (end[0] + across, end[1] + down)) in walls:
                end = following
            if end != (column, row) or (across and walls.isdisjoint({(column, row - 1), (column, row + 1)})):
                yield (column, row), end


def draw_walls(canvas: Canvas, grid: Grid, maze: Maze) -> None:
    """Each wall is a rounded bar joined to its neighbours, which leaves the corridors wider than the walls."""
    canvas.box((*grid.box(0, 0)[:2], *grid.box(maze.width - 1, maze.height - 1)[2:]), FLOOR, RADIUS)
    walls = set(maze.find(WALL))
    bars = [*_stretches(walls, 1, 0), *_stretches(walls, 0, 1)]
    bars += [((x, y), (x + 1, y + 1)) for x, y in walls if walls >= {(x + 1, y), (x, y + 1), (x + 1, y + 1)}]
    for share, colour in ((0.26, ink.BLUE), (0.17, ink.NAVY)):
        half = round(grid.width * share)
        for start, end in bars:
            canvas.box(inset((*grid.centre(*start), *grid.centre(*end)), -half), colour, half)


def draw_coordinates(canvas: Canvas, grid: Grid, maze: Maze) -> None:
    """With a faint patch on each empty square, so that steps can be counted."""
    every = ceil((48 if maze.width > 26 else 28) / grid.width)
    grid.label_columns(canvas, (column_name(column) * (column % every == 0) for column in range(maze.width)))
    grid.label_rows(canvas, (str(row + 1) * (row % ceil(28 / grid.height) == 0) for row in range(maze.height)))
    for square in maze.find("_"):
        canvas.box(inset(grid.box(*square), grid.width * 0.3), ink.PANEL)


def draw_pellets(canvas: Canvas, grid: Grid, maze: Maze, eaten: set[Square]) -> None:
    cell = grid.width
    for square in maze.find(PELLET):
        canvas.disc(grid.centre(*square), cell * 0.12, EATEN if square in eaten else ink.WHITE)
    for square in maze.find(BIG_PELLET):
        (x, y), reach = grid.centre(*square), cell * 0.34
        canvas.polygon(
            [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], EATEN if square in eaten else ink.ORANGE
        )
    for square in maze.find(POWER):
        canvas.disc(grid.centre(*square), cell * 0.46, None, EATEN if square in eaten else ink.WHITE, cell * 0.1)
        canvas.disc(grid.centre(*square), cell * 0.24, EATEN if square in eaten else ink.GREEN)


def _corners(points: list[Point]) -> list[Point]:
    """The same line, without the points that it runs straight through."""

    def way(step: tuple[Point, Point]) -> tuple[int, ...]:
        return tuple((end > start) - (end < start) for start, end in zip(*step, strict=True))

    steps = (step for step in pairwise(points) if step[0] != step[1])
    return [points[0], *([*straight][-1][1] for _, straight in groupby(steps, way))]


def draw_trail(canvas: Canvas, grid: Grid, squares: list[Square], colour: str) -> None:
    """Where a path goes both ways, each way keeps to its right, so that both show."""
    steps = list(pairwise(squares))
    taken, cell = set(steps), grid.width
    points: list[Point] = []
    arrows: list[list[Point]] = []
    for index, (start, end) in enumerate(steps):
        across, down = end[0] - start[0], end[1] - start[1]
        lane = round(cell * 0.17) * ((end, start) in taken)
        x, y = grid.centre(*start)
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
        canvas.line(_corners(points), colour, 2 * round(cell * 0.065))
    for arrow in arrows:
        canvas.polygon(arrow, colour)


def draw_ghost_loop(canvas: Canvas, grid: Grid, maze: Maze, ghost: Ghost, of: int) -> None:
    if ghost.loop:
        shift = ((ghost.number - 1) % max(of, 1) - (of - 1) / 2) * grid.width * 0.8 / max(of, 2)
        centres = (grid.centre(*square) for square in maze.walk(maze.fruit, ghost.loop))
        canvas.line(_corners([(x + round(shift), y + round(shift)) for x, y in centres]), ghost_colour(ghost.number), 2)


def ghost_colour(number: int) -> str:
    return ink.of_seat(number)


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
    x, y, half = round(centre[0]), round(centre[1]), round(size * 0.46)
    canvas.disc((x, y), half, ghost_colour(number))
    hem = [(x + half * (1 - step / 3), y + half * (0.72 if step % 2 else 1.05)) for step in range(7)]
    canvas.polygon([(x - half, y), (x + half, y), *hem], ghost_colour(number))
    canvas.text((x, y - 1), str(number), SMALL, ink.NIGHT)


def draw_ghosts(
    canvas: Canvas, grid: Grid, standing: Sequence[tuple[Square, int]], beside: Square | None = None
) -> None:
    """Each by its square and number. Those on one square stand in a row, which leaves the middle of `beside` free."""
    size = max(grid.width, 40)
    step, edge = size * 0.7, grid.left + size / 2
    for square in dict.fromkeys(at for at, _ in standing):
        sharing, (x, y) = [number for at, number in standing if at == square], grid.centre(*square)
        places = len(sharing) + 2 * (square == beside and len(sharing) % 2)
        first = max(edge, min(x - (places - 1) / 2 * step, RIGHT - size / 2 - (len(sharing) - 1) * step))
        for place, number in enumerate(sharing):
            draw_ghost(canvas, (first + place * step, y), size, number)


def draw_cross(canvas: Canvas, centre: Point, cell: float) -> None:
    (x, y), reach = centre, cell * 0.22
    canvas.disc(centre, cell * 0.5, ink.RED)
    for slope in (1, -1):
        canvas.line([(x - reach, y - reach * slope), (x + reach, y + reach * slope)], ink.WHITE, cell * 0.12)


def legend_height(ghosts: Sequence[Ghost]) -> int:
    return (len(ghosts) + 1) // 2 * LEGEND_LINE + GAP * bool(ghosts)


def draw_legend(canvas: Canvas, top: float, ghosts: Sequence[Ghost]) -> None:
    grid = Grid.across(2, top, LEGEND_LINE, gap=0)
    for index, ghost in enumerate(ghosts):
        x, y = grid.nth(index)[0] + 20, middle(grid.nth(index))[1]
        draw_ghost(canvas, (x, y), 40, ghost.number)
        room = grid.width - 72
        spare = max(room / 3, room - canvas.measure(ghost.note, SMALL))
        used = canvas.text((x + 30, y), ghost.name, SMALL, anchor="lm", fit=spare)
        canvas.text((x + 42 + used, y), ghost.note, SMALL, ink.MUTED, anchor="lm", fit=room - used)
