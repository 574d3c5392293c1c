"""The commands that need no Discord."""

import gzip
import sys
import zlib
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click

from bot.kit.files import InputFile, json_option, report
from engines.core import Refusal, Unreadable, seating
from engines.core.registry import installed_games
from engines.core.running.export import read_export
from engines.core.running.series import verify_all
from engines.core.text.sheets import decode


class FromGames(click.Group):
    """A group whose commands come from `CHECKS` or `MAKES` in each game's `cli.py`."""

    def _all(self) -> dict[str, click.Command]:
        from bot.catalogue import cli_commands

        return cli_commands(f"{self.name}s".upper())

    def list_commands(self, context: click.Context) -> list[str]:
        return sorted(self._all())

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return self._all().get(name)


check = FromGames("check", help="Score or solve something with the code that a match uses.")
make = FromGames("make", help="Print a new maze, puzzle or script.")


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the games."""
    infos = [game.info for game in installed_games().values() if game.info.listed]
    width = 2 + max(len(info.id) for info in infos)
    lines = [f"{info.id:<{width}}{info.title}: {', '.join(map(seating.describe, info.roles))}" for info in infos]
    fields = {"id", "title", "summary", "kind", "designers"}
    report(as_json, [info.model_dump(include=fields) for info in infos], "\n".join(lines))


@click.command()
@click.argument("game")
@click.option("--matches", type=click.IntRange(1), default=1, show_default=True, help="How many to play.")
@click.option("--seed", default="0", show_default=True, help="Any text; the same seed plays the same matches.")
@click.option("--seats", help="The ranked seats, of random, easy, strong and hard. [default: the usual table, random]")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="One of the game's options.")
@click.option("--jobs", type=click.IntRange(1), help="How many processes to use. [default: one for each core]")
@click.option("--out", type=click.Path(path_type=Path), help="A folder for each match's export and boards.")
@json_option
def simulate(
    game: str,
    matches: int,
    seed: str,
    seats: str | None,
    options: tuple[str, ...],
    jobs: int | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Play matches of GAME, which may be a script's file, or whole seasons of `season`, between computer players."""
    from bot.cli.simulation import Simulation, describe

    simulation = Simulation.read(game, seed, seats, options, out)
    try:
        with click.progressbar(
            length=matches, file=sys.stderr, hidden=not sys.stderr.isatty(), show_pos=True
        ) as progress:
            summary = simulation.run(matches, jobs, lambda: progress.update(1))
    except OSError as error:
        raise Refusal(f"Cannot write to {error.filename}: {error.strerror}.") from None
    report(as_json, summary.model_dump(), describe(summary))


@click.command()
@click.argument("game")
@click.option("--players", required=True, help="Names with commas between, in order of priority.")
@click.option("--seed", default="0", show_default=True, help="Any text; the same seed rolls the same dice.")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="One of the game's options.")
@click.option("--moves", type=InputFile(), help="A file of lines. [default: standard input]")
@json_option
def play(game: str, players: str, seed: str, options: tuple[str, ...], moves: BinaryIO | None, as_json: bool) -> None:
    """Play GAME, which may be a script's file. A line is `NAME: move`, or `close` to run out the clock."""
    from bot.catalogue import panel_or_script
    from bot.cli.simulation import read_options
    from bot.cli.terminal import Terminal

    panel = panel_or_script(game)
    names = [name.strip() for name in players.split(",")]
    terminal = Terminal(panel, names, seed, read_options(panel, ["pace=live", *options]))
    for said in chain(terminal.begin(), terminal.play(decode(moves.read())[0].splitlines() if moves else sys.stdin)):
        click.echo("" if as_json else said, nl=not as_json)
    if as_json:
        report(True, terminal.summary, "")


@click.command()
@click.argument("file", type=InputFile())
@json_option
def verify(file: BinaryIO, as_json: bool) -> None:
    """Replay a match's or a season's export against its seed and hashes."""
    try:
        export = read_export(decode(_unzipped(file.read()))[0])
        verify_all(export, installed_games())
    except Refusal as refusal:
        if as_json:
            report(True, {"verified": False, "reason": str(refusal), "problem": type(refusal).__name__.lower()}, "")
        raise
    lines = len(export.log) + sum(len(match.log) for match in export.matches.values())
    words = (
        f"Verified: the dice and the scoring of all {lines:,} log lines follow from the seed and the moves.\n"
        f"Compare these with the match's first and last posts:\n"
        f"  seed hash {export.seed_hash}\n  last hash {export.last_hash}\n"
        "Not proved: who sent each move and when, the names, that mazes and puzzles came from the generator, "
        "or that whoever runs the bot kept its secrets."
    )
    report(as_json, {"verified": True, "seed_hash": export.seed_hash, "last_hash": export.last_hash}, words)


def _unzipped(data: bytes) -> bytes:
    try:
        return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error):
        raise Unreadable("This compressed file is damaged.") from None


COMMANDS = (games, simulate, play, verify, check, make)
