import pytest

from engines.core import Ambiguous, Dice, Illegal, Unreadable
from engines.monorail.model import CallImpossible, Concede, Place
from engines.monorail.notation import format_tiles, parse_move, parse_tiles
from engines.monorail.track import (
    SHAPES,
    Square,
    Tile,
    extensions,
    first_tiles,
    is_loop,
    place,
    tiles_left,
    track_of,
)

SMALLEST = "I7:NW I6:SW H6:EW G6:EW F6:SE F7:NE"


def track(text=""):
    return track_of(parse_tiles(text))


@pytest.mark.parametrize(
    "typed",
    [
        "I7:NW I6:SW",
        "i7 nw, i6 sw",
        "i7nwi6sw",
        "place I7=WN and I6-WS.",
        "I7 north-west\nI6 South West",
        "I7 up left; I6 left to down",
        "I7 ┛ I6 ┐",
        "Ｉ７：ＮＷ　Ｉ６：ＳＷ",
        "`I 7: N W` (I6 s/w)",
    ],
)
def test_tiles_are_read_as_people_type_them(typed):
    assert parse_move(typed) == Place(tiles=(Tile(Square(8, 6), "NW"), Tile(Square(8, 5), "SW")))


def test_columns_that_are_also_sides_are_told_apart():
    assert format_tiles(parse_tiles("e7 ne n13 ns d1 d e")) == "E7:NE N13:NS D1:SE"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Impossible!", CallImpossible),
        ("I call impossible", CallImpossible),
        ("it's impossible", CallImpossible),
        ("Give up.", Concede),
    ],
)
def test_calls_are_read(typed, move):
    assert parse_move(typed) == move()


@pytest.mark.parametrize(
    ("typed", "error", "words"),
    [
        ("", Unreadable, "is not a move"),
        ("impossible?", Unreadable, "is not a move"),
        ("not impossible", Unreadable, "is not a move"),
        ("O7:NW", Unreadable, "`O7` is off the table"),
        ("A14:NW", Unreadable, "`A14` is off the table"),
        ("A0:NW", Unreadable, "`A0` is off the table"),
        ("A" + "9" * 1500, Unreadable, "off the table"),
        ("I7", Ambiguous, "Which way does the track on I7 run"),
        ("I7 bend", Ambiguous, "Which way"),
        ("I7:NN", Unreadable, "`nn` after I7 is not two different sides"),
        ("I7:NEW", Unreadable, "after I7"),
        ("I7:NxW", Unreadable, "after I7"),
        ("maybe I7:NW", Unreadable, "`maybe` is not a tile"),
    ],
)
def test_unreadable_moves_name_the_cause(typed, error, words):
    with pytest.raises(error, match=words):
        parse_move(typed)


@pytest.mark.parametrize(
    ("before", "move", "words"),
    [
        ("", "F6:EW G6:EW H6:EW I6:EW", "1 to 3 tiles, and that is 4"),
        ("", "G7:EW", "G7 is a station"),
        ("I7:NW", "I7:EW", "I7 already has a tile"),
        ("", "I7:NW I7:EW", "I7 is named twice"),
        ("", "I7:NS", "a blank side to the west, where H7 has track"),
        ("", "G6:NS", "track to the south, where G7 has a blank side"),
        ("", "I7:NW I6:EW", "a blank side to the south, where I7 has track"),
        ("", "I7:NW I6:SW H6:EW", "not one unbroken row or column"),
        ("", "G6:EW G8:EW", "not one unbroken row or column"),
        ("", "F6:EW H6:EW", "not one unbroken row or column"),
        ("", "I6:EW", "Nothing on the table touches I6"),
    ],
)
def test_illegal_placements_name_the_cause(before, move, words):
    with pytest.raises(Illegal, match=words):
        place(track(before), parse_tiles(move))


def test_the_supply_runs_out():
    old = track(" ".join(f"{column}{row}:EW" for row in (4, 5, 6) for column in "EFGHI"))
    with pytest.raises(Illegal, match="takes 2 tiles, and only 1 is left"):
        place(old, parse_tiles("I7:EW J7:EW"))
    assert extensions(old, parse_tiles("I7:EW")) == []
    assert first_tiles(place(old, parse_tiles("I7:EW"))) == []


def test_track_need_not_join_up_and_may_come_in_any_order():
    assert tiles_left(place(track(), parse_tiles("G4:EW G6:NE G5:SW"))) == 13


def test_a_loop_must_take_in_every_tile():
    assert is_loop(track(SMALLEST))
    assert not is_loop(track(SMALLEST + " G8:EW"))
    assert not is_loop(track(SMALLEST + " G8:SE H8:SW G9:NE H9:NW"))
    assert not is_loop(track(SMALLEST.removesuffix("F7:NE")))


def test_tiles_offered_step_by_step_are_exactly_the_legal_placements():
    old = track("I7:NW I6:SE J6:EW")
    offered, drafts = set(), [(tile,) for tile in first_tiles(old)]
    while drafts:
        draft = drafts.pop()
        if frozenset(draft) not in offered:
            offered.add(frozenset(draft))
            assert place(old, draft)
            drafts += [(*draft, tile) for tile in extensions(old, draft)]
    dice, legal = Dice("placements"), 0
    for _ in range(8000):
        square, side, draft = Square(dice.between(3, 11), dice.between(2, 8)), dice.choice("ES"), []
        for _ in range(dice.between(1, 3)):
            draft.append(Tile(square, dice.choice(SHAPES)))
            square = square.beside(side)
        try:
            place(old, draft)
        except Illegal:
            continue
        legal += 1
        assert frozenset(draft) in offered
    assert legal > 200
