"""The steps that a host takes by hand. Each is checked, taken and announced, and then the flow goes on from there."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import assert_never

from engines.core import Illegal, Turn
from engines.core.names import fold, pick
from engines.season import events, final, flow, model, schedule, steps
from engines.season.model import Choice, HostsStep, Season, Stake
from engines.season.options import Rules

MOST_ANSWERS = 25
_ELIGIBLE = {
    "elimination": "still in and not immune",
    "immunity": "still in",
    "return": "eliminated",
    "champion": "still in",
    "nothing": "in the season",
}


def take_step(season: Season, step: HostsStep, turn: Turn[Rules]) -> None:
    if not season.games:
        raise Illegal("The season is about to begin. Try again in a moment.")
    match step:
        case model.Call():
            _call(season, step, turn)
        case model.Eliminate():
            _eliminate(season, step.seats, turn)
        case model.BringBack():
            _bring_back(season, step.seats, turn)
        case model.SetImmunity():
            _set_immunity(season, step.seats, turn, immune=step.immune)
        case model.SetItem():
            _set_item(season, step, turn)
        case model.SetTeams():
            _set_teams(season, step.teams, turn)
        case model.Ask():
            _ask(season, step, turn)
        case model.EndEpisode():
            _require_no_poll(season)
            _make_way(season)
            steps.end_episode(season, turn)
        case model.SetFlow():
            if step.by_hand == season.episode.by_hand:
                raise Illegal("The flow is stopped already." if step.by_hand else "The flow is running already.")
            _set_flow(season, turn, by_hand=step.by_hand)
        case _:
            assert_never(step)
    flow.resume(season, turn)


def _require(seats: Sequence[int], allowed: Collection[int], what: str) -> None:
    if not seats:
        raise Illegal("Name one player at least.")
    if len(set(seats)) < len(seats):
        raise Illegal("Somebody is named twice.")
    if not set(seats) <= set(allowed):
        raise Illegal(f"Everyone named must be {what}. `/season status` shows who is.")


def _require_no_poll(season: Season) -> None:
    if season.polling:
        raise Illegal("Your question is still open. **Host: close now** ends it, and `/season undo` takes it back.")


def _make_way(season: Season) -> None:
    """Withdraws the open lobby or choice. A match in play is never ended by a step, since no undo brings it back."""
    if season.underway:
        raise Illegal(
            "That would end the match that is being played. Wait for its result, or use `/host cancel` in its channel."
        )
    steps.withdraw(season)


def _set_flow(season: Season, turn: Turn[Rules], *, by_hand: bool) -> None:
    season.episode.by_hand = by_hand
    turn.announce(events.FlowChanged(by_hand=by_hand))


def _call(season: Season, call: model.Call, turn: Turn[Rules]) -> None:
    _require_no_poll(season)
    info = season.playable[pick(call.game, {id: (id, info.title) for id, info in season.playable.items()}, "game")]
    if call.kind == "death":
        _require(call.seats, season.exposed, "still in and not immune, to play a Death Match")
    else:
        _require(call.seats, set(range(len(season.players))) - set(season.quitters), "a player who has not quit")
    if call.kind == "final" and (len(season.alive) != 2 or set(call.seats) != set(season.alive)):
        raise Illegal("A game of the final is for the last two. Call an extra match for anyone else.")
    if not schedule.fits(info, call.kind, len(call.seats)):
        least, most = schedule.table_sizes(info, call.kind)
        raise Illegal(f"{info.title} takes {least if least == most else f'{least} to {most}'}, not {len(call.seats)}.")
    _make_way(season)
    if call.kind == "main":
        ranked = len(call.seats) - sum(role.least for role in schedule.other_roles(info))
        if not season.episode.has_result:
            season.episode.gone, season.episode.somebody_quit = [], False
        steps.call(season, info.id, "main", call.seats[:ranked], call.seats[ranked:], turn)
        flow.draw_teams(season, turn)
    else:
        steps.call_duel(season, info.id, call.kind, call.seats, turn)
    if call.kind == "final":
        season.final_games[len(season.final_winners) :] = [info.id]
    season.hosts_call = True


def _eliminate(season: Season, seats: Sequence[int], turn: Turn[Rules]) -> None:
    _require(seats, season.alive, "still in")
    if len(seats) == len(season.alive):
        raise Illegal("Somebody must be left, to be the champion.")
    fixture = season.fixture
    if fixture and (set(seats) & set(fixture.ranked) or fixture.kind == "main" or len(season.alive) - len(seats) <= 2):
        _make_way(season)
    season.episode.follow_ups = ()
    for seat in seats:
        steps.eliminate(season, seat, None, turn)


def _bring_back(season: Season, seats: Sequence[int], turn: Turn[Rules]) -> None:
    """They join a Main Match that has yet to start."""
    _require(seats, season.eliminated + season.quitters, "out of the season")
    kind = season.fixture.kind if season.fixture else None
    if season.final_games or (kind == "main" and not season.underway and not season.hosts_call):
        _make_way(season)
    for seat in seats:
        steps.bring_back(season, seat, turn)


def _set_immunity(season: Season, seats: Sequence[int], turn: Turn[Rules], *, immune: bool) -> None:
    episode, fixture = season.episode, season.fixture
    blessed = [seat for seat in season.alive if season.players[seat].blessed and not episode.has_result]
    if immune:
        _require(seats, season.alive, "still in")
    else:
        _require(seats, set(episode.immune + blessed) & set(season.alive), "immune")
    if immune and fixture and fixture.kind == "death" and set(seats) & set(fixture.ranked):
        _make_way(season)
    if immune and any(set(seats) & set(owed.seats) for owed in episode.follow_ups):
        episode.follow_ups = ()
    steps.set_immunity(season, seats, immune=immune)
    episode.granted = [seat for seat in episode.granted if seat not in seats] + list(seats) * immune
    for seat in set(seats) & set(blessed):
        season.players[seat].blessed = immune
    turn.announce(events.ImmunityChanged(seats=tuple(seats), immune=immune))


def _set_item(season: Season, step: model.SetItem, turn: Turn[Rules]) -> None:
    """A lobby of the final is opened again, with the items as they now are."""
    _require([step.seat], season.alive, "still in")
    items = season.players[step.seat].items
    if not (known := final.wares(season, turn.options) if step.held else items):
        raise Illegal("There is no item to give. List yours in `own_items`." if step.held else "They hold no item.")
    item = pick(step.item, {item: [item] for item in known}, "item")
    items.append(item) if step.held else items.remove(item)
    turn.announce(events.ItemSet(seat=step.seat, item=item, held=step.held))
    if season.fixture and season.fixture.kind == "final" and not season.underway:
        flow.reopen(season, turn)


def _set_teams(season: Season, teams: tuple[tuple[int, ...], ...], turn: Turn[Rules]) -> None:
    if len(teams) < 2 or not all(teams):
        raise Illegal("Name two teams at least, as in `Ann, Bob vs Cho, Dev`.")
    _require(sum(teams, ()), season.alive, "still in")
    if season.episode.has_result and not season.episode.by_hand:
        raise Illegal("This episode's Main Match is over. `/season undo` goes back to before its result.")
    season.episode.teams, season.episode.own_teams = teams, True
    turn.announce(events.TeamsSet(teams=teams))


def eligible(season: Season, stake: Stake) -> list[int]:
    """Those to whom a poll's stake can apply."""
    out = [seat for seat in season.eliminated if seat not in season.quitters]
    return {"elimination": season.exposed, "return": out, "nothing": season.alive + out}.get(stake, season.alive)


