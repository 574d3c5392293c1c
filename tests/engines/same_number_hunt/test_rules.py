from fractions import Fraction
from itertools import permutations

import pytest

from cogs.same_number_hunt.board import TilesPicture
from cogs.same_number_hunt.panel import PANEL
from engines.core import Illegal, Seat, Unreadable, Watcher
from engines.core.conformance import CHECKS
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.record import Record
from engines.same_number_hunt.game import GAME
from engines.same_number_hunt.model import DOUBLE_CHANCE, ITEMS, PEEK, PRIORITY, Answer, ItemsSetAside, Peek, Rules
from engines.same_number_hunt.notation import parse_move
from engines.same_number_hunt.tiles import targets, value
from tests.support.effort import Variant
from tests.support.panels import check_post, everything_shown


class Hunt:
    """A match from its first round on, in which seat 0 has priority and every prompt is delivered at once."""

    def __init__(self, items=((), ()), **options):
        seats = tuple(Seat(number=seat, items=held) for seat, held in enumerate(items))
        rules = Rules(**options).model_dump(mode="json")
        start = log.Start(game=GAME.info.id, rules_version=1, options=rules, seats=seats, priority=(0, 1))
        self.record, self.now = Record(GAME, "seed", start, log.Stamp(at=0, handled=0)), 0
        self.deliver()
        self.play(0, "ready")
        self.play(1, "ready")
        self.time_up()

    @property
    def state(self):
        return self.record.referee.position.state

    @property
    def deadline(self):
        return self.record.referee.clocks.open[0].deadline

    def deliver(self):
        for clock in self.record.referee.clocks.open:
            if clock.shown is None:
                self.record.apply(log.Shown(phase=clock.id), log.Stamp(at=self.now, handled=self.now))

    def play(self, seat, text, after=1):
        at = self.now + after
        self.record.apply(self.record.referee.read(text, seat), log.Stamp(at=at, handled=at))
        self.now = at
        self.deliver()

    def time_up(self):
        at, alarm = self.record.referee.alarms()[0]
        self.now = max(self.now, at)
        self.record.apply(alarm, log.Stamp(at=self.now, handled=self.now))
        self.deliver()

    def buzz(self, seat):
        self.play(seat, "buzz")
        self.time_up()

    def answer(self, seat, backs):
        letters = {back: letter for letter, back in self.state.backs.items()}
        self.play(seat, "".join(letters[back] for back in backs.split()))


