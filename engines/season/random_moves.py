"""Random choices, and results drawn without playing."""

from itertools import groupby

from engines.core import Dice, FollowUp, Outcome
from engines.core.fixtures import Fixture, MatchResult
from engines.season.views import View


def random_move(view: View, garnets: int, dice: Dice) -> str | None:
    choice, seat = view.choice, view.seat
    if choice is None or seat not in choice.choosers or seat in choice.picks:
        return None
    if garnets and seat in view.alive and not view.underway and dice.chance(1, 6):
        return f"give {dice.between(1, garnets)} to #{dice.choice([other for other in view.alive if other != seat])}"
    if choice.kind != "shop":
        return f"{'answer' if choice.answers else 'pick'} #{dice.choice(choice.options)}"
    affordable = [ware.item for ware in view.shop if ware.price <= garnets]
    return f"buy {dice.choice(affordable)}" if affordable and dice.chance(1, 2) else "done"


def random_ruling(view: View, dice: Dice) -> str | None:
    """A host's way on from a halt. A cast that is too large for any game plays the largest in part."""
    if view.halt is None:
        return None
    if view.halt == "by hand":
        return "resume"
    fitting = {game: most for game, (least, most) in view.tables.items() if least <= len(view.alive)}
    if view.next != "main" or not fitting:
        return f"eliminate #{dice.choice(view.alive)}"
    game = dice.choice([game for game, most in fitting.items() if most == max(fitting.values())])
    return f"call main {game} {' '.join(f'#{seat}' for seat in dice.sample(view.alive, fitting[game]))}"


def drawn_result(fixture: Fixture, dice: Dice) -> MatchResult:
    """Any shape that a game's outcome can have: ties, extra immunities, a blessing, follow-up matches."""
    spread = dice.choice([1, 2, 3, 100, 100, 100])
    scores = {seat: dice.below(spread) for seat in fixture.ranked}
    order = sorted(scores, key=scores.__getitem__)
    ranking = tuple(tuple(tied) for _, tied in groupby(order, key=scores.__getitem__))
    winners = ranking[0] if len(ranking) > 1 else ()
    outcome = Outcome(
        ranking=ranking,
        winners=winners,
        losers=ranking[-1],
        reason="drawn by the dice",
        immune=tuple(order[: dice.between(1, 3)]) if winners else (),
        immune_next=tuple(place.holder for place in fixture.places if dice.chance(1, 10)),
    )
    if len(ranking) == len(order) == 4 and fixture.kind == "main":
        owed = (FollowUp(seats=tuple(order[2:])), FollowUp(seats=(order[1],), winner_of=0))
        outcome = outcome.but(follow_ups=owed, immune=winners)
    return MatchResult(fixture=fixture, outcome=outcome)
