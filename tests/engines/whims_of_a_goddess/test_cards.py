from collections import Counter
from itertools import combinations, permutations

import pytest

from engines.core import Dice, Illegal
from engines.whims_of_a_goddess.cards import DECK, STAR, score
from engines.whims_of_a_goddess.notation import parse_cards
from engines.whims_of_a_goddess.pentagram import CORNERS, EDGES, SYMMETRIES, Pentagram, draw_pentagrams


@pytest.fixture(scope="module")
def pentagrams():
    rings = list(permutations(range(5)))
    return [pentagram for outer in rings for inner in rings if (pentagram := Pentagram(owners=outer + inner)).is_legal]


def test_a_pentagram_has_10_vertices_20_edges_and_11_faces():
    touching = Counter(vertex for corners in CORNERS.values() for vertex in corners)
    assert (len(touching), len(EDGES), len(CORNERS)) == (10, 20, 11)
    assert [touching[vertex] for vertex in range(10)] == [3] * 5 + [4] * 5


def test_its_ten_symmetries_keep_every_edge():
    assert len(set(SYMMETRIES)) == 10
    for symmetry in SYMMETRIES:
        assert {frozenset(symmetry[vertex] for vertex in edge) for edge in EDGES} == EDGES


def test_there_are_1560_pentagrams_and_156_up_to_symmetry(pentagrams):
    assert len(pentagrams) == 1560
    assert len({pentagram.shape for pentagram in pentagrams}) == 156


def test_every_player_touches_7_faces(pentagrams):
    assert {len(pentagram.faces_of(seat)) for pentagram in pentagrams for seat in range(5)} == {7}


def test_faces_are_lettered_clockwise_from_the_top():
    pentagram = Pentagram(owners=(0, 1, 2, 3, 4, 2, 3, 4, 0, 1))
    assert [pentagram.feeds(face) for face in "ABCJK"] == [(0, 1, 2), (0, 1, 2), (1, 2, 3), (0, 1, 4), (0, 1, 2, 3, 4)]


def test_drawn_pentagrams_are_legal_and_unalike(pentagrams):
    drawn = draw_pentagrams(range(5), 60, Dice("seed"))
    assert set(drawn) <= set(pentagrams) and len({pentagram.shape for pentagram in drawn}) == 60


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("4d 5d 6d 7d 8d", 184),
        ("0* 0* 0* 0* 0*", 800),
        ("10h 10h 10h 10h 10h", (50 + 100) * 2 * 2),
        ("10h 10h 10h 10h 10s", 50 + 100),
        ("9c 9d 9h 9s 0*", (28 + 70) * 3),
        ("0* 0* 0* 0* 1c", 5 + 70),
        ("0* 1c 2d 3h 4s", (21 + 60) * 3),
        ("0* 1c 2c 3c 4c", 21 + 60),
        ("10c 6d 8d 7d 9d", 37 + 60),
        ("8c 9c 10d 0* 1h", 29 + 20),
        ("7c 8c 9c 10d 1h", 36 + 20),
        ("1c 2c 2d 4c 5c", 27 + 20),
        ("3c 3d 3h 7c 7d", 29 + 50),
        ("3c 3c 3c 7c 7c", (29 + 50) * 2),
        ("3c 3d 3h 7c 8d", 29 + 40),
        ("3c 3d 0* 0* 8d", 17 + 30),
        ("1s 3s 5s 7s 10s", (33 + 20) * 2),
    ],
)
def test_a_hand_scores(hand, points):
    assert score(parse_cards(hand)).points == points


def test_types_are_as_common_as_counting_says():
    low = [card for card in DECK if card.value <= 5]
    assert Counter(score(hand).type.name for hand in combinations(low, 5)) == {
        "straight": 4**5,
        "four of a kind": 5 * 16,
        "full house": 5 * 4 * 4 * 6,
        "three of a kind": 5 * 4 * 6 * 16,
        "two pair": 10 * 36 * 12,
        "one pair": 5 * 6 * 4 * 64,
    }


@pytest.mark.parametrize("size", [0, 4, 6])
def test_a_hand_is_five_cards(size):
    with pytest.raises(Illegal, match=f"this has {size}"):
        score([STAR] * size)
