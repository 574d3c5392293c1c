import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from bot.cli import dealer
from engines.core import Ambiguous, Illegal, Refusal, Unreadable
from engines.scamming_horse_race.model import Bet, BuyHint
from engines.scamming_horse_race.notation import format_chips, parse_move
from engines.scamming_horse_race.sheet import parse_race

NAMES = ("Abacus Rex", "Peas And Quiet", "Vicar On Wheels", "Fax Machine", "Hay Fever", "R2 D2", "천둥", "Hiccups")
CSV = Path(__file__).with_name("race.csv").read_text()
HEADER, *ROWS = CSV.splitlines()
BARE = [row.partition(",")[2] for row in ROWS]
ORDER = [5, 3, 7, 6, 1, 8, 2, 4]


@pytest.mark.parametrize(
    "text",
    [
        *("3x2 5x1", "5X1,3×2", "3 x 2 + 5 * 1", "3:2; 5:1", "bet 3x2 5", "3 3 5", "3, 5 and 3.", "３ｘ２\n５ｘ１"),
        *("2 on 3, 1 on 5", "2 on 3 1 on 5", "two chips on horse 3 and a chip on #5", "`3x2 5x1`"),
        *("horse 3 2 chips, horse 5 1 chip", "Vicar on Wheels x2, hay fever", "2x vicar, 1 on hay fevr", "v x2 hay x1"),
    ],
)
def test_a_bet_is_read_as_people_type_it(text):
    assert parse_move(text, NAMES, 3) == Bet(chips=(3, 3, 5))


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("No bet", Bet(chips=())),
        ("pass!", Bet(chips=())),
        ("4xmax", Bet(chips=(4, 4))),
        ("all on abacus rex", Bet(chips=(1, 1))),
        ("peas and quiet, 천둥x1", Bet(chips=(2, 7))),
        ("r2 d2 x2", Bet(chips=(6, 6))),
        ("3, 2", Bet(chips=(2, 3))),
        ("4 7", Bet(chips=(4, 7))),
        ("Buy hint #2", BuyHint(number=2)),
        ("hint c", BuyHint(number=3)),
    ],
)
def test_other_moves(text, move):
    assert parse_move(text, NAMES, 2) == move


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("9x1", Illegal, "no horse `9`"),
        ("3x99999", Illegal, "Nobody has `99999` chips"),
        ("3x-1", Unreadable, "`-` is not part of a bet"),
        ("3x1.5", Unreadable, "`.` is not part of a bet"),
        ("3x2 5x", Unreadable, "cannot be read from `x`"),
        ("2 on shergar", Unreadable, "no horse called `shergar`"),
        ("hx2", Unreadable, "no horse called `hx`"),
        ("h x2", Ambiguous, "`Hay Fever` or `Hiccups`"),
        ("5 2", Ambiguous, "two horses, or a horse and its chips"),
        ("2 hay", Ambiguous, "two horses, or a horse and its chips"),
        ("hay 2, vicar 1", Ambiguous, "two horses, or a horse and its chips"),
        ("hint", Unreadable, "which hint"),
        ("", Unreadable, "not a bet"),
    ],
)
def test_a_bad_bet_names_its_word(text, kind, reason):
    with pytest.raises(kind, match=re.escape(reason)):
        parse_move(text, NAMES, 3)


@given(st.lists(st.integers(1, 8), min_size=1, max_size=20).map(sorted).map(tuple))
def test_a_written_bet_reads_back(chips):
    assert parse_move(format_chips(chips), NAMES, 3) == Bet(chips=chips)


def lines(*rows):
    return "\n".join(rows)


