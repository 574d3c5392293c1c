"""A player who makes any legal move."""

from engines.core import Dice
from engines.open_pass.cards import DECK, format_cards, without
from engines.open_pass.model import Holdings, Lot, Propose, View
from engines.open_pass.notation import format_offer


def random_move(view: View, garnets: int, dice: Dice) -> str | None:
    if view.holdings:
        return None if view.holdings.deck else _shop(view, view.holdings, garnets, dice)
    if view.run is None or view.run.done:
        return None
    if view.run.reshuffles_left and dice.chance(1, 3):
        return "reshuffle"
    return "open" if dice.chance(3, 4) else "pass"


def _shop(view: View, mine: Holdings, garnets: int, dice: Dice) -> str:
    for offer in mine.received:
        can_pay = offer.asks.garnets <= garnets and not without(offer.asks.cards, mine.hand)
        keeps_a_deck = len(mine.hand) - len(offer.asks.cards) + len(offer.gives.cards) >= DECK
        verb = "accept" if can_pay and keeps_a_deck and dice.chance(3, 4) else "decline"
        return f"{verb} seat {offer.maker + 1} {offer.number}"
    if mine.sent and dice.chance(1, 4):
        return f"withdraw seat {mine.sent[0].taker + 1}"
    affordable = [listed for listed in view.table.on_sale if listed.price <= garnets]
    if affordable and dice.chance(1, 3):
        return f"buy {dice.choice(affordable).name}"
    if not mine.sent and dice.chance(1, 2):
        gives = Lot(cards=(dice.choice(mine.hand),), garnets=min(garnets, dice.below(2)))
        asks = Lot(cards=(dice.choice([card for card in view.table.cards if card not in gives.cards] or mine.hand),))
        if gives != asks:
            taker = dice.choice([seat for seat in view.players if seat != view.seat])
            return format_offer(Propose(taker=taker, gives=gives, asks=asks))
    deck = (
        card._replace(marked=view.rules.marked_backs and dice.chance(1, 4)) for card in dice.sample(mine.hand, DECK)
    )
    return f"deck {format_cards(deck)}"