def test_there_are_56_targets_and_55_with_the_root_tile():
    pairs = list(permutations(range(1, 13), 2))
    common = {a + b for a, b in pairs} | {a * b for a, b in pairs} | {a // b for a, b in pairs if a % b == 0}
    plain, root = common | {a - b for a, b in pairs if a > b}, common | {1 + 2, 1 + 3, 2 + 3}
    assert (len(plain), len(root), plain - root) == (56, 55, {1}) and 23 in plain and 29 not in plain
    assert (targets(root=False), targets(root=True)) == (tuple(sorted(plain)), tuple(sorted(root)))


@pytest.mark.parametrize(
    ("backs", "made"),
    [
        ("11 + 12", 23),
        ("7 ÷ 2", Fraction(7, 2)),
        ("3 − 5", -2),
        ("2 + 3 × 4", 14),
        ("1 − 12 ÷ 4", -2),
        ("7 ÷ 2 × 4", 14),
        ("1 − 5 + 9", 5),
        ("4 √ 9", 5),
        ("2 √ 8", None),
        ("+ 3 4", None),
        ("3 4 5", None),
    ],
)
def test_what_tiles_make(backs, made):
    assert value(backs.split()) == made


def test_no_target_repeats_until_all_have_been_used():
    hunt, seen = Hunt(), []
    for _ in range(112):
        seen.append(hunt.state.target)
        hunt.state.replacements = 0
        hunt.time_up()
    assert sorted(seen[:56]) == sorted(seen[56:]) == list(targets(root=False)) and seen[:56] != seen[56:]


def test_turns_alternate_with_no_limit_until_one_is_right():
    hunt = Hunt()
    hunt.state.target = 23
    hunt.buzz(1)
    assert (hunt.deadline.seats, hunt.deadline.seconds) == ((1,), 5)
    hunt.time_up()
    assert (hunt.deadline.seats, hunt.deadline.seconds) == ((0,), None), "a time-out shows nothing"
    hunt.answer(0, "+ 11 12")
    assert list(hunt.record.referee.view(Watcher.SPECTATOR).face_up.values()) == ["+", "11", "12"]
    hunt.time_up()
    assert (hunt.deadline.seats, hunt.deadline.seconds) == ((1,), None)
    hunt.answer(1, "12 + 11")
    hunt.time_up()
    assert (hunt.state.scores, hunt.deadline.phase) == ([0, 1], "Round 2")


def test_an_answer_is_in_time_by_its_stamp():
    hunt = Hunt()
    hunt.buzz(0)
    with pytest.raises(Late, match=r"0\.01 s after"):
        hunt.play(0, "ABC", after=5010)
    hunt.play(0, "ABC", after=4990)
    assert hunt.state.reveal.letters == "ABC"


def test_a_buzz_at_the_very_end_counts_even_if_the_phase_closes_before_its_window():
    hunt = Hunt()
    due = hunt.record.referee.clocks.open[0].due
    hunt.record.apply(hunt.record.referee.read("buzz", 1), log.Stamp(at=due, handled=due + 700))
    assert hunt.record.referee.alarms()[0][1].phase == hunt.record.referee.clocks.open[0].id
    hunt.time_up()
    assert (hunt.deadline.phase, hunt.deadline.seats) == ("Round 1, answer 1", (1,))


@pytest.mark.parametrize("order", list(permutations([("C", 100), ("P", 101), ("K", 102)])))
def test_taps_count_in_the_order_of_their_stamps(order):
    hunt = Hunt()
    hunt.buzz(0)
    start = hunt.now
    for letter, at in order:
        hunt.play(0, f"tap 1 {letter}", after=start + at - hunt.now)
    assert hunt.state.reveal.letters == "CPK"


def test_clear_wipes_only_the_taps_that_were_sent_before_it():
    hunt = Hunt()
    hunt.buzz(0)
    start = hunt.now
    for tap, at in [("A", 100), ("C", 400), ("clear", 300), ("B", 200)]:
        hunt.play(0, f"tap 1 {tap}", after=start + at - hunt.now)
    assert hunt.state.attempt.letters == "C"


@pytest.mark.parametrize(("backs", "points"), [("4 √ 9", 2), ("2 + 3", 1)])
def test_the_root_tile_scores_2(backs, points):
    hunt = Hunt(variant="season4")
    assert "−" not in hunt.state.backs.values()
    hunt.state.target = 5
    hunt.buzz(0)
    hunt.answer(0, backs)
    assert hunt.state.scores == [points, 0]


def test_double_chance_takes_five_letters_for_one_turn():
    hunt = Hunt(items=((DOUBLE_CHANCE,), ()))
    hunt.state.target = 14
    hunt.buzz(0)
    with pytest.raises(Unreadable, match="Use Double Chance first"):
        hunt.play(0, "ABCDE")
    hunt.play(0, "double chance", after=4000)
    with pytest.raises(Unreadable, match="needs five"):
        hunt.play(0, "ABC")
    hunt.now += 4900
    hunt.answer(0, "7 ÷ 2 × 4")
    assert hunt.state.scores == [2, 0] and hunt.state.items.left() == ((), ())


def test_only_its_user_sees_a_peek():
    hunt = Hunt(items=((PEEK,), (PEEK,)))
    hunt.buzz(0)
    with pytest.raises(Illegal, match="not your turn"):
        hunt.play(1, "peek c")
    hunt.play(0, "peek c", after=4000)
    peeked = [hunt.record.referee.view(viewer).peeked for viewer in (0, 1, Watcher.SPECTATOR)]
    assert peeked == [{"C": hunt.state.backs["C"]}, {}, {}]
    with pytest.raises(Illegal, match="do not hold Peek"):
        hunt.play(0, "peek d", after=4900)


@pytest.mark.parametrize(("second", "stage", "left"), [("keep", "answer", (PRIORITY,)), ("use", "buzz", ())])
def test_priority_is_used_before_the_target_is_shown(second, stage, left):
    hunt = Hunt(items=((PRIORITY,), (PRIORITY,)))
    assert hunt.record.referee.view(0).target is None
    hunt.play(0, "use priority")
    hunt.play(1, f"{second} priority")
    hunt.time_up()
    assert (hunt.state.stage, hunt.state.items.left()) == (stage, ((), left))
    with pytest.raises(Illegal, match="Priority"):
        hunt.play(1, "use priority")


def test_a_variant_with_no_items_sets_them_aside():
    hunt = Hunt(items=(ITEMS, ITEMS), variant="Season 4")
    assert hunt.state.items.left() == ((), ())
    assert GAME.events.load(hunt.record.lines[0].events[0].event) == ItemsSetAside(variant="season4")


def test_twenty_wrong_answers_replace_the_target():
    hunt = Hunt()
    hunt.buzz(0)
    for wrong in range(20):
        assert hunt.state.round == 1
        hunt.answer(wrong % 2, "1 2 3")
        hunt.time_up()
    assert (hunt.state.round, hunt.state.stage) == (2, "buzz")


@pytest.mark.parametrize(("scores", "winner"), [([0, 0], 0), ([2, 3], 1)])
def test_five_replacements_in_a_row_go_to_the_leader_and_then_to_priority(scores, winner):
    hunt = Hunt()
    for _ in range(4):
        hunt.time_up()
    hunt.state.target = 3
    hunt.buzz(0)
    hunt.answer(0, "1 + 2")
    hunt.state.scores = scores
    for _ in range(6):
        assert hunt.state.outcome is None
        hunt.time_up()
    assert hunt.state.outcome.ranking == ((winner,), (1 - winner,))


def test_running_out_of_a_limit_that_the_host_set_loses():
    hunt = Hunt(turn_time=10, reserve=30)
    hunt.buzz(0)
    hunt.time_up()
    hunt.now += 24_999
    hunt.answer(1, "1 2 3")
    hunt.time_up()
    hunt.answer(0, "1 2 3")
    hunt.time_up()
    assert hunt.deadline.seconds == 25
    hunt.time_up()
    assert hunt.state.outcome.winners == (0,)


def test_moves_are_read_as_people_type_them():
    for text in ("cpk", " C P K ", "c, p, k.", "C-P-K", "ＣＰＫ", "answer: cpk", "`CPK`"):
        assert parse_move(text) == Answer(letters="CPK")
    assert {parse_move(text) for text in ("peek c", "Peek at C", "use peek on c")} == {Peek(letter="C")}


@pytest.mark.parametrize(
    ("text", "words"), [("CPC", "names C twice"), ("C P Z", "`Z` in `CPZ`"), ("", "no tile"), ("AB", "has 2 letters")]
)
def test_an_unreadable_answer_is_pointed_at_and_costs_no_turn(text, words):
    hunt = Hunt()
    hunt.buzz(0)
    before = hunt.record.referee.save()
    with pytest.raises(Unreadable, match=words):
        hunt.play(0, text)
    assert hunt.record.referee.save() == before


SHORT = {"max_wrong": 4, "max_replacements": 3}
TRIALS = {
    "season3": Variant(GAME, Rules(**SHORT), ITEMS),
    "season4": Variant(GAME, Rules(variant="season4", pace="daily", turn_time=60, reserve=60, ready_time=60, **SHORT)),
}


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("variant", TRIALS)
def test_the_variants_conform(variant, check):
    check(TRIALS[variant])


def test_the_panel_conforms_with_items():
    for played in TRIALS["season3"].played:
        for post in filter(None, everything_shown(PANEL, played)):
            check_post(PANEL, post)
            assert post.fleeting or not any(isinstance(picture, TilesPicture) for picture in post.pictures)
