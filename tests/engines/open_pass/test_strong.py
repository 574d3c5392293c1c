from math import log as ln

import pytest

from engines.core import Dice
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.questions import Question
from engines.core.running.selfplay import new_record, play_out
from engines.open_pass.cards import COLOURS, OPERATORS, SHIPPED, TIMES, Card, CardSet, CardTable
from engines.open_pass.expression import work_out
from engines.open_pass.game import GAME
from engines.open_pass.model import Rules, Run, RunView
from engines.open_pass.outlook import Outlook, Scale, worth_of_reshuffling
from engines.open_pass.strong import play
from tests.support.effort import effort

STRONG, STAMP = Computer(), Stamp(at=1, handled=1)
NINE, BY = Card("blue", "9"), Card("red", TIMES)
BASE = "black 0 1 2 3 4 5 6 7 8 9 + + − − − × × ÷ ÷ ÷"


class Match:
    """Seat 0 is the computer's."""

    def __init__(self, garnets=10, table=None, seed="strong", **options):
        self.record = new_record(GAME, seed, 2, Rules(**options))
        self.apply(log.Adjust(seat=0, figure="garnets", amount=garnets - 10, reason="a test"))
        self.apply(log.Shown(phase=self.record.referee.clocks.open[0].id))
        if table:
            self.apply(log.Supply(number=1, content=GAME.contents.dump(table)))

    def apply(self, input):
        self.record.apply(input, STAMP)

    def send(self, seat, text):
        self.apply(self.record.referee.read(text, seat, by_host=True))

    def moves(self, computer=STRONG):
        """All that it does until it has nothing more to do in the shop."""
        sent, record = [], self.record
        while decision := Question.put(record.referee, 0, computer, record.garnets()[0], record.lines).answer():
            self.send(0, decision.text)
            sent.append(decision.text)
            assert len(sent) < 10
        return sent

    @property
    def holdings(self):
        return self.record.referee.view(0).holdings


def row(pattern):
    return tuple(NINE if letter == "9" else BY for letter in pattern)


def seen(run):
    backs = tuple(card.back for card in run.deck)
    return RunView(backs=backs, opened=tuple(run.opened), slots=run.slots, reshuffles_left=0)


def value(cards):
    return work_out([card.face for card in cards]).value


def every_value(deck):
    rows = {()}
    for card in deck:
        rows |= {(card, *slots) for slots in rows if len(slots) < 10}
    return {value(slots) for slots in rows if len(slots) == 10}


@pytest.mark.parametrize("seed", range(effort(1, 5)))
def test_where_the_backs_give_every_card_away_it_makes_the_highest_value_there_is(seed):
    dice = Dice("known", seed)
    deck = tuple(dice.shuffled([NINE] * 6 + [Card("green", "4")] * 6 + [BY] * 8))
    run = Run(deck=deck)
    while not run.done:
        run.opened.append(play(seen(run), deck, 0, dice) == "open")
    assert run.opened.count(False) <= 10 and value(run.slots) == max(every_value(deck))


def test_a_perfect_row_is_worth_the_logarithm_of_five_nines():
    deck = row("9x" * 10)
    assert Outlook(deck, Scale(deck)).of([card.back for card in deck]) == pytest.approx(ln(9**5))


def test_it_reshuffles_a_poor_row_and_keeps_a_good_one():
    def first_move(deck):
        return play(seen(Run(deck=deck)), deck, 1, Dice("rows"))

    assert first_move(row("9" * 10 + "x" * 10)) == "reshuffle"
    assert first_move(row("9x" * 10)) != "reshuffle"
    assert first_move(SHIPPED.base.cards) == "open"


def test_each_reshuffle_in_hand_raises_the_bar():
    assert [worth_of_reshuffling([0, 8], left) for left in (1, 2, 3)] == [4, 6, 7]


def test_it_buys_so_that_the_backs_tell_numbers_from_operators():
    match = Match()
    assert "buy blue" in " ".join(match.moves())
    deck = match.holdings.deck
    assert {card.colour for card in deck if card.is_number} == {"blue"}
    assert all(card.face in "×+" and card.colour != "blue" for card in deck if not card.is_number)


