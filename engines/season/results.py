"""What a match's result does to the season: tokens after a Main Match, and eliminations after a Death Match."""

from collections.abc import Mapping
from fractions import Fraction

from engines.core import Illegal, Outcome, Turn
from engines.core.fixtures import Fixture, MatchResult
from engines.core.ranking import by_score, places
from engines.season import events, final, steps
from engines.season.model import Played, Season
from engines.season.options import Rules


def take(season: Season, result: MatchResult, turn: Turn[Rules]) -> None:
    fixture, outcome, hosts_call = result.fixture, result.outcome, season.hosts_call
    if fixture != season.fixture:
        raise Illegal("The season is not waiting for that match's result.")
    if sorted(sum(outcome.ranking, ())) != sorted(fixture.ranked):
        raise Illegal("A result must rank each of the match's players once.")
    steps.withdraw(season)
    season.played[fixture.game] = season.played.get(fixture.game, 0) + 1
    season.counted = outcome = _recounted(season, outcome, turn) if fixture.kind == "main" else outcome
    # A duel that ends level goes to priority, which is the order of the fixture.
    order = sorted(fixture.ranked, key=lambda seat: (seat not in outcome.winners, places(outcome)[seat]))
    winners = outcome.winners if fixture.kind in ("main", "extra") else (order[0],)
    title = season.info(fixture.game).title
    season.episode.matches.append(Played(kind=fixture.kind, title=title, players=fixture.ranked, winners=winners))
    if fixture.kind == "main":
        _take_main(season, fixture, outcome, turn)
    elif fixture.kind == "death":
        _take_death(season, order, turn, hosts_call=hosts_call)
    elif fixture.kind == "final":
        final.take(season, result, order[0], order[1], turn)
    else:
        turn.announce(events.ExtraMatchTaken(title=title, winners=winners))


def _recounted(season: Season, outcome: Outcome, turn: Turn[Rules]) -> Outcome:
    """A Main Match's result by garnets, and then by the mean place of each team, where the episode says so."""

    def ranked(scores: Mapping[int, Fraction | int]) -> Outcome:
        quitters = [seat for seat in scores if seat in season.quitters]
        return by_score(scores, quitters, outcome.reason).but(immune_next=outcome.immune_next)

    if season.rules_now(turn.options).ranked_by == "garnets":
        outcome = ranked({seat: turn.garnets.get(seat, 0) for seat in places(outcome)})
        turn.announce(events.Reranked(by="garnets", ranking=outcome.ranking))
    if season.episode.teams:
        place = places(outcome)
        teams = [[seat for seat in team if seat in place and seat in season.alive] for team in season.episode.teams]
        means = {seat: Fraction(sum(map(place.__getitem__, team)), len(team)) for team in teams for seat in team}
        outcome = ranked({seat: -means.get(seat, Fraction(own)) for seat, own in place.items()})
        turn.announce(events.Reranked(by="teams", ranking=outcome.ranking))
    return outcome


def _token_holders(outcome: Outcome, rules: Rules) -> tuple[int, ...]:
    if rules.tokens == "winners":
        return (*outcome.winners, *outcome.immune)
    place = places(outcome)
    cut = {"top two": 2, "top three": 3, "top half": len(place) // 2, "nobody": 0}[rules.tokens]
    return tuple(seat for seat in place if place[seat] <= cut and outcome.winners)


def _take_main(season: Season, fixture: Fixture, outcome: Outcome, turn: Turn[Rules]) -> None:
    """An episode can have several, as when a large cast plays in halves. Their winners and losers add up."""
    episode, alive, rules = season.episode, season.alive, season.rules_now(turn.options)
    players = [seat for seat in alive if seat in fixture.ranked]
    sitters = [place.holder for place in fixture.places if place.holder not in fixture.ranked]
    all_tied = len(outcome.ranking) == 1 and not outcome.winners
    last = players[-1:] if all_tied else outcome.losers or outcome.ranking[-1]
    winners = tuple(seat for seat in players if seat in outcome.winners)
    losers = tuple(seat for seat in players if seat in last)
    if not episode.has_result:
        episode.immune += [seat for seat in alive if season.players[seat].blessed]
        for seat in alive:
            season.players[seat].blessed = False
    safe = (*_token_holders(outcome, rules), *sitters, *episode.immune)
    episode.immune = [seat for seat in alive if seat in episode.granted or (seat in safe and seat not in losers)]
    episode.winners = tuple(seat for seat in alive if seat in episode.winners + winners)
    episode.losers = tuple(seat for seat in alive if seat in episode.losers + losers)
    episode.heights |= {seat: height for height, tied in enumerate(reversed(outcome.ranking)) for seat in tied}
    episode.follow_ups = outcome.follow_ups if season.owed(turn.options) and not episode.survivors else ()
    sole = len(episode.winners) == 1 and set(outcome.immune) <= set(outcome.winners)
    gives = {"sole winner": sole and rules.tokens == "winners", "winners": bool(episode.winners), "nobody": False}
    episode.token_due = gives[rules.spare_token]
    for seat in alive:
        season.players[seat].blessed |= seat in outcome.immune_next
        if seat in episode.winners:
            season.mark(seat, "won")
        elif season.players[seat].marks.get(episode.number) not in ("back", "survived"):
            season.mark(seat, "immune" if seat in episode.immune else "safe")
    blessed = tuple(seat for seat in alive if seat in outcome.immune_next)
    turn.announce(events.MainMatchTaken(winners=winners, immune=tuple(episode.immune), losers=losers, blessed=blessed))


def _take_death(season: Season, order: list[int], turn: Turn[Rules], *, hosts_call: bool) -> None:
    """The last leaves, and those above them too while the episode owes more. The winner always stays."""
    episode = season.episode
    leaving = min(max(1, season.owed(turn.options)), len(order) - 1)
    for seat in order[:-leaving]:
        season.mark(seat, "survived")
    for seat in reversed(order[-leaving:]):
        steps.eliminate(season, seat, order[0], turn)
    episode.survivors.append(order[0])
    episode.candidate, episode.opponents, episode.death_game, episode.token_due = None, [], "", False
    if hosts_call:
        episode.follow_ups = ()
