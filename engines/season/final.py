"""The last two: their items, and their games."""

from collections import Counter

from engines.core import Illegal, Turn
from engines.core.fixtures import MatchResult
from engines.core.names import pick
from engines.season import schedule, steps
from engines.season.events import FinalGameWon, ItemGained, Stocked
from engines.season.model import Choice, Season, Ware
from engines.season.options import Rules


def wares(season: Season, rules: Rules) -> tuple[str, ...]:
    of_games = (item for info in season.games + season.installed for item in info.items)
    return tuple(dict.fromkeys((*rules.items, *of_games)))


def stock(season: Season, ware: Ware, turn: Turn[Rules]) -> None:
    if turn.options.final_items != "shop":
        raise Illegal("This season has no finals shop. Set the option `final_items` to `shop` first.")
    if ware.price < 0 or ware.count < 0:
        raise Illegal("A price and a count cannot be negative.")
    known = (*wares(season, turn.options), *season.shop)
    ware = ware.but(item=pick(ware.item, {item: [item] for item in known}, "item"))
    season.shop[ware.item] = ware
    turn.announce(Stocked(ware=ware))


def buy(season: Season, seat: int, name: str, turn: Turn[Rules]) -> None:
    on_sale = {item: [item] for item, ware in season.shop.items() if ware.count}
    if not on_sale or (season.final_games and (season.choice is None or season.polling)):
        raise Illegal("The finals shop is closed." if on_sale else "The finals shop has nothing for sale.")
    ware = season.shop[pick(name, on_sale, "item for sale")]
    turn.charge(seat, ware.price, f"bought {ware.item}")
    season.shop[ware.item] = ware.but(count=ware.count - 1)
    season.players[seat].items.append(ware.item)
    turn.announce(ItemGained(seat=seat, item=ware.item, giver=None))


def _plan(season: Season, turn: Turn[Rules]) -> bool:
    """Settles the games that have yet to be played, if there are any to be had."""
    games = season.final_games[: len(season.final_winners)]
    while len(games) < max(turn.options.best_of, len(season.final_winners) + 1):
        slot = schedule.Slot("final", season.episode.number, len(games), 2, 2)
        if (game := schedule.choose_game(season, slot, turn, games)) is None:
            return False
        games.append(game)
    season.final_games = games
    return True


def go_on(season: Season, turn: Turn[Rules]) -> None:
    """Hands out the items, or calls the next game. The last game's loser has priority in it."""
    to_play, rules = season.final_games[len(season.final_winners) :], turn.options
    outdated = (rules.final_games, rules.best_of) != (season.rules.final_games, season.rules.best_of)
    if (outdated or not to_play or set(to_play) - season.playable.keys()) and not _plan(season, turn):
        season.halt = "no game"
        return
    season.rules = rules
    if season.equipped or not _offer_items(season, turn):
        pair = sorted(season.alive, key=lambda seat: [seat] == season.final_winners[-1:])
        steps.call_duel(season, season.final_games[len(season.final_winners)], "final", pair, turn)


def _offer_items(season: Season, turn: Turn[Rules]) -> bool:
    if season.gifts:
        return True
    of_games = (item for game in season.final_games for item in season.info(game).items)
    useful = list(dict.fromkeys((*of_games, *turn.options.items)))
    givers = tuple(seat for seat in season.eliminated if seat not in season.quitters)
    if turn.options.final_items == "gifts" and useful and givers:
        # Every item is drawn once before any is drawn again.
        bag = [item for round in range(len(givers)) for item in turn.dice("gifts", round).shuffled(useful)]
        season.gifts = dict(zip(givers, bag, strict=False))
        steps.ask(season, Choice(kind="gift", choosers=givers, options=tuple(season.alive)))
    elif turn.options.final_items == "shop":
        steps.ask(season, Choice(kind="shop", choosers=tuple(season.alive), options=()))
    else:
        return False
    return True


def hand_over(season: Season, choice: Choice, named: int | None, turn: Turn[Rules]) -> None:
    """Ends the gifts or the shop. A gift that was not aimed goes to whoever the host `named`, or else by the dice."""
    for giver, item in season.gifts.items():
        missed = turn.dice("gift", giver).choice(choice.options) if named is None else named
        finalist = choice.picks.entries.get(giver, missed)
        season.players[finalist].items.append(item)
        turn.announce(ItemGained(seat=finalist, item=item, giver=giver))
    season.gifts, season.equipped = {}, True


def take(season: Season, result: MatchResult, winner: int, loser: int, turn: Turn[Rules]) -> None:
    for place, left in zip(result.fixture.places, result.outcome.items_left, strict=False):
        player = season.players[place.holder]
        spent = Counter(place.items) - Counter(left)
        player.items = list((Counter(player.items) - spent).elements())
    season.final_winners.append(winner)
    score = season.final_winners.count(winner), season.final_winners.count(loser)
    turn.announce(FinalGameWon(seat=winner, score=score))
    if score[0] > max(score[1], turn.options.best_of // 2):
        season.eliminated.append(loser)
        season.mark(loser, "out")
        steps.crown(season, f"the final was won {score[0]}–{score[1]}", turn)
