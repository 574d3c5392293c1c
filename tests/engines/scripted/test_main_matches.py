"""The examples, known values and rulings of the scripted Main Matches."""

import re

import pytest

from engines.core.players import Computer
from engines.core.running import log, selfplay
from engines.core.running.questions import Question
from engines.core.running.selfplay import new_record, play_out
from tests.support.scripts import Game, rules_of


def cast(name, players, dealt, *options):
    """A match in which the players are named A, B and so on in the order that `dealt` finds them in its opening."""
    order = dealt(Game(name, players, *options).said)
    letters = sorted(order)
    return Game(name, "".join(letters[order.index(letter)] for letter in letters), *options)


def letters(pattern, said):
    return re.findall(r"\b[A-P]\b", " ".join(re.findall(pattern, said)))


def each(names, move):
    return "".join(f"{name}: {move};" for name in names)


def in_turn(moves):
    return "".join(f"{name}: {move};" for name, move in zip("ABCDEFGH", moves, strict=False))


def public(said):
    return "\n".join(re.findall(r"To everyone: .*(?:\n    .*)*", said))


def places(game):
    return " ".join("".join(sorted(tied)) for tied in game.terminal.summary["ranking"])


def prizes(game):
    paid = "".join(re.findall(r"Prizes, in garnets: .*", game.said))
    return {name: int(amount) for name, amount in re.findall(r"(\w) \+(\d+)", paid)}


def computer(game, name):
    """What a computer would send from that seat."""
    referee, seat = game.terminal._record.referee, game.terminal.names.index(name)
    return Question.put(referee, seat, Computer(), 10, ()).answer()


# Abundance and Famine


def test_abundance_and_famine_plays_its_example():
    game = Game("abundance-and-famine", 11, "rounds=1")
    said = game("A: abundance 2 famine 0; B: 1 1; C: 0 1; D: 0 2; close")
    assert "Abundance has a crowd of 3, and a ticket earns 2" in said
    assert "Famine has a crowd of 4, and a ticket earns 0" in said
    assert "To A: Your bread: 4. Your tickets: 3." in said and "To D: Your bread: 0. Your tickets: 3." in said
    assert (places(game), prizes(game)) == ("A B CDEFGHIJK", {"A": 1})


def test_abundance_and_famine_bakes_for_the_table():
    baked = [re.findall(r"(\d) to share", Game("abundance-and-famine", size).said)[:2] for size in range(5, 17)]
    assert ["".join(land) for land in zip(*baked, strict=True)] == ["233455677899", "112223334445"]


def test_a_bought_ticket_is_secret_and_good_at_once_and_a_resigner_sends_none():
    game = Game("abundance-and-famine", 11, "rounds=1", "tickets=1")
    assert "That takes 2 tickets, and you have 1" in game("A: 1 1")
    assert not public(game("A: buy 1; A: 1 1")) and "garnets change by -1" in game.said
    assert "Abundance has a crowd of 1" in game("B: 1 0; B: resign; close")
    assert (places(game), prizes(game)) == ("A CDEFGHIJK B", {"A": 3})


def test_nobody_earns_bread_money_if_all_tie():
    game = Game("abundance-and-famine", 5, "rounds=5", "tickets=9")
    game("C: resign; D: resign; E: resign;" + "A: 1 0; B: 1 0;" * 5)
    assert "To A: Your bread: 5" in game.said and (places(game), prizes(game)) == ("AB E D C", {})


# Catch the Thief


def villages():
    """A to E are the big village, F to H the small one, and A is the thief."""

    def dealt(said):
        thief = letters(r"To (\w): You are the thief", said)
        everybody = letters(r"The big village: .*The small village: .*?\.", said)[:8]
        assert thief[0] in everybody[:5]
        return thief + [name for name in everybody if name not in thief]

    return cast("catch-the-thief", 8, dealt)


