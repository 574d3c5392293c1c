"""The steps that an episode is made of. The flow takes them by itself, and a host can take them by hand."""

from collections.abc import Iterable, Sequence

from engines.core import Outcome, Turn, Viewer, Watcher
from engines.core.fixtures import Fixture, FixtureKind, Place
from engines.season import events, schedule
from engines.season.model import Choice, Episode, Recap, Season
from engines.season.options import Rules


def call(
    season: Season, game: str, kind: FixtureKind, ranked: Sequence[int], others: Sequence[int], turn: Turn[Rules]
) -> None:
    """Asks for a match. `others` fill its other roles, in this order, as far as there is room."""
    info, spare = season.info(game), list(others)

    def items(seat: int) -> tuple[str, ...]:
        usable = (*info.items, *(() if info.listed else turn.options.items)) if kind == "final" else ()
        return tuple(item for item in season.players[seat].items if item in usable)

    places = [Place(holder=seat, role=info.roles[0].name, items=items(seat)) for seat in ranked]
    for role in schedule.other_roles(info):
        count = role.least if kind == "main" else max(role.least, min(role.most, len(set(spare) & set(season.alive))))
        places += [Place(holder=seat, role=role.name) for seat in spare[:count]]
        del spare[:count]
    withdraw(season)
    season.fixtures += 1
    season.fixture = Fixture(
        number=season.fixtures,
        game=game,
        kind=kind,
        episode=season.episode.number,
        places=tuple(places),
        ranked=tuple(ranked),
    )
    partial = kind == "main" and {place.holder for place in places} != set(season.alive)
    turn.announce(events.Called(fixture=season.fixture, title=info.title, partial=partial))


def call_duel(season: Season, game: str, kind: FixtureKind, players: Sequence[int], turn: Turn[Rules]) -> None:
    """The players who are left take any other seats, and the eliminated make up the numbers."""
    others = [
        seat for seat in (*season.alive, *reversed(season.eliminated)) if seat not in (*players, *season.quitters)
    ]
    call(season, game, kind, players, others, turn)


def withdraw(season: Season) -> None:
    """Stops waiting for the open match or choice, but for a host's poll. The flow can take either up again."""
    fixture, episode = season.fixture, season.episode
    if fixture and fixture.kind == "death" and not season.hosts_call:
        *episode.opponents, episode.candidate = fixture.ranked
    season.equipped |= fixture is not None and fixture.kind == "final"
    if season.choice and not season.polling:
        episode.token_due |= season.choice.kind == "token"
        season.choice, season.gifts = None, {}
    season.fixture, season.hosts_call, season.underway, season.halt = None, False, False, None


def ask(season: Season, choice: Choice) -> None:
    """Opens a choice. If it is open already, it goes on; if it has changed, the picks that still fit are kept."""
    earlier, asked = season.choice, season.episode.asked
    if earlier and (earlier.kind, earlier.answers) == (choice.kind, choice.answers):
        if (earlier.choosers, earlier.options) == (choice.choosers, choice.options):
            return
        choice.picks = earlier.picks
        for seat, picked in list(choice.picks.entries.items()):
            if seat not in choice.choosers or picked not in choice.options:
                del choice.picks.entries[seat]
    choice.number = asked[choice.kind] = 1 if choice.kind == "sitter" else asked.get(choice.kind, 0) + 1
    season.choice, season.halt = choice, None


def forfeit_garnets(seat: int, heir: int | None, turn: Turn[Rules]) -> None:
    garnets = turn.garnets.get(seat, 0)
    turn.charge(seat, garnets, "left the season")
    if heir is not None:
        turn.pay(heir, garnets, "won in a Death Match")


def eliminate(season: Season, seat: int, winner: int | None, turn: Turn[Rules]) -> None:
    inherited = winner is not None and season.rules_now(season.rules).garnets_on_elimination == "winner"
    forfeit_garnets(seat, winner if inherited else None, turn)
    season.eliminated.append(seat)
    season.episode.gone.append(seat)
    season.mark(seat, "out")
    turn.announce(events.Eliminated(seat=seat, winner=winner, inherited=inherited))


