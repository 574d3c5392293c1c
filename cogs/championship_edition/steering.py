"""Making a path with arrow buttons. The draft travels in each button, and only Confirm sends it."""

from bot.kit import Button, Post, buttons, plural
from cogs.championship_edition import reports
from cogs.championship_edition.board import MazePicture
from engines.championship_edition.maze import REVERSE, Maze, Square
from engines.championship_edition.model import SeatView
from engines.championship_edition.notation import format_path
from engines.championship_edition.runs import BadPath, check_ghost, check_path, play_run

RUNS = {"L": "←←", "U": "↑↑", "D": "↓↓", "R": "→→"}
STEPS = {"L": "←", "U": "↑", "D": "↓", "R": "→"}
EMPTY = "-"
ROOM = 70
"""The longest draft that a button can carry."""


def packed(moves: str) -> str:
    return format_path(moves).replace(" ", "")


def _to_junction(maze: Maze, origin: Square, first: str) -> str:
    """Follows a corridor round its bends, until there is a choice, a dead end or the fruit."""
    moves, square = first, maze.walk(origin, first)[-1]
    while square not in (origin, maze.fruit) and len(exits := maze.exits(square)) == 2:
        move, square = next(exit for exit in exits if exit[0] != REVERSE[moves[-1]])
        moves += move
    return moves


def _arrows(maze: Maze, me: SeatView, moves: str) -> list[list[Button]]:
    here = maze.walk(maze.start if me.is_player else maze.fruit, moves)[-1]
    ways = [move for move, _ in maze.exits(here) if me.is_player or not moves.endswith(REVERSE[move])]

    def arrow(label: str, more: str) -> Button:
        draft = packed(moves + more)
        usable = bool(more) and len(draft) <= ROOM
        return Button.screen(label, "steer", draft * usable).but(disabled=not usable)

    runs = [arrow(label, _to_junction(maze, here, move) if move in ways else "") for move, label in RUNS.items()]
    steps = [arrow(label, move * (move in ways)) for move, label in STEPS.items()]
    return [[button.but(style="primary") for button in runs], steps]


def _progress(maze: Maze, me: SeatView, moves: str) -> str:
    if me.figures is None:
        return f"{plural(len(moves), 'move')}. Come back to the fruit."
    run = play_run(maze, moves, time=me.figures.time, overflow=me.figures.overflow)
    return f"**{run.pellets} of {maze.target}** collected, in {run.seconds} s. End on the fruit."


def _is_whole(maze: Maze, me: SeatView, moves: str) -> bool:
    try:
        (check_path if me.is_player else check_ghost)(maze, moves)
    except BadPath:
        return False
    return True


def page(round: int, maze: Maze, me: SeatView, moves: str, *, in_place: bool) -> Post:
    title, draft = f"Round {round}", packed(moves)
    whole = _is_whole(maze, me, moves)
    state = reports.reading(title, "", maze, moves, me.figures).text if whole else _progress(maze, me, moves)
    picture = MazePicture(
        title=title, note="a draft", maze=maze, moves=moves, as_ghost=not me.is_player, figures=me.figures
    )
    last = [
        buttons.confirm(draft if whole else None),
        buttons.take_back("steer", packed(moves.rstrip(moves[-1:])) or EMPTY, enabled=bool(moves)),
        buttons.clear("steer", EMPTY, enabled=bool(moves)),
        buttons.type_it("write", draft),
    ]
    return Post(state, [picture], [*_arrows(maze, me, moves), last], in_place=in_place).with_lines(
        "-# Double arrows run to the next junction, and single ones move one square. Nothing counts until you confirm."
    )
