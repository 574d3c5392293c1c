"""Every game's upload, saved as people save it."""

import csv
import gzip
import io
import re

import pytest
from PIL import Image

from bot.kit.files import read_file
from engines.core import Dice, Unreadable
from engines.core.registry import installed_games, outside_games
from engines.core.text.sheets import decode, headed
from tests.support.uploads import sample_of
from tests.support.workbooks import WORKBOOKS

GAMES = {id: game for id, game in installed_games().items() if game.info.upload and id not in outside_games()}


def sheet(rows, separator=",", **dialect):
    """As a spreadsheet saves it: every row as wide as the widest."""
    out, width = io.StringIO(), max(map(len, rows))
    writer = csv.writer(out, delimiter=separator, lineterminator="\n", **dialect)
    writer.writerows([*row, *[""] * (width - len(row))] for row in rows)
    return out.getvalue()


def quoted(rows):
    return sheet(rows, quoting=csv.QUOTE_ALL)


AS_TEXT = {
    "as it is": lambda text: text.encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "cp1252 title": lambda text: f"Zoë’s “café” – AÇÃO…\n{text}".encode("cp1252"),
    "cp949 title": lambda text: f"더 지니어스 3화\n{text}".encode("cp949"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CR CRLF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "Word's line breaks": lambda text: text.replace("\n", "\v").encode(),
    "Unicode line breaks": lambda text: text.replace("\n", "\u2028").encode(),
    "end-of-file mark": lambda text: f"{text}\x1a".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "capitals": lambda text: text.upper().encode(),
    "small letters": lambda text: text.lower().encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "indented": lambda text: re.sub("(?m)^", "   ", text).encode(),
    "non-breaking spaces": lambda text: text.replace("\n", " \n").replace(" ", "\xa0").encode("cp1252"),
    "narrow spaces": lambda text: text.replace(" ", "\u202f").encode(),
    "invisible marks": lambda text: text.replace("\n", "\u200b\n\u200e").encode(),
    "code fence": lambda text: f"```csv\n{text}```\n".encode(),
    "long title": lambda text: ("Target practice, by Ann\n" + "Keep it secret\n" * 12 + text).encode(),
}
AS_SHEET = {
    "commas": sheet,
    "semicolons": lambda rows: sheet(rows, ";"),
    "tabs": lambda rows: sheet(rows, "\t"),
    "bars": lambda rows: sheet(rows, "|"),
    "sep=;": lambda rows: "sep=;\n" + sheet(rows, ";"),
    "quoted sep=;": lambda rows: '"sep=;"\n' + sheet(rows, ";"),
    "all quoted": quoted,
    "smart quotes": lambda rows: re.sub(r'"([^"]*)"', r"“\1”", quoted(rows)),
    "spaces after commas": lambda rows: sheet(rows).replace(",", ", "),
    "title rows": lambda rows: sheet([["Season 2, episode 5; final"], [], *rows]),
    "title with commas": lambda rows: sheet([["Ann, Bob, and Cho made this"], *rows], ";"),
    "empty rows and columns": lambda rows: sheet([[], *(["", "", *row, "", ""] for row in rows), [], []]),
    "decimal points": lambda rows: sheet([[re.sub(r"^\d+$", r"\g<0>.0", cell) for cell in row] for row in rows]),
}
SAVED = {
    **{form: lambda sample, save=save: save(sample.text) for form, save in AS_TEXT.items()},
    **{form: lambda sample, save=save: save(sample.rows).encode() for form, save in AS_SHEET.items()},
    "Excel's Unicode text": lambda sample: sheet(sample.rows, "\t").replace("\n", "\r\n").encode("utf-16"),
}


def picture(format):
    Image.radial_gradient("L").save(file := io.BytesIO(), format)
    return file.getvalue()


NOT_TEXT = {
    "png": picture("png"),
    "jpeg": picture("jpeg"),
    "gzip": gzip.compress(sample_of("open-pass").text.encode(), mtime=0),
    "a workbook under another name": WORKBOOKS["xlsx"]([["target:", "7"]]),
}


def read(id, data):
    return GAMES[id].read_upload(decode(data)[0], 1, GAMES[id].options_type())


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("id", GAMES)
def test_an_upload_is_read_however_it_was_saved(id, form):
    sample = sample_of(id)
    assert sample.meaning(read(id, SAVED[form](sample))) == sample.means


@pytest.mark.parametrize("form", WORKBOOKS)
@pytest.mark.parametrize("id", GAMES)
async def test_an_upload_is_read_from_a_workbook(id, form):
    sample, game = sample_of(id), GAMES[id]
    text, warning = await read_file(f"Episode 3.{form.upper()}", WORKBOOKS[form](sample.rows))
    assert sample.meaning(game.read_upload(text, 1, game.options_type())) == sample.means
    assert ".0" not in text and not warning


@pytest.mark.parametrize("form", NOT_TEXT)
def test_a_file_that_is_not_text_is_refused(form):
    with pytest.raises(Unreadable, match="not a text file"):
        decode(NOT_TEXT[form])


def test_utf_8_is_always_read_as_utf_8():
    words = ["민수", "똠방", "Zoë", "😀😀😀", "★彡", "ｱｲｳ", "ㅋㅋㅋ", "¯\\_(ツ)_/¯", "\u200b", "coding: cp949"]
    dice, bodies = Dice("UTF-8"), ["", *(sample_of(id).text for id in GAMES)]
    for _ in range(300):
        text = " ".join(dice.sample(words, dice.between(1, 4))) + "\n" + dice.choice(bodies)
        assert decode(text.encode()) == (text, "")


def test_an_encoding_that_dealer_does_not_know_shows_in_the_warning():
    _, warning = decode(f"Скачки\n{sample_of('open-pass').text}".encode("cp1251"))
    assert "Скачки" not in warning and re.search("read as .*, which gives `.+`.*save it as UTF-8", warning)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("번개 천둥 바람 구름 햇살", "cp949"),
        ("똠방 말 Bob이 Dog Eel", "cp949"),
        ("Éclair Bob’s Ñandú AÇÃO Æon", "cp1252"),
        ("Bob’s Cho’s Ant Dog Eel", "cp1252"),
    ],
)
def test_names_survive_windows_encodings(names, encoding):
    text = f"names: {names.replace(' ', ', ')}\norder 1 2 3 4 5"
    assert read("endless-horse-race", text.encode(encoding)).names == tuple(names.split())


