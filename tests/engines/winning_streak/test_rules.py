from dataclasses import dataclass
from itertools import product

import pytest

from engines.core import Illegal, Seat, Unreadable, Watcher
from engines.core.conformance import CHECKS
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.record import Record
from engines.winning_streak.game import GAME
from engines.winning_streak.model import Rules, Run, RunFinished, Tied
from engines.winning_streak.throws import THROWS, parse_throw
from tests.support.effort import Variant

DAY = 86400


@dataclass
class Table:
    """Seat 1 has the higher priority. Each prompt is shown at once."""

    record: Record
    now: int = 0

    @classmethod
    def talking(cls, opponents=2, seed="seed", **options):
        seats = tuple(Seat(number=n, role="candidate" if n < 2 else "opponent") for n in range(2 + opponents))
        options = Rules(**options).model_dump(mode="json")
        start = log.Start(game=GAME.info.id, rules_version=1, options=options, seats=seats, priority=(1, 0))
        return cls(Record(GAME, seed, start, Stamp(at=0, handled=0)))

    @classmethod
    def throwing(cls, *args, **options):
        table = cls.talking(*args, **options)
        table.apply(log.Close(phase=table.clock.id))
        return table

    @property
    def clock(self):
        return self.record.referee.clocks.open[0]

    def view(self, viewer=Watcher.SPECTATOR):
        return self.record.referee.view(viewer)

    def apply(self, input):
        result = self.record.apply(input, stamp := Stamp(at=self.now, handled=self.now))
        for clock in result.prompts:
            self.record.apply(log.Shown(phase=clock.id), stamp)
        return [told.event for told in result.events]

    def wait(self, seconds=0):
        events, until = [], self.now + seconds * 1000
        while (alarms := self.record.referee.alarms()) and alarms[0][0] <= until:
            self.now = max(self.now, alarms[0][0])
            events += self.apply(alarms[0][1])
        self.now = until
        return events

    def send(self, seat, text):
        self.apply(self.record.referee.read(text, seat))
        return self.wait()

    def throw(self, candidates, opponents):
        bout = self.view().bout
        self.send(bout.candidate, candidates)
        return self.send(bout.opponent, opponents)

    def play(self, results):
        return [self.throw("paper" if result == "W" else "scissors", "rock") for result in results.replace(" ", "")][-1]


@pytest.mark.parametrize(
    ("throw", "texts"),
    [
        ("rock", ["rock", "R", " Rock! ", "I throw rock", "✊", "✊🏽", "🪨", "바위", "ｒｏｃｋ", "✊ Rock"]),
        ("paper", ["paper", "p", "PAPER.", "papre", "throw: paper", "✋", "🖐️", "보"]),
        ("scissors", ["scissors", "s", "scissor", "sissors", "`scissors`", "✌️", "✂️", "가위"]),
    ],
)
def test_throws_are_read_as_people_type_them(throw, texts):
    assert [parse_throw(text) for text in texts] == [throw] * len(texts)


@pytest.mark.parametrize("text", ["", "lizard", "rock or paper", "not rock", "throw", "ok", "rps"])
def test_other_words_are_no_throw(text):
    with pytest.raises(Unreadable, match="Choose from `rock`, `paper`, `scissors`"):
        parse_throw(text)


def test_what_beats_what():
    results = [Table.throwing().throw(*throws)[0].won for throws in product(THROWS, repeat=2)]
    assert THROWS == ("rock", "paper", "scissors")
    assert results == [None, False, True, True, None, False, False, True, None]


def test_streaks_are_runs_of_wins_longest_first():
    run = Run(candidate=0, order=(), wins=tuple(result == "W" for result in "WLLWWWLWW"))
    assert (run.streaks, run.streak, run.but(wins=(False,)).streaks) == ((3, 2, 1), 2, ())


@pytest.mark.parametrize("shared", [False, True])
def test_the_order_is_public_and_shared_only_by_option(shared):
    first, second = Table.talking(14, shared_order=shared).view().runs
    assert sorted(first.order) == sorted(second.order) == list(range(2, 16)) != list(first.order)
    assert (first.order == second.order) == shared


def test_one_candidate_plays_everyone_in_order_before_the_other_begins():
    table = Table.throwing(14)
    expected, met = [(run.candidate, seat) for run in table.view().runs for seat in run.order], []
    for number in range(1, 29):
        met.append((table.view().bout.candidate, table.view().bout.opponent))
        assert isinstance(table.play("W" if number < 28 else "L")[-1], RunFinished) == (number == 14)
    assert met == expected and met[0][0] == 1 and table.view().outcome.winners == (1,)


