from fractions import Fraction

from engines.core.ranking import by_score, places


def test_ties_share_a_place_and_resigners_come_last():
    outcome = by_score({0: 9, 1: Fraction(7, 2), 2: Fraction(14, 4), 3: 1, 4: 8}, resigned=[0, 4], reason="done")
    assert (outcome.winners, outcome.losers) == ((1, 2), (0,))
    assert places(outcome) == {1: 1, 2: 1, 3: 3, 4: 4, 0: 5}


def test_if_all_tie_nobody_wins():
    outcome = by_score({0: 1, 1: 1}, resigned=[], reason="done")
    assert (outcome.winners, outcome.losers) == ((), (0, 1))
