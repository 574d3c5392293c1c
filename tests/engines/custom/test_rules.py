import pytest

from engines.core import Attachment, Dice, Refusal, Watcher
from engines.core.conformance import CHECKS
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.selfplay import new_record, play_out
from engines.custom import model
from engines.custom.game import GAME
from engines.custom.model import Rules
from tests.support.effort import Variant

SEED = "custom"


class Table:
    def __init__(self, players=4, **options):
        self.record = new_record(GAME, SEED, players, Rules(**options))
        self.referee = self.record.referee
        self.now = 0

    def apply(self, input):
        self.now += 1
        events = self.record.apply(input, Stamp(at=self.now, handled=self.now)).events
        for clock in self.referee.clocks.open:
            self.record.apply(log.Shown(phase=clock.id), Stamp(at=self.now, handled=self.now))
        return events

    def host(self, *lines):
        return self.apply(self.referee.read("\n".join(lines), Watcher.HOST, by_host=True))

    def play(self, seat, text):
        return self.apply(self.referee.read(text, seat))

    def time_up(self):
        return self.apply(log.Close(phase=self.referee.clocks.open[0].id))

    def finish(self, *ranking, winners="", losers="", immune=""):
        self.host(f"finish {winners}", losers, immune, "", *ranking)
        return self.referee.outcome

    @property
    def deadline(self):
        return self.referee.clocks.open[0].deadline


def public(events, kind):
    return [told.event for told in events if told.to == "everyone" and isinstance(told.event, kind)]


def test_the_last_submission_counts_and_stays_sealed_until_the_host_reveals():
    table = Table()
    table.host("round", "", "", "Vote.")
    table.play(0, "first")
    table.play(0, "second\nthoughts")
    assert table.deadline.waiting == (1, 2, 3)
    closing = table.time_up()
    assert [told.event for told in closing] == [model.RoundClosed(round=1, received=1, missing=(1, 2, 3), held=True)]
    assert "second" not in repr(table.referee.view(1))
    assert [(e.seat, e.words.text) for e in public(table.host("reveal"), model.Revealed)] == [(0, "second\nthoughts")]
    with pytest.raises(Refusal, match="No closed round"):
        table.host("reveal")


def test_an_anonymous_reveal_is_shuffled_and_can_be_named_later():
    table = Table(8)
    table.host("round", "", "anonymous", "Vote.")
    for seat in range(8):
        table.play(seat, str(seat))
    shown = public(table.time_up(), model.Revealed)
    assert {event.seat for event in shown} == {None}
    assert [int(event.words.text) for event in shown] == Dice(SEED, "rules", "reveal", 1).shuffled(range(8))
    assert [event.seat for event in public(table.host("reveal 1"), model.Revealed)] == list(range(8))


@pytest.mark.parametrize(
    ("options", "typed", "seconds"),
    [({}, "", 86400), ({"pace": "live"}, "", 300), ({"round_time": 90}, "", 90), ({}, "2h", 7200), ({}, "None", None)],
)
def test_a_rounds_length(options, typed, seconds):
    table = Table(**options)
    table.host(f"round {typed}", "", "", "Go.")
    assert table.deadline.seconds == seconds


def test_an_old_buzz_button_never_replaces_a_submission():
    table = Table()
    table.host("buzzer", "", "", "Quick!")
    table.time_up()
    table.host("round", "", "", "Say something.")
    table.play(0, "buzz")
    with pytest.raises(Refusal, match="not open"):
        table.play(0, "buzz 1")
    assert table.referee.view(0).mine.text == "buzz"
    table.play(0, "Answer: buzz 1")
    assert table.referee.view(0).mine.text == "buzz 1"


def test_turns_go_round_spend_the_reserve_and_skip_who_resigned():
    table = Table()
    table.host("turns 10s", "3 1 2", "20s", "2", "Bid.")
    assert (table.deadline.seats, table.deadline.seconds) == ((2,), 30)
    started = table.now
    with pytest.raises(Refusal, match="not your turn"):
        table.play(0, "1")
    table.now = started + 25_000 - 1
    table.play(2, "5")
    table.apply(log.Resign(seat=0))
    assert public(table.time_up(), model.Spoke) == [model.Spoke(seat=1, words=None)]
    assert (table.deadline.seats, table.deadline.seconds) == ((2,), 15)
    table.play(2, "6")
    table.play(1, "7")
    assert table.deadline.phase == "Between rounds"


def test_the_dice_follow_from_the_seed_and_the_rolls_number():
    table = Table()
    first, second = Dice(SEED, "rules", "roll", 1), Dice(SEED, "rules", "roll", 2)
    assert public(table.host("roll 3D20"), model.Rolled)[0].results == tuple(first.between(1, 20) for _ in range(3))
    assert public(table.host("roll shuffle players"), model.Rolled)[0].results == tuple(second.shuffled(range(4)))


def test_a_deal_tells_each_seat_only_its_own():
    events = Table().host("roll deal spy, cook, king, fool, monk")
    own = {told.to: told.event.results for told in events if isinstance(told.to, tuple)}
    (whole,) = (told.event for told in events if told.to == "afterwards")
    assert own == {(seat,): (whole.results[seat],) for seat in range(4)} and len(set(whole.results)) == 4
    assert public(events, model.Event) == [model.RolledInPrivate(number=1)]


def test_scores_add_and_set_and_rank():
    table = Table()
    table.host("score all: +2", "1: =1,000", "2 3: − 5", "2: 1")
    assert table.referee.view(0).scores == (1000, -2, -3, 2)
    assert table.finish("scores").ranking == ((0,), (3,), (1,), (2,))


