"""What a host is told of a file, by `/host upload` and by `dealer check`."""

import sys

import pytest
from click.testing import CliRunner

from bot.cli import dealer
from tests.support.uploads import sample_of
from tests.support.workbooks import WORKBOOKS, xlsx

RACE = sample_of("scamming-horse-race")
KOREAN = "names: 번개, 천둥, 바람, 구름, 햇살\norder 1 2 3 4 5\n"
WARNING = "read as Korean (cp949), which gives `번개` `천둥` `바람` `구름` `햇살`. If that is wrong, save it as UTF-8."


async def upload(table, name, data):
    return await table.host.slash("host upload", file=(name, data))


def check(tmp_path, what, name, data):
    (file := tmp_path / name).write_bytes(data)
    return CliRunner().invoke(dealer, ["check", what, str(file), "--json"])


async def test_a_guessed_encoding_is_named_in_the_preview_and_in_a_refusal(table):
    await table.lobby("endless-horse-race")
    preview = await upload(table, "puzzle.txt", KOREAN.encode("cp949"))
    assert WARNING in preview and preview.buttons == ["Use it for round 1"]
    refused = await upload(table, "puzzle.txt", KOREAN.replace(" 4 5", "").encode("cp949"))
    assert "several solutions" in refused and WARNING in refused
    for encoding in ("utf-8", "utf-16"):
        assert "UTF-8" not in await upload(table, "puzzle.txt", KOREAN.encode(encoding))


def test_check_names_a_guessed_encoding_on_standard_error(tmp_path):
    result = check(tmp_path, "clues", "puzzle.txt", KOREAN.encode("cp949"))
    assert result.stdout == '{"solutions": 1, "order": [1, 2, 3, 4, 5]}\n' and WARNING in result.stderr
    refused = check(tmp_path, "race", "puzzle.txt", KOREAN.encode("cp949"))
    assert refused.exit_code == 1 and WARNING in refused.stderr
    assert check(tmp_path, "clues", "puzzle.txt", KOREAN.encode()).stderr == ""


@pytest.mark.parametrize("form", WORKBOOKS)
def test_check_reads_a_workbook(tmp_path, form):
    result = check(tmp_path, "race", f"race.{form}", WORKBOOKS[form](RACE.rows))
    assert result.stdout == '{"order": [5, 3, 7, 6, 1, 8, 2, 4]}\n'


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a worker's limit on memory")
@pytest.mark.slow
async def test_a_workbook_is_previewed_after_others_that_cannot_be_read(table):
    await table.lobby("scamming-horse-race")
    assert "cannot be opened" in await upload(table, "race.xlsx", RACE.text.encode())
    assert "first sheet is over 256 KB" in await upload(table, "race.xlsx", xlsx(RACE.rows, far_cell="Z20000"))
    assert "too much memory" in await upload(table, "race.xlsx", xlsx(RACE.rows, far_cell="Z1048576"))
    assert "limit exceeded" in await upload(table, "race.xlsx", xlsx(RACE.rows, far_cell="XFD1048576"))
    assert "Betting ends with round 10" in await upload(table, "race.xlsx", xlsx(RACE.rows))


CARDS = sample_of("open-pass").text.replace("divide\n", "divide,Remark\n") + "Ask Ann first\n"
UNUSED = {
    "championship-edition": ("Episode 3\n\n" + sample_of("championship-edition").text, ["Line 1: `Episode 3`"]),
    "endless-horse-race": (
        "Cat is gray\n" + sample_of("endless-horse-race").text + "\n# Dog is 2nd\n",
        ["Line 1: `Cat is gray`", "Line 7: `# Dog is 2nd`"],
    ),
    "open-pass": ("My Shop,,\n" + CARDS, ["Row 1: `My Shop`", "Row 5: `Ask Ann first`", "Column 9: `Remark`"]),
    "scamming-horse-race": (
        "@everyone look\n" + RACE.text.replace("12\n", "12,Place\n") + "Total,10,12,15,16\n# by Ann\n",
        ["Row 1: `@everyone look`", "Row 11: `Total, 10, 12, 15, 16`", "Row 12: `# by Ann`", "Column 14: `Place`"],
    ),
}


@pytest.mark.parametrize("game", UNUSED)
async def test_the_preview_lists_what_was_not_used(table, game):
    text, parts = UNUSED[game]
    await table.lobby(game)
    preview = await upload(table, "file.csv", text.encode())
    assert [line[2:] for line in preview.text.partition("Not used:")[2].splitlines() if line[:2] == "- "] == parts
    assert "Not used" not in await upload(table, "file.csv", sample_of(game).text.encode())


def test_check_says_what_was_not_used(tmp_path):
    result = check(tmp_path, "race", "race.xlsx", xlsx([["Title"]] * 30 + RACE.rows, sheets=("Race", "Hints")))
    said = result.stderr.splitlines()
    assert said[:3] == ["Only the first sheet was read, and not `Hints`.", "Not used:", "- Row 1: `Title`"]
    assert said[-1] == "- and 5 more" and result.exit_code == 0
