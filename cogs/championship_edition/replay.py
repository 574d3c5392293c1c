"""Each run of a round as an animation, with its ghosts."""

from collections.abc import Iterator, Sequence
from math import ceil

from bot.kit import Post, Table, ink, listing, parts, plural
from bot.kit.canvas import BODY, LEFT, RIGHT, Canvas
from bot.kit.film import Film
from bot.kit.grid import Grid
from bot.kit.parts import PAD
from bot.kit.table import Name
from cogs.championship_edition import pieces
from cogs.championship_edition.pieces import FRAME, Ghost
from cogs.championship_edition.reports import legend, run_result
from engines.championship_edition.maze import POWER, Maze, Square, square_name
from engines.championship_edition.model import Happening, RoundRecord
from engines.championship_edition.runs import Run, costs, haunt

MOST_FRAMES, CAPTION = 60, 84


def animate(event: Happening, table: Table) -> Sequence[Post] | None:
    if not isinstance(event, RoundRecord):
        return None
    posts = [
        Post(
            f"**Round {event.round}: {table.name(player)}.** {run_result(run)}{' Caught.' * run.caught}",
            [
                RunFilm(
                    round=event.round,
                    player=table.label(player),
                    maze=event.maze,
                    run=run,
                    ghosts=dict(zip(event.ghosts, legend(run, event.ghosts, table), strict=True)),
                )
            ],
        )
        for player, run in event.runs.items()
        if run
    ]
    if posts and (absent := [player for player, run in event.runs.items() if run is None]):
        posts[-1] = posts[-1].with_lines(f"{table.names(absent)} sent no path.")
    return posts or None


class RunFilm(Film):
    round: int
    player: Name
    maze: Maze
    run: Run
    ghosts: dict[int, Ghost]
    """By their guests' seats."""

    @property
    def alt(self) -> str:
        run, maze = self.run, self.maze
        start, end = square_name(maze.start), square_name(maze.walk(maze.start, run.moves)[-1])
        notes = "".join(f" {ghost.name.text}'s ghost: {ghost.note}." for ghost in self.ghosts.values())
        return (
            f"An animation of {self.player.text}'s run in round {self.round}: {plural(len(run.moves), 'move')} from "
            f"{start} to {end}. {run_result(run)}{notes}"
        )

    @property
    def frame_time(self) -> int:
        return 250

    def shown(self) -> list[int]:
        """The moves that get a frame. A long run skips some, but never a meeting or its end."""
        last = len(self.run.moves)
        regular = range(0, last, max(1, ceil(last / MOST_FRAMES)))
        return sorted({*regular, *(meeting.move for meeting in self.run.meetings), last})

    def ghosts_at(self, move: int) -> dict[int, Square]:
        """By their numbers. One that is eaten is seen for the last time on that move."""
        gone = {each.guest for each in self.run.meetings if each.eaten_for is not None and each.move < move}
        return {
            ghost.number: haunt(self.maze, ghost.loop)[move % len(ghost.loop)]
            for guest, ghost in self.ghosts.items()
            if ghost.loop and guest not in gone
        }

    def frames(self) -> Iterator[Canvas]:
        maze, grid, ghosts = self.maze, pieces.maze_grid(self.maze), [*self.ghosts.values()]
        top = pieces.below(grid, maze) + pieces.legend_height(ghosts)
        backdrop = FRAME.canvas(top + CAPTION, f"Round {self.round}", self.player)
        pieces.draw_walls(backdrop, grid, maze)
        pieces.draw_coordinates(backdrop, grid, maze)
        pieces.draw_legend(backdrop, pieces.below(grid, maze), ghosts)
        parts.plate(backdrop, (LEFT, top, RIGHT, top + CAPTION))
        squares = maze.walk(maze.start, self.run.moves)
        for move in self.shown():
            canvas = backdrop.copy()
            self._draw_maze(canvas, grid, squares[: move + 1])
            progress = f"Move {move} · {sum(costs(self.run.moves[:move]))} s"
            canvas.text((LEFT + PAD, top + CAPTION / 2), progress, BODY, anchor="lm")
            news = self._news(squares[: move + 1])
            canvas.text((RIGHT - PAD, top + CAPTION / 2), news, BODY, ink.YELLOW, anchor="rm", fit=580)
            yield canvas

    def _draw_maze(self, canvas: Canvas, grid: Grid, walked: list[Square]) -> None:
        maze, move = self.maze, len(walked) - 1
        pieces.draw_pellets(canvas, grid, maze, set(walked))
        pieces.draw_trail(canvas, grid, walked, pieces.EATEN)
        pieces.draw_fruit(canvas, grid.centre(*maze.fruit), grid.width)
        pieces.draw_ghosts(
            canvas, grid, [(square, number) for number, square in self.ghosts_at(move).items()], walked[-1]
        )
        centre, facing = grid.centre(*walked[-1]), self.run.moves[max(0, move - 1) :] or "R"
        if not set(maze.find(POWER)).isdisjoint(walked):
            canvas.disc(centre, grid.width * 0.72, ink.GREEN, ink.WHITE, grid.width * 0.08)
        pieces.draw_pac_man(canvas, centre, grid.width, facing[0])

    def _news(self, walked: list[Square]) -> str:
        run, move = self.run, len(walked) - 1
        if move == len(run.moves):
            return "Caught! " * run.caught + "Out of Time. " * run.out_of_time + plural(run.points, "point")
        recent = [meeting for meeting in run.meetings if 0 <= move - meeting.move < 4]
        if eaten := [meeting.eaten_for for meeting in recent if meeting.eaten_for is not None]:
            return f"Ate {plural(len(eaten), 'ghost')} for {sum(eaten):,}"
        if recent:
            numbers = listing(str(self.ghosts[meeting.guest].number) for meeting in recent)
            return f"Met ghost{'s' * (len(recent) > 1)} {numbers}"
        return f"Pellets {sum(map(self.maze.value, set(walked)))} · Target {self.maze.target}"