@pytest.mark.parametrize(
    ("ranking", "named", "winners", "losers", "immune"),
    [
        (["2", "1 3", "4"], {}, (1,), (3,), (1,)),
        (["1 2", "rest"], {}, (0, 1), (2, 3), (0, 1)),
        (["rest"], {}, (), (0, 1, 2, 3), ()),
        (["1", "2", "3", "4"], {"immune": "1 4"}, (0,), (2,), (0, 3)),
        (["1", "rest"], {"winners": "none", "losers": "2"}, (), (1,), ()),
        (["1", "rest"], {"immune": "none", "losers": "none"}, (0,), (), ()),
    ],
)
def test_the_outcome(ranking, named, winners, losers, immune):
    outcome = Table().finish(*ranking, **named)
    assert (outcome.winners, outcome.losers, outcome.immune) == (winners, losers, immune)


def test_who_resigned_ranks_last_and_prizes_are_listed():
    table = Table()
    table.host("pay 2: +3", "3: -10")
    table.apply(log.Resign(seat=0))
    outcome = table.finish("1", "2", "3 4")
    assert (outcome.ranking, outcome.losers) == (((1,), (2, 3), (0,)), (0,))
    assert [(prize.seat, prize.amount) for prize in outcome.payouts] == [(1, 3)]
    assert dict(table.record.garnets()) == {0: 10, 1: 13, 2: 0, 3: 10}


def test_the_last_player_left_wins():
    table = Table(2)
    table.host("round", "", "", "Go.")
    table.apply(log.Resign(seat=1))
    assert table.referee.outcome.winners == (0,) and not table.referee.clocks.open


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("dance", "not something that a host can do"),
        ("round", "prompt is empty"),
        ("round 5\n\n\nGo", "needs a unit"),
        ("round 31 days\n\n\nGo", "1 s to 30 days"),
        ("round\n\nloudly\nGo", "no way to reveal"),
        ("round\n\n\n" + "x" * 1501, "1,501 characters"),
        ("turns\n\n\n0\nGo", "from 1 to 100"),
        ("close", "No round is open"),
        ("tell\nHello", "Name who"),
        ("tell 9\nHello", "Leave out seat 9"),
        ("roll 0d6", "number of dice"),
        ("roll d1", "number of sides"),
        ("roll pick 3 of a, b", "needs 3 to draw from, and there are 2"),
        ("roll deal a, b", "needs 4 to draw from"),
        ("roll shuffle a b c", "commas between"),
        ("score 1: 1.5.5", "An amount is a number"),
        ("pay 1: 1.5", "whole numbers"),
        ("score 1: 0", "changes nothing"),
        ("pay 1: +1\n2: -11", "than seat 2 can pay"),
        ("pay 1: =4", "cannot be set"),
        ("finish\n\n\n\n1\n2", "leaves out seat 3, seat 4"),
        ("finish\n\n\n\n1\n1\nrest", "seat 1 more than once"),
        ("finish\n\n\n\nrest\n1\nrest", "only once"),
        ("finish\n\n\n\n9\nrest", "no seat 9"),
        ("finish\n2\n2\n\nscores", "seat 2 cannot lose"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_ruling_is_refused_and_changes_nothing(move, reason):
    table = Table()
    before = table.referee.save()
    with pytest.raises(Refusal, match=reason):
        table.host(move)
    assert table.referee.save() == before


def test_self_play_makes_every_kind_of_ruling():
    lines = [line for seed in "abcdef" for line in play_out(new_record(GAME, seed)).lines]
    made = {line.input.action["$"] for line in lines if line.input.kind == "play" and line.input.seat is None}
    assert made == {kind.__name__ for kind in model.Ruling.__args__}


VARIANT = Variant(GAME, Rules(pace="live", hold=True, reveal="all"), seed="live")


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_it_conforms_at_live_pace_with_rounds_held(check):
    check(VARIANT)


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        (f"roll pick a, {'b' * 101}", "too long to draw"),
        ("score nobody: 3", "needs a name and an amount"),
        ("finish", "Give the ranking"),
        (f"finish\n\n\n{'x' * 101}\nscores", "The reason is 101 characters"),
        ("finish all\n\n\n\nscores", "one by one"),
    ],
    ids=lambda text: text[:16],
)
def test_a_ruling_with_a_field_that_cannot_be_used(ruling, reason):
    with pytest.raises(Refusal, match=reason):
        Table().host(ruling)


def test_a_round_is_revealed_only_once_closed_and_only_if_it_was_held():
    table = Table()
    table.host("round", "", "", "Vote.")
    table.play(0, "red")
    with pytest.raises(Refusal, match="Round 1 is still open"):
        table.host("reveal 1")
    table.time_up()
    with pytest.raises(Refusal, match=r"Round 2 has nothing to reveal. Still sealed: 1"):
        table.host("reveal 2")


@pytest.mark.parametrize(("call", "move"), [("round", "red"), ("buzzer", "buzz")])
def test_a_resigner_leaves_the_open_round_with_what_they_sent(call, move):
    table = Table()
    table.host(call, "1 2", "", "Go.")
    with pytest.raises(Refusal, match="not in Round 1"):
        table.play(3, move)
    table.play(0, move)
    table.apply(log.Resign(seat=0))
    assert table.deadline.seats == table.deadline.waiting == (1,)
    table.apply(log.Resign(seat=1))
    assert table.referee.view(2).call is None and table.referee.view(Watcher.HOST).held == ()


def test_files_go_with_words_and_nothing_else():
    files = (Attachment(name="map.png", sha256="0" * 64, size=1),)
    assert GAME.attach(model.Submit(words=model.Words(text="")), files).words.files == files
    with pytest.raises(Refusal, match="A file cannot go with that"):
        GAME.attach(model.Close(), files)