@pytest.mark.parametrize(
    ("id", "change"),
    [
        ("championship-edition", lambda text: re.sub(r"(?m)^#.*", lambda row: " ".join(row[0]), text)),
        ("championship-edition", lambda text: sheet([[line, ""] for line in text.splitlines()])),
        ("championship-edition", lambda text: quoted([[line] for line in text.splitlines()])),
        ("championship-edition", lambda text: text.replace("#", "＃").replace("..", "‥")),
        ("endless-horse-race", lambda text: text.replace("Eel\n", "Eel\nClues:\n").replace("Ant", "“Ant”")),
        ("open-pass", lambda text: text.replace(",", ";").replace(" ", ", ")),
        ("scamming-horse-race", lambda text: re.sub(r";(\d)\b", r";\1,0", text.replace(",", ";").partition("\n")[2])),
    ],
)
def test_a_games_own_ways_of_writing_it(id, change):
    assert sample_of(id).meaning(read(id, change(sample_of(id).text).encode())) == sample_of(id).means


@pytest.mark.parametrize(
    ("id", "change", "reason"),
    [
        ("championship-edition", lambda text: text + text, "Line 7 has a second Target"),
        ("championship-edition", lambda text: f"```\n{text}```\nGood luck" + "!" * 50, "Line 9, column 1: `G`"),
        ("open-pass", lambda text: text.replace("\nred", '\n"red'), "Row 3 opens a quotation mark"),
        ("open-pass", lambda text: text + "x" * 200_000, "This table cannot be read"),
    ],
)
def test_a_fault_is_named_with_its_line(id, change, reason):
    with pytest.raises(Unreadable, match=reason):
        read(id, change(sample_of(id).text).encode())


def test_a_typed_table_may_end_its_lines_with_a_lone_carriage_return():
    found = headed("Player,Coins\rAnn,1\r\nBob,2", lambda row: "Coins" in row)
    assert found == (",", 0, [["Player", "Coins"], ["Ann", "1"], ["Bob", "2"]])