def test_only_the_two_in_a_bout_throw_and_only_after_the_talk():
    with pytest.raises(Illegal, match="time to talk"):
        Table.talking().send(1, "rock")
    with pytest.raises(Illegal, match="not in this bout"):
        Table.throwing().send(0, "rock")


def test_a_throw_is_secret_and_can_be_changed():
    table = Table.throwing()
    opponent = table.view().bout.opponent
    table.send(1, "rock")
    table.send(1, "paper")
    assert [table.view(viewer).throws for viewer in (1, Watcher.HOST, opponent, 0)] == [{1: "paper"}] * 2 + [{}] * 2
    assert table.send(opponent, "rock")[0].won


def test_a_draw_breaks_no_streak_and_the_dice_decide_after_ten():
    verdicts = set()
    for seed in "abcdef":
        table = Table.throwing(seed=seed)
        table.play("W")
        draws = [table.throw("rock", "rock")[0] for _ in range(10)]
        assert [(shown.won, shown.run.streak) for shown in draws[:9]] == [(None, 1)] * 9
        assert table.view().runs[0].wins == (True, draws[9].won) and table.view().bout.draws == 0
        verdicts.add(draws[9].won)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("results", "winner", "reason"),
    [
        ("WLWLW LLWWL", 0, "the longest streak wins"),
        ("LLLLW LLLLL", 1, "the longest streak wins"),
        ("WWLWL WWLWW", 0, "next longest"),
        ("WWLLL WLLWW", 0, "next longest"),
        ("WLWLW WLWLL", 1, "next longest"),
    ],
)
def test_the_longest_streak_wins_and_then_the_next_longest(results, winner, reason):
    outcome = Table.throwing(5).play(results)[-1].outcome
    assert outcome.ranking == ((winner,), (1 - winner,)) and reason in outcome.reason


def test_a_full_tie_is_replayed_twice_in_new_orders_and_then_priority_decides():
    table, orders = Table.throwing(5), set()
    for replay in (1, 2):
        orders.add(table.view().runs[0].order)
        assert isinstance(table.play("WWLWL LWLWW")[-1], Tied)
        assert table.clock.deadline.phase == f"Time to talk (replay {replay})" and not table.view().runs[0].wins
        table.wait(300)
    outcome = table.play("L" * 10)[-1].outcome
    assert len(orders) == 2 and outcome.winners == (1,) and "priority" in outcome.reason


@pytest.mark.parametrize(("pace", "talk", "throw"), [("live", 300, 60), ("daily", DAY, DAY)])
def test_at_both_paces_a_throw_ends_when_both_are_in_or_the_dice_make_it(pace, talk, throw):
    assert Table.talking(pace=pace).clock.deadline.seconds == talk
    table = Table.throwing(pace=pace)
    assert table.play("W")[0].won
    opponent = table.view().bout.opponent
    table.send(1, "rock")
    assert table.wait(throw) == []
    shown = table.wait(1)[0]
    assert shown.by_dice == (opponent,) and shown.throws[0] == "rock"


def test_each_has_a_reserve_of_their_own():
    table = Table.throwing(turn_time=10, reserve=30)
    opponent = table.view().bout.opponent
    table.send(opponent, "rock")
    table.wait(35)
    table.send(opponent, "rock")
    table.send(1, "rock")
    assert table.view().allowed == {1: 15, opponent: 40}
    table.wait(16)
    with pytest.raises(Illegal, match="run out"):
        table.send(1, "rock")
    assert table.send(opponent, "rock")[0].by_dice == (1,)
    assert table.view().allowed[1] == 10 and table.record.referee.position.state.clock.overspent[opponent] == 6


def test_a_candidate_who_resigns_loses():
    table = Table.throwing()
    table.play("WW")
    assert table.apply(log.Resign(seat=1))[-1].outcome.ranking == ((0,), (1,))


def test_the_dice_throw_for_an_opponent_who_resigns_and_nobody_waits_for_them():
    table = Table.throwing(shared_order=True, max_draws=1)
    opponent = table.view().bout.opponent
    table.send(opponent, "rock")
    table.apply(log.Resign(seat=opponent))
    with pytest.raises(Illegal, match="resigned"):
        table.send(opponent, "paper")
    assert table.send(1, "rock")[0].by_dice == (opponent,)
    table.play("W")
    assert table.clock.deadline.seats == (0,) and table.send(0, "rock")[0].by_dice == (opponent,)


OTHER_OPTIONS = Variant(GAME, Rules(pace="daily", shared_order=True, reserve=3600, max_draws=2, replays=0))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_it_conforms_under_other_options(check):
    check(OTHER_OPTIONS)
