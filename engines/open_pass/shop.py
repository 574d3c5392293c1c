"""Buying, trading and handing in a deck."""

from engines.core import Illegal, Turn
from engines.core.errors import Late
from engines.core.text.refusals import too_dear
from engines.open_pass import model
from engines.open_pass.cards import DECK, Cards, CardTable, format_cards, in_order, still_owned, without
from engines.open_pass.model import Answer, Buy, DeckSet, Lot, Match, Offer, OfferEnded, Propose, Rules, Trader


def stock(match: Match, table: CardTable) -> None:
    """Sets the card table, and gives everyone its base set."""
    if match.stage != "shop":
        raise Illegal("The shop has closed, so the card table can no longer be replaced.")
    if match.decks.entries or any(trader.purchases or trader.offers_made for trader in match.traders.values()):
        raise Illegal("The card table can be replaced only until somebody buys, makes an offer or hands in a deck.")
    match.table, match.traders = table, {seat: Trader(hand=table.base.cards) for seat in match.players}


def buy(match: Match, seat: int, order: Buy, turn: Turn[Rules]) -> None:
    trader = match.traders[seat]
    bought = next((listed for listed in match.table.on_sale if listed.name == order.name), None)
    if bought is None:
        raise Illegal("That set is not on sale.")
    if order.purchase not in (None, trader.purchases + 1):
        raise Late("That button is from before your last purchase, so nothing more was bought.")
    turn.charge(seat, bought.price, f"the {bought.name} set")
    trader.hand, trader.purchases = in_order(trader.hand + bought.cards), trader.purchases + 1
    turn.tell(seat, model.Bought(bought=bought, purchases=trader.purchases, garnets_left=turn.garnets[seat]))


def hand_in(match: Match, seat: int, cards: Cards, turn: Turn[Rules]) -> None:
    if not match.rules.marked_backs and any(card.marked for card in cards):
        raise Illegal("Cards cannot be turned upside down in this match, so leave out each `!`.")
    if lacking := without(cards, match.traders[seat].hand):
        raise Illegal(f"That needs more cards than you own. You lack {format_cards(lacking)}.")
    if len(cards) != DECK:
        raise Illegal(f"A deck is exactly {DECK} cards, and that is {len(cards)}.")
    match.decks.put(seat, in_order(cards), turn.at)
    turn.tell(seat, DeckSet(cards=in_order(cards), by="player"))


def propose(match: Match, seat: int, terms: Propose, turn: Turn[Rules]) -> None:
    """Only the maker's side is checked, since the taker's hand is secret."""
    if terms.taker == seat or terms.taker not in match.players:
        raise Illegal("You can trade only with another player who is still in the match.")
    if terms.gives == terms.asks:
        raise Illegal("That trade would change nothing.")
    if hindrance := _hindrance(match, seat, terms.gives, terms.asks, turn):
        raise Illegal(hindrance)
    if earlier := _open_offer(match, seat, terms.taker):
        if (earlier.gives, earlier.asks) == (terms.gives, terms.asks):
            raise Illegal("You have already made that offer, and it is still open.")
        match.offers.remove(earlier)
    made = match.traders[seat].offers_made
    made[terms.taker] = made.get(terms.taker, 0) + 1
    offer = Offer(maker=seat, taker=terms.taker, number=made[terms.taker], gives=terms.gives, asks=terms.asks)
    match.offers.append(offer)
    turn.tell(seat, model.OfferSent(offer=offer))
    turn.tell(offer.taker, model.OfferReceived(offer=offer))


def withdraw(match: Match, seat: int, taker: int, number: int, turn: Turn[Rules]) -> None:
    turn.tell((seat, taker), OfferEnded(offer=_close_offer(match, seat, taker, number), how="withdrawn"))


