"""The options that change an episode, and the steps that a host takes by hand."""

import pytest

from engines.core import FollowUp, Illegal, Refusal, Watcher
from engines.core.fixtures import Underway
from engines.core.running import log
from engines.season import events
from engines.season.model import Ask, BringBack, Call, Eliminate, EndEpisode, SetFlow, SetImmunity, SetItem, SetTeams
from engines.season.options import Rules
from tests.engines.season.run import Run

STOP, RESUME = SetFlow(by_hand=True), SetFlow(by_hand=False)


def test_an_episode_with_no_elimination_ends_with_its_main_match():
    season = Run(5, episodes={1: {"eliminations": 0, "name": "A breather"}})
    assert season.events[0] == events.EpisodeBegan(episode=1, name="A breather", twists={"eliminations": "0"})
    season.result(0, 1, 2, 3, 4)
    assert (season.view.episode, len(season.view.alive), season.view.fixture.kind) == (2, 5, "main")


def test_calling_off_the_elimination_withdraws_its_death_match():
    season = Run(3)
    season.result(0, 1, 2)
    season.amend("episodes", "1 eliminations 0")
    assert (season.view.episode, season.view.alive) == (2, (0, 1, 2))
    season.undo()
    assert (season.view.episode, season.view.fixture.ranked) == (1, (1, 2))


def test_two_losers_of_a_double_elimination_each_play_a_death_match():
    season = Run(7, eliminations=2, spare_token="nobody")
    season.result(0, 1, 2, 3, 4, (5, 6))
    season.says(0, "pick #6")
    season.says(6, "pick #1")
    season.result(6, 1)
    assert season.asks == ("opponent", (5,), (2, 3, 4))
    season.says(5, "pick #2")
    season.result(2, 5)
    assert (season.view.episode, season.view.progress.order[-2:]) == (2, (5, 1))


@pytest.mark.parametrize(("eliminations", "out"), [(1, (1,)), (2, (6, 1))])
def test_a_death_match_for_three(eliminations, out):
    season = Run(7, death_players=3, eliminations=eliminations, spare_token="nobody")
    season.result(*range(7))
    season.says(6, "pick #1")
    season.says(6, "pick #2")
    assert season.view.fixture.ranked == (1, 2, 6)
    season.result(2, 6, 1)
    assert (season.view.episode, season.view.progress.order[7 - len(out) :]) == (2, out)


@pytest.mark.parametrize(
    ("tokens", "immune"), [("top two", (0, 1)), ("top three", (0, 1, 2)), ("top half", (0, 1, 2, 3)), ("nobody", ())]
)
def test_who_gets_tokens(tokens, immune):
    season = Run(8, tokens=tokens)
    season.result(*range(8))
    assert season.view.immune == immune and season.asks[0] == "opponent"


@pytest.mark.parametrize(
    ("option", "who", "choosers"),
    [
        ("candidate", "losers", (3, 4)),
        ("candidate", "everyone", (0, 1, 2, 3, 4)),
        ("candidate", "host", ()),
        ("opponent", "winners", (0,)),
        ("opponent", "everyone", (0, 1, 2, 3, 4)),
        ("opponent", "host", ()),
    ],
)
def test_who_chooses(option, who, choosers):
    season = Run(5, spare_token="nobody", **{option: who})
    season.result(0, 1, 2, *([(3, 4)] if option == "candidate" else [3, 4]))
    assert season.asks[:2] == (option, choosers)


def test_the_opponent_can_be_the_next_lowest():
    season = Run(5, spare_token="nobody", opponent="ranking")
    season.result(0, 3, 2, 1, 4)
    assert season.view.fixture.ranked == (1, 4)


def test_a_team_wins_or_loses_whole_by_its_mean_place():
    season = Run(7, teams=2)
    assert sorted(map(len, season.view.teams)) == [3, 4]
    season.host(SetTeams(teams=((0, 5, 6), (1, 2, 3, 4))))
    season.result(*range(7))
    assert season.view.immune == (1, 2, 3, 4) and season.asks == ("candidate", (1, 2, 3, 4), (0, 5, 6))


def test_a_match_ranked_by_garnets():
    season = Run(5, ranked_by="garnets")
    season.says(0, "give 1 to #4")
    season.result(0, 1, 2, 3, 4)
    assert season.view.counted.ranking == ((4,), (1, 2, 3), (0,)) and season.view.immune == (4,)


