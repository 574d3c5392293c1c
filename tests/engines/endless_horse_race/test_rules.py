import pytest

from engines.core import Ambiguous, Illegal, Unreadable, Watcher
from engines.core.conformance import CHECKS
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.referee import Referee
from engines.core.running.selfplay import inputs, new_record, play_out
from engines.endless_horse_race.game import GAME
from engines.endless_horse_race.model import FakesMarked, Missed, RoundOver, Rules
from engines.endless_horse_race.notation import parse_horse
from engines.endless_horse_race.puzzle_file import read_puzzle
from tests.support.effort import Variant, effort
from tests.support.playing import Played

NAMES = ("Hay Fever", "Pass The Salt", "Elephant Infract", "Haymaker", "Catch 22")
PUZZLE = read_puzzle(f"horses: 5\nnames: {', '.join(NAMES)}\n3 is 1st\norder 1, 5, 2, 4")
FROM_LAST = ["4", "2", "5", "1", "3"]
ANN, BOB = 0, 1


class Duel:
    """A match in which every round has `PUZZLE`, and every prompt is delivered at once."""

    def __init__(self, **options):
        self.record = new_record(GAME, "rules", options=Rules(**options))
        self.referee, self.now, self.events = self.record.referee, 0, []
        self._chores()

    def apply(self, input):
        self.now += 1
        self.events += [told.event for told in self.record.apply(input, Stamp(at=self.now, handled=self.now)).events]

    def _chores(self):
        while (alarms := self.referee.alarms()) and alarms[0][0] == 0:
            self.apply(alarms[0][1])
        for need in self.referee.needs():
            self.apply(log.Supply(number=need.number, content=GAME.contents.dump(PUZZLE)))
        for clock in self.referee.clocks.open:
            if clock.shown is None:
                self.apply(log.Shown(phase=clock.id))

    def play(self, seat, *moves):
        for move in moves:
            self.apply(self.referee.read(move, seat))
            self._chores()

    def wait(self):
        """Until the next alarm. Returns the whole seconds that took."""
        before, (self.now, alarm) = self.now, self.referee.alarms()[0]
        self.apply(alarm)
        self._chores()
        return (self.now - before + 100) // 1000

    def to_clues(self, anns="pass", bobs="pass"):
        self.play(ANN, "ready")
        self.play(BOB, "ready")
        for seat, move in ((BOB, bobs), (ANN, anns)):
            self.play(seat, move)
            if self.view(seat).me.draft:
                self.play(seat, "confirm")
        return self

    def buzz(self, seat):
        self.play(seat, "buzz")
        self.wait()
        return self

    def quiet_round(self):
        self.to_clues()
        return self.wait(), self.wait()

    def view(self, viewer=Watcher.SPECTATOR):
        return self.referee.view(viewer)

    def last(self, kind):
        return [event for event in self.events if isinstance(event, kind)][-1]


def test_naming_every_horse_scores_one():
    duel = Duel().to_clues().buzz(BOB)
    duel.play(BOB, *FROM_LAST)
    assert duel.view().scores == (0, 1) and duel.last(RoundOver).order == (3, 1, 5, 2, 4)


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        ([(BOB, "stop")], (0, 1)),
        ([(BOB, "steal", "2", "5", "1", "3")], (0, 2)),
        ([(BOB, "steal", "2", "3"), (ANN, "stop")], (1, 0)),
        ([(BOB, "steal", "2", "3"), (ANN, "steal", "5", "1", "3")], (2, 0)),
        ([(BOB, "steal", "3"), (ANN, "steal", "5"), (BOB, "steal", "2", "5", "1", "3")], (0, 2)),
    ],
)
def test_after_a_miss_a_stop_scores_one_and_a_steal_two(moves, scores):
    duel = Duel().to_clues().buzz(ANN)
    duel.play(ANN, "4", "1")
    for move in moves:
        duel.play(*move)
    assert duel.view().scores == scores


def test_a_time_out_is_a_miss_and_no_choice_is_a_stop():
    duel = Duel().to_clues().buzz(ANN)
    assert (duel.wait(), duel.view().stage, duel.wait()) == (20, "choosing", 20)
    assert duel.view().scores == (0, 1) and duel.last(RoundOver).ending == "stopped by default"


def test_two_time_outs_in_a_row_on_one_place_leave_only_stop():
    duel = Duel().to_clues().buzz(ANN)
    duel.wait()
    duel.play(BOB, "steal", "1")
    duel.play(ANN, "steal")
    duel.wait()
    duel.play(BOB, "steal", "4")
    duel.wait()
    duel.play(ANN, "steal")
    duel.wait()
    with pytest.raises(Illegal, match="only choice is `stop`"):
        duel.play(BOB, "steal")
    duel.play(BOB, "stop")
    assert duel.view().scores == (0, 1)


