"""The examples and known values of the duels."""

import re
from contextlib import suppress
from importlib.resources import files
from itertools import combinations
from random import Random
from statistics import median
from types import SimpleNamespace as Me

import pytest
from pytest import approx

from engines.scripted.checking import check
from tests.support.scripts import Game, rules_of


def rigged(name, chance, fixed):
    """A script with one piece of its text replaced, such as a use of the dice."""
    source = (files("engines.scripted") / "games" / f"{name}.py").read_text(encoding="utf-8")
    assert source.count(chance) == 1
    return source.replace(chance, fixed)


def public(said):
    return "\n".join(re.findall(r"To everyone: .*(?:\n    .*)*", said))


def latest(said, figure):
    """Both players' figures, on the last board that the channel saw."""
    return tuple(map(int, re.findall(rf"{figure}: (-?\d+)", public(said))[-2:]))


def dice():
    random = Random(0)
    return {"roll": random.randint, "pick": random.choice, "shuffled": lambda all: random.sample(all, len(all))}


def geometry():
    return {
        "shifted": lambda square, right, down: f"{chr(ord(square[0]) + right)}{int(square[1]) + down}",
        "squares": lambda across, down: [f"{column}{row + 1}" for row in range(down) for column in "ABCDEFG"[:across]],
    }


# Black and White


def test_black_and_white_tells_colours_and_never_numbers():
    game = Game("black-and-white")
    said = game("A: 3; B: 4; B: 1; A: 6; A: 5; B: 5")
    assert re.findall(r"(\w) wins the round|(draw)", said) == [("B", ""), ("A", ""), ("", "draw")]
    assert "A plays a white tile" in public(said) and not re.search(r"(white|black) \d", public(said))
    assert "will not do as the tile: give one of 0, 1, 2, 4, 7, 8" in game("A: 3")
    assert "Nothing is asked of you" in game("B: 0")
    game("A: 0; B: 2; B: 8; A: 1; B: 7; A: 2; B: 0; A: 8; A: 7; B: 3")
    assert "Your 6 is played for you" in game.said and game.ranking == "B > A"


def test_black_and_white_is_replayed_with_the_other_leader_and_then_goes_to_priority():
    game = Game("black-and-white", 2, "replays=1")
    for one, other in ("AB", "BA"):
        game(";".join(f"{one}: {tile}; {other}: {tile}" for tile in range(8)))
    assert (game.refused, game.ranking) == ([], "A > B") and "priority decides" in game.said


# Twelve Janggi


def test_twelve_janggi_has_the_known_numbers_of_sequences():
    rules = rules_of("twelve_janggi", **geometry())
    positions, counts = [(rules["START"], [], 0)], []
    for _ in range(5):
        going = [position for position in positions if rules["winner"](position) is None]
        positions = [rules["made"](position, *move) for position in going for move in rules["legal"](position)]
        counts.append(len(positions))
    assert counts == [4, 17, 118, 898, 7166]


def test_twelve_janggi_is_won_by_a_king_that_survives_a_turn_in_the_far_row():
    game = Game("twelve-janggi")
    game("A: B1A2; B: B4C3; A: A2A3; B: A4B4; A: A3A4")
    assert game.ranking == ""
    assert "has survived" in game("B: C3C2") and (game.refused, game.ranking) == ([], "A > B")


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


# Gyul! Hap!

EXAMPLE = """yellow circle grey, red square white, blue square white, red circle black, blue circle black,
    yellow circle white, blue triangle white, yellow triangle black, red square black"""
TILES, HAPS = [tuple(tile.split()) for tile in EXAMPLE.split(",")], ["179", "267", "589"]


def test_gyul_hap_plays_its_example():
    assert rules_of("gyul_hap")["haps"](TILES) == HAPS
    game = Game(rigged("gyul_hap", "shuffled(TILES)", str(TILES)), 2, "rounds=1")
    said = game("A: 179; B: 971; A: 267; B: gyul; A: 589; B: gyul")
    assert (game.refused, latest(said, "Points"), game.ranking) == ([], (3, 1), "A > B")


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


# Betting Rock Paper Scissors