@pytest.mark.parametrize(
    ("how", "answers", "game"),
    [("ban", ("monorail", "genius board"), "twelve-janggi"), ("pick", ("monorail", "Monorail"), "monorail")],
)
def test_the_two_ban_or_pick_from_a_pool(how, answers, game):
    season = Run(3, death_pool="Monorail, genius-board, Twelve Janggi", pool_choice=how)
    season.result(0, 1, 2)
    titles = {title.lower().removeprefix("the "): title for title in season.view.choice.answers}
    for seat, answer in zip((1, 2), answers, strict=True):
        season.says(seat, f"answer {titles[answer.lower()]}")
    season.time_up()
    assert season.view.fixture.game == game
    season.says(Watcher.HOST, "reopen")
    assert season.view.fixture.game == game


def test_a_secret_schedule_is_in_no_players_view():
    season = Run(5, secret_schedule=True, main_games="2 open-pass", episodes={2: {"eliminations": 2}})
    seen = season.record.referee.view(0).rules
    assert (seen.main_games, seen.own_to(2)) == (None, {}) and season.view.rules.main_games == "2 open-pass"


def test_gifts_are_frozen_only_while_a_match_is_played():
    season = Run(5, freeze_gifts=True)
    season.says(0, "give 1 to #1")
    season.hears(Underway(playing=True))
    with pytest.raises(Illegal, match="frozen"):
        season.says(1, "give 1 to #0")
    season.result(*range(5))
    season.says(1, "give 1 to #0")


def test_a_final_of_five_games_of_the_hosts_own_with_their_own_items():
    season = Run(3, final_games=", ".join(["custom"] * 5), own_items="Veto")
    season.host(Eliminate(seats=(2,)))
    season.says(2, "pick #1")
    season.host(SetItem(seat=0, item="veto", held=True))
    for winner in (0, 1, 0, 1, 1):
        assert season.view.fixture.game == "custom"
        assert [place.items for place in season.view.fixture.places] == [("Veto",)] * 2
        season.result(winner, 1 - winner)
    assert season.view.outcome.reason == "the final was won 3–2"


def test_tokens_lapse_in_public_before_their_holders_can_be_picked():
    season = Run(5)
    season.result((0, 1), 2, 3, 4, immune=(2, 3))
    assert events.ImmunityChanged(seats=(2, 3), immune=False, lapsed=True) in season.events
    assert season.view.immune == (0, 1)


def test_a_hosts_immunity_saves_the_loser_and_the_next_lowest_is_the_candidate():
    season = Run(5, spare_token="nobody")
    season.host(SetImmunity(seats=(4,), immune=True))
    season.result(*range(5))
    assert season.asks == ("opponent", (3,), (1, 2))
    season.says(3, "pick #1")
    season.host(SetImmunity(seats=(1,), immune=True))
    assert season.view.fixture.ranked == (2, 3)


@pytest.mark.parametrize("follow_ups", [(), (FollowUp(seats=(2, 3)),)])
def test_the_host_is_asked_when_their_immunities_leave_no_death_match(follow_ups):
    season = Run(4)
    season.host(SetImmunity(seats=(0, 1, 2), immune=True))
    season.result(0, 1, 2, 3, follow_ups=follow_ups)
    assert season.view.halt == "all immune" and season.record.referee.clocks.open
    season.host(SetImmunity(seats=(2,), immune=False))
    assert season.view.fixture.ranked == (2, 3)


def test_a_cast_too_large_for_any_game_plays_in_halves():
    season = Run(24)
    assert season.view.halt == "no game"
    season.host(STOP)
    for half in (range(12), range(12, 24)):
        season.host(Call(game="open-pass", kind="main", seats=tuple(half)))
        season.result(*half)
    season.host(RESUME)
    assert season.asks == ("candidate", (0, 12), (11, 23))


def test_an_episode_by_hand_ends_as_the_flow_would_have_ended_it():
    flow, hand = Run(5, spare_token="nobody", death_games="1 monorail"), Run(5, episodes={1: {"by_hand": True}})
    hand.host(Call(game=flow.view.fixture.game, kind="main", seats=(0, 1, 2, 3, 4)))
    for season in (flow, hand):
        season.result(*range(5))
    flow.says(4, "pick #2")
    hand.host(Call(game="monorail", kind="death", seats=(2, 4)))
    for season in (flow, hand):
        season.result(4, 2)
    hand.host(EndEpisode())
    assert flow.view.progress == hand.view.progress and not hand.view.by_hand and hand.view.fixture.kind == "main"


def test_whoever_comes_back_joins_the_lobby_and_gives_up_their_place():
    season = Run(5)
    season.host(Eliminate(seats=(0, 1)))
    assert season.view.progress.order == (2, 3, 4, 1, 0)
    season.host(BringBack(seats=(0,)))
    assert season.view.progress.order == (0, 2, 3, 4, 1) and season.view.fixture.ranked == (0, 2, 3, 4)