@pytest.mark.parametrize(
    ("seat", "move", "error", "says"),
    [
        (BOB, "6", Illegal, "no horse `6`"),
        (BOB, "Seabiscuit", Unreadable, "`Seabiscuit`"),
        (BOB, "2 5", Unreadable, "`5` does not fit after `2`"),
        (BOB, "hay", Ambiguous, "`Hay Fever` or `Haymaker`"),
        (BOB, "round 7 horse 2", Late, "round 7"),
        (BOB, "stop", Illegal, "being named"),
        (ANN, "2", Illegal, "Your opponent is naming"),
    ],
)
def test_a_refused_answer_costs_nothing(seat, move, error, says):
    duel = Duel().to_clues().buzz(ANN)
    duel.play(ANN, "4", "1")
    duel.play(BOB, "steal")
    before = duel.referee.save()
    with pytest.raises(error, match=says):
        duel.play(seat, move)
    assert duel.referee.save() == before
    duel.play(BOB, "pass", "5", "1", "3")
    assert duel.view().scores == (0, 2), "`pass` starts a horse's name, and 1 was tried only for 4th"


def after_a_steal(duel):
    """Horse 4 is placed, and Horse 1 was wrong for 4th."""
    duel.to_clues().buzz(ANN).play(ANN, "4", "1")
    duel.play(BOB, "steal")
    return duel


@pytest.mark.parametrize("horse", [4, 1])
def test_a_horse_that_is_placed_or_was_tried_is_wrong(horse):
    duel = after_a_steal(Duel())
    duel.play(BOB, str(horse))
    assert duel.last(Missed).horse == horse and duel.view().stage == "choosing"
    assert duel.view().race.attempt.tried == (1,)


@pytest.mark.parametrize(("horse", "says"), [("4", "already placed 5th"), ("1", "already been tried")])
def test_in_a_match_begun_before_that_rule_it_costs_nothing(horse, says):
    duel = after_a_steal(Duel())
    saved = duel.referee.save().replace(',"repeats_miss":true', "")
    duel.referee.position = Referee.load(GAME, duel.referee.seed, saved).position
    with pytest.raises(Illegal, match=says):
        duel.play(BOB, horse)


@pytest.mark.parametrize(
    ("typed", "horse"),
    [
        ("3", 3),
        ("#3", 3),
        ("Horse 3.", 3),
        ("３", 3),
        ("ele", 3),
        ("ELEPHNAT INFRACT", 3),
        ("3 Elephant", 3),
        ("catch 22", 5),
    ],
)
def test_a_horse_is_named_as_people_type(typed, horse):
    assert parse_horse(typed, NAMES) == horse


def test_nobody_buzzes_before_the_clues():
    duel = Duel()
    for moves in ((), ("ready",)):
        for seat in (ANN, BOB):
            duel.play(seat, *moves)
        with pytest.raises(Illegal, match=r"not begun|not up yet"):
            duel.play(ANN, "buzz")


def test_fakes_are_marked_at_five_minutes_and_both_score_at_fifteen():
    duel = Duel().to_clues("fake hay f beats 3", "3 IS first")
    race = duel.view().race
    assert sorted(race.clues) == sorted([*PUZZLE.clues, "Horse 1 beats Horse 3.", "Horse 3 finishes 1st."])
    assert race.fakes is None and race.real_clues == 2
    assert duel.wait() == 300
    assert {fake.text for fake in duel.last(FakesMarked).fakes} == {"Horse 1 beats Horse 3.", "Horse 3 finishes 1st."}
    assert duel.wait() == 600 and duel.view().scores == (1, 1)


def test_a_buzz_just_before_the_mark_keeps_the_fakes_hidden():
    duel = Duel().to_clues("draw")
    duel.now += 299_800
    duel.play(BOB, "buzz")
    duel.wait()
    duel.wait()
    assert duel.view().stage == "naming" and duel.view().race.fakes is None


def test_a_fake_is_as_likely_to_stand_in_any_position():
    duel, positions = Duel(points_to_win=50, sabotages=50), []
    for _ in range(45):
        positions.append(duel.to_clues("fake 1 beats 2").view(ANN).me.fake)
        duel.wait()
        duel.wait()
    assert min(map(positions.count, range(3))) >= 8


def test_only_the_last_choice_spends_one_of_six_sabotages():
    duel = Duel(points_to_win=9)
    for left in (5, 4, 3, 2, 1, 0):
        duel.play(ANN, "ready")
        duel.play(BOB, "ready")
        duel.play(ANN, "draw")
        first = duel.view(ANN).me.submitted
        duel.play(ANN, "draw")
        assert duel.view(ANN).me.submitted != first
        assert duel.wait() == 60
        assert [duel.view(seat).me.sabotages_left for seat in (ANN, BOB)] == [left, 6]
        duel.wait()
        duel.wait()
    with pytest.raises(Illegal, match="no sabotages left"):
        duel.to_clues("fake 1 beats 2")
    duel.apply(log.Adjust(seat=ANN, figure="sabotages", amount=1, reason="a prize"))
    duel.play(ANN, "fake 1 beats 2", "confirm")
    assert len(duel.view().race.clues) == 3


