from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.core import Ambiguous, Illegal, Refusal, Unreadable
from engines.whims_of_a_goddess import notation
from engines.whims_of_a_goddess.boards import Placed, Placement
from engines.whims_of_a_goddess.cards import DECK, STAR, Card
from engines.whims_of_a_goddess.pentagram import FACES


def parse_split(text):
    return notation.parse_split(text, range(5))


@pytest.mark.parametrize(
    "text",
    ["10h", "10H", "♥10", "10♥", "10 ♥️", "❤️10", "10♡", "h10", "Th", "ten of hearts", "10 Hearts", "hearts 10",
     "the Ten of Hearts.", "１０ｈ", "10:hearts:", ":hearts: 10", "`10h`", "10\xa0h"],
)  # fmt: skip
def test_a_card_is_read_as_people_type_it(text):
    assert notation.parse_cards(text) == [Card(10, "♥")]


@pytest.mark.parametrize("text", ["0*", "0★", "*0", "0", "★", "star", "zero star", "0⭐"])
def test_so_is_the_star(text):
    assert notation.parse_cards(text) == [STAR]


@pytest.mark.parametrize("text", ["1s 4d 5d", "AS,4D,5D", "1s4d5d", "♠1♦4♦5", "s1 d4 d5", "ace of spades, 4d and 5 d"])
def test_cards_need_no_particular_separator(text):
    assert notation.format_cards(notation.parse_cards(text)) == "1s 4d 5d"


def test_every_card_is_read_back():
    assert notation.parse_cards(notation.format_cards([*DECK, STAR])) == [*DECK, STAR]


@pytest.mark.parametrize(
    ("text", "word"),
    [("11h", "11h"), ("0h", "0h"), ("5*", "5★"), ("4d KH", "kh"), ("4x", "4x"), ("4d 7", "7"), ("ten of cups", "ten")],
)
def test_the_word_that_is_no_card_is_named(text, word):
    with pytest.raises(Unreadable, match=f"`{word}`"):
        notation.parse_cards(text)


@pytest.mark.parametrize(
    "text",
    ["10h A, 4d C", "10h a 4d c", "A 10h C 4d", "A: ♥10\nC: ♦4", "10hA 4dC", "a10h c 4d", "10 h a 4 d c",
     "Put the ten of hearts on face A and the four of diamonds on C.", "10h -> A; 4d -> C, no secret"],
)  # fmt: skip
def test_a_placement(text):
    assert notation.format_placement(notation.parse_placement(text)) == "10h A, 4d C"


@pytest.mark.parametrize(
    ("text", "face"),
    [
        ("10h A secret, 4d C", "A"),
        ("secret 10h A, 4d C", "A"),
        ("10h (secret) A 4d C", "A"),
        ("10h A as my secret, 4d C", "A"),
        ("10h A, 4d C, secret 10h", "A"),
        ("10h A, 4d C. A is secret", "A"),
        ("10h A, secret 4d C", "C"),
        ("10h A 4d C secret", "C"),
        ("10h A\n4d C hidden", "C"),
        ("10h A, 4d centre secret", "K"),
    ],
)
def test_which_card_is_secret(text, face):
    assert notation.parse_placement(text).secret == face


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("10h A secret 4d C", Ambiguous, "Which card is secret"),
        ("10h A, 4d C, secret", Ambiguous, "Which card is secret"),
        ("10h A, d4c", Ambiguous, "`d4c`"),
        ("10h A secret, 4d C secret", Illegal, "Only one"),
        ("10h A, 4d C, secret B", Illegal, "and `B` is not"),
        ("10h A, 4d L", Unreadable, "`l`"),
        ("10h A", Unreadable, "two cards"),
        ("10h 4d A C", Unreadable, "`10h 4d`"),
    ],
)
def test_a_bad_placement(text, error, words):
    with pytest.raises(error, match=words):
        notation.parse_placement(text)


@pytest.mark.parametrize(
    "text",
    ["1d 2d 6d / 10h 2s 7c", "1d, 2d, 6d, 10h, 2s, 7c", "Set 1: 1d 2d 6d\nSet 2: 10h 2s 7c", "sets 1d 2d 6d|10h 2s 7c",
     "first set 1d 2d 6d second set 10h 2s 7c", "1d\n2d\n6d\n10h\n2s\n7c", "set 1 1d 2d 6d set 2 10h 2s 7c"],
)  # fmt: skip
def test_the_goddesss_sets(text):
    assert notation.format_sets(notation.parse_sets(text)) == "1d 2d 6d / 10h 2s 7c"


@pytest.mark.parametrize(("text", "words"), [("1d 2d / 3d 4d 5d 6d", "sets of 2 and 4"), ("1d 2d 3d", "3 in all")])
def test_sets_of_the_wrong_size(text, words):
    with pytest.raises(Unreadable, match=words):
        notation.parse_sets(text)


@pytest.mark.parametrize("text", ["2", "#2", "Pentagram 2", "the second one", "I choose two."])
def test_a_choice(text):
    assert notation.parse_choice(text) == 2


@pytest.mark.parametrize(
    "text",
    ["AB CD EF GH JK", "abcdefghjk", "a b, c d, e f, g h, j k", "2: CD, 1: A/B, 3 EF, 5 JK, 4 GH",
     "alpha: A C E G J\nbeta: B D F H K", "Beta BDFHK and alpha ACEGJ"],
)  # fmt: skip
def test_a_split(text):
    assert notation.format_split(parse_split(text)) == "AB CD EF GH JK"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AB CD EF GH", "That has 8"),
        ("AB CD EF GH JZ", "`jz` is not a face"),
        ("1 AB 2 CD 3 EF 5 JK", "Pentagram 4 is missing"),
        ("1 AB 1 CD", "Pentagram 1 is there twice"),
        ("1 ABC 2 D", "Pentagram 1 needs two faces"),
        ("10h 4d", "by their letters"),
        ("alpha ACEG beta BDFHK", "each take five"),
    ],
)
def test_a_bad_split(text, words):
    with pytest.raises(Unreadable, match=words):
        parse_split(text)


def test_no_suit_is_taken_for_a_face():
    for card, face in product(DECK, FACES):
        placement = Placement(cards=(Placed(card, face), Placed(card, face)), secret=face)
        assert notation.parse_placement(f"{card} {face} {card} {face} secret") == placement


PIECES = [*"0149adhkst♥★*,/:\n ²İ", "10", "secret", "ten", " of ", "stars", "set", "alpha", "beta", "rank", "one"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text())
def test_any_text_is_read_as_real_cards_or_refused(text):
    with suppress(Refusal):
        assert set(notation.parse_cards(text)) <= {*DECK, STAR}
    for parse in (notation.parse_sets, notation.parse_placement, notation.parse_ranking, parse_split):
        with suppress(Refusal):
            assert parse(text)