def bring_back(season: Season, seat: int, turn: Turn[Rules]) -> None:
    """A final that has begun is called off. The items stay with those who have them."""
    episode = season.episode
    for seats in (season.eliminated, season.quitters, episode.gone, episode.immune, episode.granted):
        seats[:] = [other for other in seats if other != seat]
    season.final_games, season.final_winners, season.players[seat].blessed = [], [], False
    season.mark(seat, "back")
    turn.announce(events.Returned(seat=seat))


def set_immunity(season: Season, seats: Iterable[int], *, immune: bool) -> None:
    episode = season.episode
    for seat in seats:
        episode.immune = [other for other in episode.immune if other != seat] + [seat] * immune
        if season.players[seat].marks.get(episode.number, "safe") in ("safe", "immune"):
            season.mark(seat, "immune" if immune else "safe")


def begin_episode(season: Season, number: int, turn: Turn[Rules]) -> None:
    rules = turn.options.of_episode(number)
    season.rules, season.episode = turn.options, Episode(number=number, by_hand=rules.by_hand)
    if turn.options.own_to(number):
        announce_twists(season, turn)


def announce_twists(season: Season, turn: Turn[Rules]) -> None:
    number, name = season.episode.number, season.rules_now(turn.options).name
    turn.announce(events.EpisodeBegan(episode=number, name=name or "", twists=turn.options.twists(number)))


def end_episode(season: Season, turn: Turn[Rules]) -> None:
    number = season.episode.number
    withdraw(season)
    for seat in season.alive:
        season.players[seat].marks.setdefault(number, "safe")
    turn.announce(events.EpisodeEnded(episode=number, progress=_close_books(season, turn)))
    begin_episode(season, number + 1, turn)


def crown(season: Season, reason: str, turn: Turn[Rules]) -> None:
    (champion,) = season.alive
    withdraw(season)
    season.mark(champion, "won")
    season.choice, chart = None, _close_books(season, turn)
    ranking = tuple((seat,) for seat in chart.order)
    season.outcome = Outcome(ranking=ranking, winners=(champion,), losers=ranking[-1], reason=reason)
    turn.announce(events.Crowned(outcome=season.outcome, progress=chart))


def _close_books(season: Season, turn: Turn[Rules]) -> events.Progress:
    """Keeps the episode's recap, and returns the chart that is announced. It has only the latest garnets."""
    episode, rules = season.episode, season.rules_now(turn.options)
    recap = Recap(
        number=episode.number,
        name=rules.name or "",
        matches=tuple(episode.matches),
        garnets={seat: turn.garnets.get(seat, 0) for seat in sorted(season.alive)},
        public=rules.public_garnets,
    )
    season.recaps.append(recap)
    chart = progress(season, Watcher.SPECTATOR)
    recaps = (*(each.but(garnets={}) for each in chart.recaps[:-1]), chart.recaps[-1]) if rules.recaps else ()
    return chart.but(name=turn.options.name or "", recaps=recaps)


def progress(season: Season, viewer: Viewer) -> events.Progress:
    def seen(recap: Recap) -> Recap:
        if recap.public or season.outcome or viewer is Watcher.HOST:
            return recap
        return recap.but(garnets={seat: held for seat, held in recap.garnets.items() if seat == viewer})

    alive = season.alive
    left = [seat for seat in reversed(season.eliminated) if season.rules.places_stand or seat not in season.quitters]
    return events.Progress(
        order=(*alive, *left, *(seat for seat in reversed(season.quitters) if seat not in left)),
        left=len(alive),
        marks={player.seat: dict(player.marks) for player in season.players},
        name=season.rules.name or "",
        recaps=tuple(map(seen, season.recaps)),
    )
