"""The table that a host uploads."""

import csv
import io

import pytest

from tests.support.custom import PICTURE, begin, deliver, ok, rows_of, saved
from tests.support.workbooks import ods, xlsx

LETTER = 'Café, "yes"; “no”, 말\n- **two** | lines'
ROWS = [
    ["Player", "Message", "Score change", "Garnets", "Notes"],
    ["Ann", LETTER, "1.5", "-2", "mine"],
    ["bob", "", "1200", "3", ""],
    ["Everyone", "Lot 1 is sold.", "", "", ""],
]


def written(rows, separator=",", encoding="utf-8", **how):
    csv.writer(text := io.StringIO(), delimiter=separator, **how).writerows(rows)
    return text.getvalue().encode(encoding)


def respelt(**numbers):
    return [[numbers.get(f"n{cell.replace('.', '').lstrip('-')}", cell) for cell in row] for row in ROWS]


FORMS = {
    "sheets.csv": written(ROWS),
    "excel.csv": written(ROWS, encoding="utf-8-sig"),
    "mac.csv": written(ROWS, lineterminator="\n").replace(b"\n", b"\r"),
    "german.csv": written(respelt(n15="1,5", n1200="1.200"), ";"),
    "declared.csv": b"sep=;\r\n" + written(ROWS, ";", quoting=csv.QUOTE_ALL),
    "formatted.csv": written(respelt(n15="+1.50", n1200="1,200", n2="(2)", n3=" 3.00 ")),
    "scientific.csv": written(respelt(n15="1.5E+00", n1200="1\u00a0200")),
    "unicode.txt": written(ROWS, "\t", "utf-16"),
    "titled.csv": written(
        [["Round 1, results"], [], *(["", *row, ""] for row in ROWS), [], ["", "Total", "", "1201.5"]]
    ),
    "reordered.tsv": written([row[::-1] for row in ROWS], "\t"),
    "excel.xlsx": xlsx(ROWS),
    "libre.ods": ods(ROWS),
}


async def state(table):
    return await table.look(lambda match: (match.referee.position.state, match.past.garnets()))


async def test_every_form_of_a_table_gives_the_same_step_and_an_undo_takes_it_all_back(table):
    await table.start("custom", 3)
    before, outcomes = await state(table), []
    for name, data in FORMS.items():
        preview = ok(await table.host.slash("custom results", table=(name, data)))
        assert "`Notes`" in preview and "Nothing of their own for Cho" in preview and await state(table) == before
        ok(await table.host.press("Deliver", on=preview))
        match, garnets = await state(table)
        outcomes.append((match.scores, garnets, {seat: note.words.text for seat, note in match.last_told.items()}))
        await table.host.press("Undo", on=await table.host.slash("host undo"))
    assert outcomes == [([1.5, 1200, 0], {0: 8, 1: 13, 2: 10}, {0: LETTER})] * len(FORMS)
    assert table.posts.text.count("> Lot 1 is sold.") == len(FORMS) and "Café" not in table.posts
    assert await state(table) == before and "Café" not in table.bob.dms


BAD = {
    "Ann,Hi,1\nBbo,Hi,1": "Row 3, column A (`Player`): there is no player called `Bbo`",
    "An,Hi,1": "no player called `An`",
    "Ann,Hi,1\n,Hi,1": "Row 3, column A (`Player`): it is empty",
    "Ann,Hi,1\nANN,Hi,1": "`ANN` is in row 2 too",
    "Ann,Hi,1\nSam,Hi,1": "`Sam` could be `Sam (sam1)` or `Sam (sam2)`",
    "Ann,Hi,lots": "Row 2, column C (`Score`): `lots` is not a number",
    "Ann,Hi,=10": "`=10` is not a number",
    'Ann,Hi,"1,234"': "could be a decimal or thousands",
    "Ann,#N/A,1": "Row 2, column B (`Message`): the spreadsheet has the error `#N/A`",
    "Ann,Hi,1,0.5": "Row 2, column D (`Garnets`): garnets come in whole numbers",
    "Ann,Hi,1\nsam2,,,-11": "Row 3, column Garnets: That takes more garnets than Sam (sam2) can pay",
    "Ann,Hi,1,2,3": "Row 2, column E: it has no heading",
    'Ann,"Hi,1\nsam1,Secret,1': "Row 2 has a quotation mark that is not closed",
    f"Ann,{'x' * 1501}": "1,501 characters",
    "Ann,Hi\nTeam Red,Hi": "Row 3, column Player: nobody is in that team",
    "Ann,,,": "has nothing in Message",
}


