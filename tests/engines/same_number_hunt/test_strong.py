import pytest

from engines.core import Dice
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.questions import Question
from engines.core.running.selfplay import inputs, new_record, play_out
from engines.same_number_hunt.game import GAME
from engines.same_number_hunt.memory import recall
from engines.same_number_hunt.model import DOUBLE_CHANCE, ITEMS, PEEK, Answered, BacksShown, Peeked, Rules
from engines.same_number_hunt.tiles import LETTERS, NUMBERS, targets, ways

BACKS = dict(zip(LETTERS, [*NUMBERS, *"+−×÷"], strict=True))
SHOWING = BacksShown(backs=BACKS)


def answered(letters):
    return Answered(seat=1, letters=letters, backs=tuple(map(BACKS.get, letters)), target=1, points=0, scores=(0, 0))


def events(record, kind):
    return [logged.event for line in record.lines for logged in line.events if logged.event["$"] == kind]


def reach(stage, record, mover=None):
    """Plays at random until this stage has been shown."""
    for input, stamp in inputs(record):
        record.apply(input, stamp)
        view = record.referee.view(0)
        if isinstance(input, log.Shown) and view.stage == stage and (mover is None or view.attempt.seat == mover):
            return record
    raise AssertionError(f"the match never reached {stage}")


def decide(record, level="normal"):
    return Question.put(record.referee, 0, Computer(level=level), 0, record.lines).answer()


def send(record, text):
    record.apply(record.referee.read(text, 0, by_host=True), record.lines[-1].stamp)
    for clock in record.referee.clocks.open:
        record.apply(log.Shown(phase=clock.id), record.lines[-1].stamp)


@pytest.mark.parametrize(("level", "count"), [("easy", 5), ("normal", 8), ("hard", 12)])
def test_it_takes_in_the_operators_and_some_of_the_numbers(level, count):
    known = recall([SHOWING], 0, level)
    assert len(known) == count and known.items() <= BACKS.items() and set("MNOP") <= known.keys()


def test_it_learns_every_tile_turned_up_and_forgets_at_most_one_at_a_time():
    seen, dice, forgotten = [SHOWING], Dice("answers"), 0
    for _ in range(60):
        before = recall(seen, 0, "normal")
        seen.append(answered("".join(dice.sample(LETTERS, 3))))
        after, shown = recall(seen, 0, "normal"), set(seen[-1].letters)
        assert shown <= after.keys() <= before.keys() | shown and after.items() <= BACKS.items()
        assert len(before.keys() - after.keys()) <= 1
        forgotten += len(before.keys() - after.keys())
    assert 5 <= forgotten <= 25


def test_it_remembers_a_peek():
    letter = min(BACKS.keys() - recall([SHOWING], 0, "easy").keys())
    assert recall([SHOWING, Peeked(letter=letter, back=BACKS[letter])], 0, "easy")[letter] == BACKS[letter]


def test_five_tiles_can_make_every_target():
    assert set(targets(root=False)) <= ways(5, root=False).keys()


def test_a_higher_level_buzzes_sooner_and_nobody_buzzes_twice():
    record = reach("buzz", new_record(GAME, "speed"))
    easy, normal, hard = (decide(record, level) for level in ("easy", "normal", "hard"))
    assert {easy.text, normal.text, hard.text} == {"buzz"} and 2 <= hard.at < normal.at < easy.at
    send(record, "buzz")
    assert decide(record) is None


def test_it_finishes_a_turn_that_a_person_began():
    record = reach("answer", new_record(GAME, "takeover", items=(DOUBLE_CHANCE, PEEK)), mover=0)
    send(record, f"use {DOUBLE_CHANCE}")
    send(record, f"use {PEEK}")
    assert decide(record).text.startswith("peek ")
    send(record, decide(record).text)
    send(record, "A")
    send(record, decide(record).text)
    assert len(events(record, "Answered")[-1]["letters"]) == 5


@pytest.mark.parametrize("options", [{}, {"variant": "season4"}, {"answer_time": 1, "buzz_time": 2, "turn_time": 1}])
def test_it_beats_random_play_and_is_never_out_of_time(options):
    record = play_out(new_record(GAME, "win", options=Rules(points=5, **options)), computers={1: Computer()})
    assert record.referee.outcome.winners == (1,) and record.referee.outcome.reason == "first to 5 points"
    assert not events(record, "TimedOut")


def test_it_uses_every_item_and_scores_with_double_chance():
    record = play_out(new_record(GAME, "items", items=ITEMS), computers=dict.fromkeys((0, 1), Computer()))
    assert {event["item"] for event in events(record, "ItemUsed")} == set(ITEMS)
    assert {event["points"] for event in events(record, "Answered") if len(event["letters"]) == 5} == {2}
