"""Making each move by buttons and menus. A draft travels in its controls, and only Confirm sends it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.kit import Button, Choice, Menu, Post, Scene, Table, buttons, listing, phrases
from bot.kit.post import Row
from cogs.whims_of_a_goddess import reports
from cogs.whims_of_a_goddess.board import spoken
from engines.whims_of_a_goddess.boards import Board, Placed, Placement, Secret, Sent, Sets, Sheet
from engines.whims_of_a_goddess.cards import SUITS, Card
from engines.whims_of_a_goddess.model import SET_SIZE, Hidden, Split, View
from engines.whims_of_a_goddess.notation import (
    format_placement,
    format_ranking,
    format_sets,
    format_split,
    quoted,
)
from engines.whims_of_a_goddess.pentagram import CENTRE, FACES

WHICH = ("first", "second")
BLANK = "-"
NAME_ROOM = 27
"""Three names of this length fit in a menu entry."""


def _unsent(earlier: object) -> str:
    return f"Nothing counts until you confirm{'; your earlier submission stands' if earlier else ''}."


def choose(scene: Scene[View], me: Hidden) -> Post:
    boards = dict(enumerate((Board(owner=me.seat, pentagram=offer) for offer in me.offers), start=1))
    lines = (
        f"- **{number}**: faces {', '.join(board.pentagram.faces_of(me.seat))} feed you"
        for number, board in boards.items()
    )
    pictures = [reports.pentagram(board, f"choice {number}", scene.table) for number, board in boards.items()]
    row = [Button.move(f"Take pentagram {number}", str(number), "primary") for number in boards]
    text = "## Your three pentagrams\nA card feeds every player at a corner of its face. Take one."
    chosen = phrases.submitted(f"pentagram {me.choice}" if me.choice else None)
    return Post(text, pictures, [row], how=phrases.how_to("2")).with_lines(*lines, chosen)


# The goddess's sets


def _pick(index: int, card: Card) -> str:
    return f"{'ab'[index]}{card}"


def sets(scene: Scene[View], me: Hidden, text: str) -> Post:
    """The draft is a list of picks. A menu holds 25 entries, so each set has two, for half of the suits each."""
    view, picks = scene.view, text.split()
    if not text and me.next_sets:
        picks = [_pick(index, card) for index, cards in enumerate(me.next_sets) for card in cards]
    first, second = (tuple(card for card in view.deck if _pick(index, card) in picks) for index in (0, 1))
    draft: Sets = (first, second)
    rows: list[Row] = []
    for index, which in enumerate(WHICH):
        for suits in ("♣♦", "♥♠"):
            choices = [
                Choice(label=spoken(card), value=_pick(index, card), chosen=card in draft[index])
                for card in view.deck
                if card.suit in suits and card not in draft[1 - index]
            ]
            kept = [pick for pick in picks if pick != BLANK and pick not in (choice.value for choice in choices)]
            placeholder = f"{which.title()} set: {listing(SUITS[suit] for suit in suits)}"
            if choices:
                menu = Menu.screen(placeholder, "sets", choices, " ".join(kept) or BLANK)
                rows.append(menu.but(least=0, most=min(SET_SIZE, len(choices))))
    lines = (
        f"**{which.title()} set:** {quoted(*cards) if cards else 'empty'} ({len(cards)} of {SET_SIZE})"
        for which, cards in zip(WHICH, draft, strict=True)
    )
    ready = len(first) == len(second) == SET_SIZE
    rows.append([buttons.confirm(format_sets(draft) if ready else None)])
    heading = f"## Round {view.round + 1}'s sets\nPick {SET_SIZE} cards for each. Every player will take one from each."
    return Post(heading, rows=rows, in_place=True).with_lines(*lines, _unsent(me.next_sets))


# Placing two cards


@dataclass(frozen=True)
class Placing:
    """For each set, the place of the card taken from it and its face; and the set whose card is secret."""

    cards: str = 2 * BLANK
    faces: str = 2 * BLANK
    secret: str = BLANK

    def __str__(self) -> str:
        return f"{self.cards} {self.faces} {self.secret}"

    @classmethod
    def of(cls, placement: Placement, on_offer: Sets) -> Self:
        cards = "".join(str(cards.index(card)) for cards, (card, _) in zip(on_offer, placement.cards, strict=True))
        faces = reports.faces(placement)
        return cls(cards, faces, str(faces.index(placement.secret)) if placement.secret else BLANK)

    def card(self, index: int, on_offer: Sets) -> Card | None:
        return None if self.cards[index] == BLANK else on_offer[index][int(self.cards[index])]

    def taking(self, index: int, place: int) -> Self:
        return replace(self, cards=f"{self.cards[:index]}{place}{self.cards[index + 1 :]}")

    def onto(self, index: int, face: str) -> Self:
        return replace(self, faces=_assigned(self.faces, index, face))

    def toggling(self, index: int) -> Self:
        return replace(self, secret=BLANK if self.secret == str(index) else str(index))


def _assigned(pair: str, index: int, face: str) -> str:
    """Two faces with one of them chosen anew. Choosing the other's face swaps the two."""
    other = pair[index] if pair[1 - index] == face else pair[1 - index]
    return other + face if index else face + other


