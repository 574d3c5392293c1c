"""What every strong player and every review is held to."""

import pickle

import pytest

from bot.catalogue import installed_panels
from engines.core import Dice
from engines.core.players import Computer
from engines.core.registry import module_beside
from engines.core.running import log
from engines.core.running.questions import Question, strong_player
from engines.core.running.referee import Referee
from engines.core.running.reviews import review
from engines.core.running.selfplay import new_record, play_out
from engines.core.seating import usual_table
from tests.support.effort import each_game
from tests.support.panels import awkward_table, check_post

PANELS = {id: panel for id, panel in installed_panels().items() if strong_player(panel.game)}
SHORTER = {"max_rounds": 3, "points_to_win": 2, "points": 2, "max_throws": 30, "hand_size": 3}


def table_for(game):
    options = game.options_type(
        **{name: value for name, value in SHORTER.items() if name in game.options_type.model_fields}
    )
    return new_record(game, "players", max(2, game.info.roles[0].least), options)


@pytest.fixture(scope="module", params=each_game(PANELS))
def played(request):
    """A short match with a strong player in every seat."""
    record = table_for(PANELS[request.param].game)
    return play_out(record, computers=dict.fromkeys(range(len(record.lines[0].input.seats)), Computer()))


@pytest.mark.slow
def test_strong_players_finish_a_match(played):
    assert played.referee.outcome and any(isinstance(line.input, log.Play) for line in played.lines)


def test_a_move_does_not_change_with_a_secret_that_its_seat_may_not_know(played):
    game, dice = played.referee.game, Dice("secrets")
    record, moves = table_for(game), [line for line in played.lines if isinstance(line.input, log.Play)]
    sample = dice.sample(moves, 8)
    for line in played.lines[1:]:
        if line in sample:
            seat, answers = line.input.seat, []
            for varied in (False, True):
                referee = Referee.load(game, record.referee.seed, record.referee.save())
                if varied:
                    game.vary_secrets(referee.position.state, seat, dice)
                question = Question.put(referee, seat, Computer(), record.garnets().get(seat, 0), record.lines)
                answers.append(pickle.loads(pickle.dumps(question)).answer())
            assert answers[0] == answers[1]
            assert record.referee.read(answers[0].text, seat).action == line.input.action
        record.apply(line.input, line.stamp)


def test_a_review_can_be_shown(played):
    game, panel = played.referee.game, PANELS[played.referee.game.info.id]
    findings = pickle.loads(pickle.dumps(review(game, played.referee.seed, played.lines)))
    assert bool(findings) == bool(module_beside(game, "review"))
    table = awkward_table(len(usual_table(game.info, max(2, game.info.roles[0].least))))
    for finding in findings:
        post = module_beside(panel, "review").explain(finding, table)
        assert len(post.messages()) == 1 and not post.rows and all(picture.alt for picture in post.pictures)
        check_post(panel, type(post)(post.text))
    assert not findings or all(picture.file() for picture in post.pictures)


def test_a_computer_rolls_again_after_a_move_that_belongs_to_no_phase():
    """With the same dice it would send its teammate the same message for ever."""
    record = table_for(PANELS["tactical-yutnori"].game)
    record.apply(log.Shown(phase=1), stamp := record.lines[0].stamp)

    def dice():
        return [Question.put(record.referee, seat, Computer(strong=False), 0, ()).key for seat in (0, 1)]

    own, others = dice()
    record.apply(record.referee.read("team go up", 0), stamp)
    assert dice()[0] != own and dice()[1] == others
