"""Making a path with arrow buttons. The draft is the page's quote, with a word for each press."""

from bot.kit import QUOTED, Button, Post, buttons, plural
from bot.kit.post import LONGEST_QUOTE, Style
from cogs.championship_edition import reports
from cogs.championship_edition.board import MazePicture
from engines.championship_edition.maze import REVERSE, Maze, Square
from engines.championship_edition.model import SeatView
from engines.championship_edition.notation import format_path, parse_path
from engines.championship_edition.runs import BadPath, check_ghost, check_path, play_run
from engines.core import Illegal

RUNS = {"L": "←←", "U": "↑↑", "D": "↓↓", "R": "→→"}
STEPS = {"L": "←", "U": "↑", "D": "↓", "R": "→"}
ARROWS: tuple[tuple[dict[str, str], Style], ...] = ((RUNS, "primary"), (STEPS, "secondary"))
EMPTY, BACK = "-", "back"


def presses(maze: Maze, me: SeatView, text: str) -> list[str]:
    """The moves of each press so far, from a draft that is followed by the button just pressed."""
    *words, button = text.split() or [EMPTY]
    pressed = [parse_path(word) for word in words]
    ways = _ways(maze, me, "".join(pressed))
    if button in (EMPTY, BACK):
        return pressed[:-1]
    if button in ways:
        return [*pressed, ways[button]]
    # A button from an earlier release carries the whole draft.
    return [parse_path(run) for run in format_path(parse_path(text)).split()]


def _to_junction(maze: Maze, origin: Square, first: str) -> str:
    """Follows a corridor round its bends, until there is a choice, a dead end or the fruit."""
    moves, square = first, maze.walk(origin, first)[-1]
    while square not in (origin, maze.fruit) and len(exits := maze.exits(square)) == 2:
        move, square = next(exit for exit in exits if exit[0] != REVERSE[moves[-1]])
        moves += move
    return moves


def _ways(maze: Maze, me: SeatView, moves: str) -> dict[str, str]:
    """The arrows that can be pressed next, each with the moves that it adds."""
    here = maze.walk(maze.start if me.is_player else maze.fruit, moves)[-1]
    ways = [move for move, _ in maze.exits(here) if me.is_player or not moves.endswith(REVERSE[move])]
    return {RUNS[move]: _to_junction(maze, here, move) for move in ways} | {STEPS[move]: move for move in ways}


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


def page(round: int, maze: Maze, me: SeatView, pressed: list[str], *, in_place: bool) -> Post:
    title, moves = f"Round {round}", "".join(pressed)
    draft = " ".join(format_path(press).replace(" ", "") for press in pressed)
    if len(draft) > LONGEST_QUOTE:
        raise Illegal("The draft has no room for another press. **Type it** takes it from here.")
    whole, ways, so_far = _is_whole(maze, me, moves), _ways(maze, me, moves), QUOTED * bool(draft)
    arrows = [
        [
            Button.screen(label, "steer", f"{so_far} {label}".strip(), style).but(disabled=label not in ways)
            for label in labels.values()
        ]
        for labels, style in ARROWS
    ]
    state = reports.reading(title, "", maze, moves, me.figures).text if whole else _progress(maze, me, moves)
    picture = MazePicture(
        title=title, note="a draft", maze=maze, moves=moves, as_ghost=not me.is_player, figures=me.figures
    )
    last = [
        buttons.confirm(QUOTED if whole else None),
        buttons.take_back("steer", f"{QUOTED} {BACK}", enabled=bool(moves)),
        buttons.clear("steer", EMPTY, enabled=bool(moves)),
        buttons.type_it("write", so_far),
    ]
    return Post(state, [picture], [*arrows, last], quote=draft, in_place=in_place).with_lines(
        "-# Double arrows run to the next junction, and single ones move one square. Nothing counts until you confirm."
    )
