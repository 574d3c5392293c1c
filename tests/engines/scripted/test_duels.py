"""The examples and known values of the duels."""

import re

from tests.support.scripts import Game, rules_of


def test_black_and_white_tells_colours_and_never_numbers():
    game = Game("black-and-white")
    said = game("A: 3; B: 4; B: 1; A: 6; A: 5; B: 5")
    assert re.findall(r"(\w) wins the round|(draw)", said) == [("B", ""), ("A", ""), ("", "draw")]
    public = "".join(re.findall(r"To everyone: .*(?:\n    .*)*", said))
    assert "A plays a white tile" in public and not re.search(r"(white|black) \d", public)
    assert "will not do as the tile: give one of 0, 1, 2, 4, 7, 8" in game("A: 3")
    assert "Nothing is asked of you" in game("B: 0")
    game("A: 0; B: 2; B: 8; A: 1; B: 7; A: 2; B: 0; A: 8; A: 7; B: 3")
    assert "Your 6 is played for you" in game.said and game.ranking == "B > A"


def test_black_and_white_is_replayed_with_the_other_leader_and_then_goes_to_priority():
    game = Game("black-and-white", 2, "replays=1")
    for one, other in ("AB", "BA"):
        game(";".join(f"{one}: {tile}; {other}: {tile}" for tile in range(8)))
    assert (game.refused, game.ranking) == ([], "A > B") and "priority decides" in game.said


def test_twelve_janggi_has_the_known_numbers_of_sequences():
    def shifted(square, right, down):
        return f"{chr(ord(square[0]) + right)}{int(square[1]) + down}"

    rules = rules_of(
        "twelve_janggi",
        shifted=shifted,
        squares=lambda *_: [column + row for row in "1234" for column in "ABC"],
        Choice=lambda name, options: options,
        Move=lambda pattern, whats, tos: [(pattern[:4], what, to) for what in whats for to in tos],
    )
    pieces, captives, counts = rules["pieces"], rules["captives"], [0] * 5

    def count(depth):
        side, saved = depth % 2, (dict(pieces), [list(kept) for kept in captives])
        for move in [move for moves in rules["moves"](side) for move in moves]:
            counts[depth] += 1
            if depth < 4 and rules["make"](side, *move) != "King" and not rules["has_crossed"](1 - side):
                count(depth + 1)
            pieces.clear(), pieces.update(saved[0])
            captives[:] = [list(kept) for kept in saved[1]]

    rules["set_up"]()
    count(0)
    assert counts == [4, 17, 118, 898, 7166]


def test_twelve_janggi_reads_moves_as_they_are_written():
    game = Game("twelve-janggi")
    assert "A drops Man on A2" in game("A: B2B3; B: c4 to b3; A: Man@A2")
    assert "will not do as the piece" in game("B: A2 A1")
    game = Game("twelve-janggi")
    game("A: B2B3; B: A4A3; A: move b3-b4")
    assert game.ranking == "A > B" and "The King is taken" in game.said


def test_twelve_janggi_is_drawn_by_repetition_and_lost_on_time():
    game = Game("twelve-janggi")
    assert "The game is drawn" in game("A: C1C2; B: A4A3; A: C2C1; B: A3A4;" * 2)
    game("B: B2B3; close")
    assert (game.refused, game.ranking) == ([], "B > A")


def test_gyul_hap_finds_the_haps_of_its_example():
    tiles = """yellow circle grey, red square white, blue square white, red circle black, blue circle black,
        yellow circle white, blue triangle white, yellow triangle black, red square black"""
    assert rules_of("gyul_hap")["haps"]([tile.split() for tile in tiles.split(",")]) == ["179", "267", "589"]


def test_gyul_hap_scores_each_call():
    game = Game("gyul-hap", 2, "rounds=1", seed="1")
    tiles = re.findall(r"\d (\w+) (\w+) on (\w+)", game.said)[:9]
    first, *others = rules_of("gyul_hap")["haps"](tiles)
    assert "once too often" in game("A: 1 1 2")
    assert re.findall(r"right|wrong", game(f"A: {first}; B: {first[::-1]}; A: gyul; B: hap; close")) == [
        *("right", "wrong", "wrong", "wrong")
    ]
    game(";".join(f"A: hap; A: {' '.join(hap)}; B: pass" for hap in others) + "; A: Gyul!")
    assert others and f"A: Points: {len(others) + 3}. B: Points: -2" in game.said and game.ranking == "A > B"
