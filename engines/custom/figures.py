"""Figures, garnets, teams and rooms, and the results table that changes them all in one step."""

from collections.abc import Mapping, Sequence

from engines.core import Illegal, Turn
from engines.core.names import fold, pick
from engines.core.nouns import Transfer
from engines.core.scripts import digest
from engines.custom import model
from engines.custom.model import Change, Note, Results, Rules, WrongSeats
from engines.custom.plan import GARNETS, Amount, Figure, Plan, Seats, Words, rounded
from engines.custom.state import Match

PRIZE = "custom match"


def find(plan: Plan, name: str) -> Figure:
    return pick(name, {figure: [figure.name] for figure in plan.figures}, "figure") if name else plan.figures[0]


def _gains(match: Match, changes: Sequence[Change], held: Mapping[int, Amount]) -> dict[int, Amount]:
    gains: dict[int, Amount] = {}
    for change in changes:
        for seat in match.named_players(change.seats):
            gains[seat] = rounded(change.amount + (-held.get(seat, 0) if change.absolute else gains.get(seat, 0)))
    return {seat: gain for seat, gain in gains.items() if gain}


def score(match: Match, plan: Plan, figure: Figure, changes: Sequence[Change], turn: Turn[Rules]) -> bool:
    """Changes a figure, and says whether anybody's is different."""
    gains = _gains(match, changes, dict(enumerate(match.values(figure))))
    for seat, gain in gains.items():
        match.add(figure, seat, gain)
        if figure.private:
            turn.tell(seat, model.Gained(figure=figure.name, gain=gain, total=match.values(figure)[seat]))
    if gains and not figure.private:
        out, lowest = tuple(match.resigned), plan.lowest_wins and figure == plan.decider
        turn.announce(
            model.Scored(gains=gains, scores=match.values(figure), resigned=out, figure=figure.name, lowest_wins=lowest)
        )
    return bool(gains)


def pay(match: Match, changes: Sequence[Change], turn: Turn[Rules], *, secret: bool) -> bool:
    if any(change.absolute for change in changes):
        raise Illegal("Garnets are given with `+` and taken with `-`. They cannot be set with `=`.")
    if any(isinstance(change.amount, float) for change in changes):
        raise Illegal("Garnets come in whole numbers.")
    gains = {seat: int(gain) for seat, gain in _gains(match, changes, turn.garnets).items()}
    if short := tuple(seat for seat, gain in gains.items() if turn.garnets.get(seat, 0) + gain < 0):
        raise WrongSeats("That takes more garnets than {} can pay, so nothing was paid.", short, GARNETS)
    for seat, gain in gains.items():
        turn.pay(seat, gain, PRIZE)
        if secret:
            turn.tell(seat, model.Gained(figure=GARNETS, gain=gain, total=turn.garnets[seat]))
    match.prizes += [Transfer(seat=seat, amount=gain, reason=PRIZE) for seat, gain in gains.items() if gain > 0]
    if gains and not secret:
        turn.announce(model.Paid(gains=gains))
    return bool(gains)


def groups(places: Mapping[int, str], playing: Seats) -> dict[str, Seats]:
    """The seats in each team, or in each room."""
    return {name: tuple(seat for seat in playing if places.get(seat) == name) for name in sorted({*places.values()})}


def _regroup(match: Match, plan: Plan, move: Results, what: model.Group, turn: Turn[Rules]) -> None:
    """Puts seats in teams or rooms. Each seat hears if it has moved, or if those with it are others."""
    places = match.teams if what == "team" else match.rooms
    blind = what == "team" and plan.teams == "blind"

    def told(seat: int) -> model.Placed:
        name = places.get(seat, "")
        mates = (other for other in match.playing if other != seat and places.get(other) == name and not blind)
        return model.Placed(what=what, name=name, mates=tuple(mates))

    before = [*map(told, match.playing)]
    spellings = {fold(name): name for name in places.values()}
    for row in move.rows:
        name = row.team if what == "team" else row.room
        for seat in _seats(match, row) if name is not None else ():
            places.pop(seat, None)
            if name:
                places[seat] = spellings.setdefault(fold(name), name)
    moved = [seat for seat, earlier in zip(match.playing, before, strict=True) if told(seat) != earlier]
    for seat in moved:
        turn.tell(seat, told(seat))
    if moved and what == "team" and plan.teams == "open":
        turn.announce(model.Teams(teams=tuple(groups(places, match.playing).items())))


def _seats(match: Match, row: model.Row) -> Seats:
    if not isinstance(row.to, str):
        return match.named(row.to) if row.to else match.contenders
    if not (members := tuple(seat for seat in match.playing if fold(match.teams.get(seat, "")) == fold(row.to))):
        raise Illegal(f"Row {row.number}, column Player: nobody is in that team.")
    return members


def deliver(match: Match, plan: Plan, move: Results, turn: Turn[Rules]) -> None:
    turn.announce(model.Delivered(words=move.words))
    _regroup(match, plan, move, "team", turn)
    _regroup(match, plan, move, "room", turn)
    messages: dict[int, list[str]] = {}
    changes: dict[str, list[Change]] = {}
    for row in move.rows:
        seats = _seats(match, row)
        for seat in seats if row.message else ():
            messages.setdefault(seat, []).append(row.message)
        players = seats if isinstance(row.to, tuple) else tuple(seat for seat in seats if seat not in match.guests)
        for figure, change in row.changes if players else ():
            changes.setdefault(figure, []).append(change.but(seats=players))
    for seat, parts in messages.items():
        match.last_told[seat] = Note(words=Words(text="\n".join(parts)))
        turn.tell(seat, match.last_told[seat])
    known = {figure.name: figure for figure in plan.figures}
    for name, listed in changes.items():
        if name == GARNETS:
            pay(match, listed, turn, secret=True)
        elif name in known:
            score(match, plan, known[name], listed, turn)
        else:
            raise Illegal(f"The match no longer has the figure {name}.")
    match.last_results = hash_of(move)


def hash_of(move: Results) -> str:
    return digest(*(row.model_dump(mode="json") for row in move.rows))