def test_easy_buys_one_set():
    assert [move.split()[0] for move in Match().moves(Computer(level="easy"))] == ["buy", "deck"]


def test_with_no_garnets_it_marks_its_operators_if_it_may():
    assert Match(garnets=0).moves() == [f"deck {BASE}"]
    match = Match(garnets=0, marked_backs=True)
    match.moves()
    marked = {card.face for card in match.holdings.deck if card.marked}
    assert TIMES in marked and marked <= set(OPERATORS)


@pytest.mark.parametrize(
    ("terms", "answer"),
    [
        ("black 0 for nothing", "accept"),
        ("1 garnet for black 0", "accept"),
        ("black 0 for blue 10", "decline"),
        ("black 0 for black x", "decline"),
        ("nothing for black 0", "decline"),
        ("black 0 for 1 garnet", "decline"),
        ("black x x for 11 garnets", "decline"),
        ("9 garnets for red 9 9 9 9 9", "decline"),
    ],
)
def test_it_accepts_only_a_trade_that_it_can_meet_and_gains_by(terms, answer):
    match = Match()
    match.moves()
    match.send(1, "buy black")
    match.send(1, f"offer seat 1 {terms}")
    first, *rest = match.moves()
    assert first == f"{answer} seat 2 1" and bool(rest) == (answer == "accept")


def test_it_builds_its_deck_again_with_a_better_card_from_a_trade():
    match = Match(garnets=0)
    match.moves()
    match.send(1, "offer seat 1 black x for black /")
    assert match.moves() == ["accept seat 2 1", "deck black 0 1 2 3 4 5 6 7 8 9 + + − − − × × × ÷ ÷"]


def test_it_will_not_be_left_without_a_deck():
    match = Match(garnets=0)
    match.send(1, "offer seat 1 10 garnets for black 0")
    assert match.moves()[0] == "decline seat 2 1"


@pytest.mark.parametrize("deck", [None, BASE])
def test_it_plays_a_deck_that_it_did_not_choose(deck):
    match = Match()
    if deck:
        match.send(0, f"deck {deck}")
        assert match.moves() == []
    match.apply(log.Close(phase=match.record.referee.clocks.open[0].id))
    play_out(match.record, computers={0: STRONG})
    assert sum(isinstance(line.input, log.Play) and line.input.seat == 0 for line in match.record.lines) >= 10


def odd_table(dice):
    def cards(name, price, size):
        numbers = dice.choice([0, size // 2, size])
        faces = dice.choice([(0,), (0, 1), (2, 50, 99)])
        signs = [dice.choice(dice.choice([OPERATORS, "+−"])) for _ in range(size - numbers)]
        drawn = [dice.choice(faces) for _ in range(numbers)]
        return CardSet.of(name, price, dice.choice(COLOURS), drawn, map(signs.count, OPERATORS))

    names = dice.sample(["red", "red set", "the red", "2 red", "r-e-d", "빨강"], dice.between(1, 5))
    on_sale = tuple(cards(name, dice.between(1, 6), dice.between(1, 30)) for name in names)
    return CardTable(base=cards("base", 0, dice.between(20, 30)), on_sale=on_sale)


@pytest.mark.parametrize("seed", range(effort(3, 12)))
def test_it_plays_any_table_without_a_refusal_or_a_missed_move(seed):
    match = Match(table=odd_table(Dice("tables", seed)), marked_backs=seed % 2, reshuffles=seed % 3)
    record = play_out(match.record, computers={0: STRONG})
    events = [logged.event for line in record.lines for logged in line.events]
    assert record.referee.outcome and not any(event.get("missed") or event.get("by") == "dice" for event in events)


def test_a_set_is_bought_by_its_own_name_though_another_can_be_spelled_so():
    red, other = SHIPPED.on_sale[1], SHIPPED.on_sale[2].but(name="red set")
    match = Match(table=SHIPPED.but(on_sale=(red, other)))
    match.send(0, "buy red set")
    assert NINE in match.holdings.hand
