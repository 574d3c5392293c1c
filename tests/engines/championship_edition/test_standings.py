import pytest

from engines.championship_edition.model import Match, Pair, Rules
from engines.championship_edition.peeks import ghost_price
from engines.championship_edition.standings import figures, outcome, result
from engines.core import FollowUp


def match(scores, ghost_points, priorities=(0, 1, 2, 3), resigned=()):
    pairs = [
        Pair(player=seat, guest=10 + seat, priority=priority, time=0, overflow=0, score=score, ghost_points=points)
        for seat, (score, points, priority) in enumerate(zip(scores, ghost_points, priorities, strict=False))
    ]
    return Match(rules=Rules(), pairs=pairs, resigned=list(resigned), ending="done")


@pytest.mark.parametrize(
    ("played", "order", "losing_guest"),
    [
        (match([10, 40, 30, 20], [1, 2, 3, 4]), [1, 2, 3, 0], 10),
        (match([10, 40, 30, 20], [2, 1, 3, 4]), [2, 1, 3, 0], 11),
        (match([5, 5, 5, 5], [1, 9, 9, 9], priorities=(3, 2, 0, 1)), [2, 3, 1, 0], 10),
        (match([40, 30, 20, 10], [1, 1, 5, 5]), [0, 1, 2, 3], 11),
        (match([40, 30, 20, 10], [1, 1, 5, 5], priorities=(1, 0, 2, 3)), [1, 0, 2, 3], 10),
        (match([40, 30, 20, 10], [5, 5, 5, 1], resigned=[0, 1]), [2, 3, 1, 0], 13),
        (match([40, 30], [5, 1], resigned=[0]), [1, 0], 11),
        (match([7], [0]), [0], None),
    ],
)
def test_the_ranking(played, order, losing_guest):
    assert [line.player for line in result(played).standings] == order
    assert result(played).losing_guest == losing_guest


def test_the_last_four_owe_two_death_matches():
    ended = outcome(match([10, 40, 30, 20], [1, 2, 3, 4]))
    assert ended.winners == (1,)
    assert ended.follow_ups == (FollowUp(seats=(3, 0)), FollowUp(seats=(2,), winner_of=0))


def test_equal_figures_share_a_rank():
    played = match([10, 40, 40, 20], [0] * 4)
    assert [figures(played, pair).score_rank for pair in played.pairs] == [4, 1, 1, 3]


def test_the_price_of_a_peek_in_ghost_points():
    assert [ghost_price(ahead) for ahead in (1, 2, 3, 4, 5, 8, 9)] == [1, 1, 2, 2, 3, 3, 4]


def test_the_power_rounds():
    assert [round for round in range(1, 17) if Rules().has_power(round)] == [5, 9, 12, 14, 15, 16]
    assert not any(map(Rules().amended("power_rounds", "None").has_power, range(1, 20)))
