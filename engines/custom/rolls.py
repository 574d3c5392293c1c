"""The host's dice. Rolls are numbered in public, private ones too, so that none can be quietly made again."""

from engines.core import Dice, Illegal, Turn
from engines.custom.model import Lots, Numbers, Roll, Rolled, RolledInPrivate, Rules
from engines.custom.state import Match


def roll(match: Match, move: Roll, turn: Turn[Rules]) -> None:
    match.rolls += 1
    what, dealing = move.what, isinstance(move.what, Lots) and move.what.how == "deal"
    to = match.named(move.to or (match.contenders if dealing else ())) if dealing or move.to is not None else ()
    results = _results(match, what, len(to), turn.dice("roll", match.rolls))
    whole = Rolled(number=match.rolls, what=what, results=tuple(results), to=to)
    if not to:
        turn.announce(whole)
        return
    turn.announce(RolledInPrivate(number=match.rolls))
    for place, seat in enumerate(to):
        own = whole.but(to=(seat,), results=(results[place],) if dealing else whole.results)
        match.last_told[seat] = own
        turn.tell(seat, own)
    if turn.refereed:
        turn.tell_hosts(whole)
    turn.announce_afterwards(whole)


def _results(match: Match, what: Numbers | Lots, readers: int, dice: Dice) -> list[int]:
    if isinstance(what, Numbers):
        return [dice.between(what.low, what.high) for _ in range(what.count)]
    pool = range(len(what.things)) if what.things else match.contenders
    count = {"shuffle": len(pool), "pick": what.count, "deal": readers}[what.how]
    if count > len(pool):
        raise Illegal(f"That needs {count} to draw from, and there are {len(pool)}.")
    return dice.sample(pool, count)
