import pytest

from bot.kit import Table
from bot.kit.table import Sitter
from cogs.custom.hosting import roster
from engines.core import Refusal
from engines.custom.model import Tell, Words
from engines.custom.notation import read_ruling, split_ruling

NAMES = ["Ann", "Ann Lee", "=1+1", "Kim, J.", "민수", "Player 2", "Andy", "Sam", "Sam"]
TABLE = Table([Sitter(100 + seat, name, f"user{seat}") for seat, name in enumerate(NAMES)])


def read(verb, typed):
    return read_ruling(*split_ruling(f"{verb} {typed}"), roster(TABLE))


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        ("ann, ANN LEE and 민수", (0, 1, 4)),
        ("Ann Andy", (0, 6)),
        ("<@100><@!102> @user3", (0, 2, 3)),
        ("=1+1; Kim, J. & player 2", (2, 3, 5)),
        ("playr 2, Sam (user8)", (5, 8)),
        ("Everyone", ()),
    ],
)
def test_names_are_read_as_people_type_them(typed, seats):
    assert read("tell", f"{typed}\nHello, Ann") == Tell(seats=seats, words=Words(text="Hello, Ann"))


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("Ann>Andy = 민수 > the rest", ((0,), (6, 4), ())),
        ("1st: Ann Lee\r\n\r\n2) =1+1\r\n2. Kim, J.\r\n4. others", ((1,), (2, 3), ())),
        ("- Andy\n- rest", ((6,), ())),
        ("By score", None),
    ],
)
def test_a_ranking(typed, places):
    assert read("finish", f"\n\n\n\n{typed}").ranking == places


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Ann +3, Andy -1", [((0,), 3, False), ((6,), -1, False)]),
        ("Player 2 +3; 민수=-4", [((5,), 3, False), ((4,), -4, True)]),
        ("Ann, Andy: 1,000\r\neveryone 1", [((0, 6), 1000, False), ((), 1, False)]),
        ("=1+1 +2", [((2,), 2, False)]),
    ],
)
def test_changes(typed, lines):
    assert [(change.seats, change.amount, change.absolute) for change in read("score", typed).changes] == lines


@pytest.mark.parametrize(
    ("verb", "typed", "reason"),
    [
        ("tell", "Sam\nHi", "could be"),
        ("tell", "Zoe\nHi", "no player called `Zoe`"),
        ("tell", "everyone, Ann\nHi", "mixes names"),
        ("roll", "d6\n,", "names nobody"),
        ("score", "Ann +3, Andy", "`Andy` needs a name and an amount"),
        ("score", "Ann 1.5.0", "An amount is a number"),
        ("score", "Ann 3 Andy 4", "no player called `3`"),
        ("finish", "\n\n\n\n2. Ann\n1. Andy", "List the best first"),
    ],
)
def test_what_cannot_be_read_is_named(verb, typed, reason):
    with pytest.raises(Refusal, match=reason):
        read(verb, typed)


async def test_a_command_from_another_channel_names_its_match(table):
    await table.start("custom", 2)
    await table.start("monorail", where=(other := table.server.create_text_channel("other")))
    assert "match 1 in" in await table.host.slash("custom round", prompt="Bid.", match=1, where=other)
    assert "Bid." in table.prompt
    assert "not a custom match" in await table.host.slash("custom close", match=2)
