"""`dealer check game` and `dealer make game`."""

from typing import BinaryIO

import click

from bot.catalogue import starter_script
from bot.kit.files import InputFile, json_option, report
from engines.core.names import pick
from engines.core.text.sheets import decode
from engines.scripted.checking import check
from engines.scripted.game import GAMES


@click.command("game")
@click.argument("file", type=InputFile())
@click.option("--matches", type=click.IntRange(1), default=6, show_default=True, help="How many to play at random.")
@json_option
def check_game(file: BinaryIO, matches: int, as_json: bool) -> None:
    """Check a game's script: its types, whole matches, and leaks."""
    problems = check(decode(file.read())[0], matches).problems
    listed = [{"line": problem.line, "message": problem.message} for problem in problems]
    words = "\n".join(map(str, problems)) or f"No problem was found, in {matches} matches."
    report(as_json, {"ok": not problems, "problems": listed}, words)
    if problems:
        raise click.exceptions.Exit(1)


@click.command("game")
@click.option("--from", "name", help="One of Dealer's own scripts, in place of the starter.")
def make_game(name: str | None) -> None:
    """Print a script to start a game from."""
    own = {game.source: (game.info.id, game.info.title) for game in GAMES}
    click.echo(pick(name, own, "scripted game") if name else starter_script(), nl=False)


CHECKS, MAKES = [check_game], [make_game]
