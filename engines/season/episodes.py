"""An episode: the Main Match, Tokens of Life, the Elimination Candidate, and the Death Match."""

from collections.abc import Sequence
from typing import Literal

from engines.core import Illegal, Outcome, Turn
from engines.core.fixtures import MatchResult
from engines.season import choices, final, schedule
from engines.season.model import (
    Choice,
    ChoiceKind,
    Chosen,
    Eliminated,
    Episode,
    EpisodeEnded,
    MainMatchTaken,
    Quit,
    Rules,
    Season,
)


def begin(season: Season, number: int, turn: Turn[Rules]) -> None:
    season.rules, season.episode = turn.options, Episode(number=number)
    if len(season.alive) == 1:
        final.crown(season, "everyone else has left", turn)
    elif len(season.alive) == 2:
        final.begin(season, turn)
    else:
        season.episode.game = schedule.choose_game(season, "main", 0, turn)
        if any(role.least for role in schedule.other_roles(season.info(season.episode.game))):
            choices.ask(season, "sitter", (), season.alive)
        else:
            schedule.call(season, season.episode.game, "main", season.alive, (), turn)


def _call_with_sitter(season: Season, named: int, turn: Turn[Rules]) -> None:
    """A game that needs more than one has the rest chosen by the dice."""
    count = sum(role.least for role in schedule.other_roles(season.info(season.episode.game)))
    rest = turn.dice("sitters", season.episode.number).shuffled(seat for seat in season.alive if seat != named)
    sitters = [named, *rest][:count]
    schedule.call(season, season.episode.game, "main", [s for s in season.alive if s not in sitters], sitters, turn)


def _end(season: Season, turn: Turn[Rules]) -> None:
    number = season.episode.number
    for seat in season.alive:
        season.players[seat].marks.setdefault(number, "safe")
    turn.announce(EpisodeEnded(episode=number, progress=final.progress(season)))
    begin(season, number + 1, turn)


def take(season: Season, result: MatchResult, turn: Turn[Rules]) -> None:
    fixture, outcome = result.fixture, result.outcome
    if fixture != season.fixture:
        raise Illegal("The season is not waiting for that match's result.")
    if sorted(sum(outcome.ranking, ())) != sorted(fixture.ranked):
        raise Illegal("A result must rank each of the match's players once.")
    season.played[fixture.game] = season.played.get(fixture.game, 0) + 1
    if fixture.kind == "main":
        _take_main(
            season, outcome, [place.holder for place in fixture.places if place.holder not in fixture.ranked], turn
        )
        return
    # A duel that ends level goes to priority, which is the order of the fixture.
    winner, loser = sorted(
        fixture.ranked, key=lambda seat: (seat not in outcome.winners, seat not in outcome.ranking[0])
    )
    if fixture.kind == "final":
        final.take(season, result, winner, loser, turn)
        return
    inherited = season.rules.garnets_on_elimination == "winner"
    _forfeit_garnets(loser, winner if inherited else None, turn)
    season.eliminated.append(loser)
    season.mark(loser, "out")
    season.mark(winner, "survived")
    season.episode.survivors.append(winner)
    turn.announce(Eliminated(seat=loser, winner=winner, inherited=inherited))
    _next_follow_up(season, turn)


def _forfeit_garnets(seat: int, heir: int | None, turn: Turn[Rules]) -> None:
    garnets = turn.garnets.get(seat, 0)
    turn.charge(seat, garnets, "left the season")
    if heir is not None:
        turn.pay(heir, garnets, "won in a Death Match")


def _take_main(season: Season, outcome: Outcome, sitters: Sequence[int], turn: Turn[Rules]) -> None:
    episode, alive = season.episode, season.alive
    players = [seat for seat in alive if seat not in sitters]
    all_tied = len(outcome.ranking) == 1 and not outcome.winners
    episode.winners = tuple(seat for seat in players if seat in outcome.winners)
    last = players[-1:] if all_tied else outcome.losers or outcome.ranking[-1]
    episode.losers = tuple(seat for seat in players if seat in last)
    blessed = [seat for seat in alive if season.players[seat].blessed]
    safe = (*episode.winners, *outcome.immune, *sitters, *blessed)
    episode.immune = [seat for seat in alive if seat in safe and seat not in episode.losers]
    episode.follow_ups = outcome.follow_ups
    for seat in alive:
        season.players[seat].blessed = seat in outcome.immune_next
        season.mark(seat, "won" if seat in episode.winners else "immune" if seat in episode.immune else "safe")
    turn.announce(
        MainMatchTaken(
            winners=episode.winners,
            immune=tuple(episode.immune),
            losers=episode.losers,
            blessed=tuple(seat for seat in alive if seat in outcome.immune_next),
        )
    )
    exposed = [seat for seat in alive if seat not in episode.immune]
    takers = [seat for seat in exposed if seat not in episode.losers]
    if episode.somebody_quit:
        _end(season, turn)
    elif episode.follow_ups:
        _next_follow_up(season, turn)
    elif len(episode.winners) == 1 and set(outcome.immune) <= set(outcome.winners) and takers and len(exposed) >= 3:
        choices.ask(season, "token", episode.winners, takers)
    else:
        _find_candidate(season, turn)


