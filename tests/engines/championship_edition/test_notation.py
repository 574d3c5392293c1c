import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.championship_edition.maze_file import format_maze, parse_maze
from engines.championship_edition.model import AnswerPeek, AskPeek
from engines.championship_edition.notation import format_path, parse_move, parse_path
from engines.core import Ambiguous, Illegal, Unreadable
from engines.core.text.sheets import decode

TEXT = "target: 7\n#######\n#P.o..#\n#.###.#\n#_.o.F#\n#######\n"
GRID = [[sign.strip("_") for sign in row] for row in TEXT.splitlines()[1:]]


def sheet(separator, first="target: 7"):
    return "\n".join([first + separator * 6, *map(separator.join, GRID)])


@pytest.mark.parametrize(
    "typed",
    [
        "RRRDDL",
        "r r r, d d, l",
        "r3 d2 l",
        "R3D2L1",
        "3r 2d l",
        "3r2d1l",
        "r 3 d 2 l",
        "rrr 2d l",
        "R x3, D x2, L",
        "3x right, 2x down, left",
        "right right right down down left.",
        "→→→↓↓←",
        "➡️3 ⬇️2 ⬅️",
        "`rrr-dd-l`",
        "||RRRDDL||",
        "R -> R -> R -> D -> D -> L",
        "ＲＲＲ\nＤＤＬ",
    ],
)
def test_a_path_is_read_as_people_type_it(typed):
    assert parse_path(typed) == "RRRDDL"


@pytest.mark.parametrize(
    ("typed", "error", "reason"),
    [
        ("rr dq l", Unreadable, "`q` in `dq`"),
        ("", Unreadable, "That is not a move. Use U"),
        ("r0", Unreadable, "count of 0"),
        ("r99999999999", Unreadable, "1,500 moves at most"),
        ("3r2", Ambiguous, "no direction of its own"),
        ("12", Ambiguous, "no direction of its own"),
    ],
)
def test_a_path_that_cannot_be_read_says_why(typed, error, reason):
    with pytest.raises(error, match=reason):
        parse_path(typed)


@given(st.text("UDLR", min_size=1, max_size=1500))
def test_a_printed_path_reads_back(moves):
    assert parse_path(format_path(moves)) == moves


def test_peeks_are_read():
    assert parse_move("Peek 3 with garnets") == AskPeek(ahead=3, with_garnets=True)
    assert parse_move("peek 2 rounds ahead for ghost points") == AskPeek(ahead=2, with_garnets=False)
    assert parse_move("Yes!") == AnswerPeek(agree=True)
    with pytest.raises(Ambiguous, match="how to pay"):
        parse_move("peek 2")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.upper().encode(),
        TEXT.replace("_", " ").encode(),
        TEXT.replace("\n", "  \n\n").encode(),
        ("Café maze\n\n" + TEXT).encode("cp1252"),
        sheet(",").encode(),
        sheet(";", '"Target: 7"').encode(),
        sheet("\t").encode("utf-16"),
        sheet(",", "Target,7").encode(),
        ("sep=;\nRound 3;;;\n" + sheet(";") + "\n;;;;;;\n;;;;;;\n").encode(),
    ],
)
def test_a_maze_is_read_as_people_save_it(saved):
    assert format_maze(parse_maze(decode(saved)[0])) == TEXT


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        (TEXT.replace("target: 7", ""), Unreadable, "no Target"),
        (TEXT.replace("7", "seven"), Unreadable, "whole number, not `seven`"),
        (TEXT.replace("_", "x"), Unreadable, "Line 5, column 2: `x`"),
        (TEXT.replace("_", "P"), Unreadable, "one start .* has 2, at B2 and B4"),
        (TEXT.replace("F", "."), Unreadable, "one fruit .* has none"),
        (TEXT.replace("7", "18"), Illegal, "Target is 18, but only 17"),
        (TEXT.replace("_", "#"), Illegal, "needs a loop"),
        ("target: 0\nP#F.\n##..", Illegal, "No path leads"),
        ("target: 0\nP..F\n..##", Illegal, "needs a loop"),
        ("target: 0\nPF" + "." * 40, Unreadable, "42 by 1"),
    ],
)
def test_a_bad_maze_is_refused_with_its_cause(text, error, reason):
    with pytest.raises(error, match=reason):
        parse_maze(text)


def test_a_fruit_between_two_loops_has_a_ghost_path():
    assert len(parse_maze("target: 0\n..#P#..\n...F...").ghost_loop("L")) == 16