def throw_to(outcome, against):
    throws = ["rock", "paper", "scissors"]
    return throws[(throws.index(against) + ["draw", "win", "lose"].index(outcome)) % 3]


def opponents_of(game):
    return re.search(r"in order: (.*)\.", game.said)[1].split(", ")


def test_betting_plays_its_example():
    game = Game("betting-rock-paper-scissors")
    rounds = [("AB", "win", "1 on win"), ("BA", "draw", "2 on lose"), ("AB", "lose", "2 win"), ("BA", "win", "1 win")]
    held = []
    for ((thrower, bettor), outcome, bet), against in zip(rounds, opponents_of(game), strict=False):
        held.append(
            latest(game(f"{thrower}: throw; {thrower}: {throw_to(outcome, against)}; {bettor}: {bet}"), "Chips")
        )
    assert (game.refused, held) == ([], [(2, 2), (2, 2), (2, 0), (3, 2)])
    assert "from 1 to 3" in game("A: bet; A: bet 4 on win")


def test_betting_cannot_pass_4096_chips():
    game = Game("betting-rock-paper-scissors")
    for number, against in enumerate(opponents_of(game)):
        game(f"{'B: throw' if number % 2 else 'A: bet'}; B: {throw_to('win', against)}; A: bet {2**number} on win")
    assert "A: Chips: 4,096. B: Chips: 31" in game.said and (game.refused, game.ranking) == ([], "A > B")


def test_betting_adds_rounds_to_a_tie_and_lets_a_bettor_without_chips_sit_out():
    game = Game("betting-rock-paper-scissors")
    for number, against in enumerate(opponents_of(game)):
        thrower, bettor = "BA" if number % 2 else "AB"
        game(f"close; {thrower}: {throw_to('lose', against)}" + f"; {bettor}: 1 on win" * (number < 2))
    first, second = re.search(r"more opponents: (\w+), (\w+)", game.said).groups()
    assert "has nothing to bet" in game.said and "a win pays 4" in game("A: throw")
    game(f"A: {throw_to('draw', first)}; B: throw; B: {throw_to('win', second)}")
    assert (game.refused, latest(game.said, "Chips"), game.ranking) == ([], (0, 4), "B > A")


def test_betting_keeps_a_guests_last_throw_secret_until_their_round():
    game = Game("betting-rock-paper-scissors", 16)
    guests = opponents_of(game)
    assert len({*guests} - {"A", "B"}) == 12
    said = game(f"{guests[0]}: paper; {guests[0]}: rock; close; A: throw")
    assert not re.search("rock|✊", public(said).replace("Rock", "").partition("throw or bet")[2])
    assert f"A throws paper against {guests[0]}'s rock, and wins" in game("A: paper; B: 1 on lose")
    assert re.search(f"against {guests[1]}'s (rock|paper|scissors)", game("close; close"))


# Black and White II


def test_black_and_white_2_plays_its_example():
    game = Game("black-and-white-2")
    said = game("A: 9; B: 10; B: 10; A: 15; A: 11; B: 11")
    assert re.findall(r"(\w) plays (\w+). Lamps lit: (\d)", said) == [
        *[("A", "black", "5"), ("B", "white", "5"), ("B", "white", "4")],
        *[("A", "white", "4"), ("A", "white", "4"), ("B", "white", "4")],
    ]
    assert re.findall(r"(\w) wins the round|(draw)", said) == [("B", ""), ("A", ""), ("", "draw")]
    assert "Points left: 64" in said and not re.search(r"left: 6[48]|white \d", public(said))
    assert "from 0 to 64" in game("A: 65")
    game("A: 1; close; " * 4)
    assert game.ranking == "A > B" and "black 9, ★ white 15, white 11" in game.said


def test_black_and_white_2_works_out_what_the_opponent_may_have_left():
    rules = rules_of("black_and_white_2", figure=lambda _: {"A": 1, "B": 1})
    rules["left"].update(A=64, B=68), rules["spent"].update(A=[9, 15, 11], B=[10, 10, 11])
    assert rules["clues"]("A", 99, 9)["theirs"] == (60, 68)