def _short(name: str) -> str:
    return name if len(name) <= NAME_ROOM else f"{name[: NAME_ROOM - 1]}…"


def _face_choice(board: Board, face: str, table: Table, value: str, *, chosen: bool) -> Choice:
    fed = board.pentagram.feeds(face)
    others = [_short(table.plain(seat)) for seat in fed if seat != board.owner]
    who = "everyone" if face == CENTRE else listing(["you"] * (board.owner in fed) + others)
    shape = "The centre" if face == CENTRE else "A gap between points" if FACES.index(face) % 2 else "A point"
    where = f"{shape}, touching {listing(str(seat + 1) for seat in fed)}"
    return Choice(label=f"{face}: feeds {who}", value=value, description=where, chosen=chosen)


def place(scene: Scene[View], me: Hidden, text: str) -> Post:
    view, board, on_offer = scene.view, scene.view.board_of(me.seat), scene.view.sets
    assert on_offer is not None
    draft = Placing.of(me.placement, on_offer) if me.placement and not text else Placing(*text.split())
    rows: list[Row] = []
    lines, toggles, placed, preview, secret = [], [], [], board, None
    for index, which in enumerate(WHICH):
        card, face, hidden = draft.card(index, on_offer), draft.faces[index], draft.secret == str(index)
        choices = (
            _face_choice(board, empty, scene.table, str(draft.onto(index, empty)), chosen=empty == face)
            for empty in board.empty_faces
        )
        rows.append(
            [
                _toggle(spoken(offered), "place", str(draft.taking(index, place)), on=offered == card)
                for place, offered in enumerate(on_offer[index])
            ]
        )
        rows.append(Menu.screen(f"A face for the {which} card", "place", choices))
        toggles.append(
            _toggle(
                f"Secret: {spoken(card) if card else f'{which} card'}", "place", str(draft.toggling(index)), on=hidden
            )
        )
        where = "no face yet" if face == BLANK else f"on {face}"
        lines.append(f"**{which.title()} card:** {quoted(card) if card else 'none yet'}, {where}{', secret' * hidden}")
        if card and face != BLANK:
            placed.append(Placed(card, face))
            preview = preview.with_card(face, card)
            if hidden:
                preview, secret = preview.but(secret=Secret(face=face, among=on_offer[index])), face
    move = format_placement(Placement(cards=(placed[0], placed[1]), secret=secret)) if len(placed) == 2 else None
    rows.append([buttons.confirm(move), *(() if board.secret else toggles)])
    picture = reports.pentagram(preview, "a draft", scene.table, draft.faces.replace(BLANK, ""))
    return Post(
        f"## Round {view.round}\nTake a card from each row and give it a face.", [picture], rows, in_place=True
    ).with_lines(
        *lines,
        "You have used your secret." if board.secret else "Once a match, **Secret** hides a card until the scores.",
        _unsent(me.placement),
    )


