"""The last two: their items, and the best of three."""

from collections import Counter

from engines.core import Illegal, Outcome, Turn
from engines.core.fixtures import MatchResult
from engines.core.names import pick
from engines.season import choices, schedule
from engines.season.model import (
    Choice,
    Crowned,
    FinalGameWon,
    ItemGained,
    Progress,
    Rules,
    Season,
    Stocked,
    Ware,
)

GAMES, TO_WIN = 3, 2


def progress(season: Season) -> Progress:
    left = [seat for seat in reversed(season.eliminated) if season.rules.places_stand or seat not in season.quitters]
    order = (*season.alive, *left, *(seat for seat in reversed(season.quitters) if seat not in left))
    return Progress(
        order=order, left=len(season.alive), marks={player.seat: dict(player.marks) for player in season.players}
    )


def wares(season: Season) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for info in season.games + season.installed for item in info.items))


def stock(season: Season, ware: Ware, turn: Turn[Rules]) -> None:
    if turn.options.final_items != "shop":
        raise Illegal("This season has no finals shop. Set the option `final_items` to `shop` first.")
    if ware.price < 0 or ware.count < 0:
        raise Illegal("A price and a count cannot be negative.")
    ware = ware.but(item=pick(ware.item, {item: [item] for item in wares(season)}, "item"))
    season.shop[ware.item] = ware
    turn.announce(Stocked(ware=ware))


def buy(season: Season, seat: int, name: str, turn: Turn[Rules]) -> None:
    on_sale = {item: [item] for item, ware in season.shop.items() if ware.count}
    if not on_sale or (season.final_games and season.choice is None):
        raise Illegal("The finals shop is closed." if on_sale else "The finals shop has nothing for sale.")
    ware = season.shop[pick(name, on_sale, "item for sale")]
    turn.charge(seat, ware.price, f"bought {ware.item}")
    season.shop[ware.item] = ware.but(count=ware.count - 1)
    season.players[seat].items.append(ware.item)
    turn.announce(ItemGained(seat=seat, item=ware.item, giver=None))


def _plan(season: Season, turn: Turn[Rules]) -> None:
    """Settles the games that have yet to be played."""
    del season.final_games[len(season.final_winners) :]
    while len(season.final_games) < GAMES:
        game = schedule.choose_game(season, "final", len(season.final_games), turn, season.final_games)
        season.final_games.append(game)


def begin(season: Season, turn: Turn[Rules]) -> None:
    _plan(season, turn)
    useful = list(dict.fromkeys(item for game in season.final_games for item in season.info(game).items))
    givers = [seat for seat in season.eliminated if seat not in season.quitters]
    if season.rules.final_items == "gifts" and useful and givers:
        # Every item is drawn once before any is drawn again.
        bag = [item for round in range(len(givers)) for item in turn.dice("gifts", round).shuffled(useful)]
        season.gifts = dict(zip(givers, bag, strict=False))
        choices.ask(season, "gift", givers, season.alive)
    elif season.rules.final_items == "shop":
        choices.ask(season, "shop", season.alive, ())
    else:
        next_game(season, turn)


def hand_over(season: Season, choice: Choice, named: int | None, turn: Turn[Rules]) -> None:
    """Ends the gifts or the shop. A gift that was not aimed goes to whoever the host `named`, or else by the dice."""
    for giver, item in season.gifts.items():
        missed = turn.dice("gift", giver).choice(choice.options) if named is None else named
        finalist = choice.picks.entries.get(giver, missed)
        season.players[finalist].items.append(item)
        turn.announce(ItemGained(seat=finalist, item=item, giver=giver))
    season.gifts = {}
    next_game(season, turn)


def next_game(season: Season, turn: Turn[Rules]) -> None:
    """The last game's loser has priority."""
    unplayable = set(season.final_games[len(season.final_winners) :]) - season.playable.keys()
    if unplayable or turn.options.final_games != season.rules.final_games:
        _plan(season, turn)
    season.rules = turn.options
    pair = sorted(season.alive, key=lambda seat: [seat] == season.final_winners[-1:])
    schedule.call_duel(season, season.final_games[len(season.final_winners)], "final", pair, turn)


def take(season: Season, result: MatchResult, winner: int, loser: int, turn: Turn[Rules]) -> None:
    for place, left in zip(result.fixture.places, result.outcome.items_left, strict=False):
        player = season.players[place.holder]
        spent = Counter(place.items) - Counter(left)
        player.items = list((Counter(player.items) - spent).elements())
    season.final_winners.append(winner)
    score = season.final_winners.count(winner), season.final_winners.count(loser)
    turn.announce(FinalGameWon(seat=winner, score=score))
    if score[0] < TO_WIN:
        next_game(season, turn)
        return
    season.eliminated.append(loser)
    season.mark(loser, "out")
    crown(season, f"the final was won {score[0]}–{score[1]}", turn)


def crown(season: Season, reason: str, turn: Turn[Rules]) -> None:
    (champion,) = season.alive
    season.mark(champion, "won")
    chart = progress(season)
    season.fixture, season.choice, season.gifts = None, None, {}
    ranking = tuple((seat,) for seat in chart.order)
    season.outcome = Outcome(ranking=ranking, winners=(champion,), losers=ranking[-1], reason=reason)
    turn.announce(Crowned(outcome=season.outcome, progress=chart))
