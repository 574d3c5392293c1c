"""Reading a host's file, from Discord or for a game's `cli.py`, and answering in words or JSON."""

import asyncio
import csv
import io
import json
from typing import BinaryIO

import click
from python_calamine import CalamineError, load_workbook

from bot.base.workers import aside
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


def _sheet(data: bytes) -> str:
    """A workbook's first sheet, as tab-separated text."""
    try:
        rows = load_workbook(io.BytesIO(data)).get_sheet_by_index(0).to_python(skip_empty_area=False)
    except CalamineError as error:
        raise Unreadable(f"This spreadsheet cannot be opened ({error}). Save it again, or as CSV.") from None
    typed = ([f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(typed)
    require_small(text.tell(), "Its first sheet")
    return text.getvalue()


def require_small(size: int, what: str = "This file") -> None:
    if size > LARGEST_UPLOAD:
        raise Unreadable(f"{what} is over {LARGEST_UPLOAD // 1024} KB, which is too large.")


async def read_file(name: str, data: bytes) -> tuple[str, str]:
    """A file's text, and any warning for its sender. A workbook can unpack to any size, so a worker opens it."""
    require_small(len(data))
    return (await aside(_sheet, data), "") if name.lower().endswith((".xlsx", ".ods")) else decode(data)


def read_text(file: BinaryIO) -> str:
    text, warning = asyncio.run(read_file(getattr(file, "name", ""), file.read(LARGEST_UPLOAD + 1)))
    click.echo(warning, err=True, nl=bool(warning))
    return text


def report(as_json: bool, value: object, words: str) -> None:
    click.echo(json.dumps(value) if as_json else words)