def test_catch_the_thief_plays_its_example():
    game = villages()
    said = game("C: B; G: F; close")
    assert "The big village exiles B. C names B." in said and "To A: You have 3 gold." in said
    assert "gold" not in public(said)
    assert "The gold: 10 10 10 10 9 9 9 3" in game("C: A; H: G; close")
    # The thief goes back and forth with G, and so robs nobody else.
    game("A: A; G: G; close;" * 8)
    assert (game.refused, places(game), prizes(game)) == ([], "FG CDE ABH", dict.fromkeys("CDEFG", 2))


def test_the_richest_thief_wins_too_and_a_resigner_is_still_exiled_and_robbed():
    game = villages()
    assert "Nobody voted" not in game("C: A; C: resign; D: B; F: F; close").partition("The small village")[0]
    assert "The gold: 10 10 10 10 8 8 8 6" in game("B: B; F: F; close")
    game("B: B; F: F; close;" * 6 + "D: C; F: F; close; B: B; G: C; close")
    assert game.refused == [] and "A was the thief" in game.said
    assert (places(game), prizes(game)) == ("AGH B F DE C", dict.fromkeys("ABGH", 2))


@pytest.mark.parametrize(("size", "big", "gold"), [(8, 5, 10), (9, 6, 12), (10, 6, 15), (11, 7, 17), (12, 7, 20)])
def test_catch_the_thief_deals_for_the_table(size, big, gold):
    said = Game("catch-the-thief", size).said
    assert len(letters(r"To everyone: The big village: (.*?)\.", said)) == big
    assert said.count(f"You are a villager, with {gold} gold") == size - 1


def test_a_computer_exiles_the_only_one_whose_thefts_explain_the_gold():
    game = villages()
    game("B: B; F: F; close; C: C; G: G; close; D: D; H: H; close; E: E; B: B; close")
    assert "F names A" in game(f"F: {computer(game, 'F').text}; close")


# Dilemma of Kong


def teams(size, *options):
    return cast("dilemma-of-kong", size, lambda said: letters(r"beans each: (.*)", said), *options)


def test_dilemma_of_kong_plays_its_example():
    game = teams(6)
    said = game("B: 4; D: 3; close; B: 2; D: 2; close; B: 1; D: 5; E: 1; close; B: 1; C: 4; E: 4; close")
    said += game("C: 5; E: 1; F: 2; close")
    assert re.findall(r"losing jar held (\d)|round is drawn", said) == ["3", "", "1", "4", "3"]
    assert (game.refused, places(game), prizes(game)) == ([], "A B C F E D", {"A": 10, "B": 2, "C": 1})


@pytest.mark.parametrize(("size", "beans"), [(4, 10), (5, 15), (7, 13), (9, 12)])
def test_the_smaller_team_has_more_beans_each(size, beans):
    assert re.findall(r"with (\d+) beans each", Game("dilemma-of-kong", size).said) == ["10", str(beans)]


def test_level_teams_go_by_the_latest_win_and_five_draws_are_a_tie():
    game = teams(5)
    game("A: 1; close; D: 1; close; close; close; close")
    assert (places(game), prizes(game)) == ("E D BC A", {"D": 10, "E": 10})
    game = teams(5)
    game("A: 1; D: 1; close;" * 5)
    assert (places(game), prizes(game)) == ("ABCDE", {})


def test_a_resigners_beans_stay_out_of_the_jar_and_three_wins_end_it():
    game = teams(4)
    game("A: 9; A: resign; B: resign;" + "C: 1; D: 0;" * 3)
    assert (game.refused, places(game), prizes(game)) == ([], "D C B A", {"C": 7, "D": 10})


# Election Game


