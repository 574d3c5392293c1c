"""`dealer check maze` and `dealer make maze`."""

from typing import BinaryIO

import click

from bot.kit import plural
from bot.kit.files import InputFile, json_option, read_with, report
from engines.championship_edition.game import GAME
from engines.championship_edition.maze import Maze
from engines.championship_edition.maze_file import format_maze, parse_maze
from engines.championship_edition.model import MazeNeed, Rules
from engines.championship_edition.notation import parse_path
from engines.championship_edition.runs import check_ghost, check_path, play_run
from engines.core import Illegal, Refusal
from engines.core.contract import generate


def _ghost(maze: Maze, number: int, text: str) -> str:
    try:
        check_ghost(maze, loop := parse_path(text))
    except Refusal as refusal:
        raise Illegal(f"Ghost {number}: {refusal}") from None
    return loop


@click.command("maze")
@click.argument("file", type=InputFile())
@click.option("--path", required=True, help="The player's moves, such as RRDL or 'r2 d l'.")
@click.option("--ghost", "ghosts", multiple=True, help="A ghost's loop; give one for each ghost in the match.")
@click.option("--overflow", type=click.IntRange(0), default=0, show_default=True, help="Overflow before the run.")
@click.option("--time", type=click.IntRange(0), default=600, show_default=True, help="Seconds of Time left.")
@json_option
def check_maze(file: BinaryIO, path: str, ghosts: tuple[str, ...], overflow: int, time: int, as_json: bool) -> None:
    """Score a Championship Edition 2 run."""
    maze = read_with(parse_maze, file)
    check_path(maze, moves := parse_path(path))
    loops = {number: _ghost(maze, number, text) for number, text in enumerate(ghosts, start=1)}
    run = play_run(maze, moves, time=time, overflow=overflow, ghosts=loops)
    lines = [f"{run.seconds} s, {plural(run.points, 'point')}, Overflow {run.overflow}"]
    for meeting in run.meetings:
        met = "met" if meeting.eaten_for is None else f"eaten for {plural(meeting.eaten_for, 'point')}"
        lines.append(f"Ghost {meeting.guest} is {met} on move {meeting.move}")
    if run.caught or run.out_of_time:
        lines.append(f"{'Caught' if run.caught else 'Out of Time'} after move {len(run.moves)}")
    figures = run.model_dump(mode="json", include={"seconds", "points", "overflow", "caught"})
    report(as_json, figures | {"ghost_points": [int(run.scores_for(number)) for number in loops]}, "\n".join(lines))


@click.command("maze")
@click.option("--seed", required=True, help="Any text. A finished match's seed gives that match's mazes.")
@click.option(
    "--round", type=click.IntRange(1), default=1, show_default=True, help="Decides if there is a power pellet."
)
def make_maze(seed: str, round: int) -> None:
    """Print a new Championship Edition 2 maze file."""
    maze = generate(GAME, MazeNeed(number=round, power=Rules().has_power(round)), seed)
    assert isinstance(maze, Maze)
    click.echo(format_maze(maze), nl=False)


CHECKS = [check_maze]
MAKES = [make_maze]
