"""Who may know what."""

from engines.core import Dice, Viewer, Watcher
from engines.scamming_horse_race.model import HostView, Match, SeatView, View


def view(match: Match, viewer: Viewer) -> View:
    race, host = match.race if match.stage in ("paddock", "betting") else None, None
    if viewer is Watcher.HOST and race:
        seats = {seat: _seat_view(match, seat) for seat in match.punters}
        host = HostView(race=race, paid_hints=match.paid_hints, seats=seats)
    return View(
        rules=match.rules,
        stage=match.stage,
        track=match.track if race else None,
        me=_seat_view(match, viewer) if isinstance(viewer, int) else None,
        host=host,
        result=match.result,
    )


def _seat_view(match: Match, seat: int) -> SeatView:
    punter = match.punters[seat]
    return SeatView(
        chips=punter.chips,
        staked=punter.staked,
        bet=match.bets.get(seat),
        hint=punter.hint,
        bought={number: match.paid_hints[number - 1] for number in sorted(punter.bought)},
        resigned=seat in match.resigned,
    )


def vary_secrets(match: Match, viewer: Viewer, dice: Dice) -> None:
    if match.race is None or match.stage == "over":
        return
    run = match.round
    match.race = match.race.but(moves=tuple((*moves[:run], *dice.shuffled(moves[run:])) for moves in match.race.moves))
    bought = match.punters[viewer].bought if isinstance(viewer, int) else []
    match.paid_hints = tuple(
        hint if number in bought else hint[::-1] for number, hint in enumerate(match.paid_hints, 1)
    )
    others = {seat: punter for seat, punter in match.punters.items() if seat != viewer}
    stakes = dice.shuffled(punter.staked for punter in others.values())
    for (seat, punter), staked in zip(others.items(), stakes, strict=True):
        punter.staked, punter.hint, punter.bought = staked, punter.hint[::-1], []
        # Everyone can tell who has no chips left, since they are not waited for.
        punter.chips += dice.below(5) if punter.chips else 0
        if seat in match.bets.entries:
            match.bets.entries[seat] = tuple(dice.sample(match.track.open_horses, dice.below(2)))
