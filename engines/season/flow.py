"""The standard episode: the Main Match, Tokens of Life, the Elimination Candidate, and the Death Match.

`go_on` works out the next step from where the episode stands, so it can take over from whatever a host has done.
"""

from collections.abc import Sequence

from engines.core import Illegal, Turn
from engines.season import choices, events, final, schedule, steps
from engines.season.model import Choice, ChoiceKind, Halt, Season
from engines.season.options import Rules


def go_on(season: Season, turn: Turn[Rules]) -> None:
    """Takes steps until the season waits for a match, a choice or a host."""
    episode = season.episode
    if season.outcome:
        return
    if len(season.alive) == 1:
        steps.crown(season, "everyone else has left", turn)
    elif season.fixture or season.polling:
        season.halt = None
    elif episode.by_hand:
        _halt(season, "by hand")
    elif len(season.alive) == 2 and (season.final_games or not (episode.gone or episode.has_result)):
        final.go_on(season, turn)
    elif len(season.alive) == 2:
        _end(season, turn)
    elif not episode.has_result:
        _main_match(season, turn)
    elif episode.follow_ups:
        _follow_up(season, turn)
    elif not season.owed(turn.options):
        _end(season, turn)
    else:
        _fill_death_match(season, turn)


def _halt(season: Season, why: Halt) -> None:
    steps.withdraw(season)
    season.halt = why


def _end(season: Season, turn: Turn[Rules]) -> None:
    steps.end_episode(season, turn)
    go_on(season, turn)


def _main_match(season: Season, turn: Turn[Rules]) -> None:
    episode, alive = season.episode, season.alive
    season.rules, episode.gone, episode.somebody_quit = turn.options, [], False
    game = schedule.choose_game(season, schedule.Slot("main", episode.number, 0, len(alive), len(alive)), turn)
    if game is None:
        _halt(season, "no game")
    elif any(role.least for role in schedule.other_roles(season.info(game))):
        episode.game = game
        steps.ask(season, Choice(kind="sitter", choosers=(), options=tuple(alive)))
    else:
        steps.call(season, game, "main", alive, (), turn)
        draw_teams(season, turn)


def _call_with_sitter(season: Season, named: int, turn: Turn[Rules]) -> None:
    """A game that needs more than one has the rest chosen by the dice."""
    count = sum(role.least for role in schedule.other_roles(season.info(season.episode.game)))
    rest = turn.dice("sitters", season.episode.number).shuffled(seat for seat in season.alive if seat != named)
    sitters = [named, *rest][:count]
    steps.call(season, season.episode.game, "main", [s for s in season.alive if s not in sitters], sitters, turn)
    draw_teams(season, turn)


def draw_teams(season: Season, turn: Turn[Rules]) -> None:
    """Deals the open Main Match's players into as many teams as the episode has, unless a host has set them."""
    fixture, episode = season.fixture, season.episode
    if fixture and fixture.kind == "main" and not episode.own_teams:
        order = turn.dice("teams", episode.number).shuffled(sorted(fixture.ranked))
        count = min(season.rules_now(turn.options).teams, len(order))
        teams = tuple(tuple(sorted(order[team::count])) for team in range(count)) if count > 1 else ()
        if teams != episode.teams:
            episode.teams = teams
            turn.announce(events.TeamsSet(teams=teams))


def _fill_death_match(season: Season, turn: Turn[Rules]) -> None:
    episode, rules, exposed = season.episode, season.rules_now(turn.options), season.exposed
    size = min(rules.death_players, len(season.alive))
    available = season.alive if rules.all_immune == "ignored" else exposed
    if episode.candidate not in available or episode.candidate in episode.granted:
        episode.candidate, episode.opponents = None, []
    kept = (seat for seat in episode.opponents if seat in available and seat not in episode.granted)
    episode.opponents = list(kept)[: size - 1]
    givers = [seat for seat in episode.winners if seat in season.alive]
    takers = tuple(seat for seat in exposed if seat not in (*episode.losers, *episode.winners))
    if episode.token_due and givers and takers and len(exposed) >= size + season.owed(turn.options):
        steps.ask(season, Choice(kind="token", choosers=tuple(givers), options=takers))
        return
    episode.token_due = False
    if episode.candidate is None:
        _find_candidate(season, turn)
    elif len(episode.opponents) + 1 < size:
        _find_opponent(season, episode.candidate, turn)
    else:
        _death_match(season, (*episode.opponents, episode.candidate), turn)


def _unspared(season: Season, seats: Sequence[int]) -> list[int]:
    """Those who have not survived a Death Match in this episode, or all of them if they all have."""
    marks = {seat: season.players[seat].marks.get(season.episode.number) for seat in seats}
    return [seat for seat in seats if marks[seat] != "survived"] or list(seats)


def _lowest(season: Season, seats: Sequence[int]) -> list[int]:
    """Those who finished lowest in the Main Match. Whoever did not play it comes after all who did."""
    heights = {seat: season.episode.heights.get(seat, len(season.players)) for seat in seats}
    return [seat for seat in seats if heights[seat] == min(heights.values())]


