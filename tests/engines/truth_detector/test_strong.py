import pytest

from cogs.truth_detector.review import explain
from engines.core import Watcher
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.questions import Question
from engines.core.running.reviews import review
from engines.core.running.selfplay import new_record, play_out
from engines.truth_detector.game import GAME
from engines.truth_detector.model import ITEMS, Miss
from tests.engines.truth_detector.test_rules import NOW, Duel
from tests.support.panels import awkward_table

TABLE = awkward_table(2)


def decide(duel, seat, level="normal"):
    for clock in duel.record.referee.clocks.open:
        duel.record.apply(log.Shown(phase=clock.id), NOW)
    return Question.put(duel.record.referee, seat, Computer(level=level), 0, duel.record.lines).answer().text


def findings(record):
    return review(GAME, record.referee.seed, record.lines)


@pytest.mark.parametrize(("level", "cut"), [("normal", 5000), ("easy", 2000)])
def test_it_splits_the_passwords_whatever_draft_it_inherits(level, cut):
    duel = Duel()
    duel.play(0, "how many 7s")
    assert decide(duel, 0, level) == f"ask Is the password less than {cut}?"
    duel.play(0, decide(duel, 0, level))
    assert duel.view().exchange.question.text == f"Is the password less than {cut}?"


@pytest.mark.parametrize(
    ("question", "lies"),
    [("how many 7s", {"4"}), ("sum", {"0", "36"}), ("contains 4", {"no"}), ("1st digit - 2nd digit", {"-9", "9"})],
)
def test_its_lie_rules_out_as_little_as_it_can(question, lies):
    duel = Duel()
    duel.play(0, question, "confirm")
    answer = decide(duel, 1)
    duel.play(1, answer)
    assert answer.removeprefix("answer ") in lies and duel.view().log[-1].verdict == "lie"


@pytest.mark.parametrize(
    ("question", "lies"),
    [
        ("is it your birthday?", {"yes"}),
        ("How many of its digits have a loop?", set("123")),
        ("does it contain 8?", {"yes"}),
        ("does it contain 4?", {"no"}),
        ("is 1 < 2?", {"yes"}),
        ("🐎", {"yes"}),
    ],
)
def test_it_answers_a_free_question(question, lies):
    duel = Duel(refereed=True)
    duel.play(0, f"free {question}", "confirm")
    duel.play(1, decide(duel, 1))
    assert duel.view().stage == "ruling" and duel.view().exchange.answer in lies


def test_with_every_item_it_needs_at_most_16_turns_and_is_never_penalised():
    record = play_out(new_record(GAME, "items", items=ITEMS), computers=dict.fromkeys((0, 1), Computer()))
    view = record.referee.view(0)
    assert view.outcome.reason == "the password was guessed" and view.absent == ((), ())
    assert max(sum(entry.asker == seat for entry in view.log) for seat in (0, 1)) < 16
    assert all(isinstance(entry, Miss) or entry.verdict == "lie" for entry in view.log)
    assert view.items.held == (("Truth Penalty Exemption",),) * 2


def test_the_review_counts_what_each_answer_left():
    duel = Duel()
    duel.exchange("how many 0s", "0")
    duel.exchange("is it less than 5000", "no")
    duel.play(0, "guess 0000")
    duel.play(1, "guess 1234")
    overview, first, second = findings(duel.record)
    assert (overview.left, overview.guesser) == (((10_000, 3439, 3438), (10_000, 5000)), 1)
    assert all(finding.proved for finding in (overview, first, second))
    assert "→ **3,439** left. The best lie, 4, leaves 9,999." in explain(first, TABLE).text
    assert "hunt for 1234" in explain(second, TABLE).text and "best lie" not in explain(second, TABLE).text


def test_long_free_questions_fit_their_pages_and_make_the_count_unproved():
    duel = Duel(refereed=True)
    for _ in range(8):
        duel.exchange("free " + "*" * 200, "answer " + "_" * 200)
        duel.record.apply(duel.record.referee.read("rule lie", Watcher.HOST, by_host=True), NOW)
    duel.record.apply(log.Resign(seat=0), NOW)
    overview, *hunts = findings(duel.record)
    assert sum(len(hunt.steps) for hunt in hunts) == 8 and not any(found.proved for found in (overview, *hunts))
    assert all(len(explain(hunt, TABLE).messages()) == 1 for hunt in hunts)


def test_a_match_resigned_before_any_password_has_a_review():
    record = new_record(GAME, "resigned")
    record.apply(log.Resign(seat=0), NOW)
    (overview,) = findings(record)
    post = explain(overview, TABLE)
    assert "10,000 passwords left to try after 0 turns" in post.text and post.pictures[0].file()
