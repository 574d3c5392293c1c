"""Uploaded files, as editors and spreadsheets save them."""

import codecs
import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from engines.core.errors import Unreadable

LARGEST_UPLOAD = 256 * 1024

_OTHER_FORMATS = {
    "a spreadsheet's or word processor's own format": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "rich text (RTF)": rb"\{\\rtf",
    "a PDF": rb"%PDF-",
    "a web page": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table|meta)",
    "a picture": rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|avi|mif)|BM....\0\0\0\0",
    "a compressed archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HANGUL_WORD = re.compile(r"(?<![A-Za-z가-힣])[가-힣]+(?![A-Za-z가-힣])")
_NOT_KOREAN = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff\uf900-\ufaff]")
# What other encodings look like when read as Windows' Western one: rare signs, runs of accents, and pieces of UTF-8.
_NOT_WESTERN = re.compile(r"[\ufffdƒˆ‡‰ŽŸ˜¤¦¨¬¯¸]|[¡-ÿ]{4}|[ÂÃ][¡-¿]|â€")
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_LINE_END = re.compile(r"[\n\v\f\x85\u2028\u2029]")
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(rf'"?sep=([{_SEPARATORS}])["{_SEPARATORS} ]*', re.IGNORECASE)
_CURLY_CELL = re.compile(rf"(?<![^{_SEPARATORS}])( *)[“„]([^\"“”„]*)[”“](?= *(?:[{_SEPARATORS}]|$))")


def decode(data: bytes) -> str:
    """A file's text, with `\\n` for its line ends and every other character as it was written."""
    for name, signature in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise Unreadable(f"This is {name}, and Dealer reads only text. Save it as CSV or plain text.")
    text = _unicode(data)
    if "\x00" in (data.decode("latin-1") if text is None else text):
        raise Unreadable("This is not a text file, or it is damaged. Save it as CSV or plain text.")
    return re.sub(r"\r+\n?", "\n", _legacy(data) if text is None else text).lstrip("\ufeff").rstrip("\x1a")


def _unicode(data: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _legacy(data: bytes) -> str:
    """What Korean or Western Windows saves. Any other encoding would garble names, so it is refused."""
    with suppress(UnicodeDecodeError):
        korean = data.decode("cp949")
        # Two bytes of almost any encoding spell some rare syllable, and only a common one has two bytes in EUC-KR.
        common = (len(word.encode("euc_kr")) == 2 * len(word) for word in _HANGUL_WORD.findall(korean))
        if any(common) and not _NOT_KOREAN.search(korean):
            return korean
    western = data.decode("cp1252", errors="replace")
    if odd := _NOT_WESTERN.search(western):
        line = len(re.findall(r"\r\n?|\n", western[: odd.start()])) + 1
        raise Unreadable(f"Line {line} has letters in an encoding that Dealer cannot tell. Save the file as UTF-8.")
    return western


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
