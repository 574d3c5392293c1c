import re
from itertools import pairwise

import pytest

from bot.kit import Menu, Scene, Table
from bot.kit.table import Sitter
from cogs.whims_of_a_goddess.board import VERTICES
from cogs.whims_of_a_goddess.panel import PANEL
from engines.core import Dice, Refusal, Unreadable, Watcher
from engines.core.running import log
from engines.core.running.selfplay import inputs, new_record
from engines.whims_of_a_goddess.game import GAME
from tests.support.panels import awkward_table, check_post

TABLE = awkward_table(6)
MISTAKES = [*(f"{value}d A, 7c B" for value in (4, 5, 6)), "4d 5d 6d / 1c 2c 3c", "AA KK AK KA AK", "rank 1"]


def controls(post):
    for row in post.rows:
        if isinstance(row, Menu):
            yield from ((row.verb, f"{row.arg} {choice.value}".strip()) for choice in row.choices)
        else:
            yield from ((button.verb, button.arg) for button in row if not button.disabled)


def all_within_reach(record, viewer, dice):
    """The viewer's status, every screen that it leads to, a walk through the menus, and the answers to mistakes."""
    scene = Scene(record.referee.view(viewer), TABLE, viewer)
    seen = [PANEL.status(scene), *(PANEL.prompt(scene, clock.deadline) for clock in record.referee.clocks.open)]
    for verb, text in controls(seen[0]):
        for _ in range(12 if verb[0] == "." else 0):
            seen.append(PANEL.screens[verb[1:]].show(scene, text))
            if not (onward := [control for control in controls(seen[-1]) if control[0] == verb]):
                break
            text = dice.choice(onward)[1]
    for text in MISTAKES if isinstance(viewer, int) else ():
        stamp, referee = record.lines[-1].stamp, record.referee
        try:
            copy = referee.load(GAME, referee.seed, referee.save())
            result = copy.apply(copy.read(text, viewer, by_host=True), stamp, record)
            seen += [PANEL.announce(told.event, TABLE) for told in result.events]
        except Refusal as refusal:
            seen.append(PANEL.refused(scene, refusal, text))
    return seen


def seen_with_secret(card, viewers):
    """All that the viewers can get in a match where seat 0 hides this card in round 1, up to the scores."""
    record, dice, seen = new_record(GAME, "secret"), Dice("walk"), []
    scripted = {(0, 5): "4d 5d 6d / 10h 2s 7c", (1, 0): f"{card} K secret, 7c A"}
    for input, stamp in inputs(record):
        state = record.referee.position.state
        if isinstance(input, log.Play) and (text := scripted.get((state.round, input.seat))):
            input = record.referee.read(text, input.seat)
        if isinstance(input, log.Close):
            seen += [post for viewer in viewers for post in all_within_reach(record, viewer, dice)]
            if state.stage == "scoring":
                break
        events = record.apply(input, stamp).events
        seen += [PANEL.announce(told.event, TABLE) for told in events if any(map(told.reaches, viewers))]
    return seen


@pytest.mark.slow
def test_a_secret_card_changes_no_word_picture_preview_menu_or_error_of_anybody_else():
    others = [1, 3, 5, Watcher.SPECTATOR]
    seen = seen_with_secret("4d", others)
    assert seen == seen_with_secret("6d", others)
    assert any("depending on the secret cards" in post.text for post in seen)
    assert any("a secret card (4 of diamonds, 5 of diamonds or 6 of diamonds) on K" in str(post.rows) for post in seen)
    for post in seen:
        check_post(PANEL, post)
        labels = [item.label for row in post.rows for item in (row.choices if isinstance(row, Menu) else row)]
        assert not re.search("[♣♠]", post.text + str(labels)), "as an emoji this cannot be seen on a dark theme"


def test_its_owner_does_see_it():
    assert seen_with_secret("4d", [0]) != seen_with_secret("6d", [0])


def test_a_faces_entry_names_all_whom_it_feeds_even_with_the_longest_names():
    record, table = new_record(GAME, "names"), Table([Sitter(seat, "PQRSTU"[seat] * 32, "x") for seat in range(6)])
    record.apply(log.Close(phase=1), record.lines[0].stamp)
    view = record.referee.view(0)
    *entries, centre = PANEL.place(Scene(view, table, 0), "").rows[1].choices
    for entry in entries:
        named = tuple(seat for seat, name in enumerate(["you", "QQ", "RR", "SS", "TT"]) if name in entry.label)
        assert named == view.boards[0].pentagram.feeds(entry.label[0]) and len(entry.label) <= 100
    assert len(entries) == 10 and centre.label == "K: feeds everyone"


def test_the_stars_lines_are_straight():
    for side in range(5):
        line = [VERTICES[vertex] for vertex in (side, 5 + side, 5 + (side + 1) % 5, (side + 2) % 5)]
        lengths = [abs(complex(*one) - complex(*other)) for one, other in pairwise(line)]
        assert sum(lengths) == pytest.approx(abs(complex(*line[0]) - complex(*line[-1])))


PEOPLE = Table(
    [Sitter(n, name, f"user{n}") for n, name in enumerate(["Ann", "Bob", "Mary Jo", "민수", "Abe, Jr", "Fay"])]
)


@pytest.mark.parametrize(
    ("text", "numbered"),
    [
        ("rank Bob, ann", "rank 2 1"),
        ("Rank: bob ann", "rank 2 1"),
        ("rank Mary Jo", "rank 3"),
        ("rank mary jo then 민수 > Bob", "rank 3 4 2"),
        ("rank <@1> <@0>", "rank 2 1"),
        ("rank Abe, Jr, Ann", "rank 5 1"),
        ("rank 2, 1", "rank 2 1"),
        ("Bob: CD, ann's: a b\nMary Jo: E/F; 민수: GH Abe, Jr: JK", "2 CD 1 ab 3 EF 4 GH 5 JK"),
        ("1: AB, Bob: CD", "1 AB 2 CD"),
        *((text, text) for text in ["AB CD EF GH JK", "A: 10h, B: 4d", "B: ah", "A: ad, B: ah", "alpha: A C E G J"]),
    ],
)
def test_names_become_numbers(text, numbered):
    assert PANEL.translate(text, PEOPLE) == numbered


def test_an_unknown_name_is_pointed_out():
    with pytest.raises(Unreadable, match="no player called `Zed`"):
        PANEL.translate("Zed: AB", PEOPLE)
