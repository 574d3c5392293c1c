from collections import Counter

import pytest

from engines.core import Ambiguous, Illegal, Refusal, Unreadable, Watcher
from engines.core.conformance import CHECKS, Trial
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.selfplay import new_record
from engines.open_pass.cards import SHIPPED, Back, Card, format_cards
from engines.open_pass.game import GAME
from engines.open_pass.model import Rules
from engines.open_pass.notation import parse_cards
from engines.open_pass.sheet import format_table, parse_table

BASE = "black 0 1 2 3 4 5 6 7 8 9 + + − − − × × ÷ ÷ ÷"
STAMP = Stamp(at=1, handled=1)


class Match:
    def __init__(self, players=3, **options):
        self.record = new_record(GAME, "rules", players, Rules(**options))
        self.view = self.record.referee.view

    def send(self, seat, *moves):
        for move in moves:
            result = self.record.apply(self.record.referee.read(move, seat, by_host=True), STAMP)
        return [told.event for told in result.events if told.reaches(seat)]

    def refusal(self, seat, move, kind=Refusal):
        before = self.record.referee.save()
        with pytest.raises(kind) as refused:
            self.send(seat, move)
        assert self.record.referee.save() == before
        return str(refused.value)

    def close(self, seat=None):
        clocks = self.record.referee.clocks
        clock = clocks.open[-1] if seat is None else clocks.of(seat)
        self.record.apply(log.Close(phase=clock.id), STAMP)

    def resign(self, seat):
        self.record.apply(log.Resign(seat=seat), STAMP)

    def hand(self, seat):
        return self.view(seat).holdings.hand

    def garnets(self):
        return [amount for _, amount in sorted(self.record.garnets().items())]

    def finish_with(self, *rows):
        """Stacks each deck so that opening ten cards fills the slots with its row."""
        self.close()
        for seat, row in enumerate(rows):
            cards = [Card("black", face) for face in reversed(row.ljust(10, row[-1]))]
            self.record.referee.position.state.runs[seat].deck = tuple(cards * 2)
        self.close()
        return self.record.referee.outcome


def test_the_shipped_sets_are_the_rulebooks():
    assert [(each.name, each.price, format_cards(each.cards)) for each in SHIPPED.sets] == [
        ("base", 0, BASE),
        ("black", 1, "black 0 0 1 1 2 2 3 3 7 8 + + − − − × × ÷ ÷ ÷"),
        ("red", 2, "red 4 4 4 5 5 5 6 6 6 9 + + − − × × × ÷ ÷ ÷"),
        ("blue", 3, "blue 7 7 7 8 8 8 9 9 9 10 + + + − − × × × ÷ ÷"),
    ]


def test_sets_are_bought_whole_while_garnets_last():
    match = Match()
    match.send(0, "buy blue", "Buy the BLUE set", "buy a blue")
    assert len(match.hand(0)) == 80 and match.garnets() == [1, 10, 10]
    assert match.refusal(0, "buy red") == "That costs 2 garnets, and you have 1."
    assert "nothing more was bought" in match.refusal(0, "buy black #3")
    assert "one at a time" in match.refusal(1, "buy 2 red")
    assert "no set on sale called `base`" in match.refusal(1, "buy base")
    assert "could be `black` or `blue`" in match.refusal(1, "buy bl", Ambiguous)


@pytest.mark.parametrize(
    "text", ["red 5 6 x, blue 10", "RED5 red6 red* Blue 10", "blue ten and a red five, six, times", "10; red ５ ６ ✖️"]
)
def test_cards_are_read_as_people_type_them(text):
    assert format_cards(parse_cards(text, SHIPPED)) == "red 5 6 ×, blue 10"


