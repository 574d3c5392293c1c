"""The maze with its coordinates, paths and status strip, and the final scores."""

from dataclasses import dataclass
from itertools import pairwise

from bot.kit import Picture, listing, ordinal
from bot.kit import canvas as ink
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Canvas, Point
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
    square_name,
)
from engines.championship_edition.model import Figures
from engines.championship_edition.runs import OVERFLOW_CAP
from engines.core import Fact

STRIP = 150
LEGEND_LINE = 44
SEGMENTS = 10
FLOOR, EATEN = "#07081a", "#59608a"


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

    def centre(self, square: Square) -> Point:
        return self.left + (square[0] + 0.5) * self.cell, self.top + (square[1] + 0.5) * self.cell


class MazePicture(Picture):
    title: str
    note: Name | str = ""
    maze: Maze
    moves: str = ""
    as_ghost: bool = False
    blocked: Square | None = None
    ghosts: tuple[Ghost, ...] = ()
    figures: Figures | None = None

    @property
    def alt(self) -> str:
        maze, figures = self.maze, self.figures
        parts = [
            f"{self.title}. A maze of {maze.width} by {maze.height} squares with Target {maze.target}",
            f"Pac-Man starts at {square_name(maze.start)} and the fruit is at {square_name(maze.fruit)}",
            *(f"The power pellet is at {square_name(square)}" for square in maze.find(POWER)),
        ]
        if self.moves:
            parts.append(f"A path of {len(self.moves)} moves ends at {square_name(self._walked[-1])}")
        if figures:
            parts.append(f"Overflow {figures.overflow}, Time {figures.time} s, Score {figures.score}")
        if met := [
            f"{ghost.name.text}'s ghost at {square_name(ghost.met_at[0])}" for ghost in self.ghosts if ghost.met_at
        ]:
            parts.append(f"It meets {listing(met)}")
        return ". ".join(parts) + "."

    @property
    def _walked(self) -> list[Square]:
        return self.maze.walk(self.maze.fruit if self.as_ghost else self.maze.start, self.moves)

    def draw(self) -> Canvas:
        maze, gutter = self.maze, 40
        cell = min((WIDTH - gutter - MARGIN) // maze.width, 1300 // maze.height, 90)
        grid = Grid(cell, (WIDTH - cell * maze.width + gutter - 12) / 2, HEADER + 32)
        bottom = grid.top + cell * maze.height + 14
        legend = (len(self.ghosts) + 1) // 2 * LEGEND_LINE + 8 * bool(self.ghosts)
        canvas = Canvas(bottom + legend + (STRIP if self.figures else 84) + MARGIN)
        canvas.heading(self.title, self.note)
        _walls(canvas, grid, maze)
        _coordinates(canvas, grid, maze)
        for ghost in self.ghosts:
            _ghost_loop(canvas, grid, maze, ghost, len(self.ghosts))
        walked = self._walked
        _pellets(canvas, grid, maze, set() if self.as_ghost else set(walked))
        _trail(canvas, grid, walked, ink.SKY if self.as_ghost else ink.YELLOW)
        _fruit(canvas, grid.centre(maze.fruit), cell)
        facing = (self.moves if not self.as_ghost else "") or maze.exits(maze.start)[0][0]
        _pac_man(canvas, grid.centre(maze.start), cell, facing[0])
        if self.moves and walked[-1] != maze.fruit:
            canvas.disc(grid.centre(walked[-1]), cell * 0.3, FLOOR, ink.WHITE, cell * 0.12)
        if self.blocked:
            _cross(canvas, grid.centre(self.blocked), cell)
        self._meetings(canvas, grid)
        for index, ghost in enumerate(self.ghosts):
            x, y = MARGIN + 20 + index % 2 * (WIDTH / 2 - 12), bottom + 18 + index // 2 * LEGEND_LINE
            _ghost(canvas, (x, y), 40, ghost.number)
            used = canvas.text((x + 30, y), ghost.name, SMALL + 2, anchor="lm", fit=200)
            canvas.text((x + 42 + used, y), ghost.note, SMALL, ink.MUTED, anchor="lm", fit=430 - used)
        _strip(canvas, bottom + legend, maze.target, self.figures)
        return canvas

    def _meetings(self, canvas: Canvas, grid: Grid) -> None:
        met = [(square, ghost.number) for ghost in self.ghosts for square in ghost.met_at]
        for square, number in met:
            sharing = [other for at, other in met if at == square]
            x, y = grid.centre(square)
            shift = (sharing.index(number) - (len(sharing) - 1) / 2) * grid.cell * 0.7
            _ghost(canvas, (x + shift, y), max(grid.cell, 36), number)


def _walls(canvas: Canvas, grid: Grid, maze: Maze) -> None:
    """Each wall is a rounded bar joined to its neighbours, which leaves the corridors wider than the walls."""
    canvas.box((grid.left, grid.top, grid.left + grid.cell * maze.width, grid.top + grid.cell * maze.height), FLOOR, 12)
    walls = set(maze.find(WALL))
    for inset, colour in ((0.26, ink.BLUE), (0.17, "#182a70")):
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


def _coordinates(canvas: Canvas, grid: Grid, maze: Maze) -> None:
    """With a faint dot on each empty square, so that steps can be counted."""
    every = 1 if grid.cell >= 34 else 2
    for column in range(0, maze.width, every):
        canvas.text((grid.centre((column, 0))[0], grid.top - 16), column_name(column), SMALL, ink.MUTED)
    for row in range(0, maze.height, every):
        canvas.text((grid.left - 6, grid.centre((0, row))[1]), str(row + 1), SMALL, ink.MUTED, anchor="rm")
    for square in maze.find("_"):
        x, y = grid.centre(square)
        half = grid.cell * 0.4
        canvas.box((x - half, y - half, x + half, y + half), "#151833", grid.cell * 0.15)


def _pellets(canvas: Canvas, grid: Grid, maze: Maze, eaten: set[Square]) -> None:
    cell = grid.cell
    for square in maze.find(PELLET):
        canvas.disc(grid.centre(square), cell * 0.12, EATEN if square in eaten else ink.WHITE)
    for square in maze.find(BIG_PELLET):
        (x, y), reach = grid.centre(square), cell * 0.34
        canvas.polygon(
            [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], EATEN if square in eaten else ink.ORANGE
        )
    for square in maze.find(POWER):
        canvas.disc(grid.centre(square), cell * 0.46, None, ink.WHITE, cell * 0.1)
        canvas.disc(grid.centre(square), cell * 0.24, ink.GREEN)


def _trail(canvas: Canvas, grid: Grid, squares: list[Square], colour: str) -> None:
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


def _ghost_loop(canvas: Canvas, grid: Grid, maze: Maze, ghost: Ghost, of: int) -> None:
    if ghost.loop:
        shift = ((ghost.number - 1) % max(of, 1) - (of - 1) / 2) * grid.cell * 0.8 / max(of, 2)
        points = [(x + shift, y + shift) for x, y in map(grid.centre, maze.walk(maze.fruit, ghost.loop))]
        canvas.line(points, _colour(ghost.number), 2)


def _colour(number: int) -> str:
    return ink.SEAT_COLOURS[number % len(ink.SEAT_COLOURS)]


def _pac_man(canvas: Canvas, centre: Point, cell: float, facing: str) -> None:
    angle = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}[STEPS[facing]]
    canvas.disc(centre, cell * 0.5, FLOOR)
    canvas.wedge(centre, cell * 0.5, angle + 38, angle - 38, ink.YELLOW)


