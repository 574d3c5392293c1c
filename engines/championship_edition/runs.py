"""One player's way through one maze: what is legal, what it costs and what it scores."""

from collections.abc import Mapping
from itertools import pairwise

from engines.championship_edition.maze import POWER, REVERSE, Maze, Square, moved, square_name
from engines.core import Fact, Illegal

OVERFLOW_CAP = 250
CAUGHT_PENALTY = 25


class BadPath(Illegal):
    """A path that breaks a rule, with what is needed to draw it as far as it goes."""

    def __init__(self, reason: str, moves: str, blocked: Square | None = None) -> None:
        super().__init__(reason)
        self.moves = moves
        self.blocked = blocked


class Meeting(Fact):
    guest: int
    move: int
    square: Square
    eaten_for: int | None = None
    """The points for eating the ghost. None is a meeting without power."""


class Run(Fact):
    moves: str
    """The moves that were played, which is fewer than were sent if the run was cut short."""
    seconds: int
    points: int
    pellets: int
    overflow: int
    meetings: tuple[Meeting, ...] = ()
    caught: bool = False
    out_of_time: bool = False

    def scores_for(self, guest: int, *, if_eaten: bool = True) -> bool:
        return any(meeting.guest == guest and (if_eaten or meeting.eaten_for is None) for meeting in self.meetings)


def costs(moves: str) -> list[int]:
    """Each move's seconds. The second half of a reversal is free, and pairs do not overlap."""
    seconds: list[int] = []
    for index, move in enumerate(moves):
        seconds.append(0 if index and seconds[-1] and move == REVERSE[moves[index - 1]] else 1)
    return seconds


def _walk_to_fruit(maze: Maze, origin: Square, moves: str) -> list[Square]:
    squares = maze.walk(origin, moves)
    played = len(squares) - 1
    if played < len(moves):
        wall = moved(squares[-1], moves[played])
        where = (
            f"hits a wall at {square_name(wall)}"
            if maze.holds(wall)
            else f"leaves the maze from {square_name(squares[-1])}"
        )
        raise BadPath(f"Move {played + 1} ({moves[played]}) {where}.", moves[:played], wall)
    if not moves or squares[-1] != maze.fruit:
        raise BadPath(
            f"The path ends at {square_name(squares[-1])}, not on the fruit at {square_name(maze.fruit)}.", moves
        )
    return squares


def check_path(maze: Maze, moves: str) -> None:
    collected = sum(map(maze.value, set(_walk_to_fruit(maze, maze.start, moves))))
    if collected < maze.target:
        raise BadPath(f"The path collects pellets worth {collected}, and the Target is {maze.target}.", moves)


def check_ghost(maze: Maze, moves: str) -> None:
    squares = maze.walk(maze.fruit, moves)
    for number, (first, second) in enumerate(pairwise(moves[: len(squares)]), start=1):
        if second == REVERSE[first]:
            reason = (
                f"Move {number + 1} ({second}) reverses at {square_name(squares[number])}, which a ghost may not do."
            )
            raise BadPath(reason, moves[:number])
    _walk_to_fruit(maze, maze.fruit, moves)
    if moves[0] == REVERSE[moves[-1]]:
        reason = f"The path reverses where it loops: it ends with {moves[-1]} and starts again with {moves[0]}."
        raise BadPath(reason, moves)


def haunt(maze: Maze, loop: str) -> list[Square]:
    """Where a ghost stands after each of a player's moves, from none. It then begins again."""
    return maze.walk(maze.fruit, loop)[:-1]


def play_run(
    maze: Maze,
    moves: str,
    *,
    time: int,
    overflow: int,
    ghosts: Mapping[int, str | None] | None = None,
    swaps_count: bool = True,
) -> Run:
    """Plays a legal path. `ghosts` holds every guest still in the match, with None for one who sent nothing."""
    ghosts = ghosts or {}
    loops = {guest: haunt(maze, loop) for guest, loop in ghosts.items() if loop}
    squares = maze.walk(maze.start, moves)
    target, seconds, points, pellets, played = maze.target, 0, 0, 0, 0
    powered = caught = False
    visited: set[Square] = set()
    met: set[int] = set()
    meetings: list[Meeting] = []

    for number, cost in enumerate(costs(moves), start=1):
        if seconds + cost > time:
            break
        seconds, played = seconds + cost, number
        left, square = squares[number - 1], squares[number]

        if square not in visited:
            visited.add(square)
            value = maze.value(square)
            paid = min(value, target)
            target, overflow, pellets = target - paid, overflow + value - paid, pellets + value
            points += value * min(overflow, OVERFLOW_CAP)
            powered = powered or maze.at(square) == POWER

        for guest, loop in list(loops.items()):
            was, stands = loop[(number - 1) % len(loop)], loop[number % len(loop)]
            if stands != square and not (swaps_count and (was, stands) == (square, left)):
                continue
            if powered:
                points += overflow * pellets
                meetings.append(Meeting(guest=guest, move=number, square=square, eaten_for=overflow * pellets))
                del loops[guest]
            elif guest not in met:
                met.add(guest)
                meetings.append(Meeting(guest=guest, move=number, square=square))
        if ghosts and len(met) == len(ghosts):
            caught, overflow = True, max(0, overflow - CAUGHT_PENALTY)
            break

    return Run(
        moves=moves[:played],
        seconds=seconds,
        points=points,
        pellets=pellets,
        overflow=overflow,
        meetings=tuple(meetings),
        caught=caught,
        out_of_time=played < len(moves) and not caught,
    )
