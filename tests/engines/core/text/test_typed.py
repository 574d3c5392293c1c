import pytest

from engines.core import Options, Refusal, Unreadable, Watcher
from engines.core.errors import excerpt
from engines.core.parts.items import parse_item_move
from engines.core.running.selfplay import new_record
from engines.core.text.typed import plain
from engines.custom.game import GAME as CUSTOM
from engines.endless_horse_race.puzzle_file import read_puzzle
from engines.open_pass.cards import SHIPPED
from engines.open_pass.notation import parse_cards
from engines.truth_detector.grammar import parse_question


def test_letters_and_digits_of_any_style_are_the_ordinary_ones():
    assert plain("  Ｐｌａｙ\n٣ ①\xa0𝟡 ") == "play 3 1 9"
    assert parse_question("how many ٣s are there?") == parse_question("how many 3s")


def test_half_an_emoji_is_refused_before_it_can_be_stored():
    with pytest.raises(Unreadable, match="Character 4 of that is broken"):
        new_record(CUSTOM, "seed").referee.read("Hi \ud83d", 0)
    with pytest.raises(Unreadable, match="Character 1 "):
        Options().amended("pace", "\udc80")
    assert str(Unreadable(excerpt("Hi \ud83d"))) == "`Hi ?`"


def test_a_letter_that_only_folds_to_a_verbs_is_not_that_verb():
    assert parse_item_move("uſe Peek", ["Peek"]) is None
    with pytest.raises(Unreadable, match="is not a roll"):
        new_record(CUSTOM, "seed").referee.read("roll ſhuffle players", Watcher.HOST)
    with pytest.raises(Unreadable, match="Line 2"):
        read_puzzle("horses: 5\nnameſ: Ant, Bee, Cat, Dog, Eel")


@pytest.mark.parametrize(
    ("read", "reason"),
    [(lambda: plain("ﷺ" * 2000), "too long"), (lambda: parse_cards("black" + " +" * 201, SHIPPED), "201 cards")],
)
def test_what_would_hold_up_other_matches_is_refused(read, reason):
    with pytest.raises(Refusal, match=reason):
        read()