def _fruit(canvas: Canvas, centre: Point, cell: float) -> None:
    x, y = centre
    canvas.disc(centre, cell * 0.52, FLOOR)
    for across, down in ((-0.23, 0.16), (0.23, 0.24)):
        cherry = (x + across * cell, y + down * cell)
        canvas.line([cherry, (x + cell * 0.16, y - cell * 0.46)], ink.GREEN, cell * 0.08)
        canvas.disc(cherry, cell * 0.28, ink.RED, ink.WHITE, cell * 0.04)


def _ghost(canvas: Canvas, centre: Point, size: float, number: int) -> None:
    (x, y), half = centre, size * 0.46
    canvas.disc((x, y - half * 0.05), half, _colour(number))
    hem = [(x + half * (1 - step / 3), y + half * (0.72 if step % 2 else 1.05)) for step in range(7)]
    canvas.polygon([(x - half, y), (x + half, y), *hem], _colour(number))
    canvas.text((x, y - size * 0.05), str(number), round(size * 0.66), ink.NIGHT)


def _cross(canvas: Canvas, centre: Point, cell: float) -> None:
    (x, y), reach = centre, cell * 0.22
    canvas.disc(centre, cell * 0.5, ink.RED)
    for slope in (1, -1):
        canvas.line([(x - reach, y - reach * slope), (x + reach, y + reach * slope)], ink.WHITE, cell * 0.12)


