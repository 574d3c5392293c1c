from fractions import Fraction
from pathlib import Path

import pytest

from engines.core import Refusal, Watcher
from engines.core.conformance import CHECKS, Trial
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.selfplay import new_record
from engines.scamming_horse_race.game import GAME
from engines.scamming_horse_race.hints import Programme
from engines.scamming_horse_race.model import Rules
from engines.scamming_horse_race.sheet import parse_race

RACE = parse_race(Path(__file__).with_name("race.csv").read_text()).but(names=tuple("ABCDEFGH"))
"""Horse 1 leads and stalls on space 17 in round 6. Horses 5 and 3 finish in round 10."""
PROGRAMME = Programme(race=RACE, dealt=("first", "second", "third"), paid=("one", "two", "three"))


class Meeting:
    def __init__(self, **options):
        self.record = new_record(GAME, "rules", 3, Rules(**options))
        self.view = self.record.referee.view
        self.supply(PROGRAMME)
        self.clocks = self.record.referee.clocks

    def take(self, input):
        return self.record.apply(input, Stamp(at=0, handled=0)).events

    def supply(self, content):
        return self.take(log.Supply(number=1, content=GAME.contents.dump(content)))

    def send(self, seat, text):
        return self.take(self.record.referee.read(text, seat, by_host=True))

    def refusal(self, seat, text):
        with pytest.raises(Refusal) as refused:
            self.send(seat, text)
        return str(refused.value)

    def close(self, *bets):
        for seat, bet in enumerate(bets):
            self.send(seat, bet)
        return [told.event for told in self.take(log.Close(phase=self.clocks.open[0].id))]

    def run_to(self, round):
        while not self.record.referee.over and self.view(0).track.round < round:
            self.close()
        return self

    def garnets(self):
        return [self.record.garnets()[seat] for seat in range(3)]


def test_payouts_are_exact_and_use_the_final_odds():
    meeting = Meeting().run_to(1)
    meeting.close("5x3", "3x1 1x2", "1x3")
    assert [meeting.view(2).track.odds(horse) for horse in (5, 3, 2)] == [Fraction(3, 2), Fraction(9, 2), None]
    for _ in range(4):
        meeting.close("1x3", "1x3", "1x3")
    meeting.close("3x2", "5x1 2x1", "pass")
    results = meeting.run_to(12).view(0).result.results
    # 49 chips were bet: 4 on horse 5 and 3 on horse 3.
    assert [each.payout for each in results] == [Fraction(49, 8) * 3 + Fraction(49, 6) * 2, Fraction(343, 24), 0]
    outcome = meeting.record.referee.outcome
    assert (outcome.ranking, outcome.losers, meeting.garnets()) == (((0,), (1,), (2,)), (2,), [13, 11, 10])
    assert outcome.reason == "the second horse finished in round 10"


def test_an_unbacked_winner_pays_no_one_and_ties_share_a_place():
    meeting = Meeting().run_to(1)
    meeting.close("5x1", "1x3", "5x1 2x1")
    assert [each.payout for each in meeting.run_to(12).view(0).result.results] == [Fraction(3, 2), Fraction(3, 2), 0]
    assert meeting.record.referee.outcome.ranking == ((0, 2), (1,))


def test_the_no_bet_zone_begins_at_space_17():
    meeting = Meeting().run_to(6)
    assert meeting.refusal(0, "5x1 1x1") == "Horse 1 is on space 17, in the no-bet zone."
    assert meeting.run_to(8).view(0).track.spaces[4] == 16 and meeting.send(0, "5x3")
    assert Meeting(no_bet_zone=3).run_to(6).send(0, "1x3")


def test_a_bet_is_sealed_replaceable_and_limited():
    meeting = Meeting(chips=4)
    assert meeting.refusal(0, "3x1") == "Betting opens after round 1."
    meeting.run_to(1).send(0, "1x3")
    assert [told.to for told in meeting.send(0, "2x3")] == [(0,)]
    assert "4 chips, and the most for a round is 3" in meeting.refusal(0, "3x2 5x2")
    assert meeting.view(1).track.totals == (0,) * 8 and meeting.view(Watcher.HOST).host.seats[0].bet == (2, 2, 2)
    closed = meeting.close()[0]
    assert (closed.chips, closed.by_seat) == ((2, 2, 2), None) and "you have 1 left" in meeting.refusal(0, "3x2")
    meeting.close("3xmax")
    assert meeting.clocks.open[0].deadline.seats == (1, 2) and meeting.refusal(0, "3") == "You have no chips left."


def test_open_bets_name_who_bet():
    assert Meeting(open_bets=True).run_to(1).close("3x2", "pass")[0].by_seat == {0: (3, 3), 1: ()}


def test_the_race_runs_through_once_nobody_can_bet():
    meeting = Meeting(chips=1).run_to(1)
    _, *rounds, revealed = meeting.close("3", "4", "5")
    assert [(run.track.round, run.betting) for run in rounds] == [(round, False) for round in range(2, 10)]
    assert revealed.finish.order == (5, 3, 7, 6, 1, 8, 2, 4)


def test_a_hint_is_paid_for_once_by_each_buyer():
    meeting = Meeting(hint_price=4)
    for seat in (0, 1):
        assert [(told.to, told.event.hint) for told in meeting.send(seat, "hint 2")] == [((seat,), "two")]
    assert "not charged again" in meeting.refusal(0, "hint 2") and "1 to 3" in meeting.refusal(0, "hint 4")
    meeting.send(0, "hint 3")
    assert meeting.refusal(0, "hint 1") == "That costs 4 garnets, and you have 2."
    assert meeting.garnets() == [2, 6, 10] and meeting.view(2).me.bought == {}


def test_a_race_replaced_in_the_paddock_refunds_its_hints():
    meeting = Meeting()
    meeting.send(0, "hint 1")
    meeting.supply(RACE)
    assert meeting.garnets() == [10] * 3 and meeting.record.referee.needs()[0].race == RACE
    assert "being prepared" in meeting.refusal(0, "hint 1")
    meeting.supply(PROGRAMME)
    with pytest.raises(Refusal, match="has begun"):
        meeting.run_to(1).supply(RACE)


def test_taking_chips_away_cuts_a_sealed_bet():
    meeting = Meeting().run_to(1)
    meeting.send(0, "3x3")
    meeting.take(log.Adjust(seat=0, figure="chips", amount=-18, reason="a penalty"))
    assert meeting.close()[0].chips == (3, 3) and meeting.view(0).me.chips == 0


def test_a_resigner_ranks_last_and_leaves_their_chips_in_the_pool():
    meeting = Meeting().run_to(1)
    meeting.close("5x3", "5x1", "1x2")
    meeting.send(0, "3x3")
    meeting.take(log.Resign(seat=0))
    results = meeting.run_to(12).view(0).result.results
    assert [(each.seat, each.payout) for each in results] == [(1, Fraction(3, 4)), (2, 0), (0, 0)]


class ThreePlayers(Trial):
    def records(self):
        yield new_record(self.game, self.seed, 3, self.options)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_it_conforms_under_other_options(check):
    check(ThreePlayers(GAME, Rules(pace="daily", open_bets=True, no_bet_zone=0, bet_limit=5, hint_price=0)))