def _at_risk(season: Season, seats: Sequence[int], turn: Turn[Rules]) -> list[int]:
    """Those who are not immune. Failing that, those who did not win, and then anyone; never one whom a host spared."""
    episode = season.episode
    if exposed := [seat for seat in seats if seat not in episode.immune]:
        return _unspared(season, exposed)
    holders = [seat for seat in seats if seat not in episode.granted]
    options = [seat for seat in holders if seat not in episode.winners] or holders
    return options if options and _expose(season, options, turn) else []


def _expose(season: Season, seats: Sequence[int], turn: Turn[Rules]) -> bool:
    """Makes it possible for these to play a Death Match, unless only a host can."""
    immune, rule = tuple(seat for seat in seats if seat in season.episode.immune), turn.options.all_immune
    if set(immune) & set(season.episode.granted) or (immune and rule == "host"):
        return False
    if immune and rule == "lapses":
        steps.set_immunity(season, immune, immune=False)
        turn.announce(events.ImmunityChanged(seats=immune, immune=False, lapsed=True))
    return True


def _find_candidate(season: Season, turn: Turn[Rules]) -> None:
    episode, who = season.episode, season.rules_now(turn.options).candidate
    if not (at_risk := _at_risk(season, season.alive, turn)):
        _halt(season, "all immune")
        return
    options = [seat for seat in at_risk if seat in episode.losers] or _lowest(season, at_risk)
    choosers = {"winners": episode.winners, "losers": options, "everyone": season.alive}.get(who, ())
    if len(options) > 1 and who == "dice":
        _settle(season, "candidate", turn.dice("candidate", episode.number).choice(options), (), "dice", turn)
    else:
        _ask_or_settle(season, "candidate", choosers, options, turn, hosts=who == "host")


def _find_opponent(season: Season, candidate: int, turn: Turn[Rules]) -> None:
    episode, who = season.episode, season.rules_now(turn.options).opponent
    others = [seat for seat in season.alive if seat not in (candidate, *episode.opponents)]
    if not (options := _at_risk(season, others, turn)):
        _halt(season, "all immune")
        return
    winners = [seat for seat in episode.winners if seat in season.alive] or [candidate]
    choosers = {"candidate": [candidate], "winners": winners, "everyone": season.alive}.get(who, ())
    options = _lowest(season, options) if who == "ranking" else options
    _ask_or_settle(season, "opponent", choosers, options, turn, hosts=who == "host")


def _ask_or_settle(
    season: Season, kind: ChoiceKind, choosers: Sequence[int], options: Sequence[int], turn: Turn[Rules], *, hosts: bool
) -> None:
    """With nobody to choose, it is the option with the lowest priority."""
    choosers = tuple(seat for seat in choosers if seat in season.alive)
    if len(options) > 1 and (choosers or hosts):
        steps.ask(season, Choice(kind=kind, choosers=choosers, options=tuple(options)))
    else:
        _settle(season, kind, options[-1], choosers if kind == "opponent" else (), "rule", turn)


def decide(season: Season, choice: Choice, named: int | None, turn: Turn[Rules]) -> None:
    """Ends one of the flow's choices, as its picks say or as the host has `named`."""
    season.choice = None
    if choice.kind in ("gift", "shop"):
        final.hand_over(season, choice, named, turn)
        go_on(season, turn)
    elif choice.kind in ("ban", "pick"):
        _settle_pool(season, choice, named, turn)
    elif named is None:
        by: events.Chooser = "choosers" if choice.picks.entries else "dice"
        _settle(season, choice.kind, choices.count(season, choice, turn), choice.choosers, by, turn)
    else:
        _settle(season, choice.kind, named, choice.choosers, "host", turn)


def _settle(
    season: Season, kind: ChoiceKind, seat: int, choosers: tuple[int, ...], by: events.Chooser, turn: Turn[Rules]
) -> None:
    episode, season.choice = season.episode, None
    turn.announce(events.Chosen(kind=kind, seat=seat, choosers=choosers, by=by))
    if kind == "sitter":
        _call_with_sitter(season, seat, turn)
    elif kind == "token":
        steps.set_immunity(season, [seat], immune=True)
        episode.token_due = False
    elif kind == "candidate":
        episode.candidate = seat
    else:
        episode.opponents.append(seat)
    go_on(season, turn)


def _death_match(season: Season, players: Sequence[int], turn: Turn[Rules]) -> None:
    """Its game is the one scheduled, or else from the pool, or else the dice's."""
    episode, how = season.episode, season.rules_now(turn.options).pool_choice
    slot = schedule.Slot("death", episode.number, len(episode.survivors), len(season.alive), len(players))
    pool = [] if schedule.scheduled_game(season, slot, turn.options) else schedule.pool(season, slot, turn.options)
    game = next((info.id for info in pool if info.title == episode.death_game), None)
    if not game and len(pool) > 1 and how != "dice":
        titles = tuple(info.title for info in pool)
        steps.ask(season, Choice(kind=how, choosers=tuple(players), options=tuple(range(len(pool))), answers=titles))
        return
    if pool:
        game = game or turn.dice("pool", episode.number, slot.place).choice(pool).id
    if game := game or schedule.choose_game(season, slot, turn):
        steps.call_duel(season, game, "death", players, turn)
    else:
        _halt(season, "no game")