def test_election_game_plays_its_example():
    game = Game("election-game", 8)
    game(each("ABC", "stand") + "close")
    assert not public(game(in_turn("AAAABBCC"))), "a poll stays open when all are in"
    assert "First poll: A 4, B 2, C 2." in game("close")
    assert not public(game("B: give D 6; B: give E 5 of B")) and "To B, E: B gives E 5 of B's chips." in game.said
    assert "Second poll: B 4, A 2, C 2." in game(in_turn("ABCABBBC") + "close")
    assert "refused" in game("A: withdraw candidacy")
    game(in_turn("ABCBBAAC"))
    assert (places(game), prizes(game)) == ("B ADEFGH C", {"B": 9, "D": 6, "E": 5})


def test_a_withdrawal_voids_ballots_and_a_lone_candidate_is_elected_at_once():
    game = Game("election-game", 6)
    game(each("ABC", "stand") + "close; D: C; A: give D 3; D: give E 1 of A")
    assert "To D: Your answer for First poll no longer fits" in game("C: withdraw candidacy")
    game("E: resign")
    assert "refused" in game("A: give E 1")
    game("B: resign")
    assert (places(game), prizes(game)) == ("A CDF B E", {"A": 17, "D": 2})
    game = Game("election-game", 6)
    game("F: stand; close")
    assert (places(game), prizes(game)) == ("F ABCDE", {"F": 20})


def test_the_dice_draft_two_and_priority_settles_a_dead_heat():
    game = Game("election-game", 6)
    first, second = letters(r"the dice draft: (.*)", game("A: resign; close"))
    game("close; close; close")
    assert "A" < first < second and places(game).startswith(first) and places(game).endswith(f"{second} A")


def test_a_computer_votes_for_whoever_paid_it():
    for payer in "AB":
        game = Game("election-game", 6)
        game(f"A: stand; B: stand; close; {payer}: give C 2; close; close")
        game(f"C: {computer(game, 'C').text}; close")
        assert places(game).startswith(payer)


# Expression Auction


def auction(game, bids, lots=24):
    """Plays live lots from the first, with the bids for each by its number."""
    return game("".join(f"{bids.get(lot, '')}; close;" for lot in range(1, lots + 1)))


def test_expression_auction_plays_its_example():
    game = Game("expression-auction", 4)
    bids = {2: "D: 1", 3: "A: 1", 5: "B: 1", 6: "B: 2", 7: "B: 3", 11: "C: 1", 12: "D: 2", 15: "A: 2", 16: "C: 2"}
    said = auction(game, bids | {17: "A: 9; B: 7; C: 7"}, 17)
    assert re.search(r"A has (4\+ 2× 3|2× 3 4\+)\. Its value: 10\.", said)
    assert "B has 5 + 6. Its value: 11." in said and "C has 3+ 6. Its value: 9." in said
    assert (game.refused, places(game), prizes(game)) == ([], "A B C D", {"A": 10})


def test_fractions_are_exact_a_tie_cancels_a_lot_and_a_resigners_bid_is_void():
    game = Game("expression-auction", 4)
    said = auction(game, {1: "A: 5; B: 5; C: 1", 3: "A: 1; D: 9; D: resign", 17: "A: 2", 18: "A: 5; A: 3"})
    assert "The 1: A bids 5, B bids 5, C bids 1. The tie cancels it." in said and len(game.refused) == 1
    assert "A has 4+ 8÷ 3. Its value: 20/3." in said
    assert (places(game), prizes(game)) == ("A BC D", {"A": 6})


def test_daily_lots_are_settled_in_order_and_the_star_is_paid_for_by_its_winner():
    game = Game("expression-auction", 3, "pace=daily")
    assert "Each lot needs a different cube" in game("A: bid 1 1 2")
    said = game("A: 1 2 3; close; A: 4 5 6; close; A: 7 8 pass; B: pass 1 pass; close; close")
    assert "The ×: B bids 1. B takes it." in said, "a bid for an eighth tile is void"
    said = game("B: 3 pass pass; C: 11 pass pass; close")
    assert "To C: You cannot pay 11" in said and "To B: Your garnets change by -3" in said
    assert "B bids 11, C bids 10. B takes it." in game("C: 10 pass pass; B: 11 pass pass; close")
    assert len(game.refused) == 1


