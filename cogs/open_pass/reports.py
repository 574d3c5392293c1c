"""Events in words and pictures."""

from collections.abc import Sequence
from typing import assert_never

from bot.kit import Button, Post, Table, buttons, chunks, exact, phrases, plural
from bot.kit.table import Name
from cogs.open_pass.board import DeckPicture, Expression, ExpressionsPicture, ShopPicture, name_back
from engines.open_pass import model
from engines.open_pass.cards import PASSES, Cards, CardTable, format_cards
from engines.open_pass.expression import work_out
from engines.open_pass.model import Happening, Offer, Result, Revealed
from engines.open_pass.notation import format_lot

SHOP = Button.screen("Shop", "shop")
TRADE = Button.screen("Trade", "trade")
BUILD = Button.screen("Build deck", "deck", style="primary")
ROWS_A_PICTURE = 4


def report(event: Happening, table: Table) -> Post | None:
    match event:
        case model.Restocked():
            return Post(f"The sets are now these. {prices(event.table)}", [ShopPicture(table=event.table)])
        case model.Bought():
            return Post(
                f"✅ You bought the **{event.bought.name}** set for {plural(event.bought.price, 'garnet')}, "
                f"and have {event.garnets_left} left.\nNew cards: {format_cards(event.bought.cards)}\n"
                "They go into your deck only if you hand them in.",
                rows=[[BUILD, SHOP, TRADE]],
            )
        case model.OfferSent():
            withdraw = Button.move("Withdraw", f"withdraw seat {event.offer.taker + 1} {event.offer.number}")
            text = f"✅ {sent(event.offer, table)}\nNothing changes hands until they accept."
            return Post(text, rows=[[withdraw]], in_place=True)
        case model.OfferReceived():
            return received(event.offer, table)
        case model.OfferEnded():
            offer = event.offer
            why = "has lapsed, as it can no longer be met" if event.how == "lapsed" else f"was {event.how}"
            return Post(
                f"Offer {offer.number} from {table.name(offer.maker)} to {table.name(offer.taker)} {why}. "
                "Nothing changed hands."
            )
        case model.Traded():
            return Post(
                f"✅ **Traded with {table.name(event.partner)}.**\n"
                f"You gave: {format_lot(event.gave)}\nYou got: {format_lot(event.got)}"
            )
        case model.DeckSet():
            return _deck_set(event)
        case model.Reshuffled():
            return Post("✅ Reshuffled.")
        case model.Chosen():
            if event.card is None:
                return Post(f"You passed card {event.number} ({name_back(event.back)}).")
            did = "⌛ You ran out of time, which opens" if event.missed else "You opened"
            return Post(f"{did} card {event.number}: {event.card.colour} **{event.card.face}**.")
        case model.DeckPlayed():
            why = "⌛ You ran out of time" if event.out_of_time else f"That was pass {PASSES}"
            forced = f"{why}, so {plural(event.forced, 'more card')} had to be opened.\n" if event.forced else ""
            return played(event.slots, forced)
        case model.Resigned():
            return phrases.resigned(table, event.seat, "They rank last.")
        case model.Revealed():
            return results(event, table)
        case _:
            assert_never(event)


def prices(table: CardTable) -> str:
    return f"On sale: {', '.join(f'**{each.name}** for {each.price}' for each in table.on_sale)} (in garnets)."


def sent(offer: Offer, table: Table) -> str:
    terms = f"you give {format_lot(offer.gives)}, and get {format_lot(offer.asks)}"
    return f"Your offer {offer.number} to **{table.name(offer.taker)}**: {terms}."


def received(offer: Offer, table: Table) -> Post:
    which = f"seat {offer.maker + 1} {offer.number}"
    replaces = " It replaces any earlier one." * (offer.number > 1)
    return Post(
        f"**{table.name(offer.maker)} offers you a trade** (offer {offer.number}).{replaces}\n"
        f"You get: {format_lot(offer.gives)}\nYou give: {format_lot(offer.asks)}",
        rows=[buttons.accept_or_decline(f"accept {which}", f"decline {which}")],
    )


def _deck_set(event: model.DeckSet) -> Post:
    pictures, change = [DeckPicture(title="Your deck", deck=event.cards)], buttons.change("deck")
    if event.by == "dice":
        return Post("You handed in no deck, so the dice chose these 20 of your cards.", pictures)
    if event.by == "trade":
        return Post(
            "The trade took cards from the deck that you handed in. This is your deck now.", pictures, [[change]]
        )
    return phrases.receipt(
        "Your deck", f"{len(event.cards)} cards.", "the shop closes", pictures=pictures, change=change
    )


def working(faces: Sequence[str]) -> str:
    """`0 − 8 + 3 ÷ 5 = 0 − 8 + 3/5 = −37/5 (−7.4)`, less any step that says nothing new."""
    worked = work_out(faces)
    terms = " ".join(f"{term.sign} {term.size}" for term in worked.terms)[2:]
    steps = [" ".join(worked.expression) or "no card counts", *[terms] * (len(worked.terms) > 1), exact(worked.value)]
    zero = " (a term that divides by zero is worth 0)" * any(term.divides_by_zero for term in worked.terms)
    return " = ".join(dict.fromkeys(steps)) + zero


def played(slots: Cards, lead: str = "") -> Post:
    line = Expression(name=Name(text="Your value"), slots=slots)
    return Post(
        f"{lead}**Your slots are full:** {working(line.faces)}\nEveryone's result is shown together.",
        [ExpressionsPicture(title="Your cards", lines=(line,))],
        in_place=True,
    )


def results(revealed: Revealed, table: Table) -> Post:
    ranked = revealed.results
    first = [result.seat for result in ranked if result.place == 1]
    lines = [
        Expression(name=table.label(result.seat), slots=result.slots, place=result.place, remark=_remark(result))
        for result in ranked
    ]
    pictures = [ExpressionsPicture(title="Results", lines=tuple(part)) for part in chunks(lines, ROWS_A_PICTURE)]
    post = phrases.verdict(table, first if len(first) < len(ranked) else (), revealed.reason, pictures)
    for result, line in zip(ranked, lines, strict=True):
        prize = f" · wins {plural(result.prize, 'garnet')}" if result.prize else ""
        value = working(line.faces) if line.slots else line.remark
        post = post.with_lines(phrases.standing(table, result.place, result.seat, value + prize))
    return post


def _remark(result: Result) -> str:
    return "" if result.slots else "resigned" if result.resigned else "unopposed"
