from collections import Counter
from functools import cache
from itertools import combinations, islice

import pytest

from engines.core import Dice, Illegal
from engines.monorail.loops import completions
from engines.monorail.notation import parse_tiles
from engines.monorail.perfect import OPENINGS
from engines.monorail.solver import Solver, up_to_symmetry
from engines.monorail.track import extensions, first_tiles, is_loop, lay, place, track_of
from tests.support.effort import effort

OPENING = track_of(())


@pytest.fixture(scope="module")
def loops():
    return [frozenset(loop) for loop in completions(OPENING)]


@pytest.fixture(scope="module")
def opening():
    return Solver(OPENING)


def test_there_are_23162_loops(loops):
    assert len(set(loops)) == len(loops) == 23_162
    assert Counter(len(loop) + 2 for loop in loops) == {8: 2, 10: 16, 12: 94, 14: 550, 16: 3236, 18: 19_264}
    assert all(is_loop(lay(OPENING, list(loop))) for loop in loops[::50])


def test_588_first_moves_keep_a_loop_possible(opening):
    legal = drafts = {frozenset([tile]) for tile in first_tiles(OPENING)}
    while drafts := {draft | {tile} for draft in drafts for tile in extensions(OPENING, list(draft))}:
        legal = legal | drafts
    possible = set(map(frozenset, opening.placements()))
    assert possible <= legal
    for move in sorted(legal, key=sorted)[:: effort(20, 1)]:
        assert any(completions(track_of(move))) == (move in possible)
    assert len(possible) == 588 < len(legal)
    assert len({up_to_symmetry(move) for move in possible}) == 150


def test_the_first_player_wins_with_exactly_20_moves(opening):
    """The suite proves the first that is found, and the long run that there are no others."""
    winning = set(islice(opening.winning_placements(), effort(1, None)))
    assert len(winning) == effort(1, 20) and winning <= set(OPENINGS)
    assert len(set(OPENINGS)) == 20 and len({up_to_symmetry(move) for move in OPENINGS}) == 5


def test_the_search_from_any_position_agrees_with_the_list_of_all_loops(loops):
    dice, counts = Dice("positions"), []
    for _ in range(effort(40, 150)):
        tiles = dice.sample(sorted(dice.choice(loops)), dice.between(2, 6))
        if dice.chance(1, 2):
            tiles.append(dice.choice(first_tiles(track_of(tiles))))
        laid = frozenset(tiles)
        expected = {loop - laid for loop in loops if laid <= loop}
        assert set(map(frozenset, completions(track_of(tiles)))) == expected
        counts.append(len(expected))
    assert counts.count(0) > len(counts) / 8 and max(counts) > 100


def test_the_solver_agrees_with_plain_minimax_over_the_referees_own_rules(loops):
    @cache
    def winning(laid):
        track, moves = track_of(laid), set()
        for rest in completions(track):
            for move in (move for size in (1, 2, 3) for move in combinations(rest, size)):
                try:
                    place(track, move)
                except Illegal:
                    continue
                moves.add(frozenset(move))
        return {move for move in moves if not winning(laid | move)}

    dice, verdicts = Dice("endgames"), []
    longest = [loop for loop in loops if len(loop) == 16]
    for _ in range(effort(4, 16)):
        loop = sorted(dice.choice(longest))
        start = dice.below(len(loop) - 4)
        laid = frozenset(loop[:start] + loop[start + 5 :])
        for position in (laid, *(laid | move for move in winning(laid))):
            assert set(map(frozenset, Solver(track_of(position)).winning_placements())) == winning(position)
            verdicts.append(bool(winning(position)))
    assert set(verdicts) == {True, False}


def test_a_track_that_runs_off_the_table_has_no_completion():
    assert not any(completions(track_of(parse_tiles("I7:EW J7:EW K7:EW L7:EW M7:EW N7:EW"))))