def test_a_computer_spends_its_best_cube_to_make_ten():
    game = Game("expression-auction", 3)
    auction(game, {3: "A: 1", 15: "A: 2"}, 16)
    assert computer(game, "A").text == "bid 10"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["expression-auction", "minus-auction", "garnet-thief"])
def test_computers_play_the_daily_forms(name):
    game = Game(name, 6).terminal.panel.game
    record = new_record(game, "daily", 6, game.options_type(pace="daily"))
    assert play_out(record, computers=dict.fromkeys(range(6), Computer())).referee.outcome.winners


# Garnet Thief


def test_garnet_thief_plays_its_example():
    game = Game("garnet-thief", 8)
    game("A: police;" + each("BCDE", "mafia") + each("FG", "beggar") + "H: police")
    said = game("A: mafia; close")
    assert re.findall(r"To \w: Your loot: (\d)", said) == [*"45555775"] and "Mafia, a lie, -1" in public(said)


@pytest.mark.parametrize(
    ("roles", "loot"),
    [
        ("mafia mafia cartel police police beggar", "665556"),
        ("mafia cartel police police beggar beggar", "556655"),
        ("mafia mafia cartel cartel beggar beggar", "555566"),
        ("cartel police police police police beggar", "855555"),
    ],
)
def test_the_pot_goes_to_the_larger_gang_or_the_police_and_the_rest_to_the_beggars(roles, loot):
    said = Game("garnet-thief", 6)(in_turn(roles.split()) + "close")
    assert re.findall(r"To \w: Your loot: (\d)", said) == [*loot]


def test_gifts_are_secret_one_each_and_a_resigner_is_in_no_group():
    game = Game("garnet-thief", 6, "rounds=2")
    assert "refused" in game("A: gift B")
    game("close; close")
    said = game(each("ABCDEF", "mafia") + "A: gift B; C: gift B; B: accept 1")
    assert not public(said) and "To A: Your loot: 3" in said and "To B: Your loot: 5" in said
    assert "already accepted a gift" in game("B: accept 2") and computer(game, "B").text == "decline 2"
    game("close; D: resign; E: resign; F: resign; close")
    assert (places(game), prizes(game)) == ("B C A F E D", {"B": 1})


def test_garnet_thief_is_shorter_at_a_daily_pace():
    for pace, rounds in (("live", 8), ("daily", 5)):
        game = Game("garnet-thief", 6, f"pace={pace}")
        game("close;" * 2 * rounds)
        assert (game.refused, places(game)) == ([], "ABCDEF")
        assert set(re.findall(r"Round (\d): claims and gifts", game.said)) == {"4", str(rounds)}


# Minus Auction


def test_minus_auction_plays_its_daily_example():
    game = Game("minus-auction", 3, "pace=daily")
    said = game("A: limits 7 never never never; B: 5 0 0 0; C: 6 never never never; close")
    assert re.findall(r"(\w) takes the −\d+\. Chips: (\d+)", said) == [("B", "7"), *[("B", "0")] * 3]
    assert re.findall(r"To \w: Your chips: (\d+)", said) == ["6", "14", "7"]


def test_only_the_nearest_cube_of_a_run_counts():
    rules = rules_of("minus_auction")
    assert 14 - rules["cost"]([35, 34, 33, 12, 10]) == -41 and 14 - rules["cost"]([35, 34, 33, 12, 11, 10]) == -29


def test_a_pass_costs_a_chip_or_else_a_garnet_and_a_missed_turn_spends_none():
    game = Game("minus-auction", 3, "chips=1")
    assert "You still have a chip" in game("A: garnet")
    assert "You have no chips" in game("A: pass; close; C: pass; A: pass")
    said = game("A: garnet; close")
    assert re.search(r"B takes the −\d+\. Chips: 3\. Garnets: 1\.", said) and "To B: Your garnets change by +1" in said
    game("B: take;" * 31)
    assert (places(game), prizes(game)) == ("AC B", {"A": 5, "C": 5}) and "The hidden cube was" in game.said
    assert "refused" in Game("minus-auction", 3, "chips=1", "garnet_passes=off")("close; close; close; A: garnet")


