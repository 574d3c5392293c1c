from io import BytesIO

from PIL import Image

from bot.catalogue import installed_panels
from bot.kit import Post
from cogs.championship_edition.replay import animate
from cogs.championship_edition.review import explain
from engines.championship_edition.game import GAME
from engines.championship_edition.maze_file import parse_maze
from engines.championship_edition.model import RoundClosed, RoundRecord, Rules
from engines.championship_edition.runs import play_run
from engines.core.running import log
from engines.core.running.reviews import review
from engines.core.running.selfplay import inputs, new_record
from tests.support.mazes import round_one
from tests.support.panels import awkward_table, check_post

PANEL, TABLE = installed_panels()[GAME.info.id], awkward_table(4)
MAZE = parse_maze("target: 2\nP...F\n#o#..")
CIRCLE = "DLUR"


def one_round(moves):
    """Seats 0 and 1 are the players. The match ends after this round, whoever is silent."""
    record = new_record(GAME, "review", 2, Rules(max_rounds=1))
    stamp = record.lines[0].stamp
    record.apply(log.Supply(number=1, content=GAME.contents.dump(MAZE)), stamp)
    record.apply(log.Close(phase=record.referee.clocks.open[0].id), stamp)
    record.apply(log.Shown(phase=record.referee.clocks.open[0].id), stamp)
    for seat, text in moves.items():
        record.apply(record.referee.read(text, seat), stamp)
    for input, later in inputs(record, silent=frozenset(range(4))):
        record.apply(input, later)
    return review(GAME, "review", record.lines)


def test_a_review_sets_the_best_path_for_the_same_seconds_against_the_one_played():
    wasteful, perfect = one_round({0: "RRRRLR", 1: "RRRR", 2: CIRCLE})
    assert (wasteful.player, wasteful.played.seconds, wasteful.played.points) == (0, 5, 1)
    assert (wasteful.best.moves, wasteful.best.points, wasteful.proved) == ("RDURRR", 5 * 4 + 5 + 6, True)
    assert perfect.best == perfect.played and perfect.proved
    better, same = explain(wasteful, TABLE), explain(perfect, TABLE)
    assert "**30 points more**" in better.text and "`R D U R3`" in better.text and len(better.pictures) == 2
    assert "No path was found that scores more in 4 s" in same.text and len(same.pictures) == 1
    check_post(PANEL, better)


def test_a_match_with_no_run_still_has_a_review():
    (finding,) = one_round({})
    assert "before any path was played" in explain(finding, TABLE).text


def animation(maze, moves):
    ghosts = {2: CIRCLE, 3: None}
    run = play_run(maze, moves, time=600, overflow=10, ghosts=ghosts)
    (post,) = animate(RoundRecord(round=5, maze=maze, runs={0: run, 1: None}, figures={}, ghosts=ghosts), TABLE)
    return post, post.pictures[0]


def test_a_run_is_animated_move_by_move_and_an_eaten_ghost_is_gone():
    post, film = animation(parse_maze("target: 2\nP*..F\n###.."), "RRRRDU")
    check_post(PANEL, Post(post.text))
    assert "민수 sent no path." in post.text and "eaten on move 3" in film.alt
    assert [film.ghosts_at(move) for move in range(5)] == [{1: (4, 0)}, {1: (4, 1)}, {1: (3, 1)}, {1: (3, 0)}, {}]
    assert Image.open(BytesIO(film.file()[1])).n_frames == 7


def test_a_long_run_skips_moves_but_not_its_meeting_or_its_end():
    _, film = animation(MAZE, "RL" * 500 + "RRRR")
    assert len(film.shown()) <= 62 and film.shown()[-2:] == [1003, 1004]


def test_other_events_have_no_animation():
    assert animate(RoundClosed(round=1, out=()), TABLE) is None


async def test_the_bot_shows_the_animation_and_the_review_after_a_match(table):
    await round_one(table, rounds=1, max_rounds=1)
    await table.ann.submit("RRRRLR")
    while not await table.look(lambda match: match.referee.over):
        await table.wait_for_deadline()
    page = await table.ann.slash("match review")
    assert "Round 1: Ann's run" in page and "· proved" in page
    page = await table.ann.slash("match replay")
    for _ in range(12):
        if any(alt.startswith("An animation of Ann's run") for alt in page.alts):
            break
        page = await table.ann.press("Next", on=page)
    assert "**Round 1: Ann.** 5 s" in page and "Bob sent no path." in page
