"""Putting a deck or an offer together by menus.

The draft is the post's quote, written as the move that it will become. A menu adds `|<n> <cards>` for each choice.
"""

from collections import Counter
from math import ceil

from bot.kit import QUOTED, Button, Choice, Menu, Post, Scene, buttons, plural
from bot.kit.post import Row
from cogs.open_pass.board import DeckPicture
from engines.core import Illegal
from engines.core.text.refusals import RESIGNED
from engines.open_pass.cards import DECK, Cards, format_cards, in_order, still_owned, without
from engines.open_pass.model import Holdings, Lot, Propose, View
from engines.open_pass.notation import format_lot, format_offer, parse_cards, parse_lot, parse_offer

SWATCHES = {"black": "⚫", "red": "🔴", "blue": "🔵", "green": "🟢", "yellow": "🟡", "white": "⚪"}


def holdings(scene: Scene[View]) -> Holdings:
    if scene.view.holdings is None:
        raise Illegal(RESIGNED if scene.view.stage == "shop" else "The shop has closed.")
    return scene.view.holdings


def _menus(placeholder: str, screen: str, cards: Cards, most: int = Menu.LONGEST) -> list[Menu]:
    """Every different card is listed, with as many of its copies as there is room for."""
    piles = Counter(cards)
    copies = sorted((copy, card) for card, count in piles.items() for copy in range(count))
    listed = in_order(card for _, card in copies[: ceil(len(piles) / Menu.LONGEST) * Menu.LONGEST])
    choices = [
        Choice(
            label=f"{SWATCHES[card.colour]} {card.colour} {card.face}{' (upside down)' * card.marked}",
            value=f"|{index} {format_cards([card])}",
        )
        for index, card in enumerate(listed)
    ]
    return [
        Menu.screen(placeholder + " (continued)" * bool(number), screen, page, QUOTED).but(most=min(most, len(page)))
        for number, page in enumerate(Menu.pages(choices))
    ]


def _pickers(verb: str, screen: str, cards: Cards, most: int = Menu.LONGEST) -> list[Menu]:
    numbers = tuple(card for card in cards if card.is_number)
    operators = without(cards, numbers)
    return [*_menus(f"{verb} numbers", screen, numbers, most), *_menus(f"{verb} operators", screen, operators, most)]


def _split(text: str) -> tuple[str, str]:
    """The draft, and what was chosen."""
    draft, *chosen = text.split("|")
    return draft, ", ".join(choice.partition(" ")[2] for choice in chosen)


def read_deck(scene: Scene[View], text: str) -> tuple[Cards, Cards]:
    draft, chosen = _split(text)
    return parse_cards(draft.removeprefix("deck"), scene.view.table), parse_cards(chosen, scene.view.table)


def deck_page(scene: Scene[View], draft: Cards, *, in_place: bool = True) -> Post:
    mine = holdings(scene)
    deck = still_owned(draft, mine.hand)[:DECK]
    spare, room = without(mine.hand, deck), DECK - len(deck)
    rows: list[Row] = [*(_pickers("Add", "add", spare, room) if room else ()), *_menus("Take cards out", "take", deck)]
    if scene.view.rules.marked_backs and not room:
        rows += _menus("Turn cards upside down, or back", "turn", deck)
    last = [
        buttons.confirm(None if room else QUOTED),
        Button.screen("Fill the rest", "fill", QUOTED).but(disabled=not room),
        buttons.clear("add", enabled=bool(deck)),
        buttons.type_it("write", QUOTED),
    ]
    if deck == mine.deck:
        advice = "This is the deck that you handed in. To change it, take cards out and add others."
    elif room:
        advice = f"Add {plural(room, 'more card')}. You can tick several at once."
    else:
        advice = "That is a full deck. Nothing counts until you confirm."
    picture = DeckPicture(title="Deck builder", deck=deck, spare=spare)
    quote = f"deck {format_cards(deck)}"
    return Post(f"**{len(deck)} of {DECK} cards.** {advice}", [picture], [*rows, last], quote, in_place)


def read_offer(scene: Scene[View], text: str) -> tuple[Propose, Lot]:
    draft, chosen = _split(text)
    return parse_offer(draft, scene.view.table, ()), parse_lot(chosen, scene.view.table)


def plus(lot: Lot, more: Lot) -> Lot:
    return Lot(cards=in_order(lot.cards + more.cards), garnets=more.garnets or lot.garnets)


def _garnets(placeholder: str, screen: str, most: int) -> list[Menu]:
    amounts = [plural(amount, "garnet") for amount in range(1, min(most, Menu.LONGEST) + 1)]
    choices = [Choice(label=amount, value=f"|0 {amount}") for amount in amounts]
    return [Menu.screen(placeholder, screen, choices, QUOTED)] if choices else []


def giving_page(scene: Scene[View], terms: Propose) -> Post:
    left = without(holdings(scene).hand, terms.gives.cards)
    rows = [*_pickers("Give", "gives", left), *_garnets("Give garnets", "gives", scene.garnets)]
    onward = Button.screen("Next: what you ask", "asks", QUOTED, "primary")
    return _offer_page(scene, terms, "Step 1 of 2: choose what you **give**.", rows, [onward])


def asking_page(scene: Scene[View], terms: Propose) -> Post:
    """It lists the cards of the whole table, since the other player's are secret."""
    printed = tuple(set(scene.view.table.cards))
    rows = [*_pickers("Ask for", "asks", printed), *_garnets("Ask for garnets", "asks", Menu.LONGEST)]
    send = buttons.confirm(None if terms.gives == terms.asks else QUOTED)
    step = "Step 2 of 2: choose what you **ask for**, and confirm to send the offer."
    return _offer_page(scene, terms, step, rows, [send, buttons.back("gives", QUOTED)])


def _offer_page(scene: Scene[View], terms: Propose, step: str, menus: list[Menu], row: list[Button]) -> Post:
    text = (
        f"**A trade with {scene.table.name(terms.taker)}.** {step}\n"
        f"You give: {format_lot(terms.gives)}\nYou get: {format_lot(terms.asks)}"
    )
    again = buttons.clear("gives", f"seat {terms.taker + 1}")
    return Post(text, rows=[*menus, [*row, again]], quote=format_offer(terms), in_place=True)
