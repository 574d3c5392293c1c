"""The strong player. It answers offers, and makes none.

A purchase weighs at most 126 baskets and an answer twice that, each by at most 132 decks (35 by 14 with the usual
table). A deck is chosen by 50 runs of `Outlook`, a reshuffle by 1 + `SHUFFLES`, and a card by one. A run has at most
110 steps.
"""

from collections import Counter

from engines.core import Dice
from engines.core.players import Decision, Player, Sight
from engines.open_pass.cards import DECK, Cards, format_cards, without
from engines.open_pass.decks import GARNET, Builder
from engines.open_pass.model import Bought, DeckSet, Holdings, Offer, RunView, Traded, View
from engines.open_pass.outlook import Outlook, Scale, worth_of_reshuffling

PURCHASES = {"easy": 1, "normal": 4, "hard": 4}
SHUFFLES = 16
TRIFLE = 1e-9
"""Worths that are closer than this differ only by rounding."""


class Strong(Player[View]):
    """At `easy` it buys one set at most, and never reshuffles."""

    remembers = (Bought, Traded, DeckSet)

    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view = sight.view
        if view.holdings:
            text = _shop(sight, view.holdings, dice)
            return Decision(text) if text else None
        if view.run is None or view.run.done:
            return None
        deck = next(event.cards for event in reversed(sight.events) if isinstance(event, DeckSet))
        reshuffles = 0 if sight.level == "easy" else view.run.reshuffles_left
        return Decision(play(view.run, deck, reshuffles, dice))


def _shop(sight: Sight[View], mine: Holdings, dice: Dice) -> str | None:
    view, latest = sight.view, sight.events[-1] if sight.events else None
    if not mine.received and mine.deck and isinstance(latest, DeckSet) and latest.by == "player":
        return None
    builder = Builder(view.table, marked_backs=view.rules.marked_backs)
    purchases = PURCHASES[sight.level] - mine.purchases
    if mine.received:
        offer = mine.received[0]
        verb = "accept" if _gains_by(offer, builder, mine.hand, sight.garnets, purchases) else "decline"
        return f"{verb} seat {offer.maker + 1} {offer.number}"
    if basket := builder.plan(mine.hand, sight.garnets, purchases).basket:
        return f"buy {basket[0].name} #{mine.purchases + 1}"
    reshuffles = 0 if sight.level == "easy" else view.rules.reshuffles
    return f"deck {format_cards(builder.deck(mine.hand, reshuffles, dice))}"


def _gains_by(offer: Offer, builder: Builder, hand: Cards, garnets: int, purchases: int) -> bool:
    """A card that it has no use for still helps a rival, so it wants a third of a garnet's worth for each."""
    gets, gives = offer.gives, offer.asks
    after = without(hand + gets.cards, gives.cards)
    if gives.garnets > garnets or without(gives.cards, hand) or len(after) < DECK:
        return False
    if gives.empty:
        return True
    with_trade = builder.plan(after, garnets + gets.garnets - gives.garnets, purchases).worth
    return with_trade > builder.plan(hand, garnets, purchases).worth + GARNET * len(gives.cards) / 3 + TRIFLE


def play(run: RunView, deck: Cards, reshuffles: int, dice: Dice) -> str:
    """A card that was passed is as unseen as those to come."""
    unseen = tuple((Counter(deck) - Counter(run.slots)).elements())
    outlook = Outlook(unseen, Scale(deck), run.slots)
    opening, passing = outlook.choices(run.backs[len(run.opened) :])
    if reshuffles:
        rows = [outlook.of(dice.shuffled(run.backs)) for _ in range(SHUFFLES)]
        if worth_of_reshuffling(rows, reshuffles) > max(opening, passing) + TRIFLE:
            return "reshuffle"
    return "pass" if passing > opening + TRIFLE else "open"


PLAYER = Strong()