def answer(match: Match, seat: int, reply: Answer, turn: Turn[Rules]) -> None:
    offer = _close_offer(match, reply.maker, seat, reply.number)
    if not reply.accept:
        turn.tell((seat, offer.maker), OfferEnded(offer=offer, how="declined"))
    elif hindrance := _hindrance(match, seat, offer.asks, offer.gives, turn):
        raise Illegal(f"{hindrance} The offer is still open.")
    elif _hindrance(match, offer.maker, offer.gives, offer.asks, turn):
        turn.tell((seat, offer.maker), OfferEnded(offer=offer, how="lapsed"))
    else:
        _exchange(match, seat, offer.maker, offer.asks, offer.gives, turn)
        _exchange(match, offer.maker, seat, offer.gives, offer.asks, turn)


def _open_offer(match: Match, maker: int, taker: int) -> Offer | None:
    return next((offer for offer in match.offers if (offer.maker, offer.taker) == (maker, taker)), None)


def _close_offer(match: Match, maker: int, taker: int, number: int) -> Offer:
    offer = _open_offer(match, maker, taker)
    if offer is None:
        raise Late("That offer is no longer open.")
    if offer.number != number:
        raise Late(f"Offer {number} is not open. The open one is offer {offer.number}, which `/me` shows.")
    match.offers.remove(offer)
    return offer


def _hindrance(match: Match, seat: int, gives: Lot, gets: Lot, turn: Turn[Rules]) -> str | None:
    """Why a seat cannot do its part of a trade, in words for that seat alone."""
    hand, garnets = match.traders[seat].hand, turn.garnets.get(seat, 0)
    left = len(hand) - len(gives.cards) + len(gets.cards)
    if lacking := without(gives.cards, hand):
        return f"You cannot give what you do not own. You lack {format_cards(lacking)}."
    if gives.garnets > garnets:
        return str(too_dear(gives.garnets, garnets))
    if left < DECK:
        return f"That would leave you {left} cards, and no trade may leave a player with fewer than {DECK}."
    return None


def _exchange(match: Match, seat: int, partner: int, gives: Lot, gets: Lot, turn: Turn[Rules]) -> None:
    trader = match.traders[seat]
    trader.hand = without(trader.hand + gets.cards, gives.cards)
    turn.pay(seat, gets.garnets - gives.garnets, "a trade")
    turn.tell(seat, model.Traded(partner=partner, gave=gives, got=gets))
    _mend_deck(match, seat, gets.cards, turn)


def _mend_deck(match: Match, seat: int, received: Cards, turn: Turn[Rules]) -> None:
    """Gaps that a trade leaves in a deck are filled with the cards received, and then by the dice."""
    deck, hand = match.decks.get(seat) or (), match.traders[seat].hand
    kept = still_owned(deck, hand)
    if kept == deck:
        return
    spare = turn.dice("mend", seat, format_cards(hand)).shuffled(without(hand, kept))
    spare.sort(key=lambda card: card not in received)
    mended = match.decks.entries[seat] = in_order([*kept, *spare][:DECK])
    turn.tell(seat, DeckSet(cards=mended, by="trade"))


def leave(match: Match, seat: int, turn: Turn[Rules]) -> None:
    match.traders.pop(seat, None)
    match.decks.entries.pop(seat, None)
    for offer in [offer for offer in match.offers if seat in (offer.maker, offer.taker)]:
        match.offers.remove(offer)
        turn.tell(offer.taker if seat == offer.maker else offer.maker, OfferEnded(offer=offer, how="lapsed"))


def close(match: Match, turn: Turn[Rules]) -> dict[int, Cards]:
    """Everyone's deck. Whoever handed in nothing plays 20 of their cards, chosen by the dice."""
    decks = match.decks.open()
    for seat, trader in match.traders.items():
        if seat not in decks:
            decks[seat] = in_order(turn.dice("deck", seat).sample(trader.hand, DECK))
            turn.tell(seat, DeckSet(cards=decks[seat], by="dice"))
    match.traders, match.offers = {}, []
    return decks
