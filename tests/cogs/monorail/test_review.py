import pytest

from cogs.monorail.panel import PANEL
from cogs.monorail.review import explain
from engines.monorail.track import is_loop, track_of
from tests.engines.monorail.test_strong import LOSING, RUIN, WINNING, findings
from tests.support.panels import awkward_table, check_post


@pytest.mark.parametrize(
    ("moves", "words", "lit"),
    [
        ([LOSING, "leave"], "placed `I7:NW I6:SW`, which let", ["Played", "Would have won"]),
        ([WINNING, RUIN, "I7:NW", "leave"], "Calling `impossible` would have won", ["Played"]),
        (["impossible", "give up"], "did not finish the loop", ["Would have won"]),
        ([WINNING, "leave"], "resigned in a winning position", ["stations"]),
        ([WINNING, "resign"], "never let the win go", ["First move"]),
        (["leave"], "The match ended before", ["First move"]),
    ],
)
def test_a_finding_is_told_with_its_pictures(moves, words, lit):
    post = explain(findings(*moves)[0], awkward_table(2))
    check_post(PANEL, post)
    assert words in post.text
    assert all(label in picture.alt for label, picture in zip(lit, post.pictures, strict=True))


def test_a_wrong_call_is_shown_even_when_the_match_was_already_lost():
    *_, call = findings(WINNING, "impossible", "leave")
    post = explain(call, awkward_table(2))
    check_post(PANEL, post)
    assert "A wrong call: turn 2" in post.text and "One way to finish" in post.pictures[0].alt
    assert is_loop(track_of((*call.tiles, *call.completion)))