def test_black_and_white_2_is_extended_and_then_goes_to_priority():
    game = Game("black-and-white-2")
    assert "33 points" in game("A: 5; B: 5;" * 8 + "A: 1; B: 1") and "from 0 to 33" in game("A: 34")
    game("A: 33; B: 0; A: 0; B: 1; B: 0; A: 0")
    game("B: 2; A: 1; B: 2; A: 1")
    assert (len(game.refused), game.ranking) == (1, "B > A")
    game = Game("black-and-white-2")
    game("close;" * 30)
    assert (game.refused, game.ranking) == ([], "A > B") and "priority decides" in game.said


# Five-Card Trick


def test_five_card_trick_plays_its_example():
    game = Game("five-card-trick", 2, "rounds=3")
    assert "2 Pot" in game("A: Score, Grow; B: score and block claim")
    assert "3 Pot" in (said := game("A: Claim, Block Score; B: Grow Steal")) and "Claim (no effect)" in said
    said = game("A: Steal, Grow; B: Claim, Score")
    assert said.count("has five lights") == 2 and "5 A, yellow circle 1 Pot, 1 B" in said
    assert (game.refused, game.ranking) == ([], "A > B")


def test_five_card_trick_has_the_known_numbers_of_choices():
    def refuse(why):
        raise ValueError(why)

    rules = rules_of("five_card_trick", refuse=refuse)

    def choices(*before):
        rules["past"]["A"], allowed = before, []
        for pair in combinations(rules["hand"](before), 2):
            with suppress(ValueError):
                rules["check"]("A", pair)
                allowed.append(frozenset(rules["kinds"](pair)))
        return allowed

    assert (len(choices([], [])), len({*choices([], [])})) == (26, 10)
    assert len({*choices([], ["Score", "Block Grow"])}) == 9
    assert len({*choices(["Grow", "Block Claim"], ["Score", "Block Grow"])}) == 6


def test_five_card_trick_refuses_runs_and_replays_silence():
    game = Game("five-card-trick", 2, "rounds=4")
    assert "only one Block" in game("A: Block Score, Block Grow")
    assert "that pair last round" in game("A: Score, Block Grow; close; A: Block Claim, Score")
    assert "will not do as the card" in game("A: Score Grow; close; A: Score Claim")
    assert "Round 3 of 4" in game("close; close") and game.ranking == ""
    game("close")
    assert (len(game.refused), game.ranking) == (3, "A > B")


def test_five_card_trick_adds_rounds_to_a_tie_once():
    game = Game("five-card-trick", 2, "rounds=1", "extra_rounds=1")
    assert "Round 2 of 2" in game("A: Score Grow; B: Score Grow")
    assert "priority decides" in game("A: Claim Steal; B: Claim Steal") and game.ranking == "A > B"


# Indian Poker


def poker(cards, *options):
    """A match whose deck begins with these cards, A's first."""
    return Game(rigged("indian_poker", "shuffled(DECK)", f"DECK[{len(cards)} :] + {cards[::-1]}"), 2, *options)


def test_indian_poker_plays_its_example():
    game = poker([6, 6, 10, 3])
    assert "To A: Hand 1: B holds 6" in game.said and "6" not in public(game.said).partition("shuffled")[2]
    said = game("A: bet 2; B: call")
    assert "The pot of 6 stays" in said and latest(said, "Chips") == (17, 17)
    said = game("A: 1; B: raise 4; A: fold")
    assert "A folded a 10, and pays 10 more" in said and "Hand 3, turn 1" in said
    assert "from 1 to 5" in game("B: bet 6") and latest(said, "Chips") == (6 - 1, 34 - 1)


@pytest.mark.slow
def test_indian_poker_would_fail_the_check_if_it_announced_a_card():
    (problem, *_) = check(rigged("indian_poker", "tell(player, ", "announce("), matches=1).problems
    assert "This announcement depends on the dice" in problem.message


def test_indian_poker_goes_on_after_a_tie_all_in_with_no_betting():
    game = poker([4, 4, 2, 9])
    assert "from 1 to 18" in game("A: bet 1; B: raise 19")
    assert "B takes 40" in game("B: raise 18; A: call") and game.ranking == "B > A"


def test_indian_poker_takes_a_time_out_as_a_fold_and_no_more_than_there_is():
    game = poker([10, 1], "chips=5")
    assert "pays 4 more" in game("close") and game.ranking == "B > A"


