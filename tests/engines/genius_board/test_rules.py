import pytest

from engines.core import Ambiguous, Illegal, Unreadable, Watcher
from engines.core.running import log
from engines.genius_board import model
from engines.genius_board.game import GAME
from engines.genius_board.tiles import DUTIES, PAIRS, neighbours
from tests.engines.genius_board.staged import Staged

BOTH_WAYS = [*PAIRS, *(pair[::-1] for pair in PAIRS)]


def test_rows_do_not_wrap():
    assert [list(neighbours(square)) for square in (1, 16, 17, 120, 241, 256)] == [
        [2, 17],
        [15, 32],
        [1, 18, 33],
        [104, 119, 121, 136],
        [225, 242],
        [240, 255],
    ]
    match = Staged([49, 65, 64], [200], board=[48])
    match.refuses("49", "no tile on 33, 50 or 65")
    match.refuses("65", "does not fit")
    match.refuses("47", "You hold no 47")
    match.refuses("48", "already on the board")
    match.play("64")
    assert match.state.mover == 1


def test_the_numbers_that_bring_duties():
    assert len(DUTIES["exchange"]) == 54 and sum(DUTIES["exchange"]) == 6081
    assert sorted(DUTIES["swap"]) == [11, 22, 33, 44, 55, 66, 77, 88, 99, 111, 222]


@pytest.mark.parametrize(("tile", "twin"), BOTH_WAYS)
@pytest.mark.parametrize("turned", [False, True])
def test_a_reversible_tile_plays_as_either_number_and_locks_its_twin(tile, twin, turned):
    first, second = (twin, tile) if turned else (tile, twin)
    match = Staged([tile], [twin], [200], board=[first + 16, second + 16], scoring=True)
    assert match.record.referee.view(0).playable == sorted((tile, twin))
    match.refuses(f"{tile}/{twin}", "fits both ways", Ambiguous)
    ended = next(told.event for told in match.play(f"play {first}") if isinstance(told.event, model.RoundEnded))
    assert first in ended.board and second not in ended.board
    assert {line.seat: line.points for line in ended.standings} == {0: 0, 1: second, 2: 200}

    match = Staged([twin, 200], [201], board=[first + 16, second + 16, tile])
    match.state.board[first] = match.state.board.pop(tile)
    match.refuses(f"play {first}", f"can only be {second}")
    match.play(f"play {tile}/{twin}")
    assert (match.state.board[first], match.state.board[second]) == (tile, twin)


@pytest.mark.parametrize(
    ("tile", "number", "steps"),
    [
        (91, 16, ["give"]),
        (16, 91, []),
        (241, 241, ["give", "exchange"]),
        (11, 11, ["exchange", "swap"]),
        (68, 89, ["exchange"]),
        (89, 68, []),
        (66, 99, ["swap"]),
        (121, 121, []),
    ],
)
def test_duties_follow_the_number_played(tile, number, steps):
    match = Staged([tile, 200, 201], [202], board=[neighbours(number)[0]])
    match.play(str(number))
    assert (match.state.mover, match.state.steps) == ((0, steps) if steps else (1, ["move"]))


def test_a_corner_gives_a_tile_and_only_the_two_players_learn_which():
    match = Staged([1, 50, 60], [70], [80], board=[2])
    match.play("1")
    match.refuses("play 50", "must now `give`")
    match.refuses("give 50", "Which opponent", Ambiguous)
    match.refuses("give 50 to seat 1", "Choose an opponent")
    match.refuses("give 50 to seat 4", "Choose an opponent")
    events = match.play("give 50 to seat 3")
    assert match.hands == [[60], [70], [50, 80]]
    assert [told.to for told in events if "50" in repr(told.event)] == [(0,), (2,)]


def test_giving_the_last_tile_away_wins_and_skips_the_prime():
    match = Staged([241, 50], [70], [60], board=[242])
    match.play("241", "give 50 to seat 3")
    assert match.ranking == [0, 1, 2] and match.state.result.standings[2].points == 110


def test_eleven_swaps_with_the_pool_and_then_with_an_opponent():
    match = Staged([11, 50], [70], pool=[120])
    match.play("11")
    match.refuses("swap 50 with seat 2", "with the pool")
    match.play("swap 50")
    assert match.hands[0] == [120] and match.state.pool == [50]
    match.refuses("play 120", "with an opponent")
    match.refuses("swap 120 with the pool", "with an opponent")
    match.play("swap 120")
    assert match.hands == [[70], [120]] and match.state.mover == 1


def test_only_the_drawn_tile_may_follow_a_draw():
    match = Staged([50], [70], pool=[120, 130])
    match.refuses("keep", "play a tile, or draw")
    match.refuses("pass", "Nobody passes")
    match.play("draw")
    match.refuses("50", "only the drawn tile")
    match.refuses("draw", "You have drawn")
    match.play("play it", "draw", "keep")
    assert [len(hand) for hand in match.hands] == [1, 2]


def test_with_the_pool_empty_a_player_must_play_or_else_pass():
    match = Staged([1], [2, 17], pool=[])
    match.refuses("draw", "pool is empty")
    match.play("pass")
    match.refuses("pass", "you must play")
    match.play("2")
    assert match.hands == [[1], [17]] and match.state.mover == 0, "there is no prime swap"