def test_no_pot_of_garnets_passes_the_limit_at_a_rich_table(monkeypatch):
    monkeypatch.setattr(selfplay, "PURSE", 200)
    game = Game("minus-auction", 3, "chips=1")
    game(each("ABC", "pass") + each("ABC" * 47 + "A", "garnet"))
    assert game.refused == [] and "more than 95 ahead" in game("B: garnet")
    assert "To B: Your garnets change by +142" in game("B: take")


def test_a_resigner_passes_until_they_must_take_and_their_garnets_are_lost():
    game = Game("minus-auction", 3, "chips=1")
    said = game("B: resign; A: pass; C: pass; A: garnet")
    assert re.search(r"B takes the −\d+\. Chips: 3\. Garnets: 1\.", said) and "To B: Your garnets" not in said
    assert said.count("B passes") == 2


# Zombie Game


def outbreak(*options):
    """A and B are the originals."""

    def dealt(said):
        return letters(r"To (\w): You are an original", said) + letters(r"To (\w): You are a human", said)

    return cast("zombie-game", 7, dealt, *options)


def touch(game, pairs):
    for one, other in pairs.split():
        number = re.search(r"Offer (\d+)", game(f"{one}: touch {other}"))[1]
        assert public(game(f"{other}: accept {number}")) == f"To everyone: {one} touches {other}."


def test_zombie_game_plays_its_example():
    game = outbreak("retouch=on")
    touch(game, "CD AE EF")
    assert not public(game("E: drink antidote"))
    touch(game, "EC")
    assert "Humans: 3. Zombies: 4." in game("close")
    # Two more rounds that leave the order as it is.
    for _ in range(2):
        touch(game, "CD CE")
        game("close")
    assert (game.refused, places(game), prizes(game)) == ([], "C ABFG DE", {"C": 6})


def test_a_pair_touches_once_and_level_humans_all_win():
    game = outbreak()
    touch(game, "CD EF")
    assert "refused" in game("close; D: touch C")
    touch(game, "CE DF")
    game("close")
    touch(game, "CF DE")
    game("F: resign; close")
    assert (places(game), prizes(game)) == ("CDE ABG F", dict.fromkeys("CDE", 3))


def test_an_antidote_cures_only_this_rounds_touch_and_its_reply_never_tells():
    game = outbreak()
    touch(game, "AC DE FG")
    replies = game("A: drink antidote; D: drink antidote; E: give C; E: buy antidote")
    assert replies.count("Done. Your antidotes: 0.") == 3 and "To E: Your garnets change by -5" in replies
    assert "Humans: 4" in game("close") and "To C: Done. Your antidotes: 1." in game("C: drink antidote")
    touch(game, "CD")
    game("close")
    assert (game.refused, places(game), prizes(game)) == ([], "AB CDEFG", {"A": 3, "B": 3})


@pytest.mark.parametrize(("seconds", "humans"), [(59, 1), (61, 0)])
def test_a_host_can_limit_how_long_a_cure_may_wait(seconds, humans):
    game = outbreak("cure_time=1min")
    touch(game, "AC")
    game.terminal._now += seconds * 1000
    assert f"Humans: {humans}." in game("C: drink antidote; close")


def test_a_pause_does_not_use_up_the_time_for_a_cure():
    game = outbreak("cure_time=1min")
    touch(game, "AC")
    list(game.terminal._apply(log.Pause()))
    game.terminal._now += 3_600_000
    list(game.terminal._apply(log.Resume()))
    assert "Humans: 1." in game("C: drink antidote; close")


