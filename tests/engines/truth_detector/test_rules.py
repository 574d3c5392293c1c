import pytest

from cogs.truth_detector.panel import PANEL
from engines.core import Illegal, Seat, Unreadable, Watcher
from engines.core.conformance import CHECKS
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.record import Record
from engines.truth_detector.game import GAME
from engines.truth_detector.model import DOUBLE_TURN, EXEMPTION, ITEMS, STARTING_PLAYER, Rules
from tests.support.effort import Variant
from tests.support.panels import check_post, everything_shown

NOW = log.Stamp(at=0, handled=0)


class Duel:
    """A match whose passwords are in, in which seat 0 has priority."""

    def __init__(self, passwords=("1234", "0407"), items=((), ()), refereed=False, without=(), **options):
        seats = tuple(Seat(number=seat, items=held) for seat, held in enumerate(items))
        rules = Rules(**options).model_dump(mode="json", exclude=set(without))
        start = log.Start(
            game=GAME.info.id, rules_version=1, options=rules, seats=seats, priority=(0, 1), refereed=refereed
        )
        self.record = Record(GAME, "seed", start, NOW)
        for seat, password in enumerate(passwords):
            self.play(seat, password)
        self.time_up()

    def view(self, viewer=0):
        return self.record.referee.view(viewer)

    def play(self, seat, *texts):
        for text in texts:
            self.record.apply(self.record.referee.read(text, seat, by_host=True), NOW)

    def time_up(self):
        self.record.apply(log.Close(phase=self.record.referee.clocks.open[0].id), NOW)

    def exchange(self, question, answer):
        asker = self.view().mover
        self.play(asker, question, "confirm")
        self.play(1 - asker, answer)


def test_a_wrong_guess_ends_the_turn_and_a_right_one_wins():
    duel = Duel()
    duel.play(0, "guess 0470")
    with pytest.raises(Illegal, match="not your turn"):
        duel.play(0, "guess 0407")
    duel.play(1, "1 2 3 4")
    assert duel.view().outcome.ranking == ((1,), (0,))
    assert duel.view(Watcher.SPECTATOR).passwords == {0: "1234", 1: "0407"}


def test_the_dice_pick_a_missing_password():
    duel = Duel(passwords=("1234",))
    assert duel.view(0).passwords == {0: "1234"} and len(duel.view(1).passwords[1]) == 4
    with pytest.raises(Illegal, match="locked"):
        duel.play(0, "password 9999")


@pytest.mark.parametrize(("text", "words"), [("427", "has 3"), ("12345", "has 5"), ("12o4", "something else")])
def test_a_password_is_four_digits(text, words):
    with pytest.raises(Unreadable, match=words):
        Duel(passwords=(text,))


def test_a_question_is_secret_until_its_latest_reading_is_confirmed():
    duel = Duel()
    duel.play(0, "how many 7s", "password is odd")
    assert duel.view(0).draft.question.text == "Is the password odd?" and duel.view(1).draft is None
    with pytest.raises(Late, match="another question"):
        duel.play(0, "confirm 1")
    with pytest.raises(Illegal, match="no question to answer"):
        duel.play(1, "answer no")
    duel.play(0, "yes")
    assert duel.view(1).exchange.question.text == "Is the password odd?"


@pytest.mark.parametrize(("answer", "found"), [("2", "truth"), ("5", "impossible"), ("no idea", "evasive")])
def test_each_fault_costs_a_digit_and_ends_the_question(answer, found):
    duel = Duel()
    duel.exchange("how many zeros?", answer)
    view = duel.view()
    [entry] = view.log
    assert (entry.verdict, view.absent, view.mover) == (found, ((), (entry.penalty,)), 1)
    assert str(entry.penalty) not in "0407"


def test_a_question_typed_just_as_dealer_prints_it_is_asked_at_once():
    duel = Duel()
    duel.play(0, "is the password  ODD")
    assert (duel.view().stage, duel.view(1).exchange.question.text) == ("answer", "Is the password odd?")


def test_unrelated_words_are_evasive_only_when_they_are_called_an_answer():
    duel = Duel()
    with pytest.raises(Unreadable, match="Give one number"):
        duel.exchange("how many zeros?", "hang on")
    duel.play(1, "answer lovely weather today")
    assert duel.view().log[0].verdict == "evasive" and len(duel.view().absent[1]) == 1


@pytest.mark.parametrize("answer", ["<3", "answer 2+", "~1"])
def test_a_rough_number_is_not_taken_for_an_exact_one(answer):
    with pytest.raises(Unreadable, match="Give one number"):
        Duel().exchange("how many zeros?", answer)


def test_a_match_begun_under_the_first_rules_penalises_only_stock_evasions():
    duel = Duel(without=["any_evasion"])
    with pytest.raises(Unreadable, match="Give one number"):
        duel.exchange("how many zeros?", "answer none of your business")
    duel.play(1, "no idea")
    with pytest.raises(Unreadable, match="Give one number"):
        duel.exchange("how many zeros?", "I refuse to answer")
    duel.play(0, "twice")
    assert [entry.verdict for entry in duel.view().log] == ["evasive", "lie"]


def test_a_time_out_is_evasive_and_a_penalty_with_no_digit_left_loses():
    duel = Duel()
    for _ in range(8):
        assert duel.view().outcome is None
        if duel.view().mover:
            duel.play(1, "guess 0000")
        duel.play(0, "sum", "confirm")
        duel.time_up()
    view = duel.view()
    assert (view.absent[1], view.log[0].verdict, view.outcome.winners) == ((1, 2, 3, 5, 6, 8, 9), "evasive", (0,))


