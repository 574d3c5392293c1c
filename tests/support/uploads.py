"""A small file for each game that takes uploads, and what it means."""

from collections.abc import Callable
from dataclasses import dataclass

from engines.open_pass.cards import format_cards


@dataclass(frozen=True)
class Sample:
    text: str
    rows: list[list[str]]
    """The same, as a spreadsheet holds it."""
    meaning: Callable
    means: object
    moves: tuple[str, ...] = ()
    """That can be played on it."""


def _rows(text):
    return [line.split(",") for line in text.splitlines()]


MAZE = ("#######", "#P.o..#", "#.###.#", "#_.o.F#", "#######")
RACE = """Horse,1,2,3,4,5,6,7,8,9,10,11,12
1,3,3,3,3,3,2,0,0,0,1,0,1
2,1,1,1,1,1,1,1,1,1,1,1,1
3,1,1,2,2,2,2,2,2,3,3,-,-
4,0,0,0,1,0,0,1,0,0,0,0,3
5,2,2,2,2,2,2,2,2,3,3,-,-
6,2,1,2,1,2,1,2,1,2,2,2,2
7,1,2,2,2,2,2,2,2,2,1,2,-
8,0,1,2,3,0,1,2,3,0,1,2,3
"""
CARDS = """set,garnets,back,numbers,plus,minus,times,divide
base,0,black,0 1 2 3 4 5 6 7 8 9 9 9 9 9 9 10,1,2,0,1
red,2,red,4 4 5 5 6 6 7 7 8 8,0,0,1,0
"""

SAMPLES = {
    "championship-edition": Sample(
        "\n".join(["target: 7", *MAZE, ""]),
        [["target:", "7"], *([sign.strip("_") for sign in row] for row in MAZE)],
        lambda maze: (maze.target, maze.rows),
        (7, MAZE),
        ("r4 d2", "RRRRDDLLLLUU"),
    ),
    "endless-horse-race": Sample(
        "horses: 5\nnames: Ant, Bee, Cat, Dog, Eel\nCat is 1st\norder 1, 5, 2, 4\n",
        [["horses:", "5"], ["names:", "Ant", "Bee", "Cat", "Dog", "Eel"], ["Cat is 1st"], ["order 1, 5, 2, 4"]],
        lambda puzzle: (" ".join(puzzle.names).lower(), puzzle.order, len(puzzle.clues)),
        ("ant bee cat dog eel", (3, 1, 5, 2, 4), 2),
    ),
    "open-pass": Sample(
        CARDS,
        _rows(CARDS),
        lambda table: [(each.name, each.price, format_cards(each.cards)) for each in table.sets],
        [("base", 0, "black 0 1 2 3 4 5 6 7 8 9 9 9 9 9 9 10 + − − ÷"), ("red", 2, "red 4 4 5 5 6 6 7 7 8 8 ×")],
    ),
    "scamming-horse-race": Sample(
        RACE,
        _rows(RACE),
        lambda race: (race.names, " ".join("".join(map(str, moves)) for moves in race.moves)),
        (
            (),
            "333332000101 111111111111 112222223300 000100100003 222222223300 212121212222 122222222120 012301230123",
        ),
    ),
}
