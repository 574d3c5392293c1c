"""`dealer check race` and `dealer make race`."""

from typing import BinaryIO

import click

from bot.kit import ordinal
from bot.kit.files import InputFile, json_option, read_with, report
from engines.core.contract import generate
from engines.scamming_horse_race.game import GAME
from engines.scamming_horse_race.hints import Programme
from engines.scamming_horse_race.model import ProgrammeNeed
from engines.scamming_horse_race.race import finishing_round
from engines.scamming_horse_race.sheet import format_race, parse_race


@click.command("race")
@click.argument("file", type=InputFile())
@json_option
def check_race(file: BinaryIO, as_json: bool) -> None:
    """Read a Scamming Horse Race table, and give its finishing order."""
    race, lines = read_with(parse_race, file), []
    for place, horse in enumerate(race.order, start=1):
        moves, name = race.moves[horse - 1], f" ({race.names[horse - 1]})" if race.names else ""
        how = f"finishes in round {round}" if (round := finishing_round(moves)) else "ends"
        lines.append(f"{ordinal(place)}: horse {horse}{name} {how} on space {sum(moves)}")
    for hint in race.hints:
        kind = "Paid hint" if hint.paid else "Hint"
        lines.append(f"{kind}, {'true' if hint.reading else 'not checked'}: {hint.text}")
    report(as_json, {"order": race.order}, "\n".join(lines))


@click.command("race")
@click.option("--seed", required=True, help="Any text. A finished match's seed gives that match's race.")
def make_race(seed: str) -> None:
    """Print a new Scamming Horse Race table."""
    programme = generate(GAME, ProgrammeNeed(number=1, players=GAME.info.roles[0].least, race=None), seed)
    assert isinstance(programme, Programme)
    click.echo(format_race(programme.race), nl=False)


CHECKS = [check_race]
MAKES = [make_race]