def _strip(canvas: Canvas, top: float, target: int, figures: Figures | None) -> None:
    if figures is None:
        canvas.box((MARGIN, top, WIDTH - MARGIN, top + 84), ink.PANEL, 16)
        used = canvas.text((MARGIN + 24, top + 42), "TARGET", SMALL, ink.MUTED, anchor="lm")
        canvas.text((MARGIN + 40 + used, top + 40), str(target), LARGE, anchor="lm")
        key = Maze(target=0, rows=(".__o__*",))
        grid = Grid(56, WIDTH - MARGIN - 530, top + 14)
        _pellets(canvas, grid, key, set())
        for column, words in ((0, "1"), (3, "5"), (6, "power")):
            x, y = grid.centre((column, 0))
            canvas.text((x + 18 + column * 3, y - 2), words, BODY, ink.MUTED, anchor="lm")
        return
    canvas.box((MARGIN, top, WIDTH - MARGIN, top + STRIP), ink.PANEL, 16)
    upper, lower = top + 44, top + 102
    canvas.text((112, upper), "TARGET", SMALL, ink.MUTED)
    canvas.box((52, lower - 32, 172, lower + 34), None, 10, ink.WHITE, 3)
    canvas.text((112, lower - 2), str(target), LARGE, fit=108)
    canvas.text((204, upper), "OVERFLOW", SMALL, ink.MUTED, anchor="lm")
    canvas.text((534, upper - 2), f"{figures.overflow:,}", LARGE, anchor="rm", fit=170)
    for segment in range(SEGMENTS):
        lit = figures.overflow >= (segment + 1) * OVERFLOW_CAP // SEGMENTS
        left = 204 + segment * 33.5
        canvas.box(
            (left, lower - 20, left + 28, lower + 26), ink.WHITE if lit else ink.NIGHT, 5, None if lit else ink.LINE
        )
    for y, label, value, rank in (
        (upper, "TIME", f"{figures.time} s", figures.time_rank),
        (lower + 4, "SCORE", f"{figures.score:,}", figures.score_rank),
    ):
        canvas.text((572, y), label, SMALL, ink.MUTED, anchor="lm")
        canvas.text((884, y - 2), value, LARGE, anchor="rm", fit=210)
        canvas.text((976, y), ordinal(rank), BODY, ink.YELLOW, anchor="rm")


class ScoreLine(Fact):
    player: Name
    guest: Name
    score: int
    ghost_points: int
    remark: str = ""


class ScoresPicture(Picture):
    lines: tuple[ScoreLine, ...]

    @property
    def alt(self) -> str:
        places = (
            f"{ordinal(place)} {line.player.text} with {line.score:,}" for place, line in enumerate(self.lines, start=1)
        )
        return f"Final scores: {listing(places)}."

    def draw(self) -> Canvas:
        canvas = Canvas(HEADER + 10 + len(self.lines) * 150 + 10)
        canvas.heading("Final scores", "Championship Edition 2")
        best = max(1, *(line.score for line in self.lines))
        for index, line in enumerate(self.lines):
            top, colour = HEADER + 10 + index * 150, ink.WHITE if index else ink.YELLOW
            canvas.box((MARGIN, top, WIDTH - MARGIN, top + 136), ink.PANEL, 16)
            canvas.text((80, top + 64), ordinal(index + 1), LARGE, colour)
            canvas.text((144, top + 36), line.player, LARGE, colour, anchor="lm", fit=580)
            canvas.text((976, top + 36), f"{line.score:,}", LARGE, colour, anchor="rm", fit=240)
            canvas.box((144, top + 70, 152 + 824 * line.score / best, top + 80), ink.BLUE if index else colour, 4)
            used = canvas.text((144, top + 106), line.guest, SMALL + 2, ink.MUTED, anchor="lm", fit=330)
            points = f"· {line.ghost_points} ghost point{'s' * (line.ghost_points != 1)}"
            canvas.text((154 + used, top + 106), points, SMALL + 2, ink.MUTED, anchor="lm")
            canvas.text((976, top + 106), line.remark, SMALL + 2, ink.ORANGE, anchor="rm")
        return canvas
