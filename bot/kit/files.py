"""Reading a host's file, from Discord or for a game's `cli.py`, and answering in words or JSON."""

import asyncio
import csv
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Sequence
from typing import BinaryIO, Protocol, TypeVar

import click
from python_calamine import CalamineError, load_workbook

from bot.base.workers import aside
from engines.core import Unreadable
from engines.core.errors import excerpt
from engines.core.text.sheets import LARGEST_UPLOAD, decode

MOST_LISTED, LARGEST_UNPACKED = 25, 32 * 2**20

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


class Parsed(Protocol):
    @property
    def unused(self) -> Sequence[str]: ...


Read = TypeVar("Read", bound=Parsed)


class InputFile(click.File):
    """A file, or - for standard input. One that cannot be opened is refused input, not wrong usage."""

    def __init__(self) -> None:
        super().__init__("rb")

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> BinaryIO:
        try:
            return super().convert(value, param, ctx)  # type: ignore[arg-type, return-value]
        except click.BadParameter as error:
            raise Unreadable(f"Cannot read {error.message}.") from None


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """The workbook with each cell such as #N/A marked as text, as in a CSV file. Calamine would read it as empty."""
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(copy := io.BytesIO(), "w") as plain:
        if sum(part.file_size for part in book.infolist()) > LARGEST_UNPACKED:
            raise Unreadable("This spreadsheet is too large. Save its first sheet as CSV.")
        for name in book.namelist():
            xml = re.sub(rb'(<c [^<>]*?)\bt="e"', rb'\1t="str"', book.read(name))
            plain.writestr(name, xml.replace(b' office:string-value=""', b""))
    return io.BytesIO(copy.getvalue())


def _sheet(data: bytes) -> tuple[str, str]:
    """A workbook's first sheet as tab-separated text, and a warning if it has others."""
    try:
        book = load_workbook(_with_errors_as_text(data))
        rows = book.get_sheet_by_index(0).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unreadable(f"This spreadsheet cannot be opened ({error}). Save it again, or as CSV.") from None
    typed = ([f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(typed)
    require_small(text.tell(), "Its first sheet")
    others = " ".join(map(excerpt, book.sheet_names[1:][:MOST_LISTED]))
    return text.getvalue(), others and f"Only the first sheet was read, and not {others}."


def require_small(size: int, what: str = "This file") -> None:
    if size > LARGEST_UPLOAD:
        raise Unreadable(f"{what} is over {LARGEST_UPLOAD // 1024} KB, which is too large.")


async def read_file(name: str, data: bytes) -> tuple[str, str]:
    """A file's text, and any warning for its sender. A workbook can unpack to any size, so a worker opens it."""
    require_small(len(data))
    return await aside(_sheet, data) if name.lower().endswith((".xlsx", ".ods")) else decode(data)


def not_used(parts: Sequence[str]) -> str:
    """Lists what a file's reader passed over, if anything."""
    more = [f"and {len(parts) - MOST_LISTED:,} more"] * (len(parts) > MOST_LISTED)
    return "\n- ".join(["Not used:", *parts[:MOST_LISTED], *more]) if parts else ""


def read_with(parse: Callable[[str], Read], file: BinaryIO) -> Read:
    """Reads a file for a command. What was guessed or not used is said on standard error."""
    text, warning = asyncio.run(read_file(getattr(file, "name", ""), file.read(LARGEST_UPLOAD + 1)))
    click.echo(warning, err=True, nl=bool(warning))
    read = parse(text)
    click.echo(not_used(read.unused), err=True, nl=bool(read.unused))
    return read


def report(as_json: bool, value: object, words: str) -> None:
    click.echo(json.dumps(value) if as_json else words)
