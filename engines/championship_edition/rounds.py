"""The course of a match: opening a round, taking its paths, playing them, and the end."""

from engines.championship_edition import peeks
from engines.championship_edition.maze import BIG_PELLET, POWER, Maze
from engines.championship_edition.model import (
    GhostScored,
    Match,
    MazeShown,
    Pair,
    PathAccepted,
    Resigned,
    RoundClosed,
    RoundMissed,
    RoundRecord,
    Rules,
    RunPlayed,
)
from engines.championship_edition.runs import Run, check_ghost, check_path, play_run
from engines.championship_edition.standings import figures, result
from engines.core import Illegal, Turn
from engines.core.text.refusals import ALREADY_RESIGNED


def submitting(match: Match) -> tuple[int, ...]:
    return tuple(seat for pair in match.playing for seat in (pair.player, pair.guest) if seat not in match.resigned)


def submit(match: Match, pair: Pair, seat: int, moves: str, turn: Turn[Rules]) -> None:
    maze, is_player = match.mazes[match.round], seat == pair.player
    (check_path if is_player else check_ghost)(maze, moves)
    match.paths.put(seat, moves, turn.at)
    strip = figures(match, pair) if is_player else None
    turn.tell(seat, PathAccepted(round=match.round, maze=maze, moves=moves, figures=strip))


def close_round(match: Match, turn: Turn[Rules]) -> None:
    maze, paths, pairs, round = match.mazes.pop(match.round), match.paths.open(), match.playing, match.round
    ghosts = {pair.guest: paths.get(pair.guest) for pair in pairs}
    runs: dict[int, Run | None] = {}
    penalties: dict[int, int] = {}
    for pair in pairs:
        if pair.player in paths:
            swaps = match.rules.swaps_count
            run = play_run(
                maze, paths[pair.player], time=pair.time, overflow=pair.overflow, ghosts=ghosts, swaps_count=swaps
            )
            pair.time, pair.score, pair.overflow = pair.time - run.seconds, pair.score + run.points, run.overflow
            runs[pair.player] = run
        else:
            runs[pair.player], penalties[pair.player] = None, min(pair.time, match.rules.missed_penalty)
            pair.time -= penalties[pair.player]
        pair.out, pair.asked = pair.time == 0, None

    strips = {pair.player: figures(match, pair) for pair in pairs}
    turn.announce(RoundClosed(round=round, out=tuple((pair.player, pair.guest) for pair in pairs if pair.out)))
    for pair in pairs:
        if played := runs[pair.player]:
            turn.tell(pair.player, RunPlayed(round=round, maze=maze, run=played, figures=strips[pair.player]))
        else:
            turn.tell(pair.player, RoundMissed(round=round, penalty=penalties[pair.player], time=pair.time))
        points = sum(
            run.scores_for(pair.guest, if_eaten=match.rules.eaten_ghosts_score) for run in runs.values() if run
        )
        pair.ghost_points += points
        absent = ghosts[pair.guest] is None
        turn.tell(pair.guest, GhostScored(round=round, absent=absent, points=points, total=pair.ghost_points))
    turn.announce_afterwards(RoundRecord(round=round, maze=maze, runs=runs, figures=strips, ghosts=ghosts))
    next_round(match, turn)


def next_round(match: Match, turn: Turn[Rules]) -> None:
    match.rules = turn.options
    if all(pair.player in match.resigned for pair in match.playing):
        match.stage, match.ending = "closing", "every player is out of Time"
    elif match.round >= match.rules.max_rounds:
        match.stage, match.ending = "closing", f"round {match.round} was the last"
    elif match.round + 1 in match.mazes:
        match.stage, match.round = "round", match.round + 1
        match.peeks = [peek for peek in match.peeks if peek.round > match.round]
        turn.announce(MazeShown(round=match.round))
    else:
        match.stage = "between"


def finish(match: Match, turn: Turn[Rules]) -> None:
    match.stage, match.mazes, match.peeks = "over", {}, []
    match.paths.open()
    turn.announce(result(match))


def resign(match: Match, seat: int, turn: Turn[Rules]) -> None:
    if seat in match.resigned:
        raise Illegal(ALREADY_RESIGNED)
    match.resigned.append(seat)
    match.paths.entries.pop(seat, None)
    match.pair_of(seat).asked = None
    turn.announce(Resigned(seat=seat))
    if seat == match.pair_of(seat).player and sum(pair.player not in match.resigned for pair in match.pairs) <= 1:
        match.ending = "a resignation left nobody to play against"
        finish(match, turn)


def check_for_round(maze: Maze, round: int, rules: Rules) -> None:
    power = len(list(maze.find(POWER)))
    if not 1 <= round <= rules.max_rounds:
        raise Illegal(f"This match has rounds 1 to {rules.max_rounds}.")
    if not rules.has_power(round) and power:
        raise Illegal(f"Round {round} has no power pellet (`*`): the power rounds are {rules.power_rounds}.")
    if rules.has_power(round) and power != 1:
        raise Illegal(f"Round {round} is a power round. It needs exactly one power pellet (`*`), and this has {power}.")
    if rules.has_power(round) and any(maze.find(BIG_PELLET)):
        raise Illegal(f"Round {round} is a power round, so it has no big pellets (`o`).")


def receive(match: Match, round: int, maze: Maze, turn: Turn[Rules]) -> None:
    if round <= match.round:
        raise Illegal(f"Round {round} has already been shown. The next is round {match.round + 1}.")
    check_for_round(maze, round, turn.options)
    earlier, match.mazes[round] = match.mazes.get(round), maze
    for peek in [peek for peek in match.peeks if peek.round == round]:
        if earlier is None:
            peeks.show(match, peek, turn)
        elif earlier != maze:
            peeks.refund(match, peek, turn)
    if match.stage == "between":
        next_round(match, turn)
