import pytest

from bot.kit import Table
from bot.kit.table import Sitter
from cogs.custom.naming import numbered
from engines.core import Refusal

NAMES = ["Ann", "Ann Lee", "=1+1", "Kim, J.", "민수", "Player 2", "Andy", "Sam", "Sam"]
TABLE = Table([Sitter(100 + seat, name, f"user{seat}") for seat, name in enumerate(NAMES)])


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        ("ann, ANN LEE and 민수", "1 2 5"),
        ("Ann Andy", "1 7"),
        ("<@100><@!102> @user3", "1 3 4"),
        ("=1+1; Kim, J. & player 2", "3 4 6"),
        ("playr 2, Sam (user8)", "6 9"),
        ("Everyone", "all"),
    ],
)
def test_names_are_read_as_people_type_them(typed, seats):
    assert numbered("tell", f"{typed}\nHello, Ann", TABLE) == f"tell {seats}\nHello, Ann"


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("Ann>Andy = 민수 > the rest", ["1", "7 5", "rest"]),
        ("1st: Ann Lee\r\n\r\n2) =1+1\r\n2. Kim, J.\r\n4. others", ["2", "3 4", "rest"]),
        ("- Andy\n- rest", ["7", "rest"]),
        ("By score", ["scores"]),
    ],
)
def test_a_ranking(typed, places):
    assert numbered("finish", f"\n\n\n\n{typed}", TABLE).split("\n")[4:] == places


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Ann +3, Andy -1", "1: +3\n7: -1"),
        ("Player 2 +3; 민수=-4", "6: +3\n5: =-4"),
        ("Ann, Andy: 1,000\r\neveryone 1", "1 7: 1,000\nall: 1"),
        ("=1+1 +2", "3: +2"),
        ("Ann 1.5", "1: 1.5"),
    ],
)
def test_changes(typed, lines):
    assert numbered("score", typed, TABLE) == f"score {lines}"


@pytest.mark.parametrize(
    ("verb", "typed", "reason"),
    [
        ("tell", "Sam\nHi", "could be"),
        ("tell", "Zoe\nHi", "no player called `Zoe`"),
        ("tell", "everyone, Ann\nHi", "mixes names"),
        ("roll", "d6\n,", "names nobody"),
        ("score", "Ann +3, Andy", "`Andy` needs a name and an amount"),
        ("score", "Ann 3 Andy 4", "no player called `3`"),
        ("finish", "\n\n\n\n2. Ann\n1. Andy", "List the best first"),
    ],
)
def test_what_cannot_be_read_is_named(verb, typed, reason):
    with pytest.raises(Refusal, match=reason):
        numbered(verb, typed, TABLE)
