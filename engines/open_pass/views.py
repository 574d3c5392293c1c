"""Who may know what."""

from engines.core import Dice, Viewer, Watcher
from engines.open_pass.cards import DECK, in_order
from engines.open_pass.model import Holdings, HostView, Match, RunView, View


def view(match: Match, viewer: Viewer) -> View:
    seat, host = viewer if isinstance(viewer, int) else None, None
    if viewer is Watcher.HOST:
        host = HostView(
            holdings={seat: _holdings(match, seat) for seat in match.traders},
            runs={seat: _run(match, seat) for seat in match.runs},
        )
    return View(
        rules=match.rules,
        stage=match.stage,
        table=match.table,
        players=match.players,
        seat=seat,
        holdings=_holdings(match, seat) if seat in match.traders else None,
        run=_run(match, seat) if seat in match.runs else None,
        host=host,
        result=match.result,
    )


def _holdings(match: Match, seat: int) -> Holdings:
    trader = match.traders[seat]
    return Holdings(
        hand=trader.hand,
        purchases=trader.purchases,
        deck=match.decks.get(seat),
        sent=tuple(offer for offer in match.offers if offer.maker == seat),
        received=tuple(offer for offer in match.offers if offer.taker == seat),
    )


def _run(match: Match, seat: int) -> RunView:
    run = match.runs[seat]
    return RunView(
        backs=tuple(card.back for card in run.deck),
        opened=tuple(run.opened),
        slots=run.slots,
        reshuffles_left=0 if run.opened else match.rules.reshuffles - run.reshuffles,
    )


def vary_secrets(match: Match, viewer: Viewer, dice: Dice) -> None:
    match.offers = [offer for offer in match.offers if viewer in (offer.maker, offer.taker)]
    for seat, trader in match.traders.items():
        if seat != viewer:
            trader.hand = in_order(trader.hand + dice.choice(match.table.on_sale).cards)
            trader.purchases += 1
            if seat in match.decks.entries:
                match.decks.entries[seat] = in_order(dice.sample(trader.hand, DECK))
    for seat, run in match.runs.items():
        if seat != viewer:
            run.deck = tuple(dice.sample(match.table.cards, DECK))
            continue
        # A player knows their own backs and opened cards, and nothing of where the other faces lie.
        deck = list(run.deck)
        unseen = [at for at in range(DECK) if at >= len(run.opened) or not run.opened[at]]
        for at in unseen:
            other = dice.choice([place for place in unseen if deck[place].back == deck[at].back])
            deck[at], deck[other] = deck[other], deck[at]
        run.deck = tuple(deck)