@pytest.mark.parametrize(
    ("move", "kind", "reason"),
    [
        ("deck black 1 2 3", Illegal, "exactly 20 cards, and that is 3"),
        (f"deck {BASE.replace('8', '9')}", Illegal, "You lack black 9."),
        (f"deck {BASE}!", Illegal, "cannot be turned upside down"),
        ("deck red 10", Illegal, "No set has a red 10"),
        ("deck 5 red", Unreadable, "No card follows `red`"),
        ("deck purple 5", Unreadable, "`purple` is not a card"),
        ("offer seat 2 5 for 9", Ambiguous, "Which 9 do you mean: black 9 or red 9 or blue 9?"),
        ("offer seat 2 -2 garnets", Unreadable, "`-2` is not a number of garnets"),
        ("offer seat 2 1.5 garnets", Unreadable, "`1.5` is not a number of garnets"),
        ("offer seat 2 11 garnets", Illegal, "costs 11 garnets, and you have 10"),
        ("offer seat 2 blue 9 for black 1", Illegal, "You lack blue 9"),
        ("offer seat 2 black 9 for 5 garnets", Illegal, "would leave you 19 cards"),
        ("offer seat 1 1 garnet", Illegal, "only with another player"),
        ("offer seat 4 1 garnet", Illegal, "only with another player"),
        ("offer seat 2", Illegal, "would change nothing"),
        ("accept seat 2", Illegal, "no such offer"),
        ("open", Illegal, "once the shop has closed"),
    ],
)
def test_a_bad_move_names_its_fault(move, kind, reason):
    assert reason in Match().refusal(0, move, kind)


def test_a_trade_needs_both_sides_and_moves_everything():
    match = Match()
    match.send(1, "buy blue")
    match.send(0, "offer seat 2: 0 and 2 garnets for blue 9 10")
    assert format_cards(match.hand(0)) == BASE and match.garnets() == [10, 7, 10]
    assert match.view(2).holdings.received == () and "no longer open" in match.refusal(2, "accept seat 1 1")
    match.send(1, "accept seat 1")
    assert format_cards(match.hand(0)) == "black 1 2 3 4 5 6 7 8 9 + + − − − × × ÷ ÷ ÷, blue 9 10"
    assert Counter(match.hand(1))[Card("black", "0")] == 2 and len(match.hand(1)) == 39
    assert match.garnets() == [8, 9, 10] and "no longer open" in match.refusal(1, "accept seat 1 1")


def test_an_offer_tells_its_maker_nothing_of_the_other_hand():
    match = Match()
    match.send(0, "offer seat 2 1 garnet for blue 10", "offer seat 3 5 garnets for black 9")
    assert "You lack blue 10. The offer is still open." in match.refusal(1, "accept seat 1")
    assert "would leave you 19 cards" in match.refusal(2, "accept seat 1")


def test_the_same_garnets_offered_twice_are_paid_once():
    match = Match()
    match.send(0, "give seat 2 8 garnets", "give seat 3 8 garnets")
    match.send(1, "accept seat 1")
    assert match.send(2, "accept seat 1")[0].how == "lapsed" and match.garnets() == [2, 18, 10]


def test_changed_terms_cannot_be_accepted_unread():
    match = Match()
    match.send(0, "offer seat 2 0 for black 1", "offer seat 2 0 for black 9, 10 garnets")
    assert "Offer 1 is not open" in match.refusal(1, "accept seat 1 1")
    assert "accept Bob 2" in match.refusal(1, "accept seat 1", Ambiguous)
    assert match.send(1, "decline")[0].how == "declined" and match.view(0).holdings.sent == ()


def test_a_card_traded_out_of_a_deck_is_replaced_by_the_card_received():
    match = Match()
    match.send(0, "buy red", f"deck {BASE}", "offer seat 2 black 0 for blue 10")
    match.send(1, "buy blue", "accept seat 1")
    assert format_cards(match.view(0).holdings.deck) == "black 1 2 3 4 5 6 7 8 9 + + − − − × × ÷ ÷ ÷, blue 10"


def test_the_dice_choose_twenty_of_a_silent_players_cards():
    match = Match()
    match.send(0, "buy blue")
    hand = Counter(match.hand(0))
    match.close()
    deck = match.record.referee.position.state.runs[0].deck
    assert len(deck) == 20 and Counter(deck) <= hand and {card.colour for card in deck} == {"black", "blue"}