def _settle_pool(season: Season, choice: Choice, named: int | None, turn: Turn[Rules]) -> None:
    """The dice choose among the games that were picked, or that were not banned."""
    episode, picks = season.episode, choice.picks.entries
    left = [game for game in choice.options if (game in picks.values()) == (choice.kind == "pick")] or choice.options
    drawn = turn.dice("pool", episode.number, len(episode.survivors)).choice(left)
    episode.death_game = title = choice.answers[drawn if named is None else named]
    said = {seat: choice.answers[game] for seat, game in sorted(picks.items())}
    turn.announce(events.PoolSettled(kind=choice.kind, picks=said, title=title, by_host=named is not None))
    go_on(season, turn)


def _follow_up(season: Season, turn: Turn[Rules]) -> None:
    """Whoever ranked higher in the Main Match has priority."""
    episode = season.episode
    for owed in episode.follow_ups[len(episode.survivors) :][:1]:
        pair = (*owed.seats, *(() if owed.winner_of is None else (episode.survivors[owed.winner_of],)))
        if len(pair) == 2 and set(pair) <= set(season.alive):
            _death_match(season, pair, turn) if _expose(season, pair, turn) else _halt(season, "all immune")
            return
    _end(season, turn)


def reopen(season: Season, turn: Turn[Rules]) -> None:
    fixture, hosts_call = season.fixture, season.hosts_call
    if fixture is None and not (season.choice and season.choice.kind == "sitter"):
        raise Illegal("The season is not waiting for a match.")
    steps.withdraw(season)
    if fixture and hosts_call:
        others = [place.holder for place in fixture.places if place.holder not in fixture.ranked]
        if fixture.game in season.playable and not {*fixture.ranked, *others} & set(season.quitters):
            steps.call(season, fixture.game, fixture.kind, fixture.ranked, others, turn)
            season.hosts_call = True
    elif not season.polling:
        if fixture is None or fixture.kind == "main":
            _main_match(season, turn)
        elif fixture.kind == "death":
            _death_match(season, fixture.ranked, turn)
        else:
            final.go_on(season, turn)
    if not (season.fixture or season.choice or season.halt):
        go_on(season, turn)


def reconsider(season: Season, turn: Turn[Rules]) -> None:
    """Brings what is open into line with the options. A match in play goes on."""
    fixture, episode, before = season.fixture, season.episode, season.rules_now(season.rules)
    rules = season.rules_now(turn.options)
    if rules.secret_schedule and rules.own_to(episode.number) != before.own_to(episode.number):
        steps.announce_twists(season, turn)
    # The final compares its own two, to see whether its games must be chosen again.
    kept = season.rules.model_dump(include={"final_games", "final_length"}) if season.final_games else {}
    season.rules = turn.options.but(**kept)
    if rules.by_hand != before.by_hand and rules.by_hand != episode.by_hand:
        episode.by_hand = rules.by_hand
        turn.announce(events.FlowChanged(by_hand=rules.by_hand))
    if rules.eliminations < before.eliminations and not season.owed(turn.options):
        episode.follow_ups = ()
    if fixture and not season.underway:
        draw_teams(season, turn)
        shape = {"eliminations", "death_players", "death_pool", "pool_choice"}
        reshaped = rules.model_dump(include=shape) != before.model_dump(include=shape)
        if fixture.kind == "death" and reshaped and not season.hosts_call:
            steps.withdraw(season)
    resume(season, turn)


def resume(season: Season, turn: Turn[Rules]) -> None:
    """Goes on after a change from outside the flow, which may have a choice open."""
    season.episode.token_due |= season.choice is not None and season.choice.kind == "token"
    go_on(season, turn)


def quit(season: Season, seat: int, turn: Turn[Rules]) -> None:
    """A player who quits takes the place of an elimination in that episode."""
    if seat in season.quitters:
        raise Illegal("You have already left the season.")
    was_in, fixture, episode = seat in season.alive, season.fixture, season.episode
    season.quitters.append(seat)
    turn.announce(events.Quit(seat=seat))
    if not was_in:
        return
    steps.forfeit_garnets(seat, None, turn)
    season.mark(seat, "quit")
    episode.gone.append(seat)
    if len(season.alive) == 1:
        steps.crown(season, "the other finalist quit", turn)
        return
    plays_on = fixture and (fixture.kind in ("main", "extra") or seat not in fixture.ranked)
    if not plays_on or len(season.alive) == 2:
        episode.follow_ups = ()
        if fixture:
            steps.withdraw(season)
    resume(season, turn)
