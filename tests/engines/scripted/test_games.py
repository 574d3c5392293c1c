"""The examples and known values of Dealer's own scripts."""

import re

import pytest

from engines.scripted.checking import check
from engines.scripted.game import GAMES
from tests.support.scripts import Game


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.info.id)
def test_each_passes_the_check(game):
    assert check(game.source, matches=1).problems == []


def test_one_two_three_plays_its_example():
    game, offers = Game("1-2-3-game", 5), dict.fromkeys("ABCDE", 0)
    for one, other, own, theirs in (
        ("A", "B", "222111333", "111222333"),
        ("C", "D", "33322", "11122"),
        ("C", "E", "2111", "1123"),
        ("D", "E", "2333", "1223"),
    ):
        for card, reply in zip(own, theirs, strict=True):
            offers[other] += 1
            said = game(f"{one}: challenge {other} with {card}")
            assert f"To {other}: Offer {offers[other]}, from {one}: challenge {other} (hidden)." in said
            game(f"{other}: accept {offers[other]} {reply}")
    assert (game.refused, game.ranking) == ([], "C > A = B = D > E") and "garnets: C +1." in game.said


def test_a_trade_happens_whole_and_an_offer_that_was_replaced_cannot_be_accepted():
    game = Game("1-2-3-game", 4)
    assert "do not hold the cards" in game("A: trade B give 1 for 3 3 3 3; B: accept 1")
    assert "refused" in game("A: trade B give 1 1 1 for 3; B: accept 1")
    said = game("A: challenge C 1; B: accept 2")
    assert "To A: You hold 2 2 2 3 3 3 3." in said and "from A to C has lapsed" in said and "everyone" not in said
    assert "cannot be made" in game("A: trade B give for")


def test_fruit_stand_pays_the_cheapest_and_hides_what_a_secret_names():
    game = Game("fruit-stand", 6, "rounds=2")
    sells = {name: fruits for name, *fruits in re.findall(r"(\w) sells (\w+) and (\w+)", game.said)}
    (cheap, hidden), spare = sells["A"], ({"apple", "grape", "melon"} - set(sells["B"])).pop()
    said = game(f"A: 4,000 5k secret {hidden}; close")
    assert f"{cheap}, 4, 4,000, 16,000" in said and f"{hidden}, 4, secret" in said
    assert "refused" in game(f"A: 1000 1000 secret {cheap}")
    assert "B changes from" in game(f"B: change {sells['B'][0]} for {spare}")
    assert "refused" in game(f"C: 1000 1000; C: change {sells['C'][0]} for {spare}")
    game("close")
    assert len(game.refused) == 2 and game.ranking.startswith("A > ") and "Prizes" not in game.said