def test_marks_survive_three_reshuffles_and_there_is_no_fourth():
    match = Match(marked_backs=True)
    match.send(0, f"deck {BASE.replace('×', 'x!')}")
    match.close()
    rows = set()
    for _ in range(3):
        match.send(0, "reshuffle")
        rows.add(backs := match.view(0).run.backs)
        assert Counter(backs) == {Back("black", True): 2, Back("black", False): 18}
    assert len(rows) == 3 and "no reshuffle left" in match.refusal(0, "reshuffle")
    match.send(0, *["pass"] * backs.index(Back("black", True)))
    assert match.send(0, "open")[0].card == Card("black", "×", True)


def test_slots_fill_from_the_right_and_ten_passes_open_the_rest():
    match = Match()
    match.close()
    deck = match.record.referee.position.state.runs[0].deck
    match.send(0, "open", "pass", "o")
    assert match.view(0).run.slots == (deck[2], deck[0]) and "only before" in match.refusal(0, "reshuffle")
    passed, played = match.send(0, *["pass"] * 9)
    assert passed.card is None and played.forced == 8 and played.slots == (*deck[:11:-1], deck[2], deck[0])
    assert "slots are full" in match.refusal(0, "open")
    assert match.view(1).run.slots == () and match.view(Watcher.SPECTATOR).run is None


def test_a_missed_choice_opens_that_players_card_alone():
    match = Match(players=12)
    match.close()
    match.close(seat=10)
    assert [seat for seat in range(12) if match.view(seat).run.opened == (True,)] == [10]


@pytest.mark.parametrize(
    ("rows", "ranking", "garnets"),
    [
        (["1÷3", "−2", "2÷5"], ((2,), (0,), (1,)), [12, 10, 15]),
        (["1÷3", "2÷6", "0"], ((0, 1), (2,)), [15, 15, 10]),
        (["4", "2×2", "5"], ((2,), (0, 1)), [12, 12, 15]),
        (["0", "7÷0", "+"], ((0, 1, 2),), [10, 10, 10]),
    ],
)
def test_places_and_prizes(rows, ranking, garnets):
    match = Match()
    outcome = match.finish_with(*rows)
    assert (outcome.ranking, match.garnets()) == (ranking, garnets)
    assert outcome.winners == (ranking[0] if len(ranking) > 1 else ()) and outcome.losers == ranking[-1]
    assert sum(payout.amount for payout in outcome.payouts) == sum(garnets) - 30


def test_resigning_ends_offers_and_the_last_player_wins():
    match = Match()
    match.send(0, "give seat 2 1 garnet")
    match.resign(0)
    assert match.view(1).holdings.received == () and "resigned" in match.refusal(0, "open")
    match.resign(2)
    assert match.record.referee.outcome.ranking == ((1,), (2,), (0,)) and match.garnets() == [10, 15, 10]


class SmallTables(Trial):
    def records(self):
        yield new_record(self.game, self.seed, 3, self.options)


MARKED_BACKS = SmallTables(GAME, Rules(pace="daily", marked_backs=True, reshuffles=1))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_it_conforms_at_daily_pace_with_marked_backs(check):
    check(MARKED_BACKS)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("offer red 5", "Say who the offer is to"),
        ("offer seat 2 black 5!", "not in a trade"),
        ("buy", "Say which set to buy"),
        ("accept it all", "Say whose offer"),
    ],
)
def test_a_move_with_a_part_missing_says_which(move, reason):
    assert reason in Match().refusal(0, move)


def test_two_open_offers_are_not_guessed_between():
    match = Match()
    match.send(1, "offer seat 1 1 garnet")
    match.send(2, "offer seat 1 1 garnet")
    assert "2 offers are open" in match.refusal(0, "decline", Ambiguous)


def test_the_card_table_is_replaced_only_before_anybody_has_used_it():
    match, cheaper = Match(), parse_table(format_table(SHIPPED).replace("blue,3", "blue,1"))
    upload = log.Supply(number=1, content=GAME.contents.dump(cheaper), uploaded=True)
    match.record.apply(upload, STAMP)
    match.send(0, "buy blue")
    assert match.garnets()[0] == 9
    with pytest.raises(Illegal, match="only until somebody buys"):
        match.record.apply(upload, STAMP)
    match.close()
    with pytest.raises(Illegal, match="The shop has closed"):
        match.record.apply(upload, STAMP)