@pytest.mark.parametrize("ending", ["keep", "time up"])
def test_nothing_public_shows_whether_a_drawn_tile_fits(ending):
    def watched(tile):
        match = Staged([50], [70], [80], board=[100], turn_time="30s", reserve="60s")
        match.state.pool, seen = [tile], []
        for step in (lambda: match.play("draw"), match.miss if ending == "time up" else lambda: match.play("keep")):
            events = step()
            for viewer in (Watcher.SPECTATOR, 1):
                seen += [[told for told in events if told.reaches(viewer)], match.record.referee.view(viewer)]
            seen.append(match.record.referee.clocks.clone())
        return seen, match.record.referee.view(0).racks[0][-1].fits

    (fitting, fits), (other, does_not) = watched(101), watched(200)
    assert fitting == other and (fits, does_not) == ((101,), ())


def test_a_missed_turn_draws_and_keeps():
    match = Staged([50], [70], [80], pool=[120])
    match.miss()
    assert match.hands[0] == [50, 120] and match.state.mover == 1


def test_with_the_pool_empty_the_dice_play_and_settle_the_duty():
    match = Staged([1], [22, 241], [2, 17, 225, 242], pool=[])
    assert isinstance(match.miss()[-1].event, model.Passed)
    match.miss()
    assert 22 in match.state.board and match.state.steps == ["swap"]
    match.miss()
    assert [len(hand) for hand in match.hands] == [1, 1, 4] and match.hands[1] != [241] and match.state.mover == 2


def test_in_a_match_of_two_running_out_loses():
    match = Staged([50], [70], turn_time="30s")
    match.miss()
    assert match.ranking == [1, 0] and match.record.referee.outcome.reason == "a player ran out of time"


def test_each_step_has_a_turns_time_and_shares_the_reserve():
    match = Staged([50], [70], turn_time="30s", reserve="60s")
    match.play("draw", after=45)
    assert match.clock.deadline.seconds == 75
    match.play("keep", after=40)
    assert [player.reserve for player in match.record.referee.view(0).players] == [35, 60]


def test_a_resigner_returns_their_tiles_is_skipped_and_ranks_last():
    match = Staged([1, 50], [70], [80, 90], [100], pool=[120])
    match.play("1")
    match.apply(log.Resign(seat=1))
    match.refuses("give 50 to seat 2", "still in the match")
    match.apply(log.Resign(seat=0))
    assert match.state.pool == [50, 70, 120] and match.state.mover == 2
    with pytest.raises(Illegal, match="already resigned"):
        match.apply(log.Resign(seat=0))
    match.play("80", "100")
    assert match.ranking == [3, 2, 0, 1]


def test_equal_sums_rank_by_priority():
    match = Staged([50], [30, 70], [100], board=[51])
    match.state.players[1].priority = 9
    match.play("50")
    assert match.ranking == [0, 2, 1]


@pytest.mark.parametrize(("total", "over"), [(4799, False), (4800, True)])
def test_the_long_game_ends_when_a_total_reaches_5000_and_the_lowest_wins(total, over):
    match = Staged([50], [200], [70], board=[51], scoring=True)
    match.apply(log.Adjust(seat=0, figure="total", amount=900, reason=""))
    match.apply(log.Adjust(seat=1, figure="total", amount=total, reason=""))
    match.play("50")
    assert [player.total for player in match.state.players] == [900, total + 200, 70]
    if over:
        assert match.ranking == [2, 0, 1]
    else:
        assert match.clock.deadline.phase == "Round 2, turn 1" and [len(hand) for hand in match.hands] == [7, 7, 7]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((text, model.Play(number=57)) for text in ("57", "Play 57.", "place tile #57", "play57", "５７", "`57`")),
        ("play 6 as 9", model.Play(number=9)),
        ("Draw a tile", model.Draw()),
        ("KEEP IT!", model.Keep()),
        ("give my 9 / 6 to seat 2", model.Trade(duty="give", number=6, opponent=1)),
        ("give seat 2 57", model.Trade(duty="give", number=57, opponent=1)),
        ("exchange 57 for the pool", model.Trade(duty="exchange", number=57)),
        ("Switch 57 with Seat 3", model.Trade(duty="swap", number=57, opponent=2)),
    ],
)
def test_moves_are_read_as_people_type_them(typed, move):
    assert GAME.parse(typed, Staged([50], [70]).record.referee.view(0)) == move


@pytest.mark.parametrize(
    ("typed", "error", "words"),
    [
        ("", Unreadable, "not a move"),
        ("57 58", Unreadable, "not a move"),
        ("0", Unreadable, "from 1 to 256"),
        ("257", Unreadable, "from 1 to 256"),
        ("9" * 1500, Unreadable, "from 1 to 256"),
        ("6/8", Unreadable, "not a reversible tile"),
        ("give 50 to nobody", Unreadable, "no player called"),
        ("play", Ambiguous, "Which tile"),
    ],
)
def test_unreadable_moves_name_the_cause(typed, error, words):
    Staged([50], [70]).refuses(typed, words, error)
