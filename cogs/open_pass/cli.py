"""`dealer check expression`, `dealer check cards` and `dealer make cards`."""

from typing import BinaryIO

import click

from bot.kit import plural
from bot.kit.files import InputFile, json_option, read_with, report
from cogs.open_pass.reports import working
from engines.open_pass.cards import SHIPPED, format_cards
from engines.open_pass.expression import work_out
from engines.open_pass.notation import parse_expression
from engines.open_pass.sheet import format_table, parse_table


@click.command("expression")
@click.argument("cards", nargs=-1, required=True)
@click.option("--table", type=InputFile(), help="A card table, if the cards are not from the usual sets.")
@json_option
def check_expression(cards: tuple[str, ...], table: BinaryIO | None, as_json: bool) -> None:
    """Score ten Open, Pass cards, given from left to right: -- "- 8 5 7 + x 3 / 5 +"."""
    faces = parse_expression(" ".join(cards), read_with(parse_table, table) if table else SHIPPED)
    worked = work_out(faces)
    report(as_json, {"value": str(worked.value), "expression": " ".join(worked.expression)}, working(faces))


@click.command("cards")
@click.argument("file", type=InputFile())
@json_option
def check_cards(file: BinaryIO, as_json: bool) -> None:
    """Read an Open, Pass card table."""
    sets = read_with(parse_table, file).sets
    read = [{"name": each.name, "garnets": each.price, "cards": format_cards(each.cards)} for each in sets]
    lines = (f"{each.name}, {plural(each.price, 'garnet')}: {format_cards(each.cards)}" for each in sets)
    report(as_json, {"sets": read}, "\n".join(lines))


@click.command("cards")
def make_cards() -> None:
    """Print the usual Open, Pass card table, to edit and upload."""
    click.echo(format_table(SHIPPED), nl=False)


CHECKS = [check_expression, check_cards]
MAKES = [make_cards]