def _ask(season: Season, ask: model.Ask, turn: Turn[Rules]) -> None:
    """A poll with a stake holds up the next match, and one without runs beside it."""
    _require_no_poll(season)
    if season.choice:
        raise Illegal("Another choice is open. Wait for it, or stop the flow with `/episode stop`.")
    _require(ask.choosers, eligible(season, "nothing"), "a player who has not quit")
    if not 0 < len(ask.question.strip()) <= 300:
        raise Illegal("Ask a question of 1 to 300 characters.")
    if ask.answers:
        if ask.among or ask.stake != "nothing":
            raise Illegal("A choice among your own answers names no player, so nothing can follow from it.")
        distinct = len(set(map(fold, ask.answers))) == len(ask.answers)
        if not (distinct and 1 < len(ask.answers) <= MOST_ANSWERS and max(map(len, ask.answers)) <= 80):
            raise Illegal(f"Give 2 to {MOST_ANSWERS} different answers, of up to 80 characters each.")
        options = tuple(range(len(ask.answers)))
    else:
        options = ask.among or tuple(season.alive if ask.stake == "nothing" else eligible(season, ask.stake))
        if not options:
            raise Illegal(f"Nobody is {_ELIGIBLE[ask.stake]}, so there is nobody to choose.")
        _require(options, eligible(season, ask.stake), _ELIGIBLE[ask.stake])
    if ask.stake != "nothing":
        _make_way(season)
    steps.ask(season, Choice(kind="poll", options=options, **ask.model_dump(exclude={"among"})))
    turn.announce(events.Asked(question=ask.question, choosers=ask.choosers, stake=ask.stake))


def close_poll(season: Season, poll: Choice, named: int | None, turn: Turn[Rules]) -> None:
    """Votes for somebody whom the stake can no longer apply to are void. A tie stops the flow for the host."""
    valid = poll.options if poll.stake == "nothing" else eligible(season, poll.stake)
    if named is not None and named not in valid:
        raise Illegal(f"That player cannot be chosen now, since they must be {_ELIGIBLE[poll.stake]}.")
    ballots = dict(sorted(poll.picks.entries.items()))
    counts = Counter(option for option in ballots.values() if option in valid)
    votes = tuple(sorted(counts.items(), key=lambda vote: (-vote[1], vote[0])))
    leaders = [option for option, count in votes if count == votes[0][1]]
    chosen = named if named is not None else leaders[0] if len(leaders) == 1 else None
    season.choice = None
    turn.announce(
        events.Counted(
            question=poll.question,
            answers=poll.answers,
            votes=votes,
            ballots={} if poll.secret else ballots,
            void=len(ballots) - counts.total(),
            chosen=chosen,
            by_host=named is not None,
        )
    )
    if chosen is not None:
        _pay_stake(season, poll.stake, chosen, counts, turn)
    elif poll.stake != "nothing" and not season.episode.by_hand:
        _set_flow(season, turn, by_hand=True)
    flow.go_on(season, turn)


def _pay_stake(season: Season, stake: Stake, seat: int, votes: Counter[int], turn: Turn[Rules]) -> None:
    if stake == "elimination":
        _eliminate(season, [seat], turn)
    elif stake == "immunity":
        _set_immunity(season, [seat], turn, immune=True)
    elif stake == "return":
        _bring_back(season, [seat], turn)
    elif stake == "champion":
        for other in sorted((other for other in reversed(season.alive) if other != seat), key=votes.__getitem__):
            season.eliminated.append(other)
            season.mark(other, "out")
        steps.crown(season, "the vote decided", turn)
