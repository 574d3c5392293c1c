from collections import Counter
from contextlib import suppress

import pytest

from engines.core import Dice, Refusal
from engines.core.fixtures import Underway
from engines.core.registry import installed_games
from engines.core.running import log
from engines.core.running.export import Export, verify
from engines.core.running.selfplay import inputs, new_record, play_out
from engines.season.game import GAME
from tests.engines.season.run import Run
from tests.support.effort import effort
from tests.support.twists import check_standing, random_option, random_step


def meddle(season, dice):
    view = season.view
    match dice.choice(["step", "step", "step", "step", "option", "option", "undo", "undo", "start", "quit"]):
        case "step":
            season.host(random_step(view, dice))
        case "option":
            season.amend("episodes", " ".join(map(str, random_option(view, dice))))
        case "undo" if season.record.last_step():
            season.undo()
        case "start":
            season.hears(Underway(playing=True))
        case "quit" if dice.chance(1, 3):
            season.apply(log.Resign(seat=dice.choice(view.progress.order)))


@pytest.mark.slow
def test_random_twists_and_undos_end_with_one_champion():
    seen = Counter()
    for seed in range(effort(10, 200)):
        dice, players = Dice(str(seed), "twists"), 3 + seed * 7 % 22
        options = {"final_items": dice.choice(["gifts", "shop", "none"]), "final_length": dice.choice([1, 3, 5])}
        season = Run(players, str(seed), all_immune=dice.choice(["lapses", "host"]), **options)
        record = season.record
        while not record.referee.over:
            assert len(record.lines) < 3000, seed
            if dice.chance(1, 3):
                with suppress(Refusal):
                    meddle(season, dice)
            else:
                input, stamp = next(inputs(record))
                season.now = stamp.at
                record.apply(input, stamp)
            assert record.referee.over or record.referee.needs() or record.referee.clocks.open, seed
            if record.referee.over or dice.chance(1, 20):
                check_standing(GAME, log.standing(record.lines), season.view, record.garnets())
        made = Counter()
        for transfer in (transfer for line in log.standing(record.lines) for transfer in line.transfers):
            made[transfer.reason] += transfer.amount
        assert made["a gift, given"] + made["a gift, received"] == 0 and made["starting garnets"] == players
        assert made.total() == sum(record.garnets().values()), seed
        verify(Export.of_record(record), installed_games())
        seen.update(logged.event["$"] for line in record.lines for logged in line.events)
        seen.update(line.input.kind for line in record.lines)
    assert {"undo", "Returned", "Counted", "PoolSettled", "Reranked", "ExtraMatchTaken", "Quit"} <= seen.keys()


@pytest.mark.slow
def test_seasons_of_3_to_16_repeat_no_game():
    for seed in range(effort(14, 200)):
        record = play_out(new_record(GAME, str(seed), 3 + seed % 14))
        played = record.referee.position.state.played
        assert record.referee.outcome and max(played.values()) == 1, (seed, played)
