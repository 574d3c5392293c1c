import pytest

from engines.core import Dice, FollowUp, Illegal, Refusal, Watcher
from engines.core.conformance import CHECKS
from engines.core.running import log
from engines.core.running.selfplay import inputs, new_record
from engines.season.game import GAME
from engines.season.model import Stock, Ware
from engines.season.notation import entered_result
from engines.season.options import Rules
from tests.engines.season.run import Run
from tests.support.effort import Variant, effort


def test_an_episode():
    season = Run(5, garnets_on_elimination="winner")
    season.result(3, 0, 1, 2, 4)
    assert season.asks == ("token", (3,), (0, 1, 2))
    with pytest.raises(Illegal, match="cannot be chosen"):
        season.says(3, "pick #4")
    with pytest.raises(Illegal, match="not yours"):
        season.says(0, "pick #0")
    season.says(3, "pick #1")
    assert season.asks == ("opponent", (4,), (0, 2))
    season.says(4, "pick #2")
    assert (season.view.fixture.kind, season.view.fixture.ranked) == ("death", (2, 4))
    season.result(4, 2)
    assert (season.view.episode, season.view.alive, +season.record.garnets()) == (
        2,
        (0, 1, 3, 4),
        {0: 1, 1: 1, 3: 1, 4: 2},
    )
    assert [season.view.progress.marks[seat][1] for seat in range(5)] == ["safe", "immune", "out", "won", "survived"]


def test_of_three_nobody_gets_a_second_token():
    season = Run(3)
    season.result(0, 1, 2)
    assert season.view.fixture.ranked == (1, 2)


def test_several_losers_go_to_the_winners_vote_and_a_tie_to_priority():
    season = Run(7)
    season.result((1, 2), (0, 3, 4), (5, 6))
    season.says(2, "pick #6")
    season.says(1, "pick #5")
    season.time_up()
    assert season.asks == ("opponent", (5,), (0, 3, 4, 6))


def test_if_all_tie_the_lowest_priority_is_the_candidate():
    season = Run(5)
    season.result((0, 1, 2, 3, 4))
    assert season.asks == ("opponent", (4,), (0, 1, 2, 3))


@pytest.mark.parametrize(
    ("ranking", "immune", "options"), [(((0, 1), 2, 3, 4), (2, 3), (2, 3)), (((0, 1, 2, 3), 4), (), (0, 1, 2, 3))]
)
def test_when_everyone_else_is_immune(ranking, immune, options):
    season = Run(5)
    season.result(*ranking, immune=immune)
    assert season.asks == ("opponent", (4,), options)


@pytest.mark.parametrize(("next_result", "immune"), [((0, 1, 2, 5, 3), (0, 5)), ((0, 1, 2, 3, 5), (0,))])
def test_the_goddess_is_safe_and_her_blessing_holds_unless_she_loses(next_result, immune):
    season = Run(6)
    assert season.asks[:2] == ("sitter", ()) and season.view.choice.role == "goddess"
    season.says(Watcher.HOST, "pick #5")
    season.result(0, 1, 2, 3, 4, immune=(0, 1), immune_next=(5,))
    assert season.asks == ("opponent", (4,), (2, 3))
    season.says(4, "pick #3")
    season.result(3, 4)
    season.result(*next_result)
    assert season.view.immune == immune


def test_the_last_four_play_two_death_matches():
    season = Run(4, final_items="none")
    assert season.view.fixture.game == "championship-edition"
    season.result(2, 0, 3, 1, follow_ups=(FollowUp(seats=(3, 1)), FollowUp(seats=(0,), winner_of=0)))
    assert season.view.fixture.ranked == (3, 1)
    season.result(1, 3)
    assert season.view.fixture.ranked == (0, 1)
    season.result(1, 0)
    assert (season.view.fixture.kind, season.view.alive) == ("final", (1, 2))


def test_a_death_match_fills_its_other_seats_from_those_left_and_then_the_eliminated():
    season = Run(4, main_games="1 open-pass", death_games="1 winning-streak, 2 winning-streak")
    season.result((0, 1), 2, 3)
    assert [place.holder for place in season.view.fixture.places] == [2, 3, 0, 1]
    season.result(2, 3)
    season.result(0, 1, 2)
    assert [(place.holder, place.role) for place in season.view.fixture.places[2:]] == [
        (0, "opponent"),
        (3, "opponent"),
    ]


def test_a_game_that_does_not_fit_gives_way():
    season = Run(8, main_games="1 monorail")
    assert season.view.fixture.game != "monorail" and season.record.lines[-1].events[0].event["$"] == "Unfit"


def test_the_final_is_three_different_games_and_spent_items_are_gone():
    season = Run(2, final_items="shop", starting_garnets=5, final_games="same-number-hunt, monorail, truth-detector")
    for item in ("peek", "item copy"):
        season.apply(log.Play(seat=None, action=GAME.actions.dump(Stock(ware=Ware(item=item, price=2, count=1)))))
        season.says(0, f"buy {item}")
    with pytest.raises(Illegal, match="nothing for sale"):
        season.says(1, "buy peek")
    season.time_up()
    assert season.view.fixture.places[0].items == ("Peek", "Item Copy") and season.record.garnets()[0] == 1
    season.result(0, 1, items_left=(("Item Copy",), ()))
    assert (season.view.fixture.game, season.view.fixture.ranked) == ("monorail", (1, 0))
    season.result(1, 0)
    assert (season.view.fixture.game, season.view.fixture.places[0].items) == ("truth-detector", ("Item Copy",))
    season.result(1, 0)
    assert season.view.outcome.winners == (1,) and season.view.outcome.reason == "the final was won 2–1"