def _find_candidate(season: Season, turn: Turn[Rules]) -> None:
    episode = season.episode
    if len(episode.losers) > 1 and episode.winners:
        choices.ask(season, "candidate", episode.winners, episode.losers)
    else:
        _settle(season, "candidate", episode.losers[-1], (), "rule", turn)


def _find_opponent(season: Season, turn: Turn[Rules]) -> None:
    episode = season.episode
    others = [seat for seat in season.alive if seat != episode.candidate]
    exposed = [seat for seat in others if seat not in episode.immune]
    options = exposed or [seat for seat in others if seat not in episode.winners] or others
    assert episode.candidate is not None
    if len(options) == 1:
        _settle(season, "opponent", options[0], (episode.candidate,), "rule", turn)
    else:
        choices.ask(season, "opponent", (episode.candidate,), options)


def decide(season: Season, choice: Choice, named: int | None, turn: Turn[Rules]) -> None:
    """Ends a choice, as its picks say or as the host has `named`."""
    if choice.kind in ("gift", "shop"):
        final.hand_over(season, choice, named, turn)
    elif named is None:
        by: Literal["choosers", "dice"] = "choosers" if choice.picks.entries else "dice"
        _settle(season, choice.kind, choices.count(season, choice, turn), choice.choosers, by, turn)
    else:
        _settle(season, choice.kind, named, choice.choosers, "host", turn)


def _settle(
    season: Season,
    kind: ChoiceKind,
    seat: int,
    choosers: tuple[int, ...],
    by: Literal["choosers", "dice", "host", "rule"],
    turn: Turn[Rules],
) -> None:
    episode = season.episode
    turn.announce(Chosen(kind=kind, seat=seat, choosers=choosers, by=by))
    if kind == "sitter":
        _call_with_sitter(season, seat, turn)
    elif kind == "token":
        episode.immune.append(seat)
        season.mark(seat, "immune")
        _find_candidate(season, turn)
    elif kind == "candidate":
        episode.candidate = seat
        _find_opponent(season, turn)
    else:
        assert episode.candidate is not None
        _call_death_match(season, (seat, episode.candidate), turn)


def _call_death_match(season: Season, pair: Sequence[int], turn: Turn[Rules]) -> None:
    game = schedule.choose_game(season, "death", len(season.episode.survivors), turn)
    schedule.call_duel(season, game, "death", pair, turn)


def _next_follow_up(season: Season, turn: Turn[Rules]) -> None:
    """Whoever ranked higher in the Main Match has priority."""
    episode = season.episode
    for owed in episode.follow_ups[len(episode.survivors) :][:1]:
        pair = (*owed.seats, *(() if owed.winner_of is None else (episode.survivors[owed.winner_of],)))
        if len(season.alive) > 2 and len(pair) == 2 and set(pair) <= set(season.alive):
            _call_death_match(season, pair, turn)
            return
    _end(season, turn)


def reopen(season: Season, turn: Turn[Rules]) -> None:
    fixture = season.fixture
    if fixture is None and not (season.choice and season.choice.kind == "sitter"):
        raise Illegal("The season is not waiting for a match.")
    if fixture is None or fixture.kind == "main":
        begin(season, season.episode.number, turn)
    elif fixture.kind == "death":
        _call_death_match(season, fixture.ranked, turn)
    else:
        final.next_game(season, turn)


def quit(season: Season, seat: int, turn: Turn[Rules]) -> None:
    """A player who quits takes the place of that episode's elimination."""
    if seat in season.quitters:
        raise Illegal("You have already left the season.")
    was_in, fixture, choice = seat in season.alive, season.fixture, season.choice
    season.quitters.append(seat)
    turn.announce(Quit(seat=seat))
    if not was_in:
        return
    _forfeit_garnets(seat, None, turn)
    season.mark(seat, "quit")
    if len(season.alive) == 1:
        final.crown(season, "the other finalist quit", turn)
    elif choice and choice.kind == "sitter":
        begin(season, season.episode.number, turn)
    elif len(season.alive) > 2 and fixture and (fixture.kind == "main" or seat not in fixture.ranked):
        season.episode.somebody_quit = True
    else:
        _end(season, turn)
