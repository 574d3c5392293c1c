"""Pauses, downtime, undo and the other powers that every game gets from the referee."""

import pytest

from engines.core import Attachment, Illegal, Watcher
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.referee import Referee
from engines.custom.game import GAME as CUSTOM
from tests.support.duel import Duel
from tests.support.playing import Played

HOUR = 3_600_000


def duel(**options):
    match = Played(Duel(), **options)
    match.apply(log.Shown(phase=match.clock.id))
    return match


def daily_round(**options):
    match = Played(CUSTOM, 2, **options)
    match.send(Watcher.HOST, "round\n\nall\nChoose.")
    match.apply(log.Shown(phase=match.clock.id))
    return match


def undo(match):
    return match.apply(log.Undo(line=match.record.last_step()[0]))


def test_a_pause_gives_a_long_clock_its_time_back():
    match = daily_round()
    match.apply(log.Pause(), after=3600)
    assert match.referee.alarms() == []
    with pytest.raises(Illegal, match="already paused"):
        match.apply(log.Pause())
    with pytest.raises(Illegal, match="paused, so that did not count"):
        match.apply(match.referee.read("red", 0))
    assert match.apply(log.Resume(), after=7200).prompts == [] and match.clock.due == 26 * HOUR
    with pytest.raises(Illegal, match="not paused"):
        match.apply(log.Resume())


@pytest.mark.parametrize("inputs", [[log.Pause(), log.Resume()], [log.Restart()]], ids=["pause", "downtime"])
def test_a_short_clock_starts_afresh_from_its_new_prompt(inputs):
    match = duel()
    [clock] = [match.apply(input, after=15) for input in inputs][-1].prompts
    assert clock.due is None
    match.apply(log.Shown(phase=clock.id))
    assert match.clock.due == match.now + 20_000


def test_a_showing_runs_on_through_a_pause():
    match = duel(flash=True)
    match.apply(log.Pause(), after=1)
    assert match.referee.alarms() == [(5000, log.Close(phase=1))]
    match.apply(log.Resume(), after=1)
    assert match.clock.due == 5000


@pytest.mark.parametrize(("back", "due"), [(23, 24), (30, 36)])
def test_only_a_long_deadline_that_downtime_reached_is_reopened(back, due):
    match = daily_round()
    assert len(match.apply(log.Restart(), after=back * 3600).prompts) == (due != 24)
    assert match.clock.due == due * HOUR


def test_a_reminder_comes_once_and_a_held_round_waits_for_the_host():
    match = daily_round(hold=True)
    [(at, reminder)] = match.referee.alarms()
    assert (at, reminder.kind) == (22 * HOUR, "remind")
    match.apply(reminder)
    [(_, hold)] = match.referee.alarms()
    match.apply(hold)
    assert hold.kind == "hold" and match.referee.alarms() == []
    match.apply(log.Reschedule(phase=hold.phase, due=30 * HOUR))
    assert match.referee.alarms() == [(30 * HOUR + 750, hold)]


def test_a_deadline_moves_only_to_the_future_and_starts_a_waiting_clock():
    match = Played(Duel())
    with pytest.raises(Illegal, match="That time has passed"):
        match.apply(log.Reschedule(phase=1, due=1000), after=1)
    match.apply(log.Reschedule(phase=1, due=9000))
    assert (match.clock.started, match.clock.due) == (1000, 9000)


def test_a_move_counts_only_in_its_own_phase_and_time():
    match = duel()
    assert match.referee.read("1", 0, phase=1).phase == 1
    with pytest.raises(Late, match="1 s after Turn 1 closed"):
        match.apply(match.referee.read("1", 0), after=21)
    match.send(0, "1")
    with pytest.raises(Late, match="Now open: Turn 2"):
        match.referee.read("1", 1, phase=1)
    with pytest.raises(Late, match="before Turn 2 was shown"):
        match.apply(match.referee.read("1", 1))


def test_an_undo_restores_the_step_before_under_a_new_phase_id():
    match = duel()
    match.send(0, "2")
    match.send(0, "1")
    with pytest.raises(Illegal, match="moved on"):
        match.apply(log.Undo(line=2))
    [clock] = undo(match).prompts
    assert (match.view().total, clock.deadline.phase, clock.id) == (2, "Turn 2", 4)


def test_an_undo_reverses_garnets_unless_they_have_been_spent():
    match = Played(CUSTOM, 2)
    match.apply(log.Adjust(seat=0, figure="garnets", amount=5, reason="a prize"))
    with pytest.raises(Illegal, match="have been spent"):
        match.record.apply(log.Undo(line=1), log.Stamp(at=0, handled=0, garnets={0: 4}))
    match.record.apply(log.Undo(line=1), log.Stamp(at=0, handled=0, garnets={0: 15}))
    assert match.record.garnets()[0] == 10


def test_cancelling_refunds_and_is_final():
    match = Played(CUSTOM, 2)
    match.apply(log.Adjust(seat=1, figure="garnets", amount=-99, reason="a fine"))
    assert match.record.garnets()[1] == 0
    match.apply(log.Cancel())
    assert match.record.garnets() == {0: 10, 1: 10} and not match.referee.clocks.open
    for input in (log.Undo(line=1), log.Pause()):
        with pytest.raises(Illegal, match="cancelled"):
            match.apply(input)
    assert match.apply(log.Look(at="everything")).line.outcome is None


def test_amendments_and_rulings_are_kept_and_can_be_undone():
    match = duel()
    match.apply(log.Ruling(text="No sevens."))
    match.apply(log.Amend(option="turn_time", value="1 min"))
    assert match.referee.position.options.turn_time == 60 and len(match.referee.position.amendments) == 2
    undo(match)
    assert match.referee.position.options.turn_time == 20 and len(match.referee.position.amendments) == 1


def test_a_substitution_can_leave_a_match_with_a_referee():
    match = duel()
    match.apply(log.Replace(seat=0, person=3, refereed=True))
    assert match.referee.position.refereed


def test_what_a_game_does_not_offer_is_refused():
    match, game = duel(), Duel()
    attempts = {
        "already started": lambda: match.apply(match.record.lines[0].input),
        "A host has no moves": lambda: match.send(Watcher.HOST, "1"),
        "no figures": lambda: match.apply(log.Adjust(seat=0, figure="total", amount=1, reason="x")),
        "no files": lambda: game.attach(game.parse("1", None), (Attachment(name="a", sha256="0", size=1),)),
        "no uploads": lambda: game.read_upload("", 1, game.options_type()),
        "rules version 9": lambda: Referee.load(game, "", match.referee.save().replace('version":1', 'version":9')),
    }
    for reason, attempt in attempts.items():
        with pytest.raises(Illegal, match=reason):
            attempt()
