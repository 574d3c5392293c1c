"""Random twists for a season, and what must hold whatever they are."""

from engines.core.options import few_values
from engines.season import events, model
from engines.season.options import TWISTS, Rules

VALUES = {
    "eliminations": ("0", "1", "2"),
    "death_players": ("2", "3"),
    "teams": ("1", "2", "3"),
    "death_pool": ("monorail, genius-board, twelve-janggi", "monorail"),
}


def random_option(view, dice):
    """An episode, an option and a value."""
    name = dice.choice(TWISTS)
    return view.episode + dice.below(2), name, dice.choice(VALUES.get(name) or few_values(Rules(), name))


def random_step(view, dice):
    """Any step, which may well be refused."""
    everyone, out = view.progress.order, view.progress.order[len(view.alive) :]

    def some(seats, most):
        return tuple(dice.sample(seats, dice.between(1, most)))

    stake = dice.choice(["nothing", "elimination", "immunity", "return", *["champion"] * (len(view.alive) < 4)])
    order = tuple(dice.shuffled(view.alive))
    steps = [
        model.Call(game="custom", kind=dice.choice(["main", "extra"]), seats=some(everyone, len(everyone))),
        model.Call(game="genius-board", kind=dice.choice(["death", "final"]), seats=order[: dice.between(2, 3)]),
        model.Eliminate(seats=some(view.alive, 2)),
        model.BringBack(seats=some(out, 2)),
        model.SetImmunity(seats=some(view.alive, 4), immune=True),
        model.SetImmunity(seats=some(view.immune, 2), immune=False),
        model.SetTeams(teams=(order[::2], order[1::2])),
        model.Ask(question="Who?", choosers=some(view.alive + view.jury, 3), stake=stake, secret=dice.chance(1, 2)),
        model.EndEpisode(),
        model.SetFlow(by_hand=not view.by_hand),
    ]
    return dice.choice(steps)


def check_standing(game, lines, view, garnets):
    """Follows the announcements that no undo has discarded, as a spectator would, and compares them with the view."""
    seats = range(len(view.progress.order))
    out, quit, immune, granted = [], [], set(), set()
    for line in lines:
        action = game.actions.load(line.input.action) if line.input.kind == "play" else None
        for event in (game.events.load(logged.event) for logged in line.events):
            match event:
                case events.MainMatchTaken():
                    immune = set(event.immune)
                    assert granted - {*out, *quit} <= immune, "a rule took away what a host gave"
                case events.Chosen(kind="token"):
                    immune.add(event.seat)
                case events.ImmunityChanged():
                    assert not (event.lapsed and granted & set(event.seats)), "what a host gave has lapsed"
                    for holders in (immune, granted):
                        (holders.update if event.immune else holders.difference_update)(event.seats)
                case events.Eliminated():
                    assert event.seat not in immune or isinstance(action, model.Eliminate), "somebody immune is out"
                    assert event.seat not in out + quit
                    out.append(event.seat)
                case events.Quit():
                    quit.append(event.seat)
                case events.Returned():
                    out, quit = ([seat for seat in gone if seat != event.seat] for gone in (out, quit))
                    immune, granted = immune - {event.seat}, granted - {event.seat}
                case events.EpisodeEnded():
                    immune, granted = set(), set()
    gone = [*reversed(out), *(seat for seat in reversed(quit) if seat not in out)]
    assert sorted(view.progress.order) == list(seats)
    assert list(view.progress.order[len(seats) - len(gone) :]) == gone
    assert not any(garnets.get(seat) for seat in gone) and min(garnets.values()) >= 0
    if view.outcome:
        assert view.outcome.ranking == tuple((seat,) for seat in view.progress.order)
        assert view.outcome.winners == view.alive == view.progress.order[:1]
    else:
        assert set(view.alive) == set(seats) - set(gone) and set(view.immune) == immune - set(gone)
        assert view.fixture or view.choice or view.needs_host, "the season waits for nothing"