def test_indian_poker_deals_the_whole_deck_in_ten_hands_and_ends_at_its_limit():
    game = Game("indian-poker", 2, "max_hands=11", "fold_penalty=0")
    held = re.findall(r"held (\d+)", game("close;" * 11))
    assert sorted(map(int, held[:20])) == sorted([*range(1, 11)] * 2) and game.said.count("is shuffled") == 2
    assert (latest(game.said, "Chips"), game.ranking) == ((19, 21), "B > A")


# Memory Maze


def maze(*options):
    walls = '{("B2", "C2"), ("C2", "B2"), ("A3", "A4"), ("A4", "A3")}'
    return Game(rigged("memory_maze", "= make_maze()", f"= {walls}"), 2, *options)


def test_memory_maze_plays_its_example():
    game, places = maze(), []
    for steps in ("URR", "u r u", "LUURRR"):
        shown, after = game(f"A: {steps}"), game("close")
        places.append(
            (re.search(r"(\w\d) circle A", shown)[1], "a wall" in shown, re.search(r"(\w\d) circle A", after)[1])
        )
        assert "wall" not in after
        game("close")
    assert places == [("B2", True, "A1"), ("B3", False, "B3"), ("A3", True, "A1")]
    assert (game.refused, latest(game.said, "Doubles")) == ([], (1, 2))


def test_memory_maze_takes_other_numbers_of_steps_only_to_the_goal():
    game = maze("double_chances=1")
    assert "Step 2 (L) would leave the board at A2" in game("A: ULU")
    assert "Another step is needed: give 3 in all" in game("A: UU") and "give 6 in all" in game("A: RRRR")
    assert "`UUU` is more than the move takes" in game("A: RRRRRR; close; close; A: UUUUUU")
    assert "unless they end on your goal" in game("A: UUD; close; close; A: UUU; close; close; A: DD")
    game("A: UU; close")
    assert (len(game.refused), game.ranking) == (5, "A > B") and "first to their goal" in game.said


def test_memory_maze_ends_on_the_true_distance_and_a_time_out_goes_back():
    game = maze("max_turns=2")
    assert "A 12, B 10" in game("A: RRR; close; B: UUU; close; close; B: DUD; close") and game.ranking == "B > A"


def test_memory_maze_has_32_walls_and_equal_routes():
    rules, lengths = rules_of("memory_maze", **geometry(), **dice()), []
    for walls in (rules["make_maze"]() for _ in range(20)):
        one, other = rules["distances"]("G7", walls), rules["distances"]("A7", walls)
        assert (len(walls), len(one), one["A1"]) == (2 * 32, 49, other["G1"])
        lengths.append(one["A1"])
    assert median(lengths) == min(lengths) == 16


# Mystery Sign


def test_mystery_sign_has_the_known_values():
    rules = rules_of("mystery_sign")
    apply, signs = rules["apply"], rules["SIGNS"]
    assert [len(rules["signs"](number)) for number in (2, 3, 8, 9)] == [8, 64, 64, 128]
    assert sum(apply(sign, 47, 18) for sign in signs) == 207_290_420
    assert len(fitting := [sign for sign in signs if apply(sign, 3, 4) == 10]) == 10
    assert [sign for sign in fitting if apply(sign, 120, 35) == 95] == [("reverse", "2x + y", "")]


def mystery(*options):
    """A match whose problem is always 47 ? 18, and whose first sign is to reverse both and take 2x + y."""
    source = rigged("mystery_sign", "shuffled(range(11, 100))", "[47, 18]")
    return Game(
        source.replace("sign = pick(", 'sign = ("reverse", "2x + y", "") if number == 1 else pick('), 2, *options
    )


def test_mystery_sign_plays_its_example():
    game = mystery("rounds=1")
    assert "3 ? 4 = 10" in game("A: 3; B: 4")
    assert "B answers 228: wrong" in game("B: buzz; B: 228; A: pass")
    assert "120 ? 35 = 95" in game("B: 120; A: 35") and "reverse" not in game.said.partition("the problem is")[2]
    said = game("B: buzz; close; A: 229")
    assert "The solution is 229. The sign: reverse, then 2x + y." in said
    assert (game.refused, latest(said, "Points"), game.ranking) == ([], (1, -2), "A > B")


