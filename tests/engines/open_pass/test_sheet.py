import pytest

from engines.core import Refusal
from engines.open_pass.cards import SHIPPED
from engines.open_pass.sheet import format_table, parse_table

USUAL = format_table(SHIPPED)


@pytest.mark.parametrize(
    "text",
    [
        USUAL,
        USUAL.replace(",", ";").upper(),
        "Season 3 cards,,,,,,,\n,,,,,,,\n" + USUAL.replace("\n", ",,\n") + "\nMade by the host\n",
        USUAL.replace("plus,minus,times,divide", "'+,'-,×,÷").replace("garnets", "Price").replace(",", "\t"),
        USUAL.replace("4 4 4 5 5 5 6 6 6 9", '"4, 4, 4, 5, 5, 5, 6, 6, 6, 9"').replace("red,2,", "red,2.0,"),
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(text):
    assert parse_table(text).sets == SHIPPED.sets


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("numbers", "faces", "needs the header"),
        (",divide", "", "Row 1: the header needs exactly one `divide` column"),
        ("red,2,red", "red,2,pink", "Row 4: `pink` is not a back"),
        ("red,2,red", "red,2,", "Row 4: the `back` cell is empty"),
        ("red,2,red", "red,-2,red", "Row 4: the price is a whole number from 0 to 99, not `-2`"),
        ("red,2,red", "red,0,red", "Exactly one set costs 0 garnets"),
        ("red,2,red", "black,2,red", "Row 4: there is already a set called `black`"),
        ("red,2,red", "@everyone,2,red", "Row 4: a set's name"),
        ("9 9 10", "9 9 1O", "Row 5: a number card is a whole number from 0 to 99, not `1o`"),
        ("9 9 10", "9,9,10", "Row 5: it has more cells than the header"),
        ("3,2,3,2", "3,2,3", "Row 5: the count of ÷"),
        ("3,2,3,2", "30,2,3,2", "Row 5: a set holds 1 to 30 cards, and this has 47"),
        ("0 1 2 3 4 5", "5", "free set needs at least 20 cards to make a deck, and has 15"),
    ],
)
def test_a_fault_is_named_with_its_row(old, new, reason):
    with pytest.raises(Refusal, match=reason):
        parse_table(USUAL.replace(old, new))