SAVED = {
    "as it is": CSV.encode(),
    "no header": lines(*ROWS).encode(),
    "no numbers": lines(HEADER.partition(",")[2], *BARE).encode(),
    "neither": lines(*BARE).encode(),
    "empty cells": CSV.replace("-", "").encode(),
    "short rows": lines(*BARE).replace(",-", "").encode(),
    "titled": lines("Season 1 Episode 5,,,,,,,,,,,,", ",,,,,,,,,,,,", CSV, "Keep this secret").encode("utf-8-sig"),
    "semicolons": CSV.replace(",", ";").replace("\n", "\r\n").replace("-", "–").encode("cp1252"),
    "tabs": CSV.replace(",", "\t").encode("utf-16"),
    "spaces": CSV.replace(",", "  ").encode(),
    "decimals": re.sub(r",(\d)\b", r",\1.0", CSV).encode(),
    "in another order": lines(HEADER, *reversed(ROWS)).encode(),
    "worded": lines(re.sub(r"(\d+)", r"Round \1", HEADER), *(f"Horse {row}" for row in ROWS)).encode(),
    "from column B": lines(*(f",{row},," for row in (HEADER, *ROWS))).encode(),
    "with totals": lines(f"{HEADER},Total", *(f"{row},19" for row in ROWS), "Total" + ",9" * 13).encode(),
    "with places": lines(
        HEADER.replace(",", ",Place,", 1), *(f"{n},{ORDER.index(n) + 1},{row}" for n, row in enumerate(BARE, 1))
    ).encode(),
    "right to left": lines(*(",".join(row.split(",")[::-1]) for row in (HEADER, *ROWS))).encode(),
    "no heading for the numbers": lines(HEADER.partition(",")[2], *ROWS).encode(),
    "markdown": lines(*(f"| {row.replace(',', ' | ')} |" for row in (HEADER, ",".join(["---"] * 13), *ROWS))).encode(),
    "moves after the finish": CSV.replace("3,3,-,-\n4", "3,3,3,3\n4").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_check_race_reads_a_table_as_spreadsheets_save_it(form, tmp_path):
    (tmp_path / "race.csv").write_bytes(SAVED[form])
    result = CliRunner().invoke(dealer, ["check", "race", str(tmp_path / "race.csv"), "--json"])
    assert json.loads(result.stdout) == {"order": ORDER}
    assert "Western (cp1252)" in result.stderr if form == "semicolons" else not result.stderr


def test_a_hosts_names_are_kept():
    named = lines(*(row.replace(",", f",{name},", 1) for row, name in zip(ROWS, NAMES, strict=True)))
    assert parse_race(named) == parse_race(CSV).but(names=NAMES)
    with pytest.raises(Unreadable, match="Row 8 calls its horse `HAY FEVER`"):
        parse_race(named.replace("Hiccups", "HAY FEVER"))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("2,1,1,1,1,1", "2,1,1,4,1,1", "Row 3 (horse 2) has `4` for round 3"),
        ("2,1,1,1,1,1", "2,-1,1,1,1,1", "Row 3 (horse 2) has `-1` for round 1"),
        ("2,1,1,1,1,1", "2,1,one,1,1,1", "Row 3 (horse 2) has `one` for round 2"),
        ("2,1,1,1,1,1", "2,1,1,,1,1", "Row 3 (horse 2) has no move for round 3, but is only on space 2"),
        ("2,1,1,1,1,1", "2,1,1,1,1", "Row 3 (horse 2) has no move for round 12"),
        ("2,1,1,1,1,1", "2,1,1,1,1,1,1", "Row 3 (horse 2) has more than 12 rounds"),
        ("\n8,", "\n7,", "Row 9 calls its horse `7`"),
        (ROWS[3], "", "This has 7 rows of moves, from row 2 to row 9"),
        ("5,2,2,2", "5,0,2,2", "Rows 4 and 6 (horses 3 and 5) tie: both finish in round 10 on space 20"),
        ("8,0,1", "8,1,1", "Rows 2 and 9 (horses 1 and 8) tie: both end on space 19"),
        ("Horse,1,2", "Horse,N/A,2", "If row 1 is a header, it must number the rounds"),
        (CSV, "", "This has 0 rows of moves."),
        (CSV, lines(*(f"{n},1,1,1,1,1,1,1,1,1,1,1,1" for n in range(1, 9))), "At least two horses must reach space 20"),
    ],
)
def test_a_bad_table_names_its_row(old, new, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        parse_race(CSV.replace(old, new))


def test_a_thirteenth_round_is_refused_even_with_a_heading():
    with pytest.raises(Unreadable, match="more than 12 rounds"):
        parse_race(lines(f"{HEADER},13", *(f"{row},1" for row in ROWS)))


def test_two_columns_of_numbers_are_not_guessed_between():
    with pytest.raises(Ambiguous, match="Two columns"):
        parse_race(lines(*(f"{place},{row}" for place, row in zip(ORDER, ROWS, strict=True))))


def test_make_race_prints_what_check_race_reads():
    made = CliRunner().invoke(dealer, ["make", "race", "--seed", "1"]).stdout
    checked = CliRunner().invoke(dealer, ["check", "race", "-"], input=made)
    assert checked.exit_code == 0 and re.match(r"1st: horse \d finishes in round 1[012] on space 2", checked.stdout)
