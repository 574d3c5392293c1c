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
async def test_a_workbook_is_previewed_after_others_that_cannot_be_read(table):
    await table.lobby("scamming-horse-race")
    assert "cannot be opened" in await upload(table, "race.xlsx", RACE.text.encode())
    assert "first sheet is over 256 KB" in await upload(table, "race.xlsx", xlsx(RACE.rows, far_cell="Z20000"))
    assert "too much memory" in await upload(table, "race.xlsx", xlsx(RACE.rows, far_cell="Z1048576"))
    assert "limit exceeded" in await upload(table, "race.xlsx", xlsx(RACE.rows, far_cell="XFD1048576"))
    assert "Betting ends with round 10" in await upload(table, "race.xlsx", xlsx(RACE.rows))
