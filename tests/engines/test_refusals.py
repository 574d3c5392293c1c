"""Every game refuses for the same cause in the same words."""

from itertools import islice

import pytest

from engines.core import Dice, Illegal
from engines.core.registry import installed_games, outside_games
from engines.core.running import log
from engines.core.running.selfplay import inputs, new_record
from engines.core.seating import describe, usual_table
from engines.core.text.refusals import ALREADY_RESIGNED, RESIGNED

GAMES = {id: game for id, game in installed_games().items() if id not in outside_games()}
CROWDS = [id for id, game in GAMES.items() if len(usual_table(game.info)) > 2 and id != "season"]


@pytest.mark.parametrize("id", CROWDS)
def test_somebody_who_has_resigned_can_neither_move_nor_resign_again(id):
    record = new_record(GAMES[id], "resigning")
    last = len(record.lines[0].input.seats) - 1
    for input, stamp in islice(inputs(record), 500):
        if isinstance(input, log.Play) and input.seat == last:
            break
        record.apply(input, stamp)
    text = GAMES[id].random_move(record.referee.view(last), 10, Dice("resigning"))
    record.apply(log.Resign(seat=last), stamp)
    with pytest.raises(Illegal, match=RESIGNED.rstrip(".")):
        record.apply(record.referee.read(text, last, by_host=True), stamp)
    with pytest.raises(Illegal, match=ALREADY_RESIGNED):
        record.apply(log.Resign(seat=last), stamp)


def test_a_table_of_the_wrong_size_is_refused_with_what_it_needs():
    info = GAMES["championship-edition"].info
    assert list(map(describe, info.roles)) == ["1 to 6 players", "a guest for each player"]
    with pytest.raises(Illegal, match="needs 1 to 6 players, and there are 7"):
        usual_table(info, 7)