def _toggle(label: str, screen: str, arg: str, *, on: bool) -> Button:
    return Button.screen(f"✓ {label}" if on else label, screen, arg, "primary" if on else "secondary")


# The scoring round


def hands_draft(split: Split, page: int = 0) -> str:
    return _hands_draft(page, ["".join(sent) for sent in split])


def _hands_draft(page: int, pairs: Iterable[str]) -> str:
    return " ".join([str(page), *pairs])


def _after_sending(pairs: Sequence[str], page: int, index: int, face: str) -> str:
    """The draft with this choice made. Finishing a pentagram turns to the next that is unfinished."""
    after = [*pairs[:page], _assigned(pairs[page], index, face), *pairs[page + 1 :]]
    onward = (other % len(pairs) for other in range(page, page + len(pairs)))
    return _hands_draft(next((other for other in onward if BLANK in after[other]), page), after)


def hands(scene: Scene[View], me: Hidden, text: str) -> Post:
    """The draft is the pentagram in hand, then each pentagram's faces for alpha and beta."""
    view, table = scene.view, scene.table
    fresh = hands_draft(me.split) if me.split else _hands_draft(0, [2 * BLANK] * len(view.boards))
    number, *pairs = (text or fresh).split()
    page, board = int(number), view.boards[int(number)]
    split = tuple(Sent(*(face.strip(BLANK) for face in pair)) for pair in pairs)
    sheet = Sheet.of(me.seat, view.boards, split)
    rows: list[Row] = []
    for index, hand in enumerate(Sent._fields):
        choices = (
            Choice(
                label=f"To {hand}: {reports.shown(slot, spoken)} on {slot.face}",
                value=_after_sending(pairs, page, index, slot.face),
                chosen=slot.face == split[page][index],
            )
            for slot in board.slots_of(me.seat)
        )
        rows.append(Menu.screen(f"To {hand}, from {table.plain(board.owner)}'s pentagram", "hands", choices))
    turns = (
        Button.screen(label, "hands", _hands_draft((page + step) % len(pairs), pairs))
        for label, step in (("Previous", -1), ("Next", 1))
    )
    rows.append([buttons.confirm(format_split(split) if sheet.whole else None), *turns])
    heading = f"## Pentagram {page + 1} of {len(pairs)}: {table.name(board.owner)}'s"
    return Post(heading, [reports.hands(sheet, "a draft", table)], rows, in_place=True).with_lines(
        "Send one of your seven cards to alpha and another to beta. The five that stay are a hand.",
        reports.total(sheet) if sheet.whole else f"{sum(all(sent) for sent in split)} of {len(pairs)} are done.",
        _unsent(me.split),
    )


# Ties


def ties(scene: Scene[View], text: str) -> Post:
    """The draft is the players put in order so far. The last of a tie needs no choosing."""
    view, table = scene.view, scene.table
    ranked = [int(seat) for seat in text.split() if seat != BLANK]
    open_ties = [left for tie in view.ties if len(left := [seat for seat in tie if seat not in ranked]) > 1]
    again = buttons.clear("ties", BLANK)
    if not open_ties:
        orders = (sorted(tie, key=[*ranked, *tie].index) for tie in view.ties)
        lines = (f"- {' above '.join(map(table.name, order))}" for order in orders)
        post = Post("## Tie-break", rows=[[buttons.confirm(format_ranking(ranked)), again]], in_place=True)
        return post.with_lines(*lines, "Confirming ends the match.")
    tied = [
        Button.screen(table.plain(seat), "ties", " ".join(map(str, [*ranked, seat])), "primary")
        for seat in open_ties[0]
    ]
    question = f"{table.names(open_ties[0])} have {view.totals[open_ties[0][0]]:,} each. Who ranks highest?"
    return Post(f"## Tie-break\n{question}", rows=[tied, [again] if ranked else []], in_place=True)
