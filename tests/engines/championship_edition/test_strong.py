import pytest

from engines.championship_edition.game import GAME
from engines.championship_edition.generator import make_maze
from engines.championship_edition.hunting import hunting_loop
from engines.championship_edition.maze import Maze
from engines.championship_edition.maze_file import parse_maze
from engines.championship_edition.model import Figures, Rules, SeatView, View
from engines.championship_edition.random_moves import random_ghost, random_path
from engines.championship_edition.runs import check_ghost, check_path, play_run
from engines.championship_edition.strong import PLAYER
from engines.core import Deadline, Dice
from engines.core.players import Computer, Sight
from engines.core.running.selfplay import new_record, play_out

MAZE = make_maze(Dice("strong"), power=False)
UPLOADS = {
    "a ring": parse_maze("target: 2\nP...F\n.###.\n....."),
    "dead ends, and pellets out of reach": parse_maze("target: 9\nP.o..#o\n#.#.###\n#..F..o\n#.#####"),
    "no pellets": parse_maze("target: 0\nPF_\n#__"),
    "power out of reach": parse_maze("target: 1\nPF.#*\n#..##"),
    "a huge Target": Maze(target=1000, rows=("P" + "." * 40, *["." * 41] * 39, "*" + "." * 39 + "F")),
}


def decide(maze=MAZE, *, time=None, overflow=0, round=1, pairs=4, level="normal", rules=None, **seat):
    """For a player if there is a `time`, and otherwise for a guest."""
    figures = None if time is None else Figures(time=time, time_rank=1, score=0, score_rank=1, overflow=overflow)
    fields = {"path": None, "ghost_points": None if figures else 0, "asked": None, "active": True} | seat
    me = SeatView(seat=0, is_player=bool(figures), partner=1, figures=figures, peeked={}, **fields)
    seats = tuple((pair, pairs + pair) for pair in range(pairs))
    view = View(rules=rules or Rules(), stage="round", round=round, maze=maze, pairs=seats, me=me)
    deadline = Deadline(phase="Round", kind="sealed", seconds=60, seats=(0,))
    decision = PLAYER.decide(Sight(0, view, 10, deadline, (), level), Dice("decide"))
    return decision and decision.text


@pytest.mark.parametrize("maze", UPLOADS.values(), ids=UPLOADS)
def test_its_paths_and_loops_are_legal_on_a_hosts_mazes(maze):
    for time in (0, 1, 7, 600):
        check_path(maze, decide(maze, time=time, overflow=300))
    for pairs in (1, 4):
        check_ghost(maze, decide(maze, pairs=pairs))


def test_it_sends_nothing_rather_than_a_path_too_long_to_be_taken():
    assert decide(UPLOADS["a huge Target"].but(target=1670), time=600) is None


def test_it_saves_time_early_and_spends_it_in_the_last_round():
    early, last = (play_run(MAZE, decide(time=150, round=round), time=150, overflow=0) for round in (1, 60))
    assert early.seconds <= 70 and last.seconds > 100 and last.pellets > early.pellets


def test_with_power_it_waits_at_the_fruit_for_the_ghosts():
    maze, dice = make_maze(Dice("power"), power=True), Dice("ghosts")
    ghosts = {guest: random_ghost(maze, dice) for guest in range(4)}
    run = play_run(maze, decide(maze, time=600, overflow=400), time=600, overflow=400, ghosts=ghosts)
    assert sum(meeting.eaten_for is not None for meeting in run.meetings) >= 3


def test_a_guest_pays_for_a_peek_only_with_points_to_spare():
    answers = [decide(round=3, asked=7, ghost_points=points, path="RDLU") for points in (0, 4, 5)]
    assert answers == ["decline 7", "decline 7", "agree 7"]


def test_it_has_nothing_to_add_once_its_path_is_in():
    assert decide(time=600, path="R") is None and decide(path="RDLU") is None and decide(active=False) is None


def test_a_hunting_ghost_meets_more_players_than_a_random_one():
    dice, met = Dice("hunt"), [0, 0]
    for _ in range(8):
        maze = make_maze(dice, power=False)
        ghosts = {0: hunting_loop(maze, 24, dice, swaps_count=True), 1: random_ghost(maze, dice), 2: None}
        for _ in range(8):
            run = play_run(maze, random_path(maze, dice), time=600, overflow=0, ghosts=ghosts)
            met = [count + run.scores_for(guest) for guest, count in enumerate(met)]
    assert met[0] > 1.3 * met[1]


def test_a_strong_pair_beats_three_random_ones():
    record = new_record(GAME, "strong", 4, Rules(time=300))
    play_out(record, computers={0: Computer(), 4: Computer()})
    assert record.referee.outcome.winners == (0,)
