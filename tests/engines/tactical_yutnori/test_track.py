import pytest

from engines.tactical_yutnori.track import POINTS, Piece, backwards, forwards, moved, spaces_left

# Where 1, 2, 3, 4 and 5 spaces lead. A fork has two rows: the shortcut, then the long way.
FORWARDS = {
    "start": ["1 2 3 4 5"],
    "1": ["2 3 4 5 6"],
    "2": ["3 4 5 6 7"],
    "3": ["4 5 6 7 8"],
    "4": ["5 6 7 8 9"],
    "5": ["a1 a2 centre a3 a4", "6 7 8 9 10"],
    "6": ["7 8 9 10 11"],
    "7": ["8 9 10 11 12"],
    "8": ["9 10 11 12 13"],
    "9": ["10 11 12 13 14"],
    "10": ["b1 b2 centre b3 b4", "11 12 13 14 15"],
    "11": ["12 13 14 15 16"],
    "12": ["13 14 15 16 17"],
    "13": ["14 15 16 17 18"],
    "14": ["15 16 17 18 19"],
    "15": ["16 17 18 19 0"],
    "16": ["17 18 19 0 home"],
    "17": ["18 19 0 home home"],
    "18": ["19 0 home home home"],
    "19": ["0 home home home home"],
    "0": ["home home home home home"],
    "a1": ["a2 centre a3 a4 15"],
    "a2": ["centre a3 a4 15 16"],
    "centre": ["b3 b4 0 home home", "a3 a4 15 16 17"],
    "a3": ["a4 15 16 17 18"],
    "a4": ["15 16 17 18 19"],
    "b1": ["b2 centre b3 b4 0"],
    "b2": ["centre b3 b4 0 home"],
    "b3": ["b4 0 home home home"],
    "b4": ["0 home home home home"],
}

# The places at which a piece has stopped, and then where one back-do after another takes it.
BACKWARDS = {
    "1, to 0 and round the ring": ("1", "0 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0"),
    "5": ("5", "4"),
    "5, from the ring": ("5 6", "5 4"),
    "5, from the diagonal": ("5 a2", "a1 5 4"),
    "10": ("5 10", "9"),
    "10, from the ring": ("5 10 11", "10 9"),
    "10, from the diagonal": ("5 10 b2", "b1 10 9"),
    "centre, reached from a2": ("5 centre", "a2 a1 5"),
    "centre, reached from b2": ("5 10 centre", "b2 b1 10"),
    "centre, passed from a2": ("5 a3", "centre a2"),
    "centre, passed from b2": ("5 10 b3", "centre b2"),
    "centre, turned from a2 to b3": ("5 centre b4", "b3 centre a2"),
    "centre, turned from b2 to a3": ("5 10 centre a4", "a3 centre b2"),
    "centre, last reached from b2": ("5 centre a2 a1 5 10 centre", "b2"),
    "15, reached from 14": ("5 10 15", "14"),
    "15, reached from a4": ("5 centre 15", "a4 a3 centre a2"),
    "15, passed from 14": ("5 10 14 17", "16 15 14"),
    "15, passed from a4": ("5 a4 17", "16 15 a4"),
    "15, last reached from 14": ("5 centre 15 a4 a3 centre a2 a1 5 10 15", "14"),
    "0, reached from 19": ("5 10 15 0", "19"),
    "0, reached from 19 after a diagonal": ("5 centre 15 0", "19 18 17 16 15 a4"),
    "0, reached from b4": ("5 centre 0", "b4 b3 centre a2"),
    "0, last reached from 19": ("5 centre 0 b4 b3 centre 15 0", "19"),
}


def routes(origin, spaces, on_arrival=False):
    return list(forwards(origin, spaces, finish_on_arrival=on_arrival))


def after(stops):
    piece = Piece()
    for stop in stops.split():
        options = [route for spaces in range(1, 6) for route in routes(piece.at, spaces)]
        options += [backwards(piece, finish_on_arrival=False)] if piece.on_board else []
        (route,) = (route for route in options if route.path[-1] == stop)
        piece = moved(piece, route)
    return piece


def test_the_table_covers_all_29_points():
    assert len(POINTS) == 29 and FORWARDS.keys() == {"start", *POINTS}


@pytest.mark.parametrize("origin", FORWARDS)
def test_forwards_from_every_point(origin):
    rows = [row.split() for row in FORWARDS[origin]]
    for spaces in range(1, 6):
        assert [route.path[-1] for route in routes(origin, spaces)] == [row[spaces - 1] for row in rows]
        on_arrival = ["home" if row[spaces - 1] == "0" else row[spaces - 1] for row in rows]
        assert [route.path[-1] for route in routes(origin, spaces, on_arrival=True)] == on_arrival
    assert [route.way for route in routes(origin, 1)] == (["shortcut", "long way"] if len(rows) == 2 else [None])


@pytest.mark.parametrize("junction", BACKWARDS)
def test_backwards_at_every_junction(junction):
    stops, expected = BACKWARDS[junction]
    piece, steps = after(stops), []
    for _ in expected.split():
        piece = moved(piece, backwards(piece, finish_on_arrival=False))
        steps.append(piece.at)
    assert steps == expected.split()


def test_going_back_past_the_start_counts_as_having_gone_round():
    assert [route.path for route in routes(after("1 0").at, 2)] == [("0", "home")]
    assert [route.path for route in routes(after("1 0 19").at, 2)] == [("19", "0", "home")]
    assert backwards(after("1"), finish_on_arrival=True).path == ("1", "0", "home")


@pytest.mark.parametrize(
    ("place", "left"),
    {"start": 12, "5": 7, "6": 11, "10": 7, "11": 10, "centre": 4, "a3": 8, "b3": 3, "19": 2, "home": 0}.items(),
)
def test_spaces_left_take_every_shortcut(place, left):
    assert spaces_left(place, finish_on_arrival=False) == left
    assert spaces_left(place, finish_on_arrival=True) == max(0, left - 1)
