"""For a game's `cli.py`: reading a file, and answering in words or JSON."""

import json
from typing import BinaryIO

import click

from engines.core import Unreadable
from engines.core.text.sheets import LARGEST_UPLOAD, decode

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


class InputFile(click.File):
    """A file, or - for standard input. One that cannot be opened is refused input, not wrong usage."""

    def __init__(self) -> None:
        super().__init__("rb")

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> BinaryIO:
        try:
            return super().convert(value, param, ctx)  # type: ignore[arg-type, return-value]
        except click.BadParameter as error:
            raise Unreadable(f"Cannot read {error.message}.") from None


def read_text(file: BinaryIO) -> str:
    data = file.read(LARGEST_UPLOAD + 1)
    if len(data) > LARGEST_UPLOAD:
        raise Unreadable(f"This file is over {LARGEST_UPLOAD // 1024} KB, which is too large.")
    return decode(data)


def report(as_json: bool, value: object, words: str) -> None:
    click.echo(json.dumps(value) if as_json else words)
