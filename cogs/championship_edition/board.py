"""The maze with its coordinates, paths and status strip, and the final scores."""

from itertools import pairwise

from bot.kit import Picture, ink, listing, ordinal, parts, plural, scoreboard
from bot.kit.canvas import LARGE, LEFT, RIGHT, SMALL, Canvas, drawable
from bot.kit.grid import Grid
from bot.kit.parts import PAD
from bot.kit.scoreboard import Rank
from bot.kit.table import Name
from cogs.championship_edition.pieces import (
    FLOOR,
    FRAME,
    Ghost,
    below,
    draw_coordinates,
    draw_cross,
    draw_fruit,
    draw_ghost_loop,
    draw_ghosts,
    draw_legend,
    draw_pac_man,
    draw_pellets,
    draw_trail,
    draw_walls,
    legend_height,
    maze_grid,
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

STRIP, KEY = 112, 80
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
            parts.append(f"A path of {plural(len(self.moves), 'move')} ends at {square_name(self._walked[-1])}")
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
        maze, grid = self.maze, maze_grid(self.maze)
        cell, bottom, legend = grid.width, below(grid, maze), legend_height(self.ghosts)
        canvas = FRAME.canvas(bottom + legend + (STRIP if self.figures else KEY), self.title, self.note)
        draw_walls(canvas, grid, maze)
        draw_coordinates(canvas, grid, maze)
        for ghost in self.ghosts:
            draw_ghost_loop(canvas, grid, maze, ghost, len(self.ghosts))
        walked = self._walked
        draw_pellets(canvas, grid, maze, set() if self.as_ghost else set(walked))
        draw_trail(canvas, grid, walked, ink.SKY if self.as_ghost else ink.YELLOW)
        draw_fruit(canvas, grid.centre(*maze.fruit), cell)
        facing = (self.moves if not self.as_ghost else "") or maze.exits(maze.start)[0][0]
        draw_pac_man(canvas, grid.centre(*maze.start), cell, facing[0])
        if self.moves and walked[-1] != maze.fruit:
            canvas.disc(grid.centre(*walked[-1]), cell * 0.3, FLOOR, ink.WHITE, cell * 0.12)
        if self.blocked:
            draw_cross(canvas, grid.centre(*self.blocked), cell)
        draw_ghosts(canvas, grid, [(square, ghost.number) for ghost in self.ghosts for square in ghost.met_at])
        draw_legend(canvas, bottom, self.ghosts)
        if self.figures:
            _figures(canvas, bottom + legend, maze.target, self.figures)
        else:
            _key(canvas, bottom + legend, maze.target)
        return canvas


def _key(canvas: Canvas, top: float, target: int) -> None:
    parts.plate(canvas, (LEFT, top, RIGHT, top + KEY))
    used = canvas.caps((LEFT + PAD, top + KEY / 2), "target", anchor="lm")
    canvas.text((LEFT + 2 * PAD + used, top + KEY / 2), str(target), LARGE, anchor="lm")
    grid = Grid(RIGHT - 460, top + KEY / 2 - 24, 7, 48, 48)
    draw_pellets(canvas, grid, Maze(target=0, rows=(".__o__*",)), set())
    for column, words in ((0, "1"), (3, "5"), (6, "power")):
        x, y = grid.centre(column, 0)
        canvas.text((x + 18 + column * 3, y), words, SMALL, ink.MUTED, anchor="lm")


def _figures(canvas: Canvas, top: float, target: int, figures: Figures) -> None:
    edges = (LEFT, 204, 516, 736, RIGHT + 8)
    boxes = [(left, top, following - 8, top + STRIP) for left, following in pairwise(edges)]
    parts.figure_plate(canvas, boxes[0], "target", str(target))
    parts.figure_plate(canvas, boxes[1], "overflow", f"{figures.overflow:,}")
    parts.figure_plate(canvas, boxes[2], "time", f"{figures.time} s", ordinal(figures.time_rank))
    parts.figure_plate(canvas, boxes[3], "score", f"{figures.score:,}", ordinal(figures.score_rank))
    meter = Grid.across(SEGMENTS, top + STRIP - 54, 36, gap=4, left=boxes[1][2] - PAD - 126, right=boxes[1][2] - PAD)
    for segment in range(SEGMENTS):
        lit = figures.overflow >= (segment + 1) * OVERFLOW_CAP // SEGMENTS
        canvas.box(meter.nth(segment), ink.GREEN if lit else ink.NIGHT)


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
        grid, best = scoreboard.rows(height=140), max(1, *(line.score for line in self.lines))
        canvas = FRAME.canvas(grid.bottom(len(self.lines)), "Final scores")
        for index, line in enumerate(self.lines):
            row, points = grid.nth(index), plural(line.ghost_points, "ghost point")
            scoreboard.rank(canvas, row, Rank(index + 1, line.player, f"{line.score:,}", won=not index))
            scoreboard.detail(
                canvas, row, f"guest: {drawable(line.guest)}", " · ".join(filter(None, (line.remark, points)))
            )
            scoreboard.bar(canvas, row, line.score / best, ink.BLUE if index else ink.YELLOW)
        return canvas