def test_if_the_originals_resign_and_no_human_is_left_the_rest_share_first_place():
    game = outbreak()
    game("A: resign; B: resign; close")
    assert (places(game), prizes(game)) == ("CDEFG B A", {})


def test_a_large_table_has_three_originals():
    assert [Game("zombie-game", size).said.count("You are an original") for size in (12, 13)] == [2, 3]


def test_a_computer_offers_a_touch_after_a_while_and_accepts_one():
    game = outbreak()
    offer = computer(game, "C")
    assert offer.text.startswith("touch") and offer.at >= 30
    game("D: touch C")
    assert "D touches C" in game(f"C: {computer(game, 'C').text}")


# 1.2.3 Game


def test_one_two_three_plays_its_example():
    game, offers = Game("one-two-three", 5), dict.fromkeys("ABCDE", 0)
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
    game = Game("one-two-three", 4)
    assert "do not hold the cards" in game("A: trade B give 1 for 3 3 3 3; B: accept 1")
    assert "refused" in game("A: trade B give 1 1 1 for 3; B: accept 1")
    said = game("A: challenge C 1; B: accept 2")
    assert "To A: You hold 2 2 2 3 3 3 3." in said and "from A to C has lapsed" in said and "everyone" not in said
    assert "cannot be made" in game("A: trade B give for")


def test_a_computer_takes_a_duel_and_a_fair_trade_but_not_a_dumped_card():
    game = Game("one-two-three", 4)
    game("A: challenge B 1; A: trade C give 3 for 1; A: trade D give 1 for")
    assert [computer(game, name).text[:8] for name in "BCD"] == ["accept 1", "accept 1", "decline "]


def test_a_resigners_cards_leave_the_game():
    game = Game("one-two-three", 4)
    assert "from A to C has lapsed" in game("A: challenge C 3; C: resign; D: resign")
    for number, (card, reply) in enumerate(zip("333222111", "111222333", strict=True), start=1):
        game(f"A: challenge B {card}; B: accept {number} {reply}")
    assert (game.refused, places(game), prizes(game)) == ([], "AB D C", {})


# Fruit Stand


def test_fruit_stand_pays_10_000_each_when_all_ask_the_most_and_a_resigner_asks_that_too():
    game = Game("fruit-stand", 13, "rounds=1")
    game("A: 1000 1000; A: resign; close")
    assert re.findall(r", (\d), 5,000, 5,000", game.said) == [*"444455"] and game.said.count("10,000") == 13
    assert (places(game), prizes(game)) == ("BCDEFGHIJKLM A", {})


def test_three_who_undercut_share_the_income_of_five_rounded_down():
    game = Game("fruit-stand", 13, "rounds=1")
    sellers = re.findall(r"(\w) sells \w+ and watermelon", game.said)
    assert "🍉, 5, 4,000, 6,666" in game(each(sellers[:3], "5000 4000") + "close")


def test_fruit_stand_pays_the_cheapest_and_hides_what_a_secret_names():
    game = Game("fruit-stand", 6, "rounds=2")
    sells = {name: fruits for name, *fruits in re.findall(r"(\w) sells (\w+) and (\w+)", game.said)}
    (cheap, hidden), spare = sells["A"], ({"apple", "grape", "melon"} - set(sells["B"])).pop()
    said = game(f"A: 4,000 5k secret {hidden}; close")
    assert re.search(f"{cheap}, [^,]*, 4, 4,000, 16,000", said) and re.search(f"{hidden}, [^,]*, 4, secret", said)
    assert "refused" in game(f"A: 1000 1000 secret {cheap}")
    assert "B changes from" in game(f"B: change {sells['B'][0]} for {spare}")
    assert "refused" in game(f"C: 1000 1000; C: change {sells['C'][0]} for {spare}")
    game("close")
    assert len(game.refused) == 2 and game.ranking.startswith("A > ") and "Prizes" not in game.said