def test_the_notebook_counts_what_is_still_possible():
    duel = Duel(notebook=True)
    duel.exchange("how many zeros", "0")
    assert duel.view(0).possible == {1: 10_000 - 9**4} and duel.view(1).possible == {0: 10_000}
    duel.exchange("is d1 odd", "yes")
    [digit] = duel.view().absent[0]
    assert duel.view(1).possible == {0: (5 - digit % 2) * 9**3}
    duel.play(0, "guess 0000")
    assert duel.view(0).possible == {1: 10_000 - 9**4 - 1}
    assert Duel().view(0).possible == duel.view(Watcher.SPECTATOR).possible == {}


@pytest.mark.parametrize(("choices", "starter"), [(("keep", "use"), 1), (("use", "use"), 0), (("keep", "keep"), 0)])
def test_starting_player(choices, starter):
    duel = Duel(items=((STARTING_PLAYER,), (STARTING_PLAYER,)))
    for seat, choice in enumerate(choices):
        duel.play(seat, f"{choice} starting player")
    duel.time_up()
    assert duel.view().mover == starter
    assert [len(held) for held in duel.view().items.held] == [choice == "keep" for choice in choices]


@pytest.mark.parametrize(("choice", "penalties", "held"), [("use", 0, ()), ("keep", 1, (EXEMPTION,))])
def test_the_exemption_is_for_a_true_answer_alone(choice, penalties, held):
    duel = Duel(items=((EXEMPTION,), (EXEMPTION,)))
    duel.exchange("how many zeros", "2")
    with pytest.raises(Illegal, match="opponent who told the truth"):
        duel.play(0, "use exemption")
    duel.play(1, f"{choice} exemption")
    assert (len(duel.view().absent[1]), duel.view().items.held[1]) == (penalties, held)
    duel.exchange("how many zeros", "5")
    assert len(duel.view().absent[0]) == 1


def test_double_turn_gives_one_more_turn():
    duel = Duel(items=((DOUBLE_TURN,), (DOUBLE_TURN,)))
    with pytest.raises(Illegal, match="not your turn"):
        duel.play(1, "use double turn")
    duel.play(0, "use double turn")
    duel.exchange("sum", "3")
    duel.play(0, "guess 1111")
    assert (duel.view().turn, duel.view().mover) == (3, 1)


def test_a_free_question_needs_a_host_who_is_not_playing():
    with pytest.raises(Illegal, match="needs a host"):
        Duel().play(0, "free is it a year?")


@pytest.mark.parametrize(
    ("ruling", "mover", "penalties"),
    [("lie", 1, 0), ("truth", 1, 1), ("impossible", 1, 1), ("evasive", 1, 1), ("not about the password", 0, 0)],
)
def test_a_host_rules_on_a_free_question(ruling, mover, penalties):
    duel = Duel(refereed=True)
    duel.exchange("free is it a year?", "answer not at all")
    with pytest.raises(Illegal, match="Only a host"):
        duel.play(1, "rule lie")
    duel.play(Watcher.HOST, f"rule {ruling}")
    assert (duel.view().stage, duel.view().mover, len(duel.view().absent[1])) == ("turn", mover, penalties)


def test_running_out_of_time_loses_but_a_turn_with_no_limit_is_only_skipped():
    timed, untimed = Duel(turn_time=60), Duel()
    timed.time_up()
    untimed.time_up()
    assert (timed.view().outcome.winners, untimed.view().outcome, untimed.view().mover) == ((1,), None, 1)


def test_the_turn_limit_goes_to_whoever_is_closer():
    duel = Duel(max_turns=2)
    duel.play(0, "guess 1111")
    duel.exchange("is d1 odd", "no")
    assert duel.view().outcome.winners == (1,)


TRIAL = Variant(GAME, Rules(notebook=True, pace="daily", turn_time=3600, reserve=7200), ITEMS)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_it_conforms_with_items_and_the_notebook(check):
    check(TRIAL)


def test_the_panel_conforms_with_items():
    for post in filter(None, everything_shown(PANEL, TRIAL.played[0])):
        check_post(PANEL, post)


def test_a_silent_answerer_is_evasive_and_is_penalised():
    duel = Duel()
    duel.play(0, "how many 7s", "confirm")
    duel.time_up()
    [exchange] = duel.view().log
    assert exchange.verdict == "evasive" and duel.view().absent[1] == (exchange.penalty,)


def test_a_question_that_no_host_rules_on_in_time_is_taken_back():
    duel = Duel(refereed=True, ruling_time=60)
    duel.play(0, "free Is it a year?", "confirm")
    duel.play(1, "no")
    with pytest.raises(Illegal, match="only move is a ruling"):
        duel.play(Watcher.HOST, "guess 1234")
    duel.time_up()
    assert (duel.view().stage, duel.view().mover, duel.view().log) == ("turn", 0, ())


def test_an_exemption_that_is_not_taken_in_time_is_kept_and_the_penalty_stands():
    duel = Duel(items=((), (EXEMPTION, DOUBLE_TURN)))
    duel.exchange("how many 7s", "1")
    duel.time_up()
    assert EXEMPTION in duel.view().items.held[1] and len(duel.view().absent[1]) == 1
    with pytest.raises(Illegal, match="nothing to choose"):
        duel.play(1, f"keep {DOUBLE_TURN}")
