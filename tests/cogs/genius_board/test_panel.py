import pytest

from bot.kit import Menu, Scene, Table
from bot.kit.table import Sitter
from cogs.genius_board.panel import PANEL
from engines.core.running.selfplay import inputs, new_record
from engines.genius_board.model import Dealt, RoundEnded, Rules
from tests.support.panels import awkward_table, check_post


@pytest.mark.parametrize("step", ["move", "give"])
def test_every_tile_of_a_huge_hand_can_be_chosen(step):
    referee = new_record(PANEL.game, "huge", 2).referee
    state = referee.position.state
    state.hand.extend(state.pool)
    state.pool, state.steps = [], [step]
    scene = Scene(view := referee.view(state.mover), awkward_table(2), state.mover)
    offered = []
    for part in PANEL.status(scene).rows[1].choices:
        check_post(PANEL, page := PANEL.rack(scene, part.value))
        assert isinstance(page.rows[0], Menu) and page.in_place
        offered += [int(choice.value) for choice in page.rows[0].choices]
    assert offered == (view.playable or sorted({tile.face[0] for tile in view.racks[state.mover]}))


def test_a_long_game_reports_each_round():
    record = new_record(PANEL.game, "5", 2, Rules(scoring=True, score_limit=400, hand_size=1, reserve="1h"))
    table = awkward_table(2)
    posts = [PANEL.status(Scene(record.referee.view(0), table, 0))]
    for step in inputs(record):
        events = (told.event for told in record.apply(*step).events)
        posts += [PANEL.announce(event, table) for event in events if isinstance(event, Dealt | RoundEnded)]
    for post in posts:
        check_post(PANEL, post)
    text = "\n".join(post.text for post in posts)
    assert "When one reaches 400" in text and "Reserve:" in text
    assert "## End of round 1" in text and "Round 2 is dealt" in text and "A total reached 400" in text


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("give 57 to Agent 47", "give 57 seat 2"),
        ("Give agent 47 57", "give 57 seat 2"),
        ("swap 6/9 with <@13>", "swap 6/9 seat 3"),
        ("swap 57 민수", "swap 57 seat 3"),
        ("swap 57 with the pool", "swap 57 with the pool"),
        ("play 57", "play 57"),
    ],
)
def test_names_become_seats(typed, read):
    table = Table([Sitter(11, "Ann", "ann"), Sitter(12, "Agent 47", "agent"), Sitter(13, "민수", "minsu")])
    assert PANEL.translate(typed, table) == read
