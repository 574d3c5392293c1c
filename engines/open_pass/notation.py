"""Cards and moves as people type them. A seat is written `seat 1`, counting from 1."""

import re
from collections.abc import Sequence
from functools import cache, partial

from engines.core import Ambiguous, Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import pick
from engines.core.text.english import NUMBER_WORDS
from engines.core.text.refusals import HOST_HAS_NO_MOVES, RESIGNED, not_a_move
from engines.core.text.typed import normalised
from engines.open_pass.cards import (
    COLOURS,
    MINUS,
    OVER,
    PLUS,
    SLOTS,
    TIMES,
    Card,
    Cards,
    CardTable,
    format_cards,
    in_order,
)
from engines.open_pass.model import (
    Answer,
    Buy,
    Choose,
    HandIn,
    Holdings,
    Lot,
    Move,
    Offer,
    Propose,
    Reshuffle,
    View,
    Withdraw,
)

MOST_CARDS = 200
OFFERING = ("offer", "trade", "give", "swap")
ANSWERING = ("accept", "decline", "reject", "withdraw")
OFFER_EXAMPLE = "`offer Bob red 5, 1 garnet for blue 9`"
DECK_EXAMPLE = "`deck black 5 6 7 + +, blue 9 9 x …`"

_FACES = {word: str(number) for number, word in enumerate(NUMBER_WORDS)} | {
    spelling: operator
    for operator, spellings in {
        PLUS: "+ ➕ plus add",
        MINUS: "− - – — ‐ ➖ minus subtract",
        TIMES: "× x * ✖ ✕ · times multiply",
        OVER: "÷ / ∕ ➗ divide over",
    }.items()
    for spelling in spellings.split()
}
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|x|[^\W\d_]+|[^\s,;:.`'\"()\[\]&|\ufe0f]")
_GARNETS = re.compile(rf"([-−.]?(?<![0-9])[0-9]++(?:\.[0-9]++)?|\b(?:a|{'|'.join(NUMBER_WORDS)})\b)\s*(?:garnets?|g)\b")
_SEAT = r"seat ?([0-9]{1,2})\b"


def tidy(text: str) -> str:
    return " ".join(normalised(text).casefold().replace("`", " ").split())


def read_face(word: str) -> str | None:
    return str(int(word)) if re.fullmatch("[0-9]{1,2}", word) else _FACES.get(word)


def parse_expression(text: str, table: CardTable) -> list[str]:
    faces, known = [], {card.face for card in table.cards}
    for number, word in enumerate(_TOKEN.findall(tidy(text)), start=1):
        face = read_face(word)
        if face is None or face not in known:
            raise Unreadable(
                f"Card {number}, {excerpt(word)}, is not a card. Put spaces between cards, as in `- 8 5 x`."
            )
        faces.append(face)
    if len(faces) != SLOTS:
        raise Illegal(f"An expression is made from exactly {SLOTS} cards, and this has {len(faces)}.")
    return faces


def parse_cards(text: str, table: CardTable, likely: Cards = ()) -> Cards:
    """A colour holds for the faces after it. A face with no colour is looked for among the `likely` cards."""
    cards: list[Card] = []
    colour, last = None, ""
    find = cache(partial(_card, printed=set(table.cards), likely=likely))
    for word in _TOKEN.findall(tidy(text)):
        if word in ("and", "a", "an", "the", "my", "your", "card", "cards"):
            continue
        if word in COLOURS:
            _check_followed(last)
            colour = word
        elif word in ("!", "^") and read_face(last):
            cards[-1] = cards[-1]._replace(marked=True)
        elif face := read_face(word):
            cards.append(find(colour, face))
        else:
            raise Unreadable(f"{excerpt(word)} is not a card or a colour. Write cards as in `red 5 6 x, blue 9`.")
        last = word
    _check_followed(last)
    if len(cards) > MOST_CARDS:
        raise Illegal(f"That names {len(cards):,} cards, and a move can name {MOST_CARDS}.")
    return in_order(cards)


def _check_followed(word: str) -> None:
    if word in COLOURS:
        raise Unreadable(f"No card follows `{word}`. A colour comes before its cards, as in `{word} 5 6 x`.")


def _card(colour: str | None, face: str, printed: set[Card], likely: Cards) -> Card:
    fitting = [card for card in printed if card.face == face and colour in (None, card.colour)]
    fitting = [card for card in fitting if card in likely] or fitting
    if not fitting:
        raise Illegal(f"No set has a {f'{colour} {face}' if colour else face}.")
    if len(fitting) > 1:
        raise Ambiguous(f"Which {face} do you mean: {format_cards(fitting).replace(', ', ' or ')}?")
    return fitting[0]


def parse_lot(text: str, table: CardTable, likely: Cards = ()) -> Lot:
    text, garnets = tidy(text), 0
    for amount in _GARNETS.findall(text):
        digits = "1" if amount == "a" else _FACES.get(amount, amount)
        if not re.fullmatch("[0-9]{1,6}", digits):
            raise Unreadable(f"{excerpt(amount)} is not a number of garnets. Write a whole number, as in `2 garnets`.")
        garnets += int(digits)
    cards = parse_cards(re.sub(r"\bnothing\b", " ", _GARNETS.sub(" ", text)), table, likely)
    if any(card.marked for card in cards):
        raise Illegal("A card is turned upside down in a deck, not in a trade, so leave out each `!`.")
    return Lot(cards=cards, garnets=garnets)


def format_lot(lot: Lot) -> str:
    garnets = f"{lot.garnets} garnet{'s' * (lot.garnets != 1)}" if lot.garnets else ""
    return " and ".join(filter(None, (format_cards(lot.cards), garnets))) or "nothing"


def format_offer(terms: Propose) -> str:
    return f"offer seat {terms.taker + 1}: {format_lot(terms.gives)} for {format_lot(terms.asks)}"


def parse_offer(text: str, table: CardTable, hand: Cards) -> Propose:
    found = re.fullmatch(rf"(?:\w+ )?{_SEAT}(.*?)(?:\bfor\b(.*))?", tidy(text))
    if not found:
        raise Unreadable(f"Say who the offer is to, what you give and what you ask, as in {OFFER_EXAMPLE}.")
    return Propose(
        taker=int(found[1]) - 1, gives=parse_lot(found[2], table, hand), asks=parse_lot(found[3] or "", table)
    )


def parse_move(text: str, view: View) -> Move:
    text = tidy(text)
    found = re.fullmatch(r"([a-z]*)[:!.]? ?(.*)", re.sub(r"^(hand ?in|submit)( deck)?\b", "deck", text))
    verb, rest = found.groups() if found else ("", text)
    if not rest and verb in ("open", "o", "pass", "p"):
        return Choose(open=verb[0] == "o")
    if not rest and verb in ("reshuffle", "shuffle"):
        return Reshuffle()
    if view.holdings is None:
        if verb in ("buy", "deck", *OFFERING, *ANSWERING):
            raise Illegal(
                "The shop has closed." if view.stage != "shop" else HOST_HAS_NO_MOVES if view.seat is None else RESIGNED
            )
        raise not_a_move(text, "Send `open`, `pass` or `reshuffle`, one at a time.")
    if verb == "buy":
        return _purchase(rest, view.table)
    if verb in OFFERING:
        return parse_offer(rest, view.table, view.holdings.hand)
    if verb in ANSWERING:
        return _answer(verb, rest, view.holdings)
    if verb == "deck" or verb in COLOURS or (not verb and len(text.split()) > SLOTS):
        return HandIn(cards=parse_cards(rest if verb == "deck" else text, view.table, view.holdings.hand))
    raise not_a_move(text, f"Try `buy red`, {OFFER_EXAMPLE}, `accept Bob` or {DECK_EXAMPLE}.")


def _purchase(text: str, table: CardTable) -> Buy:
    name, *counted = re.split(r" ?#([0-9]{1,6})$", text)
    names = {
        listed.name: [f"{before}{listed.name}{after}" for before in ("", "a ", "the ", "1 ") for after in ("", " set")]
        for listed in table.on_sale
    }
    if not name:
        raise Unreadable(f"Say which set to buy, as in `buy {table.on_sale[0].name}`.")
    # A typo must not spend garnets on a guess: `buy 2 red` is one slip away from `buy 1 red`.
    if re.search("[0-9]", name) and not any(name in spellings for spellings in names.values()):
        raise Unreadable(f"Sets are bought whole and one at a time, as in `buy {table.on_sale[0].name}`.")
    # A set's own name comes first: `red set` may be on sale beside `red`.
    name = name if name in names else pick(name, names, "set on sale")
    return Buy(name=name, purchase=int(counted[0]) if counted else None)


def _answer(verb: str, text: str, holdings: Holdings) -> Answer | Withdraw:
    found = re.fullmatch(rf"(?:{_SEAT})? ?#?([0-9]{{1,6}})?", text)
    if not found:
        raise Unreadable(f"Say whose offer you mean, as in `{verb} Bob`.")
    if found[1] and found[2]:
        other, number = int(found[1]) - 1, int(found[2])
    else:
        offers = holdings.sent if verb == "withdraw" else holdings.received
        offer = _only_offer(offers, int(found[1]) - 1 if found[1] else None, verb)
        other, number = offer.taker if verb == "withdraw" else offer.maker, int(found[2] or offer.number)
        if verb == "accept" and not (found[1] and offer.number == 1):
            raise Ambiguous(
                "To be sure that you accept the terms that you read, name the player and the offer's number, "
                f"as in `accept Bob {offer.number}`, or press the offer's Accept button."
            )
    return (
        Withdraw(taker=other, number=number)
        if verb == "withdraw"
        else Answer(maker=other, number=number, accept=verb == "accept")
    )


def _only_offer(offers: Sequence[Offer], other: int | None, verb: str) -> Offer:
    fitting = [offer for offer in offers if other in (None, offer.taker if verb == "withdraw" else offer.maker)]
    if not fitting:
        raise Illegal(f"There is no such offer for you to {verb}.")
    if len(fitting) > 1:
        raise Ambiguous(f"{len(fitting)} offers are open. Say which, as in `{verb} Bob`.")
    return fitting[0]