def test_mystery_sign_keeps_the_problem_out_of_the_hints_and_adds_a_round_to_a_tie():
    game = mystery("rounds=1", "max_hints=1", "extra_rounds=1")
    assert "the problem's own pair" in game("A: 18; B: 47") and "from 1 to 999" in game("B: 0")
    assert "The dice name" in (said := game("close; close")) and "Round 2: the problem is" in said
    game("B: 1; A: 1; close")
    assert (len(game.refused), game.ranking) == (2, "A > B") and "priority decides" in game.said


# Same Picture Hunt


def hunt(*options):
    """A match whose tiles hide the pictures in their listed order, and whose piles give that order too."""
    source = rigged("same_picture_hunt", "shuffled(PICTURES)", "PICTURES")
    return Game(source.replace("shuffled(PICTURES * 3)", "PICTURES[::-1]"), 2, *options)


def test_same_picture_hunt_plays_its_example_and_leaves_no_record_of_a_tile():
    game = hunt()
    assert "steps to 14" in game("A: A; close; A: b; close") and "P 🎩" in game("A: P")
    said = game("close")
    assert "A misses, and slides to 13. Place 20 gets 🌵" in said
    assert "8 to find. 🐸, 🐙, 🐟, 🦋, 🍎, 🍇, 🌵, ★ 🍌" in said and "🎩" not in said
    assert "Nothing is asked of you" in game("A: C")


def test_same_picture_hunt_is_won_by_nine_hits_and_lost_by_twelve_misses():
    game = hunt()
    game("".join(f"A: {tile}; close;" for tile in "ABCDEFGHI"))
    assert (game.refused, game.ranking) == ([], "A > B")
    game = hunt()
    assert game("close;" * 22) and game.ranking == ""
    assert "fallen off the belt" in game("close") and game.ranking == "B > A"


def test_same_picture_hunt_puts_a_new_picture_before_the_finish_after_a_miss_on_20():
    game = hunt("start=20", "max_turns=1")
    assert "2 to find. 🦊, ★ 🐼" in game("close")
    assert "priority" in game("close") and game.ranking == "A > B"


def test_same_picture_hunt_has_the_known_odds_between_perfect_memories():
    rules, wins, named = rules_of("same_picture_hunt", **dice()), 0, 0
    ahead, pictures = rules["ahead"], rules["PICTURES"]
    for _ in range(8000):
        rules["piles"].clear()
        ahead.update({player: [rules["draw"](player) for _ in range(9)] for player in "AB"})
        unseen, player = rules["shuffled"](pictures), "A"
        while all(0 < rules["place"](each) < 21 for each in "AB"):
            hit, named = ahead[player][0] not in unseen or unseen.pop() == ahead[player][0], named + 1
            rules["advance"](player, hit)
            player = player if hit else "AB".replace(player, "")
        wins += rules["place"]("A") > rules["place"]("B")
    assert (wins / 8000, named / 8000) == (approx(0.49, abs=0.02), approx(31.6, abs=0.4))


# Computers


def test_the_janggi_computer_takes_a_king_and_saves_its_own():
    rules = rules_of("twelve_janggi", **geometry(), **dice())
    checked = rules["made"]((rules["START"], [], 0), "move", "B2", "B3")
    careless = rules["made"](checked, "move", "A4", "A3")
    for level in ("easy", "normal", "hard"):
        reply, kill = (rules["computer"](Me(level=level, knows=at), rules["legal"](at)) for at in (checked, careless))
        assert reply[1] == "B4" or reply[2] == "B3"
        assert kill == ("move", "B3", "B4")


def test_the_gyul_hap_computer_leaves_the_last_hap_and_then_calls_gyul():
    rules = rules_of("gyul_hap", after=lambda _, move: move, **dice())
    asked = (Me(level="hard", seconds=10, knows={"tiles": TILES, "found": HAPS[:found]}) for found in (1, 2, 3))
    one, other, last = (rules["computer"](me, [("hap", None)]) for me in asked)
    assert one in (("hap", [2, 6, 7]), ("hap", [5, 8, 9])) and (other, last) == (("pass",), ("gyul",))