def test_a_return_calls_off_the_final():
    season = Run(3, final_items="none")
    season.host(Eliminate(seats=(2,)))
    season.result(0, 1)
    season.host(BringBack(seats=(2,)))
    assert (season.view.fixture.kind, season.view.final_winners) == ("main", ())


def test_a_jury_chooses_the_champion_and_a_tie_goes_to_the_host():
    season = Run(5, by_hand=True)
    season.host(Eliminate(seats=(4, 3)))
    jury = Ask(question="Who wins?", choosers=(3, 4), stake="champion", secret=True)
    for votes in ((1, 2), (2, 2)):
        season.host(jury)
        for juror, vote in zip((3, 4), votes, strict=True):
            season.says(juror, f"pick #{vote}")
        season.time_up()
        assert season.events[0].ballots == {} and (season.view.halt == "by hand") == (votes == (1, 2))
    assert season.view.outcome.ranking == ((2,), (0,), (1,), (3,), (4,))


def test_votes_against_somebody_who_becomes_immune_are_void():
    season = Run(5)
    season.host(Ask(question="Who leaves?", choosers=(0, 1, 2), stake="elimination"))
    for voter, vote in ((0, 4), (1, 4), (2, 3)):
        season.says(voter, f"pick #{vote}")
    season.host(SetImmunity(seats=(4,), immune=True))
    season.time_up()
    assert season.events[0].void == 2 and season.view.alive == (0, 1, 2, 4)


def test_a_question_runs_beside_a_match_and_the_flow_waits_for_it():
    season = Run(5)
    season.host(Ask(question="Red or blue?", choosers=(0,), answers=("Red", "Blue")))
    season.result(*range(5))
    season.says(0, "answer blue")
    assert season.events[0].chosen == 1 and season.asks[0] == "token"


def test_a_vote_that_is_cast_survives_a_change_to_its_choice():
    season = Run(7)
    season.result((0, 1), 2, 3, (4, 5, 6))
    season.says(0, "pick #5")
    season.host(SetImmunity(seats=(6,), immune=True))
    assert season.view.choice.options == (4, 5) and season.view.choice.picks == {0: 5}


@pytest.mark.parametrize(
    "step",
    [EndEpisode(), Eliminate(seats=(0,)), Call(game="monorail", kind="extra", seats=(0, 1))],
    ids=lambda step: type(step).__name__,
)
def test_no_step_ends_a_match_in_play(step):
    season = Run(5)
    season.hears(Underway(playing=True))
    with pytest.raises(Illegal, match="would end the match that is being played"):
        season.host(step)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (Eliminate(seats=(0, 1, 2, 3, 4)), "Somebody must be left"),
        (Eliminate(seats=(1, 1)), "named twice"),
        (BringBack(seats=(1,)), "out of the season"),
        (SetImmunity(seats=(1,), immune=False), "must be immune"),
        (Call(game="monorail", kind="death", seats=(0, 1)), "not immune"),
        (Call(game="monorail", kind="extra", seats=(0, 1, 2)), "takes 2, not 3"),
        (Call(game="monorail", kind="final", seats=(1, 2)), "for the last two"),
        (Call(game="tiddlywinks", kind="main", seats=(1, 2)), "no game called"),
        (Ask(question="Who?", choosers=(0,)), "Another choice is open"),
        (SetTeams(teams=((0, 1),)), "two teams"),
        (RESUME, "running already"),
    ],
)
def test_a_step_that_is_refused(step, reason):
    season = Run(5)
    season.result(*range(5))
    with pytest.raises(Refusal, match=reason):
        season.host(step)
    with pytest.raises(Illegal, match="Only a host"):
        season.apply(log.Play(seat=0, action=season.record.referee.game.actions.dump(step), by_host=True))


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("final_length", "4", "odd number"),
        ("episodes", "eliminations 0", "Give an episode"),
        ("episodes", "3 starting_garnets 5", "no episode's option"),
        ("episodes", "3 eliminations many", "a whole number"),
    ],
)
def test_an_option_that_is_refused(name, text, reason):
    with pytest.raises(Refusal, match=reason):
        Rules().amended(name, text)


def test_an_episodes_option_goes_back_to_the_seasons():
    rules = Rules(eliminations=2).amended("episodes", "3 eliminations 0").amended("episodes", "3 name A = B; C")
    assert (rules.of_episode(3).eliminations, rules.of_episode(3).name) == (0, "A = B; C")
    assert rules.amended("episodes", "3 eliminations default").of_episode(3).eliminations == 2
