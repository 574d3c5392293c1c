"""`dealer check clues` and `dealer make clues`."""

from typing import BinaryIO, get_args

import click

from bot.kit import ordinal
from bot.kit.files import InputFile, json_option, read_with, report
from engines.core.contract import generate
from engines.core.parts.clues import solve
from engines.core.parts.clues.lineup import LARGEST_FIELD
from engines.endless_horse_race.deduction import Difficulty
from engines.endless_horse_race.game import GAME
from engines.endless_horse_race.model import SMALLEST_FIELD, Puzzle, PuzzleNeed
from engines.endless_horse_race.puzzle_file import format_puzzle, read_file


@click.command("clues")
@click.argument("file", type=InputFile())
@json_option
def check_clues(file: BinaryIO, as_json: bool) -> None:
    """Solve an Endless Horse Race puzzle."""
    puzzle = read_with(read_file, file)
    orders, names = solve(puzzle.clues(), puzzle.lineup.size), puzzle.lineup.names
    if len(orders) == 1:
        lines = ["One solution:"]
        for place, horse in enumerate(orders[0], 1):
            lines.append(f"{ordinal(place):>4}  {horse:>2}  {names[horse - 1] if names else ''}".rstrip())
    elif orders:
        lines = ["Several solutions. Two of them, from first to last:", *(", ".join(map(str, o)) for o in orders)]
    else:
        lines = ["No solution: no order fits all of the clues."]
    report(as_json, {"solutions": len(orders), "order": orders[0] if len(orders) == 1 else None}, "\n".join(lines))


@click.command("clues")
@click.option("--seed", required=True, help="Any text. A finished match's seed gives that match's puzzles.")
@click.option("--round", type=click.IntRange(1), default=1, show_default=True, help="Each round has its own puzzle.")
@click.option("--horses", type=click.IntRange(SMALLEST_FIELD, LARGEST_FIELD), default=12, show_default=True)
@click.option("--difficulty", type=click.Choice(get_args(Difficulty)), default="normal", show_default=True)
def make_clues(seed: str, round: int, horses: int, difficulty: Difficulty) -> None:
    """Print a new Endless Horse Race puzzle file."""
    puzzle = generate(GAME, PuzzleNeed(number=round, horses=horses, difficulty=difficulty), seed)
    assert isinstance(puzzle, Puzzle)
    click.echo(format_puzzle(puzzle), nl=False)


CHECKS = [check_clues]
MAKES = [make_clues]
