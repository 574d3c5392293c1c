import pytest

from bot.kit import Table
from bot.kit.items import holdings
from engines.core import Illegal, Options, Seat, Turn, Unreadable, Watcher
from engines.core.contract import Context
from engines.core.parts.items import (
    AIMED,
    COPY,
    DISABLER,
    ItemMove,
    Items,
    best_item_move,
    format_item_move,
    parse_item_move,
)

ITEMS = ("Peek", "Double Chance", *AIMED)


def turn():
    return Turn(Context(0, "seed", Options(), {}))


def dealt(*held):
    return Items.dealt([Seat(number=seat, items=items) for seat, items in enumerate(held)], ITEMS)


def choose(items, seat, text):
    items.choose(seat, parse_item_move(text, ITEMS), turn())


@pytest.mark.parametrize(
    ("mine", "theirs", "left"),
    [
        ("copy peek", "disable nothing", ("Peek", "Double Chance", "Peek")),
        ("copy peek", "disable copy", ("Peek", "Double Chance")),
        ("copy peek", "disable peek", ("Double Chance", "Peek")),
        ("copy peek", "disable double chance", ("Peek", "Peek")),
        ("copy nothing", "disable peek", ("Double Chance", COPY)),
        ("copy nothing", "disable copy", ("Peek", "Double Chance")),
    ],
)
def test_a_copy_meets_a_disabler(mine, theirs, left):
    items = dealt(("Peek", "Double Chance", COPY), (DISABLER,))
    choose(items, 1, theirs)
    choose(items, 0, mine)
    items.close(turn())
    assert items.left() == (left, (DISABLER,) * (theirs == "disable nothing"))


def test_a_computer_aims_each_item_once_at_the_best_that_it_can():
    items, moves = dealt(ITEMS, ("Peek", COPY)), []
    while move := best_item_move(items.view(0), 0, ("Double Chance", *AIMED, "Peek")):
        choose(items, 0, move)
        moves.append(move)
    assert moves == ["copy Double Chance", "disable Item Copy"]


def test_aims_are_sealed_and_can_be_replaced():
    items = dealt(("Peek", "Double Chance", COPY, DISABLER), ("Peek",))
    choose(items, 0, "copy peek")
    choose(items, 0, "copy double chance")
    [deadline] = items.deadlines("Items", 60)
    assert (deadline.seats, deadline.waiting) == ((0,), (0,)), "the Disabler is still to be aimed"
    assert items.view(0).chosen == {0: (ItemMove(item=COPY, on="Double Chance"),)}
    assert items.view(1).chosen == {1: ()} and items.view(Watcher.SPECTATOR).chosen == {}
    items.close(turn())
    assert holdings(items.left(), Table.numbered(2))[0] == "🎒 Seat 1 holds Peek, Double Chance ×2 and Item Disabler."


def test_there_is_no_step_with_nothing_to_aim_at():
    assert dealt((COPY, DISABLER, "an item of another game"), (DISABLER,)).deadlines("Items", 60)[0].seats == (1,)
    assert dealt((COPY,), ("Peek",)).deadlines("Items", 60) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("copy double chance", "Choose from `copy Peek`, `keep Item Copy`"),
        ("use item copy", "Choose from"),
        ("disable peek", "do not hold Item Disabler"),
        ("use peek", "cannot be used now"),
    ],
)
def test_a_bad_aim_is_refused(text, words):
    with pytest.raises(Illegal, match=words):
        choose(dealt(("Peek", COPY), ("Double Chance",)), 0, text)


@pytest.mark.parametrize(
    ("first", "second", "user", "left"),
    [("use", "keep", 0, ((), ("Peek",))), ("use", "use", None, ((), ())), ("keep", "keep", None, (("Peek",),) * 2)],
)
def test_an_offer_has_a_user_only_if_one_takes_it(first, second, user, left):
    items = dealt(("Peek",), ("Peek",))
    assert items.offer("Peek")
    choose(items, 0, f"{first} peek")
    choose(items, 1, f"{second} peek")
    assert (items.close(turn()), items.left()) == (user, left)


def test_item_moves_are_read_as_people_type_them():
    for text in ("USE double chance!", "use: doubel chance", "Double-Chance", "use double"):
        assert parse_item_move(text, ITEMS) == ItemMove(item="Double Chance")
    for move in dealt(ITEMS, ITEMS).view(0).choices:
        assert parse_item_move(format_item_move(move), ITEMS) == move
    assert parse_item_move("useless", ITEMS) is None
    with pytest.raises(Unreadable, match="no item called `wand`"):
        parse_item_move("use wand", ITEMS)