@pytest.fixture
async def namesakes(table):
    """Two Sams, and people whose names could pass for something else."""
    people = [("ann", "Ann"), ("sam1", "Sam"), ("sam2", "Sam"), ("eve", "Everyone"), ("mal", "sam1"), ("one", "=1+1")]
    await begin(table, "custom", [table.member(*person) for person in people])
    return table


async def test_a_bad_row_is_named_and_changes_nothing(namesakes):
    table = namesakes
    before = await state(table)
    for rows, reason in BAD.items():
        file = ("results.csv", f"Player,Message,Score,Garnets\n{rows}".encode())
        assert reason in (answer := await table.host.slash("custom results", table=file)) and not answer.buttons
    for data, reason in [
        (b"Who's who,Message\nAnn,Hi", "needs a column Player"),
        (b"Player,Score,Score total\nAnn,1,2", "column C is for that too"),
        (b"Player,Message\nEveryone,Secret", "could be `Everyone (eve)` or the whole group"),
        (b"Player,Username,Message\nAnn,sam2,Secret", "no player is both"),
        (PICTURE[1] + bytes(range(256)), "not a text file"),
    ]:
        assert reason in await table.host.slash("custom results", table=("results.csv", data))
    broken = ("a.xlsx", xlsx([["Player", "Score"], ["Ann", "1"], ["sam2", "#DIV/0!"]]))
    assert "Row 3, column B (`Score`): the spreadsheet has the error" in await table.host.slash(
        "custom results", table=broken
    )
    assert await state(table) == before and not any(member.dms.text for member in table.seats)


async def test_the_download_goes_back_to_the_right_people_and_holds_no_formula(namesakes):
    table = namesakes
    sent = ["=1+1", "+cmd|' /C calc'!A0", "@SUM(A1)", "-5", "007", "3/4"]
    await table.host.slash("custom round", prompt="Write.")
    for member, text in zip(table.seats, sent, strict=True):
        await member.submit(text)
    rows = rows_of(await table.host.slash("custom table"))
    assert [row["Round 1: answer"] for row in rows] == [text if text == "-5" else f"'{text}" for text in sent]
    assert not any(row["Player"][0] in "=+-@" for row in rows)
    filled = saved([row | {"Message": f"secret-{seat}"} for seat, row in enumerate(rows)][::-1])
    preview = ok(await table.host.slash("custom results", table=filled))
    twin = ok(await table.host.slash("custom results", table=filled))
    await table.host.slash("host pause")
    await table.restart()
    ok(await table.host.press("Deliver", on=preview))
    assert "already been delivered" in await table.host.press("Deliver", on=twin)
    for seat, member in enumerate(table.seats):
        assert member.dms.text.count("secret-") == 1 and f"secret-{seat}" in member.dms
    assert "same rows as in the last" in (again := await table.host.slash("custom results", table=filled))
    await table.host.slash("host replace", player=table.seats[0], substitute=table.kim)
    assert "changed hands" in await table.host.press("Deliver", on=again) and "secret-" not in table.posts


async def test_teams_have_rooms_and_messages_and_a_table_can_be_pasted(table):
    await table.start("custom", 4)
    form = await table.host.press("Results", on=await table.host.press("Host: console"))
    pasted = 'Name\tTeam\tMessage\tScore\nAnn\tRed\t"Run", he said\nBob\tred\nCho\tBlue\nTeam Red\t\tAttack.\t2'
    await table.host.press("Deliver", on=await table.host.fill(form, "", pasted, [PICTURE]))
    assert (
        'You are in team **Red**, with Bob.\n🔒 **From the host, in private:**\n> "Run", he said\n> Attack.'
        in table.ann.dms
    )
    assert "Attack" in table.bob.dms and "Attack" not in table.cho.dms
    # SimCord posts a notice of any new thread, where Discord does so only for a public one.
    assert not any("Red" in message.content for message in table.posts.messages if not message.is_system())
    assert [thread.name for thread in table.channel.threads] == ["Team Red (match 1)"]
    assert "Ann +2, Bob +2" in table.posts and PICTURE[1] in table.posts.files
    assert "Sent to Ann and Bob" in await table.host.slash("custom tell", players="team red", message="Retreat.")
    await deliver(table.host, "Player,Team\nBob,none")
    assert "in no team now" in table.bob.dms and "Team Red:** Ann\n" in await table.ann.me()
