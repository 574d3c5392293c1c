"""The maze with its coordinates, paths and status strip, and the final scores."""

from bot.kit import Picture, ink, listing, ordinal
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Canvas
from bot.kit.table import Name
from cogs.championship_edition.pieces import (
    FLOOR,
    Ghost,
    Grid,
    draw_coordinates,
    draw_cross,
    draw_fruit,
    draw_ghost,
    draw_ghost_loop,
    draw_legend,
    draw_pac_man,
    draw_pellets,
    draw_trail,
    draw_walls,
    legend_height,
)
from engines.championship_edition.maze import (
    POWER,
    Maze,
    Square,
    square_name,
)
from engines.championship_edition.model import Figures
from engines.championship_edition.runs import OVERFLOW_CAP
from engines.core import Fact

STRIP = 150
SEGMENTS = 10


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
        maze, grid = self.maze, Grid.fitting(self.maze)
        cell, bottom, legend = grid.cell, grid.below(maze), legend_height(self.ghosts)
        canvas = Canvas(bottom + legend + (STRIP if self.figures else 84) + MARGIN)
        canvas.heading(self.title, self.note)
        draw_walls(canvas, grid, maze)
        draw_coordinates(canvas, grid, maze)
        for ghost in self.ghosts:
            draw_ghost_loop(canvas, grid, maze, ghost, len(self.ghosts))
        walked = self._walked
        draw_pellets(canvas, grid, maze, set() if self.as_ghost else set(walked))
        draw_trail(canvas, grid, walked, ink.SKY if self.as_ghost else ink.YELLOW)
        draw_fruit(canvas, grid.centre(maze.fruit), cell)
        facing = (self.moves if not self.as_ghost else "") or maze.exits(maze.start)[0][0]
        draw_pac_man(canvas, grid.centre(maze.start), cell, facing[0])
        if self.moves and walked[-1] != maze.fruit:
            canvas.disc(grid.centre(walked[-1]), cell * 0.3, FLOOR, ink.WHITE, cell * 0.12)
        if self.blocked:
            draw_cross(canvas, grid.centre(self.blocked), cell)
        self._meetings(canvas, grid)
        draw_legend(canvas, bottom, self.ghosts)
        _strip(canvas, bottom + legend, maze.target, self.figures)
        return canvas

    def _meetings(self, canvas: Canvas, grid: Grid) -> None:
        met = [(square, ghost.number) for ghost in self.ghosts for square in ghost.met_at]
        for square, number in met:
            sharing = [other for at, other in met if at == square]
            x, y = grid.centre(square)
            shift = (sharing.index(number) - (len(sharing) - 1) / 2) * grid.cell * 0.7
            draw_ghost(canvas, (x + shift, y), max(grid.cell, 36), number)


def _strip(canvas: Canvas, top: float, target: int, figures: Figures | None) -> None:
    if figures is None:
        canvas.box((MARGIN, top, WIDTH - MARGIN, top + 84), ink.PANEL, 16)
        used = canvas.text((MARGIN + 24, top + 42), "TARGET", SMALL, ink.MUTED, anchor="lm")
        canvas.text((MARGIN + 40 + used, top + 40), str(target), LARGE, anchor="lm")
        key = Maze(target=0, rows=(".__o__*",))
        grid = Grid(56, WIDTH - MARGIN - 530, top + 14)
        draw_pellets(canvas, grid, key, set())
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
