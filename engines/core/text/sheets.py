"""Uploaded files, as editors and spreadsheets save them."""

import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from charset_normalizer import from_bytes

from engines.core.errors import Unreadable, excerpt

LARGEST_UPLOAD = 256 * 1024

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp949"]
_GUESSES = {"cp1252": "Western (cp1252)", "cp949": "Korean (cp949)", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_LINE_END = re.compile(r"[\n\v\f\x85\u2028\u2029]")
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(rf'"?sep=([{_SEPARATORS}])["{_SEPARATORS} ]*', re.IGNORECASE)
_CURLY_CELL = re.compile(rf"(?<![^{_SEPARATORS}])( *)[“„]([^\"“”„]*)[”“](?= *(?:[{_SEPARATORS}]|$))")


def decode(data: bytes) -> tuple[str, str]:
    """A file's text, with `\\n` for its line ends, and a warning for its sender if the encoding is a guess."""
    # The library would rule out a maze for its punctuation, and can rate emoji in UTF-8 below their misreading.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = min(readings, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    if best is None or (best.encoding != "utf_8" and best.chaos > 2):
        raise Unreadable("This is not a text file, or it is damaged. Save it as CSV or plain text, in UTF-8.")
    text, guess = re.sub(r"\r+\n?", "\n", str(best)).rstrip("\x1a"), _GUESSES.get(best.encoding)
    names = list(dict.fromkeys(word for word in re.split(r'[\s,;|"]', text) if not word.isascii())) if guess else []
    shown = " ".join(map(excerpt, names[:30])) + " …" * (len(names) > 30)
    return text, f"This file was read as {guess}, which gives {shown}. If that is wrong, save it as UTF-8." * any(names)


def lines(text: str) -> list[str]:
    """A file's lines, without the marks and odd spaces that come with pasted text. A code fence is a blank line."""
    plain = _SPACE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))
    return ["" if line.lstrip().startswith("```") else line for line in _LINE_END.split(plain)]


def cells(rows: Sequence[str]) -> list[list[str]] | None:
    """The trimmed cells of a tab-, semicolon-, bar- or comma-separated table, or None if these lines are not one."""
    rows = [_CURLY_CELL.sub(r'\1"\2"', row) for row in rows]
    if declared := _SEPARATOR_LINE.fullmatch(rows[0]) if rows else None:
        # A spreadsheet hides this line, and does not count it as a row.
        return _split(rows[1:], declared[1])
    separator = _separator([re.sub(r'"[^"]*"', "_", row).strip(" ") for row in rows if row.strip()])
    return _split(rows, separator) if separator else None


def _separator(rows: Sequence[str]) -> str | None:
    """The one that most rows have equally many of. A comma may stand inside a cell, so it loses a tie."""
    fits: dict[str, tuple[int, bool, int]] = {}
    for separator in _SEPARATORS:
        widths = Counter(row.count(separator) for row in rows if separator in row)
        for width, agreeing in widths.most_common(1):
            if widths.total() * 2 > len(rows) or min(width, agreeing) >= 3:
                fits[separator] = (agreeing, separator != "," and width > 1, width)
    return max(fits, key=fits.__getitem__, default=None)


def _split(rows: Sequence[str], separator: str) -> list[list[str]]:
    reader = csv.reader((f"{row}\n" for row in (*rows, "")), delimiter=separator, skipinitialspace=True)
    try:
        *table, last = ([cell.strip() for cell in row] for row in reader)
    except csv.Error as error:
        raise Unreadable(f"This table cannot be read: {error}.") from None
    if last:
        raise Unreadable(f"Row {len(table) + 1} opens a quotation mark that is never closed.")
    return table
