import pytest

from engines.core.players import Computer
from engines.core.running.questions import Question
from engines.core.running.selfplay import new_record, play_out
from engines.genius_board.game import GAME
from engines.genius_board.model import Rules
from tests.engines.genius_board.staged import Staged
from tests.support.effort import effort


def choice(staged, seat=0, level="normal"):
    question = Question.put(staged.record.referee, seat, Computer(level=level), 0, ())
    return question.answer().text if question else None


def test_it_draws_only_when_nothing_fits_and_passes_only_with_no_pool():
    assert choice(Staged([120, 200], [50], board=[104])) == "play 120"
    assert choice(Staged([200], [50], board=[104])) == "draw"
    assert choice(Staged([256], [240, 255], pool=[])) == "pass"
    assert choice(Staged([200], [50], board=[104]), seat=1) is None


def test_it_turns_a_reversible_tile_the_way_that_opens_its_other_tiles():
    assert choice(Staged([86, 102, 118], [200], board=[70, 82])) == "play 86"
    assert choice(Staged([86, 114, 130], [200], board=[70, 82])) == "play 98"


def test_it_opens_the_fewest_squares_for_others():
    assert choice(Staged([120, 200], [50, 51, 52], board=[104, 119, 121, 184])) == "play 120"


def test_it_goes_out_by_a_corner():
    staged = Staged([256, 120], [50, 51, 52], board=[240, 104])
    staged.play(choice(staged))
    staged.play(choice(staged))
    assert staged.ranking == [0, 1]


def test_it_plays_a_prime_to_shed_the_tile_that_is_furthest_off():
    staged = Staged([37, 20, 54, 250], [200, 201, 202], board=[21, 120, 125, 90, 180])
    assert choice(staged) == "play 37"
    staged.play("play 37")
    assert choice(staged) == "swap 250 with the pool"


def test_an_easy_player_sheds_its_highest_tile_even_if_it_fits():
    staged = Staged([37, 120, 250], [200], board=[21, 234])
    staged.play("play 37")
    assert [choice(staged, level=level) for level in ("easy", "normal")] == [
        f"swap {n} with the pool" for n in (250, 120)
    ]


def test_it_swaps_with_whoever_is_closest_to_winning():
    staged = Staged([44, 45, 250], [200, 201, 202], [100], [150, 152], board=[28])
    staged.play("play 44")
    assert choice(staged) == "swap 250 with seat 3"


TABLES = [(3, "easy", False), (4, "hard", False), (2, "normal", True)]


@pytest.mark.parametrize(("seats", "level", "scoring"), effort(TABLES[:2], TABLES))
def test_it_finishes_a_match_at_any_table(seats, level, scoring):
    record = new_record(GAME, "strong", seats, Rules(scoring=scoring, score_limit=900, hand_size=effort(2, 4)))
    play_out(record, computers=dict.fromkeys(range(seats), Computer(level=level)))
    assert record.referee.outcome.reason in ("a player had no tiles left", f"a total reached {900}")
