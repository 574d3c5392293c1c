"""Uploaded files, as editors and spreadsheets save them."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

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
_FORMULA_GUARD = re.compile(r"\A'(?=[=+\-@])")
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


def _plain(text: str) -> str:
    return _SPACE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))


def lines(text: str) -> list[str]:
    """A file's lines, without the marks and odd spaces that come with pasted text. A code fence is a blank line."""
    return ["" if line.lstrip().startswith("```") else line for line in _LINE_END.split(_plain(text))]


def unused(noun: str, parts: Iterable[tuple[int, str]]) -> tuple[str, ...]:
    """Points at the numbered lines, rows or columns that a reader passed over, unless they are blank."""
    return tuple(
        f"{noun} {number}: {excerpt(text.strip(f' {_SEPARATORS}'), 60)}"
        for number, text in parts
        if text.strip(f'-:= "“”{_SEPARATORS}') and not _SEPARATOR_LINE.fullmatch(text)
    )


def cells(rows: Sequence[str]) -> list[list[str]] | None:
    """The trimmed cells of a tab-, semicolon-, bar- or comma-separated table, or None if these lines are not one."""
    rows = [_CURLY_CELL.sub(r'\1"\2"', row) for row in rows]
    if declared := _SEPARATOR_LINE.fullmatch(rows[0]) if rows else None:
        # A spreadsheet hides this line, and does not count it as a row.
        return _split(rows[1:], declared[1])
    separator = _separator([re.sub(r'"[^"]*"', "_", row).strip(" ") for row in rows if row.strip()])
    return _split(rows, separator) if separator else None


def headed(text: str, headings: Callable[[Sequence[str]], int]) -> tuple[str, int, list[list[str]]] | None:
    """A table whose cells may hold any prose: its separator, the place of its row of headings, and its trimmed cells.

    `headings` counts the headings in a row, and the separator is the one that gives the most.
    """
    text = re.sub(r"\r\n?", "\n", _plain(text))
    if declared := _SEPARATOR_LINE.fullmatch(text.partition("\n")[0]):
        text = text.partition("\n")[2]
    top = [line[:10_000] for line in text.split("\n")[:50]]
    counts = {
        each: max(headings(next(csv.reader([line], delimiter=each, skipinitialspace=True), [])) for line in top)
        for each in (declared[1] if declared else _SEPARATORS)
    }
    separator = max(counts, key=counts.__getitem__)
    if not counts[separator]:
        return None
    grid = [[_FORMULA_GUARD.sub("", cell.strip()) for cell in row] for row in _prose_rows(text, separator)]
    return separator, max(range(len(grid[:50])), key=lambda place: headings(grid[place])), grid


def _prose_rows(text: str, separator: str) -> list[list[str]]:
    """A stray quotation mark must not swallow the rows after it. Google Sheets quotes nothing between tabs."""
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        if separator != "\t":
            raise Unreadable(f"Row {len(rows) + 1} has a quotation mark that is not closed, or not doubled.") from None
        rows = []
    if separator == "\t" and (not rows or any("\t" in cell and "\n" in cell for row in rows for cell in row)):
        return [line.split("\t") for line in text.split("\n")]
    return rows


def letter(place: int) -> str:
    """A column as a spreadsheet names it."""
    return (letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def is_inert(text: str) -> bool:
    """Whether a spreadsheet takes this for plain text, and not for a formula, a number, a date or a truth value."""
    return not re.fullmatch(r"(?is)\s*[=+\-@'＝＋－＠].*|[\d\s.,:/%$e()-]*\d[\s%)]*|true|false", text)


def as_text(text: str) -> str:
    """A cell for a CSV file, with an apostrophe first if a spreadsheet would run or rewrite it."""
    return text if is_inert(text) or re.fullmatch(r"0|-?[1-9][0-9]{0,14}|(?i:true|false)", text) else f"'{text}"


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
