"""Uploaded files, as editors and spreadsheets save them."""

import codecs
import csv
import re

from engines.core.errors import Unreadable

LARGEST_UPLOAD = 256 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or Windows' Western encoding, with any line ends."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unreadable("This is a spreadsheet's or word processor's own format. Save it as CSV or plain text.")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\x00" in text:
        raise Unreadable("This is not a text file. Save it as CSV or plain text.")
    return re.sub(r"\r+\n?", "\n", text).replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a")


def cells(text: str) -> list[list[str]] | None:
    """The trimmed cells of a comma-, semicolon-, bar- or tab-separated table, or None if the text is not one."""
    text = re.sub(r'\A"?sep=.*\n', "", text)
    separator = max(",;\t|", key=text.count)
    rows = [row for row in text.split("\n") if row.strip()]
    if sum(separator in row.strip(" ") for row in rows) * 2 <= len(rows):
        return None
    try:
        reader = csv.reader((f"{line}\n" for line in text.split("\n")), delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise Unreadable(f"This table cannot be read: {error}.") from None