def test_a_quitter_takes_the_place_of_the_episodes_elimination():
    season = Run(5)
    season.apply(log.Resign(seat=1))
    season.result(0, 2, 3, 4, 1)
    assert (season.view.episode, season.view.alive, season.record.garnets()[1]) == (2, (0, 2, 3, 4), 0)


@pytest.mark.slow
def test_random_seasons_of_3_to_16_end_with_one_champion():
    for seed in range(effort(14, 200)):
        dice, players = Dice(str(seed), "test"), 3 + seed % 14
        rules = Rules(
            final_items=dice.choice(["gifts", "shop", "none"]),
            garnets_on_elimination=dice.choice(["winner", "destroyed"]),
        )
        record = new_record(GAME, str(seed), players, rules)
        for input, stamp in inputs(record, silent=frozenset(dice.sample(range(players), dice.below(3)))):
            record.apply(input, stamp)
            state = record.referee.position.state
            if not record.referee.over and dice.chance(seed % 3, 25):
                record.apply(
                    log.Resign(seat=dice.choice([s for s in range(players) if s not in state.quitters])), stamp
                )
        outcome = record.referee.outcome
        assert len(outcome.winners) == 1 and sorted(sum(outcome.ranking, ())) == list(range(players)), seed
        assert min(record.garnets().values()) >= 0


VARIANT = Variant(GAME, Rules(final_items="shop", pace="live", garnets_on_elimination="winner"), table=1)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_season_with_a_shop_conforms(check):
    check(VARIANT)


@pytest.mark.parametrize(
    ("places", "ranking", "winners"),
    [([[3], [0]], ((3,), (1, 2, 4), (0,)), (3,)), ([[0, 1, 2, 3, 4]], ((0, 1, 2, 3, 4),), ())],
)
def test_those_left_out_of_a_hosts_result_share_the_place_above_the_last(places, ranking, winners):
    outcome = entered_result(Run(5).view.fixture, places, []).outcome
    assert (outcome.ranking, outcome.winners, outcome.losers) == (ranking, winners, ranking[-1])


@pytest.mark.parametrize(
    ("places", "reason"), [([[0], [0]], "named twice"), ([[0], [7]], "not one of"), ([[0]], "winners and the losers")]
)
def test_a_hosts_result_must_be_one_that_the_match_could_have(places, reason):
    with pytest.raises(Illegal, match=reason):
        entered_result(Run(5).view.fixture, places, [])


def test_a_hosts_result_for_a_duel_needs_only_its_winner():
    season = Run(3)
    season.result(0, 1, 2)
    assert entered_result(season.view.fixture, [[2]], []).outcome.ranking == ((2,), (1,))
    with pytest.raises(Illegal, match="needs a winner"):
        entered_result(season.view.fixture, [[1, 2]], [])


def test_reopening_asks_for_the_same_kind_of_match_and_refuses_the_old_ones_result():
    season = Run(3, final_items="none")
    for kind, ranking in (("main", (0, 1, 2)), ("death", (1, 2)), ("final", (0, 1))):
        old = season.view.fixture
        season.says(Watcher.HOST, "reopen")
        assert (season.view.fixture.kind, season.view.fixture.ranked) == (kind, old.ranked)
        stale = entered_result(old, [[seat] for seat in ranking], [])
        with pytest.raises(Illegal, match="not waiting for that match"):
            season.apply(log.Supply(number=0, content=GAME.contents.dump(stale)))
        with pytest.raises(Illegal, match="rank each of the match's players once"):
            season.result(*ranking[1:])
        season.result(*ranking)


@pytest.mark.parametrize(
    ("seat", "text", "reason"),
    [
        (0, "reopen", "Only a host"),
        (Watcher.HOST, "reopen", "not waiting for a match"),
        (Watcher.HOST, "give 1 to #0", "A host has no garnets"),
        (0, "give 1 to #0", "only to another player"),
        (0, "give 0 to #1", "1 garnet at least"),
        (0, "give 2 to #1", "That costs 2 garnets, and you have 1"),
        (0, "dance", "`dance` is not a move"),
    ],
)
def test_a_move_that_a_season_refuses(seat, text, reason):
    season = Run(5)
    season.result(3, 0, 1, 2, 4)
    with pytest.raises(Refusal, match=reason):
        season.says(seat, text)


@pytest.mark.parametrize(("final_items", "price", "reason"), [("gifts", 1, "no finals shop"), ("shop", -1, "negative")])
def test_only_a_shop_is_stocked_and_never_below_0(final_items, price, reason):
    stock = GAME.actions.dump(Stock(ware=Ware(item="Peek", price=price, count=1)))
    with pytest.raises(Illegal, match=reason):
        Run(3, final_items=final_items).apply(log.Play(seat=None, action=stock, by_host=True))


@pytest.mark.parametrize(
    ("name", "text"), [("main games", "monorail"), ("final games", "a, b, c, d, e, f, g, h, i, j")]
)
def test_a_schedule_that_cannot_be_read(name, text):
    with pytest.raises(Refusal, match=r"List episodes|9 games at most"):
        Rules().amended(name, text)


def test_nobody_leaves_a_season_twice():
    season = Run(5)
    season.apply(log.Resign(seat=1))
    with pytest.raises(Illegal, match="already left"):
        season.apply(log.Resign(seat=1))