def test_seven_points_win_unless_both_have_them():
    duel = Duel()
    for _ in range(8):
        duel.quiet_round()
    assert duel.view().tiebreak and duel.referee.outcome is None
    duel.to_clues().buzz(ANN).play(ANN, "1")
    duel.play(BOB, "stop")
    assert duel.referee.outcome.ranking == ((BOB,), (ANN,)) and "tiebreak, 9–8" in duel.referee.outcome.reason


def test_a_round_with_no_buzz_can_win_the_match():
    duel = Duel()
    duel.apply(log.Adjust(seat=ANN, figure="points", amount=6, reason="a head start"))
    duel.quiet_round()
    assert duel.referee.outcome.reason == "won on points, 7–1"


def test_priority_decides_after_three_quiet_tiebreak_rounds():
    duel = Duel()
    for _ in range(10):
        duel.quiet_round()
    assert duel.view().scores == (10, 10) and "priority" in duel.referee.outcome.reason
    assert duel.referee.outcome.winners == duel.referee.position.state.priority[:1]


def test_a_daily_round_lasts_a_day_but_a_horse_twenty_seconds():
    duel = Duel(pace="daily", reminder="2 days").to_clues()
    assert duel.referee.clocks.open[0].deadline.seconds == 86_400 and duel.wait() == 8 * 3600
    assert duel.buzz(ANN).wait() == 20 and duel.wait() == 86_400


def test_the_next_puzzle_is_made_during_this_round_and_again_after_an_amendment():
    record = new_record(GAME, "ahead", options=Rules(horses=5, points_to_win=9))
    state, sizes = lambda: record.referee.position.state, {}
    for input, stamp in inputs(record):
        record.apply(input, stamp)
        if state().stage == "solving" and state().round not in sizes:
            assert state().round + 1 in state().puzzles
            sizes[state().round] = len(state().race.puzzle.order)
            if state().round == 2:
                record.apply(log.Amend(option="horses", value="6"), stamp)
        if len(sizes) == 4:
            break
    assert [sizes[round] for round in (1, 2, 3, 4)] == [5, 5, 6, 6]


def test_a_puzzle_cannot_be_set_for_a_round_that_has_begun():
    with pytest.raises(Illegal, match="round 2's"):
        Duel().to_clues().apply(log.Supply(number=1, content=GAME.contents.dump(PUZZLE), uploaded=True))


def test_with_a_limit_on_ready_a_silent_match_ends():
    record = new_record(GAME, "silent", options=Rules(horses=5, ready_time=30))
    assert "priority" in play_out(record, silent=frozenset((ANN, BOB))).referee.outcome.reason


TRIALS = [
    Variant(GAME, Rules(horses=5, difficulty="easy", sabotages=0, points_to_win=3, ready_time=30)),
    Variant(GAME, Rules(horses=6, pace="daily", sabotages=1, points_to_win=effort(2, 3), hold=True)),
]


@pytest.mark.parametrize("trial", TRIALS, ids=["no sabotage", "daily"])
@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_it_conforms_under_other_options(trial, check):
    check(trial)


def with_fakes_to_reword():
    match = Played(GAME)
    match.apply(log.Replace(seat=0, person=0, refereed=True))
    match.supply(1, read_puzzle(f"names: {', '.join(NAMES)}\nfinish: 3 1 5 2 4\nThe big one wins."))
    match.close()
    with pytest.raises(Illegal, match="a drawn fake would stand out"):
        match.send(ANN, "draw")
    with pytest.raises(Unreadable, match="Put the clue after `fake`"):
        match.send(ANN, "fake")
    with pytest.raises(Illegal, match="No fakes are waiting"):
        match.send(Watcher.HOST, "post")
    match.send(ANN, "fake hay loses lol")
    match.close()
    return match


@pytest.mark.parametrize(
    ("ruling", "posted"), [("reword Hay is last.", "Hay is last."), ("post", "hay loses lol"), (None, "hay loses lol")]
)
def test_a_host_may_reword_the_fakes_for_a_puzzle_in_their_own_words(ruling, posted):
    match = with_fakes_to_reword()
    assert match.view().stage == "rewording" and match.clock.deadline.seconds == 180
    match.send(Watcher.HOST, ruling) if ruling else match.close()
    assert sorted(match.view(BOB).race.clues) == sorted([posted, "The big one wins."])


@pytest.mark.parametrize(
    ("ruling", "reason"), [("reword a\nb", "one line for each fake"), ("reword", "Write each fake")]
)
def test_a_rewording_must_match_the_fakes(ruling, reason):
    with pytest.raises((Illegal, Unreadable), match=reason):
        with_fakes_to_reword().send(Watcher.HOST, ruling)
