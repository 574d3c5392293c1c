import pytest

from cogs.whims_of_a_goddess.review import explain
from engines.core.running.reviews import review
from engines.core.running.selfplay import new_record, play_out
from engines.whims_of_a_goddess.game import GAME
from engines.whims_of_a_goddess.notation import format_split
from engines.whims_of_a_goddess.review import Unscored
from tests.support.panels import awkward_table

TABLE = awkward_table(6)


@pytest.fixture(scope="module")
def silent_player():
    record = play_out(new_record(GAME, "review"), silent=frozenset({1}))
    return next(finding for finding in review(GAME, "review", record.lines) if finding.sent.seat == 1)


def test_the_hands_that_were_sent_are_shown_beside_the_best(silent_player):
    post, sent, best = explain(silent_player, TABLE), silent_player.sent, silent_player.best
    assert f"**민수** scored **{sent.span[0]:,}** and could have had **{best.span[0]:,}**" in post.text
    assert "The dice sent:" in post.text and f"`{format_split(silent_player.split)}`" in post.text
    assert [picture.sheet for picture in post.pictures] == [sent, best]


def test_a_lost_win_is_pointed_out_only_if_the_best_hands_win_outright(silent_player):
    best = silent_player.best.span[0]
    assert "would have won" in explain(silent_player.but(to_beat=best - 1), TABLE).text
    assert "would have won" not in explain(silent_player.but(to_beat=best), TABLE).text
    assert "would have won" not in explain(silent_player.but(to_beat=best - 1, resigned=True), TABLE).text


def test_hands_are_called_the_most_possible_only_if_that_is_proved(silent_player):
    perfect = silent_player.but(sent=silent_player.best)
    assert "the most that those cards allow" in explain(perfect, TABLE).text
    assert "the most that those cards allow" not in explain(perfect.but(proved=False), TABLE).text


def test_an_unscored_match_says_why_there_is_nothing_to_compare():
    assert "**민수** won when every other player had resigned" in explain(Unscored(winner=1), TABLE).text
